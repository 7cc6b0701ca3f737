"""The ladders as tables, to read or to print."""

from collections.abc import Callable, Mapping, Sequence

from kolvir.base.words import listed
from kolvir.books.diceless.play.auction.shelves import public_ladders
from kolvir.books.diceless.play.auction.true_ranks import standings
from kolvir.books.diceless.rules.ladders import Ladder, spent
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS, ordinal
from kolvir.core.blocks import Block, Grid, Paper, Text
from kolvir.core.views import EVERYONE, View


def ladder_grid(name: str, ladder: Ladder, name_of: Callable[[str], str]) -> Block:
    rows = [
        (ordinal(rank), str(rung.points), listed(map(name_of, rung.holders)))
        for rank, rung in enumerate(ladder.rungs, 1)
    ]
    if not rows:
        return Text("Nobody bid.", name.title())
    return Grid(("Rank", "Points", "Held by"), rows, name.title())


def standings_grid(view: View, name: str) -> Grid:
    rows = [
        (
            str(step.height),
            listed(map(view.name, step.true)),
            f"{ordinal(step.public_rank)}: {listed(map(view.name, step.public))}"
            if step.public_rank
            else "",
        )
        for step in standings(view, name)
    ]
    return Grid(("Points and rank", "In truth", "In public"), rows, name.title())


def papers(view: View) -> Mapping[str, Callable[[], Sequence[Paper]]]:
    found: dict[str, Callable[[], Sequence[Paper]]] = {}
    if public_ladders(view):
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
        if (points := spent(ladders.values(), who))
    ]
    blocks = [ladder_grid(name, ladder, view.name) for name, ladder in ladders.items()]
    if purses:
        blocks.append(Grid(("Bidder", "Points"), purses, "Spent at the auction"))
    return Paper("The ladders", blocks, "As the auction left them")


def _true(view: View) -> Paper:
    grids = [standings_grid(view, name) for name in ATTRIBUTES]
    return Paper("The true ladders", grids, "For the GM alone")
