"""A duel as it stands: every factor on either side, and the contest that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from kolvir.base.words import counted
from kolvir.books.diceless.play.condition import CONDITIONS, yardstick
from kolvir.books.diceless.play.shelves import Duel, Mark
from kolvir.books.diceless.play.sides import bystanders, fighters, followers, taking_part
from kolvir.books.diceless.rules.clock import Stance
from kolvir.books.diceless.rules.contest import SIDES, Contest
from kolvir.books.diceless.rules.measure import CLEAR, VAST, Arena, lead_name
from kolvir.books.diceless.rules.moves.rows import Move
from kolvir.books.diceless.rules.moves.strength import THROAT
from kolvir.books.diceless.rules.wounds import WEIGHT_A_STEP, Wound, weight
from kolvir.books.diceless.sheet import Character
from kolvir.core.sheets import figure
from kolvir.core.views import View

MOST_FOR_NUMBERS = 2
"""Ours: only so many can reach one fighter. Armies have no such limit."""
OUTCLASSED_HEAD = Fraction(1, 4)
"""What someone counts for who is vastly worse than the foe."""
WRESTLING_SOONER = 1
TRUMP_SOONER = 2


@dataclass(frozen=True)
class Factor:
    side: int
    steps: int
    words: str


def wounds_of(view: View, duel: Duel, who: str) -> Sequence[Wound]:
    """Those that count in this arena. A hurt body hampers the mind, but not the reverse."""
    if duel.by_armies:
        return duel.sides[duel.side_of(who)].losses
    wounds = view.facts.one(CONDITIONS, who).wounds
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
    first, second = (fighters(view, duel, index) for index in SIDES)
    return Contest(
        yardstick(view),
        duel.arena,
        (first[0], second[0]),
        (view.facts.one(CONDITIONS, a).exerted, view.facts.one(CONDITIONS, b).exerted),
        (moves[0].stance, moves[1].stance),
        sum(-f.steps if f.side else f.steps for f in (*factors(view, duel, moves), *extra)),
        deadliness(duel),
        (tuple(first[1:]), tuple(second[1:])),
        THROAT in moves,
    )


def deadliness(duel: Duel) -> int:
    """Wrestling and Trump duels leave no room to dodge, so they are deadlier by nature."""
    if duel.arena is Arena.STRENGTH:
        return duel.deadlier + WRESTLING_SOONER
    return duel.deadlier + (TRUMP_SOONER if duel.by_trump else 0)


def lead_words(contest: Contest) -> str:
    """The one scale on which the GM is told who is better, with every factor counted."""
    better = contest.favours(contest.steps)
    return f"{better} has {lead_name(contest.steps)}" if better else "They are evenly matched"


def what_counts(view: View, duel: Duel, contest: Contest, counting: Sequence[Factor]) -> list[str]:
    """What goes into the lead, in words and with no figures."""
    sentences = []
    for index, leader in enumerate(contest.sheets):
        helps = [factor.words for factor in counting if factor.side == index]
        if (champion := contest.champion(index)) is not leader:
            helps.insert(0, f"{champion.name}, the best on that side")
        if helps:
            sentences.append(f"For {leader.name}: {'; '.join(helps)}.")
    return [*sentences, *bystanders(view, duel)]


def lead_reason(view: View, duel: Duel, contest: Contest, counting: Sequence[Factor]) -> str:
    return " ".join([f"{lead_words(contest)}.", *what_counts(view, duel, contest, counting)])


def lead_now(view: View, duel: Duel) -> str:
    """`lead_reason`, if both keep to their present moves."""
    moves = moves_now(duel)
    return lead_reason(view, duel, contest_of(view, duel, moves), factors(view, duel, moves))


def lead_arithmetic(contest: Contest, counting: Sequence[Factor]) -> list[str]:
    """The arithmetic behind the lead."""
    return [
        contest.lead.why,
        *(
            f"{counted(factor.steps, 'step')} to {contest.sheets[factor.side].name}: "
            f"{factor.words}."
            for factor in counting
        ),
    ]


def _factors(view: View, duel: Duel, index: int, foe_move: Move) -> Iterator[Factor]:
    side, foe = duel.sides[index], duel.sides[1 - index]
    foe_name = view.name(foe.who)
    yield from (Factor(index, 1, words) for words in side.factors)
    yield from _wounds(view, duel, index)
    if Mark.DISARMED in foe.marks and duel.arena is Arena.WARFARE:
        yield Factor(index, 1, f"{foe_name} is disarmed")
    if Mark.DISTRACTED in foe.marks and foe_move.stance is not Stance.DEFENCE:
        yield Factor(index, 1, f"{foe_name} is distracted")
    if side.allies or side.troops:
        yield from _numbers(view, duel, index, foe_move)


def _wounds(view: View, duel: Duel, index: int) -> Iterator[Factor]:
    """Those of whoever measures the other side. Unnamed followers fall, but carry no wounds."""
    named = taking_part(view, duel, 1 - index)
    best = yardstick(view).best(fighters(view, duel, 1 - index), duel.arena)
    for who in named[best : best + 1]:
        if steps := weight(wounds_of(view, duel, who)) // WEIGHT_A_STEP:
            what = "losses" if duel.by_armies else "wounds"
            yield Factor(index, steps, f"{view.name(who)}’s {what}")


def _numbers(view: View, duel: Duel, index: int, foe_move: Move) -> Iterator[Factor]:
    ours, theirs = _heads(view, duel, index), _heads(view, duel, 1 - index)
    doublings = max(0, (ours // theirs).bit_length() - 1)
    if not duel.by_armies:
        kept_apart = duel.arena is Arena.WARFARE and foe_move.stance is Stance.DEFENCE
        champions = _champion(view, duel, index), _champion(view, duel, 1 - index)
        held_off = kept_apart and yardstick(view).lead(*champions, duel.arena).steps < CLEAR
        doublings = 0 if held_off else min(doublings, MOST_FOR_NUMBERS)
    if doublings:
        yield Factor(
            index, doublings, f"numbers, which count as {figure(ours):,} against {figure(theirs):,}"
        )


def _champion(view: View, duel: Duel, index: int) -> Character:
    sheets = fighters(view, duel, index)
    return sheets[yardstick(view).best(sheets, duel.arena)]


def _heads(view: View, duel: Duel, index: int) -> Fraction:
    """The best on a side is a whole head, whoever they face."""
    sheets, measure = fighters(view, duel, index), yardstick(view)
    if duel.by_armies:
        return Fraction(duel.sides[index].troops or len(sheets))
    foe, counts = _champion(view, duel, 1 - index), [1] * len(sheets)
    counts[-1] = followers(duel, index) or 1
    counts[measure.best(sheets, duel.arena)] -= 1
    outclassed = (measure.lead(foe, sheet, duel.arena).steps >= VAST for sheet in sheets)
    worths = (OUTCLASSED_HEAD if is_so else Fraction(1) for is_so in outclassed)
    return sum((count * worth for count, worth in zip(counts, worths, strict=True)), Fraction(1))
