"""Works out, from two declarations and the truth, all that the move tables need to know."""

from collections.abc import Sequence
from dataclasses import dataclass

from kolvir.books.diceless.play.condition import PREPARED, sheet_of
from kolvir.books.diceless.play.factors import Factor, contest_of, factors
from kolvir.books.diceless.play.shelves import BY_BODY, Declaration, Duel, Mark
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.contest import SIDES, Contest, worn_out
from kolvir.books.diceless.rules.measure import CLEAR, OVERWHELMING, VAST, Arena
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.clash import Combatant
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.psyche import SHOCK
from kolvir.books.diceless.rules.moves.rows import If, Move
from kolvir.core.drafts import Draft

POWER_WORD = "a Power Word"
_SAME_TRICK = {"beat": "bind", "bind": "beat", "defend": "outlast them", "outlast them": "defend"}
_MARKED = {Mark.ROOM: If.ROOM, Mark.OPENING: If.OPENING, Mark.HELD: If.HELD}


@dataclass(frozen=True)
class ExchangeInputs:
    """Two declarations, ready to be ruled on."""

    orders: tuple[Declaration, Declaration]
    combatants: tuple[Combatant, Combatant]
    contest: Contest
    factors: Sequence[Factor]
    run_through: tuple[int, ...]
    """The sides that were run through while speaking a lynchpin."""
    notes: Sequence[str]

    @property
    def moves(self) -> list[Move]:
        return [combatant.move for combatant in self.combatants]

    def holds(self, index: int, circumstance: If) -> bool:
        return circumstance in self.combatants[index].circumstances


def holds_back(order: Declaration) -> bool:
    return order.feign in (Feign.MODEST, Feign.HOPELESS)


def exchange_inputs(
    draft: Draft, duel: Duel, orders: tuple[Declaration, Declaration]
) -> ExchangeInputs:
    moves = [_move(draft, duel, index, orders[index]) for index in SIDES]
    powers, run_through, notes = [], [], []
    for index in (index for index in SIDES if orders[index].power):
        name, power = draft.name(duel.sides[index].who), orders[index].power
        slow = _too_slow(draft, duel, index, power, moves[1 - index])
        hindrance = slow or _unready(draft, duel, index, power)
        if hindrance:
            notes.append(f"{name} tries {power}, but {hindrance}.")
        if draft.call_flag(f"power-{index}", f"{name} is helped by {power}", not hindrance):
            powers.append(Factor(index, 1, power))
        elif slow and duel.arena is not Arena.PSYCHE:
            run_through.append(index)
    contest = contest_of(draft.view, duel, moves, powers)
    combatants = (
        _combatant(draft, duel, 0, contest, moves, orders),
        _combatant(draft, duel, 1, contest.swapped(), moves, orders),
    )
    counting = [*factors(draft.view, duel, moves), *powers]
    return ExchangeInputs(orders, combatants, contest, counting, tuple(run_through), notes)


def _move(draft: Draft, duel: Duel, index: int, order: Declaration) -> Move:
    move = duel.move(index, order.move or duel.sides[index].read_as)
    if order.move:
        return move
    name = draft.name(duel.sides[index].who)
    options = {each.name: each.name.capitalize() for each in duel.moves(index)}
    chosen = draft.call(f"move-{index}", f"Treat {name}’s words as", move.name, options)
    draft.reason(f"{name} chose no move. If the words are not “{chosen}”, say so under Your call.")
    return duel.move(index, chosen)


def _too_slow(draft: Draft, duel: Duel, index: int, power: str, foe_move: Move) -> str:
    ready = draft.truth.one(PREPARED, duel.sides[index].who).powers
    slow = any(each.name == power and each.lynchpins for each in ready)
    if not slow or If.FOE_DEFENDS in foe_move.shows:
        return ""
    return f"a {'thought' if duel.arena is Arena.PSYCHE else 'blow'} is quicker than a lynchpin"


def _unready(draft: Draft, duel: Duel, index: int, power: str) -> str:
    side = duel.sides[index]
    if power != POWER_WORD:
        ready = draft.truth.one(PREPARED, side.who).powers
        return "" if any(each.name == power for each in ready) else "it was not hung or summoned"
    if "Power Words" not in sheet_of(draft.view, side.who).known_powers:
        return "has none"
    return "the foe is ready for it by now" if power in side.tried else ""


def _combatant(
    draft: Draft,
    duel: Duel,
    index: int,
    contest: Contest,
    moves: Sequence[Move],
    orders: Sequence[Declaration],
) -> Combatant:
    """`contest` has this fighter first."""
    side, move, order = duel.sides[index], moves[index], orders[index]
    strength, warfare = contest.own_lead(Arena.STRENGTH), contest.own_lead(Arena.WARFARE)
    wind, foe_wind = (contest.clock(each).until(Exertion.COLLAPSING) for each in SIDES)
    first_time = not {move.name, _SAME_TRICK.get(move.name)} & set(side.tried)
    pressed = If.FOE_DEFENDS not in moves[1 - index].shows and not holds_back(orders[1 - index])
    shock = f"{draft.name(side.who)}’s shock shakes the foe"
    holds = {
        If.STRONGER: strength > 0,
        If.WEAKER: strength < 0,
        If.FAR_STRONGER: strength >= VAST,
        If.FAR_WEAKER: strength <= -VAST,
        If.QUICKER: warfare >= CLEAR,
        If.OUTLASTS: wind > foe_wind,
        If.SPENT: pressed and 0 in worn_out(contest),
        If.OVERWHELMED: pressed
        and contest.race.advantage <= -OVERWHELMING
        and 0 in worn_out(contest),
        If.STRIKES_HOME: move is SHOCK and draft.call_flag(f"shock-{index}", shock, first_time),
        If.FIRST_TIME: first_time,
        If.BY_BODY: duel.contact in BY_BODY and Mark.LOCKED not in side.marks,
        **{circumstance: mark in side.marks for mark, circumstance in _MARKED.items()},
    }
    return Combatant(
        move,
        contest.steps,
        frozenset(circumstance for circumstance, so in holds.items() if so),
        order.feign,
        order.aim or Aim.MIND,
        bites=not move.leaves if side.bites is None else side.bites,
        weary=not duel.by_armies and contest.clock(0).level >= Exertion.STRAINED,
        locked=Mark.LOCKED in side.marks,
    )
