"""What Nobles of Amber says about the shared Trump calls. Each trick is one of its actions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.nobles.play import standing_effects
from kolvir.books.nobles.play.action_draft import draft_planned_action, draft_untold_action
from kolvir.books.nobles.play.action_plan import MOST_LEVELS, Action, Plan
from kolvir.books.nobles.play.character import Character, character, has_sheet, whereabouts
from kolvir.books.nobles.play.deed import Deed, Effort, GmNumbers
from kolvir.books.nobles.play.shelves import FIGHTS, STANDING
from kolvir.books.nobles.play.situation import Obstacle, Situation
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.aims import PLAIN, Aim
from kolvir.books.nobles.rules.attributes import ASPECT, TRUMP
from kolvir.books.nobles.rules.effect_search import mentions, on_scale
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.trumps import Trick, TrumpRules
from kolvir.core.views import View
from kolvir.features.trumps import contacts
from kolvir.features.trumps.decks import deck_of

GIFTS_FOR = {
    "listen": "spy, spying, scry, scrying, listen, eavesdrop",
    "jam": "jam, jamming, block",
}
"""The words from which a Gift of Trump is taken to be made for a trick."""


@dataclass(frozen=True)
class NoblesTrumps(TrumpRules):
    effort: Effort = "without effort"

    def fields(self) -> Mapping[str, Any]:
        return {"effort": (Effort, Field(default=self.effort, title="How hard"))}

    def sent_with(self, command: Command) -> TrumpRules:
        return NoblesTrumps(dict(command)["effort"])

    def cards(self, view: View) -> Iterable[str]:
        things = view.facts.all(STANDING).values()
        return [name for thing in things for name in standing_effects.pictured(view, thing)]

    def why_silent(self, draft: Draft, caller: str, called: str) -> str | None:
        """A call has no Difficulty, so all of the caller's Trump meets what resists it."""
        if not _have_sheets(draft, caller, called):
            return None
        key = _only_card(draft, caller, called)
        if key and not _is_ready(draft, key):
            return "the caller’s only card is unfinished or gone"
        obstacles = _against_a_call(draft.view, caller, called)
        level = character(draft.truth, caller).level(TRUMP)
        if sum(each.level for each in obstacles) <= level:
            return None
        return f"Trump {level} does not match {listed(f'{o.label} {o.level}' for o in obstacles)}"

    def offers(self, view: View, trick: Trick) -> bool:
        if trick == "force" or not has_sheet(view):
            return has_sheet(view)
        means = _means_for(character(view.facts, view.me), trick)
        return bool(means.gift or means.level)

    def advise(self, draft: Draft, trick: Trick, target: str) -> bool:
        if not _have_sheets(draft, draft.actor, target):
            return super().advise(draft, trick, target)
        near = whereabouts(draft.truth, target) == whereabouts(draft.truth, draft.actor)
        row = "Major Craft" if trick == "listen" else f"{'Minor' if near else 'Major'} Disruption"
        (effect,) = (each for each in on_scale(TRUMP) if each.row.name == row)
        draft.reason(f"{effect.label}. {effect.row.summary}")
        means = _means_for(character(draft.truth, draft.actor), trick)
        aim: Aim = "spy or search" if trick == "listen" else PLAIN
        action, plan = _through_a_card(draft, self.effort, means, aim, target, GmNumbers())
        return draft_untold_action(draft, action, replace(plan, effects=[effect]))

    def force(self, draft: Draft, target: str, helpers: Sequence[str]) -> bool:
        """The higher will wins. Whoever has offered their help gives it, as in any action."""
        if not _have_sheets(draft, draft.actor, target):
            return super().advise(draft, "force", target)
        draft.cue(*(f"{draft.name(who)} counts only by an offer of help." for who in helpers))
        ours, theirs = (_will(character(draft.truth, who)) for who in (draft.actor, target))
        draft.reason(f"It has to beat {draft.name(target)}’s {theirs.label}.")
        terms = GmNumbers(difficulty=theirs.level + 1)
        return draft_untold_action(
            draft, *_through_a_card(draft, self.effort, ours, "work on a mind", target, terms)
        )

    def attack(self, draft: Draft, target: str) -> None:
        if not _have_sheets(draft, draft.actor, target):
            super().attack(draft, target)
            return
        attacker = contacts.known_name(draft, target, draft.actor)
        draft.tell(target, f"Your mind is attacked by {attacker}, through the Trump.")
        ours, theirs = (_will(character(draft.truth, who)) for who in (draft.actor, target))
        terms = GmNumbers(rival_using=theirs.name)
        draft_planned_action(
            draft, *_through_a_card(draft, self.effort, ours, "outdo someone", target, terms)
        )

    def steps_through(self, draft: Draft, who: str) -> None:
        if (clash := draft.truth.get(FIGHTS, who)) and clash.deadly:
            draft.warn(f"{draft.name(who)} is in a fight with {draft.name(clash.target)}.")


