"""A folder of notes comes in, and a seat's pages go out as a zip."""

from collections.abc import AsyncIterator
from functools import partial
from hashlib import sha256
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import ValidationError
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from kolvir.api.spooling import spooled
from kolvir.base.errors import Refused, Unusable
from kolvir.features.pages.folders.move_in import digest_of, match_notes
from kolvir.features.pages.folders.preview import answered
from kolvir.features.pages.folders.reading import Folder
from kolvir.reading import limits
from kolvir.reading.folders import uploaded
from kolvir.table.folders import folder_from, save_folder
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, GmDesk, Visit
from kolvir.web.pages.move_in import MOVE_IN, preview_context
from kolvir.web.ui import Query

router = APIRouter()

_TOO_MANY = (
    f"That is more files than Kolvir can take one by one ({limits.FOLDER_FILES:,} at most). "
    "Make a zip of the folder, or bring in a part of it."
)
_CHANGED = "Some of these pages have changed since you read this. Nothing is saved: look again."


async def _form(request: Request, _: GmDesk) -> AsyncIterator[FormData]:
    """Read only once the sender is known to be the GM, since it may be very large."""
    try:
        form = await request.form(
            max_files=limits.FOLDER_FILES,
            max_fields=3 * limits.NOTES,
            max_part_size=4 * limits.NOTES_BYTES,
        )
    except (HTTPException, OSError) as error:
        if getattr(error, "status_code", None) == 413:
            raise
        raise Refused(_TOO_MANY) from None
    try:
        yield form
    finally:
        await form.close()


@router.post("/move-in")
def move_in(
    request: Request, visit: CurrentVisit, form: Annotated[FormData, Depends(_form)]
) -> Response:
    """With files, shows what they would do. With what that page sends back, does it."""
    answers = {name: word for name, word in form.items() if isinstance(word, str)}
    folder = None
    try:
        if "read" not in answers:
            return _page(visit, _read(visit, form))
        # The same answers from the same drawing of the page are the same command, however often.
        key = sha256(repr(answers).encode()).hexdigest()
        folder = _carried(answers.pop("read"))
        found = match_notes(visit.seat.view, folder.notes)
        if answers.get("previewed") != digest_of(found) and not visit.seat.sent_under(key):
            return _page(visit, folder, {}, _CHANGED)
        sent = visit.seat.send(answered(found, answers), key)
    except (Unusable, Refused) as error:
        return _page(visit, folder, answers, str(error))
    return responses.done(request, f"{visit.base}/{'page/pages' if sent.is_done else ''}")


def _read(visit: Visit, form: FormData) -> Folder:
    chosen = [one for one in form.getlist("files") if isinstance(one, UploadFile) and one.filename]
    if not chosen:
        raise Unusable("Choose a folder, a zip or some notes.")
    files = (file for one in chosen for file in uploaded(one.filename or "", one.file))
    return folder_from(visit.seat, files)


def _carried(json: str) -> Folder:
    try:
        return Folder.model_validate_json(json)
    except ValidationError:
        raise Unusable("This page is damaged. Choose the notes again.") from None


def _page(
    visit: Visit, folder: Folder | None, answers: dict[str, str] | None = None, error: str = ""
) -> Response:
    viewer = visit.viewer()
    shown = {**(preview_context(viewer.view, folder) if folder else {}), "answers": answers or {}}
    shown |= {"error": error} if error else {}
    return responses.page(viewer, MOVE_IN.name, Query([]), None, shown, 422 if error else 200)


@router.get("/pages.zip")
async def move_out(request: Request, visit: CurrentVisit) -> Response:
    file = await spooled(request, partial(save_folder, visit.seat), "application/zip")
    return responses.saved_as(f"{visit.seat.title}.zip", file)
