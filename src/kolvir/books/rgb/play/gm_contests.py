"""Contests that a GM rules on herself, and the calls that their drafts put to her."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from kolvir.books.rgb.play.contest_results import Lineup, line_up, settle, turn_aside
from kolvir.books.rgb.play.fights import end_fight
from kolvir.books.rgb.play.presence import takes_part
from kolvir.books.rgb.play.queries import Holder, fights_of, power_words_of
from kolvir.books.rgb.play.shelves import FIGHTS, SETTINGS, SHEETS, VICTORIES, Entry, close_victory
from kolvir.books.rgb.play.wounds import set_fate
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import Outcome, contest, free_shot
from kolvir.books.rgb.rules.powers import Power, clash
from kolvir.books.rgb.rules.wounds import FATES, Fate
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Unasked
from kolvir.core.views import View

STAND_OFF = "stand-off"


def _can_meet(draft: Draft, first: str, second: str) -> bool:
    if takes_part(draft, first, first) and takes_part(draft, second, first, from_afar=True):
        return True
    draft.headline = f"There is no contest between {draft.name(first)} and {draft.name(second)}."
    return False


def _rule_on_attack(draft: Draft, attribute: Attribute, lineup: Lineup) -> None:
    """The first side attacks, and the GM says what comes of a power held in mind."""
    outcome = contest(attribute, *lineup.sides)
    if guard := outcome.turned_by:
        draft.warn(outcome.last.why)
        options = {"holds": "It stops the attack", "fails": "It is no protection"}
        if guard == "Trump":
            options["endurance"] = "The attack goes on in Endurance"
        chosen = draft.call("guard", f"{guard} held in mind", "holds", options)
        if chosen == "holds":
            turn_aside(draft, lineup, outcome)
            return
        if chosen == "endurance":
            attribute = Attribute.ENDURANCE
            entries = ([Entry(who=one.who, skill=one.skill) for one in s] for s in lineup.sides)
            lineup = line_up(draft, attribute, *entries)
        first, second = ([replace(one, mind=None) for one in side] for side in lineup.sides)
        outcome = contest(attribute, first, second)
    _settle_with_calls(draft, lineup, outcome)


def _settle_with_calls(draft: Draft, lineup: Lineup, outcome: Outcome) -> None:
    """Settles a contest in which the GM chooses the winner, the wounds and the fate."""
    options = {"0": outcome.main(0).name, "1": outcome.main(1).name, STAND_OFF: "A stand-off"}
    advised = STAND_OFF if outcome.winner is None else str(outcome.winner)
    chosen = draft.call("winner", "Winner", advised, options)
    if chosen != advised:
        winner = None if chosen == STAND_OFF else int(chosen)
        why = f"By the cards: {outcome.verdict} The GM rules otherwise."
        ruled = replace(outcome.comparisons[0], winner=winner, why=why, by_the_cards=False)
        outcome = Outcome((ruled,), 0 if winner is None else 1)
    if outcome.winner is not None:
        damage = max(0, draft.call_number("wounds", "Wounds dealt", outcome.damage))
        outcome = replace(outcome, damage=damage)
    key = settle(draft, lineup, outcome)
    victory = draft.truth.get(VICTORIES, key)
    if victory and victory.felled:
        name = draft.name(victory.loser)
        fates = {Fate.HELPLESS: "helpless, until the victor chooses"} | {
            f: f for f in FATES[victory.track]
        }
        fate = draft.call("fate", f"{name} is", Fate.HELPLESS, fates)
        set_fate(draft, victory.loser, fate)
        draft.headline += f" {name} is {fate}."
    else:
        close_victory(draft, key)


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
    fight: Annotated[str, Unasked()] = ""
    round: Annotated[int | None, Unasked()] = None
    """With `fight`: the round of a fight by phone that this stands in for."""

    def summary(self, view: View) -> str:
        return (
            f"{view.name(self.first)} attacks {view.name(self.second)} in {self.attribute.title()}"
        )

    def decide(self, draft: Draft) -> None:
        named = (self.first, *self.first_helpers, self.second, *self.second_helpers)
        if len(set(named)) < len(named):
            raise Impossible("Name each character once, on one side.")
        fight = draft.truth.get(FIGHTS, self.fight)
        if self.fight and (fight is None or fight.round != self.round):
            raise Impossible("That round has been played by phone, or the fight is over.")
        if _can_meet(draft, self.first, self.second):
            self.play(draft)

    def play(self, draft: Draft) -> None:
        helping = {self.first: self.first_helpers, self.second: self.second_helpers}
        sides = [
            [lead, *(who for who in helpers if takes_part(draft, who, lead, from_afar=True))]
            for lead, helpers in helping.items()
        ]
        if draft.truth.one(SETTINGS).play == "cards":
            draft.reason("These are the cards on record. Kolvir does not see real ones swapped.")
        if self.first_helpers or self.second_helpers:
            draft.cue("If a group mixes attributes, the result is yours to choose.")
        claimed = self._take_over_their_fight(draft)
        entries = [[self._entry(draft, claimed.get(w, Entry(who=w))) for w in s] for s in sides]
        lineup = line_up(draft, self.attribute, *entries)
        if self.switching:
            _settle_with_calls(draft, lineup, free_shot(self.attribute, *lineup.sides, switcher=1))
        else:
            _rule_on_attack(draft, self.attribute, lineup)

    def _take_over_their_fight(self, draft: Draft) -> dict[str, Entry]:
        """Ends a fight by phone between the two, and gives what each had claimed in it.

        Left open, a late answer would play the same round a second time.
        """
        claimed: dict[str, Entry] = {}
        for key, fight in fights_of(draft.truth, self.first).items():
            if set(fight.captains) == {self.first, self.second}:
                end_fight(draft, key)
                for member in fight.members:
                    draft.tell(member, "A GM settles the fight.")
                if fight.attribute is self.attribute:
                    claimed |= {one.who: one for party in fight.parties for one in party.entries}
        return claimed

    def _entry(self, draft: Draft, claimed: Entry) -> Entry:
        who = claimed.who
        name, skills = draft.name(who), draft.truth.need(SHEETS, who).skills
        known = power_words_of(draft.truth, who)
        words = {w.name: str(w) for w in known if w.attribute in (self.attribute, None)}
        labels = {one: one for one in skills}
        skill = _call_one(draft, f"skill-{who}", f"{name}'s skill", labels, claimed.skill)
        word = _call_one(draft, f"word-{who}", f"{name}'s Power Word", words, claimed.word)
        return Entry(who=who, skill=skill, word=word)


def _call_one(draft: Draft, key: str, label: str, labels: Mapping[str, str], advised: str) -> str:
    """Asks the GM for one of the keys of `labels`, or none."""
    if not labels:
        return ""
    options = {"none": "None"} | {str(n): words for n, words in enumerate(labels.values())}
    place = str(list(labels).index(advised)) if advised in labels else "none"
    chosen = draft.call(key, label, place, options)
    return "" if chosen == "none" else list(labels)[int(chosen)]


class PitPowers(Command, verb="pit-powers"):
    """When one power is set directly against another."""

    label = "Power against power"
    drafted = True
    reveals = True

    first: Holder = Field(title="Attacker")
    first_power: Power = Field(title="Attacker’s power")
    second: Holder = Field(title="Defender")
    second_power: Power = Field(title="Defender’s power")

    def refusal(self, view: View) -> str | None:
        for who, power in ((self.first, self.first_power), (self.second, self.second_power)):
            if not view.facts.need(SHEETS, who).has(power):
                return f"{view.name(who)} does not have {power}."
        return None

    def decide(self, draft: Draft) -> None:
        both = (self.first, self.second)
        if self.first == self.second:
            raise Impossible("Name two different characters.")
        if not _can_meet(draft, *both):
            return
        met = clash(self.first_power, self.second_power)
        draft.reason(met.why)
        if met.winner is None:
            lineup = line_up(draft, Attribute.PSYCHE, *([Entry(who=who)] for who in both))
            # A power is no guard against itself, and Advanced Trump includes Trump.
            if (guard := lineup.sides[1][0].mind) and guard in self.first_power:
                lineup.sides[0][0] = replace(lineup.sides[0][0], mind=guard)
            _rule_on_attack(draft, Attribute.PSYCHE, lineup)
            return
        names = {who: draft.name(who) for who in both}
        victor = draft.call("winner", "Whose power prevails", both[met.winner], names)
        for who in both:
            draft.tell(who, "Your power prevails." if who == victor else "Your power gives way.")
        draft.cue("The lesser power fails only here, where the two meet head on.")
        draft.headline = f"{names[victor]}'s power prevails."
