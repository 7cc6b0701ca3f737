"""Live updates. A seat is sent its page again only when that page has changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from itertools import count
from typing import NamedTuple

from pydantic_core import to_json
from sse_starlette import ServerSentEvent

from kolvir.base.errors import NoSeat, NotFound
from kolvir.store.errors import StoreError
from kolvir.table.lanes import in_lane
from kolvir.table.notifier import Notifier
from kolvir.web.auth import Visit
from kolvir.web.renderer import PageRenderer, digest
from kolvir.web.ui import Query

BEAT_EVERY = 10
"""Seconds between heartbeats. They ignore all other traffic, so their timing tells no secret."""
_OTHERS_FIRST = 0.01
"""Seconds before work that can wait, so that it holds up no seat's update."""


class Message(NamedTuple):
    name: str
    data: bytes
    """One line."""

    def encode(self) -> bytes:
        return b"event: %s\r\ndata: %s\r\n\r\n" % (self.name.encode(), self.data)


BEAT = ServerSentEvent("1", event="beat")
"""An event, since a page cannot see a comment."""


class PageStream:
    """One open page. An update lists its pieces: as text, or by their place in the last update."""

    def __init__(
        self,
        visit: Visit,
        page: str,
        query: Query,
        had: str,
        address: Callable[[], str] | None = None,
    ) -> None:
        """`had` is the digest of the page as its browser has it.

        `address` gives where links lead, if that may change while the page is open.
        """
        self.ended = False
        self._visit = visit
        self._address = address or (lambda: visit.address)
        self._page = page
        self._query = query
        self._had = had
        self._renderer: PageRenderer | None = None
        self._fingerprint: object = None
        self._shown: list[str] = []
        self._sent: dict[str, int] = {}

    async def events(self, notifier: Notifier) -> AsyncIterator[bytes]:
        is_first = True
        async for _ in notifier.writes(self._visit.seat.campaign_id):
            # A first page is drawn from memory, so its stream need not wait for a thread.
            is_quick = self._page == "home" and self._renderer is not None
            if is_quick and (event := self.next_event(hurried=True)):
                yield event.encode()
            if self.unfinished:
                await asyncio.sleep(_OTHERS_FIRST)
            if (self.unfinished or not is_quick) and (event := await in_lane(self.next_event)):
                yield event.encode()
            if self.ended:
                return
            if is_first:
                is_first = False
                yield BEAT.encode()

    @property
    def digest(self) -> str:
        """Of the page as it was last drawn."""
        return digest(self._shown)

    def is_stale(self) -> bool:
        return (self._visit.seat.fingerprint, self._address()) != self._fingerprint

    def update(self) -> bytes | None:
        """For a poll, which is answered with an error if the seat or the page has gone."""
        event = self._next_event(hurried=False)
        return event.data if event else None

    @property
    def unfinished(self) -> bool:
        """The last update left out a slow panel."""
        return bool(self._renderer and self._renderer.panels.unfinished and not self.ended)

    def next_event(self, hurried: bool = False) -> Message | None:
        try:
            return self._next_event(hurried)
        except (NoSeat, NotFound) as gone:
            self.ended = True
            return Message("revoked" if isinstance(gone, NoSeat) else "gone", b"gone")
        except StoreError:
            # The browser comes back by itself, until the database does.
            self.ended = True
            return None

    def _next_event(self, hurried: bool) -> Message | None:
        visit = Visit(self._visit.seat.pinned(), self._address(), self._visit.has_channel)
        fingerprint = visit.seat.fingerprint, visit.address
        if fingerprint == self._fingerprint and not self.unfinished:
            return None
        self._fingerprint, viewer = fingerprint, visit.viewer()
        self._renderer = self._renderer or PageRenderer(viewer, self._page, self._query)
        pieces, shown = self._renderer.panels.pieces(viewer, hurried), self._shown
        self._shown = pieces
        if pieces == shown or (not shown and digest(pieces) == self._had):
            return None
        update = list(map(self._sent.get, pieces, pieces))
        self._sent = dict(zip(pieces, count(), strict=False))
        return Message("page", to_json(update))
