"""A whole fight on the clock, and the smallest changes that would turn it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from kolvir.base.words import counted
from kolvir.books.diceless.rules.clock import (
    Exertion,
    ExertionClock,
    Race,
    Stance,
    race,
    when,
)
from kolvir.books.diceless.rules.measure import (
    OVERWHELMING,
    SLIGHT,
    Arena,
    Lead,
    Yardstick,
    advantage_name,
)
from kolvir.books.diceless.sheet import Attribute, Character

SIDES = (0, 1)
_MOST_POINTS_TRIED = 200
_STANCES = {
    Stance.OFFENCE: "on full offence",
    Stance.OPPORTUNIST: "as an opportunist",
    Stance.DEFENCE: "on full defence",
}


@dataclass(frozen=True)
class Contest:
    """Two sides, with all that decides who is better and who lasts."""

    yardstick: Yardstick
    arena: Arena
    sheets: tuple[Character, Character]
    exerted: tuple[int, int] = (0, 0)
    stances: tuple[Stance, Stance] = (Stance.OPPORTUNIST, Stance.OPPORTUNIST)
    factors: int = 0
    """Steps in the first fighter's favour."""
    deadlier: int = 0
    allies: tuple[tuple[Character, ...], tuple[Character, ...]] = ((), ())
    """Those who fight beside each. The best on a side measures it."""
    throat: bool = False
    """Someone is going for the throat."""

    def champion(self, side: int) -> Character:
        sheets = (self.sheets[side], *self.allies[side])
        return sheets[self.yardstick.best(sheets, self.arena)]

    @cached_property
    def lead(self) -> Lead:
        return self.yardstick.lead(self.champion(0), self.champion(1), self.arena)

    def own_lead(self, arena: Arena) -> int:
        """In steps, between the two leaders alone."""
        return self.yardstick.lead(*self.sheets, arena).steps

    @property
    def steps(self) -> int:
        return self.lead.steps + self.factors

    def clock(self, side: int) -> ExertionClock:
        endurance = self.yardstick.endurance(self.sheets[side])
        return ExertionClock(endurance, self.exerted[side], self.stances[side])

    @property
    def by_endurance(self) -> bool:
        """The throat between close rivals goes to whoever has more wind."""
        return self.throat and self.arena is Arena.STRENGTH and abs(self.steps) <= SLIGHT

    @cached_property
    def race(self) -> Race:
        clocks = self.clock(0), self.clock(1)
        if self.by_endurance:
            return replace(race(0, *clocks, self.deadlier), advantage=self.steps)
        return race(self.steps, *clocks, self.deadlier)

    def favours(self, steps: int) -> str | None:
        """The name of whoever is ahead, when the first fighter leads by so many steps."""
        return self.sheets[steps < 0].name if steps else None

    def swapped(self) -> "Contest":
        return replace(
            self,
            sheets=self.sheets[::-1],
            exerted=self.exerted[::-1],
            stances=self.stances[::-1],
            factors=-self.factors,
            allies=self.allies[::-1],
        )


def clock_reasons(contest: Contest) -> list[str]:
    advantage = contest.race.advantage
    ahead, name = contest.favours(advantage), advantage_name(advantage)
    return [
        f"On the clock, {ahead}’s advantage is {name}." if ahead else "The clock is dead even.",
        *fall_reasons(contest),
    ]


def fall_reasons(contest: Contest) -> list[str]:
    result = contest.race
    return [
        f"{sheet.name} falls when {level.word}, {when(minutes)}."
        for sheet, level, minutes in zip(contest.sheets, result.falls, result.lasts, strict=True)
    ]


def flips(contest: Contest) -> Iterator[str]:
    """For each kind of change, the least of it that makes a winner of someone who is not."""
    for side in (contest, contest.swapped()):
        if side.race.winner != 0:
            for changes in _changes(side):
                least = next((words for words, then in changes if then.race.winner == 0), None)
                if least:
                    yield f"{side.sheets[0].name} would win {least}."


def _changes(now: Contest) -> Iterator[Iterator[tuple[str, Contest]]]:
    """Each kind of change that might help the first fighter, from its smallest up."""
    rival = now.sheets[1].name
    own_stance, rival_stance = now.stances
    yield (
        (f"with {counted(more, 'more factor')} in favour", replace(now, factors=now.factors + more))
        for more in range(1, 2 * OVERWHELMING + 1)
    )
    yield ((how, replace(now, stances=(own, rival_stance))) for own, how in _STANCES.items())
    yield (
        (f"if {rival} fought {how}", replace(now, stances=(own_stance, theirs)))
        for theirs, how in _STANCES.items()
    )
    yield (
        (f"if both fell {counted(size, 'level')} {kind}", replace(now, deadlier=now.deadlier + by))
        for size in range(1, len(Exertion))
        for by, kind in ((size, "sooner, in a deadlier fight"), (-size, "later, in a safer fight"))
        if now.deadlier + by >= 0
    )
    tired = max(now.exerted[1], now.clock(1).start_of(Exertion.TIRED))
    yield iter([(f"if {rival} were Tired now", replace(now, exerted=(now.exerted[0], tired)))])
    yield _raised(now, now.arena)
    yield _raised(now, "endurance")
    for arena in Arena:
        if arena is not now.arena:
            yield iter([(f"if the fight moved to {arena.title()}", replace(now, arena=arena))])


def _raised(now: Contest, name: str) -> Iterator[tuple[str, Contest]]:
    sheet = now.sheets[0]
    own = sheet.attribute(name)

    def at(attribute: Attribute) -> Contest:
        return replace(now, sheets=(sheet.but(**{name: attribute}), now.sheets[1]))

    by_rank = own.rank_only or (now.yardstick.measure == "rank" and name != "endurance")
    if own.rank and by_rank:
        for rank in range(int(own.rank - 0.5), 0, -1):
            raised = own.but(rank=float(rank))
            yield f"at rank {rank} in {name.title()}", at(raised)
        return
    if not own.ranked:
        yield f"with Amber {name.title()}", at(Attribute())
    # What rank so many points would take on a campaign's ladder cannot be told from the sheets.
    if now.yardstick.cast and name != "endurance" and now.sheets[1].attribute(name).rank_only:
        return
    for points in range(own.points + 1, own.points + _MOST_POINTS_TRIED):
        yield f"with {counted(points, 'point')} of {name.title()}", at(Attribute(points=points))


def worn_out(contest: Contest) -> dict[int, str]:
    """The sides that the clock has run out on, and why. Both, in a draw."""
    race = contest.race
    if race.minutes:
        return {}
    return {index: _why_worn_out(contest, index) for index in SIDES if race.winner != index}


def _why_worn_out(contest: Contest, index: int) -> str:
    name, falls = contest.sheets[index].name, contest.race.falls[index]
    if falls is Exertion.FRESH:
        return f"As the fight now stands, with every wound counted, {name} falls at once."
    level = contest.clock(index).level
    return f"{name} is {level.word}, and in this fight falls when {falls.word}."
