"""The exact odds of a plain duel.

A state is both fighters' wounds. Every hit fills exactly one box, so chance flows only from
states with n boxes filled to those with n + 1, and one pass over these layers solves the duel.
Within a state the only cycle is a round in which everyone misses: dividing by the chance
that someone hits removes it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray

from kolvir.books.fudge.dice import DICE, FACES, THROWS, WAYS
from kolvir.books.fudge.initiative import PHASES, Phase, pool, settle
from kolvir.books.fudge.matchup import Duellist, Odds
from kolvir.books.fudge.wounds import SEVERITIES, TRACK, damage, room, severity

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

STANDING = SEVERITIES[:3]
"""The boxes that leave a fighter standing."""
OUT = len(STANDING)
PENALTIES = 3
"""A fighter is at 0, −1 or −2."""


@cache
def attack_orders() -> dict[tuple[int, ...], float]:
    """Each order in which fighters 0 and 1 can attack in a round, with its chance."""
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
    return {order: ways / orders.total() for order, ways in orders.items()}


@dataclass(frozen=True)
class Round:
    """The orders as a tree of moments, so that those that begin alike share their work.

    A moment is the attacks made so far in a round. Moment 0 is its start.
    """

    before: Indices
    """The moment before each."""
    attacker: Indices
    """Whose attack led to each."""
    ends: Floats
    """The chance that the round is exactly these attacks."""
    follows: Floats
    """By side and moment: the chance that the round begins so, and that side attacks next."""
    depths: tuple[slice, ...]
    """The moments after one attack, after two, and so on."""


@cache
def round_tree() -> Round:
    begins: dict[tuple[int, ...], float] = {}
    for order, chance in attack_orders().items():
        for made in range(len(order) + 1):
            begins[order[:made]] = begins.get(order[:made], 0) + chance
    moments = sorted(begins, key=lambda moment: (len(moment), moment))
    index = {moment: number for number, moment in enumerate(moments)}
    depths = [[index[moment] for moment in same] for _, same in groupby(moments[1:], len)]
    return Round(
        before=np.array([index[moment[:-1]] for moment in moments]),
        attacker=np.array([moment[-1] if moment else 0 for moment in moments]),
        ends=np.array([attack_orders().get(moment, 0) for moment in moments]),
        follows=np.array([[begins.get((*m, side), 0) for m in moments] for side in (0, 1)]),
        depths=tuple(slice(depth[0], depth[-1] + 1) for depth in depths),
    )


@dataclass(frozen=True)
class Track:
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


def _track(own: Duellist, foe: Duellist) -> Track:
    free = np.array([max(0, room(own.boxes)[box] - own.wounds.filled(box)) for box in STANDING])
    states = np.indices(tuple(free + 1)).reshape(OUT, -1).T
    penalties = np.array([-TRACK[box][1] for box in STANDING])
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
    return Track(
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
class Layer:
    """The states of both fighters that have the same number of boxes filled."""

    miss: Floats
    """By attacker and state."""
    fell: Floats
    """By attacker and state: the chance that the attack ends the duel."""
    source: Indices
    """By state, attacker and box: a state of the layer before."""
    arrive: Floats


def _layers(a: Track, b: Track) -> list[Layer]:
    filled = (a.filled[:, None] + b.filled).ravel()
    ordered = np.argsort(filled.astype(np.uint8), kind="stable")
    bounds = np.concatenate([[0], np.bincount(filled).cumsum()])
    place = np.empty_like(ordered)
    place[ordered] = np.arange(len(ordered)) - bounds[filled[ordered]]
    place = place.reshape(len(a.filled), len(b.filled))

    of_a, of_b = np.divmod(ordered, len(b.filled))
    on_b, on_a = (a.penalty[of_a], of_b), (b.penalty[of_b], of_a)
    miss = np.stack([b.miss[on_b], a.miss[on_a]])
    fell = np.stack([b.fall[on_b], a.fall[on_a]])
    arrive = np.stack([b.arrive[on_b], a.arrive[on_a]], axis=1)
    sources = [place[of_a[:, None], b.source[of_b]], place[a.source[of_a], of_b[:, None]]]
    source = np.where(arrive > 0, np.stack(sources, axis=1), 0)
    spans = map(slice, bounds[:-1], bounds[1:])
    return [Layer(miss[:, s], fell[:, s], source[s], arrive[s]) for s in spans]


def solve(a: Duellist, b: Duellist) -> Odds:
    if a.wounds.down or b.wounds.down:
        wins = (float(not a.wounds.down), float(not b.wounds.down))
        return Odds(*wins, rounds=0, deadlock=1 - sum(wins))
    tree = round_tree()
    moments = len(tree.before)
    led_to = tree.attacker * moments + tree.before
    won, rounds, deadlock = np.zeros(2), 0.0, 0.0
    # By state and moment: how often the duel passes that way, were every order certain.
    visits = np.zeros((1, moments))
    for number, layer in enumerate(_layers(_track(a, b), _track(b, a))):
        struck = np.einsum("sxb,sxbm->sxm", layer.arrive, visits.take(layer.source, axis=0))
        passing = struck.reshape(-1, 2 * moments).T[led_to]
        passing[0] = 0
        # What a round that begins in this state adds to each moment, if nobody hits.
        unhit = np.ones_like(passing)
        for depth in tree.depths:
            miss, before = layer.miss[tree.attacker[depth]], tree.before[depth]
            passing[depth] += miss * passing[before]
            np.multiply(miss, unhit[before], out=unhit[depth])
        entering = tree.ends @ passing + (number == 0)
        stuck = (layer.miss == 1).all(axis=0)
        begun = entering / np.where(stuck, np.inf, 1 - tree.ends @ unhit)
        unhit *= begun
        passing += unhit
        won += ((tree.follows @ passing) * layer.fell).sum(axis=1)
        rounds += begun.sum()
        deadlock += entering[stuck].sum()
        visits = np.ascontiguousarray(passing.T)
    chances = np.minimum(won, 1).tolist()
    return Odds(chances[0], chances[1], None if deadlock else float(rounds), float(deadlock))


remembered = lru_cache(maxsize=1024)(solve)
"""For a screen that asks the same question at every update."""


@lru_cache(maxsize=64)
def endings(a: Duellist, b: Duellist, rounds: int) -> tuple[tuple[float, float], ...]:
    """For each round, the chances that A and that B win in it, until little chance is left."""
    if a.wounds.down or b.wounds.down:
        return ()
    tree, tracks = round_tree(), (_track(a, b), _track(b, a))
    state = np.zeros([len(track.filled) for track in tracks])
    state[0, 0] = 1
    found: list[tuple[float, float]] = []
    while len(found) < rounds and state.sum() > 0.001:
        at, won, state = {0: state}, [0.0, 0.0], np.zeros_like(state)
        for depth in tree.depths:
            earlier, at = at, {}
            for moment in range(depth.start, depth.stop):
                side, before = tree.attacker[moment], tree.before[moment]
                at[moment], fell = _attack(earlier[before], side, tracks)
                won[side] += float(tree.follows[side, before] * fell)
                state += tree.ends[moment] * at[moment]
        found.append((won[0], won[1]))
    return tuple(found)


def _attack(state: Floats, side: int, tracks: tuple[Track, Track]) -> tuple[Floats, float]:
    """The chance of each state after one attack, and the chance that it ended the duel."""
    penalty, struck = tracks[side].penalty, tracks[1 - side]
    facing = state.T if side else state
    after = facing * struck.miss[penalty]
    for box in range(OUT):
        after += facing.take(struck.source[:, box], axis=1) * struck.arrive[penalty, :, box]
    return after.T if side else after, float((facing * struck.fall[penalty]).sum())
