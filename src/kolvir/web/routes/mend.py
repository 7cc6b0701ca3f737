"""The GM mends an older ruling."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.table.common.mending import Mend
from kolvir.table.errors import Refused
from kolvir.table.undo import FOUNDING
from kolvir.web.pages.log import whole_number
from kolvir.web.routes.sending import submit
from kolvir.web.visit import Gm, Posted

router = APIRouter()


@router.post("/mend")
def mend(request: Request, visit: Gm, form: Posted) -> Response:
    wanted = whole_number(form, "number")
    found = visit.table.log(1, before=wanted + 1)
    if not found or found[0].number != wanted or found[0].undone or wanted == FOUNDING:
        raise Refused("That ruling does not stand, so there is nothing to mend.")
    return submit(request, visit, form, Mend.of(found[0].ruling))
