"""How a route answers: a page, a file, or word that a form went through."""

from urllib.parse import quote

from fastapi import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from kolvir.web.drawing import Drawing, document
from kolvir.web.kit import Query
from kolvir.web.look import Look
from kolvir.web.page import Context
from kolvir.web.templating import environment


def is_script(request: Request) -> bool:
    """Our script sends forms itself, and wants only to know how it went."""
    return "x-kolvir" in request.headers


def page(
    look: Look,
    name: str,
    address: Query,
    posted: Query | None = None,
    extra: Context | None = None,
    status: int = 200,
) -> Response:
    query = Query([*address.multi_items(), *(posted.multi_items() if posted else [])])
    drawing = Drawing(look, name, query, address, extra)
    return HTMLResponse(document(look, drawing, address), status)


def done(request: Request, to: str, said: str = "") -> Response:
    if is_script(request):
        return JSONResponse({"go": to, "said": said})
    return RedirectResponse(to, 303)


def notice(request: Request, title: str, words: str, status: int) -> Response:
    if is_script(request):
        return JSONResponse({"error": words}, status)
    html = environment().get_template("notice.html").render(title=title, words=words)
    return HTMLResponse(html, status)


def download(content: bytes | str, name: str, kind: str) -> Response:
    safe = "".join(letter if letter.isalnum() or letter in " .-" else "-" for letter in name)
    disposition = f"attachment; filename*=UTF-8''{quote(safe)}"
    return Response(content, media_type=kind, headers={"Content-Disposition": disposition})
