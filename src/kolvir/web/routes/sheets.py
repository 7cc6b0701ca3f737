"""Sheets in from a file or pasted text, and out again."""

from fastapi import APIRouter
from starlette.responses import Response

from kolvir.base.errors import NotFound, Unusable
from kolvir.sheets.save import cast_file, sheet_text
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, PostedForm, UploadedFile, UrlQuery
from kolvir.web.page import Context
from kolvir.web.pages.load import LOAD, file_as_fields, preview_context
from kolvir.web.renderer import pages_for
from kolvir.web.ui import Query

router = APIRouter()

_CAST_KINDS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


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


@router.get("/sheet/{who}")
def save_sheet(visit: CurrentVisit, who: str) -> Response:
    viewer = visit.viewer()
    sheet = viewer.view.facts.get(viewer.book.sheet_shelf, who)
    if sheet is None:
        raise NotFound
    return responses.download(
        sheet_text(viewer.book, sheet), f"{sheet.name}.yaml", "application/yaml"
    )


@router.get("/cast.{suffix}")
def save_cast(visit: CurrentVisit, suffix: str) -> Response:
    viewer = visit.viewer()
    sheets = sorted(viewer.view.facts.all(viewer.book.sheet_shelf).values(), key=lambda s: s.name)
    if suffix not in _CAST_KINDS or not sheets:
        raise NotFound
    content = cast_file(viewer.book, sheets, ".csv" if suffix == "csv" else ".xlsx")
    return responses.download(content, f"{viewer.title}.{suffix}", _CAST_KINDS[suffix])
