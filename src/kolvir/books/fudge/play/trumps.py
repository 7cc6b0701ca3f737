"""What the FUDGE rules say about Trumps: all but a plain call is a roll of Trump Use."""

from kolvir.books.fudge.play import rolls, throws
from kolvir.books.fudge.play.changes import known_points
from kolvir.books.fudge.play.rounds import leave_fight
from kolvir.books.fudge.play.shelves import (
    CHALLENGES,
    FIGHTERS,
    OPPOSED_ROLLS,
    OpposedRoll,
    combatant,
    myself,
    sheet_of,
)
from kolvir.books.fudge.play.tellings import tell_player
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.levels import LEVELS, level_label
from kolvir.core.drafts import Draft
from kolvir.core.trumps import Trick, TrumpRules
from kolvir.core.views import View
from kolvir.features.trumps import contacts

KNOWS_CALLER = LEVELS["Great"]
SHUT_MIND = 2
"""Refusing a call is taken for an overwhelming advantage. The text is silent."""


def _roll(draft: Draft) -> int | None:
    """The actor's Trump Use, or None if they are too hurt to roll it."""
    me = combatant(draft.truth, draft.actor)
    skill = skills.trump_use(me.sheet)
    if me.cost_to_roll(skill) > known_points(draft, me.who):
        draft.reason(f"{me.sheet.name} is Incapacitated, with no FUDGE point for a Vital skill.")
        tell_player(draft, me.who, "The strain is too much.")
        return None
    if draft.truth.get(FIGHTERS, me.who):
        draft.cue(f"{me.sheet.name} is in a fight, where a Trump takes phases to prepare and use.")
    thrown = throws.throw_by_call(draft, me.who, "trump")
    points = throws.points_by_call(draft, me, skill, "trump-points")
    return rolls.roll(draft, me.who, skill, thrown, points)


def _attacks(draft: Draft, *sides: str) -> dict[str, OpposedRoll]:
    """Those that wait for an answer, in a call between these two."""
    waiting = draft.truth.all(OPPOSED_ROLLS).items()
    return {
        key: one for key, one in waiting if one.by_trump and {one.roller, one.rival} == {*sides}
    }


class FudgeTrumps(TrumpRules):
    def may_paint(self, view: View) -> bool:
        return skills.known(myself(view).sheet, "Trump Draw") is not None

    def knows_caller(self, draft: Draft, called: str, caller: str) -> bool:
        return skills.trump_use(sheet_of(draft.seen_by(called), called)).number >= KNOWS_CALLER

    def advise(self, draft: Draft, trick: Trick, target: str) -> bool:
        """The target does not roll, so they get no sign of it."""
        total, rival = _roll(draft), combatant(draft.truth, target)
        terms = combat.roll_terms(rival, skills.trump_use(rival.sheet))
        terms = [*terms, ("refusing the call", SHUT_MIND)] if trick == "force" else terms
        to_beat = combat.total(terms)
        draft.reason(f"{rival.sheet.name}, with no roll: {combat.written_sum(terms)}.")
        if total is not None and total <= to_beat:
            draft.otherwise(f"It takes {level_label(to_beat + 1)} or better.")
        return total is not None and total > to_beat

    def attack(self, draft: Draft, target: str) -> None:
        me, total = draft.actor, _roll(draft)
        if total is None:
            return
        skill = skills.trump_use(sheet_of(draft.truth, me))
        contest = OpposedRoll(roller=me, rival=target, skill=skill.name, total=total, by_trump=True)
        rolls.seek_answer(draft, contest, skill)
        draft.cue("Say what the winner gains. If it wounds, use “Give a wound”.")
        contacts.lock(draft, me, target, locked=bool(_attacks(draft, me, target)))

    def ended(self, draft: Draft, caller: str, called: str) -> None:
        for key, attack in _attacks(draft, caller, called).items():
            draft.put(OPPOSED_ROLLS, None, key)
            draft.show(attack.rival, CHALLENGES, None, key)

    def steps_through(self, draft: Draft, who: str) -> None:
        if draft.truth.get(FIGHTERS, who):
            draft.warn(f"{draft.name(who)} is in a fight, where a Trump takes phases to use.")
            if draft.call_flag("leaves-fight", f"{draft.name(who)} leaves the fight", True):
                leave_fight(draft, who)
