"""Runs every benchmark, or those named: `python -m benchmarks [live odds …]`."""

import argparse
import importlib
import inspect
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.years import KEPT_IN
from kolvir.core import catalogue

NAMES = (
    "years",
    "live",
    "table",
    "weight",
    "search",
    "startup",
    "odds",
    "reading",
    "paper",
    "keeping",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", help=f"any of: {', '.join(NAMES)}")
parser.add_argument("--years", help="a folder to keep the grown campaigns in, or to take them from")
live = parser.add_argument_group("live", argument_default=argparse.SUPPRESS)
live.add_argument("--rulebook", dest="books", nargs="+", choices=catalogue.names())
live.add_argument("--seats", dest="sizes", nargs="+", type=int, help="8 and 60, unless given")
live.add_argument("--kind", dest="kinds", nargs="+", choices=("telling", "line", "turn", "accept"))
live.add_argument("--taps", type=int, help="of each kind; 60 or 20, unless given")

options = vars(parser.parse_args())
names = options.pop("names")
if folder := options.pop("years"):
    os.environ[KEPT_IN] = folder
if not set(names) <= set(NAMES):
    parser.error(f"choose among: {', '.join(NAMES)}")
if any(size < 4 for size in options.get("sizes", ())) or options.get("taps", 2) < 2:
    parser.error("it takes at least 4 seats and 2 taps")


def run(name):
    print(f"\n# {name}", flush=True)
    start = time.perf_counter()
    main = importlib.import_module(f"benchmarks.{name}").main
    main(**{key: options[key] for key in options.keys() & inspect.signature(main).parameters})
    print(f"({name} took {time.perf_counter() - start:.0f} s)", flush=True)


def side_by_side(other, *own):
    """For parts that are measured in processor time, in memory or in whole seconds."""
    with ThreadPoolExecutor() as pool:
        command = [sys.executable, "-m", "benchmarks", other]
        printed = pool.submit(subprocess.check_output, command, text=True)
        for name in own:
            run(name)
        print(printed.result(), end="", flush=True)


def run_all():
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.setdefault(KEPT_IN, scratch)
        side_by_side("years", "odds", "reading")
        side_by_side("keeping", "weight")
        for name in ("live", "table", "search", "startup", "paper"):
            run(name)
    print(f"\nAll of it took {time.perf_counter() - start:.0f} s (at most 600)")


if not names:
    run_all()
for name in names:
    run(name)
