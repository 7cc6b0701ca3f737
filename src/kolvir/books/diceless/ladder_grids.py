"""What an auction leaves, as tables for the command line, a screen or paper."""

from collections.abc import Callable, Iterable

from kolvir.base.words import listed
from kolvir.books.diceless.rules.ladders import Ladder, Lot
from kolvir.books.diceless.sheet import ordinal
from kolvir.core.blocks import Block, Grid, Text


def ladder_grid(name: str, ladder: Ladder, name_of: Callable[[str], str]) -> Block:
    rows = [
        (ordinal(rank), str(rung.points), listed(map(name_of, rung.holders)))
        for rank, rung in enumerate(ladder.rungs, 1)
    ]
    if not rows:
        return Text("Nobody bid.", name.title())
    return Grid(("Rank", "Points", "Held by"), rows, name.title())


def lots_grid(lots: Iterable[Lot], name_of: Callable[[str], str]) -> Grid:
    rows = [
        (
            lot.name,
            listed(map(name_of, lot.winners)) or ("Nobody" if lot.ladder else "Not yet sold"),
            ", ".join(f"{name_of(who)} {points}" for who, points in lot.bids.items()),
        )
        for lot in lots
    ]
    return Grid(("Lot", "Goes to", "Bids, all spent"), rows, "Lots")
