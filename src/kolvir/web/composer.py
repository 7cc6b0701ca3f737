"""A player's one box: whom their words can go to, and the command that each choice stands for."""

from collections.abc import Iterator
from urllib.parse import quote

from kolvir.base.errors import Refused
from kolvir.base.words import listed
from kolvir.core.prompts import Choice
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import View
from kolvir.features.post.commands import SendOrders, running
from kolvir.features.talk.commands import NoteToGm
from kolvir.features.talk.scenes import joined
from kolvir.features.talk.speech import Say, Whisper, guise_towards, guises_towards
from kolvir.table.prompts import prompts_for, why_helpless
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
_TO_GM = (
    Choice(SendOrders.verb(), "The GM alone: sealed orders", group="The GM"),
    Choice(NoteToGm.verb(), "The GM alone: a note", group="The GM"),
)
_WHISPER = f"{Whisper.verb()}:"
_GROUPS = {"scene": "Aloud", "talk": "In private", "call": "By Trump"}
"""composer.js finds the private ones by these headings."""


def composer(viewer: Viewer, query: Query) -> Context:
    view, book, turn = viewer.view, viewer.book, running(viewer.view.facts)
    can_seal = bool(prompts_for(book, view, [SendOrders.verb()]))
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


def _addressees(view: View, book: AnyBook, verb: str) -> Iterator[Choice]:
    for prompt in prompts_for(book, view, [verb]):
        for spec in prompt.open_fields():
            if spec.name == _ADDRESSED_BY[verb]:
                yield from prompt.choices_for(spec, view) or ()


def _aloud(view: View, book: AnyBook) -> list[Choice]:
    scenes, choices = joined(view, "scene", "talk", "call"), []
    for one in _addressees(view, book, Say.verb()):
        scene, label = scenes.get(one.value), one.label
        # Names come first, since a phone shows only the start.
        if scene and scene.kind != "call":
            who = "The whole table" if scene.public else listed(scene.others) or "Nobody else"
            label = f"{who} · {scene.title}"
        group = _GROUPS[scene.kind if scene else "scene"]
        choices.append(Choice(f"{Say.verb()}:{one.value}", label, group=group))
    return choices


def _whispers(view: View, book: AnyBook) -> list[Choice]:
    choices, hearers = [], list(_addressees(view, book, Whisper.verb()))
    guises = guises_towards(view, [one.value for one in hearers])
    for one in hearers:
        value, label = f"{_WHISPER}{one.value}", f"{one.label}, in a whisper"
        if guise := guises.get(one.value):
            value, label = f"{value}:{quote(guise)}", f"{label} as {guise}"
        choices.append(Choice(value, label))
    return choices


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
