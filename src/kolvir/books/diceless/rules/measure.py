"""Who is better, and by how much.

Both texts are read in one unit, the step: 0 is even, and each step up is the next named gap
for the moves and the next named advantage on the clock. Negative steps favour the other side.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from kolvir.books.diceless.settings import Measure, Ratios
from kolvir.books.diceless.sheet import Attribute, Character, Level, ordinal
from kolvir.core.sheets import figure


class Arena(StrEnum):
    """Each is the name of the attribute that rules it."""

    WARFARE = "warfare"
    STRENGTH = "strength"
    PSYCHE = "psyche"


ADVANTAGES = ("dead even", "minimal", "definite", "superior", "overwhelming")
GAPS = ("even", "slight", "clear", "vast")
LEADS = ("no lead", "a slight lead", "a clear lead", "a vast lead", "an overwhelming lead")
SLIGHT, CLEAR, VAST, OVERWHELMING = 1, 2, 3, 4

CONFLICT_POINTS = {Level.HUMAN: 1, Level.CHAOS: 2, Level.AMBER: 4}
RANKED_BONUS = 5
POINTS_A_RUNG = 5
"""Ours: what a rung above Amber is worth to the clock, where a rank has no points."""


def clamped(steps: int, most: int) -> int:
    """No more than `most` steps in either direction."""
    return max(-most, min(most, steps))


def gap_name(steps: int) -> str:
    return GAPS[abs(clamped(steps, VAST))]


def lead_name(steps: int) -> str:
    return LEADS[abs(clamped(steps, OVERWHELMING))]


def advantage_name(steps: int) -> str:
    return ADVANTAGES[abs(clamped(steps, OVERWHELMING))]


def _conflict_points(attribute: Attribute) -> int:
    return attribute.points + RANKED_BONUS if attribute.ranked else CONFLICT_POINTS[attribute.level]


def _steps_by_points(mine: int, theirs: int, ratios: Ratios) -> int:
    more, less = max(mine, theirs), min(mine, theirs)
    starts = _as_fractions(ratios.minimal, ratios.definite, ratios.superior, ratios.overwhelming)
    steps = sum(more * under >= less * over for over, under in starts)
    return steps if mine >= theirs else -steps


@lru_cache
def _as_fractions(*ratios: float) -> list[tuple[int, int]]:
    """Through text, so that 1.1 is eleven tenths and not the float just above it."""
    return [Fraction(str(ratio)).as_integer_ratio() for ratio in ratios]


@lru_cache(maxsize=1024)
def _steps_by_rank(mine: float, theirs: float, attribute: str) -> int:
    apart = abs(Fraction(str(mine)) - Fraction(str(theirs)))
    if apart and attribute == Arena.WARFARE and min(mine, theirs) == 1:
        apart += 1
    steps = 0 if not apart else SLIGHT if apart <= 1 else CLEAR if apart < 3 else VAST
    return steps if mine <= theirs else -steps


@dataclass(frozen=True)
class Lead:
    """The first character's lead over the second in one attribute, before any factor."""

    steps: int
    why: str


@dataclass(frozen=True)
class Yardstick:
    """How a campaign compares two characters: by points or by rank."""

    measure: Measure
    ratios: Ratios
    cast: Sequence[Character] = ()
    """Whose ranks make the campaign's ladders. Empty outside a campaign."""

    def lead(self, a: Character, b: Character, attribute: str) -> Lead:
        mine, theirs = a.attribute(attribute), b.attribute(attribute)
        have_points = not (mine.rank_only or theirs.rank_only)
        if have_points and (self.measure == "points" or not self._have_ranks(mine, theirs)):
            return self._by_points(a, b, attribute)
        what = f"{attribute.title()}: {a.name} is {_place(mine)} and {b.name} is {_place(theirs)}"
        if mine.level is not theirs.level or mine.level is not Level.AMBER:
            apart = CONFLICT_POINTS[mine.level] - CONFLICT_POINTS[theirs.level]
            steps = VAST * clamped(apart, 1)
        else:
            ladder = [sheet.attribute(attribute) for sheet in (a, b, *self.cast)]
            steps = _steps_by_rank(_rank(mine, ladder), _rank(theirs, ladder), attribute)
        first = attribute == Arena.WARFARE and steps and 1 in (mine.rank, theirs.rank)
        extra = " First place counts one more." if first else ""
        return Lead(steps, f"{what}, so the gap is {gap_name(steps)}.{extra}")

    def best(self, sheets: Sequence[Character], attribute: str) -> int:
        """The index of the best of them. Of equals, the earliest."""
        best = 0
        for at, sheet in enumerate(sheets[1:], 1):
            more = sheet.attribute(attribute).points - sheets[best].attribute(attribute).points
            if (self.lead(sheet, sheets[best], attribute).steps or more) > 0:
                best = at
        return best

    def endurance(self, sheet: Character) -> int:
        """In conflict points."""
        own = sheet.endurance
        if not own.rank_only:
            return _conflict_points(own)
        ladder = [other.endurance for other in (sheet, *self.cast)]
        rungs = _rank(Attribute(), ladder) - _rank(own, ladder)
        return RANKED_BONUS + round(POINTS_A_RUNG * rungs)

    def _have_ranks(self, *attributes: Attribute) -> bool:
        """On a campaign's ladder, even the unranked have a place."""
        if not any(attribute.ranked for attribute in attributes):
            return True
        return all(a.rank is not None or (self.cast and not a.ranked) for a in attributes)

    def _by_points(self, a: Character, b: Character, attribute: str) -> Lead:
        mine, theirs = (_conflict_points(sheet.attribute(attribute)) for sheet in (a, b))
        steps = _steps_by_points(mine, theirs, self.ratios)
        # Rounded down, so that a ratio just short of a step never reads as that step.
        ratio = figure(100 * max(mine, theirs) // min(mine, theirs) / 100)
        steps = clamped(steps, VAST) if self.measure == "rank" else steps
        why = (
            f"{attribute.title()} in conflict points: {a.name} {mine}, {b.name} {theirs}. "
            f"A ratio of {ratio} is {lead_name(steps)}."
        )
        return Lead(steps, why)


def _rank(attribute: Attribute, ladder: Sequence[Attribute]) -> float:
    """Amber is a rung under the lowest ranked. Bare points stand just behind their betters."""
    if attribute.rank is not None:
        return attribute.rank
    lowest = max((other.rank for other in ladder if other.rank), default=0)
    if not attribute.points:
        return lowest + 1
    priced = [(other.rank, other.points) for other in ladder if other.rank and other.points]
    above = [rank for rank, points in priced if points >= attribute.points]
    if above:
        return max(above) + 0.5
    return max(1, min(rank for rank, _ in priced) - 0.5) if priced else lowest + 0.5


def _place(attribute: Attribute) -> str:
    if attribute.rank:
        return ordinal(attribute.rank)
    return f"unranked at {attribute.points} points" if attribute.points else attribute.level.value
