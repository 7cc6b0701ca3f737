"""How a route answers: a page, a file, or word that a form went through."""

import re
from urllib.parse import quote

from fastapi import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from kolvir.web.page import Context
from kolvir.web.renderer import PageRenderer, document
from kolvir.web.templating import environment
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

OURS = {"X-Kolvir": "1"}
"""By this header our script tells the table's answer from a proxy's."""

_SEAT = re.compile(r"/seat/\w+(/as/[\w-]+(?=/.))?")
_NOT_IN_FILE_NAMES = '\\/:*?"<>|'


def is_script(request: Request) -> bool:
    """Our script sends forms itself, and wants only to know how it went."""
    return "x-kolvir" in request.headers


def page(
    viewer: Viewer,
    name: str,
    address: Query,
    posted: Query | None = None,
    extra: Context | None = None,
    status: int = 200,
) -> Response:
    query = Query([*address.multi_items(), *(posted.multi_items() if posted else [])])
    renderer = PageRenderer(viewer, name, query, address, extra)
    return HTMLResponse(document(viewer, renderer, address, posted is not None), status)


def seatless_page(template: str, status: int = 200, **context: object) -> Response:
    return HTMLResponse(environment().get_template(template).render(context), status, OURS)


def done(request: Request, to: str, said: str = "") -> Response:
    if is_script(request):
        return JSONResponse({"go": to, "said": said})
    return RedirectResponse(to, 303)


def notice(request: Request, title: str, words: str, status: int) -> Response:
    if is_script(request):
        return JSONResponse({"error": words}, status, OURS)
    home = "" if status in (200, 403) else _home(request.url.path)
    return seatless_page("notice.html", status, title=title, words=words, home=home)


def _home(path: str) -> str:
    """The first page of whoever asked for this path."""
    if seat := _SEAT.match(path):
        return f"{seat[0]}/"
    return "/host" if path.startswith("/host") else "/"


def download(content: bytes | str, name: str, kind: str) -> Response:
    return saved_as(name, Response(content, media_type=kind))


def saved_as(name: str, response: Response) -> Response:
    safe = "".join(
        one if one.isprintable() and one not in _NOT_IN_FILE_NAMES else "-" for one in name
    )
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(safe)}"
    return response
