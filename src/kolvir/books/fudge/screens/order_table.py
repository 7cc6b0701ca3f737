"""The order of play as a table, which is the same for all who know of the same fighters."""

from typing import NamedTuple

from kolvir.books.fudge.play.shelves import FIGHTERS, WOUNDS, order_in
from kolvir.books.fudge.rules.initiative import PHASES, Phase
from kolvir.books.fudge.rules.order import Fighter
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, derived_from


class OrderRow(NamedTuple):
    who: str
    name: str
    precedence: int | None
    cells: tuple[str, ...]
    """For each phase: now, to come, done, lost, or nothing."""
    pills: tuple[tuple[str, bool], ...]
    """Words about the fighter, each with whether it is a warning."""


@derived_from(CAST, FIGHTERS)
def rows_in(facts: Facts) -> tuple[OrderRow, ...]:
    order = order_in(facts)

    def cell(who: str, fighter: Fighter, phase: Phase) -> str:
        if phase in fighter.left and not fighter.down:
            return "now" if (who, phase) == (order.turn, order.phase) else "to come"
        if phase in fighter.acted:
            return "done"
        return "lost" if phase in fighter.phases else ""

    def row(who: str, fighter: Fighter) -> OrderRow:
        word = "down" if fighter.down else fighter.stance
        pills = () if word == "standard" else ((word, fighter.down),)
        cells = tuple(cell(who, fighter, phase) for phase in PHASES)
        return OrderRow(who, facts.need(CAST, who).name, fighter.precedence, cells, pills)

    return tuple(row(who, order.fighters[who]) for who in order.ranked)


def true_rows(truth: Facts) -> tuple[OrderRow, ...]:
    """The rows with what only the GM knows: wounds, and who is hidden."""

    def with_secrets(row: OrderRow) -> OrderRow:
        wounds, pills = truth.one(WOUNDS, row.who), row.pills
        if wounds.penalty and not truth.need(FIGHTERS, row.who).down:
            pills += ((wounds.state, True),)
        if truth.need(CAST, row.who).hidden:
            pills += (("hidden", False),)
        return row._replace(pills=pills)

    return tuple(map(with_secrets, rows_in(truth)))
