"""The arithmetic of an action: levels, their split, and the four outcomes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from kolvir.books.nobles.rules.attributes import ASPECT
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.core.time import DAY

ASPECT_STRETCH = 2
"""Aspect matches no Difficulty further than this above its level."""

COOPERATION = ((9, 8), (5, 4), (3, 2), (2, 1))
"""From so many people, the leader among them: the levels that they add."""
MISHAP = 8
"""The bonus for cooperation at which something goes wrong."""

Care = Literal["getting it done", "whatever is in the way", "being hard to counter", "speed"]
Outcome = Literal["both", "difficulty", "resistance", "neither"]
OUTCOMES: dict[Outcome, str] = {
    "both": "Succeeds",
    "difficulty": "Matches the Difficulty, but not the Resistance",
    "resistance": "Matches the Resistance, but not the Difficulty",
    "neither": "Fails",
}


@dataclass(frozen=True)
class Means:
    """An Attribute at its level, or a Gift and the Attribute whose Feat Points feed it."""

    attribute: str
    level: int
    gift: Gift | None = None
    capped: bool = True
    """False in a confrontation, where Aspect's surplus hinders the rival and so still counts."""
    overhead: int = 0
    """The levels that a working or the place takes, before any go into the blow or parry."""
    skill: int | None = None
    """For a Tendril: its Initiate's own level in a fight."""
    force: int = 0
    """For a Tendril: its strength, which is also its Difficulty."""

    @classmethod
    def of(cls, gift: Gift) -> "Means":
        return cls(gift.attribute, gift.level, gift)

    @property
    def name(self) -> str:
        return self.gift.name if self.gift else self.attribute

    @property
    def label(self) -> str:
        rating = f"{self.attribute} {self.level}"
        return f"{self.gift.name} ({rating})" if self.gift else rating

    @property
    def points_to_activate(self) -> int:
        return self.gift.points_to_activate if self.gift else 0

    @property
    def supernatural(self) -> bool:
        """A Pillar, a Way or a Gift."""
        return self.gift is not None or self.attribute != ASPECT

    def helped(self, bonus: int) -> "Means":
        return replace(self, level=self.level + bonus)

    def total(self, spend: int) -> int:
        """Its level in a confrontation. Feat Points never raise a Gift's."""
        return self.level if self.gift else max(self.level + spend - self.overhead, 0)

    def ceiling(self, spend: int) -> int:
        """The highest Difficulty that it can match."""
        if self.attribute == ASPECT and self.capped:
            return min(self.total(spend), self.level + ASPECT_STRETCH)
        return self.total(spend)


@dataclass(frozen=True)
class Task:
    difficulty: int
    resistance: int = 0
    minutes: int = 0
    """Its base time, if it has one."""
    parry: int | None = None
    """The level that a Tendril's skill must beat."""
    contested: bool = True
    """False where the effect is harder than the other side, so that falling short is no tie."""


@dataclass(frozen=True)
class Split:
    """Where the levels go."""

    difficulty: int = 0
    penetration: int = 0
    imposed: int = 0
    speed: int = 0

    def outcome(self, task: Task) -> Outcome:
        through = self.penetration >= task.resistance
        if self.difficulty >= task.difficulty:
            return "both" if through else "difficulty"
        return "resistance" if through and task.resistance else "neither"


def split_as_declared(means: Means, spend: int, asked: Split) -> Split:
    """Levels set aside by number. Whatever remains of an Attribute meets the Difficulty."""
    free = spend if means.gift else means.total(spend)
    penetration = min(asked.penetration, free)
    imposed = min(asked.imposed, free - penetration)
    speed = min(asked.speed, free - penetration - imposed)
    if gift := means.gift:
        return Split(
            means.level,
            penetration + gift.penetration,
            imposed + gift.resistance,
            speed + gift.speed,
        )
    rest = free - penetration - imposed - speed
    return Split(min(rest, means.ceiling(spend)), penetration, imposed, speed)


def split_by_care(means: Means, spend: int, task: Task, care: Care) -> Split:
    """Levels shared out by what the character cares about most."""
    free = spend if means.gift else means.total(spend)
    resistance = _to_pierce(means, task.resistance)
    difficulty = 0 if means.gift else min(task.difficulty, means.ceiling(spend))
    if care == "whatever is in the way":
        penetration = min(resistance, free)
    else:
        penetration = min(resistance, free - difficulty)
    spare = max(free - penetration - difficulty, 0)
    if care == "being hard to counter":
        asked = Split(penetration=penetration, imposed=spare)
    elif care == "speed" or task.minutes:
        asked = Split(penetration=penetration, speed=spare)
    else:
        asked = Split(penetration=penetration)
    return split_as_declared(means, spend, asked)


def past_fortune(means: Means, spend: int, fortune: int) -> int:
    """What is left of an attack once it has got past Fortune."""
    split = split_as_declared(means, spend, Split(penetration=_to_pierce(means, fortune)))
    return split.difficulty if split.penetration >= fortune else 0


def _to_pierce(means: Means, resistance: int) -> int:
    return max(resistance - (means.gift.penetration if means.gift else 0), 0)


def hastened(minutes: int, levels: int) -> int:
    """Each level halves the time, rounded up to whole days where the base is days or more."""
    unit = DAY if minutes >= 2 * DAY else 1
    return -(-minutes // (unit << levels)) * unit


def cooperation(leader: int, helpers: Iterable[int]) -> int:
    """The levels added by those helpers whose totals match the leader's."""
    people = 1 + sum(total >= leader for total in helpers)
    return next((bonus for least, bonus in COOPERATION if people >= least), 0)


def sabotage(leader: int, saboteur: int) -> int:
    """The Resistance that a false helper imposes, having matched the leader for show."""
    return max(saboteur - leader, 0)


def second_attribute_bonus(
    total: int, difficulty: int, second_total: int, second_difficulty: int
) -> int:
    """A second Attribute helps like a second person, if it has as many levels to spare."""
    return cooperation(max(total - difficulty, 0), [second_total - second_difficulty])
