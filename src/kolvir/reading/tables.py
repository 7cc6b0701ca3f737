"""A table with a row or a column for each character, as a spreadsheet saves it."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice

from kolvir.base.errors import Remark, Unusable, naming_file
from kolvir.base.words import fold, listed, match
from kolvir.reading import limits
from kolvir.reading.cells import cell_value, cell_words
from kolvir.reading.delimited import (
    Tab,
    aligned_cells,
    read_aligned,
    read_delimited,
    sample_rows,
    separators,
)
from kolvir.reading.file_text import read_text
from kolvir.reading.headings import Headings
from kolvir.reading.node import Node, number
from kolvir.reading.paired_columns import Record, merge_columns
from kolvir.reading.workbooks import is_workbook, read_workbook

_SEARCH_SPAN = 60
"""How many rows and columns from the corner the headings may lie."""
_PLAINLY_A_TABLE = 3
"""So many known headings in a row are no accident."""
_TOTAL = re.compile(
    r"(grand |sub-?)?totals?( \w+)?:?|sum|average|highest( bid)?|top bid", re.IGNORECASE
)
_RULED_LINE = re.compile(r"[-=:+ ]*")

Beside = Callable[[str, str | None], bool]


@dataclass
class Table:
    """A mapping for each character's row, and what was left out."""

    rows: list[Node] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    """What was left unread."""
    unknown: list[str] = field(default_factory=list)
    """The headings that are not known, and have something under them."""


def read_table(content: bytes, file: str, known: Sequence[str]) -> Table:
    """A mapping for each row, by the `known` headings, without its empty cells.

    Other columns are left out, unless one looks like a known column misspelt: that is an error.
    """
    with naming_file(file):
        limits.check_size(len(content))
        if is_workbook(content):
            return find_table(read_workbook(content), known)
        text, remarks = read_text(content, file)
        table = find_table([split_text(text, known)], known)
    return Table(table.rows, remarks + table.remarks)


def split_text(text: str, known: Sequence[str]) -> Tab:
    """A text as rows of cells, cut at the separator that shows the most known headings."""
    if header := aligned_header(text, known):
        return read_aligned(text, header)
    return read_delimited(text, _best_separator(text, known)[1])


def count_headings(text: str, known: Sequence[str]) -> int:
    """How many known headings the text would have, if it were a table."""
    return _best_separator(text, known)[0]


def find_table(
    tabs: Sequence[Tab],
    known: Sequence[str],
    as_notes: Collection[str] = (),
    beside: Beside = lambda heading, key: False,
) -> Table:
    """The rows of every tab that has most of the headings. `as_notes` are unknown ones to keep.

    `beside` picks columns of plain words to keep under their own headings. It is given each
    heading, and the known column that it would otherwise be taken for.
    """
    headings = Headings(known)
    headers = [(tab, _find_header(tab, headings)) for tab in tabs if tab.rows]
    if not headers:
        raise Unusable("The file is empty. Save the table again.")
    most = max(header.found for _, header in headers)
    if not most:
        wanted = listed(key.capitalize() for key in known[:8])
        raise Unusable(f"No row of headings was found. Add one, with headings such as {wanted}.", 1)
    table = Table()
    for tab, header in headers:
        if header.found * 2 > most:
            _read_records(_records(tab, header), headings, table, as_notes, beside)
        elif header.found > 1:
            table.remarks.append(Remark(f"The tab “{tab.name}” was not read: it lacks headings."))
    if not table.rows:
        raise Unusable("There are headings, but no characters. Add a row for each.")
    return table


@dataclass(frozen=True)
class _Header:
    found: int
    """How many known headings it holds."""
    place: int
    """Its line or, if it runs down the side, its column."""
    sideways: bool = False


def _best_separator(text: str, known: Sequence[str]) -> tuple[int, str]:
    headings = Headings(known)
    found = {
        mark: _find_header(sample_rows(text, mark, _SEARCH_SPAN), headings).found
        for mark in separators(text)
    }
    best = max(found, key=lambda mark: found[mark])
    return found[best], best


def aligned_header(text: str, known: Sequence[str]) -> int | None:
    """The line of the headings, if the text is a table lined up with spaces, as in an e-mail."""
    headings = Headings(known)
    for line, typed in enumerate(text[: limits.VALUE_LETTERS].split("\n")[:_SEARCH_SPAN], 1):
        keys = {headings.key_for(cell) for cell in aligned_cells(typed)[:_SEARCH_SPAN]} - {None}
        if headings.name in keys and len(keys) >= _PLAINLY_A_TABLE:
            return None if re.search(r"[,;|\t]", typed) else line
    return None


def _find_header(tab: Tab, headings: Headings) -> _Header:
    def count(keys: Sequence[str | None]) -> int:
        return len(set(keys) - {None})

    corner = {
        line: [headings.key_or_part_for(cell) for cell in row[:_SEARCH_SPAN]]
        for line, row in islice(tab.rows.items(), _SEARCH_SPAN)
    }
    across = [_Header(count(row), line) for line, row in corner.items()]
    down = [
        _Header(count([row[at] for row in corner.values() if at < len(row)]), at, sideways=True)
        for at in range(_SEARCH_SPAN)
    ]
    return max(across + down, key=lambda header: header.found)


