"""A GM renames the campaign, or removes another GM."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.web import answers
from kolvir.web.forms import campaign_title
from kolvir.web.routes.sending import back
from kolvir.web.visit import Gm, Posted, house_of

router = APIRouter()


@router.post("/rename")
def rename(request: Request, visit: Gm, form: Posted) -> Response:
    house_of(request).rename(visit.table.campaign.id, campaign_title(form.get("title", "")))
    return back(request, visit, form, "Renamed.")


@router.post("/remove-gm")
def remove_gm(request: Request, visit: Gm, form: Posted) -> Response:
    house_of(request).remove_gm(visit.table, form.get("seat", ""), by=visit.seat)
    return answers.done(request, f"{visit.base}/page/seats", "Their seat is gone, and its link.")
