"""From a file to the sheets in it, each with its rulebook."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from kolvir.base.errors import Remark, Unusable, naming_file
from kolvir.base.words import counted, fold, match
from kolvir.core.catalogue import covers, names, rulebook
from kolvir.core.rulebook import AnyBook, Rulebook
from kolvir.core.sheets import Audit, Problem, TypedLine, TypedSheet
from kolvir.core.values import Value
from kolvir.reading import limits
from kolvir.reading.delimited import Tab
from kolvir.reading.file_text import read_text
from kolvir.reading.files import read_file
from kolvir.reading.front_matter import read_note
from kolvir.reading.node import Node
from kolvir.reading.tables import aligned_header, count_headings, find_table, split_text
from kolvir.reading.workbooks import is_workbook, read_workbook
from kolvir.reading.yaml_json import read_document
from kolvir.sheets.profiles import Profile, part_for, profile_in, profile_in_notes, without_profile
from kolvir.sheets.recognise import COMMON_KEYS, book_named, guess_book, named_in, sheet_from
from kolvir.sheets.regroup import regrouped

_DOCUMENTS = (".yaml", ".yml", ".json")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods")
_CAST_KEYS = ("cast", "characters", "sheets")
_SHEET_FILE = re.compile(r"^(?:- )?rulebook:|^- name:.*\n  \w|^---\nname:", re.MULTILINE)
"""Marks that only a YAML file would have, so that its faults are not read as free text."""
_FILE_KEY = re.compile(r"^[- ]*name:", re.MULTILINE)
"""Someone typing freely writes `Name`."""
_BARE_NAME = re.compile(r"(\s*)\w[^:\n]{0,80}\n(?:[ \t]*\n)*([ \t]*)\w[\w ]{0,30}:")
"""A name alone on the first line, above a key."""
_RULEBOOK_LINE = re.compile(r'^[-{\[ \t"]*+rule ?book"? *:["\' \t]*+(\w[\w ]*)', re.I | re.M)


@dataclass(frozen=True)
class Loaded:
    """A sheet as read from a file, with its rulebook and the lines that it came from."""

    book: AnyBook
    sheet: Any
    """Of the book's own `sheet` type."""
    file: str
    node: Node = field(default=Node(""), repr=False)
    remarks: Sequence[Problem] = ()
    """What the reader itself has to say, such as a line that it did not understand."""
    typed: TypedSheet | None = None
    """For free text: how it was read."""
    unknown_columns: Sequence[str] = ()
    """For the first sheet of a spreadsheet: the headings that could be kept as notes."""
    profile: Profile = field(default_factory=Profile)

    @property
    def lines(self) -> Sequence[TypedLine]:
        return self.typed.lines if self.typed else ()

    def refuse_unread(self) -> None:
        """Raises `Unusable` if a value was not understood, so that its stand-in is not used."""
        for key, line in self.typed.unread.items() if self.typed else ():
            fix = f"Write it plainly, as in “{key.title()}: 20 points”."
            raise Unusable(f"{key.title()} was not understood. {fix}", line, file=self.file)

    def check(self, settings: Value | None = None) -> Audit:
        """The book's check, with the reader's remarks and the line of each problem."""
        audit = self.book.check(self.sheet, settings or self.book.settings())
        audit = self.typed.amend(audit) if self.typed else audit
        placed = [replace(p, line=p.line or self.node.line_of(p.about)) for p in audit.problems]
        return replace(audit, problems=[*self.remarks, *placed])


@dataclass(frozen=True)
class Hints:
    """What the caller knows about a file that the file does not say."""

    settings: Callable[[AnyBook], Value] = lambda book: book.settings()
    """The prices and the budget that a typed sheet should balance with."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """What some lines of a typed sheet are."""
    as_notes: Collection[str] = ()
    """A spreadsheet's unknown columns that are to be kept."""
    has_pages: bool = False
    """A spreadsheet's descriptions are for pages, even if it has no other column of notes."""


def load(path: Path, book: str | None = None, hints: Hints | None = None) -> list[Loaded]:
    """Every sheet in a file: one, or a cast. `book` is for sheets that do not name their own."""
    return load_bytes(read_file(path), str(path), book, hints)


