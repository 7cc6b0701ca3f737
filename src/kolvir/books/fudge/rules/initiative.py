"""From a pool of dice to phases and precedence."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Literal, get_args

from kolvir.base.words import counted, listed
from kolvir.core.facts import Impossible

Phase = Literal["++", "+", "blank", "−", "−−"]
Barter = Literal["+ to ++", "+ to blank", "blank to +", "blank to −", "− to blank"]

PHASES: tuple[Phase, ...] = get_args(Phase)
FREE_PHASE: Phase = "−−"
PHASE_OF_FACE: dict[int, Phase] = {1: "+", 0: "blank", -1: "−"}
BARTERS: dict[Barter, tuple[Phase, Phase]] = {
    "+ to ++": ("+", "++"),
    "+ to blank": ("+", "blank"),
    "blank to +": ("blank", "+"),
    "blank to −": ("blank", "−"),
    "− to blank": ("−", "blank"),
}
BASE_PRECEDENCE = 3


@dataclass(frozen=True)
class Initiative:
    dice: Counter[Phase]
    """Where the dice lie after bartering, the free one included."""
    phases: tuple[Phase, ...]
    precedence: int

    def __str__(self) -> str:
        return acts_in(self.phases, self.precedence)


def pool(faces: Iterable[int], extra_plusses: int = 0) -> Counter[Phase]:
    dice = Counter(PHASE_OF_FACE[face] for face in faces)
    dice["+"] += extra_plusses
    return dice


def settle(
    rolled: Counter[Phase],
    barters: Sequence[Barter] = (),
    *,
    cashed: int = 0,
    given_up: Iterable[Phase] = (),
    hurried: bool = False,
) -> Initiative:
    """Barters, cashes plusses, gives up phases and counts precedence, in the text's order."""
    dice = _bartered(rolled, barters)
    if cashed > dice["+"]:
        left = counted(dice["+"], "plus", "plusses")
        raise Impossible(f"After bartering there is {left} to exchange, not {cashed}.")
    dice["+"] -= cashed
    dice[FREE_PHASE] = 1
    dropped = set(given_up)
    for phase in PHASES:
        if phase in dropped and not dice[phase]:
            raise Impossible(f"There is no action in the {phase} phase to give up.")
    phases = tuple(phase for phase in PHASES if dice[phase] and phase not in dropped)
    if not phases:
        raise Impossible("One phase must remain.")
    redundant = dice.total() - len(phases)
    return Initiative(dice, phases, BASE_PRECEDENCE + len(phases) - redundant - hurried)


def _bartered(rolled: Counter[Phase], barters: Sequence[Barter]) -> Counter[Phase]:
    # Moved dice are kept apart, since none may move twice or pay for another's move.
    unmoved = rolled.copy()
    moved: Counter[Phase] = Counter()
    for barter in barters:
        source, goal = BARTERS[barter]
        if not unmoved[source]:
            raise Impossible(f"There is no {source} die left to move, and a die moves only once.")
        unmoved[source] -= 1
        moved[goal] += 1
    if unmoved["+"] < len(barters):
        raise Impossible(
            f"Each barter costs a plus besides the die that it moves: "
            f"{len(barters)} needed, {unmoved['+']} to spare."
        )
    unmoved["+"] -= len(barters)
    return unmoved + moved


def best_barters(rolled: Counter[Phase]) -> tuple[Barter, ...]:
    """The barters that give the most phases, if any give more than the dice as they lie."""
    best: tuple[Barter, ...] = ()
    for count in range(1, rolled["+"] + 1):
        for barters in combinations_with_replacement(BARTERS, count):
            try:
                if len(settle(rolled, barters).phases) > len(settle(rolled, best).phases):
                    best = barters
            except Impossible:
                continue
    return best


def actions_in(phases: Sequence[Phase]) -> str:
    return f"{'the actions' if len(phases) > 1 else 'the action'} in {_named(phases)}"


def acts_in(phases: Sequence[Phase], precedence: int | None) -> str:
    return f"acts in {_named(phases)} (precedence {precedence}; lowest goes first)"


def _named(phases: Sequence[Phase]) -> str:
    return f"the {listed(phases)} phase{'s' * (len(phases) > 1)}"


def reached(phase: Phase, now: Phase) -> bool:
    """Whether `phase` is `now` or an earlier one."""
    return PHASES.index(phase) <= PHASES.index(now)
