"""Separated text (CSV, TSV) as rows of cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from kolvir.base.errors import Unusable
from kolvir.reading import limits

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\n])"?[ ,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FORMULA = re.compile(r"'*[=+\-@]")
_SIGNED = re.compile(r"[+-]\d+(\.\d+)?")


@dataclass(frozen=True)
class Tab:
    """The rows of a file or a workbook's tab that hold anything, by line number."""

    rows: dict[int, list[str]]
    name: str = ""


def separators(text: str) -> str:
    """The separators that the text may be using. Excel lets the first line name one."""
    if declared := _DECLARED.match(text):
        return declared[1]
    return "".join(mark for mark in _SEPARATORS if mark in text) or ","


def sample_rows(text: str, separator: str, rows: int) -> Tab:
    """The first rows, read forgivingly, to see whether the separator fits."""
    return Tab(dict(islice(_rows(text[: limits.VALUE_LETTERS], separator, strict=False), rows)))


def read_delimited(text: str, separator: str) -> Tab:
    rows: dict[int, list[str]] = {}
    cells = 0
    for line, row in _rows(text.rstrip(f"{separator} \n"), separator, strict=True):
        rows[line] = row
        cells += len(row)
        limits.check_count(cells, "cells")
    return Tab(rows)


def aligned_cells(line: str) -> list[str]:
    return re.split("  +", line.strip())


def read_aligned(text: str, header: int) -> Tab:
    """A table whose columns are parted by two spaces or more, from its headings' line on."""
    lines = enumerate(text.split("\n")[header - 1 :], header)
    rows = {line: aligned_cells(typed) for line, typed in lines if re.search(r"\w", typed)}
    limits.check_count(sum(map(len, rows.values())), "cells")
    for line, row in rows.items():
        if len(row) != len(rows[header]) and (len(row) > 1 or re.search(r"\d", row[0])):
            raise Unusable(
                "This row does not have one cell for each heading. Put two spaces between its "
                "cells, and a dash in any that is empty.",
                line,
            )
    return Tab({line: row for line, row in rows.items() if len(row) == len(rows[header])})


def escape_formula(cell: str) -> str:
    """Text with the apostrophe that stops a spreadsheet from running it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED.fullmatch(cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    lines = [line + "\n" for line in text.split("\n")]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for row in reader:
            if strict and "\n" in "".join(row):
                # A cell may hold several lines, but an unclosed quote swallows whole rows.
                spanned = lines[done : reader.line_num]
                next(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            if any(row):
                limits.check_count(len(row), "cells")
                cells = [_unescape_formula(cell.strip()) for cell in row]
                if any(cells):
                    yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise Unusable(
            "A cell in this row runs on too long. Is a closing quote mark missing?", done + 1
        ) from None
