"""All that a view can do now, as prompts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kolvir.core.acting import cannot_act
from kolvir.core.commands import By, Command
from kolvir.core.fields import field_specs
from kolvir.core.prompts import Prompt
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import Role, View
from kolvir.features.post.commands import shut_out
from kolvir.table.referee import is_deed
from kolvir.table.registry import commands_of, prompters_of

_SENDS = {Role.GM: By.GM, Role.PLAYER: By.CHARACTER}


def prompts_for(book: AnyBook, view: View, verbs: Iterable[str] | None = None) -> list[Prompt]:
    """Those of some commands or of all, in the order of the menus."""
    commands = commands_of(book)
    wanted = commands.values() if verbs is None else map(commands.__getitem__, verbs)
    return [
        prompt
        for command in wanted
        if _is_open(book, command, view)
        for prompt in _prompts(book, command, view)
        if _can_be_filled(prompt, view)
    ]


def _is_open(book: AnyBook, command: type[Command], view: View) -> bool:
    if command.by is not _SENDS.get(view.role) or command.internal:
        return False
    # The GM may overrule these two.
    if (
        view.me
        and not view.by_gm
        and (shut_out(command, view) or (is_deed(command) and cannot_act(book, view, view.me)))
    ):
        return False
    return command.offered(view)


def _prompts(book: AnyBook, command: type[Command], view: View) -> Iterator[Prompt]:
    prompter = prompters_of(book).get(command.verb())
    for prompt in prompter(view) if prompter else [Prompt(command)]:
        unsettled = (spec for spec in field_specs(command) if spec.name not in prompt.settled)
        seen = {s.name: s.unasked.of(view) for s in unsettled if s.unasked and s.unasked.of}
        yield replace(
            prompt,
            # The book's own version of a shared command has the book's fields.
            command=command,
            label=prompt.label or command.label,
            settled={**prompt.settled, **seen},
            actor=view.me if view.by_gm else "",
        )


def _can_be_filled(prompt: Prompt, view: View) -> bool:
    needed = (spec for spec in prompt.open_fields() if spec.required)
    options = (prompt.choices_for(spec, view) for spec in needed)
    return all(choices is None or choices for choices in options)
