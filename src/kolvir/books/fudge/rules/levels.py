"""The eleven levels, from Awful to Legendary."""

from typing import Literal

from kolvir.base.words import with_sign

GiftLevel = Literal["Fair", "Good", "Great", "Superb", "Epic", "Legendary"]
Level = Literal["Awful", "Terrible", "Poor", "Mediocre", "Average", GiftLevel]

LEVELS: dict[Level, int] = {
    "Awful": -4,
    "Terrible": -3,
    "Poor": -2,
    "Mediocre": -1,
    "Average": 0,
    "Fair": 1,
    "Good": 2,
    "Great": 3,
    "Superb": 4,
    "Epic": 5,
    "Legendary": 6,
}


def level_at(number: int) -> Level:
    """The nearest level: anything under −4 is Awful, and anything over +6 Legendary."""
    return min(LEVELS, key=lambda level: abs(LEVELS[level] - number))


def signed(number: int) -> str:
    return with_sign(number) if number else "0"


def level_label(number: int) -> str:
    """A total with its level: `Great (+3)`."""
    beyond = "beyond " if number > LEVELS["Legendary"] else ""
    return f"{beyond}{level_at(number)} ({signed(number)})"
