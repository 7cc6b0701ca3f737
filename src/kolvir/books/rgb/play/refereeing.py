"""What a GM rules herself: a contest, power against power, wounds, cards and the deal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from kolvir.books.rgb.cards import Attribute
from kolvir.books.rgb.contest import Outcome, contest, free_shot
from kolvir.books.rgb.dealing import deal, dealt_cards
from kolvir.books.rgb.play.entering import redeal
from kolvir.books.rgb.play.harm import is_spent, set_fate, wound
from kolvir.books.rgb.play.settling import Muster, muster, settle, ward
from kolvir.books.rgb.play.standing import Holder, card_holders, words_of
from kolvir.books.rgb.play.state import (
    CONTESTS,
    HANDS,
    SETTINGS,
    SHEETS,
    VICTORIES,
    Entry,
)
from kolvir.books.rgb.powers import Power, clash
from kolvir.books.rgb.wounds import FATES, Fate, Track
from kolvir.core.blocks import Block
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.reading.words import counted, listed

STAND_OFF = "stand-off"
ABLE = "able to act"


class RuleContest(Command):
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

    def refusal(self, view: View) -> str | None:
        for who in (self.first, *self.first_helpers, self.second, *self.second_helpers):
            if fate := view.facts.need(HANDS, who).fate:
                return f"{view.name(who)} is {fate}."
        return None

    def decide(self, draft: Draft) -> None:
        sides = (self.first, *self.first_helpers), (self.second, *self.second_helpers)
        if len({*sides[0], *sides[1]}) < len(sides[0]) + len(sides[1]):
            raise Impossible("Name each character once, on one side.")
        if power := ward(draft, self.attribute, self.first, self.second):
            name = draft.name(self.second)
            result = "is immune" if power == "Pattern" else "can only be fought in Endurance"
            draft.warn(f"{name} holds {power} in mind, and by the rules {result}.")
        if draft.truth.one(SETTINGS).play == "cards":
            draft.reason("These are the cards on record. Kolvir does not see real ones swapped.")
        entries = [[self._entry(draft, who) for who in side] for side in sides]
        present = muster(draft, self.attribute, *entries)
        if self.switching:
            outcome = free_shot(self.attribute, *present.sides, switcher=1)
        else:
            outcome = contest(self.attribute, *present.sides)
        if self.first_helpers or self.second_helpers:
            draft.cue("If a group mixes attributes, the result is yours to choose.")
        settle_with_calls(draft, present, outcome)

    def _entry(self, draft: Draft, who: str) -> Entry:
        name, skills = draft.name(who), draft.truth.need(SHEETS, who).skills
        words = [
            w.name for w in words_of(draft.truth, who) if w.attribute in (self.attribute, None)
        ]
        skill = _call_one(draft, f"skill-{who}", f"{name}'s skill", list(skills))
        word = _call_one(draft, f"word-{who}", f"{name}'s Power Word", words)
        return Entry(who=who, skill=skill, word=word)


def _call_one(draft: Draft, key: str, label: str, names: list[str]) -> str:
    if not names:
        return ""
    options = {"none": "None"} | {str(number): name for number, name in enumerate(names)}
    chosen = draft.call(key, label, "none", options)
    return "" if chosen == "none" else options[chosen]


def settle_with_calls(draft: Draft, present: Muster, outcome: Outcome) -> None:
    """Settles a contest in which the GM chooses the winner, the wounds and the fate."""
    options = {"0": outcome.main(0).name, "1": outcome.main(1).name, STAND_OFF: "A stand-off"}
    advised = STAND_OFF if outcome.winner is None else str(outcome.winner)
    chosen = draft.call("winner", "Winner", advised, options)
    if chosen != advised:
        winner = None if chosen == STAND_OFF else int(chosen)
        why = f"By the cards: {outcome.verdict} The GM rules otherwise."
        ruled = replace(outcome.showings[0], winner=winner, why=why, by_the_cards=False)
        outcome = Outcome((ruled,), 0 if winner is None else 1)
    if outcome.winner is not None:
        damage = max(0, draft.call_number("wounds", "Wounds dealt", outcome.damage))
        outcome = replace(outcome, damage=damage)
    key = settle(draft, present, outcome)
    victory = draft.truth.get(VICTORIES, key)
    if victory and victory.felled:
        name = draft.name(victory.loser)
        fates = {Fate.HELPLESS: "Left to the victor's choice"} | {
            f: f for f in FATES[victory.track]
        }
        fate = draft.call("fate", f"{name} is", Fate.HELPLESS, fates)
        set_fate(draft, victory.loser, fate)
        draft.headline += f" {name} is {fate}."
    elif victory:
        draft.confide(VICTORIES, None, key, to=[victory.victor])


class PitPowers(Command):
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
        met = clash(self.first_power, self.second_power)
        draft.reason(met.why)
        if met.winner is None:
            present = muster(draft, Attribute.PSYCHE, *([Entry(who=who)] for who in both))
            settle_with_calls(draft, present, contest(Attribute.PSYCHE, *present.sides))
            return
        names = {who: draft.name(who) for who in both}
        victor = draft.call("winner", "Whose power prevails", both[met.winner], names)
        for who in both:
            draft.tell(who, "Your power prevails." if who == victor else "Your power gives way.")
        draft.cue("The lesser power fails only here, where the two meet head on.")
        draft.headline = f"{names[victor]}'s power prevails."


class RecordWounds(Command):
    """For wounds dealt with real cards, or by the story. Healing is timed from now."""

    label = "Record wounds"
    reveals = True

    who: Holder = Field(title="Who")
    track: Track = Field(default=Track.PHYSICAL, title="Track")
    number: int = Field(
        default=1, ge=-4, le=4, title="Wounds", description="A negative number heals."
    )

    def decide(self, draft: Draft) -> None:
        wound(draft, self.who, self.track, self.number)
        hand = draft.truth.need(HANDS, self.who)
        state = f", and is {hand.fate}" if hand.fate else ""
        draft.headline = f"{draft.name(self.who)} has {hand.wounds}{state}."


class SetFate(Command):
    """Knock someone out, kill them, or bring them back."""

    label = "Change someone's fate"
    reveals = True

    who: Holder = Field(title="Who")
    fate: Annotated[str, Pick(lambda view: {f: f.capitalize() for f in (ABLE, *Fate)})] = Field(
        title="They are"
    )

    def decide(self, draft: Draft) -> None:
        name = draft.name(self.who)
        if self.fate == Fate.DEAD:
            draft.warn(f"This kills {name}.")
        if self.fate == ABLE and is_spent(draft, self.who):
            hand, sheet = draft.truth.need(HANDS, self.who), draft.truth.need(SHEETS, self.who)
            for track in Track:
                excess = hand.wounds.on(track) - sheet.hit_points(track) + 1
                wound(draft, self.who, track, -max(0, excess))
            draft.reason(f"{name} gets one hit point back, to stand on.")
        set_fate(draft, self.who, None if self.fate == ABLE else Fate(self.fate))
        draft.headline = f"{name} is {self.fate}."


class DealRatings(Command):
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
        played = len(view.facts.all(CONTESTS))
        if played and not self.keep:
            return f"{counted(played, 'contest')} played so far. A new deal wipes out all swaps."
        return None

    def exhibit(self, view: View) -> Sequence[Block]:
        cast = [view.facts.need(SHEETS, who) for who in card_holders(view)]
        return [dealt_cards(deal(cast, self.seed, keep=self.keep), self.seed)]

    def decide(self, draft: Draft) -> None:
        sheets = {who: draft.truth.need(SHEETS, who) for who in card_holders(draft.view)}
        dealt = deal(list(sheets.values()), self.seed, keep=self.keep)
        for (who, before), sheet in zip(sheets.items(), dealt, strict=True):
            new = {
                attribute: card
                for attribute, card in sheet.cards.items()
                if not card.is_face and (not self.keep or before.card(attribute) != card)
            }
            if shown := redeal(draft, who, new):
                cards = listed(f"{card} in {a.title()}" for a, card in shown.items())
                draft.tell(who, f"You are dealt {cards}.")
        draft.headline = f"Ratings are dealt to {counted(len(sheets), 'character')}."


COMMANDS = (RuleContest, PitPowers, RecordWounds, SetFate, DealRatings)
