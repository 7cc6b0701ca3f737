"""A GM renames the campaign, or removes another GM."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.table.campaigns import campaign_title
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, GmDesk, PostedForm, campaigns_of
from kolvir.web.routes.commands import go_back

router = APIRouter()


@router.post("/rename")
def rename(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    campaigns_of(request).rename(desk.table.campaign.id, campaign_title(form.get("title", "")))
    return go_back(request, visit, form, "Renamed.")


@router.post("/remove-gm")
def remove_gm(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    campaigns_of(request).remove_gm(desk, form.get("seat", ""))
    return responses.done(request, f"{visit.base}/page/seats", "Their seat is gone, and its link.")
