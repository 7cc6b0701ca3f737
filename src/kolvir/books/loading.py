"""From a file to the sheets in it, each with its rulebook."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from kolvir.books import rulebooks
from kolvir.books.recognising import COMMON_KEYS, book_named, guess_book, named_in, sheet_from
from kolvir.books.regrouping import regrouped
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Audit, Problem
from kolvir.core.values import Value
from kolvir.reading import limits
from kolvir.reading.documents import read_document
from kolvir.reading.errors import Remark, Unusable
from kolvir.reading.files import read_file
from kolvir.reading.grids import Grid
from kolvir.reading.node import Node
from kolvir.reading.tables import find_table, headings_in, is_aligned, split_text
from kolvir.reading.text import decode
from kolvir.reading.words import counted, fold, match
from kolvir.reading.workbooks import is_workbook, read_workbook

__all__ = ["COMMON_KEYS", "Loaded", "load", "load_bytes", "load_one", "read_sheet"]

_DOCUMENTS = (".yaml", ".yml", ".json")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods")
_CAST_KEYS = ("cast", "characters", "sheets")
_SHEET_FILE = re.compile(r"^(?:- )?rulebook:|^- name:.*\n  \w|^---\nname:", re.MULTILINE)
"""Marks that only a YAML file would have, so that its faults are not read as free text."""
_RULEBOOK_LINE = re.compile(r'^[-{\[ \t"]*+rule ?book"? *:["\' \t]*+(\w[\w ]*)', re.I | re.M)


@dataclass(frozen=True)
class Loaded:
    book: AnyBook
    sheet: Any
    """Of the book's own `sheet` type."""
    file: str
    node: Node = field(default=Node(""), repr=False)
    remarks: Sequence[Problem] = ()
    """What the reader itself has to say, such as a line that it did not understand."""
    lines: Sequence[tuple[str, str]] = ()
    """For free text: each line as typed, beside what was understood ("" if nothing was)."""

    def check(self, settings: Value | None = None) -> Audit:
        """The book's check, with the reader's remarks and the line of each problem."""
        audit = self.book.check(self.sheet, settings or self.book.settings())
        placed = [replace(p, line=p.line or self.node.line_of(p.about)) for p in audit.problems]
        return replace(audit, problems=[*self.remarks, *placed])


def load(path: Path, book: str | None = None) -> list[Loaded]:
    """Every sheet in a file: one, or a cast. `book` is for sheets that do not name their own."""
    return load_bytes(read_file(path), str(path), book)


def load_one(path: Path, book: str | None = None) -> Loaded:
    first, *others = load(path, book)
    if others:
        raise Unusable(
            f"This is a cast of {counted(len(others) + 1, 'character')}, and one sheet is needed. "
            "Give that character a file of their own.",
            file=str(path),
        )
    return first


def load_bytes(content: bytes, file: str, book: str | None = None) -> list[Loaded]:
    """The same for an upload, or for pasted text, whose `file` has no suffix."""
    given = book_named(book) if book else None
    suffix = PurePath(file).suffix.lower()
    try:
        limits.check_size(len(content))
        if is_workbook(content):
            return _read_grids(read_workbook(content), file, given)
        text, remarks = decode(content)
        if not text.strip():
            raise Unusable("There is nothing in it. Save or paste the sheet again.")
        read = _read_yaml if suffix in _DOCUMENTS else _read_csv if suffix in _TABLES else _read_any
        return _with_remarks(read(text, file, given), remarks)
    except Unusable as error:
        raise error.in_file(file) from None


def read_sheet(book: AnyBook, node: Node, file: str = "") -> Loaded:
    return Loaded(book, sheet_from(book, node), file, regrouped(book, node))


def _read_yaml(text: str, file: str, given: AnyBook | None) -> list[Loaded]:
    root = read_document(text)
    if isinstance(root.value, dict) and any(match(key, _CAST_KEYS) for key in root.value):
        given = named_in(root) or given
        fields = root.fields("a cast", ("rulebook", *_CAST_KEYS))
        nodes = [node for key in _CAST_KEYS if key in fields for node in fields[key].items(key)]
    else:
        nodes = root.value if isinstance(root.value, list) else [root]
    limits.check_cast_size(len(nodes))
    if not any(nodes):
        raise root.error("There is no sheet in it. A sheet starts with a line such as `name: Ann`.")
    return _read_nodes([node for node in nodes if node], file, given)


def _read_nodes(nodes: Sequence[Node], file: str, given: AnyBook | None) -> list[Loaded]:
    books = [named_in(node) for node in nodes]
    if None in books and given is None:
        named = {book for book in books if book}
        given = named.pop() if len(named) == 1 else guess_book(nodes)
    return [
        read_sheet(book or given or guess_book([node]), node, file)
        for book, node in zip(books, nodes, strict=True)
    ]


def _read_csv(text: str, file: str, given: AnyBook | None) -> list[Loaded]:
    # The common headings are enough to find the separator, without loading any rulebook.
    enough = headings_in(text, COMMON_KEYS) > 1
    return _read_grids([split_text(text, COMMON_KEYS if enough else _keys(given))], file, given)


