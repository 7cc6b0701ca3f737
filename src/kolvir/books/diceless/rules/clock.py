"""The exertion clock: who reaches the level at which they fall, and when."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from kolvir.base.words import counted
from kolvir.books.diceless.rules.measure import OVERWHELMING, clamped


class Exertion(IntEnum):
    FRESH = 0
    TIRED = 1
    STRAINED = 2
    EXHAUSTED = 3
    COLLAPSING = 4

    @property
    def word(self) -> str:
        return self.name.title()


class Stance(StrEnum):
    OFFENCE = "offence"
    OPPORTUNIST = "opportunist"
    DEFENCE = "defence"


# The minute at which each level begins:  Fresh, Tired, Strained, Exhausted, Collapsing.
_BELOW_AMBER = {1: (0, 1, 10, 15, 20), 2: (0, 2, 20, 45, 60)}
_PER_CONFLICT_POINT = (0, 1, 15, 45, 60)

DEFENCE_STEPS = 2


def level_starts(endurance: int) -> tuple[int, ...]:
    """The minute at which each level begins, for an Endurance in conflict points."""
    return _BELOW_AMBER.get(endurance) or tuple(endurance * each for each in _PER_CONFLICT_POINT)


@dataclass(frozen=True)
class ExertionClock:
    """One fighter's place on the clock."""

    endurance: int
    exerted: int = 0
    """Minutes of exertion so far."""
    stance: Stance = Stance.OPPORTUNIST

    @property
    def level(self) -> Exertion:
        return max(level for level in Exertion if not self.until(level))

    def start_of(self, level: Exertion) -> int:
        return level_starts(self.endurance)[level]

    def until(self, level: Exertion) -> int:
        return max(0, self.start_of(level) - self.exerted)

    @property
    def until_next(self) -> int | None:
        """Minutes to the next level, if there is one."""
        return next((self.until(level) for level in Exertion if self.until(level)), None)


@dataclass(frozen=True)
class Race:
    """When each of two fighters falls, if both keep on as they are."""

    advantage: int
    """The first fighter's, after the stances."""
    falls: tuple[Exertion, Exertion]
    lasts: tuple[int, int]
    """Minutes from now."""

    @property
    def minutes(self) -> int:
        return min(self.lasts)

    @property
    def winner(self) -> int | None:
        """0 or 1, or None for a draw. The same minute goes to the one with the advantage."""
        lead = self.lasts[0] - self.lasts[1] or self.advantage
        return None if not lead else 0 if lead > 0 else 1


def race(steps: int, a: ExertionClock, b: ExertionClock, deadlier: int = 0) -> Race:
    """`steps` is the first fighter's lead with every factor, but not the stances."""
    defences = (a.stance is Stance.DEFENCE) - (b.stance is Stance.DEFENCE)
    advantage = clamped(steps + DEFENCE_STEPS * defences, OVERWHELMING)
    sooner = deadlier + (Stance.OFFENCE in (a.stance, b.stance))

    def falls(lead: int) -> Exertion:
        return Exertion(max(0, Exertion.COLLAPSING + min(lead, 0) - sooner))

    levels = falls(advantage), falls(-advantage)
    return Race(advantage, levels, (a.until(levels[0]), b.until(levels[1])))


def when(minutes: int) -> str:
    """`at once`, `after 60 minutes`."""
    return f"after {counted(minutes, 'minute')}" if minutes else "at once"
