"""Hearing of other processes' writes: by LISTEN on PostgreSQL, and on SQLite by looking."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from kolvir.store.database import Store
from kolvir.store.ledger import CHANNEL

News = Callable[[str, int], None]
"""Takes a campaign and the revision that it has reached."""

_log = logging.getLogger(__name__)


def follow(store: Store, tell: News, stop: threading.Event) -> None:
    """Runs until `stop` is set, through any outage of the database."""
    in_touch = True
    while not stop.is_set():
        try:
            (_look if store.is_file else _listen)(store, tell, stop)
            in_touch = True
        except Exception as error:
            if in_touch:
                _log.warning("Out of touch with the database, and trying again: %s", error)
            in_touch = False
        stop.wait(0.5)


def _look(store: Store, tell: News, _stop: threading.Event) -> None:
    for campaign, revision in store.revisions().items():
        tell(campaign, revision)


def _listen(store: Store, tell: News, stop: threading.Event) -> None:
    pooled = store.engine.raw_connection()
    driver: Any = pooled.driver_connection
    try:
        driver.autocommit = True
        driver.execute(f"LISTEN {CHANNEL}")
        # Whatever was written while nobody listened is caught up with first.
        _look(store, tell, stop)
        while not stop.is_set():
            for notice in driver.notifies(timeout=0.5):
                campaign, _, revision = notice.payload.partition(" ")
                tell(campaign, int(revision))
    finally:
        # It is listening, or it is dead. Either way it must not go back to the pool.
        pooled.invalidate()
