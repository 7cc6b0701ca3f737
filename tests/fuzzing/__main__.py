"""Gives each target an equal share of processor time, and saves one file of each find."""

import argparse
import itertools
import logging
import os
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.fuzzing.cases import Hang, case, is_read
from tests.fuzzing.targets import targets

MOST_SECONDS, MOST_MEMORY = 2, 2 * 1024**3


def _hang(*_):
    raise Hang


@contextmanager
def _bounded():
    """Windows has no such timer, so there a hang shows as a run that does not end."""
    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGVTALRM, _hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _place(error):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [one for one in frames if "kolvir" in Path(one.filename).parts] or frames
    return f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"


def fuzz(target, seconds, first, finds):
    """Adds to `finds`, which has a file for each place that raised."""
    counts, end = Counter(), time.process_time() + seconds
    for number in itertools.takewhile(lambda _: time.process_time() < end, itertools.count(first)):
        name, content = case(target, number)
        try:
            with _bounded():
                counts["read" if is_read(target, name, content, number) else "refused"] += 1
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A panic in a library's Rust is no `Exception`.
            counts["finds"] += 1
            if (place := _place(error)) not in finds:
                finds[place] = Path(tempfile.mkdtemp(prefix=f"fuzzing-{target}-{number}-"), name)
                finds[place].write_bytes(content)
                print(f"  {place}: {str(error)[:200]!a}\n    {finds[place]}", flush=True)
    return counts


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzzing")
    parser.add_argument("seconds", type=float)
    parser.add_argument("targets", nargs="*", help=", ".join(targets()))
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    asked, finds = parser.parse_args(), {}
    # The libraries, C ones too, complain of each spoiled file.
    logging.disable()
    warnings.simplefilter("ignore")
    sys.stderr = os.fdopen(os.dup(2), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    chosen = asked.targets or targets()
    for target in chosen:
        counts = fuzz(target, asked.seconds / len(chosen), asked.first, finds)
        told = ", ".join(f"{counts[kind]:,} {kind}" for kind in ("read", "refused", "finds"))
        print(f"{target}: {told}", flush=True)
    return bool(finds)


sys.exit(main())
