"""The GM's buttons: accepting a draft, editing it, sending it back, and undoing a ruling."""

from collections.abc import Iterator, Mapping

from kolvir.api.drafts import Amending, amend, send_back
from kolvir.base.errors import Refused, Stale
from kolvir.core.views import EVERYONE
from kolvir.discord.board import stands
from kolvir.discord.controls import (
    IN_A_DIALOG,
    MOST_OPTIONS,
    Button,
    Dialog,
    Entered,
    Input,
    Option,
    digest,
    has_strays,
    messages,
    page_label,
    pages,
)
from kolvir.discord.drafts import EDITS, ShownDraft
from kolvir.discord.taps import Answer, Handler, Reply, Tap, say
from kolvir.discord.text import escaped
from kolvir.table.queue import STALE

_MOST_OTHERS = (IN_A_DIALOG - 1) * MOST_OPTIONS
"""Their menus must share one dialog with the words."""
_NOTE = Input("note", "Your note", "Say why, if you like.", is_long=True)


def offer_undo(tap: Tap) -> Reply:
    entries = tap.seat.desk.table.undoable()
    if not entries:
        raise Refused("There is nothing to undo.")
    lines = ["This takes back:", *(f"• {escaped(one.ruling.headline)}" for one in entries)]
    undo = tap.id("undo", tap.once, entries[-1].number, entries[0].number)
    return Reply(messages("\n".join(lines), [Button("Undo", undo, is_main=True)]))


def _undo(tap: Tap, once: str, back_to: str, latest: str) -> Reply:
    tap.seat.desk.undo(int(back_to), int(latest), once)
    return say("Undone.")


def _waiting(tap: Tap, mark: str) -> ShownDraft:
    seat = tap.seat.pinned()
    for key, draft in seat.desk.drafts().items():
        if digest(key) == mark:
            return ShownDraft(draft, seat.view)
    raise Stale("That draft has been dealt with already, so nothing was sent.")


def _as_read(tap: Tap, number: str, mark: str, version: str) -> ShownDraft:
    shown = _waiting(tap, mark)
    if shown.version != version or not stands(tap.records, tap.claim, number):
        raise Stale(STALE)
    return shown


def _accept(tap: Tap, number: str, mark: str, version: str) -> Reply:
    draft = _as_read(tap, number, mark, version).draft
    tap.seat.desk.table.approve(draft.intent.key, draft.digest, draft.intent.amendment)
    return say("Accepted.", is_receipt=True)


def _keep(tap: Tap, number: str, mark: str, version: str) -> Reply:
    draft = _as_read(tap, number, mark, version).draft
    amend(tap.seat.desk, draft.intent.key, Amending(kept=True))
    return say("Kept for the turn.", is_receipt=True)


def _send_back(tap: Tap, number: str, mark: str) -> Answer:
    intent = _waiting(tap, mark).draft.intent
    if not tap.entered and not stands(tap.records, tap.claim, number):
        raise Stale(STALE)
    if not tap.entered and not intent.by_gm:
        return Dialog("Send it back", tap.id("return", number, mark), (_NOTE,))
    send_back(tap.seat.desk, intent.key, "".join(_NOTE.read(tap.entered or {}) or ()).strip())
    return say("Sent back.", is_receipt=True)


def _edit(tap: Tap, number: str, mark: str, part: str, page: str = "") -> Answer:
    """An edit accepts nothing, so it is kept even if the draft changed while she typed."""
    shown = _waiting(tap, mark)
    inputs = list(_inputs(shown, part))
    if tap.entered:
        edits = _edits(shown, part, inputs, tap.entered)
        if edits != Amending():
            amend(tap.seat.desk, shown.draft.intent.key, edits)
        if len(pages(inputs)) == 1:
            return say("The draft is shown again with your changes.", is_receipt=True)
        page = ""
    dialogs = [
        Dialog(EDITS[part], tap.id("edit", number, mark, part, at), one)
        for at, one in enumerate(pages(one for one in inputs if one.fits))
    ]
    too_long = [one.label for one in inputs if not one.fits]
    if page and int(page) < len(dialogs):
        return dialogs[int(page)]
    if len(dialogs) == 1 and not too_long:
        return dialogs[0]
    notes = [
        tap.needs_web(f"“{label}” is too long for Discord’s forms.").messages[0].text
        for label in too_long
    ]
    buttons = [Button(page_label(one.inputs), one.id) for one in dialogs]
    return Reply(messages("\n".join([f"**{EDITS[part]}**", *notes]), buttons))


def _inputs(shown: ShownDraft, part: str) -> Iterator[Input]:
    draft = shown.draft
    if part == "words":
        for who, words in shown.audiences.items():
            label = f"{shown.name(who)} is told"
            yield Input(who, label, "Empty tells them nothing.", (words,), is_long=True)
    elif part == "calls":
        for call in draft.advised.calls:
            options = tuple(Option(*pair) for pair in call.options.items())
            options = options if call.kind == "choice" else ()
            advice = call.options.get(call.advised, call.advised)
            hint = advice and f"The rules advise: {advice}"
            yield Input(call.key, call.label, hint, (call.value,), options)
    elif part == "shown":
        for who in shown.audiences:
            lines = {n: line for n, line in shown.switches.items() if line.audience == who}
            options = tuple(Option(line.id, f"({n}) {line.words}") for n, line in lines.items())
            held = tuple(line.id for line in lines.values() if draft.is_shown(line))
            if options:
                label = f"{shown.name(who)} is shown"
                yield Input(who, label, "Untick what you withhold.", held, options, many=True)
    else:
        cast = sorted(shown.view.cast(), key=lambda who: not shown.view.is_played(who))
        others = [who for who in (EVERYONE, *cast) if who not in shown.audiences][:_MOST_OTHERS]
        yield Input("words", "Their words", required=True, is_long=True)
        if options := tuple(Option(who, shown.name(who)) for who in others):
            yield Input("who", "Who else", options=options, many=True)


def _edits(shown: ShownDraft, part: str, inputs: list[Input], entered: Entered) -> Amending:
    """Only what she changed, since the rest may be an earlier draft's."""
    if has_strays(entered, inputs):
        raise Stale(STALE)
    read = ((one, one.read(entered, only_changed=True)) for one in inputs)
    changed = {one.name: words for one, words in read if words is not None}
    if part == "words":
        return Amending(tellings={who: words[0] for who, words in changed.items()})
    if part == "calls":
        typed = {key: words[-1] for key, words in changed.items() if words}
        return Amending(calls=typed)
    if part == "shown":
        lines = (line for line in shown.switches.values() if line.audience in changed)
        ticks = {line: line.id in changed[line.audience] for line in lines}
        flipped = {line.id: on for line, on in ticks.items() if on != shown.draft.is_shown(line)}
        return Amending(shown=flipped)
    if not (changed.get("who") and changed.get("words")):
        raise Refused("Choose who else is told, and give their words.")
    return Amending(tellings=dict.fromkeys(changed["who"], changed["words"][0]))


HANDLERS: Mapping[str, Handler] = {
    "accept": _accept,
    "keep": _keep,
    "return": _send_back,
    "edit": _edit,
    "undo": _undo,
}
