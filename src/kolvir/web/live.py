"""Live updates. A seat is sent its page again only when that page has changed."""

import asyncio
import json
from collections.abc import AsyncIterator

from sse_starlette import ServerSentEvent

from kolvir.core.views import EVERYONE
from kolvir.store.trouble import StoreTrouble
from kolvir.table.story import Told
from kolvir.web.drawing import draw, draw_news
from kolvir.web.kit import Query
from kolvir.web.look import NotHere
from kolvir.web.visit import NoSeat, Visit

_NEWS = 4
"""More new tellings than this at once, and the whole page is sent instead."""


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
        self._sources: object = None
        self._latest: list[Told] = []
        self._seen = 0

    @property
    def is_quick(self) -> bool:
        """A first page is drawn from memory, so its stream need not wait for a thread."""
        return self._page == "home" and self._sources is not None

    def next_event(self) -> ServerSentEvent | None:
        try:
            return self._next_event()
        except (NoSeat, NotHere) as gone:
            self.ended = True
            return ServerSentEvent("gone", event="revoked" if isinstance(gone, NoSeat) else "gone")
        except StoreTrouble:
            # The browser comes back by itself, until the database does.
            self.ended = True
            return None

    def _next_event(self) -> ServerSentEvent | None:
        table = self._visit.table
        state, look = table.state, self._visit.look()
        world, view = state.world, look.view
        sources = (world.get(EVERYONE), world.get(view.me), look.turn, list(look.sent))
        story = look.story(_NEWS)
        latest, untouched = self._latest, sources == self._sources and look.seen == self._seen
        if untouched and story[:1] == latest and not view.is_gm:
            return None
        has_story = bool(latest) and latest[0] in story and look.seen == self._seen
        # If a write has slipped in meanwhile, its own ring must find nothing to build on.
        self._sources = sources if table.state is state else ()
        self._latest, self._seen = story[:1], look.seen
        if self._page == "home" and not self._query and has_story and not view.is_gm:
            self._had = ""
            news = draw_news(look, story, story.index(latest[0]), with_page=not untouched)
            return ServerSentEvent(json.dumps(news), event="told")
        drawn = draw(look, self._page, self._query)
        if table.state is not state:
            self._sources, self._latest = (), []
        if drawn.digest == self._had:
            return None
        self._had = drawn.digest
        return ServerSentEvent(json.dumps(drawn.html), event="page", id=self._had)
