"""Making a move: choosing it, filling it in, sending it, and taking it back."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from pydantic_core import to_jsonable_python

from kolvir.base.errors import Refused, Stale
from kolvir.base.words import fold
from kolvir.core.commands import Command
from kolvir.core.fields import field_specs, word_for
from kolvir.core.forms import Fields, to_form_fields
from kolvir.core.prompts import Prompt
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.discord.board import answer_key, stands
from kolvir.discord.controls import (
    MOST_OPTIONS,
    Button,
    Dialog,
    Menu,
    Option,
    batches,
    bold,
    digest,
    messages,
    page_label,
)
from kolvir.discord.forms import Form
from kolvir.discord.taps import Answer, Handler, Reply, Tap, say
from kolvir.discord.text import clipped, escaped
from kolvir.features.cast.additions import AddCast
from kolvir.features.pages.folders.move_in import MoveIn
from kolvir.features.pages.writing import RestorePage
from kolvir.features.talk.lines import CorrectLine, EditLine, Overhear, TakeBackLine
from kolvir.table.referee import summary_of

QUESTION = "q"
"""Begins a `once` that is the number of a standing question."""
_KEPT_FORMS = 10
_FOR_THE_WEB = (CorrectLine, TakeBackLine, EditLine, Overhear, RestorePage, MoveIn, AddCast)
"""These take a line's number, a page's old version or files, which only the web can supply."""
_MOVED_ON = "Play has moved on, and that is no longer asked. /moves shows what you can do now."


class Unsent(Value):
    """A claim's half-filled forms, the latest last."""

    forms: dict[str, dict[str, list[str]]] = {}  # noqa: RUF012


def by_mark(prompts: Iterable[Prompt]) -> dict[str, Prompt]:
    """By a short id for buttons, which holds while the prompt would send the same thing."""
    seen, marked = Counter[str](), {}
    for one in prompts:
        same = digest(one.verb, one.label, one.actor, to_jsonable_python(dict(one.settled)))
        marked[digest(same, seen[same])] = one
        seen[same] += 1
    return marked


def actor_mark(actor: str) -> str:
    return actor and digest(actor)


def words_of(prompt: Prompt) -> str:
    return prompt.words or " ".join((prompt.command.__doc__ or "").split())


def _described(prompt: Prompt, view: View) -> str:
    """A prompt with no words of its own is described by what it settles, such as whose sheet."""
    names = []
    for spec in () if prompt.words else field_specs(prompt.command, prompt.settled):
        labels = {**view.cast(), **spec.options(view)}
        names.append(labels.get(word_for(prompt.settled[spec.name]), ""))
    return ". ".join(filter(None, [*names, words_of(prompt)]))


def list_moves(tap: Tap, who: str = "", search: str = "") -> Reply:
    seat, actor = tap.seat.pinned(), _actor(tap, who)
    usable = (one for one in seat.prompts(actor) if not issubclass(one.command, _FOR_THE_WEB))
    marked = sorted(by_mark(usable).items(), key=lambda pair: not pair[1].asked)
    view = seat.view_for(actor)
    options = [Option(mark, one.label, _described(one, view)) for mark, one in marked]
    options = [one for one in options if fold(search) in fold(f"{one.label} {one.hint}")]
    lists = batches(options, MOST_OPTIONS)
    spans = [f"{part[0].label} … {part[-1].label}" for part in lists]
    menus = [
        Menu(spans[at] if lists[1:] else "Choose", tap.id("pick", tap.once, who, at), part)
        for at, part in enumerate(lists)
    ]
    if not seat.view.is_gm:
        returned = {key: one.command for key, one in seat.returned.items()}
        for kind, label, commands in (
            ("back", "Take back what waits for the GM", seat.sent),
            ("again", "Change and send again what came back", returned),
        ):
            listed = [Option(k, summary_of(one, seat.view)) for k, one in commands.items()]
            if listed:
                menus.append(Menu(label, tap.id(kind, tap.once), tuple(listed[-MOST_OPTIONS:])))
    name = seat.view.name(actor) if actor else "you"
    words = f"What will {name} do?" if options else f"No such move is open to {name} now."
    return Reply(messages(escaped(words), menus))


def send(tap: Tap, command: Command, key: str, actor: str = "") -> Reply:
    sent = tap.seat.send(command, key, actor)
    if sent.is_done:
        return say("Sent.", is_receipt=True)
    if tap.seat.view.is_gm:
        return say("Its draft is in your direct messages.", is_receipt=True)
    back = Button("Take it back", tap.id("back", digest(sent.key)))
    return Reply(messages("Sent. It waits for the GM.", [back]))


def _pick(tap: Tap, once: str, who: str, _menu: str) -> Answer:
    marks = by_mark(tap.seat.prompts(_actor(tap, who)))
    mark = next((mark for mark in marks if digest(mark) == tap.picked), "")
    return _move(replace(tap, picked=""), once, who, mark)


