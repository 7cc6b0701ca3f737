"""The character sheet, as something to read or to print."""

from kolvir.books.diceless import check
from kolvir.books.diceless.rules import wounds
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ADVANCEMENT, ATTRIBUTES, Character, stuff_words
from kolvir.core.blocks import Block, Boxes, Figures, Grid, Track


def describe(sheet: Character, settings: Settings) -> list[Block]:
    figures = [(name.title(), str(sheet.attribute(name))) for name in ATTRIBUTES]
    stuff = check.stuff(sheet, settings)
    if stuff is not None:
        figures.append(("Stuff", stuff_words(stuff)))
    lists = {
        "Powers": [(p.name, check.power_cost(p, sheet, settings.prices)) for p in sheet.powers],
        "Items and creatures": [(held.name, held.cost) for held in sheet.items],
        "Shadows": [(held.name, held.cost) for held in sheet.shadows],
        "Allies": [(held.name, held.cost) for held in sheet.allies],
        "Contributions": [
            (given.name, -check.returned(given, settings))
            for given in sheet.contributions
            if given.name != ADVANCEMENT
        ],
    }
    return [
        Figures(figures),
        *(
            Grid(["Name", "Points"], [[name, str(cost)] for name, cost in lines], title)
            for title, lines in lists.items()
            if lines
        ),
    ]


def blank_boxes() -> list[Block]:
    return [
        Boxes([Track(level.word, 1) for level in Exertion], "Exertion"),
        Boxes([Track(harm.words.capitalize(), 4) for harm in wounds.Harm if harm], "Wounds"),
    ]