def load_one(path: Path, book: str | None = None, hints: Hints | None = None) -> Loaded:
    """The one sheet in a file. A cast is an error."""
    first, *others = load(path, book, hints)
    if others:
        raise Unusable(
            f"This is a cast of {counted(len(others) + 1, 'character')}, and one sheet is needed. "
            "Give that character a file of their own.",
            file=str(path),
        )
    return first


def one_book(cast: Sequence[Loaded]) -> AnyBook:
    """The rulebook that these sheets share. Sheets of two are an error."""
    first = cast[0]
    for other in cast:
        if other.book is not first.book:
            raise Unusable(
                f"{first.file} is for {first.book.title}, but {other.file} is for "
                f"{other.book.title}. Use sheets of one rulebook."
            )
    return first.book


def load_bytes(
    content: bytes, file: str, book: str | None = None, hints: Hints | None = None
) -> list[Loaded]:
    """Every sheet in an upload. For pasted text, `file` is a name with no suffix."""
    given = book_named(book) if book else None
    with naming_file(file):
        limits.check_size(len(content))
        if is_workbook(content):
            return _read_tabs(read_workbook(content), file, given, hints or Hints())
        text, remarks = read_text(content, file)
    return _with_remarks(load_text(text, file, book, hints), remarks)


def load_text(
    text: str, file: str, book: str | None = None, hints: Hints | None = None
) -> list[Loaded]:
    """Every sheet in the text that `read_text` made of a file."""
    given, hints = book_named(book) if book else None, hints or Hints()
    suffix = PurePath(file).suffix.lower()
    with naming_file(file):
        if not text.strip():
            raise Unusable("There is nothing in it. Save or paste the sheet again.")
        if suffix in _DOCUMENTS:
            return _read_yaml(text, file, given)
        if suffix in _TABLES:
            return _read_csv(text, file, given, hints)
        if text.lstrip().startswith("---") and (note := read_note(text, file, _keys(given))):
            with suppress(Unusable):
                return _read_yaml(note.document or "", file, given)
            text = note.text
        return _read_unknown_format(text, file, given, hints)


def read_sheet(book: AnyBook, node: Node, file: str = "") -> Loaded:
    sheet, (profile, remarks) = sheet_from(book, node), profile_in(book, node)
    places = regrouped(book, without_profile(book, node))
    return _with_remarks([Loaded(book, sheet, file, places, profile=profile)], remarks)[0]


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


def _read_csv(text: str, file: str, given: AnyBook | None, hints: Hints) -> list[Loaded]:
    # The common headings are enough to find the separator, without loading any rulebook.
    enough = count_headings(text, COMMON_KEYS) > 1
    tab = split_text(text, COMMON_KEYS if enough else _keys(given))
    return _read_tabs([tab], file, given, hints)


def _read_tabs(tabs: Sequence[Tab], file: str, given: AnyBook | None, hints: Hints) -> list[Loaded]:
    """The sheets in a table. Its rulebook is settled first, as that says what headings mean."""
    books = _books_named_in(tabs) or [given or _guess_book_of(tabs)]
    known = [*_keys(*books), *(books[0].ticks if len(books) == 1 else ())]

    def is_for_page(heading: str, key: str | None) -> bool:
        return bool(part_for(heading)) and (key is None or (key == "notes" and hints.has_pages))

    table = find_table(tabs, known, hints.as_notes, is_for_page)
    rows = [row for row in table.rows if _has_figures(row)] or table.rows
    if len(rows) < len(table.rows):
        table.remarks += [
            Remark(f"“{_first_cell(row)}” has nothing beside it, so is no character.", row.line)
            for row in table.rows
            if row and not _has_figures(row)
        ]
    first, *others = _with_remarks(_read_nodes(rows, file, given or books[0]), table.remarks)
    return [replace(first, unknown_columns=table.unknown), *others]


def _guess_book_of(tabs: Sequence[Tab]) -> AnyBook:
    try:
        return guess_book(find_table(tabs, _keys()).rows)
    except Unusable as doubt:
        # One book's Trump column may have been taken for another's Trumps.
        ticks = [name for _, cover in covers() for name in cover.ticks]
        with suppress(Unusable):
            return guess_book(find_table(tabs, [*_keys(), *ticks]).rows)
        raise doubt


