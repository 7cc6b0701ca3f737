"""The order of play as a table, which is the same for all who know of the same fighters."""

from typing import NamedTuple

from kolvir.books.fudge.play.shelves import FIGHTERS, WOUNDS, order_in
from kolvir.books.fudge.rules.initiative import PHASES, Phase
from kolvir.books.fudge.rules.order import Fighter
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, derived_from


class Line(NamedTuple):
    who: str
    name: str
    precedence: int | None
    cells: tuple[str, ...]
    """For each phase: now, to come, done, given up, or nothing."""
    pills: tuple[tuple[str, bool], ...]
    """Words about the fighter, each with whether it is a warning."""


@derived_from(CAST, FIGHTERS)
def lines_in(facts: Facts) -> tuple[Line, ...]:
    order = order_in(facts)

    def cell(who: str, fighter: Fighter, phase: Phase) -> str:
        if phase in fighter.left and not fighter.down:
            return "now" if (who, phase) == (order.turn, order.phase) else "to come"
        if phase in fighter.acted:
            return "done"
        return "given up" if phase in fighter.phases else ""

    def line(who: str, fighter: Fighter) -> Line:
        word = "down" if fighter.down else fighter.stance
        pills = () if word == "standard" else ((word, fighter.down),)
        cells = tuple(cell(who, fighter, phase) for phase in PHASES)
        return Line(who, facts.need(CAST, who).name, fighter.precedence, cells, pills)

    return tuple(line(who, order.fighters[who]) for who in order.ranked)


def true_lines(truth: Facts) -> tuple[Line, ...]:
    """With what only the GM knows."""

    def told(line: Line) -> Line:
        wounds, pills = truth.one(WOUNDS, line.who), line.pills
        if wounds.penalty and not truth.need(FIGHTERS, line.who).down:
            pills += ((wounds.state, True),)
        if truth.need(CAST, line.who).hidden:
            pills += (("hidden", False),)
        return line._replace(pills=pills)

    return tuple(map(told, lines_in(truth)))
