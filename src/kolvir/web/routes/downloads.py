"""Files that a seat downloads: sheets, chronicles and the export."""

from collections.abc import Iterator
from typing import IO

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from kolvir.api.spooling import as_text, spooled
from kolvir.base.errors import NotFound
from kolvir.core.blocks import Paper
from kolvir.features.cast.load_profiles import profile_of
from kolvir.sheets.save import cast_file, sheet_text
from kolvir.store.archive import SUFFIX
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, GmDesk
from kolvir.web.markdown import markdown
from kolvir.web.pages.chronicle import chronicles
from kolvir.web.templating import environment

router = APIRouter()

_CHRONICLE_KINDS = {"md": "text/markdown", "html": "text/html"}
_CAST_KINDS = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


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
    sheets = viewer.view.facts.all(viewer.book.sheet_shelf)
    if suffix not in _CAST_KINDS or not sheets:
        raise NotFound
    cast = sorted(sheets, key=lambda who: sheets[who].name)
    profiles = [profile_of(viewer.view, who) for who in cast]
    content = cast_file(viewer.book, [sheets[who] for who in cast], f".{suffix}", profiles)
    return responses.download(content, f"{viewer.title}.{suffix}", _CAST_KINDS[suffix])


@router.get("/chronicle/{key}.{kind}")
async def download(request: Request, visit: CurrentVisit, key: str, kind: str) -> Response:
    offered = await run_in_threadpool(lambda: chronicles(visit.viewer()))
    chosen = next((one for one in offered if one.key == key), None)
    if chosen is None or kind not in _CHRONICLE_KINDS:
        raise NotFound
    title = ""

    def write(to: IO[bytes]) -> None:
        nonlocal title
        paper = chosen.paper()
        title = paper.title
        as_text(markdown(paper) if kind == "md" else _web_page(paper), to)

    file = await spooled(request, write, _CHRONICLE_KINDS[kind])
    return responses.saved_as(f"{title}.{kind}", file)


def _web_page(paper: Paper) -> Iterator[str]:
    return environment().get_template("chronicle-document.html").generate(paper=paper)


@router.get("/export")
async def export(request: Request, desk: GmDesk) -> Response:
    file = await spooled(request, desk.table.export, "application/gzip")
    return responses.saved_as(f"{desk.table.campaign.title}{SUFFIX}", file)
