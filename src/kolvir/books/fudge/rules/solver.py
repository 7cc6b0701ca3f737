"""The exact odds of a plain duel.

A state is both fighters' wounds. Every hit fills exactly one box, so chance flows only from
states with n boxes filled to those with n + 1, and one pass over these layers solves the duel.
Within a state the fighters can only miss, round after round. That cycle depends on nothing but
their two penalties, so it is summed just nine times, each by inverting one small matrix.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, product
from math import gcd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kolvir.books.fudge.rules.dice import DICE, FACES, THROWS, WAYS, chance_of_at_least
from kolvir.books.fudge.rules.duellist import Duellist, Odds
from kolvir.books.fudge.rules.initiative import PHASES, Phase, pool, settle
from kolvir.books.fudge.rules.wounds import (
    LIGHT_WOUNDS,
    SEVERITIES,
    TRACK,
    box_counts,
    damage,
    severity,
)

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

OUT = len(LIGHT_WOUNDS)
PENALTIES = 3
"""A fighter is at 0, −1 or −2."""
PAIRS = PENALTIES * PENALTIES
BATCH = 128
"""States to work on at once. More would leave the cache, and wake threads that only cost time."""


Future = frozenset[tuple[tuple[int, ...], int]]
"""The orders of attack that may yet come in a round, each with its weight."""


def attack_orders() -> Counter[tuple[int, ...]]:
    """Each order in which fighters 0 and 1 can attack in a round, and the ways to roll it."""
    plans: Counter[tuple[tuple[Phase, ...], int]] = Counter()
    for faces, ways in Counter(map(frozenset, product(FACES, repeat=DICE))).items():
        # With no barter, only which faces show matters, not which of them repeats.
        initiative = settle(pool([*faces, *[min(faces)] * (DICE - len(faces))]))
        plans[initiative.phases, initiative.precedence] += ways
    orders: Counter[tuple[int, ...]] = Counter()
    for a, b, coin in product(plans, plans, (0, 1)):
        sides = (0, 1) if (a[1], coin) < (b[1], 1 - coin) else (1, 0)
        order = tuple(side for phase in PHASES for side in sides if phase in (a, b)[side][0])
        orders[order] += plans[a] * plans[b]
    return orders


@cache
def transitions() -> Floats:
    """By side, moment and next moment: the chance that this side attacks and leads there.

    A moment of a round is told by what may still happen in it, so orders that begin or end
    alike share their work. Moment 0 is the start of a round, and later ones follow in order.
    """
    start: Future = frozenset(attack_orders().items())
    steps: dict[Future, list[tuple[int, Future, float]]] = {}
    unseen = [start]
    while unseen:
        future = unseen.pop()
        steps[future], whole = [], sum(ways for _, ways in future)
        for side in (0, 1):
            rest = {order[1:]: ways for order, ways in future if order[0] == side}
            steps[future].append((side, start, rest.pop((), 0) / whole))
            if rest:
                unit = gcd(*rest.values())
                after = frozenset((order, ways // unit) for order, ways in rest.items())
                steps[future].append((side, after, sum(rest.values()) / whole))
                unseen += [] if after in steps else [after]
    moments = sorted(steps, key=lambda future: -max(len(order) for order, _ in future))
    chances = np.zeros((2, len(moments), len(moments)))
    for number, future in enumerate(moments):
        for side, after, chance in steps[future]:
            chances[side, number, moments.index(after)] = chance
    return chances


@dataclass(frozen=True)
class WoundStates:
    """Every state of one fighter's wounds, and what the foe's attack does to it.

    Chances go by the foe's penalty, and then by state. State 0 is the wounds at the start.
    """

    filled: Indices
    penalty: Indices
    """As 0, 1 or 2."""
    miss: Floats
    fall: Floats
    source: Indices
    """By state and box: the state with one such box fewer."""
    arrive: Floats
    """The chance of coming from that state."""


def _wound_states(own: Duellist, foe: Duellist) -> WoundStates:
    free = np.array(
        [max(0, box_counts(own.boxes)[box] - own.wounds.filled(box)) for box in LIGHT_WOUNDS]
    )
    states = np.indices(tuple(free + 1)).reshape(OUT, -1).T
    penalties = np.array([-TRACK[box][1] for box in LIGHT_WOUNDS])
    penalty = np.maximum(((states > 0) * penalties).max(axis=1), -own.wounds.penalty)

    # By the foe's penalty and the state: the ways to deal each level of wound.
    shifts = range(1 - PENALTIES, PENALTIES)
    by_shift = np.array([_ways(foe.lead(own) + shift, foe.weapon, own.armour) for shift in shifts])
    ways = by_shift[penalty - np.arange(PENALTIES)[:, None] - shifts.start]
    for box in range(OUT):
        full = states[:, box] == free[box]
        ways[:, full, box + 1] += ways[:, full, box]
        ways[:, full, box] = 0

    strides = np.array([(free[box + 1 :] + 1).prod() for box in range(OUT)])
    source = np.where(states > 0, np.arange(len(states))[:, None] - strides, 0)
    return WoundStates(
        filled=states.sum(axis=1),
        penalty=penalty,
        miss=(THROWS - ways.sum(axis=2)) / THROWS,
        fall=ways[:, :, OUT] / THROWS,
        source=source,
        arrive=ways[:, source, np.arange(OUT)] * (states > 0) / THROWS,
    )


def _ways(lead: int, weapon: int, armour: int) -> list[int]:
    """The throws that deal a Scratch, a Hurt, a Very Hurt, and anything worse."""
    ways = [0] * (OUT + 1)
    for total, throws in WAYS.items():
        if level := severity(damage(lead + total, weapon, armour)):
            ways[min(SEVERITIES.index(level), OUT)] += throws
    return ways


@dataclass(frozen=True)
class PairStates:
    """Every state of the pair, in order of boxes filled and then of penalties."""

    bounds: Indices
    """By layer: where each pair of penalties begins, and where the last ends."""
    fell: Floats
    """By state and attacker: the chance that the attack ends the duel."""
    source: Indices
    """By state, attacker and box: a state of the layer before, counted from that layer's first."""
    arrive: Floats


