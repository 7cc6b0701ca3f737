"""The rulebooks: each folder of `books/`, and other packages' `kolvir.rulebooks` entry points."""

import importlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from kolvir.base.errors import Unusable
from kolvir.base.words import match, unknown
from kolvir.core.covers import Cover

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

    from kolvir.core.rulebook import AnyBook


def names() -> list[str]:
    """Our own books first. The first of all is the one that `kolvir demo` opens."""
    return [*_folders(), *sorted(_plugins().names - set(_folders()))]


@cache
def rulebook(name: str) -> "AnyBook":
    if folder := match(name, _folders()):
        book: AnyBook = importlib.import_module(f"kolvir.books.{folder}").BOOK
    elif plugin := match(name, _plugins().names):
        book = _plugins()[plugin].load()
    else:
        raise Unusable(unknown(name, "rulebook", names()))
    return book


def rulebooks() -> list["AnyBook"]:
    return [rulebook(name) for name in names()]


def covers() -> Iterator[tuple[str, Cover]]:
    """Each book's name and cover, in order. A book that gives none is loaded when it is reached."""
    for name in _folders():
        package = importlib.import_module(f"kolvir.books.{name}")
        yield name, getattr(package, "COVER", None) or Cover.of(rulebook(name))
    for name in names()[len(_folders()) :]:
        yield name, Cover.of(rulebook(name))


@cache
def _folders() -> tuple[str, ...]:
    books = Path(__file__).parent.with_name("books")
    return tuple(sorted(file.parent.name for file in books.glob("*/__init__.py")))


@cache
def _plugins() -> "EntryPoints":
    # Listing the installed packages is slow, and our own books do not need it.
    from importlib.metadata import entry_points

    return entry_points(group="kolvir.rulebooks")
