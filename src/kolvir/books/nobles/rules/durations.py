"""How long it takes to recover Feat Points, and to invest them in something."""

from dataclasses import dataclass

from kolvir.books.nobles.rules.actions import hastened
from kolvir.books.nobles.rules.attributes import ASPECT
from kolvir.core.time import DAY, MONTH, WEEK

NIGHT = DAY
BESIDE_A_PILLAR = WEEK
BY_A_POWER_SOURCE = WEEK
BY_STUDY = MONTH


def recovery_time(attribute: str, *, way: bool, power_source: bool) -> int:
    """The time to regain one Feat Point, which is also the time to invest one."""
    if way:
        return BY_A_POWER_SOURCE if power_source else BY_STUDY
    return NIGHT if attribute == ASPECT else BESIDE_A_PILLAR


@dataclass(frozen=True)
class Stint:
    """One spend of Feat Points on a project."""

    points: int
    minutes: int


@dataclass(frozen=True)
class ProjectPace:
    """A project's terms. Levels above its Difficulty are invested, stint by stint."""

    level: int
    spend: int
    difficulty: int
    recovery: int
    base: int = 0

    def stint(self, wanted: int) -> Stint | None:
        """The next stint when so many points are still wanted, or None if it is too hard."""
        spare = self.level + self.spend - self.difficulty
        if spare < min(wanted, 1):
            return None
        points = min(spare, wanted)
        minutes = max(points * self.recovery, self.base, 1)
        return Stint(points, hastened(minutes, spare - points))

    def stints(self, cost: int) -> list[Stint]:
        stints = []
        while stint := self.stint(cost):
            stints.append(stint)
            cost -= stint.points
            if not cost:
                break
        return stints

    def work(self, cost: int) -> int:
        return sum(stint.minutes for stint in self.stints(cost))

    def to_finish(self, cost: int, in_pool: int, worked: int | None) -> int:
        """The work, and the rests before stints that the pool cannot pay for.

        `worked` is the time given to the first stint, negative in its rest, or None before both.
        """
        minutes = 0
        for stint in self.stints(cost):
            if worked is None:
                worked = -max(self.spend - in_pool, 0) * self.recovery
            if worked <= 0:
                in_pool = max(in_pool - self.spend, 0)
            minutes, worked = minutes + max(stint.minutes - worked, 0), None
        return minutes

    def with_rests(self, cost: int, points_regained: int) -> int:
        """The work, and after each stint the time to regain so many Feat Points."""
        return self.work(cost) + len(self.stints(cost)) * points_regained * self.recovery
