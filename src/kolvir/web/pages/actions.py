"""The plain forms, made from the commands; the settings; and the rules to look up."""

import inspect

from kolvir.core.acting import cannot_act
from kolvir.core.cast import CAST
from kolvir.core.commands import By, Command
from kolvir.core.views import Role, View
from kolvir.features.mend.commands import Mend
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.table.referee import is_deed
from kolvir.table.registry import commands_of
from kolvir.web.inputs import grows
from kolvir.web.page import ALL, PLAYING, Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Look, NotHere


def command_for(look: Look, verb: str) -> type[Command]:
    """The command of that name, if this kind of seat may send it from a form."""
    command = commands_of(look.book).get(verb)
    if command is None or command is Mend or look.view.role is Role.PROJECTOR:
        raise NotHere
    if command.by is By.GM and not look.view.is_gm:
        raise NotHere
    return command


def menu(look: Look, view: View) -> list[type[Command]]:
    """What a view can do now."""
    by = {Role.GM: By.GM, Role.PLAYER: By.CHARACTER}.get(view.role)
    commands = commands_of(look.book).values()
    # The GM is offered everything, since she may overrule the warning.
    helpless = view.me and not view.by_gm and cannot_act(look.book, view, view.me)
    able = (one for one in commands if not (helpless and is_deed(one)))
    return [one for one in able if one.by is by and one.listed and one.offered(view)]


def attempt(look: Look, view: View) -> str:
    """The verb that takes what a character tries in plain words."""
    own = commands_of(look.book).get(look.book.attempt)
    return own.verb() if own and view.me and own.offered(view) else SayWhatYouTry.verb()


def about(command: type[Command]) -> str:
    return " ".join(inspect.cleandoc(command.__doc__ or "").split())


def _actor(look: Look, query: Query) -> str:
    actor = query.get("_actor", "") if look.view.is_gm else ""
    if actor and look.view.facts.get(CAST, actor) is None:
        raise NotHere
    return actor


def _actions(look: Look, query: Query) -> Context:
    actor = _actor(look, query)
    view = look.view.acting_for(actor) if actor else look.view
    return {
        "actor": actor,
        "attempt": attempt(look, view),
        "menu": [(one, about(one)) for one in menu(look, view)],
    }


def _form(look: Look, query: Query) -> Context:
    command = command_for(look, query.get("_verb", ""))
    actor = _actor(look, query) if command.by is By.CHARACTER else ""
    return {
        "command": command,
        "about": about(command),
        "actor": actor,
        "grows": grows(command),
        "needs_actor": look.view.is_gm and command.by is By.CHARACTER and not actor,
        "heading": command.label,
    }


def _settings(look: Look, query: Query) -> Context:
    return {"settings": look.view.facts.one(look.book.settings_shelf)}


def _rules(look: Look, query: Query) -> Context:
    return {"blocks": look.book.reference(look.view.facts.one(look.book.settings_shelf))}


PAGES = (
    Page("actions", "Actions", "actions.html", _actions, PLAYING, menu="main", key="d"),
    Page("form", "Action", "form.html", _form, PLAYING, passing=True),
    Page("rules", "Rules", "rules.html", _rules, ALL, menu="more", key="r"),
    Page("settings", "Settings", "settings.html", _settings, menu="more", passing=True),
)
