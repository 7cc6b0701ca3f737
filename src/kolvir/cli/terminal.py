"""Writing to a terminal or a pipe, so that whatever a user typed stays text."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction

from rich.console import Console
from rich.text import Text

from kolvir.base.errors import Unusable
from kolvir.base.words import plain

# Escape codes could repaint the screen, and direction overrides could reorder a line.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STAND_INS = {
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("−–—•·─", "-"),
    "×": "x",
    "½": " 1/2",
    "→": "->",
    "■": "#",
    "□": "_",
    "♠": "S",
    "♥": "H",
    "♦": "D",
    "♣": "C",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Drops further output once the pipe is closed. The command keeps its exit code."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


def out() -> Console:
    return _Console(markup=False, emoji=False, highlight=False)


def err() -> Console:
    return _Console(markup=False, emoji=False, highlight=False, stderr=True)


def use_stand_ins() -> None:
    """Lets a stream with a narrow encoding write the nearest thing that it has."""
    codecs.register_error("kolvir-nearest", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kolvir-nearest")


def safe_text(words: str, style: str = "") -> Text:
    """Words with their control codes replaced, so that a terminal can only show them."""
    words = words.replace("\r\n", "\n").replace("\t", " ")
    return Text(_CONTROLS.sub("\N{REPLACEMENT CHARACTER}", words), style)


def say(words: str | Text = "", style: str = "", console: Console | None = None) -> None:
    """Prints a line, wrapped for a terminal and left whole for a pipe."""
    console = console or out()
    line = safe_text(words, style) if isinstance(words, str) else words
    console.print(line, soft_wrap=not console.is_terminal)


def warn(words: str) -> None:
    say(safe_text("Warning: ", "yellow") + safe_text(words), console=err())


def fail(error: Unusable, as_json: bool) -> None:
    say(Text.assemble(("Error: ", "bold red"), safe_text(str(error))), console=err())
    if as_json:
        write_json({"error": str(error), "file": error.file, "line": error.line})


def write_json(data: Mapping[str, object]) -> None:
    write(json.dumps(dict(data), indent=2, default=_as_json) + "\n")


def write(content: str) -> None:
    """Writes for another program to read: exactly this, and no colour."""
    try:
        sys.stdout.write(content)
        sys.stdout.flush()
    except BrokenPipeError:
        out().on_broken_pipe()


@contextmanager
def spinner(doing: str) -> Iterator[None]:
    """Shows a spinner while long work goes on, if anyone is there to see it."""
    console = err()
    if console.is_terminal:
        with console.status(safe_text(doing), spinner="line"):
            yield
    else:
        yield


def _as_json(value: object) -> object:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    near = _STAND_INS.get(letter) or plain(letter)
    near = near.upper() if letter.isupper() else near
    return near if near.isascii() else "?", error.start + 1