def _pair_states(a: WoundStates, b: WoundStates) -> PairStates:
    filled = (a.filled[:, None] + b.filled).ravel()
    group = filled * PAIRS + (a.penalty[:, None] * PENALTIES + b.penalty).ravel()
    ordered = np.argsort(group.astype(np.uint16), kind="stable")
    layers = filled.max() + 1
    starts = np.concatenate([[0], np.bincount(group, minlength=layers * PAIRS).cumsum()])
    bounds = starts[np.arange(layers)[:, None] * PAIRS + np.arange(PAIRS + 1)]
    place = np.empty_like(ordered)
    place[ordered] = np.arange(len(ordered))
    place = (place - bounds[filled, 0]).reshape(len(a.filled), len(b.filled))

    def paired(on_b: NDArray[Any], on_a: NDArray[Any]) -> NDArray[Any]:
        """Joins what A's attack does with what B's does. Each goes by the attacker's state."""
        both = np.stack([on_b, on_a.swapaxes(0, 1)], axis=2)
        return both.reshape(len(ordered), *both.shape[2:]).take(ordered, axis=0)

    return PairStates(
        bounds,
        fell=paired(b.fall[a.penalty], a.fall[b.penalty]),
        source=paired(place[:, b.source], place.T[:, a.source]),
        arrive=paired(b.arrive[a.penalty], a.arrive[b.penalty]),
    )


def _visits_between_hits(a: Duellist, b: Duellist) -> tuple[Floats, list[int]]:
    """By penalties, moment and moment: the visits that one arrival makes before the next hit.

    Also the penalties at which no hit can ever come, and whose visits are therefore left out.
    """
    shifts = [of_b - of_a for of_a, of_b in product(range(PENALTIES), repeat=2)]
    hits = [[chance_of_at_least(-a.lead(b) - n), chance_of_at_least(n - b.lead(a))] for n in shifts]
    stuck = [pair for pair in range(PAIRS) if not any(hits[pair])]
    missing = np.einsum("ps,smn->pmn", 1 - np.array(hits), transitions())
    missing[stuck] = 0
    visits = np.linalg.inv(np.eye(missing.shape[1]) - missing)
    visits[stuck] = 0
    return visits, stuck


