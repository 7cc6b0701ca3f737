"""A player's one box: whom their words can go to, and the command that each choice stands for."""

from urllib.parse import quote

from kolvir.base.errors import Refused
from kolvir.core.prompts import Choice
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import View
from kolvir.features.post.commands import SendOrders, running
from kolvir.features.talk.commands import NoteToGm
from kolvir.features.talk.speech import Say, Whisper, guise_towards
from kolvir.table.addressees import (
    NOTE_TO_GM,
    SEALED_ORDERS,
    Addressee,
    aloud,
    in_a_whisper,
    takes_orders,
)
from kolvir.table.prompts import why_helpless
from kolvir.web.page import Context
from kolvir.web.pages.actions import attempt
from kolvir.web.pages.home_screens import home_screens
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

_ADDRESSED_BY = {
    Say.verb(): "scene",
    Whisper.verb(): "to",
    NoteToGm.verb(): "",
    SendOrders.verb(): "",
}
"""The field of each verb that says who hears.

A choice of hearers is a verb, after a colon whom it is for, and after another any guise.
"""
_TO_GM = [Choice(one.verb, one.label, group="The GM") for one in (SEALED_ORDERS, NOTE_TO_GM)]
_WHISPER = f"{Whisper.verb()}:"
_GROUPS = {"scene": "Aloud", "talk": "In private", "call": "By Trump"}
"""composer.js finds the private ones by these headings."""


def composer(viewer: Viewer, query: Query) -> Context:
    view, book, turn = viewer.view, viewer.book, running(viewer.view.facts)
    can_seal = takes_orders(view, book)
    to_gm = _TO_GM if can_seal else _TO_GM[1:]
    hearers = [*view.worked_out(_aloud, book), *to_gm]
    return {
        "hearers": hearers,
        # In a turn by post, words that are sent without a thought must stay sealed.
        "usual": (to_gm if turn else hearers)[0].value,
        "whispers": view.worked_out(_whispers, book),
        "turn": turn,
        "can_seal": can_seal,
        "attempt": "" if turn else view.worked_out(attempt, book),
        "attempt_screen": "" if turn else _screen_for_words(viewer),
        "helpless": "" if turn else view.worked_out(why_helpless, book),
    }


def _screen_for_words(viewer: Viewer) -> str:
    return next((screen.name for screen, _ in home_screens(viewer) if screen.takes_words), "")


def _aloud(view: View, book: AnyBook) -> list[Choice]:
    return [
        Choice(_value(one), one.label, group=_GROUPS[one.scene.kind if one.scene else "scene"])
        for one in aloud(view, book)
    ]


def _whispers(view: View, book: AnyBook) -> list[Choice]:
    return [Choice(_value(one), one.label) for one in in_a_whisper(view, book)]


def _value(to: Addressee) -> str:
    return f"{to.verb}:{to.key}" + (f":{quote(to.guise)}" if to.guise else "")


def addressed(view: View, form: Query) -> tuple[str, Query]:
    """The verb that the box's fields stand for, and that command's own fields.

    A whisper to several is their choices with spaces between, or without script one more in `also`.
    """
    first, *more = form.get("hearers", "").split(" ")
    if first.startswith(_WHISPER):
        more += filter(None, [form.get("also", "")])
    if more and not all(one.startswith(_WHISPER) for one in (first, *more)):
        raise Refused("Only a whisper goes to several whom you choose.")
    fields = [field for choice in (first, *more) for field in _address(view, choice)]
    return first.partition(":")[0], Query([*form.multi_items(), *fields])


def _address(view: View, choice: str) -> list[tuple[str, str]]:
    verb, _, rest = choice.partition(":")
    whom, _, guise = rest.partition(":")
    field = _ADDRESSED_BY.get(verb)
    if field is None or (field and not whom):
        raise Refused("Choose who is to hear it.")
    if guise and guise != quote(guise_towards(view, whom)):
        raise Refused("They would no longer hear that in your disguise, so it was not sent.")
    return [(field, whom)] if field else []
