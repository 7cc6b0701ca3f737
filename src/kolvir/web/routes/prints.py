"""Asking for a PDF, watching its progress, and fetching it. No thread waits while it is made."""

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from kolvir.api.spooling import streamed, wait_for
from kolvir.base.errors import NotFound
from kolvir.printing.pdf import PaperSize
from kolvir.printing.press import Job, Press
from kolvir.printing.print_run import PrintFailed, PrintRun, warning_of
from kolvir.table.lanes import in_lane
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, Visit
from kolvir.web.pages import pages_for
from kolvir.web.pages.printed_decks import PrintedDeck
from kolvir.web.pages.prints import SIZES, Print, address_of, print_named
from kolvir.web.parameters import UrlQuery
from kolvir.web.ui import Query

router = APIRouter()

_QUICK = 2
"""Seconds within which a browser gets the PDF itself, and no page of progress."""


@router.get("/print/{paper}")
async def pdf(request: Request, visit: CurrentVisit, paper: str, asked: UrlQuery) -> Response:
    """A program waits for the PDF. A browser that asks to `watch` is shown how far it has got."""
    wanted = await in_lane(_wanted, visit, paper, asked)
    size: PaperSize = "letter" if paper == "letter" else "a4"
    run, press = PrintRun(wanted.manuscripts(size, visit.seat.picture)), _press(request)
    if "watch" in asked and "text/html" in request.headers.get("accept", ""):
        key = _key(visit, paper, asked)
        job = press.start(visit.seat.id, key, wanted.title, run, is_held=False)
        await wait_for(request, job.ended, _QUICK)
        if run.whole and run.count == 1 and not run.missing:
            return _file(job, 0)
        return RedirectResponse(address_of(visit.base, "printing", paper, wanted.key), 303)
    job = press.start(visit.seat.id, run, wanted.title, run, is_held=True)
    try:
        await wait_for(request, job.ended)
    finally:
        press.drop(visit.seat.id, run)
    if not run.whole:
        return responses.notice(request, "It was not printed", _trouble(job), 503)
    if run.missing and "anyway" not in asked:
        doubt = {"doubt": {"warning": warning_of(run.missing), "wanted": wanted, "size": size}}
        return await in_lane(
            lambda: responses.page(visit.viewer(), "print", Query([]), extra=doubt)
        )
    return _file(job, 0)


@router.get("/printing/{paper}")
def progress(request: Request, visit: CurrentVisit, paper: str, asked: UrlQuery) -> Response:
    """With a `volume`, that one's PDF, or with 0 the whole."""
    job = _press(request).look(visit.seat.id, _key(visit, paper, asked))
    # The truth may have been withdrawn since it was set.
    wanted = _wanted(visit, paper, asked)
    if job and job.run.whole and "volume" in asked:
        if asked["volume"] not in map(str, range(job.run.count + 1)):
            raise NotFound
        return _file(job, int(asked["volume"]))
    return responses.seatless_page(
        "printing.html",
        title=wanted.title,
        run=job and job.run,
        trouble=_trouble(job) if job is None or job.error else "",
        warning=job and warning_of(job.run.missing),
        here=address_of(visit.base, "printing", paper, wanted.key),
        again=address_of(visit.base, "print", paper, wanted.key),
        back=f"{visit.base}/page/print",
    )


@router.post("/printing/{paper}")
def stop(request: Request, visit: CurrentVisit, paper: str, asked: UrlQuery) -> Response:
    _press(request).drop(visit.seat.id, _key(visit, paper, asked))
    return responses.done(request, f"{visit.base}/page/print")


def _press(request: Request) -> Press:
    press: Press = request.app.state.press
    return press


def _key(visit: Visit, paper: str, asked: Query) -> tuple[str, ...]:
    return visit.seat.audience, paper, asked.get("what", "")


def _wanted(visit: Visit, paper: str, asked: Query) -> Print | PrintedDeck:
    viewer = visit.viewer()
    if paper not in SIZES or "print" not in pages_for(viewer):
        raise NotFound
    return print_named(viewer, asked.get("what", ""))


def _trouble(job: Job | None) -> str:
    if job is None or job.error is None:
        return "This print was stopped, or was dropped after its page was closed."
    if isinstance(job.error, PrintFailed):
        return job.error.cause
    raise job.error


def _file(job: Job, volume: int) -> Response:
    span = job.run.volumes[volume - 1] if volume else job.run.whole
    assert span
    name = f"{job.title} - volume {volume}.pdf" if volume else f"{job.title}.pdf"
    return responses.saved_as(name, streamed(job.run.chunks(span), span.size, "application/pdf"))
