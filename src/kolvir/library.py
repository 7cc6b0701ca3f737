"""The public library: load characters, check them, and set two against each other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from kolvir.base.errors import Unusable
from kolvir.core.options import read_options
from kolvir.core.sheets import Audit, Problem, Verdict
from kolvir.reading.node import Node
from kolvir.reading.text import stated_encoding
from kolvir.sheets import load as loading
from kolvir.sheets.load import one_book
from kolvir.sheets.settings import read_settings

__all__ = [
    "Audit",
    "Character",
    "Problem",
    "Unusable",
    "Verdict",
    "check",
    "check_cast",
    "duel",
    "load",
    "load_cast",
]

Settings = Mapping[str, object] | None


@dataclass(frozen=True)
class Character:
    """A sheet that `load` or `load_cast` has read."""

    name: str
    rulebook: str
    _loaded: loading.Loaded = field(repr=False, hash=False)


def load(
    path: str | PathLike[str], *, rulebook: str | None = None, encoding: str | None = None
) -> Character:
    """The one character in a file. Raises `Unusable`, which names the line and the cause."""
    with stated_encoding(encoding):
        return _character(loading.load_one(Path(path), rulebook))


def load_cast(
    path: str | PathLike[str], *, rulebook: str | None = None, encoding: str | None = None
) -> list[Character]:
    """Every character in a file, such as a spreadsheet."""
    with stated_encoding(encoding):
        return [_character(loaded) for loaded in loading.load(Path(path), rulebook)]


def check(character: Character, *, settings: Settings = None) -> Audit:
    """What a sheet costs and which rules it breaks. `settings` are the campaign's."""
    loaded = character._loaded
    return loaded.check(read_settings(loaded.book, Node.of(settings)))


def check_cast(cast: Iterable[Character], *, settings: Settings = None) -> list[Problem]:
    """The problems of a cast as a whole, beyond those that `check` finds in each sheet."""
    members = [character._loaded for character in cast]
    if not members:
        return []
    book = one_book(members)
    sheets = [member.sheet for member in members]
    return list(book.check_cast(sheets, read_settings(book, Node.of(settings))))


def duel(a: Character, b: Character, /, *, settings: Settings = None, **options: object) -> Verdict:
    """Who would win, and why. The options are those of `kolvir duel`, with `_` for `-`."""
    book = one_book([a._loaded, b._loaded])
    terms = read_options(book.duel_options, Node.of(options), f"option for {book.title}")
    chosen = read_settings(book, Node.of(settings))
    a._loaded.refuse_unread()
    b._loaded.refuse_unread()
    return book.duel(a._loaded.sheet, b._loaded.sheet, terms, chosen)


def _character(loaded: loading.Loaded) -> Character:
    return Character(loaded.sheet.name, loaded.book.name, loaded)
