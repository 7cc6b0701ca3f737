"""The list of features, and all that a rulebook and they declare together."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import GamePart
from kolvir.core.prompts import Prompter
from kolvir.core.rulebook import AnyBook
from kolvir.core.screens import Screen
from kolvir.core.views import View
from kolvir.core.withheld import WITHHELD
from kolvir.features.cast.feature import CastFeature
from kolvir.features.chronicle.feature import ChronicleFeature
from kolvir.features.journal.feature import JournalFeature
from kolvir.features.mend.feature import MendFeature
from kolvir.features.pages.feature import PagesFeature
from kolvir.features.post.feature import PostFeature
from kolvir.features.queue.feature import QueueFeature
from kolvir.features.secrets.feature import SecretsFeature
from kolvir.features.settings.feature import SettingsFeature
from kolvir.features.talk.feature import TalkFeature
from kolvir.features.time.feature import TimeFeature
from kolvir.features.trumps.feature import TrumpsFeature

FEATURES = (
    TalkFeature,
    TrumpsFeature,
    QueueFeature,
    PagesFeature,
    SecretsFeature,
    TimeFeature,
    PostFeature,
    JournalFeature,
    ChronicleFeature,
    CastFeature,
    SettingsFeature,
    MendFeature,
)
"""In the order of the menus, after the rulebook."""

T = TypeVar("T")


@cache
def parts_of(book: AnyBook) -> Sequence[GamePart]:
    return [book, *(feature(book) for feature in FEATURES)]


@cache
def commands_of(book: AnyBook) -> Mapping[str, type[Command]]:
    # A plug-in that declares no verbs keeps its own, though a later Kolvir shares one of them.
    kept = {command.verb() for command in book.commands() if not command.declared_verb}
    shared = (command for feature in parts_of(book)[1:] for command in feature.commands())
    commands = [*book.commands(), *(command for command in shared if command.verb() not in kept)]
    return _by_name(book, "commands", ((command.verb(), command) for command in commands))


@cache
def shelves_of(book: AnyBook) -> Mapping[str, Shelf[Any]]:
    shelves = [WITHHELD, *(shelf for part in parts_of(book) for shelf in part.shelves())]
    return _by_name(book, "shelves", ((shelf.name, shelf) for shelf in shelves))


@cache
def screens_of(book: AnyBook) -> Sequence[Screen]:
    return [screen for part in parts_of(book) for screen in part.screens()]


@cache
def prompters_of(book: AnyBook) -> Mapping[str, Prompter]:
    prompters = (pair for part in parts_of(book) for pair in part.prompts().items())
    return _by_name(
        book,
        "prompters",
        (
            (kind.verb(), prompter)
            for kind, prompter in prompters
            if issubclass(commands_of(book)[kind.verb()], kind)
        ),
    )


def check_declarations(book: AnyBook) -> None:
    """Raises `TypeError` if two commands share a verb, or two shelves a name."""
    commands_of(book)
    shelves_of(book)
    prompters_of(book)


def due(book: AnyBook, view: View) -> Sequence[Command]:
    """The commands that a deadline calls for at the time of this view, which is the GM's."""
    return [command for part in parts_of(book) for command in part.due(view)]


def reprieves(book: AnyBook, view: View, undone: Collection[str]) -> Sequence[Command]:
    """What keeps a deadline from at once doing again what was undone, given those verbs."""
    pairs = ((command, command.reprieve()) for command in due(book, view))
    return [
        reprieve
        for command, reprieve in pairs
        if reprieve and (command.verb() in undone or reprieve.verb() in undone)
    ]


def _by_name(book: AnyBook, what: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    named: dict[str, T] = {}
    for name, thing in pairs:
        if named.setdefault(name, thing) != thing:
            raise TypeError(f"{book.title} has two {what} called “{name}”")
    return named
