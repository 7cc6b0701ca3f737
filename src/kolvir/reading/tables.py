"""A table with a row or a column for each character, as a spreadsheet saves it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from kolvir.reading import limits
from kolvir.reading.errors import Unusable
from kolvir.reading.grids import Grid, read_grid, sample_grid, separators
from kolvir.reading.headings import Headings
from kolvir.reading.node import Node
from kolvir.reading.text import decode
from kolvir.reading.words import fold, listed
from kolvir.reading.workbooks import is_workbook, read_workbook

_SEARCHED = 60
"""How many rows and columns from the corner the headings may lie."""
_TOTALS = ("total", "totals", "sum", "grandtotal", "subtotal", "average")


@dataclass
class Table:
    rows: list[Node] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    skipped: list[tuple[str, int | None]] = field(default_factory=list)
    """What was left unread, in a sentence, and its line."""


def read_table(content: bytes, file: str, known: Sequence[str]) -> list[Node]:
    """A mapping for each row, by the `known` headings, without its empty cells.

    Other columns are left out, unless one looks like a known column misspelt: that is an error.
    """
    try:
        limits.check_size(len(content))
        return find_table(grids_of(content, known), known).rows
    except Unusable as error:
        raise error.in_file(file) from None


def grids_of(content: bytes, known: Sequence[str]) -> list[Grid]:
    if is_workbook(content):
        return read_workbook(content)
    text = decode(content)
    headings = Headings(known)
    separator = max(
        separators(text),
        key=lambda mark: _find_header(sample_grid(text, mark, _SEARCHED), headings).found,
    )
    return [read_grid(text, separator)]


def find_table(grids: Sequence[Grid], known: Sequence[str]) -> Table:
    headings = Headings(known)
    headers = [(grid, _find_header(grid, headings)) for grid in grids if grid.rows]
    if not headers:
        raise Unusable("The file is empty.")
    most = max(header.found for _, header in headers)
    if not most:
        wanted = listed(key.capitalize() for key in known[:8])
        raise Unusable(f"No row of headings was found. Add one, with headings such as {wanted}.", 1)
    table = Table()
    for grid, header in headers:
        if header.found * 2 > most:
            _read_records(_records(grid, header), headings, table)
        else:
            table.skipped.append((f"The tab “{grid.tab}” was not read.", None))
    if not table.rows:
        raise Unusable("There are headings, but no characters under them.")
    return table


@dataclass(frozen=True)
class _Header:
    found: int
    """How many known headings it holds."""
    place: int
    """Its line or, if it runs down the side, its column."""
    sideways: bool = False


def _find_header(grid: Grid, headings: Headings) -> _Header:
    def count(cells: Sequence[str]) -> int:
        return len({headings.meaning(cell) for cell in cells} - {None})

    corner = dict(islice(grid.rows.items(), _SEARCHED))
    across = [_Header(count(row[:_SEARCHED]), line) for line, row in corner.items()]
    down = [
        _Header(count([row[at] for row in corner.values() if at < len(row)]), at, sideways=True)
        for at in range(_SEARCHED)
    ]
    return max(across + down, key=lambda header: header.found)


def _records(grid: Grid, header: _Header) -> list[list[Node]]:
    """The headings and then each character's cells, whichever way the table runs."""
    if not header.sideways:
        rows = [(line, row) for line, row in grid.rows.items() if line >= header.place]
        limits.check_cast_size(len(rows) - 1)
        return [[Node(cell, line) for cell in row] for line, row in rows]
    rows = [(line, row) for line, row in grid.rows.items() if any(row[header.place + 1 :])]
    width = max((len(row) for _, row in rows), default=0)
    limits.check_cast_size(width - header.place - 1)
    limits.check_cells(width * len(rows))
    return [
        [Node(row[at] if at < len(row) else "", line) for line, row in rows]
        for at in range(header.place, width)
    ] or [[]]


def _read_records(records: list[list[Node]], headings: Headings, table: Table) -> None:
    header, *body = records
    columns = _columns(header, body, headings, table)
    table.columns += [key for key in columns.values() if key not in table.columns]
    for record in body:
        cells = {key: record[at] for at, key in columns.items() if at < len(record) and record[at]}
        if not cells or all(headings.meaning(str(c.value)) == key for key, c in cells.items()):
            continue
        first = cells.get(headings.name or "") or next(iter(cells.values()))
        if any(record[len(header) :]):
            raise first.error(
                "This row has more cells than there are headings. "
                'Put "quote marks" round any cell that holds a comma or other separator.'
            )
        if fold(str(first.value)) in _TOTALS:
            table.skipped.append((f"“{first.value}” was not read as a character.", first.line))
        else:
            table.rows.append(Node(cells, first.line))
    limits.check_cast_size(len(table.rows))


def _columns(
    header: list[Node], body: list[list[Node]], headings: Headings, table: Table
) -> dict[int, str]:
    """The known heading at each place that has one."""
    titles = [str(cell.value) for cell in header]
    exact = {headings.exactly(title) for title in titles}
    columns: dict[int, str] = {}
    for at, title in enumerate(titles):
        key = headings.meaning(title)
        if key is None or (key in exact and not headings.exactly(title)):
            continue
        if key in columns.values():
            raise header[at].error(f"Two headings stand for “{key.capitalize()}”. Keep one.")
        columns[at] = key
    used = {at for record in body for at, cell in enumerate(record[: len(header)]) if cell}
    others = sorted(used - columns.keys())
    missing = [key for key in headings.known if key not in columns.values()]
    for at in others:
        if near := headings.resembles(titles[at], missing):
            raise header[at].error(
                f"“{titles[at]}” is not a known heading. Did you mean “{near.capitalize()}”? "
                "If not, give it a heading less like that one."
            )
    if headings.name in missing and headings.name:
        # The corner of a table is often left blank, or says "Player" or "Attribute".
        before = [at for at in others if at < min(columns, default=0)]
        if not before:
            raise Unusable("No heading says “Name”. Add one.", header[0].line if header else None)
        columns[before[-1]] = headings.name
        others.remove(before[-1])
    for at in others:
        what = f"What is under “{titles[at]}”" if titles[at] else "A cell with no heading"
        table.skipped.append((f"{what} was not read.", header[at].line))
    return columns
