"""What a server does by itself: follow other processes, keep time, and back up."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from kolvir.store.errors import StoreError
from kolvir.store.notifications import follow
from kolvir.table.campaigns import Campaigns
from kolvir.table.table import Table

BACKUP_EVERY = 30 * 60
RETRY_EVERY = 5 * 60
"""After a backup has failed."""
INDEX_EVERY, _BETWEEN_BATCHES = 5, 0.02

_log = logging.getLogger(__name__)


@contextmanager
def background_tasks(campaigns: Campaigns) -> Iterator[None]:
    """Runs the server's chores in threads while it is open, and backs up as it closes."""
    stop = threading.Event()

    def tick() -> None:
        for table in campaigns.tables_to_tick():
            _attempt(table.tick, "keep time")

    def keep_time() -> None:
        _attempt(tick, "keep time")

    def index(table: Table) -> None:
        # A batch at a time, so that a long campaign's first indexing holds up no tap.
        while table.finder.index_some(table.state) and not stop.wait(_BETWEEN_BATCHES):
            pass

    def index_all() -> None:
        for table in campaigns.opened():
            _attempt(partial(index, table), "index the story")

    def back_up() -> None:
        _attempt(campaigns.back_up, "back up")

    def keep_backing_up() -> None:
        back_up()
        while not stop.wait(RETRY_EVERY if campaigns.store.backup_trouble else BACKUP_EVERY):
            back_up()

    def end_stalls() -> None:
        # `follow` reports an outage, and only once.
        with suppress(StoreError):
            campaigns.store.end_stalled_writes()

    chores = [
        threading.Thread(target=follow, args=(campaigns.store, campaigns, stop), daemon=True),
        threading.Thread(target=_repeat, args=(keep_time, 1, stop), daemon=True),
        threading.Thread(target=_repeat, args=(end_stalls, 2, stop), daemon=True),
        threading.Thread(target=keep_backing_up, daemon=True),
        threading.Thread(target=_repeat, args=(index_all, INDEX_EVERY, stop), daemon=True),
    ]
    for chore in chores:
        chore.start()
    try:
        yield
    finally:
        stop.set()
        for chore in chores:
            chore.join()
        back_up()


def _repeat(chore: Callable[[], None], seconds: float, stop: threading.Event) -> None:
    chore()
    while not stop.wait(seconds):
        chore()


def _attempt(chore: Callable[[], None], doing: str) -> None:
    try:
        chore()
    except StoreError as error:
        _log.warning("Could not %s: %s", doing, error)
    except Exception:
        _log.exception("Could not %s", doing)