def _records(tab: Tab, header: _Header) -> list[Record]:
    """The headings and then each character's cells, whichever way the table runs."""
    if not header.sideways:
        rows = [(line, row) for line, row in tab.rows.items() if line >= header.place]
        return [[(cell, line) for cell in row] for line, row in rows]
    rows = [(line, row) for line, row in tab.rows.items() if any(row[header.place + 1 :])]
    width = max((len(row) for _, row in rows), default=header.place + 1)
    limits.check_count(width * len(rows), "cells")
    return [
        [(row[at] if at < len(row) else "", line) for line, row in rows]
        for at in range(header.place, width)
    ]


def _read_records(
    records: list[Record],
    headings: Headings,
    table: Table,
    as_notes: Collection[str],
    beside: Beside,
) -> None:
    """Adds a row to `table` for each character. The first record holds the headings."""
    header, *body = merge_columns(records, headings)
    keys = _known_columns(header, headings, beside)
    aside = {
        at: title
        for at, (title, _) in enumerate(header)
        if beside(title, keys.get(at)) and not match(title, as_notes)
    }
    columns = {at: key for at, key in keys.items() if at not in aside}
    _sort_other_columns(header, body, headings, table, as_notes, columns, aside)
    wanted = {*table.unknown} & {title for title, _ in header if match(title, as_notes)}
    noted = [at for at, (title, _) in enumerate(header) if title in wanted]
    kept = []
    for record in body:
        cells = {key: record[at] for at, key in columns.items() if record[at:] and record[at][0]}
        if all(
            headings.key_for(c) == key or _RULED_LINE.fullmatch(c) for key, (c, _) in cells.items()
        ):
            continue  # An empty row, a ruled line, or the headings again.
        name, line = cells.get(headings.name or "") or next(iter(cells.values()))
        if any(cell for cell, _ in record[len(header) :]):
            raise Unusable(
                "This row has more cells than there are headings. Add the missing heading, or "
                'put "quote marks" round any cell that holds a comma or other separator.',
                line,
            )
        if _TOTAL.fullmatch(name) and sum(number(c) is None for c, _ in cells.values()) == 1:
            continue
        if notes := [
            f"{header[at][0]}: {record[at][0]}" for at in noted if record[at:] and record[at][0]
        ]:
            cells["notes"] = ("\n".join([*cells.get("notes", ())[:1], *notes]), line)
        words: dict[str, str] = {}
        for at, title in aside.items():
            if record[at:] and (text := cell_words(record[at][0], line)):
                words[title] = f"{words[title]}, {text}" if title in words else text
        kept.append((cells, words, line))
        limits.check_cast_size(len(table.rows) + len(kept), line)
    for cells, words, line in kept:
        values = {key: cell_value(key, *cell) for key, cell in cells.items()}
        values |= {title: Node(text, line) for title, text in words.items()}
        table.rows.append(Node({key: value for key, value in values.items() if value}, line))


def _known_columns(header: Record, headings: Headings, beside: Beside) -> dict[int, str]:
    """The known heading at each place that has one."""
    exact = {headings.exact_key(title) for title, _ in header}
    columns: dict[int, str] = {}
    # One that could stand beside the known columns gives way to one that could not.
    for at, (title, line) in sorted(enumerate(header), key=lambda pair: beside(pair[1][0], None)):
        key = headings.key_for(title)
        if key is None or (key in exact and not headings.exact_key(title)):
            continue
        if key not in columns.values():
            columns[at] = key
        elif not beside(title, None):
            raise Unusable(f"Two headings stand for “{key.capitalize()}”. Keep one.", line)
    return dict(sorted(columns.items()))


def _sort_other_columns(
    header: Record,
    body: list[Record],
    headings: Headings,
    table: Table,
    as_notes: Collection[str],
    columns: dict[int, str],
    aside: Collection[int],
) -> None:
    """One that holds the names joins `columns`. Remarks on the rest go into `table`."""
    used = {at for record in body for at, (cell, _) in enumerate(record[: len(header)]) if cell}
    others = sorted(used - {*columns, *aside})
    limits.check_count(len(others), "unknown headings", most=1000)
    missing = [key for key in headings.known if key not in columns.values()]
    for title, line in (header[at] for at in others):
        if near := headings.misspelt_for(title, missing):
            raise Unusable(
                f"“{title}” is not a known heading. Did you mean “{near.capitalize()}”? "
                "If not, give it a heading less like that one.",
                line,
            )
    if headings.name and headings.name in missing:
        at = _unheaded_name_column(header, others, min(columns, default=0))
        columns[at] = headings.name
        others.remove(at)
    for title, line in (header[at] for at in others):
        if fold(title) not in ("total", "spent", "totalspent"):
            table.unknown += [title] if title and title not in table.unknown else []
            what = f"What is under “{title}”" if title else "A cell with no heading"
            if not match(title, as_notes):
                table.remarks.append(Remark(f"{what} was not read.", line))


def _unheaded_name_column(header: Record, others: Sequence[int], first_known: int) -> int:
    """Where the names are, when the corner of the table is blank or says something else."""
    for at in reversed(others):
        if at < first_known and fold(header[at][0]) in ("", "player", "attribute", "stat"):
            return at
    raise Unusable("No heading says “Name”. Add it.", header[0][1] if header else None)
