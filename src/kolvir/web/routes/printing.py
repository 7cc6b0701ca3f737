"""The PDFs that the Print page offers."""

from fastapi import APIRouter
from starlette.responses import Response

from kolvir.base.errors import NotFound
from kolvir.printing.pdf import PaperSize, render
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, UrlQuery
from kolvir.web.pages.prints import SIZES, prints_for
from kolvir.web.renderer import pages_for
from kolvir.web.ui import Query

router = APIRouter()


@router.get("/print/{paper}")
def pdf(visit: CurrentVisit, paper: str, asked: UrlQuery) -> Response:
    viewer = visit.viewer()
    wanted = next((one for one in prints_for(viewer) if one.key == asked.get("what")), None)
    if wanted is None or paper not in SIZES or "print" not in pages_for(viewer):
        raise NotFound
    size: PaperSize = "letter" if paper == "letter" else "a4"
    printed = render(wanted.papers(), size)
    if printed.missing and "anyway" not in asked:
        doubt = {"warning": printed.warning, "wanted": wanted, "size": size}
        return responses.page(viewer, "print", Query([]), extra={"doubt": doubt})
    return responses.download(printed.pdf, f"{wanted.title}.pdf", "application/pdf")
