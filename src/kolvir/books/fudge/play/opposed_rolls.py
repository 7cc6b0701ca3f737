"""A player's answer to a roll that was made against them."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import capitalised
from kolvir.books.fudge.play import fields, rolls, throws
from kolvir.books.fudge.play.shelves import CHALLENGES, OPPOSED_ROLLS, myself, sheet_of
from kolvir.books.fudge.play.tellings import tell_player
from kolvir.books.fudge.rules import skills
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.features.trumps import contacts


def challenges(view: View) -> dict[str, str]:
    """The rolls that wait for this character, as far as they were told of each."""
    return {
        key: capitalised(f"{view.name(one.roller)} tries {one.skill or 'something'}")
        for key, one in view.facts.all(CHALLENGES).items()
    }


def is_answered(view: View, key: str) -> bool:
    return any(isinstance(command, Oppose) and command.roll == key for command in view.waiting)


class Oppose(Command, verb="oppose"):
    """Choose the skill that you answer with, or none to give way."""

    label = "Oppose a roll"
    by = By.CHARACTER
    reveals = True
    listed = False
    while_helpless = True

    roll: Annotated[str, Pick(challenges)] = Field(title="The roll")
    skill: rolls.Rollable = Field(default="", title="Skill")
    dice: fields.OwnDice = ""
    fudge_points: fields.PointsOnRoll = 0

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.facts.all(CHALLENGES))

    def too_late(self, view: View) -> str | None:
        return "Your answer already waits for the GM." if is_answered(view, self.roll) else None

    def refusal(self, view: View) -> str | None:
        me = myself(view)
        if not self.skill:
            return None
        if why := me.wounds.why_not_act:
            return f"{me.sheet.name} is {why}, and cannot oppose it."
        skill = rolls.ability_named(me.sheet, self.skill)
        return fields.roll_refusal(view, skill, self.dice, self.fudge_points)

    def summary(self, view: View) -> str:
        return f"Oppose with {self.skill}." if self.skill else "Give way."

    def decide(self, draft: Draft) -> None:
        who, contest = draft.actor, draft.truth.get(OPPOSED_ROLLS, self.roll)
        if contest is None:
            raise Impossible("That roll has been answered already.")
        known = draft.seen_by(who).need(CHALLENGES, self.roll)
        draft.put(OPPOSED_ROLLS, None, self.roll)
        draft.show(who, CHALLENGES, None, self.roll)
        draft.held |= contest.drafted
        if contest.by_trump:
            contacts.lock(draft, contest.roller, who, locked=False)
        answer = None
        if self.skill and not draft.cannot_act(who):
            skill = rolls.ability_named(sheet_of(draft.truth, who), self.skill)
            if contest.by_trump:
                self._warn_if_not_trump_use(draft)
            thrown = throws.throw(draft, who, self.dice, "roll")
            answer = rolls.roll(draft, who, skill, thrown, self.fudge_points)
        rival = draft.name_for(contest.roller, who)
        tell_player(draft, contest.roller, f"{contest.skill}, against {rival}:")
        rolls.tell_rival(draft, who, known.roller, rolls.conclude(draft, contest, answer))

    def _warn_if_not_trump_use(self, draft: Draft) -> None:
        """Judged by the sheet that they know, or the wait would betray an untold edit."""
        sheet = sheet_of(draft.seen_by(draft.actor), draft.actor)
        if rolls.ability_named(sheet, self.skill).number > skills.trump_use(sheet).number:
            draft.warn(f"An attack by Trump is resisted with Trump Use, not {self.skill}.")
