"""One print, from its manuscripts to its PDF, a step at a time."""

import json
import logging
import os
import subprocess
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from kolvir.base.errors import Unusable
from kolvir.base.processes import child_environment, module_command
from kolvir.printing import typesetter

CRASHED = (
    "The typesetter stopped before it had finished, perhaps for want of memory or disk. "
    "Try again, or print less at once."
)
HUNG = "The typesetter took too long, and was stopped. Try again when the computer is less busy."

_COMMAND = module_command(typesetter.__name__)
_CHUNK = 256 * 1024
_GLYPHS_NAMED = 20


class PrintFailed(Unusable):
    """A print could not be made. The message quotes nothing of what was being printed."""


class Dropped(Exception):
    """Nobody wants the print any more."""


class Manuscript(NamedTuple):
    """One volume, as the typesetter takes it."""

    design: str
    """A file in `typesetting/`."""
    inputs: dict[str, str]
    letters: list[str]
    """Those in it that a font may lack."""


class Span(NamedTuple):
    """Where a manuscript or a PDF lies in a print's scratch file, in bytes."""

    start: int
    size: int


class PrintRun:
    """One print. All that it makes is in one nameless file, so a kill leaves no secret behind."""

    def __init__(self, manuscripts: Iterable[Manuscript]) -> None:
        self.count = 0
        """How many volumes it has, once its manuscripts are read."""
        self.volumes: list[Span] = []
        self.whole: Span | None = None
        """Every volume in one PDF, once it is done."""
        self.pages = 0
        self.missing: tuple[str, ...] = ()
        """The characters that no font here can draw. Each is printed as a box."""
        self._unread = manuscripts
        self._manuscripts: list[Span] = []
        self._lock = threading.Lock()
        # Unbuffered, since the typesetter writes to it too.
        self._scratch = TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._scratch.close)

    @property
    def progress(self) -> str:
        """What its next step does. Nothing in it depends on any other print."""
        done = len(self.volumes)
        if not self.count:
            return "Waiting for the press…"
        if self.count == 1:
            return "Setting the type…"
        if done < self.count:
            return f"Setting volume {done + 1} of {self.count}…"
        return f"Binding {self.count} volumes…"

    def step(self, is_wanted: Callable[[], bool] = lambda: True) -> None:
        """Reads the manuscripts, sets a volume, or binds them. Raises `Dropped` if unwanted."""
        try:
            if not self.count:
                self._read_manuscripts(is_wanted)
            elif len(self.volumes) < self.count:
                self._set_volume(is_wanted)
            else:
                self.whole, _ = self._typeset(self.volumes, None, is_wanted)
        except OSError as error:
            raise PrintFailed(f"This could not be printed ({error.strerror}).") from error

    def chunks(self, span: Span) -> Iterator[bytes]:
        for at in range(0, span.size, _CHUNK):
            with self._lock:
                self._scratch.seek(span.start + at)
                chunk = self._scratch.read(min(_CHUNK, span.size - at))
            yield chunk

    def _read_manuscripts(self, is_wanted: Callable[[], bool]) -> None:
        unread, self._unread = self._unread, ()
        with open(self._scratch.fileno(), "wb", closefd=False) as file:
            for manuscript in unread:
                if not is_wanted():
                    raise Dropped
                start = file.tell()
                self._manuscripts.append(Span(start, file.write(json.dumps(manuscript).encode())))
        self.count = len(self._manuscripts)

    def _set_volume(self, is_wanted: Callable[[], bool]) -> None:
        done = len(self.volumes)
        name = f"Volume {done + 1} of {self.count}" if self.count > 1 else ""
        place = {"volume": name, "pages-before": str(self.pages)}
        volume, report = self._typeset([self._manuscripts[done]], place, is_wanted)
        self.pages += report["pages"]
        self.missing = tuple(sorted({*self.missing, *report["missing"]}))
        self.volumes.append(volume)
        if self.count == 1:
            self.whole = volume

    def _typeset(
        self, spans: list[Span], place: dict[str, str] | None, is_wanted: Callable[[], bool]
    ) -> tuple[Span, Any]:
        start = self._scratch.seek(0, os.SEEK_END)
        # Each of Typst's threads has a stack, which counts towards its memory.
        threads = str(min(4, os.cpu_count() or 1))
        with subprocess.Popen(
            [*_COMMAND, json.dumps([spans, place])],
            stdin=self._scratch,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=child_environment(RAYON_NUM_THREADS=threads),
        ) as child:
            try:
                report, errors = _outcome(child, is_wanted)
            finally:
                child.kill()
        if child.returncode:
            last_words = errors.decode(errors="replace").strip().splitlines()[-1:]
            logging.getLogger(__name__).warning("Typesetter: %s %s", child.returncode, last_words)
            raise PrintFailed(CRASHED)
        return Span(start, self._scratch.seek(0, os.SEEK_END) - start), json.loads(report)


def _outcome(child: subprocess.Popen[bytes], is_wanted: Callable[[], bool]) -> tuple[bytes, bytes]:
    end = time.monotonic() + typesetter.MOST_SECONDS
    while time.monotonic() < end:
        if not is_wanted():
            raise Dropped
        with suppress(subprocess.TimeoutExpired):
            return child.communicate(timeout=0.1)
    raise PrintFailed(HUNG)


def warning_of(missing: tuple[str, ...]) -> str:
    """What to tell the user about characters that no font has."""
    if not missing:
        return ""
    more = " …" if len(missing) > _GLYPHS_NAMED else ""
    return (
        f"These print as boxes, since no font here has them: "
        f"{' '.join(missing[:_GLYPHS_NAMED])}{more}. "
        "Install a font that does, such as one of the free Noto fonts, and print it again."
    )
