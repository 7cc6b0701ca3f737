"""A seat sends a command, takes one back, or marks its story as read."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.base.errors import Refused
from kolvir.core.commands import Command
from kolvir.core.forms import read_form
from kolvir.core.views import Role
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, Visit
from kolvir.web.composer import addressed
from kolvir.web.pages.log import whole_number
from kolvir.web.parameters import Filled, FilledForm, PostedForm
from kolvir.web.renderer import safe_next
from kolvir.web.ui import Query, posted_fields
from kolvir.web.viewer import base_of

router = APIRouter()


def go_back(request: Request, visit: Visit, form: Query, said: str = "") -> Response:
    return responses.done(request, safe_next(visit.base, form.get("_next", "")), said)


def _submit(request: Request, visit: Visit, form: Query, command: Command) -> Response:
    seat = visit.seat
    actor = seat.seen_as or form.get("_actor", "")
    # The same form sent from the same drawing of a page is the same command, however often.
    key = repr((whole_number(form, "_turn"), actor, command.verb(), command.model_dump_json()))
    sent = seat.send(command, key, actor)
    if (again := form.get("_again")) and not seat.seen_as:
        seat.discard(again)
    if sent.is_done and (result := command.leads_to()):
        return responses.done(
            request, f"{visit.base}/page/{result[0]}?{urlencode(result[1])}", "Done."
        )
    if sent.is_done:
        return go_back(request, visit, form, "Done.")
    if seat.role is Role.GM:
        home, wanted = f"{base_of(seat)}/", form.get("_next", "")
        # Her table stays narrowed as it was.
        to = safe_next(base_of(seat), wanted) if wanted.startswith(f"{home}?") else home
        return responses.done(request, to, "The draft is ready.")
    return go_back(request, visit, form, "Sent to the GM.")


@router.post("/do/{verb}")
def send(request: Request, visit: CurrentVisit, verb: str, filled: FilledForm) -> Response:
    command, form = visit.seat.command(verb), filled.form
    try:
        if filled.error:
            raise Refused(filled.error)
        return _submit(
            request, visit, form, read_form(command, posted_fields(form), tick_boxes=True)
        )
    except Refused as refused:
        if responses.is_script(request):
            raise
        asked = Query([("_verb", verb)])
        return responses.page(visit.viewer(), "form", asked, form, {"error": str(refused)}, 422)


@router.post("/speak")
def speak(request: Request, visit: CurrentVisit, form: PostedForm) -> Response:
    """A player's box, where the choice of hearers decides the verb."""
    verb, fields = addressed(visit.seat.view, form)
    return send(request, visit, verb, Filled(fields))


@router.post("/withdraw")
def withdraw(request: Request, visit: CurrentVisit, form: PostedForm) -> Response:
    visit.seat.withdraw(form.get("key", ""))
    return go_back(request, visit, form, "Taken back.")


@router.post("/discard")
def discard(request: Request, visit: CurrentVisit, form: PostedForm) -> Response:
    visit.seat.discard(form.get("key", ""))
    return go_back(request, visit, form, "Thrown away.")


@router.post("/seen")
def mark_seen(request: Request, visit: CurrentVisit, form: PostedForm) -> Response:
    visit.seat.mark_seen(whole_number(form, "number"))
    return go_back(request, visit, form)
