"""A duel as it stands: every factor on either side, and the contest that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kolvir.books.diceless.clock import Stance
from kolvir.books.diceless.contest import Contest
from kolvir.books.diceless.measure import CLEAR, VAST, Arena, gap_name
from kolvir.books.diceless.moves.rows import Move
from kolvir.books.diceless.play.condition import CONDITIONS, sheet_of, yardstick
from kolvir.books.diceless.play.state import SIDES, Contact, Duel, Mark, Side
from kolvir.books.diceless.wounds import WEIGHT_A_STEP, Wound, weight
from kolvir.core.views import View
from kolvir.reading.words import counted

MOST_FOR_NUMBERS = 2
"""Ours: only so many can reach one fighter. Armies have no such limit."""
WRESTLING_SOONER = 1
TRUMP_SOONER = 2


@dataclass(frozen=True)
class Factor:
    side: int
    steps: int
    words: str


def wounds_of(view: View, duel: Duel, index: int) -> Sequence[Wound]:
    """Those that count in this arena. A hurt body hampers the mind, but not the reverse."""
    side = duel.sides[index]
    if duel.by_armies:
        return side.losses
    wounds = view.facts.one(CONDITIONS, side.who).wounds
    return [wound for wound in wounds if duel.arena is Arena.PSYCHE or not wound.mind]


def moves_now(duel: Duel) -> tuple[Move, Move]:
    """What each has declared, or else did last."""
    first, second = (
        duel.move(index, (side.order.move or side.read_as) if side.order else side.last)
        for index, side in enumerate(duel.sides)
    )
    return first, second


def factors(view: View, duel: Duel, moves: Sequence[Move]) -> list[Factor]:
    return [factor for index in SIDES for factor in _factors(view, duel, index, moves[1 - index])]


def contest_of(
    view: View, duel: Duel, moves: Sequence[Move], extra: Sequence[Factor] = ()
) -> Contest:
    a, b = (side.who for side in duel.sides)
    return Contest(
        yardstick(view),
        duel.arena,
        (sheet_of(view, a), sheet_of(view, b)),
        (view.facts.one(CONDITIONS, a).exerted, view.facts.one(CONDITIONS, b).exerted),
        (moves[0].stance, moves[1].stance),
        sum(-f.steps if f.side else f.steps for f in (*factors(view, duel, moves), *extra)),
        deadliness(duel),
    )


def deadliness(duel: Duel) -> int:
    """Wrestling and Trump duels leave no room to dodge, so they are deadlier by nature."""
    if duel.arena is Arena.STRENGTH:
        return duel.deadlier + WRESTLING_SOONER
    by_trump = duel.arena is Arena.PSYCHE and duel.contact is Contact.TRUMP
    return duel.deadlier + (TRUMP_SOONER if by_trump else 0)


def gap_reasons(contest: Contest, counting: Sequence[Factor]) -> list[str]:
    return [
        contest.lead.why,
        *(
            f"{counted(factor.steps, 'step')} to {contest.sheets[factor.side].name}: "
            f"{factor.words}."
            for factor in counting
        ),
    ]


def gap_words(contest: Contest) -> str:
    better = contest.favours(contest.steps)
    return f"{better} has a {gap_name(contest.steps)} lead" if better else "They are evenly matched"


def _factors(view: View, duel: Duel, index: int, foe_move: Move) -> Iterator[Factor]:
    side, foe = duel.sides[index], duel.sides[1 - index]
    foe_name = view.name(foe.who)
    yield from (Factor(index, 1, words) for words in side.factors)
    if steps := weight(wounds_of(view, duel, 1 - index)) // WEIGHT_A_STEP:
        yield Factor(index, steps, f"{foe_name}’s {'losses' if duel.by_armies else 'wounds'}")
    if Mark.DISARMED in foe.marks and duel.arena is Arena.WARFARE:
        yield Factor(index, 1, f"{foe_name} is disarmed")
    if Mark.DISTRACTED in foe.marks and foe_move.stance is not Stance.DEFENCE:
        yield Factor(index, 1, f"{foe_name} is distracted")
    ours, theirs = _heads(side, duel), _heads(foe, duel)
    doublings = max(0, (ours // theirs).bit_length() - 1)
    if doublings and not duel.by_armies:
        sheets = sheet_of(view, foe.who), sheet_of(view, side.who)
        skill = yardstick(view).lead(*sheets, duel.arena).steps
        kept_apart = duel.arena is Arena.WARFARE and foe_move.stance is Stance.DEFENCE
        held_off = skill >= VAST or (kept_apart and skill > -CLEAR)
        doublings = 0 if held_off else min(doublings, MOST_FOR_NUMBERS)
    if doublings:
        yield Factor(index, doublings, f"{ours:,} against {theirs:,}")


def _heads(side: Side, duel: Duel) -> int:
    if duel.by_armies:
        return side.troops or len(side.members)
    # Armies stand by while their generals wrestle, and no follower can join a battle of minds.
    apart = duel.armies or duel.arena is Arena.PSYCHE
    return len(side.members) + (0 if apart else side.troops)
