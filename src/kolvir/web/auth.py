"""Who is asking. Every route of a seat gets that seat through here, or not at all."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from kolvir.base.errors import NoSeat
from kolvir.table.campaigns import Campaigns
from kolvir.table.desk import Desk
from kolvir.table.seat import Seat
from kolvir.web.responses import is_script
from kolvir.web.viewer import Viewer, base_of, no_channel, viewer_of

COOKIE = "kolvir"
_A_YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class Visit:
    """A seat whose link has been checked, and the address at which its server is reached."""

    seat: Seat
    address: str
    has_channel: Callable[[str], bool] = no_channel

    @property
    def base(self) -> str:
        return base_of(self.seat, self.seat.seen_as)

    def viewer(self) -> Viewer:
        return viewer_of(self.seat, self.address, self.has_channel)


def campaigns_of(request: Request) -> Campaigns:
    campaigns: Campaigns = request.app.state.campaigns
    return campaigns


def join(request: Request, token: str) -> Visit:
    seat = campaigns_of(request).seat(token)
    if seat is None:
        raise NoSeat
    return Visit(seat, request.app.state.address, request.app.state.has_channel)


def remember(request: Request, response: Response, path: str, token: str) -> None:
    """Keeps a link in a cookie for its own path, so that one browser can hold many seats."""
    # One table may be reached by HTTPS from outside, and by HTTP in the room.
    state = request.app.state
    by_https = request.url.scheme == "https" or state.address == f"https://{request.url.netloc}"
    secure = by_https or state.ways.public.startswith("https:")
    response.set_cookie(COOKIE, token, _A_YEAR, path=path, secure=secure, httponly=True)


def renew(request: Request, response: Response, path: str) -> Response:
    """Gives the cookie, which must have been checked, another year."""
    # A redrawing that is answered late would put a revoked link back over the new one.
    if not is_script(request):
        remember(request, response, path, request.cookies[COOKIE])
    return response


async def _current_visit(request: Request) -> Visit:
    # FastAPI would fill in `_visit`'s other parameters from the query.
    return await _visit(request)


async def picture_visit(request: Request) -> Visit:
    """A page may have hundreds of pictures, which must not use up its seat's share of requests."""
    return await _visit(request, share="/pictures", cost=0.1)


async def _visit(request: Request, share: str = "", cost: float = 1) -> Visit:
    token = request.cookies.get(COOKIE, "")
    # Handing over to a thread and back takes longer than the check does.
    seat = campaigns_of(request).cached_seat(token)
    seat = seat or (await run_in_threadpool(join, request, token)).seat
    if seat.id != request.path_params["seat"]:
        raise NoSeat
    request.app.state.limits.request(seat.id + share, cost)
    if seen_as := request.path_params.get("seen_as"):
        seat = seat.seeing_as(seen_as)
    return Visit(seat, request.app.state.address, request.app.state.has_channel)


CurrentVisit = Annotated[Visit, Depends(_current_visit)]


async def _desk(visit: CurrentVisit) -> Desk:
    return visit.seat.desk


def check_host(request: Request, token: str) -> None:
    if not secrets.compare_digest(
        token.encode(), campaigns_of(request).store.host_token().encode()
    ):
        raise NoSeat


def _host(request: Request) -> Campaigns:
    check_host(request, request.cookies.get(COOKIE, ""))
    return campaigns_of(request)


GmDesk = Annotated[Desk, Depends(_desk)]
Host = Annotated[Campaigns, Depends(_host)]
