"""Reads the GM's edits from a draft's form."""

from kolvir.base.errors import Refused
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts
from kolvir.core.from_text import whole_number
from kolvir.core.values import WORDS_LIMIT
from kolvir.core.views import EVERYONE
from kolvir.store.records import Amendment
from kolvir.table.proposal import Proposal
from kolvir.web.ui import Query

_LARGEST_CALL = 1_000_000


def amendment_from(form: Query, proposal: Proposal, truth: Facts) -> Amendment:
    """What the GM changed on this form. The rest follows the draft and her earlier edits."""
    earlier = proposal.intent.amendment
    calls, words = _calls(proposal, form), _words(truth, proposal, form)
    note = _tidy(form.get("note", earlier.note))
    for prefix, texts in {"tell.": words, "call.": calls, "": {"note": note}}.items():
        if key := next((key for key in texts if len(texts[key]) > WORDS_LIMIT), None):
            raise Refused(f"That is too long. The most is {WORDS_LIMIT} characters.", prefix + key)
    return earlier.but(
        calls=calls,
        words=words,
        shown=_switches(proposal, words, form),
        note=note,
        basis=form.get("basis", "")[: len(proposal.basis)] or proposal.basis,
    )


def words_to_send(form: Query) -> list[str]:
    """The words that the GM typed on this form and that its button would send to a player."""
    tellings = ["also-words", *(name for name in form if name.startswith("tell."))]
    names = ["note"] if form.get("answer") == "set aside" else tellings
    return [words for name in names if (words := _changed(form, name))]


def _calls(proposal: Proposal, form: Query) -> dict[str, str]:
    calls = dict(proposal.intent.amendment.calls)
    for call in proposal.advised.calls:
        word = _changed(form, f"call.{call.key}")
        if word is None:
            continue
        if call.kind == "number":
            word = str(_number(word, call.label, f"call.{call.key}"))
        calls[call.key] = word
        if word == call.advised:
            del calls[call.key]
    return calls


def _number(word: str, label: str, field: str) -> int:
    try:
        number = whole_number(word)
    except ValueError as error:
        raise Refused(f"{label}: {error}", field) from None
    if abs(number) > _LARGEST_CALL:
        raise Refused(f"{label}: this is too large. The most is {_LARGEST_CALL}.", field)
    return number


def _words(truth: Facts, proposal: Proposal, form: Query) -> dict[str, str]:
    words = dict(proposal.intent.amendment.words)
    audiences = (EVERYONE, *truth.all(CAST))
    for audience in audiences:
        if (typed := _changed(form, f"tell.{audience}")) is not None:
            words[audience] = typed
            if typed == proposal.advised.tellings.get(audience, ""):
                del words[audience]
    also = _tidy(form.get("also-words", ""))
    if also and form.get("also") in audiences:
        words[form["also"]] = also
    elif also and also not in words.values():
        raise Refused("Choose who else is told those words.", "also")
    return words


def _switches(proposal: Proposal, words: dict[str, str], form: Query) -> dict[str, bool]:
    """The draft's lines that the GM showed or withheld by hand, against what her words imply."""
    earlier, advised = proposal.intent.amendment, proposal.advised.tellings
    unswitched = Amendment(words=words)
    switches = dict(earlier.shown)
    # With no script the boxes do not follow her words, so only a changed one is her choice.
    in_step = form.getlist("switched") if form.get("basis") == proposal.basis else []
    for line in proposal.lines:
        if _changed(form, f"tell.{line.audience}") == "":
            switches.pop(line.id, None)
        was, ticked = form.get(f"was-show.{line.id}"), line.id in form.getlist("show")
        if was and (ticked != (was == "yes") or line.audience in in_step):
            switches[line.id] = ticked
            if ticked == line.is_shown(advised, unswitched):
                del switches[line.id]
    return switches


def _changed(form: Query, name: str) -> str | None:
    """What a field holds, if that is not what it was drawn with."""
    was = _tidy(form.get(f"was-{name}", ""))
    typed = _tidy(form.get(name, was))
    return None if typed == was else typed


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
