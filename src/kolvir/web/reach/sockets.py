"""Room for a hall full of phones, on systems that allow a process few sockets."""

import asyncio
import select
import selectors
import sys
import time
from contextlib import suppress

OPEN_FILES = (10_240, 4_096, 1_024)
"""The first is macOS's OPEN_MAX. It refuses more even if its hard limit is infinite, and may be
set to refuse less."""
SELECT_LIMIT = 512
"""The most sockets that Python's `select` takes on Windows."""
_PAUSE = 0.005

Ready = list[tuple[selectors.SelectorKey, int]]


def raise_open_file_limit() -> None:
    """macOS starts a process with 256, and a phone opens up to six connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft == resource.RLIM_INFINITY or soft >= allowed:
                return
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                return


def windows_loop() -> asyncio.AbstractEventLoop:
    """The usual loop there stops listening if a connection drops while it is being accepted.

    That is python/cpython#93821. This one cannot run `asyncio`'s subprocesses: use `subprocess`.
    """
    return asyncio.SelectorEventLoop(_BatchSelector())


class _BatchSelector(selectors.SelectSelector):
    """Polls in batches when there are more sockets than `select` takes, which would end a loop."""

    def select(self, timeout: float | None = None) -> Ready:
        if len(self.get_map()) <= SELECT_LIMIT:
            return super().select(timeout)
        keys = list(self.get_map().values())
        starts = range(0, len(keys), SELECT_LIMIT)
        ready = [pair for at in starts for pair in _poll(keys[at : at + SELECT_LIMIT])]
        if not ready:
            time.sleep(_PAUSE if timeout is None else min(timeout, _PAUSE))
        return ready


def _poll(keys: list[selectors.SelectorKey]) -> Ready:
    readers = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writers = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    # Windows reports a failed connect in the third list.
    readable, writable, failed = select.select(readers, writers, writers, 0)
    events = dict.fromkeys(readable, selectors.EVENT_READ)
    for fd in writable + failed:
        events[fd] = events.get(fd, 0) | selectors.EVENT_WRITE
    return [(key, events[key.fd]) for key in keys if key.fd in events]
