"""Sheets in from a file or pasted text, and out again."""

from fastapi import APIRouter
from starlette.responses import Response

from kolvir.books.loading import load_bytes
from kolvir.books.saving import cast_file, sheet_text
from kolvir.reading.errors import Unusable
from kolvir.web import answers
from kolvir.web.drawing import pages_for
from kolvir.web.look import NotHere
from kolvir.web.pages.load import LOAD
from kolvir.web.pages.sheets import owner, saving_verb
from kolvir.web.visit import Asked, Posted, Seated, Uploaded

router = APIRouter()

_CAST_KINDS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@router.post("/load")
def load(visit: Seated, asked: Asked, form: Posted, upload: Uploaded) -> Response:
    """Shows what was understood. Nothing is saved until that page's own form is sent."""
    look = visit.look()
    if LOAD.name not in pages_for(look):
        raise NotHere
    book, who = look.book, owner(look, asked)
    file, content = upload if upload[0] else ("What you pasted", form.get("text", "").encode())
    try:
        if not content.strip():
            raise Unusable("Choose a file, or paste a sheet.")
        loaded = load_bytes(content, file, book.name)
        if stranger := next((one for one in loaded if one.book is not book), None):
            raise Unusable(f"This is for {stranger.book.title}, but the campaign is {book.title}.")
        if who and len(loaded) > 1:
            raise Unusable(f"This holds {len(loaded)} characters. Load just one here.", file=file)
    except Unusable as unusable:
        return answers.page(look, LOAD.name, asked, form, {"error": str(unusable)}, 422)
    settings = look.view.facts.one(book.settings_shelf)
    understood = {
        "read": [(one, one.check(settings)) for one in loaded],
        "sheets": [one.sheet for one in loaded],
        "described": book.describe(loaded[0].sheet, settings),
        "problems": book.check_cast([one.sheet for one in loaded], settings) if loaded[1:] else (),
        "verb": saving_verb(look, who),
    }
    return answers.page(look, LOAD.name, asked, form, understood)


@router.get("/sheet/{who}")
def save_sheet(visit: Seated, who: str) -> Response:
    look = visit.look()
    sheet = look.view.facts.get(look.book.sheet_shelf, who)
    if sheet is None:
        raise NotHere
    return answers.download(sheet_text(look.book, sheet), f"{sheet.name}.yaml", "application/yaml")


@router.get("/cast.{suffix}")
def save_cast(visit: Seated, suffix: str) -> Response:
    look = visit.look()
    sheets = sorted(look.view.facts.all(look.book.sheet_shelf).values(), key=lambda s: s.name)
    if suffix not in _CAST_KINDS or not sheets:
        raise NotHere
    content = cast_file(look.book, sheets, ".csv" if suffix == "csv" else ".xlsx")
    return answers.download(content, f"{look.title}.{suffix}", _CAST_KINDS[suffix])
