"""All that a view can do now, as prompts."""

from collections.abc import Iterable
from dataclasses import replace

from kolvir.core.acting import cannot_act
from kolvir.core.commands import By, Command
from kolvir.core.fields import field_specs
from kolvir.core.prompts import NeverAsked, Prompt
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import Role, View
from kolvir.features.post.commands import closed_turn
from kolvir.table.referee import is_deed
from kolvir.table.registry import commands_of, prompters_of

_SENDS = {Role.GM: By.GM, Role.PLAYER: By.CHARACTER}


def prompts_for(book: AnyBook, view: View, verbs: Iterable[str] | None = None) -> list[Prompt]:
    """The view's prompts for those verbs, or with None for all, in the order of the menus."""
    return _gathered(book, view, verbs, only_asked=False)


def questions_for(book: AnyBook, view: View, verbs: Iterable[str] | None = None) -> list[Prompt]:
    """Those of `prompts_for` that the game waits for."""
    prompters, verbs = prompters_of(book), commands_of(book) if verbs is None else verbs
    # A plain form is never asked.
    asking = (v for v in verbs if v in prompters and not isinstance(prompters[v], NeverAsked))
    return _gathered(book, view, asking, only_asked=True)


def _gathered(
    book: AnyBook, view: View, verbs: Iterable[str] | None, only_asked: bool
) -> list[Prompt]:
    commands = commands_of(book)
    wanted = commands.values() if verbs is None else map(commands.__getitem__, verbs)
    return [
        prompt
        for command in wanted
        if _is_open(book, command, view)
        for prompt in view.worked_out(_prompts, book, command, only_asked)
    ]


def _is_open(book: AnyBook, command: type[Command], view: View) -> bool:
    if command.by is not _SENDS.get(view.role) or command.internal:
        return False
    # The GM may overrule the rest.
    if not view.me or view.by_gm or command.paperwork:
        return True
    is_helpless = is_deed(command) and bool(view.worked_out(why_helpless, book))
    return not (is_helpless or view.worked_out(closed_turn))


def why_helpless(view: View, book: AnyBook) -> str | None:
    return cannot_act(book, view, view.me)


def _prompts(view: View, book: AnyBook, command: type[Command], only_asked: bool) -> list[Prompt]:
    if not command.offered(view):
        return []
    prompter = prompters_of(book).get(command.verb())
    given = prompter(view) if prompter else [Prompt(command)]
    wanted = (_completed(one, command, view) for one in given if one.asked or not only_asked)
    return [prompt for prompt in wanted if _can_be_filled(prompt, view)]


def _completed(prompt: Prompt, command: type[Command], view: View) -> Prompt:
    unsettled = (spec for spec in field_specs(command) if spec.name not in prompt.settled)
    seen = {s.name: s.unasked.of(view) for s in unsettled if s.unasked and s.unasked.of}
    return replace(
        prompt,
        # The book's own version of a shared command has the book's fields.
        command=command,
        label=prompt.label or command.label,
        settled={**prompt.settled, **seen},
        actor=view.me if view.by_gm else "",
    )


def _can_be_filled(prompt: Prompt, view: View) -> bool:
    return all(prompt.has_choice(spec, view) for spec in prompt.open_fields() if spec.required)
