"""All that can be done and seen at a table: the rulebook's part, and what every book shares."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from kolvir.core.commands import Command
from kolvir.core.rulebook import AnyBook
from kolvir.core.screens import Screen
from kolvir.core.views import View
from kolvir.features.cast import commands as cast
from kolvir.features.chronicle import commands as publishing
from kolvir.features.mend import commands as mending
from kolvir.features.post import commands as post
from kolvir.features.secrets import commands as secrets
from kolvir.features.settings import commands as settings
from kolvir.features.talk import commands as talk
from kolvir.features.time import commands as shadow


@cache
def commands_of(book: AnyBook) -> Mapping[str, type[Command]]:
    commands: list[type[Command]] = [
        *book.commands(),
        *talk.COMMANDS,
        *secrets.COMMANDS,
        *shadow.commands(book),
        *post.COMMANDS,
        *publishing.COMMANDS,
        *cast.commands(book),
        *settings.commands(book),
        mending.Mend,
    ]
    by_verb = {command.verb(): command for command in commands}
    if twins := [command.verb() for command in commands if by_verb[command.verb()] is not command]:
        raise TypeError(f"{book.title} has two commands called {twins}")
    return by_verb


@cache
def screens_of(book: AnyBook) -> Sequence[Screen]:
    return [*book.screens(), *shadow.SCREENS]


def due(book: AnyBook, view: View) -> Sequence[Command]:
    return [*book.due(view), *post.due(view)]


def reprieves(book: AnyBook, view: View, undone: Collection[str]) -> Sequence[Command]:
    """What keeps a deadline from at once doing again what was undone, given those verbs."""
    pairs = ((command, command.reprieve()) for command in due(book, view))
    return [
        reprieve
        for command, reprieve in pairs
        if reprieve and (command.verb() in undone or reprieve.verb() in undone)
    ]
