"""The GM notes that a letter has gone to a player who does not come to the table."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, GmDesk, PostedForm
from kolvir.web.pages.log import whole_number
from kolvir.web.pages.post import player_seat

router = APIRouter()


@router.post("/letter-sent")
def letter_sent(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    viewer = visit.viewer()
    seat = player_seat(viewer, form.get("who", ""))
    latest = [told.number for told in desk.table.story(seat.character)[:1]]
    desk.table.mark_seen(seat, min(whole_number(form, "number"), max(latest, default=0)))
    return responses.done(request, f"{viewer.base}/page/post", "Marked as sent.")
