"""A server's prints. One thread takes them in turn, so one typesetter runs at a time."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field

from kolvir.base.errors import TooFast
from kolvir.printing.print_run import Dropped, PrintRun

PRINTS_A_SEAT = 6
"""The most prints that a seat has, under way or done."""
UNWATCHED_SECONDS = 45
"""Seconds after its asker last looked, at which a print under way is dropped."""
KEPT_SECONDS = 600
"""Seconds after its asker last looked, at which a finished print is dropped."""


@dataclass(eq=False)
class Job:
    """One seat's print. `looked` is when that seat last asked how far it had got."""

    title: str
    run: PrintRun
    looked: float
    error: Exception | None = None
    ended: Future[None] = field(default_factory=Future)
    """Resolved once it is done, has failed or was dropped."""
    is_held: bool = False
    """A request waits for it, and will drop it."""
    is_dropped: bool = False


class Press:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._jobs: dict[tuple[str, Hashable], Job] = {}
        """By seat and key, in the order of their turns."""
        self._changed = threading.Condition()
        self._worker: threading.Thread | None = None

    def start(self, seat: str, key: Hashable, title: str, run: PrintRun, is_held: bool) -> Job:
        """Queues a print, in place of any that this seat has under the same key."""
        with self._changed:
            self.drop(seat, key)
            own = {key: job for (whose, key), job in self._jobs.items() if whose == seat}
            if len(own) >= PRINTS_A_SEAT:
                done = [key for key, job in own.items() if job.ended.done()]
                if not done:
                    words = f"This seat has {PRINTS_A_SEAT} prints under way. Let one finish first."
                    raise TooFast(words, 10)
                self.drop(seat, done[0])
            job = self._jobs[seat, key] = Job(title, run, self._clock(), is_held=is_held)
            if self._worker is None:
                self._worker = threading.Thread(target=self._work, name="press", daemon=True)
                self._worker.start()
            self._changed.notify()
            return job

    def look(self, seat: str, key: Hashable) -> Job | None:
        """That seat's print, if it is still there. Asking for it keeps it from being dropped."""
        with self._changed:
            job = self._jobs.get((seat, key))
            if job is None or not self._is_wanted(job):
                return None
            job.looked = self._clock()
            return job

    def drop(self, seat: str, key: Hashable) -> None:
        with self._changed:
            if job := self._jobs.pop((seat, key), None):
                job.is_dropped = True
                self._end(job)
                self._changed.notify()

    def close(self) -> None:
        """Drops every print, and waits for the typesetter to be stopped."""
        with self._changed:
            worker = self._worker
            for name in list(self._jobs):
                self.drop(*name)
        if worker:
            worker.join(2)

    def _is_wanted(self, job: Job) -> bool:
        unseen = self._clock() - job.looked
        patience = KEPT_SECONDS if job.ended.done() else UNWATCHED_SECONDS
        return not job.is_dropped and (job.is_held or unseen < patience)

    def _end(self, job: Job) -> None:
        if not job.ended.done():
            job.ended.set_result(None)

    def _work(self) -> None:
        while turn := self._next():
            self._step(*turn)
            del turn  # A dropped print's file goes with the last reference to it.

    def _next(self) -> tuple[tuple[str, Hashable], Job] | None:
        with self._changed:
            while True:
                for name in [name for name, job in self._jobs.items() if not self._is_wanted(job)]:
                    self.drop(*name)
                if not self._jobs:
                    self._worker = None
                    return None
                if turn := next(
                    (one for one in self._jobs.items() if not one[1].ended.done()), None
                ):
                    return turn
                self._changed.wait(UNWATCHED_SECONDS)

    def _step(self, name: tuple[str, Hashable], job: Job) -> None:
        try:
            job.run.step(lambda: self._is_wanted(job))
        except Dropped:
            job.is_dropped = True
        except Exception as error:  # Its asker is told, and the other prints go on.
            job.error = error
        with self._changed:
            if job.error or job.run.whole:
                self._end(job)
            elif self._jobs.get(name) is job:
                # To the back, so that a sheet does not wait for the whole of a long story.
                self._jobs[name] = self._jobs.pop(name)
