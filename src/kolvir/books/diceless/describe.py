"""The character sheet, as something to read or to print."""

from collections.abc import Sequence

from kolvir.books.diceless import check
from kolvir.books.diceless.holdings import cost_of, qualities_in_words
from kolvir.books.diceless.rules import wounds
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import (
    ADVANCEMENT,
    ATTRIBUTES,
    Character,
    Item,
    Shadow,
    stuff_words,
)
from kolvir.core.blocks import Block, Boxes, Figures, Grid, Track


def describe(sheet: Character, settings: Settings) -> list[Block]:
    figures = [(name.title(), str(sheet.attribute(name))) for name in ATTRIBUTES]
    stuff = check.stuff(sheet, settings)
    if stuff is not None:
        figures.append(("Stuff", stuff_words(stuff)))
    powers = [(p.name, check.power_cost(p, sheet, settings.prices)) for p in sheet.powers]
    contributions = [
        (given.name, -check.returned(given, settings))
        for given in sheet.contributions
        if given.name != ADVANCEMENT
    ]
    grids = [
        _priced("Powers", powers),
        _built("Items and creatures", sheet.items, settings),
        _built("Shadows", sheet.shadows, settings),
        _priced("Allies", [(ally.name, ally.cost) for ally in sheet.allies]),
        _priced("Auction lots", [(str(bid), bid.cost) for bid in sheet.lots]),
        _priced("Contributions", contributions),
    ]
    return [Figures(figures), *(grid for grid in grids if grid.rows)]


def _priced(title: str, lines: Sequence[tuple[str, int]]) -> Grid:
    return Grid(["Name", "Points"], [[name, str(cost)] for name, cost in lines], title)


def _built(title: str, things: Sequence[Item | Shadow], settings: Settings) -> Grid:
    if not any(qualities_in_words(held, settings) for held in things):
        return _priced(title, [(held.name, held.cost) for held in things])
    rows = [
        [held.name, qualities_in_words(held, settings), str(cost_of(held, settings))]
        for held in things
    ]
    return Grid(["Name", "Qualities", "Points"], rows, title)


def blank_boxes() -> list[Block]:
    return [
        Boxes([Track(level.word, 1) for level in Exertion], "Exertion"),
        Boxes([Track(harm.words.capitalize(), 4) for harm in wounds.Harm if harm], "Wounds"),
    ]