def _books_named_in(tabs: Sequence[Tab]) -> list[AnyBook]:
    cells = (cell for tab in tabs for row in tab.rows.values() for cell in row)
    if not any(cell[:4].casefold() == "rule" and fold(cell) == "rulebook" for cell in cells):
        return []
    with suppress(Unusable):  # The reading proper will say what is wrong.
        rows = find_table(tabs, ("rulebook", "name")).rows
        return list(dict.fromkeys(filter(None, map(named_in, rows))))
    return []


def _has_figures(row: Node) -> bool:
    """Whether a row is a character. A subtitle or a footnote has only a name or only notes."""
    keys = {key for key, _ in row.entries("A row")}
    return bool(keys) and keys not in ({"name"}, {"notes"})


def _first_cell(row: Node) -> str:
    return row.entries("A row")[0][1].text("A cell")[:60]


def _keys(*books: AnyBook | None) -> list[str]:
    lists = [book.keys for book in books if book] or [cover.keys for _, cover in covers()]
    keys = (key for each in lists for key in each)
    return list(dict.fromkeys(["name", *keys, *COMMON_KEYS]))


def _read_unknown_format(text: str, file: str, given: AnyBook | None, hints: Hints) -> list[Loaded]:
    """Text whose file name does not say if it is YAML, a table or a sheet in free text."""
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
        typed = [] if named or len(cast) > 1 else _read_typed(text, file, cast[0].book, hints)
        # The typed reading can be shown and corrected line by line.
        is_typed = typed and (not _FILE_KEY.search(text) or typed[0].sheet == cast[0].sheet)
        return typed if is_typed or (typed and hints.answers) else cast
    if _SHEET_FILE.search(text):
        raise fault
    if _is_table(text, named or given):
        return _read_csv(text, file, given, hints)
    if typed := _read_typed(text, file, named or given, hints):
        return typed
    if _FILE_KEY.search(text) or named or _is_mapping(text):
        raise fault
    if bare := _BARE_NAME.match(text):
        above = "\n" * bare[1].count("\n")
        return _read_yaml(f"{above}{bare[2]}name: {text[bare.end(1) :]}", file, given)
    raise Unusable(
        "No character sheet was found in it. Start with the name, and then give each attribute "
        "or other key on a line of its own, with a colon before its value."
    )


def _is_mapping(text: str) -> bool:
    """Whether the text is well-formed YAML with a name, so that its fault must be in a value."""
    with suppress(Unusable):
        return any(fold(key) == "name" for key, _ in read_document(text).entries("A sheet"))
    return False


def _is_table(text: str, book: AnyBook | None) -> bool:
    """Whether the text is a table of characters, and not one sheet laid out in columns."""
    across = [line for line in text.split("\n", 10)[:10] if count_headings(line, _keys(book)) >= 3]
    if aligned_header(text, _keys(book)) or any(count_headings(line, ("name",)) for line in across):
        return True
    if count_headings(text, _keys(book)) < 3 or not count_headings(text, ("name",)):
        return False
    return count_headings(text, ("name", "points", "cost", "rank", "value")) == 1 and (
        bool(across) or _count_names(text, book) > 1
    )


def _count_names(text: str, book: AnyBook | None) -> int:
    with suppress(Unusable):
        rows = find_table([split_text(text, _keys(book))], _keys(book)).rows
        return sum("name" in dict(row.entries("A row")) for row in rows)
    return 0


def _read_typed(text: str, file: str, book: AnyBook | None, hints: Hints) -> list[Loaded]:
    limits.check_count(text.count("\n") + 1, "lines of free text", limits.TYPED_LINES)
    books = map(rulebook, names())
    readers = (each for each in books if type(each).read_typed is not Rulebook.read_typed)
    for each in [book] if book else readers:
        if cast := each.read_typed(text, hints.settings(each), hints.answers):
            limits.check_cast_size(len(cast))
            read = (Loaded(each, one.sheet, file, one.places, one.problems, one) for one in cast)
            return [replace(one, profile=profile_in_notes(one.sheet.notes)) for one in read]
    return []


def _with_remarks(cast: list[Loaded], remarks: Sequence[Remark]) -> list[Loaded]:
    """The cast, with the remarks about its whole file as warnings on the first sheet."""
    first, *others = cast
    warnings = [Problem("warning", remark.message, line=remark.line) for remark in remarks]
    return [replace(first, remarks=(*warnings, *first.remarks)), *others]
