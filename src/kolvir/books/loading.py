"""From a file to the sheets in it, each with its rulebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kolvir.books import rulebook, rulebooks
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Audit, Problem
from kolvir.core.values import Value
from kolvir.reading.documents import read_document
from kolvir.reading.errors import Unusable
from kolvir.reading.node import Node
from kolvir.reading.tables import read_table

COMMON_KEYS = ("rulebook", "name", "player", "notes")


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
    """For free text: each line as typed, beside what was understood."""

    def check(self, settings: Value | None = None) -> Audit:
        """The book's check, with the reader's remarks and the line of each problem."""
        audit = self.book.check(self.sheet, settings or self.book.settings())
        placed = [replace(p, line=p.line or self.node.line_of(p.about)) for p in audit.problems]
        return replace(audit, problems=[*self.remarks, *placed])


def load(path: Path, book: str | None = None) -> list[Loaded]:
    """Every sheet in a file: one, or a cast."""
    return load_bytes(path.read_bytes(), str(path), book)


def load_one(path: Path, book: str | None = None) -> Loaded:
    return load(path, book)[0]


def load_bytes(content: bytes, file: str, book: str | None = None) -> list[Loaded]:
    """The same for an upload, or for pasted text, whose `file` has no suffix."""
    try:
        if Path(file).suffix.lower() in (".csv", ".tsv", ".xlsx", ".ods"):
            books = [rulebook(book)] if book else rulebooks()
            known = [*COMMON_KEYS, *dict.fromkeys(key for each in books for key in each.keys)]
            return _read_cast(books, read_table(content, file, known), file)
        node = read_document(content.decode())
        return [
            read_sheet(rulebook(book or dict(node.entries(""))["rulebook"].text("")), node, file)
        ]
    except Unusable as error:
        raise error.in_file(file) from None


def read_sheet(book: AnyBook, node: Node, file: str = "") -> Loaded:
    fields = node.fields("a sheet", [*COMMON_KEYS, *book.keys])
    common = {key: fields.pop(key).text(key) for key in COMMON_KEYS if key in fields}
    sheet = book.read(common["name"], fields)
    sheet = sheet.but(player=common.get("player", ""), notes=common.get("notes", ""))
    return Loaded(book, sheet, file, node)


def _read_cast(books: Sequence[AnyBook], rows: Sequence[Node], file: str) -> list[Loaded]:
    errors = []
    for book in books:
        try:
            return [read_sheet(book, row, file) for row in rows]
        except Unusable as error:
            errors.append(error)
    raise errors[0]
