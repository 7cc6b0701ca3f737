"""The board of five phases, on which a fighter barters."""

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from kolvir.books.fudge.play import fields
from kolvir.books.fudge.play.initiative import InitiativePlan
from kolvir.books.fudge.play.shelves import myself
from kolvir.books.fudge.rules.combat import Payment
from kolvir.books.fudge.rules.dice import DICE, parse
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
from kolvir.books.fudge.screens.query import Entered
from kolvir.books.fudge.settings import SETTINGS
from kolvir.core.facts import Impossible
from kolvir.core.views import View


@dataclass(frozen=True)
class Offer:
    """A die that a barter would bring to an empty phase, or has brought."""

    barter: Barter
    rising: bool
    taken: bool


@dataclass(frozen=True)
class Row:
    phase: Phase
    dice: int
    """Those that have not moved."""
    offers: list[Offer]
    acts: bool
    given_up: bool


@dataclass(frozen=True)
class Board:
    plan: InitiativePlan
    rows: list[Row]
    outcome: Initiative | None
    fault: str
    plusses: int
    """Left after bartering, to exchange."""
    payments: list[Payment]
    """Without barter, the ways to an extra die that are still open."""


def board(view: View, entered: Entered) -> Board:
    me, settings = myself(view), view.facts.one(SETTINGS)
    plan, fault = _plan(entered)
    plan = plan.but(defends_with=entered.one("defends_with", fields.vital_skills(me.sheet), ""))

    def outcome_of(plan: InitiativePlan) -> Initiative | None:
        try:
            return plan.outcome(me, settings)
        except Impossible:
            return None

    def allowed(barter: Barter) -> bool:
        return bool(outcome_of(plan.but(barters=(*plan.barters, barter), given_up=())))

    try:
        outcome, fault = plan.outcome(me, settings), fault or plan.unaffordable(me) or ""
    except Impossible as impossible:
        outcome, fault = None, str(impossible)
    # While a plan is impossible, the board shows as much of it as still stands.
    bartered = outcome_of(plan.but(cashed=0, given_up=()))
    shown = outcome or bartered
    rolled = pool(plan.faces(me), plan.plusses(me, settings)) + Counter([FREE_PHASE])
    dice = shown.dice if shown else rolled
    rows = []
    for phase in PHASES:
        offers = [
            Offer(barter, reached(goal, source), barter in plan.barters)
            for barter, (source, goal) in BARTERS.items()
            if goal == phase and (barter in plan.barters or (not dice[phase] and allowed(barter)))
        ]
        moved = sum(offer.taken for offer in offers) if shown else 0
        given_up = phase in plan.given_up
        acts = dice[phase] > 0 and not given_up
        rows.append(Row(phase, max(0, dice[phase] - moved), offers, acts, given_up))
    payments = [
        payment
        for payment in get_args(Payment)
        if payment not in me.tactics.paid and (me.fudge_points or payment != "a FUDGE point")
    ]
    plusses = max(plan.cashed, bartered.dice["+"] if bartered else 0)
    return Board(plan, rows, outcome, fault, plusses, payments)


def _plan(entered: Entered) -> tuple[InitiativePlan, str]:
    typed, fault = entered.text("dice")[:40], ""
    try:
        asked = parse(typed)
        if asked.modifier or asked.count != DICE:
            typed, fault = "", "Type the four faces alone, such as ++0-."
    except ValueError as error:
        typed, fault = "", str(error)
    plan = InitiativePlan(
        dice=typed,
        buy_plus=entered.flag("buy_plus"),
        strain_plus=entered.flag("strain_plus"),
        barters=entered.several("barters", BARTERS),
        cashed=entered.number("cashed", 0, 9),
        given_up=entered.several("given_up", PHASES),
        hurry=entered.flag("hurry"),
    )
    return plan, fault
