"""Who beats whom, one against one, with their wounds and items but no skill."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from kolvir.books.rgb.cards import Attribute
from kolvir.books.rgb.contest import contest
from kolvir.books.rgb.modifiers import Fighter
from kolvir.core.blocks import Grid
from kolvir.reading.words import listed

LARGEST_GRID = 300
Result = Literal["wins", "loses", "stand-off", "self"]
LETTERS: dict[Result, str] = {"wins": "W", "loses": "L", "stand-off": "=", "self": "·"}


@dataclass(frozen=True)
class Pairings:
    names: Sequence[str]
    results: dict[Attribute, list[list[Result]]]
    """How the character of each row fares against that of each column."""

    def wins(self, attribute: Attribute, row: int) -> int:
        return self.results[attribute][row].count("wins")

    @property
    def never_win(self) -> list[str]:
        """Those who beat nobody in any attribute."""
        if len(self.names) < 2:
            return []
        rows = enumerate(self.names)
        return [name for row, name in rows if not any(self.wins(a, row) for a in self.results)]


def pair_off(cast: Sequence[Fighter]) -> Pairings:
    return Pairings([one.name for one in cast], {a: _table(cast, a) for a in Attribute})


def tally(pairings: Pairings) -> Grid:
    rows = [
        (name, *(str(pairings.wins(attribute, row)) for attribute in Attribute))
        for row, name in enumerate(pairings.names)
    ]
    losers = pairings.never_win
    note = f"Can beat nobody: {listed(losers)}." if losers else "Everyone can beat someone."
    return Grid(("Name", *(a.title() for a in Attribute)), rows, "How many each can beat", note)


def _table(cast: Sequence[Fighter], attribute: Attribute) -> list[list[Result]]:
    table: list[list[Result]] = [["self"] * len(cast) for _ in cast]
    for pair in combinations(range(len(cast)), 2):
        winner = contest(attribute, [cast[pair[0]]], [cast[pair[1]]]).winner
        for side, (row, column) in enumerate((pair, pair[::-1])):
            won: Result = "wins" if winner == side else "loses"
            table[row][column] = "stand-off" if winner is None else won
    return table
