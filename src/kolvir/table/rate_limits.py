"""How much one seat may ask of the server. Each limit is far above real play."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from kolvir.base.errors import TooFast
from kolvir.base.words import counted
from kolvir.core.events import Event

BURST = 200
REQUESTS_A_SECOND = 20
LINES, IN_SECONDS = 30, 30
STREAMS_A_SEAT = 12
STREAMS_IN_ALL = 2000
TOO_FAST = "This seat is asking too fast. Wait a moment, then try again."


def refuse_flood(events: Sequence[Event], who: str, now: float) -> None:
    """Raises `TooFast` if a character has said too many lines lately.

    `events` are the speaker's own, so that the limit tells them nothing of others' talk.
    A correction counts as a line, and so does a line that was taken back.
    """
    own = {event.number: event for event in events if event.by == who}
    times = [event.at for event in own.values() if not event.is_corrected]
    times += [event.at for event in events if event.retracts in own]
    lately = sorted(at for at in times if at > now - IN_SECONDS)
    if len(lately) >= LINES:
        wait = math.ceil(lately[-LINES] + IN_SECONDS - now)
        raise TooFast(
            f"That is a lot of talk at once. Send this line in {counted(wait, 'second')}.", wait
        )


class Limits:
    """Counts each seat's requests and open streams, and raises `TooFast` past their limits."""

    def __init__(self, burst: float = BURST, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst = burst
        self._clock = clock
        self._allowance: dict[str, tuple[float, float]] = {}
        self._streams: Counter[str] = Counter()
        self._lock = threading.Lock()

    def request(self, seat: str, cost: float = 1) -> None:
        with self._lock:
            now = self._clock()
            left, then = self._allowance.get(seat, (self._burst, now))
            left = min(self._burst, left + (now - then) * REQUESTS_A_SECOND)
            if left < cost:
                raise TooFast(TOO_FAST)
            self._allowance[seat] = (left - cost, now)

    @contextmanager
    def stream(self, seat: str) -> Iterator[None]:
        with self._lock:
            if self._streams[seat] >= STREAMS_A_SEAT or self._streams.total() >= STREAMS_IN_ALL:
                raise TooFast("Too many pages are open at once. Close some of them.")
            self._streams[seat] += 1
        try:
            yield
        finally:
            with self._lock:
                self._streams[seat] -= 1
