"""Carrying out a contest's outcome, and telling each only what the cards would have shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from kolvir.books.rgb.play.concentration import drop_work
from kolvir.books.rgb.play.queries import SOMEONE_UNSEEN, YOUR_OPPONENT, fighter, usable_word
from kolvir.books.rgb.play.shelves import (
    CONTESTS,
    HANDS,
    VICTORIES,
    Contest,
    Entry,
    Spoken,
    Swap,
    Victory,
    change_hand,
    close_victory,
    give_card,
)
from kolvir.books.rgb.play.sorcery import count_round
from kolvir.books.rgb.play.wounds import wound
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import TYING_SUM, Comparison, Outcome
from kolvir.books.rgb.rules.modifiers import Fighter, PlayedCard
from kolvir.books.rgb.rules.powers import Word
from kolvir.books.rgb.rules.wounds import Fate, wounds_in_words
from kolvir.core.drafts import Draft


@dataclass(frozen=True)
class Lineup:
    """Both sides as they stand at the moment when the cards are shown."""

    sides: tuple[list[Fighter], list[Fighter]]
    spoken: dict[Spoken, Word]

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(one.who for side in self.sides for one in side)


def line_up(draft: Draft, attribute: Attribute, *entries: Sequence[Entry]) -> Lineup:
    sides: tuple[list[Fighter], list[Fighter]] = ([], [])
    spoken = {}
    for side, own in enumerate(entries):
        foes = tuple(foe.who for foe in entries[1 - side])
        for entry in own:
            word = usable_word(draft.truth, entry, attribute, foes) if entry.word else None
            sides[side].append(fighter(draft.view, entry, word))
            if word:
                spoken[Spoken(who=entry.who, word=word.name, against=foes)] = word
            elif entry.word:
                draft.tell(entry.who, f"{entry.word} has no force here, and is not spent.")
    return Lineup(sides, spoken)


def turn_aside(draft: Draft, lineup: Lineup, outcome: Outcome) -> None:
    """For an attack that a power held in mind has stopped. No card is shown, and no word spent."""
    for member in lineup.members:
        draft.tell(member, outcome.verdict)
    draft.reason(outcome.last.why)
    draft.headline = f"{outcome.last.why} {outcome.verdict}"


def settle(draft: Draft, lineup: Lineup, outcome: Outcome) -> str:
    """Spends the words, swaps the cards and deals the wounds. Gives the record's key."""
    key = draft.new_id("contest")
    draft.headline = _headline(outcome)
    draft.reason(*outcome.steps())
    for side, fighters in enumerate(lineup.sides):
        for one in fighters:
            draft.tell(one.who, _round_as_seen(draft, one.who, side, lineup, outcome))
    _warn_of_the_undealt(draft, outcome)
    for spoken, word in lineup.spoken.items():
        _spend_word(draft, spoken)
        if word.effect:
            draft.cue(f"{draft.name(spoken.who)} speaks {word}.")
    record = Contest(
        number=len(draft.truth.all(CONTESTS)) + 1,
        headline=draft.headline,
        track=outcome.track,
        spoken=tuple(lineup.spoken),
        members=lineup.members,
    )
    if outcome.last.swaps:
        swap = Swap(
            attribute=outcome.last.attribute, between=(outcome.main(0).who, outcome.main(1).who)
        )
        swap_cards(draft, swap, key)
        record = record.but(swap=swap)
    if outcome.winner is not None:
        record = _deal_wounds(draft, key, record, outcome, outcome.winner)
    draft.put(CONTESTS, record, key)
    for who in lineup.members:
        drop_work(draft, who)
        count_round(draft, who)
    return key


def swap_cards(draft: Draft, swap: Swap, key: str) -> None:
    """`key` is noted in both hands as their `last_swap`."""
    cards = [draft.truth.need(HANDS, who).cards[swap.attribute] for who in swap.between]
    for who, card in zip(swap.between, reversed(cards), strict=True):
        give_card(draft, who, swap.attribute, card, key)
        draft.tell(who, f"The cards are swapped: your {swap.attribute.title()} is now {card}.")


