"""Who wins a contest, what it costs the loser, and which cards change hands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kolvir.base.words import counted
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.modifiers import Fighter, PlayedCard, play_together
from kolvir.books.rgb.rules.powers import Guard
from kolvir.books.rgb.rules.wounds import Track, track_of, wounds_in_words

TYING_SUM = 10
AT_A_DISTANCE = (Attribute.WARFARE, Attribute.PSYCHE)
TURNED_ASIDE: dict[Guard, str] = {
    "Pattern": "The Pattern turns the attack aside, and nobody is hurt.",
    "Trump": "Trump held in mind blocks the attack. It goes on in Endurance, or is given up.",
}

Side = Sequence[Fighter]


@dataclass(frozen=True)
class Comparison:
    """One comparison of two cards."""

    attribute: Attribute
    plays: tuple[PlayedCard, PlayedCard]
    winner: int | None
    """0 for the first side, 1 for the second, None for a tie."""
    why: str
    by_the_cards: bool = True
    """False for a free shot or a GM's ruling, in which no rating is shown or swapped."""

    @property
    def same_band(self) -> bool:
        """Only then are the ratings shown."""
        return self.plays[0].band is self.plays[1].band

    @property
    def kept_because(self) -> str | None:
        """Why each keeps their card, or None if the two are exchanged."""
        first, second = self.plays
        if self.winner is None or not self.by_the_cards:
            return "nobody won on the cards"
        if first.card.is_face or second.card.is_face:
            return "a King or a Joker never changes hands"
        if first.card.rating is None or second.card.rating is None:
            return "one of them has no rating yet"
        if not self.same_band:
            return "they were played in different bands"
        if first.card.band is not second.card.band:
            return "the cards themselves are of different bands"
        return None

    @property
    def swaps(self) -> bool:
        return self.kept_because is None


@dataclass(frozen=True)
class Outcome:
    comparisons: tuple[Comparison, ...]
    """The contest, and after a tie the Endurance test."""
    damage: int
    """Before the victor lowers it, and whatever hit points the loser has."""
    turned_by: Guard | None = None
    """The power that stopped the attack before any card was shown."""
    spared_by: Guard | None = None
    """The power that kept the loser from harm."""

    @property
    def last(self) -> Comparison:
        return self.comparisons[-1]

    @property
    def winner(self) -> int | None:
        return self.last.winner

    @property
    def track(self) -> Track:
        return track_of(self.comparisons[0].attribute)

    def main(self, side: int) -> Fighter:
        """The text's “main” character of a side: the one whose card is played."""
        return self.comparisons[0].plays[side].fighter

    @property
    def verdict(self) -> str:
        if self.turned_by:
            return TURNED_ASIDE[self.turned_by]
        if self.winner is None:
            return f"{self.main(0).name} and {self.main(1).name} are at a stand-off."
        victor, loser = self.main(self.winner), self.main(1 - self.winner)
        wounds = wounds_in_words(self.damage, self.track)
        return f"{victor.name} beats {loser.name}, and may deal {wounds}."

    @property
    def exchange(self) -> str:
        if not self.last.swaps:
            cards = "Endurance cards" if len(self.comparisons) > 1 else "cards"
            return f"The {cards} are not swapped: {self.last.kept_because}."
        first, second = self.last.plays
        return (
            f"They swap {self.last.attribute.title()} cards: {first.fighter.name} takes "
            f"{second.card}, and {second.fighter.name} takes {first.card}."
        )

    def steps(self) -> Iterator[str]:
        for comparison in self.comparisons:
            for played in () if self.turned_by else comparison.plays:
                yield from played.steps
            yield comparison.why
        if self.spared_by:
            yield f"{self.spared_by} held in mind keeps the loser from harm in Psyche."
        yield self.verdict
        yield self.exchange


def _guard_against(attacker: Guard | None, defender: Guard | None) -> Guard | None:
    """The power in a defender's mind that stops an attack on it. The same power gets through."""
    return None if attacker == defender else defender


def contest(attribute: Attribute, first: Side, second: Side, attacker: int = 0) -> Outcome:
    """Each side starts with the one who made or took the challenge."""
    ours, theirs = (first, second) if attacker == 0 else (second, first)
    guard = _guard_against(ours[0].mind, theirs[0].mind)
    if guard and attribute is Attribute.PSYCHE:
        why = f"{theirs[0].name} holds {guard} in mind."
        unplayed = Comparison(attribute, _plays(attribute, first, second), None, why, False)
        return Outcome((unplayed,), 0, turned_by=guard)
    return _spare_the_guarded(_by_the_cards(attribute, first, second), attacker)


