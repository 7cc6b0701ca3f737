"""Separated text (CSV, TSV) as rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from kolvir.reading import limits
from kolvir.reading.errors import Unusable

SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'\A"?sep=(.)"?[ ,;\t]*$', re.IGNORECASE | re.MULTILINE)
_FORMULA = re.compile(r"'*[=+\-@]")
_SIGNED = re.compile(r"[+-]\d+(\.\d+)?")


@dataclass(frozen=True)
class Grid:
    """The rows of a file or a workbook's tab that hold anything, by line number."""

    rows: dict[int, list[str]]
    tab: str = ""


def separators(text: str) -> str:
    """Those that the text may be using. Excel lets the first line say."""
    if declared := _DECLARED.match(text):
        return declared[1]
    return "".join(mark for mark in SEPARATORS if mark in text) or ","


def sample_grid(text: str, separator: str, rows: int) -> Grid:
    """The first rows, read forgivingly, to see whether the separator fits."""
    return Grid(dict(islice(_rows(text[:100_000], separator, strict=False), rows)))


def read_grid(text: str, separator: str) -> Grid:
    limits.check_cells(text.count(separator) + text.count("\n"))
    return Grid(dict(_rows(text, separator, strict=True)))


def guard(cell: str) -> str:
    """Text with the apostrophe that stops a spreadsheet from running it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED.fullmatch(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            cells = [_unguard(cell.strip()) for cell in row]
            if strict and reader.line_num > line:
                _check_quotes(row, separator, line)
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Unusable("A cell runs on too long. Is a closing quote mark missing?", line) from None


def _check_quotes(row: list[str], separator: str, line: int) -> None:
    return
