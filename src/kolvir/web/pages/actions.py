"""The plain forms, made from the commands, and their menu."""

import inspect

from kolvir.base.errors import NotFound
from kolvir.core.cast import CAST
from kolvir.core.commands import By, Command
from kolvir.core.prompts import Prompt
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import View
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.table.prompts import prompts_for
from kolvir.table.registry import commands_of
from kolvir.web.inputs import grows
from kolvir.web.page import PLAYING, Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


def menu(viewer: Viewer, view: View) -> list[type[Command]]:
    """The commands that a view can send now as plain forms."""
    listed = [verb for verb, command in commands_of(viewer.book).items() if command.listed]
    return list(dict.fromkeys(one.command for one in prompts_for(viewer.book, view, listed)))


def attempt(view: View, book: AnyBook) -> str:
    """The verb that takes what a character tries in plain words, or "" if none is open."""
    verbs = filter(None, [book.attempt, SayWhatYouTry.verb()])
    return next((prompt.verb for prompt in prompts_for(book, view, verbs)), "")


def about(command: type[Command]) -> str:
    return " ".join(inspect.cleandoc(command.__doc__ or "").split())


def _actor(viewer: Viewer, query: Query) -> str:
    actor = query.get("_actor", "") if viewer.view.is_gm else ""
    if actor and viewer.view.facts.get(CAST, actor) is None:
        raise NotFound
    return actor


def _actions(viewer: Viewer, query: Query) -> Context:
    actor = _actor(viewer, query)
    view = viewer.view.acting_for(actor) if actor else viewer.view
    return {
        "actor": actor,
        "attempt": attempt(view, viewer.book),
        "menu": [(one, about(one)) for one in menu(viewer, view)],
    }


def _form(viewer: Viewer, query: Query) -> Context:
    command = viewer.command(query.get("_verb", ""))
    actor = _actor(viewer, query) if command.by is By.CHARACTER else ""
    view = viewer.view.acting_for(actor) if actor else viewer.view
    own = prompts_for(viewer.book, view, [command.verb()])
    lone = own[0] if len(own) == 1 else Prompt(command)
    # The GM keeps all the choices, since she may overrule.
    choices = lone.choices if viewer.view.me else {}
    return {
        "prompt": Prompt(command, choices=choices, suggested=lone.suggested, actor=actor),
        "command": command,
        "about": about(command),
        "actor": actor,
        "grows": grows(command),
        "needs_actor": viewer.view.is_gm and command.by is By.CHARACTER and not actor,
        "page_title": command.label,
    }


PAGES = (
    Page("actions", "Actions", "actions.html", _actions, PLAYING, menu="main", key="d"),
    Page("form", "Action", "form.html", _form, PLAYING, passing=True),
)
