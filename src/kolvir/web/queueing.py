"""Each seat's requests take their turn in its own lanes, before they take a thread."""

import asyncio
import re
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kolvir.api.app import is_api
from kolvir.base.errors import TooFast
from kolvir.table.lanes import Lane, current_seat, lane_of
from kolvir.table.rate_limits import BURST, TOO_FAST
from kolvir.web.auth import COOKIE
from kolvir.web.responses import is_script, notice

_OF_A_SEAT = re.compile(r"(?:/seat/[^/]+(?:/as/[^/]+)?|/api/v1)/(.*)", re.DOTALL)
_LANES = {
    "held": r"GET (live/|poll/|story$|print/)",
    "pictures": r"GET pictures?/",
    "styles": r"GET faces\.css$",
    "searches": r"GET (page/find|search)$",
    "downloads": r"GET (chronicle/|sheet/|cast\.|export$|truth$|pages\.zip$)",
    "uploads": r"POST (pictures|load|move-in)$",
    "commands": r"POST (?!page/|$)",
    "pages": r"",
}
"""By method and path. One that is held open has no lane, and takes turns through `in_lane`."""
_LANE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _LANES.items()))
_MOST_WAITING = {"pictures": 10 * BURST}


class Queueing:
    def __init__(self, app: ASGIApp, explain: Callable[[Request, Exception], ASGIApp]) -> None:
        self._app = app
        self._explain = explain

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        own = scope["type"] == "http" and _OF_A_SEAT.match(scope["path"])
        if not own:
            return await self._app(scope, receive, send)
        request, kind = Request(scope), _LANE.match(f"{scope['method']} {own[1]}")
        assert kind and kind.lastgroup
        name = kind.lastgroup
        # By the link and not the seat's id, so that nobody else can fill a seat's lanes.
        current_seat.set(_token(request))
        if name == "held":
            return await self._app(scope, receive, send)
        lane = lane_of(name)
        if lane.waiting >= _MOST_WAITING.get(name, BURST):
            return await self._explain(request, TooFast(TOO_FAST))(scope, receive, send)
        turn = _Turn(lane, receive, send, rests=name != "pictures")
        try:
            if await turn.take(request.method == "GET", name == "searches" and is_script(request)):
                await self._app(scope, turn.receive, turn.send)
            else:
                dropped = notice(request, "Not answered", "A newer search took its place.", 409)
                await dropped(scope, receive, send)
        except HTTPException as too_big:
            await self._explain(request, too_big)(scope, receive, send)
        finally:
            turn.give_up()


class _Turn:
    """One request's place in its lane. It gives that up whenever it waits for the network."""

    def __init__(self, lane: Lane, receive: Receive, send: Send, rests: bool) -> None:
        self._lane, self._receive, self._send, self._rests = lane, receive, send, rests
        self._is_held = self._has_body = False
        self._unread: Message | None = None

    async def take(self, only_reads: bool, supersedes: bool) -> bool:
        """False for a read whose connection closes while it waits, or that a newer one replaces.

        What a seat has sent is done even if its sender has gone.
        """
        lane, self._unread = self._lane, await self._next()
        if lane.is_free or not only_reads:
            await self._enter()
            return True
        entered = asyncio.ensure_future(self._enter())
        unwanted = asyncio.ensure_future(hung_up(self._receive))
        if supersedes:
            if lane.latest:
                lane.latest.cancel()
            lane.latest = unwanted
        try:
            await asyncio.wait([entered, unwanted], return_when=asyncio.FIRST_COMPLETED)
        finally:
            entered.cancel()
            unwanted.cancel()
        return self._is_held

    def give_up(self) -> None:
        if self._is_held:
            self._is_held = False
            self._lane.leave(self._rests)

    async def receive(self) -> Message:
        message, self._unread = self._unread, None
        if message or self._has_body:
            return message or await self._receive()
        self.give_up()
        message = await self._next()
        await self._enter()
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.body":
            self.give_up()
        await self._send(message)
        if message.get("more_body"):
            await self._enter()

    async def _enter(self) -> None:
        await self._lane.enter()
        self._is_held = True

    async def _next(self) -> Message:
        message = await self._receive()
        self._has_body = not message.get("more_body")
        return message


async def hung_up(receive: Receive) -> None:
    """Returns once the connection has closed."""
    while (await receive())["type"] != "http.disconnect":
        pass


def _token(request: Request) -> str:
    if is_api(request.scope["path"]):
        return request.headers.get("authorization", "").partition(" ")[2].strip()
    return request.cookies.get(COOKIE, "")
