"""What the commands on sheets share: their options, and reading their files."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kolvir.base.errors import Unusable
from kolvir.base.words import match
from kolvir.cli import terminal
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Problem
from kolvir.core.values import Value
from kolvir.sheets.load import Hints, Loaded, load
from kolvir.sheets.settings import load_settings

Files = Annotated[Path, Parameter(name="FILE", help="Character sheets, or cast lists.")]
BookName = Annotated[
    str | None,
    Parameter(help="The rulebook, for a file that does not name its own.", metavar="NAME"),
]
SettingsFile = Annotated[
    Path | None, Parameter(help="The campaign's settings, as YAML or JSON.", metavar="FILE")
]
AsJson = Annotated[
    bool, Parameter(help="Answer with one JSON object, for scripts.", show_default=False)
]
NotesFrom = Annotated[
    list[str] | None,
    Parameter(
        help="A spreadsheet's column to keep in the notes. Give it once for each.",
        metavar="HEADING",
        negative=(),
    ),
]


def load_all(
    files: Sequence[Path],
    rulebook: str | None,
    settings: Path | None = None,
    notes_from: Sequence[str] | None = None,
) -> list[Loaded]:
    if not files:
        raise Unusable("Name at least one file: a character sheet or a cast list.")
    hints = Hints(lambda book: load_settings(book, settings), as_notes=notes_from or ())
    with terminal.working("Reading…"):
        return [loaded for file in files for loaded in load(file, rulebook, hints)]


def offer_notes(cast: Iterable[Loaded], notes_from: Sequence[str] | None) -> None:
    unknown = (heading for loaded in cast for heading in loaded.unknown_columns)
    if left := next((heading for heading in unknown if not match(heading, notes_from or ())), None):
        terminal.warn(f'To keep a column in the notes, add --notes-from "{left}".')


def by_book(cast: Iterable[Loaded]) -> dict[AnyBook, list[Loaded]]:
    books: dict[AnyBook, list[Loaded]] = {}
    for loaded in cast:
        books.setdefault(loaded.book, []).append(loaded)
    return books


def placed(problem: Problem, loaded: Loaded) -> str:
    """A problem with its file, its line and its character."""
    line = f", line {problem.line}" if problem.line else ""
    return f"{loaded.file}{line}: {loaded.sheet.name}: {problem.message}"


def warn_of_faults(cast: Iterable[Loaded], settings: Value) -> None:
    """Broken rules and open questions stop no command, but a value that was not read does."""
    for loaded in cast:
        loaded.refuse_unread()
        for problem in loaded.check(settings).problems:
            if problem.severity == "error" or problem in loaded.remarks:
                terminal.warn(placed(problem, loaded))


def save(file: Path, content: bytes) -> None:
    """Writes beside the file first, so that a full disk cannot spoil what was there."""
    draft = file.with_name(f".{file.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        fix = "Check that its folder exists, and that no other program has it open."
        raise Unusable(f"Cannot write this ({error.strerror}). {fix}", file=str(file)) from None
