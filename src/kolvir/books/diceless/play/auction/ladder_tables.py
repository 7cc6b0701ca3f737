"""The public and the true ladders as tables, to read or to print."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from kolvir.base.words import listed
from kolvir.books.diceless.ladder_grids import ladder_grid, lots_grid
from kolvir.books.diceless.play.auction.shelves import (
    LADDERS,
    final_bids,
    lots_in,
    public_ladders,
)
from kolvir.books.diceless.rules.ladders import Ladder, spent
from kolvir.books.diceless.sheet import ATTRIBUTES, LOWEST_RANK, SHEETS, Attribute, Level, ordinal
from kolvir.core.blocks import Grid, Paper
from kolvir.core.views import EVERYONE, View


@dataclass
class LadderRow:
    """A rung, a place just behind one, or a level under them all."""

    height: Attribute
    public_rank: int | None = None
    public: tuple[str, ...] = ()
    true: list[str] = field(default_factory=list)


def ladder_rows(view: View, name: str) -> list[LadderRow]:
    """From the top down, for the GM. With no auction, the sheets' own ranks and points."""
    public, true = public_ladders(view).get(name, Ladder()), view.facts.one(LADDERS, name)
    rows: dict[Attribute, LadderRow] = {}
    for rank, rung in enumerate(public.rungs, 1):
        height = Attribute(points=rung.points).but(rank=true.heights.index(rung.points) + 1.0)
        rows[height] = LadderRow(height, rank, rung.holders)
    for who in view.cast():
        if sheet := view.facts.get(SHEETS, who):
            height = sheet.attribute(name)
            rows.setdefault(height, LadderRow(height)).true.append(who)
    return _in_order(list(rows.values()))


def _in_order(rows: list[LadderRow]) -> list[LadderRow]:
    """By points. A rank with no points goes above the first row that it outranks."""

    def rank(row: LadderRow) -> float:
        return row.height.rank or (0 if row.height.ranked else LOWEST_RANK + 1)

    ordered = sorted(
        (row for row in rows if not row.height.rank_only),
        key=lambda row: (-row.height.points, rank(row), list(Level).index(row.height.level)),
    )
    for row in (row for row in rows if row.height.rank_only):
        below = (at for at, other in enumerate(ordered) if rank(other) > rank(row))
        ordered.insert(next(below, len(ordered)), row)
    return ordered


def true_ladder_grid(view: View, name: str) -> Grid:
    rows = [
        (
            str(row.height),
            listed(map(view.name, row.true)),
            f"{ordinal(row.public_rank)}: {listed(map(view.name, row.public))}"
            if row.public_rank
            else "",
        )
        for row in ladder_rows(view, name)
    ]
    return Grid(("Points and rank", "In truth", "In public"), rows, name.title())


def papers(view: View) -> Mapping[str, Callable[[], Sequence[Paper]]]:
    found: dict[str, Callable[[], Sequence[Paper]]] = {}
    if public_ladders(view) or lots_in(view):
        # Even from the GM's seat, this one is made to be handed round.
        found["The public ladders"] = lambda: [_public(view.of(EVERYONE) if view.is_gm else view)]
    if view.is_gm and view.facts.all(SHEETS):
        found["The true ladders"] = lambda: [_true(view)]
    return found


def _public(view: View) -> Paper:
    ladders = public_ladders(view)
    purses = [
        (name, str(points))
        for who, name in view.cast().items()
        if (points := spent(final_bids(view).values(), who))
    ]
    blocks = [ladder_grid(name, ladder, view.name) for name, ladder in ladders.items()]
    if lots := lots_in(view):
        blocks.append(lots_grid(lots.values(), view.name))
    if purses:
        blocks.append(Grid(("Bidder", "Points"), purses, "Spent at the auction"))
    return Paper("The ladders", blocks, "As the auction left them")


def _true(view: View) -> Paper:
    grids = [true_ladder_grid(view, name) for name in ATTRIBUTES]
    return Paper("The true ladders", grids, "For the GM alone")