def _spare_the_guarded(outcome: Outcome, attacker: int) -> Outcome:
    """A power held in mind also protects a helper whose card is played, and one who switches."""
    guard = _guard_against(outcome.main(attacker).mind, outcome.main(1 - attacker).mind)
    if guard and outcome.winner == attacker and outcome.track is Track.MENTAL:
        return replace(outcome, damage=0, spared_by=guard)
    return outcome


def _by_the_cards(attribute: Attribute, first: Side, second: Side) -> Outcome:
    comparison = _compare(attribute, first, second)
    if comparison.winner is not None:
        return Outcome((comparison,), _damage(comparison.plays, comparison.winner))
    if attribute is Attribute.ENDURANCE:
        return Outcome((comparison,), 0)
    one, other = (replace(played.fighter, skill="", word="") for played in comparison.plays)
    test = _compare(Attribute.ENDURANCE, [one], [other])
    return Outcome((comparison, test), 0 if test.winner is None else 1)


def _compare(attribute: Attribute, first: Side, second: Side) -> Comparison:
    plays = _plays(attribute, first, second)
    winner, why = judge(attribute, plays, facing=(len(second), len(first)))
    return Comparison(attribute, plays, winner, why)


def free_shot(attribute: Attribute, first: Side, second: Side, switcher: int) -> Outcome:
    """The price of leaving `attribute` for another: the other side strikes unopposed."""
    plays = list(_plays(attribute, first, second))
    name = plays[switcher].fighter.name
    plays[switcher] = replace(plays[switcher], rating=0).noting(f"{name} is switching: rating 0")
    why = "A free shot deals the usual damage from a higher band, and otherwise 1 wound."
    comparison = Comparison(attribute, (plays[0], plays[1]), 1 - switcher, why, by_the_cards=False)
    return _spare_the_guarded(
        Outcome((comparison,), _damage(comparison.plays, 1 - switcher)), 1 - switcher
    )


def opening_attribute(wants_psyche: tuple[bool, bool], has_missile: tuple[bool, bool]) -> Attribute:
    """The attribute in which a fight starts when the two are out of arm's reach."""
    unanswered = any(wants_psyche[side] and not has_missile[1 - side] for side in (0, 1))
    return Attribute.PSYCHE if unanswered or all(wants_psyche) else Attribute.WARFARE


def _plays(attribute: Attribute, first: Side, second: Side) -> tuple[PlayedCard, PlayedCard]:
    return (
        play_together(first, attribute, against_one=len(second) == 1),
        play_together(second, attribute, against_one=len(first) == 1),
    )


def _damage(plays: tuple[PlayedCard, PlayedCard], winner: int) -> int:
    return max(1, plays[winner].band.height - plays[1 - winner].band.height)


def judge(
    attribute: Attribute, plays: tuple[PlayedCard, PlayedCard], facing: tuple[int, int]
) -> tuple[int | None, str]:
    """The winning side, or None for a tie, and why. `facing` is how many oppose each side.

    The rules are in their order of precedence. One that favours both sides favours neither.
    """
    first, second = plays
    kings = [side for side in (0, 1) if plays[side].is_unwounded_king and facing[side] == 1]
    if len(kings) == 1:
        return kings[0], "An unwounded King beats any one opponent."

    if gap := first.band.height - second.band.height:
        high, low = (first, second) if gap > 0 else (second, first)
        above = f"{counted(abs(gap), 'band')} above {low.band.title()}"
        return (0 if gap > 0 else 1), f"{high.band.title()} is {above}, so no rating is shown."

    jokers = [s for s in (0, 1) if plays[s].is_joker and not plays[1 - s].fighter.wounds]
    if len(jokers) == 1:
        return 1 - jokers[0], "Within its band, a Joker loses to any unwounded opponent."

    in_endurance = attribute is Attribute.ENDURANCE
    if first.rating == second.rating:
        follows = "neither gives way" if in_endurance else "Endurance decides"
        return None, f"Both play {first}, so {follows}."
    high, low = (first, second) if first.rating > second.rating else (second, first)
    why = f"{high} beats {low}."
    if first.rating + second.rating == TYING_SUM:
        if not in_endurance:
            return None, f"{first} and {second} add up to {TYING_SUM}, so Endurance decides."
        why = f"{high} beats {low}: in Endurance, a sum of {TYING_SUM} is no tie."
    return (0 if high is first else 1), why
