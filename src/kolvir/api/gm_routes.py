"""The routes that need the GM's desk. Each docstring describes its route in OpenAPI."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.responses import Response

from kolvir.api import drafts, gm_replies
from kolvir.api.bodies import read
from kolvir.api.gm_replies import LOG_PAGE, Log, Seats
from kolvir.api.replies import Done, Outcome
from kolvir.api.requests import Body, GmDesk, OnceKey, Seated, takes
from kolvir.api.spooling import spooled
from kolvir.base.errors import NotFound
from kolvir.core.values import Name, Value
from kolvir.table.campaigns import campaign_title

_LAST_NUMBER = 10**9
_GZIP = "application/gzip"

router = APIRouter(tags=["The GM"])

RulingNumber = Annotated[int | None, Query(ge=1, le=_LAST_NUMBER)]


class Undoing(Value, use_attribute_docstrings=True):
    to: int | None = Field(None, ge=1, le=_LAST_NUMBER)
    """The earliest ruling to take back, with all since. By default the latest."""
    latest: int | None = Field(None, ge=1, le=_LAST_NUMBER)
    """The latest ruling that you have seen. If there is a later one, the reply is 409."""


class Naming(Value):
    name: Name


@router.get("/drafts")
def list_drafts(desk: GmDesk) -> drafts.Drafts:
    """What waits for her word, the oldest first."""
    return drafts.drafts(desk)


@router.post("/drafts/{key}/accept", openapi_extra=takes(drafts.Acceptance))
def accept(desk: GmDesk, key: str, body: Body, once: OnceKey = "") -> Outcome:
    """Rules on a draft, with any changes. A stale digest gets 409."""
    return drafts.accept(desk, key, read(drafts.Acceptance, body), once)


@router.post("/drafts/{key}/amend", openapi_extra=takes(drafts.Amending))
def amend(desk: GmDesk, key: str, body: Body) -> drafts.DraftReply:
    """Changes a draft, or keeps it for the turn, and gives it as it then reads."""
    return drafts.amend(desk, key, read(drafts.Amending, body))


@router.post("/drafts/{key}/send-back", openapi_extra=takes(drafts.SendingBack))
def send_back(desk: GmDesk, key: str, body: Body) -> Done:
    """Sends a player's draft back with a note, or drops her own."""
    drafts.send_back(desk, key, read(drafts.SendingBack, body).note)
    return Done()


@router.post("/release", openapi_extra=takes(drafts.Release))
def release(desk: GmDesk, body: Body) -> Done:
    """Accepts all the kept drafts at one moment, which ends a turn by post."""
    asked = read(drafts.Release, body)
    desk.table.release(asked.digests, asked.leaving)
    return Done()


@router.get("/asked")
def asked(seat: Seated) -> gm_replies.AwaitedCast:
    """The characters whom the game waits on."""
    return gm_replies.awaited(seat)


@router.get("/log")
def log(desk: GmDesk, before: RulingNumber = None) -> Log:
    """The rulings, latest first, undone ones included."""
    entries = desk.table.log(LOG_PAGE + 1, before)
    return gm_replies.log(entries[:LOG_PAGE], more=len(entries) > LOG_PAGE)


@router.post("/log/{n}/mend")
def mend(desk: GmDesk, n: int) -> Outcome:
    """Drafts the mending of an older ruling."""
    return Outcome(state="waiting", key=desk.mend(n))


@router.get("/undo")
def undoable(desk: GmDesk, to: RulingNumber = None) -> Log:
    """What an undo would take back."""
    return gm_replies.log(desk.table.undoable(to))


@router.post("/undo", openapi_extra=takes(Undoing))
def undo(desk: GmDesk, body: Body, once: OnceKey = "") -> Done:
    """Takes back the latest ruling, or all from one on. Talk stays."""
    asked = read(Undoing, body)
    desk.undo(asked.to, asked.latest, once)
    return Done()


@router.get("/seats")
def list_seats(request: Request, desk: GmDesk) -> Seats:
    """Every seat, with its link."""
    return gm_replies.seats(desk, request.app.state.address)


@router.post("/seats", openapi_extra=takes(Naming))
def add_gm(request: Request, desk: GmDesk, body: Body) -> Seats:
    """Gives another GM a seat."""
    desk.table.add_gm(" ".join(read(Naming, body).name.split()))
    return list_seats(request, desk)


@router.post("/seats/{seat}/revoke")
def revoke(request: Request, desk: GmDesk, seat: str) -> Seats:
    """Gives a seat a new link, and shuts out whoever holds the old one."""
    if seat not in desk.state.seats:
        raise NotFound
    desk.table.revoke(seat)
    return list_seats(request, desk)


@router.post("/seats/{seat}/remove")
def remove_gm(request: Request, desk: GmDesk, seat: str) -> Seats:
    """Removes another GM's seat."""
    request.app.state.campaigns.remove_gm(desk, seat)
    return list_seats(request, desk)


@router.post("/rename", openapi_extra=takes(Naming))
def rename(request: Request, desk: GmDesk, body: Body) -> Done:
    """Renames the campaign."""
    title = campaign_title(read(Naming, body).name)
    request.app.state.campaigns.rename(desk.table.campaign.id, title)
    return Done()


@router.get("/export", response_class=Response, responses={200: {"content": {_GZIP: {}}}})
async def export(request: Request, desk: GmDesk) -> Response:
    """The whole campaign as one file, which `kolvir import` reads."""
    return await spooled(request, desk.table.export, _GZIP)
