"""The two wound tracks: hit points, what a last wound does, and the pace of healing."""

from collections.abc import Iterable
from enum import StrEnum

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.rgb.rules.cards import Attribute, Band, Card
from kolvir.core.values import Value


class Kind(StrEnum):
    AMBERITE = "Amberite"
    CHAOSITE = "Chaosite"
    HUMAN = "Human"


class Track(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"


class Fate(StrEnum):
    HELPLESS = "helpless"
    """Has taken a last wound, and the victor has yet to choose."""
    UNCONSCIOUS = "unconscious"
    QUESTIONED = "bound to answer one question"
    INSANE = "insane"
    DEAD = "dead"


HIT_POINTS = {Kind.AMBERITE: 3, Kind.CHAOSITE: 2, Kind.HUMAN: 1}
FATES = {
    Track.PHYSICAL: (Fate.UNCONSCIOUS, Fate.DEAD),
    Track.MENTAL: (Fate.QUESTIONED, Fate.INSANE, Fate.DEAD),
}
"""What the victor may make of a last wound, the mildest first."""
LASTING_FATES = (Fate.INSANE, Fate.DEAD)
"""Healing does not lift these."""
HEALING_MINUTES = {Band.RED: 15, Band.GREEN: 30, Band.BLUE: 60, Band.BLACK: 120, Band.WHITE: 240}
"""For one wound on each track, by Endurance. The text stops at Blue."""


class Wounds(Value):
    physical: int = Field(default=0, ge=0, le=9, title="Physical")
    mental: int = Field(default=0, ge=0, le=9, title="Mental")

    def on(self, track: Track) -> int:
        return self.physical if track is Track.PHYSICAL else self.mental

    @property
    def worst(self) -> int:
        return max(self.physical, self.mental)

    def __str__(self) -> str:
        return listed(wounds_in_words(self.on(t), t) for t in Track if self.on(t)) or "no wounds"


def usual_kind(cards: Iterable[Card]) -> Kind:
    """By the best band: Black and White are the bands of those who are not of Amber."""
    best = max((card.band for card in cards), key=lambda band: band.height)
    return {Band.WHITE: Kind.HUMAN, Band.BLACK: Kind.CHAOSITE}.get(best, Kind.AMBERITE)


def track_of(attribute: Attribute) -> Track:
    return Track.MENTAL if attribute is Attribute.PSYCHE else Track.PHYSICAL


def wounds_in_words(number: int, track: Track) -> str:
    return counted(number, f"{track} wound") if number else "no wound"
