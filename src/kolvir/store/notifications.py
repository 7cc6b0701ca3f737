"""Hearing of other processes' writes: by LISTEN on PostgreSQL, and on SQLite by looking."""

import logging
import threading
from typing import Any, Protocol

from kolvir.store.database import Store
from kolvir.store.repository import CHANNEL

_log = logging.getLogger(__name__)


class Follower(Protocol):
    def hear(self, campaign: str, revision: int) -> None:
        """Takes in that a campaign has reached this revision."""

    def catch_up(self) -> None:
        """Looks for itself at what has changed."""


def follow(store: Store, follower: Follower, stop: threading.Event) -> None:
    """Runs until `stop` is set, through any outage of the database."""
    in_touch = True
    while not stop.is_set():
        try:
            if store.is_file:
                follower.catch_up()
            else:
                _listen(store, follower, stop)
            in_touch = True
        except Exception as error:
            if in_touch:
                _log.warning("Out of touch with the database, and trying again: %s", error)
            in_touch = False
        stop.wait(0.5)


def _listen(store: Store, follower: Follower, stop: threading.Event) -> None:
    pooled = store.engine.raw_connection()
    driver: Any = pooled.driver_connection
    try:
        driver.autocommit = True
        driver.execute(f"LISTEN {CHANNEL}")
        # Whatever was written while nobody listened is caught up with first.
        follower.catch_up()
        while not stop.is_set():
            for notice in driver.notifies(timeout=0.5):
                campaign, _, revision = notice.payload.partition(" ")
                follower.hear(campaign, int(revision))
    finally:
        # It is listening, or it is dead. Either way it must not go back to the pool.
        pooled.invalidate()
