"""A sheet as it is read, on a screen or on paper."""

from collections.abc import Sequence

from kolvir.base.words import counted, listed
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.rules.wounds import health_boxes
from kolvir.books.nobles.sheet import CIRCLES, Focus, Noble
from kolvir.core.blocks import Block, Boxes, Figures, Grid, Paper, Points, Track


def describe(sheet: Noble) -> list[Block]:
    levels, points = sheet.levels(), pools.full_pools(sheet)
    rows = [
        (_titled(sheet, name), str(levels.get(name, 0)), str(points.get(name, 0)))
        for name in levels | points
    ]
    health = listed(f"{boxes} {kind}" for kind, boxes in health_boxes(sheet.aspect).items())
    rank = "A Prince" if sheet.prince else "A Shadow-dweller"
    rank = "A creature or an extra" if sheet.creature else rank
    blocks: list[Block] = [
        Figures([(name, str(level)) for name, level in levels.items()]),
        Grid(
            ("Attribute", "Level", "Feat Points"),
            rows,
            "Attributes",
            f"{rank}, whose Health Levels are {health}.",
        ),
    ]
    if sheet.gifts:
        gifts = [(gift.name, gift.terms(), str(gift.cost)) for gift in sheet.gifts]
        blocks.append(Grid(("Gift", "Terms", "Cost"), gifts, "Gifts"))
    lists = {
        "Foci": [_focus(sheet, focus) for focus in sheet.foci],
        "Limitations": [
            f"{each.name}: {counted(each.points, f'{each.attribute} Feat Point')}"
            for each in sheet.limitations
        ],
        "Codes": [
            f"{code.name}: {'; '.join(code.rules)}" if code.rules else code.name
            for code in sheet.codes
        ],
    }
    return blocks + [Points(items, title) for title, items in lists.items() if items]


def blank_boxes(sheet: Noble) -> list[Block]:
    points = [Track(name, size) for name, size in pools.full_pools(sheet).items() if size]
    health = [Track(kind.title(), boxes) for kind, boxes in health_boxes(sheet.aspect).items()]
    return [Boxes(points, "Feat Points spent"), Boxes(health, "Wounds")]


def ledger(sheets: Sequence[Noble]) -> Paper:
    """One page on which the GM crosses off everyone's Feat Points, out of their sight."""
    blocks = []
    for sheet in sheets:
        levels, sizes = sheet.levels(), pools.full_pools(sheet)
        tracks = [Track(f"{name} {levels.get(name, 0)}", n) for name, n in sizes.items() if n]
        health = health_boxes(sheet.aspect)
        tracks += [Track(f"{kind.title()} wounds", boxes) for kind, boxes in health.items()]
        blocks.append(Boxes(tracks, sheet.name))
    return Paper(
        "The GM's ledger", blocks, "Feat Points spent, and wounds", dense=True, for_gm=True
    )


def _titled(sheet: Noble, attribute: str) -> str:
    if circle := sheet.circle(attribute):
        return f"{attribute}, {CIRCLES[circle - 1]} circle"
    primary = attribute == sheet.primary_way and len(sheet.ways) > 1
    return f"{attribute}, primary Way" if primary else attribute


def _focus(sheet: Noble, focus: Focus) -> str:
    held = [gift.name for gift in sheet.gifts_in(focus)]
    held += [f"{counted(e.levels, 'level')} of {e.attribute}" for e in focus.lodged if e.levels]
    points = pools.focus_pools(sheet, focus)
    held += [counted(number, f"{name} Feat Point") for name, number in points.items()]
    given = ", given by the Logrus," if focus.logrus_given else ""
    return f"{focus.name}{given} holds {listed(held) or 'nothing yet'}."
