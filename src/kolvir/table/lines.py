"""Blocks as plain lines, to be searched or compared."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from kolvir.core.blocks import Block, Boxes, Cards, Figures, Grid, Points, Text
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet
from kolvir.core.values import Value


def lines_of(blocks: Iterable[Block]) -> Iterator[tuple[str, str]]:
    """Each row, figure or sentence, after the title of its block."""
    return ((block.title, line) for block in blocks for line in _lines(block) if line)


def sheet_changes(book: AnyBook, settings: Value, before: Sheet, after: Sheet) -> list[str]:
    """What differs between two sheets, line by line, as the rulebook words them."""
    old, new = (_sheet_lines(book, settings, sheet) for sheet in (before, after))
    changes = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            for was, now in zip_longest(old[a:b], new[c:d]):
                both = f"{was} → {now}"
                changes.append(both if was and now else f"New: {now}" if now else f"Gone: {was}")
    # The rulebook's description may leave a field out.
    return changes or [
        f"{info.title or name}: {getattr(before, name)} → {getattr(after, name)}"
        for name, info in type(after).model_fields.items()
        if getattr(before, name) != getattr(after, name)
    ]


def _sheet_lines(book: AnyBook, settings: Value, sheet: Sheet) -> list[str]:
    own = [("Name", sheet.name), ("Played by", sheet.player)]
    notes = [("Story", line) for line in sheet.notes.splitlines()]
    lines = [*own, *lines_of(book.describe(sheet, settings)), *notes]
    return [f"{title}: {line}" if title else line for title, line in lines if line]


def _lines(block: Block) -> list[str]:
    match block:
        case Text():
            return [block.text]
        case Points():
            return list(block.items)
        case Figures():
            return [f"{label}: {value}" for label, value in block.figures]
        case Grid():
            return [*(_row(block, row) for row in block.rows), block.note]
        case Boxes():
            return [f"{track.label}: {track.filled} of {track.boxes}" for track in block.tracks]
        case Cards():
            return [_joined([card.title, card.subtitle, *card.lines]) for card in block.cards]


def _row(grid: Grid, row: Iterable[str]) -> str:
    cells = zip(grid.headers, row, strict=False) if grid.headers else (("", cell) for cell in row)
    return _joined(f"{header}: {cell}" if header else cell for header, cell in cells if cell)


def _joined(parts: Iterable[str]) -> str:
    return " · ".join(filter(None, parts))
