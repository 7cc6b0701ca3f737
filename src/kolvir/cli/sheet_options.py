"""What the commands on sheets share: their options, and reading their files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kolvir.base.errors import Unusable
from kolvir.cli import terminal
from kolvir.cli.extra_options import AsJson, SettingsFile
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Problem
from kolvir.core.values import Value
from kolvir.sheets.load import Hints, Loaded, load
from kolvir.sheets.settings import load_settings

Files = Annotated[Path, Parameter(name="FILE", help="Character sheets, or cast lists.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    """The options of every command that reads sheets."""

    rulebook: Annotated[
        str | None,
        Parameter(help="The rulebook, for a file that does not name its own.", metavar="NAME"),
    ] = None
    settings: SettingsFile = None
    json: AsJson = False

    def settings_for(self, book: AnyBook) -> Value:
        return load_settings(book, self.settings)

    def load(self, files: Sequence[Path], notes_from: Sequence[str] = ()) -> list[Loaded]:
        """Every sheet in the files. `notes_from` names a spreadsheet's columns to keep as notes."""
        if not files:
            raise Unusable("Name at least one file: a character sheet or a cast list.")
        hints = Hints(self.settings_for, as_notes=notes_from)
        with terminal.spinner("Reading…"):
            return [loaded for file in files for loaded in load(file, self.rulebook, hints)]


NO_OPTIONS = SheetOptions()


def by_book(cast: Iterable[Loaded]) -> dict[AnyBook, list[Loaded]]:
    books: dict[AnyBook, list[Loaded]] = {}
    for loaded in cast:
        books.setdefault(loaded.book, []).append(loaded)
    return books


def with_place(problem: Problem, loaded: Loaded) -> str:
    """A problem's message, after its file, its line and its character."""
    line = f", line {problem.line}" if problem.line else ""
    return f"{loaded.file}{line}: {loaded.sheet.name}: {problem.message}"


def warn_of_problems(cast: Iterable[Loaded], settings: Value) -> None:
    """Warns of broken rules and open questions. Raises if a value was not understood."""
    for loaded in cast:
        loaded.refuse_unread()
        for problem in loaded.check(settings).problems:
            if problem.severity == "error" or problem in loaded.remarks:
                terminal.warn(with_place(problem, loaded))