def solve(a: Duellist, b: Duellist) -> Odds:
    if a.wounds.down or b.wounds.down:
        wins = (float(not a.wounds.down), float(not b.wounds.down))
        return Odds(*wins, rounds=0, deadlock=1 - sum(wins))
    states = _pair_states(_wound_states(a, b), _wound_states(b, a))
    between_hits, stuck = _visits_between_hits(a, b)
    moments = between_hits.shape[1]
    after_a_hit = transitions().reshape(2 * moments, moments) @ between_hits
    attacking = transitions().sum(axis=2).T

    # By state of one layer, and moment: how often the duel is expected to be there.
    first = -a.wounds.penalty * PENALTIES - b.wounds.penalty
    visits = between_hits[first, :1]
    won = (visits @ attacking)[0] * states.fell[0]
    rounds, deadlock = visits[0, 0], float(first in stuck)
    for bounds in states.bounds[1:].tolist():
        before, visits = visits, np.empty((bounds[-1] - bounds[0], moments))
        for pair, (begin, end) in enumerate(pairwise(bounds)):
            for start in range(begin, end, BATCH):
                some = slice(start, min(start + BATCH, end))
                sources = before.take(states.source[some], axis=0, mode="clip")
                hit = (states.arrive[some, :, None] @ sources).reshape(-1, 2 * moments)
                visits[start - bounds[0] : some.stop - bounds[0]] = hit @ after_a_hit[pair]
                if pair in stuck:
                    deadlock += (hit @ attacking.T.ravel()).sum()
        won += np.einsum("sx,sx->x", visits @ attacking, states.fell[bounds[0] : bounds[-1]])
        rounds += visits[:, 0].sum()
    chances = np.clip(won, 0, 1).tolist()
    return Odds(chances[0], chances[1], None if deadlock else float(rounds), float(deadlock))


solve_cached = lru_cache(maxsize=1024)(solve)
"""`solve`, for a screen that asks the same question at every update."""


@lru_cache(maxsize=64)
def endings(a: Duellist, b: Duellist, rounds: int) -> tuple[tuple[float, float], ...]:
    """For each round, the chances that A and that B win in it, until little chance is left."""
    if a.wounds.down or b.wounds.down:
        return ()
    tracks = _wound_states(a, b), _wound_states(b, a)
    state = np.zeros([len(track.filled) for track in tracks])
    state[0, 0] = 1
    found: list[tuple[float, float]] = []
    while len(found) < rounds and state.sum() > 0.001:
        # Once the round has left moment 0, that place gathers the start of the next.
        at, won = {0: state}, [0.0, 0.0]
        for moment in range(transitions().shape[1]):
            here = at.pop(moment)
            for side, onward in enumerate(transitions()[:, moment]):
                if onward.any():
                    after, fell = _attack(here, side, tracks)
                    won[side] += float(onward.sum() * fell)
                    for later in np.flatnonzero(onward).tolist():
                        at[later] = at.get(later, 0) + onward[later] * after
        state = at[0]
        found.append((won[0], won[1]))
    return tuple(found)


def _attack(
    state: Floats, side: int, tracks: tuple[WoundStates, WoundStates]
) -> tuple[Floats, float]:
    """The chance of each state after one attack, and the chance that it ended the duel."""
    penalty, struck = tracks[side].penalty, tracks[1 - side]
    facing = state.T if side else state
    after = facing * struck.miss[penalty]
    for box in range(OUT):
        after += facing.take(struck.source[:, box], axis=1) * struck.arrive[penalty, :, box]
    return after.T if side else after, float((facing * struck.fall[penalty]).sum())
