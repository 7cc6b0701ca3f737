"""The GM's word: on drafts, on the log, and on who holds a seat."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.core.cast import CAST
from kolvir.core.values import LINE_LIMIT, WORDS_LIMIT
from kolvir.core.views import EVERYONE
from kolvir.reading.node import number
from kolvir.store.archive import SUFFIX
from kolvir.store.records import Amendment
from kolvir.table.errors import Refused
from kolvir.table.proposal import Proposal
from kolvir.web import answers
from kolvir.web.kit import Query
from kolvir.web.look import NotHere
from kolvir.web.pages.log import whole_number
from kolvir.web.routes.sending import back
from kolvir.web.visit import Gm, Posted, Visit

router = APIRouter()

_LARGEST_CALL = 1_000_000


@router.post("/draft")
def answer_draft(request: Request, visit: Gm, form: Posted) -> Response:
    table, key, answer = visit.table, form.get("key", ""), form.get("answer", "amend")
    proposal = table.drafts(as_read=True).get(key)
    if proposal is None:
        return back(request, visit, form, "That one has been dealt with.")
    if answer == "set aside":
        table.set_aside(key)
        return back(request, visit, form, "Set aside.")
    amendment = _amendment(visit, proposal, form)
    if answer == "accept":
        try:
            table.approve(key, form.get("digest", ""), amendment)
        except Refused:
            # She must read it again, with her edits in it.
            table.amend(key, amendment)
            raise
        return back(request, visit, form, "Ruled.")
    kept = {"keep": True, "reopen": False}.get(answer, amendment.kept)
    table.amend(key, amendment.but(kept=kept))
    return back(request, visit, form, "Kept for the turn." if answer == "keep" else "")


@router.post("/release")
def release(request: Request, visit: Gm, form: Posted) -> Response:
    pairs = (pair.partition(" ") for pair in form.getlist("draft"))
    visit.table.release({key: digest for key, _, digest in pairs})
    return back(request, visit, form, "The turn is released.")


@router.post("/undo")
def undo(request: Request, visit: Gm, form: Posted) -> Response:
    visit.table.undo(whole_number(form, "to"), whole_number(form, "latest"))
    return back(request, visit, form, "Undone.")


@router.post("/add-gm")
def add_gm(request: Request, visit: Gm, form: Posted) -> Response:
    label = " ".join(form.get("label", "").split())
    if not label or len(label) > LINE_LIMIT:
        raise Refused(f"Give the other GM a name, of {LINE_LIMIT} characters at most.")
    visit.table.add_gm(label)
    return back(request, visit, form, f"{label} has a seat.")


@router.post("/revoke")
def revoke(request: Request, visit: Gm, form: Posted) -> Response:
    seat = form.get("seat", "")
    if seat not in visit.table.state.seats:
        raise NotHere
    visit.table.revoke(seat)
    if seat == visit.seat.id:
        return answers.done(request, visit.table.state.seats[seat].link())
    return back(request, visit, form, "The old link is dead. Hand over the new one.")


@router.get("/export")
def export(visit: Gm) -> Response:
    name = f"{visit.table.campaign.title}{SUFFIX}"
    return answers.download(visit.table.exported(), name, "application/gzip")


def _amendment(visit: Visit, proposal: Proposal, form: Query) -> Amendment:
    """Only what she changed on this form, so that the rest follows the draft and earlier edits."""
    calls, words = _calls(proposal, form), _words(visit, proposal, form)
    if any(len(text) > WORDS_LIMIT for text in (*words.values(), *calls.values())):
        raise Refused(f"That is too long. The most is {WORDS_LIMIT} characters.")
    return proposal.intent.amendment.but(calls=calls, words=words)


def _calls(proposal: Proposal, form: Query) -> dict[str, str]:
    calls = dict(proposal.intent.amendment.calls)
    for call in proposal.advised.calls:
        word = _changed(form, f"call.{call.key}")
        if word is None:
            continue
        if call.kind == "number":
            value = number(word)
            if value is None or value.denominator != 1:
                raise Refused(f"{call.label}: “{word[:40]}” is not a whole number.")
            if abs(value) > _LARGEST_CALL:
                raise Refused(f"{call.label}: this is too large. The most is {_LARGEST_CALL}.")
            word = str(value)
        calls[call.key] = word
        if word == call.advised:
            del calls[call.key]
    return calls


def _words(visit: Visit, proposal: Proposal, form: Query) -> dict[str, str]:
    words = dict(proposal.intent.amendment.words)
    audiences = (EVERYONE, *visit.table.state.truth.all(CAST))
    for audience in audiences:
        if (typed := _changed(form, f"tell.{audience}")) is not None:
            words[audience] = typed
            if typed == proposal.advised.tellings.get(audience, ""):
                del words[audience]
    also = _tidy(form.get("also-words", ""))
    if also and form.get("also") in audiences:
        words[form["also"]] = also
    elif also and also not in words.values():
        raise Refused("Choose who else is told those words.")
    return words


def _changed(form: Query, name: str) -> str | None:
    """What a field holds, if that is not what it was drawn with."""
    was = _tidy(form.get(f"was-{name}", ""))
    typed = _tidy(form.get(name, was))
    return None if typed == was else typed


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
