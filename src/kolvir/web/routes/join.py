"""The ways in: the front page, and a seat's link."""

from fastapi import APIRouter, Request
from starlette.responses import FileResponse, Response

from kolvir.base.errors import NotFound
from kolvir.core.catalogue import names, rulebook
from kolvir.web import responses
from kolvir.web.auth import campaigns_of, join, remember
from kolvir.web.renderer import assets_of
from kolvir.web.ui import Query
from kolvir.web.viewer import base_of

router = APIRouter()


@router.get("/")
def front_page(request: Request) -> Response:
    words = "Each seat here has a link of its own. Open yours, or ask your GM for it."
    response = responses.notice(request, "A Kolvir table", words, 200)
    # Countdowns are set by this. The server's own Date header is stale while it is busy.
    response.headers["X-Kolvir-Time"] = str(int(campaigns_of(request).clock() * 1000))
    return response


@router.get("/books/{book}/{asset}")
def book_asset(book: str, asset: str) -> Response:
    file = assets_of(rulebook(book)).get(f"/books/{book}/{asset}") if book in names() else None
    if file is None:
        raise NotFound
    return FileResponse(file, headers={"Cache-Control": "no-cache"})


@router.get("/join/{token}")
def take_seat(request: Request, token: str) -> Response:
    visit = join(request, token)
    response = responses.page(visit.viewer(), "home", Query())
    remember(request, response, base_of(visit.seat), token)
    return response
