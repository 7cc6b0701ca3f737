"""What a GM wants to know before a fight: how it will go, and what would even it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from kolvir.base.words import counted
from kolvir.books.fudge.rules import solver
from kolvir.books.fudge.rules.duellist import Duellist, Odds
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.order import STANCES

EVEN_ENOUGH = 0.05
MOST_LEVELS = 10
MOST_GEAR = 4
CHARTED_ROUNDS = 15


@dataclass(frozen=True)
class Equaliser:
    change: str
    chance: float
    """Of the weaker fighter winning, with that change alone."""


@dataclass(frozen=True)
class Forecast:
    odds: Odds
    lengths: tuple[tuple[float, float], ...]
    """For each early round, the chances that A and that B win in it."""
    underdog: int | None = None
    """0 for A and 1 for B, or None if the duel is even enough or already over."""
    equalisers: Sequence[Equaliser] = ()


def forecast(a: Duellist, b: Duellist) -> Forecast:
    odds, lengths = solver.solve_cached(a, b), solver.endings(a, b, CHARTED_ROUNDS)
    if abs(odds.a - odds.b) <= 2 * EVEN_ENOUGH or a.wounds.down or b.wounds.down:
        return Forecast(odds, lengths)
    weaker = int(odds.b < odds.a)
    return Forecast(odds, lengths, weaker, equalisers(b, a) if weaker else equalisers(a, b))


def equalisers(weaker: Duellist, stronger: Duellist) -> list[Equaliser]:
    """Of skill, weapon, armour and stance: the change of each that comes nearest to even.

    One that leaves the duel about as uneven as it is, either way, is left out.
    """

    def tried(change: str, changed: Duellist) -> Equaliser:
        return Equaliser(change, solver.solve_cached(changed, stronger).a)

    def skilled(n: int) -> Equaliser:
        better = replace(weaker, attack=weaker.attack + n, defence=weaker.defence + n)
        return tried(f"{counted(n, 'level')} more of skill", better)

    def armed(n: int) -> Equaliser:
        return tried(f"A weapon of {signed(n)}", replace(weaker, weapon=n))

    def armoured(n: int) -> Equaliser:
        return tried(f"Armour of {signed(n)}", replace(weaker, armour=n))

    stances = [
        tried(f"The {stance} stance", replace(weaker, stance=stance))
        for stance in STANCES
        if stance != weaker.stance
    ]
    kinds = [
        _until_even(skilled, range(1, MOST_LEVELS + 1)),
        _until_even(armed, range(weaker.weapon + 1, MOST_GEAR + 1)),
        _until_even(armoured, range(weaker.armour + 1, MOST_GEAR + 1)),
        stances,
    ]
    nearest = [min(kind, key=lambda one: abs(one.chance - 0.5)) for kind in kinds if kind]
    gap = abs(solver.solve_cached(weaker, stronger).a - 0.5)
    return [one for one in nearest if abs(one.chance - 0.5) <= gap - EVEN_ENOUGH]


def _until_even(change: Callable[[int], Equaliser], steps: Iterable[int]) -> list[Equaliser]:
    found = []
    for step in steps:
        found.append(change(step))
        if found[-1].chance >= 0.5:
            break
    return found
