"""Lanes: a seat's work waits behind that seat's own, so that one seat cannot fill the server."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

_CROWD = 4
"""More than a person's taps or tabs put in one lane."""
_REST, _LONGEST_REST = 3, 0.25
"""A crowded lane rests for so many times as long as it has worked, up to so many seconds."""
_SLOW = 0.005
"""Seconds after which a piece of work is in others' way."""

P = ParamSpec("P")
T = TypeVar("T")

current_seat: ContextVar[str] = ContextVar("current_seat", default="")
"""A key for the seat whose request is being served."""


class _Switching:
    """Shortens Python's switch interval while a little slow work goes on.

    A tap gives up the interpreter at each query, and waits a whole interval to get it back from a
    busy thread. Among many busy threads a short interval would only waste time.
    """

    SHORT, FEW = 0.00005, 4

    def __init__(self) -> None:
        self._slow: set[Lane] = set()
        self._usual = sys.getswitchinterval()

    def note(self, lane: "Lane", is_slow: bool) -> None:
        if is_slow == (lane in self._slow):
            return
        if not self._slow:
            self._usual = sys.getswitchinterval()
        (self._slow.add if is_slow else self._slow.discard)(lane)
        sys.setswitchinterval(self.SHORT if 0 < len(self._slow) <= self.FEW else self._usual)


_switching = _Switching()


class Lane:
    """Lets one in at a time, in the order that they came."""

    def __init__(self) -> None:
        self.waiting = 0
        self.latest: asyncio.Future[None] | None = None
        """Cancelled to end the wait of one that a newer request makes pointless."""
        self._lock = asyncio.Lock()
        self._since = 0.0
        self._slow: asyncio.TimerHandle | None = None

    @property
    def is_free(self) -> bool:
        return not (self.waiting or self._lock.locked())

    async def enter(self) -> None:
        self.waiting += 1
        try:
            await self._lock.acquire()
        finally:
            self.waiting -= 1
        self._since = time.monotonic()
        self._slow = asyncio.get_running_loop().call_later(_SLOW, _switching.note, self, True)

    def leave(self, rest: bool = True) -> None:
        assert self._slow
        self._slow.cancel()
        _switching.note(self, False)
        if rest and self.waiting >= _CROWD:
            seconds = min(_LONGEST_REST, _REST * (time.monotonic() - self._since))
            asyncio.get_running_loop().call_later(seconds, self._release)
        else:
            self._release()

    def _release(self) -> None:
        self._lock.release()


_lanes: WeakValueDictionary[tuple[object, str, str], Lane] = WeakValueDictionary()


def lane_of(name: str) -> Lane:
    """The present seat's lane of that name, which lasts as long as it is in use."""
    return _lanes.setdefault((asyncio.get_running_loop(), current_seat.get(), name), Lane())


async def in_lane(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a request that is held open: runs one piece of its work in a thread, in its turn."""
    lane = lane_of("updates")
    await lane.enter()
    try:
        return await run_in_threadpool(work, *args, **kwargs)
    finally:
        lane.leave()
