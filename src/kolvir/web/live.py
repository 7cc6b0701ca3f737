"""Live updates. A seat is sent its page again only when that page has changed."""

import asyncio
import json
from collections.abc import AsyncIterator

from sse_starlette import ServerSentEvent

from kolvir.core.views import EVERYONE
from kolvir.store.trouble import StoreTrouble
from kolvir.table.state import RECENT
from kolvir.web.drawing import draw
from kolvir.web.kit import Query
from kolvir.web.look import Look, NotHere
from kolvir.web.visit import NoSeat, Visit


class Bells:
    """Wakes a campaign's open streams after each write to it."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._listening: dict[str, set[asyncio.Event]] = {}

    def ring(self, campaign: str) -> None:
        """Safe from any thread."""
        self._loop.call_soon_threadsafe(self._wake, campaign)

    async def ringing(self, campaign: str) -> AsyncIterator[None]:
        """Yields at once, and then once for each ring or run of rings."""
        bell = asyncio.Event()
        self._listening.setdefault(campaign, set()).add(bell)
        try:
            while True:
                bell.clear()
                yield
                await bell.wait()
        finally:
            self._listening[campaign].discard(bell)

    def _wake(self, campaign: str) -> None:
        for bell in self._listening.get(campaign, ()):
            bell.set()


class Watch:
    """One open page."""

    def __init__(self, visit: Visit, page: str, query: Query, had: str) -> None:
        self.ended = False
        self._visit = visit
        self._page = page
        self._query = query
        self._had = had
        self._drawn_from: object = None

    def next_event(self) -> ServerSentEvent | None:
        try:
            # Taken first: if a write slips in before the look, its own ring finds this out of date.
            world = self._visit.table.state.world
            look = self._visit.look()
            sources = (world.get(EVERYONE), world.get(look.view.me), *_own_state(look))
            if not look.view.is_gm and sources == self._drawn_from:
                return None
            drawn = draw(look, self._page, self._query)
        except (NoSeat, NotHere) as gone:
            self.ended = True
            return ServerSentEvent("gone", event="revoked" if isinstance(gone, NoSeat) else "gone")
        except StoreTrouble:
            # The browser comes back by itself, until the database does.
            self.ended = True
            return None
        self._drawn_from = sources
        if drawn.digest == self._had:
            return None
        self._had = drawn.digest
        return ServerSentEvent(json.dumps(drawn.html), event="page", id=drawn.digest)


def _own_state(look: Look) -> tuple[object, ...]:
    return look.turn, look.seen, list(look.sent), look.story(RECENT)
