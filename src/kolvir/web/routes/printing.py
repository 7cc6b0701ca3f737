"""The PDFs that the Print page offers."""

from fastapi import APIRouter
from starlette.responses import Response

from kolvir.printing.pdf import PaperSize, render
from kolvir.web import answers
from kolvir.web.drawing import pages_for
from kolvir.web.kit import Query
from kolvir.web.look import NotHere
from kolvir.web.pages.prints import SIZES, prints_for
from kolvir.web.visit import Asked, Seated

router = APIRouter()


@router.get("/print/{paper}")
def pdf(visit: Seated, paper: str, asked: Asked) -> Response:
    look = visit.look()
    wanted = next((one for one in prints_for(look) if one.key == asked.get("what")), None)
    if wanted is None or paper not in SIZES or "print" not in pages_for(look):
        raise NotHere
    size: PaperSize = "letter" if paper == "letter" else "a4"
    printed = render(wanted.papers(), size)
    if printed.missing and "anyway" not in asked:
        doubt = {"warning": printed.warning, "wanted": wanted, "size": size}
        return answers.page(look, "print", Query([]), extra={"doubt": doubt})
    return answers.download(printed.pdf, f"{wanted.title}.pdf", "application/pdf")
