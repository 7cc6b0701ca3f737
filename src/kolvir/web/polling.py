"""Live updates for a page whose stream does not get through. Each poll brings at most one."""

import asyncio
from contextlib import aclosing

from fastapi import Request

from kolvir.base.errors import TooFast
from kolvir.table.lanes import in_lane
from kolvir.table.notifier import Notifier
from kolvir.table.rate_limits import STREAMS_A_SEAT
from kolvir.web.auth import Visit
from kolvir.web.live import PageStream
from kolvir.web.queueing import hung_up
from kolvir.web.ui import Query

HOLD = 20
"""Seconds. A poll ends sooner only when its seat's page changes, so its timing tells nothing."""
PAUSE, CROWDED_PAUSE = 0.25, 3
"""Seconds that a page waits before its next poll, and the same if this one could not be held."""
_PARKED_FOR = 30

_parked: dict[str, dict[str, PageStream]] = {}
"""By seat and poll. The next poll goes on from there: it draws and is sent only what is new."""


async def poll(request: Request, visit: Visit, fresh: PageStream, asked: Query) -> bytes:
    """JSON: the update or null, the digest of the page after it, and the pause.

    `fresh` is for a first poll, or one whose last was lost or went to another server.
    """
    seat, after = visit.seat.id, asked.get("_after", "")
    page = f"{request.url.path} "
    stream = _unpark(seat, page + after) or fresh
    update, pause = await in_lane(stream.update), PAUSE
    if after and not update:
        try:
            with request.app.state.limits.stream(seat):
                update = await _held(request, stream, visit.seat.campaign_id)
        except TooFast:
            pause = CROWDED_PAUSE
    had = stream.digest.encode()
    _park(seat, page + asked.get("_poll", ""), stream)
    return b'{"page":%s,"had":"%s","pause":%g}' % (update or b"null", had, pause)


async def _held(request: Request, stream: PageStream, campaign: str) -> bytes | None:
    notifier: Notifier = request.app.state.notifier
    waits = (asyncio.sleep(HOLD), hung_up(request.receive), notifier.stopping.wait())
    ends = [asyncio.ensure_future(wait) for wait in waits]
    try:
        while True:
            # Only the waiting is ever cancelled, since an update that was drawn must be sent.
            stale = asyncio.create_task(_until_stale(notifier, stream, campaign))
            await asyncio.wait([stale, *ends], return_when=asyncio.FIRST_COMPLETED)
            if stale.cancel():
                return None
            stale.result()
            if update := await in_lane(stream.update):
                return update
    finally:
        for task in (stale, *ends):
            task.cancel()


async def _until_stale(notifier: Notifier, stream: PageStream, campaign: str) -> None:
    async with aclosing(notifier.writes(campaign)) as writes:
        async for _ in writes:
            if await in_lane(stream.is_stale):
                return


def _park(seat: str, key: str, stream: PageStream) -> None:
    streams = _parked.setdefault(seat, {})
    streams[key] = stream
    if len(streams) > STREAMS_A_SEAT:
        del streams[next(iter(streams))]
    asyncio.get_running_loop().call_later(_PARKED_FOR, _unpark, seat, key)


def _unpark(seat: str, key: str) -> PageStream | None:
    streams = _parked.get(seat, {})
    stream = streams.pop(key, None)
    if not streams:
        _parked.pop(seat, None)
    return stream
