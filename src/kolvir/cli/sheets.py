"""What the commands on sheets share: their options, and reading their files."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kolvir.books.loading import Loaded, load
from kolvir.cli import terminal
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Problem
from kolvir.core.values import Value
from kolvir.reading.errors import Unusable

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


def load_all(files: Sequence[Path], rulebook: str | None) -> list[Loaded]:
    if not files:
        raise Unusable("Name at least one file: a character sheet or a cast list.")
    with terminal.working("Reading…"):
        return [loaded for file in files for loaded in load(file, rulebook)]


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
    """Broken rules and lines that were not understood stop no command but `check`."""
    for loaded in cast:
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
