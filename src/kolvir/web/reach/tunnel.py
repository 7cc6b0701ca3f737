"""One run of a tunnel's program, from its start to its end."""

import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from itertools import count
from pathlib import Path

from kolvir.base.errors import Refused
from kolvir.web.reach.probe import Failure, probe
from kolvir.web.reach.programs import APPROVAL, Program, environment

RETRY, WATCH = 5.0, 60.0
"""Seconds between checks of an address that fails, and of one that works."""
TRIES = 6
"""So many checks must fail in a row before the host is told."""

_KEEPER = Path(__file__).with_name("keeper.py")


class Tunnel:
    def __init__(
        self,
        program: Program,
        mark: str,
        changed: Callable[[], None],
        alarm: Callable[[str], None],
    ) -> None:
        """`changed` is called when it comes into use or dies, and `alarm` with what went wrong."""
        self.program = program
        self.address = ""
        self.approval = ""
        """The page at which the program waits for its user to agree."""
        self.in_use = False
        """Links carry its address."""
        self.failure: Failure | None = None
        self.has_died = False
        self.printed: deque[str] = deque(maxlen=6)
        """Its last lines before it gave an address. Later ones may quote a seat's link."""
        self._mark = mark
        self._changed = changed
        self._alarm = alarm
        self._over = threading.Event()

    @property
    def is_running(self) -> bool:
        return not self._over.is_set()

    @property
    def advice(self) -> str:
        return self.program.advice_on("\n".join(self.printed))

    def start(self, local: str) -> None:
        file = self.program.find()
        if file is None:
            raise Refused(f"{self.program.file} is not installed on this computer.")
        self._process = subprocess.Popen(
            [sys.executable, "-I", _KEEPER, file, *self.program.arguments, local],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=environment(),
            # In a group of its own it is spared Ctrl+C, which would look like its death.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def stop(self) -> None:
        self._over.set()
        if self._process.stdin:
            self._process.stdin.close()
        self._reader.join(timeout=5)

    def check(self) -> Failure | None:
        self.failure = probe(self.address, self._mark)
        if not self.failure:
            self.use()
        return self.failure

    def use(self) -> None:
        if self.is_running and not self.in_use:
            self.in_use = True
            self._changed()

    def _read(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                if not self.address:
                    self._hear(line.strip())
        if self.is_running:
            self.has_died = True
            self._over.set()
            self._changed()
            self._alarm("has stopped, so faraway players cannot reach the table")

    def _hear(self, line: str) -> None:
        if address := self.program.address.search(line):
            self.address, self.approval = address[0], ""
            self.printed.clear()
            threading.Thread(target=self._watch, daemon=True).start()
        elif approval := APPROVAL.search(line):
            self.approval = approval[0]
        elif line:
            self.printed.append(line[:300])

    def _watch(self) -> None:
        """A program may outlive its tunnel, as after a laptop's sleep, so the checks go on."""
        pause, has_worked, failures = self.program.head_start, False, count(1)
        while not self._over.wait(pause):
            failure = probe(self.address, self._mark)
            pause = RETRY if failure else WATCH
            if not failure:
                self.failure, has_worked, failures = None, True, count(1)
                self.use()
            elif (failed := next(failures)) >= TRIES:
                self.failure = failure
                if failed == TRIES and has_worked and self.is_running:
                    self._alarm("no longer answers, so faraway players may be cut off")
