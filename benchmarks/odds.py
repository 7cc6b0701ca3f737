"""Kolvir's solver beside icepool, on the same plain duel: skill +1 against skill 0.

Kolvir works in floats, and icepool in exact fractions. The icepool version is written from the
rules alone and shares no code with Kolvir, so the tests use it as their oracle.

Run it with `python -m benchmarks odds`.
"""

import statistics
import time
import tracemalloc
from collections import Counter
from fractions import Fraction
from functools import cache

from icepool import Die, Reroll

from kolvir.books.fudge.rules import solver
from kolvir.books.fudge.rules.duellist import Duellist

FUDGE_DIE = Die([-1, 0, 1])
FOUR_DF = 4 @ FUDGE_DIE
REPEATS = 25


def attack_orders():
    """A die whose outcomes are the order of a round's attacks, such as (0, 1, 1, 0)."""
    shown = FUDGE_DIE.pool(4).expand().map(lambda faces: tuple(sorted(set(faces))), star=False)
    orders = Counter()
    for a, ways_a in shown.items():
        for b, ways_b in shown.items():
            for coin in (0, 1):
                first = coin if len(a) == len(b) else int(len(b) < len(a))
                order = [s for f in (1, 0, -1) for s in (first, 1 - first) if f in (a, b)[s]]
                orders[(*order, first, 1 - first)] += ways_a * ways_b
    return Die(orders)


def icepool_duel(a, b, boxes=((6, 3, 2), (6, 3, 2)), start=((0, 0, 0), (0, 0, 0))):
    """The chance that A wins, as a memoised recursion. A side is (attack, defence, weapon, armour).

    A die's outcome here is the winner, 0 or 1.
    """
    sides, orders = (a, b), attack_orders()

    def penalty(wounds):
        return -2 if wounds[2] else -1 if wounds[1] else 0

    @cache
    def blow(side, lead):
        """The level of the wound: −1 for a miss, 0 for a Scratch, and so on."""

        def level(roll):
            margin = lead + roll
            if margin <= 0:
                return 0 if margin == 0 else -1
            return (max(1, margin + sides[side][2] - sides[1 - side][3]) - 1) // 2

        return FOUR_DF.map(level, star=False)

    @cache
    def attacks(state, order, anyone_hit):
        if not order:
            return duel(state) if anyone_hit else Die([-1])
        side, foe = order[0], 1 - order[0]

        def land(level):
            if level < 0:
                return attacks(state, order[1:], anyone_hit)
            for box in range(level, 3):
                if state[foe][box] < boxes[foe][box]:
                    wounds = tuple(n + (i == box) for i, n in enumerate(state[foe]))
                    after = (wounds, state[1]) if foe == 0 else (state[0], wounds)
                    return attacks(after, order[1:], True)
            return side

        lead = sides[side][0] + penalty(state[side]) - sides[foe][1] - penalty(state[foe])
        levels = blow(side, lead)
        return Die([land(level) for level in levels], times=levels.quantities()).simplify()

    @cache
    def duel(state):
        one_round = Die([attacks(state, o, False) for o in orders], times=orders.quantities())
        # A round in which everyone misses is simply played again.
        return one_round.map({-1: Reroll}).simplify()

    return Fraction(duel(start).probability(0))


def cold_solve():
    """Forgets even the table of attack orders, so that nothing is carried over between runs."""
    solver.transitions.cache_clear()
    return solver.solve(Duellist(1, 1), Duellist(0, 0))


def timed(work):
    began = time.process_time()
    answer = work()
    return answer, time.process_time() - began


def main():
    runs = [timed(cold_solve) for _ in range(REPEATS)]
    odds, ours = runs[0][0], statistics.median(seconds for _, seconds in runs)
    tracemalloc.start()
    cold_solve()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    exact, theirs = timed(lambda: icepool_duel((1, 1, 0, 0), (0, 0, 0, 0)))

    print("The plain FUDGE duel, skill +1 against skill 0, in processor time")
    print(f"Kolvir, in floats:           {ours * 1000:10.1f} ms  A wins {odds.a:.12f}")
    print(f"icepool, in exact fractions: {theirs * 1000:10.1f} ms  A wins {float(exact):.12f}")
    print(
        f"Kolvir is {theirs / ours:,.0f} times as fast (the median of {REPEATS} runs against one)"
    )
    print(f"The answers differ by {abs(odds.a - exact):.0e}")
    print(f"Kolvir's peak memory beyond the imports: {peak / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