def _move(tap: Tap, once: str, who: str, mark: str, step: str = "") -> Answer:
    """Takes a move one step on: opens its form, keeps what was filled in, or sends it.

    `once` names the question or menu that offered it, so that it is sent once from there.
    `step` is a page of its form, or else the digest of all that the Send button stood under.
    """
    is_question, actor = once.startswith(QUESTION), _actor(tap, who)
    key = answer_key(tap.claim, once.removeprefix(QUESTION) if is_question else f"{once}/{mark}")
    if tap.seat.sent_under(key):
        raise Stale("You have sent that already, so nothing more was sent.")
    seat = tap.seat.pinned()
    prompt = by_mark(seat.prompts(actor)).get(mark)
    if prompt is None or (is_question and not _is_asked(tap, once, prompt)):
        raise Stale(_MOVED_ON)
    place = once, who, mark
    filled = _unsent(tap).get("/".join(place), {})
    form = Form(prompt, seat.view_for(actor), filled)
    if why := form.too_much:
        if tap.entered:
            raise Refused(f"{why} It needs the web: see /link.")
        return tap.needs_web(why)
    if tap.picked:
        menu = form.lone_menu
        words = [one.word for one in menu.options if one.value == tap.picked] if menu else []
        if not (menu and words):
            raise Stale("That is not one of the choices now.")
        form = replace(form, filled={menu.name: words})
    elif tap.entered:
        form = form.after(tap.entered)
        _keep(tap, place, form.filled)
        if not form.is_one_dialog:
            return _review(tap, place, form)
    elif form.inputs and step != _seen(form):
        return _opened(tap, place, form, step)
    try:
        reply = send(tap, form.command(), key, actor)
    except Refused as refused:
        if not (tap.entered or step):
            raise
        return _review(tap, place, form, str(refused))
    if filled or tap.entered:
        _keep(tap, place, None)
    for returned in seat.returned:
        if digest(returned) == once:
            tap.seat.discard(returned)
    return reply


def _is_asked(tap: Tap, once: str, prompt: Prompt) -> bool:
    return prompt.asked and stands(tap.records, tap.claim, once.removeprefix(QUESTION))


def _opened(tap: Tap, place: tuple[str, ...], form: Form, step: str) -> Answer:
    if not step and (form.is_one_dialog or (form.wants_words and not form.filled)):
        step = "0"
    if step.isdecimal() and int(step) < len(form.pages):
        return Dialog(form.prompt.label, tap.id("move", *place, step), form.pages[int(step)])
    return _review(tap, place, form)


def _review(tap: Tap, place: tuple[str, ...], form: Form, refusal: str = "") -> Reply:
    prompt = form.prompt
    name = f"{form.view.name(prompt.actor)}: " if prompt.actor else ""
    lines = [bold(name + prompt.label), escaped(_described(prompt, form.view)), "", *form.lines()]
    if refusal:
        lines += ["", f"**Not sent.** {escaped(refusal)}"]
    buttons = [
        Button(f"Change: {page_label(page)}", tap.id("move", *place, at))
        for at, page in enumerate(form.pages)
    ]
    buttons.append(Button("Send", tap.id("move", *place, _seen(form)), is_main=True))
    return Reply(messages("\n".join(lines), buttons))


def _seen(form: Form) -> str:
    return "s" + digest(list(form.lines()))


def _take_back(tap: Tap, mark: str) -> Reply:
    waiting = tap.seat.sent
    key = next((key for key in waiting if digest(key) == (tap.picked or mark)), None)
    if key is None:
        raise Stale("That no longer waits for the GM.")
    summary = summary_of(waiting[key], tap.seat.view)
    tap.seat.withdraw(key)
    again = " /moves lets you change it and send it again." * (key in tap.seat.returned)
    return say(f"Taken back: {clipped(summary, 300)}\n{again}")


def _send_again(tap: Tap, _once: str) -> Answer:
    """A returned move's words go into a fresh form, since what it settled may be out of date."""
    returned = tap.seat.returned
    key = next((key for key in returned if digest(key) == tap.picked), None)
    if key is None:
        raise Stale("That is no longer in your hands.")
    command = returned[key].command
    marked = by_mark(tap.seat.prompts("", [command.verb()]))
    if not marked:
        raise Refused(f"“{command.label}” is not open just now.")

    def likeness(mark: str) -> int:
        return sum(getattr(command, k) == value for k, value in marked[mark].settled.items())

    mark = max(marked, key=likeness)
    names = [spec.name for spec in marked[mark].open_fields()]
    place = digest(key), "", mark
    _keep(tap, place, to_form_fields(type(command), dict(command), only=names))
    return _move(replace(tap, picked=""), *place)


def _actor(tap: Tap, who: str) -> str:
    actor = next((one for one in tap.seat.view.cast() if actor_mark(one) == who), "")
    if who and not actor:
        raise Stale("That character is no longer in play.")
    return actor


def _unsent(tap: Tap) -> dict[str, dict[str, list[str]]]:
    return (tap.records.get(Unsent, tap.claim.id) or Unsent()).forms


def _keep(tap: Tap, place: tuple[str, ...], filled: Fields | None) -> None:
    name = "/".join(place)
    forms = [(key, fields) for key, fields in _unsent(tap).items() if key != name]
    if filled is not None:
        forms.append((name, dict(filled)))
    tap.records.put(Unsent(forms=dict(forms[-_KEPT_FORMS:])), tap.claim.id, tap.claim.campaign)


HANDLERS: Mapping[str, Handler] = {
    "moves": list_moves,
    "pick": _pick,
    "move": _move,
    "back": _take_back,
    "again": _send_again,
}
