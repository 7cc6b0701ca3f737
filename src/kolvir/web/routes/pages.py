"""A seat's pages, and the stream that keeps them current. Nothing here changes a campaign."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Request
from sse_starlette import EventSourceResponse
from starlette.responses import Response

from kolvir.table.notifier import Notifier
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, PostedForm, UrlQuery
from kolvir.web.live import PageStream
from kolvir.web.ui import Query

router = APIRouter()


@router.get("/")
def home(visit: CurrentVisit, asked: UrlQuery) -> Response:
    return responses.page(visit.viewer(), "home", asked)


@router.post("/")
def preview_home(visit: CurrentVisit, asked: UrlQuery, form: PostedForm) -> Response:
    return responses.page(visit.viewer(), "home", asked, form)


@router.get("/page/{name}")
def page(visit: CurrentVisit, name: str, asked: UrlQuery) -> Response:
    return responses.page(visit.viewer(), name, asked)


@router.post("/page/{name}")
def preview(visit: CurrentVisit, name: str, asked: UrlQuery, form: PostedForm) -> Response:
    """The page as it would be with a form's fields so far."""
    return responses.page(visit.viewer(), name, asked, form)


async def _counted(request: Request, visit: CurrentVisit) -> AsyncIterator[None]:
    with request.app.state.limits.stream(visit.seat.id):
        yield


@router.get("/live/{name}", dependencies=[Depends(_counted)])
async def live(request: Request, visit: CurrentVisit, name: str, asked: UrlQuery) -> Response:
    notifier: Notifier = request.app.state.notifier
    query = Query([(key, word) for key, word in asked.multi_items() if key != "_had"])
    watch = PageStream(visit, name, query, asked.get("_had", ""))

    return EventSourceResponse(watch.events(notifier))