def _have_sheets(draft: Draft, *sides: str) -> bool:
    return all(draft.truth.get(SHEETS, who) for who in sides)


def _will(me: Character) -> Means:
    """What they bring to a contest of minds."""
    both = (Means(name, me.level(name)) for name in (ASPECT, TRUMP))
    return max(both, key=lambda means: means.level)


def _means_for(me: Character, trick: Trick) -> Means:
    gifts = (g for g in me.gifts if g.attribute == TRUMP and mentions(g.name, GIFTS_FOR[trick]))
    gift = max(gifts, key=lambda each: each.level, default=None)
    return Means.of(gift) if gift else Means(TRUMP, me.level(TRUMP))


def _against_a_call(view: View, caller: str, called: str) -> list[Obstacle]:
    """Protections and wards, and the Resistance to Trump of the place at each end."""
    ours = Situation(view, caller, Means(TRUMP, 0), PLAIN, called)
    found = [o for o in ours.obstacles() if o.counts and not (o.effect and o.effect.kind == "trap")]
    theirs = replace(ours, who=called, target="")
    if theirs.place != ours.place:
        found += [replace(o, key=f"far/{o.key}") for o in theirs.obstacles() if not o.effect]
    return found


def _only_card(draft: Draft, who: str, subject: str) -> str:
    """The key of the made card that they would use, if they have none besides the ones made."""
    view = draft.view.of(who)
    things = view.facts.all(STANDING)
    unmade = view.facts.changed({(STANDING.name, key): None for key in things})
    if subject in deck_of(draft.book, replace(view, facts=unmade)):
        return ""
    keys = [
        k for k, e in things.items() if view.name(subject) in standing_effects.pictured(view, e)
    ]
    return max(keys, key=lambda k: (_is_ready(draft, k), things[k].kind == "Trump"), default="")


def _is_ready(draft: Draft, key: str) -> bool:
    """Its owner may believe in a card that has been destroyed."""
    thing = draft.truth.get(STANDING, key)
    return thing is not None and not standing_effects.time_to_go(draft.truth, thing)


def _through_a_card(
    draft: Draft, effort: Effort, means: Means, aim: Aim, target: str, terms: GmNumbers
) -> tuple[Action, Plan]:
    who, deed = draft.actor, Deed(aim=aim, effort=effort)
    situation = Situation(draft.view, who, means, aim, target, unwilling=aim != "spy or search")
    met = {each.key for each in situation.obstacles() if each.counts}
    further = [each for each in _against_a_call(draft.view, who, target) if each.key not in met]
    draft.reason(*(f"{each.label} adds {each.level} to the Resistance." for each in further))
    terms = terms.but(resistance=min(sum(each.level for each in further), MOST_LEVELS))
    key = _only_card(draft, who, target)
    card = draft.truth.get(STANDING, key)
    sketch = key if card and card.kind == "sketch" else ""
    action = Action(deed, who, means.name, target, "", deed.wanted, terms)
    return action, Plan(situation, deed, [], sketch=sketch)
