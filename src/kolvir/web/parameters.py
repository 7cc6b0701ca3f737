"""What a request brings, as a route's parameters: its query, its form and its files."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from kolvir.base.errors import Refused
from kolvir.core.forms import NO_PICTURE
from kolvir.core.values import LINE_LIMIT
from kolvir.web.auth import CurrentVisit
from kolvir.web.security import MOST_FIELDS, MOST_FILES, UPLOAD_LIMIT
from kolvir.web.ui import Query

_FILE, _DROP = "_picture.", "_drop."


async def _asked(request: Request) -> Query:
    return Query(request.query_params.multi_items())


async def _posted(request: Request) -> Query:
    form = await request.form(
        max_files=MOST_FILES, max_fields=MOST_FIELDS, max_part_size=UPLOAD_LIMIT
    )
    typed = [(name, word) for name, word in form.multi_items() if isinstance(word, str)]
    return Query([(name, word.replace("\0", "")) for name, word in typed])


async def _spooled(request: Request, _: Annotated[Query, Depends(_posted)]) -> UploadFile | None:
    file = (await request.form()).get("file")
    return file if isinstance(file, UploadFile) and file.filename else None


SpooledFile = Annotated[UploadFile | None, Depends(_spooled)]
"""For one that may be too large to hold in memory."""


async def _uploaded(file: SpooledFile) -> tuple[str, bytes]:
    return (file.filename or "", await file.read()) if file else ("", b"")


UrlQuery = Annotated[Query, Depends(_asked)]
PostedForm = Annotated[Query, Depends(_posted)]
UploadedFile = Annotated[tuple[str, bytes], Depends(_uploaded)]


class Filled(NamedTuple):
    """A form whose pictures, with no script to upload them, came as files beside its words."""

    form: Query
    """With each picture that was stored in its field, as our script would have sent it."""
    error: str = ""
    """Why a file was refused."""


async def _with_pictures(request: Request, visit: CurrentVisit, form: PostedForm) -> Filled:
    sent = (await request.form()).multi_items()
    files = [(name, file) for name, file in sent if isinstance(file, UploadFile) and file.filename]
    dropped = {name.removeprefix(_DROP) for name in form if name.startswith(_DROP)}
    if not files and not dropped:
        return Filled(form)
    fields = [pair for pair in form.multi_items() if not pair[0].startswith(_DROP)]
    for name in dropped:
        gone = form.getlist(_DROP + name)
        kept = " ".join(one for one in form.get(name, "").split() if one not in gone)
        fields = [*(pair for pair in fields if pair[0] != name), (name, kept or NO_PICTURE)]
    errors = []
    for name, file in files:
        if name.startswith(_FILE):
            try:
                picture = await run_in_threadpool(visit.seat.add_picture, await file.read())
                # A field of one picture takes the last that it is given.
                fields.append((name.removeprefix(_FILE), picture))
            except Refused as refused:
                errors.append(f"{str(file.filename)[:LINE_LIMIT]}: {refused}")
    return Filled(Query(fields), " ".join(errors))


FilledForm = Annotated[Filled, Depends(_with_pictures)]
