"""The board of five phases, on which a fighter sees what their initiative form would come to."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from kolvir.books.fudge.play.initiative import InitiativePlan
from kolvir.books.fudge.play.shelves import myself
from kolvir.books.fudge.rules.initiative import (
    BARTERS,
    FREE_PHASE,
    PHASES,
    Barter,
    Initiative,
    Phase,
    pool,
    reached,
)
from kolvir.books.fudge.screens.query import form_in
from kolvir.books.fudge.settings import SETTINGS
from kolvir.core.facts import Impossible
from kolvir.core.forms import read_unfinished
from kolvir.core.screens import Query
from kolvir.core.views import View


@dataclass(frozen=True)
class PhaseColumn:
    phase: Phase
    dice: int
    """Those that have not moved."""
    barters: dict[Barter, bool]
    """Those that have brought a die here, or could fill an empty phase, and whether it rises."""
    acts: bool


@dataclass(frozen=True)
class Board:
    plan: InitiativePlan
    columns: list[PhaseColumn]
    outcome: Initiative | None
    fault: str | None
    cashable: dict[int, str]
    """Each number of plusses that is left to exchange, with its label."""
    may_hurry: bool


def preview_board(view: View, query: Query, actor: str) -> Board:
    view = view.acting_for(actor) if actor else view
    me, settings = myself(view), view.facts.one(SETTINGS)
    plan, mistyped = read_unfinished(InitiativePlan, form_in(query, "take-initiative", actor))

    def outcome_of(**changes: object) -> Initiative | None:
        with suppress(Impossible):
            return plan.but(**changes).outcome(me, settings)
        return None

    # While a plan is impossible, the board shows as much of it as still stands.
    outcome, bartered = outcome_of(), outcome_of(cashed=0, given_up=())
    shown = outcome or bartered
    rolled = pool(plan.faces(me), plan.plusses(me, settings)) + Counter([FREE_PHASE])
    dice = shown.dice if shown else rolled

    def is_shown(barter: Barter, goal: Phase) -> bool:
        more = (*plan.barters, barter)
        return barter in plan.barters or bool(
            not dice[goal] and outcome_of(barters=more, given_up=())
        )

    def column(phase: Phase) -> PhaseColumn:
        barters = {
            barter: reached(goal, source)
            for barter, (source, goal) in BARTERS.items()
            if goal == phase and is_shown(barter, goal)
        }
        unmoved = dice[phase] - len(barters.keys() & plan.barters) if shown else dice[phase]
        return PhaseColumn(phase, unmoved, barters, dice[phase] > 0 and phase not in plan.given_up)

    plusses = max(plan.cashed, bartered.dice["+"] if bartered else 0)
    cashable = {n: str(n or "None") for n in range(plusses + 1)}
    may_hurry = plan.hurry or not plan.but(hurry=True).points_refusal(me)
    fault = " ".join(mistyped) or plan.fault(me, settings)
    return Board(plan, [*map(column, PHASES)], outcome, fault, cashable, may_hurry)
