"""What differs between two versions of a sheet, in words."""

from difflib import SequenceMatcher
from itertools import zip_longest

from kolvir.core.block_text import BETWEEN_CELLS, join_cells, lines_of
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet
from kolvir.core.values import Value


def sheet_changes(book: AnyBook, settings: Value, before: Sheet, after: Sheet) -> list[str]:
    """What differs between two sheets, line by line, as the rulebook words them."""
    old, new = (_sheet_lines(book, settings, sheet) for sheet in (before, after))
    changes = []
    # A row that a change has moved, as when skills go by level, is still one change.
    gone, added = _rows_only_in(old, new), _rows_only_in(new, old)
    for name in filter(added.get, gone):
        old.remove(gone[name])
        new.remove(added[name])
        changes.append(join_cells([name, _changed_cells(gone[name], added[name])]))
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
    """The table rows that `lines` has and `others` lacks, by their first cell."""
    return {
        row.split(BETWEEN_CELLS)[0]: row
        for row in lines
        if BETWEEN_CELLS in row and row not in others
    }


def _changed_cells(was: str, now: str) -> str:
    old, new = was.split(BETWEEN_CELLS)[1:], now.split(BETWEEN_CELLS)[1:]
    before, after = (
        join_cells(cell for cell in cells if cell not in others) or "none"
        for cells, others in ((old, new), (new, old))
    )
    return _from_to(before, after)


def _from_to(before: str, after: str) -> str:
    """`before → after`. A label that both have is said once."""
    label = before.partition(": ")[0]
    return f"{before} → {after.removeprefix(f'{label}: ')}"


def _is_reworded(was: str, now: str) -> bool:
    """Whether two lines have one title and are not table rows, so that one replaces the other."""
    titles = {line.partition(": ")[0] if ": " in line else "" for line in (was, now)}
    return len(titles) == 1 and BETWEEN_CELLS not in was + now


def _sheet_lines(book: AnyBook, settings: Value, sheet: Sheet) -> list[str]:
    own = [("Name", sheet.name), ("Played by", sheet.player)]
    notes = [("Story", line) for line in sheet.notes.splitlines()]
    described = lines_of(book.describe(sheet, settings))
    lines = [*own, *((title, line.removeprefix("Name: ")) for title, line in described), *notes]
    return [f"{title}: {line}" if title else line for title, line in lines if line]
