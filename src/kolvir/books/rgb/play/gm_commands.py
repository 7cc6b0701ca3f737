"""What a GM rules herself: a contest, power against power, wounds, cards and the deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.rgb.play.contest_calls import can_meet, rule_on_attack, settle_with_calls
from kolvir.books.rgb.play.contest_results import muster
from kolvir.books.rgb.play.harm import (
    is_spent,
    knows_wounds,
    leave_a_hit_point,
    set_fate,
    show_fate,
    show_wounds,
    wound,
)
from kolvir.books.rgb.play.presence import takes_part
from kolvir.books.rgb.play.queries import Holder, card_holders, in_mind, words_of
from kolvir.books.rgb.play.sheet_setup import redeal
from kolvir.books.rgb.play.shelves import (
    CONTESTS,
    HANDS,
    SETTINGS,
    SHEETS,
    Entry,
)
from kolvir.books.rgb.play.stamps import Stamped, stamp
from kolvir.books.rgb.rules.cards import NUMBERS, Attribute
from kolvir.books.rgb.rules.contest import free_shot
from kolvir.books.rgb.rules.deal import deal, dealt_cards
from kolvir.books.rgb.rules.powers import Power, clash
from kolvir.books.rgb.rules.wounds import Fate, Track
from kolvir.core.blocks import Block
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View

ABLE = "able to act"


class RuleContest(Command, verb="rule-contest"):
    """A contest with the cards that Kolvir has on record. You can change any part of it."""

    label = "Rule on a contest"
    drafted = True
    reveals = True

    first: Holder = Field(title="Attacker")
    second: Holder = Field(title="Defender")
    attribute: Attribute = Field(default=Attribute.WARFARE, title="Attribute")
    first_helpers: tuple[Holder, ...] = Field(default=(), title="Helping the attacker")
    second_helpers: tuple[Holder, ...] = Field(default=(), title="Helping the defender")
    switching: bool = Field(
        default=False, title="A free shot", description="The defender is switching attribute."
    )

    def decide(self, draft: Draft) -> None:
        named = (self.first, *self.first_helpers, self.second, *self.second_helpers)
        if len(set(named)) < len(named):
            raise Impossible("Name each character once, on one side.")
        if not can_meet(draft, self.first, self.second):
            return
        helping = {self.first: self.first_helpers, self.second: self.second_helpers}
        sides = [
            [lead, *(who for who in helpers if takes_part(draft, who, lead, from_afar=True))]
            for lead, helpers in helping.items()
        ]
        if draft.truth.one(SETTINGS).play == "cards":
            draft.reason("These are the cards on record. Kolvir does not see real ones swapped.")
        if self.first_helpers or self.second_helpers:
            draft.cue("If a group mixes attributes, the result is yours to choose.")
        entries = [[self._entry(draft, who) for who in side] for side in sides]
        present = muster(draft, self.attribute, *entries)
        if self.switching:
            settle_with_calls(draft, present, free_shot(self.attribute, *present.sides, switcher=1))
        else:
            rule_on_attack(draft, self.attribute, present)

    def _entry(self, draft: Draft, who: str) -> Entry:
        name, skills = draft.name(who), draft.truth.need(SHEETS, who).skills
        known = words_of(draft.truth, who)
        words = {w.name: str(w) for w in known if w.attribute in (self.attribute, None)}
        skill = _call_one(draft, f"skill-{who}", f"{name}'s skill", {one: one for one in skills})
        word = _call_one(draft, f"word-{who}", f"{name}'s Power Word", words)
        return Entry(who=who, skill=skill, word=word)


def _call_one(draft: Draft, key: str, label: str, labels: Mapping[str, str]) -> str:
    """One of these names, or none."""
    if not labels:
        return ""
    options = {"none": "None"} | {str(n): words for n, words in enumerate(labels.values())}
    chosen = draft.call(key, label, "none", options)
    return "" if chosen == "none" else list(labels)[int(chosen)]


class PitPowers(Command, verb="pit-powers"):
    """When one power is set directly against another."""

    label = "Power against power"
    drafted = True
    reveals = True

    first: Holder = Field(title="Who")
    first_power: Power = Field(title="Using")
    second: Holder = Field(title="Against")
    second_power: Power = Field(title="Who uses")

    def refusal(self, view: View) -> str | None:
        for who, power in ((self.first, self.first_power), (self.second, self.second_power)):
            if not view.facts.need(SHEETS, who).has(power):
                return f"{view.name(who)} does not have {power}."
        return None

    def decide(self, draft: Draft) -> None:
        both = (self.first, self.second)
        if self.first == self.second:
            raise Impossible("Name two different characters.")
        if not can_meet(draft, *both):
            return
        met = clash(self.first_power, self.second_power)
        draft.reason(met.why)
        if met.winner is None:
            present = muster(draft, Attribute.PSYCHE, *([Entry(who=who)] for who in both))
            # A power is no guard against itself, and Advanced Trump includes Trump.
            if (guard := present.sides[1][0].mind) and guard in self.first_power:
                present.sides[0][0] = replace(present.sides[0][0], mind=guard)
            rule_on_attack(draft, Attribute.PSYCHE, present)
            return
        names = {who: draft.name(who) for who in both}
        victor = draft.call("winner", "Whose power prevails", both[met.winner], names)
        for who in both:
            draft.tell(who, "Your power prevails." if who == victor else "Your power gives way.")
        draft.cue("The lesser power fails only here, where the two meet head on.")
        draft.headline = f"{names[victor]}'s power prevails."


class RecordWounds(Stamped, verb="record-wounds"):
    """For wounds dealt with real cards, or by the story. Healing is timed from now."""

    label = "Record wounds"
    reveals = True

    who: Holder = Field(title="Who")
    track: Track = Field(default=Track.PHYSICAL, title="Track")
    number: int = Field(
        default=1, ge=-4, le=4, title="Wounds", description="A negative number heals."
    )

    def stamp_in(self, facts: Facts) -> int:
        return stamp(facts.need(HANDS, self.who).wounds.on(self.track))

    def decide(self, draft: Draft) -> None:
        name = draft.name(self.who)
        self.need_unchanged(draft.truth, f"{name}'s wounds")
        guard = in_mind(draft.truth, self.who)
        if guard and self.track is Track.MENTAL and self.number > 0:
            draft.warn(f"{name} holds {guard} in mind, which stops most attacks in Psyche.")
            if not draft.call_flag("through", "The wound gets through", False):
                draft.headline = f"{guard} held in mind keeps {name} from harm."
                return
        if not knows_wounds(draft, self.who):
            draft.warn(f"{name} has not been shown all of their wounds.")
            if draft.call_flag("show", f"Show {name} all of their wounds", False):
                show_wounds(draft, self.who)
        wound(draft, self.who, self.track, self.number)
        hand = draft.truth.need(HANDS, self.who)
        state = f", and is {hand.fate}" if hand.fate else ""
        draft.headline = f"{name} has {hand.wounds}{state}."


class SetFate(Stamped, verb="set-fate"):
    """Knock someone out, kill them, or bring them back."""

    label = "Change someone's fate"
    reveals = True

    who: Holder = Field(title="Who")
    fate: Annotated[str, Pick(lambda view: {f: f.capitalize() for f in (ABLE, *Fate)})] = Field(
        title="They are"
    )

    def stamp_in(self, facts: Facts) -> int:
        return stamp(facts.need(HANDS, self.who).fate)

    def decide(self, draft: Draft) -> None:
        name = draft.name(self.who)
        self.need_unchanged(draft.truth, f"{name}'s fate")
        if self.fate == Fate.DEAD:
            draft.warn(f"This kills {name}.")
        if self.fate == ABLE and is_spent(draft, self.who):
            leave_a_hit_point(draft, self.who)
            draft.reason(f"{name} gets one hit point back, to stand on.")
        fate = None if self.fate == ABLE else Fate(self.fate)
        set_fate(draft, self.who, fate)
        # It may be so already, and have been kept from them.
        show_fate(draft, self.who, fate)
        draft.headline = f"{name} is {self.fate}."


class DealRatings(Command, verb="deal-ratings"):
    """Gives everyone ratings within their bands. Kings and Jokers stay where they are."""

    label = "Deal the ratings"
    drafted = True
    reveals = True

    seed: int = Field(
        default=1, ge=0, le=999_999, title="Seed", description="The same seed gives the same deal."
    )
    keep: bool = Field(default=False, title="Keep the ratings that are already written")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(card_holders(view))

    def refusal(self, view: View) -> str | None:
        if self.keep:
            return None
        if played := len(view.facts.all(CONTESTS)):
            return f"{counted(played, 'contest')} played so far. A new deal wipes out all swaps."
        sheets = (view.facts.need(SHEETS, who) for who in card_holders(view))
        if written := sum(card.rating in NUMBERS for s in sheets for card in s.cards.values()):
            return f"This deals over {counted(written, 'rating')} already written."
        return None

    def exhibit(self, view: View) -> Sequence[Block]:
        cast = [view.facts.need(SHEETS, who) for who in card_holders(view)]
        return [dealt_cards(deal(cast, self.seed, keep=self.keep), self.seed)]

    def decide(self, draft: Draft) -> None:
        sheets = {who: draft.truth.need(SHEETS, who) for who in card_holders(draft.view)}
        dealt = deal(list(sheets.values()), self.seed, keep=self.keep)
        served = 0
        for (who, before), sheet in zip(sheets.items(), dealt, strict=True):
            new = {
                attribute: card
                for attribute, card in sheet.cards.items()
                if not card.is_face and (not self.keep or before.card(attribute) != card)
            }
            served += bool(new)
            if shown := redeal(draft, who, new):
                cards = listed(f"{card} in {a.title()}" for a, card in shown.items())
                draft.tell(who, f"You are dealt {cards}.")
        if not served:
            raise Impossible("Every card has its rating already.")
        if not self.keep:
            # Reversing an earlier contest must not exchange cards that took no part in it.
            for key, record in draft.truth.all(CONTESTS).items():
                draft.put(CONTESTS, record.but(swap=None), key)
        draft.headline = f"Ratings are dealt to {counted(served, 'character')}."


COMMANDS = (RuleContest, PitPowers, RecordWounds, SetFate, DealRatings)
