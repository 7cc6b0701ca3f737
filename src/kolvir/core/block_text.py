"""Blocks as plain lines, to be searched or compared."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from kolvir.core.blocks import Block, Boxes, Cards, Figures, Grid, Points, Text
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet
from kolvir.core.values import Value

_BETWEEN = " · "


def lines_of(blocks: Iterable[Block]) -> Iterator[tuple[str, str]]:
    """Each row, figure or sentence, after the title of its block."""
    return ((block.title, line) for block in blocks for line in _lines(block) if line)


def sheet_changes(book: AnyBook, settings: Value, before: Sheet, after: Sheet) -> list[str]:
    """What differs between two sheets, line by line, as the rulebook words them."""
    old, new = (_sheet_lines(book, settings, sheet) for sheet in (before, after))
    changes = []
    # A row that a change has moved, as when skills go by level, is still one change.
    gone, added = _rows_only_in(old, new), _rows_only_in(new, old)
    for name in filter(added.get, gone):
        old.remove(gone[name])
        new.remove(added[name])
        changes.append(_joined([name, _changed_cells(gone[name], added[name])]))
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            for was, now in zip_longest(old[a:b], new[c:d]):
                if was and now and _is_reworded(was, now):
                    changes.append(_from_to(was, now))
                else:
                    changes += [f"Gone: {was}"] * bool(was) + [f"New: {now}"] * bool(now)
    # The rulebook's description may leave a field out.
    return changes or [
        f"{info.title or name}: {getattr(before, name)} → {getattr(after, name)}"
        for name, info in type(after).model_fields.items()
        if getattr(before, name) != getattr(after, name)
    ]


def _rows_only_in(lines: list[str], others: list[str]) -> dict[str, str]:
    """By their first cell."""
    return {row.split(_BETWEEN)[0]: row for row in lines if _BETWEEN in row and row not in others}


def _changed_cells(was: str, now: str) -> str:
    old, new = was.split(_BETWEEN)[1:], now.split(_BETWEEN)[1:]
    before, after = (
        _joined(cell for cell in cells if cell not in others) or "none"
        for cells, others in ((old, new), (new, old))
    )
    return _from_to(before, after)


def _from_to(before: str, after: str) -> str:
    """A label that both have is said once."""
    label = before.partition(": ")[0]
    return f"{before} → {after.removeprefix(f'{label}: ')}"


def _is_reworded(was: str, now: str) -> bool:
    """Two lines under one title, other than rows about different things."""
    titles = {line.partition(": ")[0] if ": " in line else "" for line in (was, now)}
    return len(titles) == 1 and _BETWEEN not in was + now


def _sheet_lines(book: AnyBook, settings: Value, sheet: Sheet) -> list[str]:
    own = [("Name", sheet.name), ("Played by", sheet.player)]
    notes = [("Story", line) for line in sheet.notes.splitlines()]
    described = lines_of(book.describe(sheet, settings))
    lines = [*own, *((title, line.removeprefix("Name: ")) for title, line in described), *notes]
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
    return _BETWEEN.join(filter(None, parts))
