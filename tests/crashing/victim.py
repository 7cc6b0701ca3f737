"""A real server that notes what it is doing, and dies at a random moment of one kind of work.

A kill from outside would come late on a busy machine, and miss work that takes a millisecond. So
the server sets an alarm that nothing handles, at which the kernel ends it just as at SIGKILL.
"""

import inspect
import itertools
import mmap
import pkgutil
import signal
import threading
import time
from contextlib import contextmanager
from functools import partial, partialmethod, wraps
from pathlib import Path

from kolvir.table import rate_limits
from tests.forking import Fork

VERBS = {
    "ruling": ("narrate", "invite-player", "write-page", "reveal-page"),
    "line": ("say", "note-to-gm"),
    "whisper": ("whisper",),
    "correction": ("correct-line",),
}
_FUNCTIONS = {
    "picture": "kolvir.table.pictures:Pictures.add",
    "indexing": "kolvir.table.search:TextSearch._index",
    "letter": "kolvir.mail.correspondent:Correspondent._send",
    "reply": "kolvir.mail.correspondent:Correspondent.take",
    "Discord message": "kolvir.discord.story:_send",
    "Discord line": "kolvir.discord.inbox:Inbox._speak",
    "backup": "kolvir.store.backups:write",
    "migration": "kolvir.store.database:migrate",
}
KINDS = [*VERBS, *_FUNCTIONS]
_BEYOND = 1.2
"""Some kills come just after the work, when it is done and nobody has been told so."""


class Gauges:
    """For each kind of work: how many are under way, and how long the last took. In a file."""

    def __init__(self, file):
        if not file.exists():
            file.write_bytes(bytes(16 * len(KINDS)))
        with file.open("r+b") as opened:
            numbers = memoryview(mmap.mmap(opened.fileno(), 0)).cast("d")
        self.file, self.busy, self.took = file, numbers[: len(KINDS)], numbers[len(KINDS) :]


class Victim:
    def __init__(self, folder, gauges, port, aim=None, prepare=None):
        """`aim` is a kind of work, how many to let pass, and how far into the next, from 0 to 1."""
        self._gauges, self._log = gauges, Path(folder, "server.log")
        for place in range(len(KINDS)):
            gauges.busy[place] = 0
        arguments = ["serve", "--no-browser", "--data", str(folder / "data"), "--port", str(port)]
        self._fork = Fork(arguments, self._log, partial(_prepare, gauges.file, aim, prepare))
        self.dead = threading.Event()
        self._listening = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def wait_until_listening(self):
        assert self._listening.wait(60), "The server did not start."

    def kill(self):
        """Unless it is dead already. Gives the kinds of work that it died in."""
        self._fork.kill()
        self.dead.wait()
        self._fork.communicate()
        log = self._log.read_text(encoding="utf-8")
        assert "Traceback" not in log, log
        return [kind for kind, busy in zip(KINDS, self._gauges.busy, strict=True) if busy]

    def _watch(self):
        for line in self._fork.stdout:
            if line.startswith("New campaign"):
                self._listening.set()
        self.dead.set()
        self._listening.set()


def connect_bot(address):
    """Here, since each new server imports the module of its `prepare`."""
    import discord

    from tests.discord.wire import point_at

    point_at(address)
    # discord.py would wait two seconds at each start for more servers.
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.02)


def _prepare(file, aim, prepare):
    # The seats here talk faster than a player may.
    rate_limits.LINES = 10**6
    watched = partial(_watched, Gauges(file), aim, itertools.count(), threading.Lock())
    for kind, name in _FUNCTIONS.items():
        _wrap(name, lambda *_, kind=kind: watched(kind))
    kinds = {verb: kind for kind, verbs in VERBS.items() for verb in verbs}
    _wrap("kolvir.api.replies:do", lambda seat, verb, *_: watched(kinds[verb]))
    if prepare:
        prepare()


@contextmanager
def _watched(gauges, aim, passed, lock, kind):
    place, began = KINDS.index(kind), time.monotonic()
    with lock:
        gauges.busy[place] += 1
        is_last = aim and aim[0] == kind and next(passed) == aim[1]
    if is_last:
        # While its length is unknown, this sets no alarm, and the server dies at its end.
        signal.setitimer(signal.ITIMER_REAL, gauges.took[place] * aim[2] * _BEYOND)
    try:
        yield
    finally:
        gauges.took[place] = time.monotonic() - began
        if is_last and not signal.getitimer(signal.ITIMER_REAL)[0]:
            signal.raise_signal(signal.SIGKILL)
        with lock:
            gauges.busy[place] -= 1


def _wrap(name, around):
    owner, _, attribute = name.replace(":", ".").rpartition(".")
    function = pkgutil.resolve_name(name)

    def plain(*args, **options):
        with around(*args):
            return function(*args, **options)

    async def awaited(*args, **options):
        with around(*args):
            return await function(*args, **options)

    wrapper = awaited if inspect.iscoroutinefunction(function) else plain
    setattr(pkgutil.resolve_name(owner), attribute, wraps(function)(wrapper))
