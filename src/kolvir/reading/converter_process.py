"""Converts a document in a short-lived process, which is stopped at its time or memory limit.

The libraries that read documents cannot be interrupted, and a small file can keep one busy for
minutes or make it ask for gigabytes.
"""

import json
import subprocess
import sys
import threading
from typing import Any

from kolvir.base.errors import Remark, Unusable, damaged
from kolvir.base.processes import child_environment, limit_this_process, module_command
from kolvir.reading import limits
from kolvir.reading.text import STATED_ENCODING, remark_on_lost_letter, stated_encoding, tidy

_RUNNING = threading.Semaphore(2)
"""Uploads wait their turn, so that many at once cannot fill a server's memory."""


def convert(kind: str, content: bytes) -> tuple[str, list[Remark]]:
    """The text of a document of one of the kinds in `converters.CONVERTERS`."""
    bounds = [str(limits.DOCUMENT_SECONDS), str(limits.DOCUMENT_MEMORY)]
    command = [__name__, kind, STATED_ENCODING.get() or "", *bounds]
    with _RUNNING:
        answer = answer_of(command, content, limits.DOCUMENT_WAIT_SECONDS, limits.too_costly(kind))
    return answer["text"], [Remark(*remark) for remark in answer["remarks"]]


def answer_of(command: list[str], content: bytes, seconds: float, failed: Unusable) -> Any:
    """The JSON that a module prints for the content. An `error` in it is raised as `Unusable`."""
    try:
        done = subprocess.run(
            module_command(*command),
            input=content,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=child_environment(),
            timeout=seconds,
            check=True,
        )
    except subprocess.SubprocessError:
        raise failed from None
    answer = json.loads(done.stdout)
    if "error" in answer:
        raise Unusable(answer["error"])
    return answer


def _text_of(kind: str, content: bytes) -> tuple[str, list[Remark]]:
    from kolvir.reading.converters import CONVERTERS

    try:
        text, remarks = CONVERTERS[kind](content)
    except Unusable:
        raise
    except (MemoryError, RecursionError):
        raise limits.too_costly(kind) from None
    except ImportError as missing:
        raise Unusable(f"Kolvir cannot read this until it is reinstalled ({missing}).") from None
    except Exception:  # The libraries raise errors of every kind on a damaged file.
        raise damaged(kind) from None
    limits.check_count(len(text), "letters", limits.FILE_BYTES)
    # RTF and PDF give a letter beyond U+FFFF as two halves.
    text = tidy(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    limits.check_count(text.count("\n"), "lines")
    if not text.strip():
        fix = "If it is a scan or a picture, type the sheet in, or ask for the original."
        said = " ".join(remark.message for remark in remarks)
        raise Unusable(f"This {kind} has no text in it. {said or fix}")
    # A line of the source is not that line of the text.
    return text, [*(Remark(remark.message) for remark in remarks), *remark_on_lost_letter(text)]


def _main(kind: str, encoding: str, seconds: str, memory: str) -> None:
    limit_this_process(RLIMIT_CPU=int(seconds), RLIMIT_AS=int(memory))
    try:
        with stated_encoding(encoding or None):
            text, remarks = _text_of(kind, sys.stdin.buffer.read())
        json.dump({"text": text, "remarks": remarks}, sys.stdout)
    except Unusable as error:
        json.dump({"error": error.cause}, sys.stdout)


if __name__ == "__main__":
    _main(*sys.argv[1:])
