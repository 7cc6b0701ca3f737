"""Who beats whom, one against one, with their wounds and items but no skill."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal

from kolvir.base.words import listed
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import judge
from kolvir.books.rgb.rules.modifiers import Fighter, play
from kolvir.core.blocks import Grid

LARGEST_GRID = 300
Result = Literal["wins", "loses", "stand-off", "self"]
LETTERS: dict[Result, str] = {"wins": "W", "loses": "L", "stand-off": "=", "self": "·"}
_RESULTS: dict[int | None, tuple[Result, Result]] = {
    0: ("wins", "loses"),
    1: ("loses", "wins"),
    None: ("stand-off", "stand-off"),
}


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
    """Each card is worked out once, and cards that would fare alike are compared once."""
    first, second = (_winner_finder(cast, a) for a in (attribute, Attribute.ENDURANCE))
    table: list[list[Result]] = [["self"] * len(cast) for _ in cast]
    for row, column in combinations(range(len(cast)), 2):
        winner = first(row, column)
        if winner is None:
            winner = second(row, column)
        table[row][column], table[column][row] = _RESULTS[winner]
    return table


def _winner_finder(
    cast: Sequence[Fighter], attribute: Attribute
) -> Callable[[int, int], int | None]:
    """Who wins one comparison of cards between two places in the cast."""
    plays = [play(one, attribute) for one in cast]
    firsts: dict[object, int] = {}
    alike = [
        firsts.setdefault((p.band, p.rating, p.card.is_face and p.card, not p.fighter.wounds), n)
        for n, p in enumerate(plays)
    ]

    @cache
    def winner(one: int, other: int) -> int | None:
        return judge(attribute, (plays[one], plays[other]), facing=(1, 1))[0]

    return lambda row, column: winner(alike[row], alike[column])
