"""A seat's pages, and the stream that keeps them current. Nothing here changes the game."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Request
from sse_starlette import EventSourceResponse
from starlette.responses import JSONResponse, Response

from kolvir.base.errors import NotFound, Unusable
from kolvir.table.notifier import Notifier
from kolvir.web import polling, responses
from kolvir.web.auth import CurrentVisit, Visit, renew
from kolvir.web.live import BEAT, BEAT_EVERY, PageStream
from kolvir.web.page import Context
from kolvir.web.pages import pages_for
from kolvir.web.pages.load import LOAD, file_as_fields, preview_context
from kolvir.web.parameters import FilledForm, PostedForm, UploadedFile, UrlQuery
from kolvir.web.security import UNKEPT
from kolvir.web.ui import Query
from kolvir.web.viewer import base_of

router = APIRouter()


@router.get("/")
def home(request: Request, visit: CurrentVisit, asked: UrlQuery) -> Response:
    return page(request, visit, "home", asked)


@router.post("/")
def preview_home(visit: CurrentVisit, asked: UrlQuery, filled: FilledForm) -> Response:
    return preview(visit, "home", asked, filled)


@router.get("/page/{name}")
def page(request: Request, visit: CurrentVisit, name: str, asked: UrlQuery) -> Response:
    return renew(request, responses.page(visit.viewer(), name, asked), base_of(visit.seat))


@router.post("/page/{name}")
def preview(visit: CurrentVisit, name: str, asked: UrlQuery, filled: FilledForm) -> Response:
    """The page as it would be with a form's fields so far."""
    extra = {"error": filled.error} if filled.error else None
    return responses.page(visit.viewer(), name, asked, filled.form, extra)


@router.post("/load")
def load(visit: CurrentVisit, asked: UrlQuery, form: PostedForm, upload: UploadedFile) -> Response:
    """Shows what was understood. Nothing is saved until that page's own form is sent."""
    viewer = visit.viewer()
    if LOAD.name not in pages_for(viewer):
        raise NotFound
    file, content = upload if upload[0] else ("What you pasted", form.get("text", "").encode())
    shown: Context = {"text": form.get("text", "")}
    try:
        if not content.strip():
            raise Unusable("Choose a file, or paste a sheet.")
        given = file_as_fields(content, file)
        shown = {"text": given.get("read", shown["text"])}
        shown = preview_context(viewer, Query([*asked.multi_items(), *given.multi_items()]))
    except Unusable as unusable:
        error = str(unusable.in_file(file) if content.strip() else unusable)
        return responses.page(viewer, LOAD.name, asked, None, {**shown, "error": error}, 422)
    return responses.page(viewer, LOAD.name, asked, None, shown)


@router.get("/count")
def count(visit: CurrentVisit) -> Response:
    """For the title of a tab that is not in front, which holds no stream."""
    return JSONResponse({"count": visit.seat.news})


async def _counted(request: Request, visit: CurrentVisit) -> AsyncIterator[None]:
    with request.app.state.limits.stream(visit.seat.id):
        yield


@router.get("/live/{name}", dependencies=[Depends(_counted)])
async def live(request: Request, visit: CurrentVisit, name: str, asked: UrlQuery) -> Response:
    notifier: Notifier = request.app.state.notifier
    return EventSourceResponse(
        _stream(request, visit, name, asked).events(notifier),
        headers={"Cache-Control": UNKEPT},
        ping=BEAT_EVERY,
        ping_message_factory=lambda: BEAT,
    )


@router.get("/poll/{name}")
async def poll(request: Request, visit: CurrentVisit, name: str, asked: UrlQuery) -> Response:
    answer = await polling.poll(request, visit, _stream(request, visit, name, asked), asked)
    return Response(answer, media_type="application/json")


def _stream(request: Request, visit: Visit, name: str, asked: Query) -> PageStream:
    query = Query([one for one in asked.multi_items() if one[0] not in ("_had", "_after", "_poll")])
    state = request.app.state
    return PageStream(visit, name, query, asked.get("_had", ""), lambda: state.address)