def _read_grids(grids: Sequence[Grid], file: str, given: AnyBook | None) -> list[Loaded]:
    """Which headings are known depends on the rulebook, so that is settled first."""
    books = _books_named_in(grids) or [given or _guess_from(grids)]
    table = find_table(grids, [*_keys(*books), *(books[0].ticks if len(books) == 1 else ())])
    rows = [row for row in table.rows if _has_figures(row)] or table.rows
    if len(rows) < len(table.rows):
        table.remarks += [
            Remark(f"“{_first_cell(row)}” has nothing beside it, so is no character.", row.line)
            for row in table.rows
            if row and not _has_figures(row)
        ]
    return _with_remarks(_read_nodes(rows, file, given or books[0]), table.remarks)


def _guess_from(grids: Sequence[Grid]) -> AnyBook:
    try:
        return guess_book(find_table(grids, _keys()).rows)
    except Unusable as doubt:
        # One book's Trump column may have been taken for another's Trumps.
        ticks = [name for book in rulebooks() for name in book.ticks]
        with suppress(Unusable):
            return guess_book(find_table(grids, [*_keys(), *ticks]).rows)
        raise doubt


def _books_named_in(grids: Sequence[Grid]) -> list[AnyBook]:
    cells = (cell for grid in grids for row in grid.rows.values() for cell in row)
    if not any(cell[:4].casefold() == "rule" and fold(cell) == "rulebook" for cell in cells):
        return []
    with suppress(Unusable):  # The reading proper will say what is wrong.
        rows = find_table(grids, ("rulebook", "name")).rows
        return list(dict.fromkeys(filter(None, map(named_in, rows))))
    return []


def _has_figures(row: Node) -> bool:
    """A subtitle or a footnote fills only the first cell, or only the notes."""
    keys = {key for key, _ in row.entries("A row")}
    return bool(keys) and keys not in ({"name"}, {"notes"})


def _first_cell(row: Node) -> str:
    return row.entries("A row")[0][1].text("A cell")[:60]


def _keys(*books: AnyBook | None) -> list[str]:
    keys = (key for book in list(filter(None, books)) or rulebooks() for key in book.keys)
    return list(dict.fromkeys(["name", *keys, *COMMON_KEYS]))


def _read_any(text: str, file: str, given: AnyBook | None) -> list[Loaded]:
    """Text whose name does not say what it is: a document, a table or a sheet as typed."""
    if re.match(r"\s*(?:\{|\[\s*[{\n])", text) and not text.lstrip().startswith(("{|", "{{")):
        return _read_yaml(text, file, given)
    named = None
    if stated := _RULEBOOK_LINE.search(text):
        with suppress(Unusable):
            named = book_named(stated[1])
    try:
        cast = _read_yaml(text, file, given)
    except Unusable as error:
        fault = error
    else:
        # Where both readings agree, the typed one can be shown line by line.
        typed = None if named or len(cast) > 1 else _read_typed(text, file, cast[0].book)
        return [typed] if typed and typed.sheet == cast[0].sheet else cast
    if _SHEET_FILE.search(text):
        raise fault
    if _is_table(text, named or given):
        return _read_csv(text, file, given)
    if typed := _read_typed(text, file, named or given):
        return [typed]
    if re.search(r"^[- ]*(?:name|rulebook) *:", text, re.IGNORECASE | re.MULTILINE):
        raise fault
    raise Unusable(
        "No character sheet was found in it. Give a name, and then a line for each attribute "
        "or other key, such as `Strength: …`."
    )


def _is_table(text: str, book: AnyBook | None) -> bool:
    """Whether it has a Name heading among others, and no heading of one sheet's own columns."""
    across = [line for line in text.split("\n", 10)[:10] if headings_in(line, _keys(book)) >= 3]
    if is_aligned(text, _keys(book)) or any(headings_in(line, ("name",)) for line in across):
        return True
    if headings_in(text, _keys(book)) < 3 or not headings_in(text, ("name",)):
        return False
    return headings_in(text, ("name", "points", "cost", "rank", "value")) == 1 and (
        bool(across) or _names_in(text, book) > 1
    )


def _names_in(text: str, book: AnyBook | None) -> int:
    with suppress(Unusable):
        rows = find_table([split_text(text, _keys(book))], _keys(book)).rows
        return sum("name" in dict(row.entries("A row")) for row in rows)
    return 0


def _read_typed(text: str, file: str, book: AnyBook | None) -> Loaded | None:
    lines = text.split("\n")
    limits.check_count(len(lines), "lines of free text", limits.TYPED_LINES)
    for each in [book] if book else rulebooks():
        if typed := each.read_typed(text):
            beside = [
                (line.rstrip(), typed.understood.get(number, ""))
                for number, line in enumerate(lines, 1)
                if line.strip()
            ]
            return Loaded(each, typed.sheet, file, typed.places, typed.problems, beside)
    return None


def _with_remarks(cast: list[Loaded], remarks: Sequence[Remark]) -> list[Loaded]:
    """What is said of a whole file goes with its first sheet."""
    first, *others = cast
    warnings = [Problem("warning", remark.message, line=remark.line) for remark in remarks]
    return [replace(first, remarks=(*warnings, *first.remarks)), *others]
