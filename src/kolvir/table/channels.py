"""Running a channel, such as Discord or e-mail: in one server only, and again after faults."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from kolvir.core.values import Value
from kolvir.store.channels import ChannelStore, Setup
from kolvir.store.errors import StoreError
from kolvir.table.campaigns import Campaigns

S = TypeVar("S", bound=Setup)

PULSE = 1.0
_LONGEST_PAUSE = 300

_log = logging.getLogger(__name__)


class Trouble(Exception):
    """Why a channel cannot go on, in words for the GM. They must not hold a token or a password."""


class Status(Value):
    """Whether a channel is working, for the host's page. Its name and fields are stored."""

    trouble: str = ""
    since: float = 0


@dataclass(frozen=True)
class Shift(Generic[S]):
    """All that a channel is given while it is this server's to run."""

    title: str
    setup: S
    records: ChannelStore
    campaigns: Campaigns
    address: Callable[[], str]
    """Where the seats' links lead now."""
    has_turn: Callable[[], bool] = lambda: True
    """Whether this server still runs the channel. Ask before sending: it may have been frozen."""
    over: threading.Event = field(default_factory=threading.Event)
    """Set when the server stops, the setup changes or the turn is lost."""

    def is_working(self) -> None:
        """Call it once connected. It clears the trouble on the host's page."""
        status = self.records.get(Status)
        if status is None or status.trouble:
            self.records.put(Status(since=self.campaigns.clock()))

    def in_trouble(self, words: str) -> None:
        """Reports that the whole channel has failed. Each GM is told once for each failure."""
        status = self.records.get(Status)
        if status is None or status.trouble != words:
            self.records.put(status := Status(trouble=words, since=self.campaigns.clock()))
        for campaign in self.records.campaigns():
            self.report(campaign, words, f"{status.since}/{words}")

    def report(self, campaign: str, words: str, key: str) -> None:
        """Sends that campaign's GM a note. Sending a `key` again does nothing."""
        self.campaigns.table(campaign).report(self.title, words, key)


@dataclass(frozen=True)
class Channel(Generic[S]):
    name: str
    title: str
    setup: type[S]
    run: Callable[[Shift[S]], None]
    """Works until the shift is over. After `Trouble` or a fault it is called again."""

    def store(self, campaigns: Campaigns) -> ChannelStore:
        return ChannelStore(campaigns.store, self.name)


@contextmanager
def running(
    channels: Sequence[Channel[Any]], campaigns: Campaigns, address: Callable[[], str]
) -> Iterator[None]:
    """Runs each channel in a thread while it is open. `address` gives the links' address."""
    stop = threading.Event()
    threads = [
        threading.Thread(target=_run_when_set_up, args=(one, campaigns, address, stop), daemon=True)
        for one in channels
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(timeout=5)


def _run_when_set_up(
    channel: Channel[S], campaigns: Campaigns, address: Callable[[], str], stop: threading.Event
) -> None:
    records = channel.store(campaigns)
    while not stop.is_set():
        with suppress(StoreError):
            if setup := records.setup(channel.setup):
                with records.turn() as has_turn:
                    if has_turn():
                        _run_shift(
                            channel,
                            Shift(channel.title, setup, records, campaigns, address, has_turn),
                            stop,
                        )
        stop.wait(PULSE)


def _run_shift(channel: Channel[S], shift: Shift[S], stop: threading.Event) -> None:
    worker = threading.Thread(target=_run_and_retry, args=(channel, shift), daemon=True)
    worker.start()
    try:
        while (
            not stop.wait(PULSE)
            and shift.has_turn()
            and shift.records.setup(channel.setup) == shift.setup
        ):
            pass
    finally:
        shift.over.set()
        # The turn is kept until the last message has gone.
        while worker.is_alive():
            shift.has_turn()
            worker.join(PULSE)


def _run_and_retry(channel: Channel[S], shift: Shift[S]) -> None:
    pause = PULSE
    while not shift.over.is_set():
        began = time.monotonic()
        try:
            channel.run(shift)
        except StoreError as error:
            _log.warning("%s is waiting for the database: %s", channel.title, error)
        except Exception as error:
            words = str(error)
            if not isinstance(error, Trouble):
                _log.exception("%s met a fault", channel.title)
                words = (
                    "Kolvir met a fault of its own, and is trying again. What was not sent waits."
                )
            with suppress(StoreError):
                shift.in_trouble(words)
        pause = (
            PULSE if time.monotonic() - began > _LONGEST_PAUSE else min(2 * pause, _LONGEST_PAUSE)
        )
        shift.over.wait(pause)