def _headline(outcome: Outcome) -> str:
    attribute = outcome.comparisons[0].attribute.title()
    if outcome.winner is None:
        return f"{attribute}: {outcome.verdict}"
    victor, loser = outcome.main(outcome.winner), outcome.main(1 - outcome.winner)
    wounds = wounds_in_words(outcome.damage, outcome.track)
    return f"{attribute}: {victor.name} beats {loser.name}, for {wounds}."


def _warn_of_the_undealt(draft: Draft, outcome: Outcome) -> None:
    for comparison in outcome.comparisons:
        for played in comparison.plays if comparison.same_band and comparison.by_the_cards else ():
            if played.card.rating is None:
                card = f"{played.fighter.name}'s {comparison.attribute.title()}"
                draft.warn(f"{card} has no rating yet, and counts as {played.card.number}.")


def _spend_word(draft: Draft, spoken: Spoken) -> None:
    spent = dict(draft.truth.need(HANDS, spoken.who).spoken)
    for foe in spoken.against:
        spent[foe] = (*spent.get(foe, ()), spoken.word)
    change_hand(draft, spoken.who, spoken=spent)


def _deal_wounds(draft: Draft, key: str, record: Contest, outcome: Outcome, winner: int) -> Contest:
    victor, loser = outcome.main(winner).who, outcome.main(1 - winner).who
    for earlier, victory in draft.truth.all(VICTORIES).items():
        if victory.victor in (victor, loser) and not victory.felled:
            close_victory(draft, earlier)
    standing = draft.truth.need(HANDS, loser).fate is None
    taken = wound(draft, loser, outcome.track, outcome.damage, key)
    felled = standing and draft.truth.need(HANDS, loser).fate is Fate.HELPLESS
    if outcome.damage:
        victory = Victory(
            victor=victor, loser=loser, track=outcome.track, dealt=outcome.damage, felled=felled
        )
        draft.confide(VICTORIES, victory, key, to=[victor])
    if felled:
        draft.tell(victor, f"{draft.name_for(victor, loser, YOUR_OPPONENT)} is at your mercy.")
        draft.cue(f"That is {draft.name(loser)}'s last wound: the victor chooses what it does.")
    return record.but(loser=loser, taken=taken, felled=felled)


def _round_as_seen(draft: Draft, who: str, side: int, lineup: Lineup, outcome: Outcome) -> str:
    """The round as one of those in it saw it."""

    def does(other: str, verb: str) -> str:
        name = draft.name_for(who, other, SOMEONE_UNSEEN)
        return f"You {verb}" if other == who else f"{name} {verb}s"

    fighters = (one for fighters in lineup.sides for one in fighters)
    told = [f"{does(one.who, 'use')} {one.skill}." for one in fighters if one.skill]
    words = lineup.spoken.items()
    told += [f"{does(one.who, 'speak')} the Power Word {word}." for one, word in words]
    for number, comparison in enumerate(outcome.comparisons):
        leads = comparison.plays[side].fighter.who == who
        told.append(_tie_as_seen(outcome, leads) if number else f"{comparison.attribute.title()}:")
        for played in (comparison.plays[side], comparison.plays[1 - side]):
            told.append(
                f"{does(played.fighter.who, 'play')} {_as_shown(played, comparison, leads)}."
            )
    if outcome.winner is None:
        told.append("It is a stand-off.")
    else:
        wounds = wounds_in_words(outcome.damage, outcome.track)
        told.append(f"{does(outcome.main(outcome.winner).who, 'win')}, dealing {wounds}.")
    return " ".join(told)


def _tie_as_seen(outcome: Outcome, to_a_main: bool) -> str:
    """Only those who saw the ratings are told what kind of tie it was."""
    first, second = outcome.comparisons[0].plays
    if to_a_main and first.rating != second.rating:
        return f"They add up to {TYING_SUM}, which is a tie, so Endurance decides:"
    return "A tie, so Endurance decides:"


def _as_shown(played: PlayedCard, comparison: Comparison, to_a_main: bool) -> str:
    """Ratings are shown only within a band, and only between the two who compare cards."""
    if not (to_a_main and comparison.same_band and comparison.by_the_cards):
        return played.band.title()
    return f"{played} (the {played.card.rating})" if played.card.is_face else str(played)
