"""A seat sends a command, takes one back, or marks its story as read."""

import hashlib

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.base.errors import Refused
from kolvir.core.commands import Command
from kolvir.core.views import Role
from kolvir.table.state import RECENT
from kolvir.web import responses
from kolvir.web.auth import Posted, Seated, Visit
from kolvir.web.forms import read
from kolvir.web.pages.actions import command_for
from kolvir.web.pages.log import whole_number
from kolvir.web.renderer import after
from kolvir.web.ui import Query, posted_fields
from kolvir.web.viewer import base_of

router = APIRouter()


def back(request: Request, visit: Visit, form: Query, said: str = "") -> Response:
    return responses.done(request, after(visit.base, form.get("_next", "")), said)


def submit(request: Request, visit: Visit, form: Query, command: Command) -> Response:
    seat = visit.seat
    actor = visit.seen_as or form.get("_actor", "")
    # The same form sent from the same drawing of a page is the same command, however often.
    sent = (seat.id, whole_number(form, "_turn"), actor, command.verb(), command.model_dump_json())
    key = hashlib.sha256(repr(sent).encode()).hexdigest()[:24]
    ruled = visit.table.submit(seat, command, key, actor)
    if again := form.get("_again"):
        visit.table.discard(seat, again)
    if ruled:
        return back(request, visit, form, "Done.")
    if seat.role is Role.GM:
        return responses.done(request, f"{base_of(seat)}/", "The draft is ready.")
    return back(request, visit, form, "Sent to the GM.")


@router.post("/do/{verb}")
def send(request: Request, visit: Seated, verb: str, form: Posted) -> Response:
    command = command_for(visit.viewer(), verb)
    try:
        return submit(request, visit, form, read(command, posted_fields(form)))
    except Refused as refused:
        if responses.is_script(request):
            raise
        asked = Query([("_verb", verb)])
        return responses.page(visit.viewer(), "form", asked, form, {"error": str(refused)}, 422)


@router.post("/withdraw")
def withdraw(request: Request, visit: Seated, form: Posted) -> Response:
    if visit.seen_as:
        raise Refused("Only its player takes that back. You can send it back at your own seat.")
    visit.table.withdraw(visit.seat, form.get("key", ""))
    return back(request, visit, form, "Taken back.")


@router.post("/discard")
def discard(request: Request, visit: Seated, form: Posted) -> Response:
    if visit.seen_as:
        raise Refused("Only its player throws that away.")
    visit.table.discard(visit.seat, form.get("key", ""))
    return back(request, visit, form, "Thrown away.")


@router.post("/seen")
def mark_seen(request: Request, visit: Seated, form: Posted) -> Response:
    viewer = visit.viewer()
    number = min(
        [whole_number(form, "number"), *(told.number for told in viewer.story(RECENT)[:1])]
    )
    if viewer.view.me and not visit.seen_as and number != viewer.seen:
        visit.table.mark_seen(visit.seat, number)
    return back(request, visit, form)
