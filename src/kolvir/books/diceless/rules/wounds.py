"""Wounds: what they cost in a fight, and how they heal. All the figures here are ours."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

from kolvir.base.words import listed
from kolvir.books.diceless.rules.measure import CONFLICT_POINTS
from kolvir.books.diceless.sheet import Level
from kolvir.core.time import DAY
from kolvir.core.values import Value


class Harm(IntEnum):
    NONE = 0
    SCRATCH = 1
    WOUND = 2
    SERIOUS = 3
    GRAVE = 4

    @property
    def words(self) -> str:
        return ("no harm", "a scratch", "a wound", "a serious wound", "a grave wound")[self]

    @property
    def losses(self) -> str:
        """The same, to an army."""
        return f"{('no', 'slight', 'moderate', 'heavy', 'crippling')[self]} losses"

    def shifted(self, grades: int) -> "Harm":
        return Harm(max(Harm.NONE, min(Harm.GRAVE, self + grades)))


HARMS = {harm.name: harm.words.capitalize() for harm in Harm}
"""As the options of a GM's call."""

WEIGHT = {Harm.NONE: 0, Harm.SCRATCH: 1, Harm.WOUND: 2, Harm.SERIOUS: 4, Harm.GRAVE: 6}
WEIGHT_A_STEP = 4
WEIGHT_TO_FALL = 10

DAYS_TO_MEND = {Harm.SCRATCH: 1, Harm.WOUND: 3, Harm.SERIOUS: 7, Harm.GRAVE: 14}
"""Days of rest, at Amber Endurance, for a wound to become one grade lighter."""


class Wound(Value):
    harm: Harm = Harm.WOUND
    mind: bool = False

    @property
    def words(self) -> str:
        return self.harm.words + (" to the mind" if self.mind else "")


def wound_words(wounds: Iterable[Wound]) -> str:
    """`a serious wound and 2 scratches`, the worst first."""
    words = []
    for wound, count in Counter(sorted(wounds, key=lambda wound: -wound.harm)).items():
        several = wound.words[2:].replace("scratch", "scratches").replace("wound", "wounds")
        words.append(f"{count} {several}" if count > 1 else wound.words)
    return listed(words) or "no wounds"


def weight(wounds: Iterable[Wound]) -> int:
    return sum(WEIGHT[wound.harm] for wound in wounds)


def heal(harm: Harm, rested: int, endurance: int) -> tuple[Harm, int]:
    """What is left of a wound after so many minutes of rest, and the minutes not yet used."""
    while harm:
        needed = DAYS_TO_MEND[harm] * DAY * CONFLICT_POINTS[Level.AMBER] // endurance
        if rested < needed:
            break
        harm, rested = harm.shifted(-1), rested - needed
    return harm, rested
