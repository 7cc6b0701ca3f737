"""Arms and vistas, which are the same for anyone, and the stylesheet of a seat's known faces."""

from typing import get_args

from fastapi import APIRouter
from starlette.responses import Response

from kolvir.base.errors import NotFound
from kolvir.features.cast.arms import Arms, Shape, svg
from kolvir.features.cast.vistas import Vista, vista_svg
from kolvir.features.talk.faces import faces_in
from kolvir.web.auth import CurrentVisit
from kolvir.web.faces import faces_digest
from kolvir.web.templating import environment

open_router, router = APIRouter(), APIRouter()

_A_DAY = "max-age=86400"


@open_router.get("/arms/{shape}/{code}.svg")
async def arms(shape: str, code: str) -> Response:
    """The address says all that is drawn, and nothing of any campaign."""
    found = Arms.from_code(code)
    drawn = next((one for one in get_args(Shape) if one == shape), None)
    if found is None or drawn is None:
        raise NotFound
    return _drawing(svg(found, drawn))


@open_router.get("/vistas/{code}.svg")
async def vista(code: str) -> Response:
    """As with arms, the address says all that is drawn."""
    found = Vista.from_code(code)
    if found is None:
        raise NotFound
    return _drawing(vista_svg(found))


def _drawing(text: str) -> Response:
    return Response(text, headers={"Cache-Control": _A_DAY}, media_type="image/svg+xml")


@router.get("/faces.css")
def stylesheet(visit: CurrentVisit, v: str = "") -> Response:
    view = visit.seat.view
    rules = environment().get_template("faces.css").render(faces=faces_in(view.facts))
    # The faces may have changed since the page was drawn, and an undo would bring its address back.
    headers = {"Cache-Control": f"private, {_A_DAY}"} if v and v == faces_digest(view) else {}
    return Response(rules, headers=headers, media_type="text/css")
