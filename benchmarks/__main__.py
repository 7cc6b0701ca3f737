"""Runs every benchmark, or those named: `python -m benchmarks [live odds …]`."""

import argparse
import importlib
import inspect
import os
import time

from benchmarks.years import KEPT_IN
from kolvir.core import catalogue

NAMES = ("live", "table", "weight", "search", "startup", "odds", "reading", "paper", "keeping")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("names", nargs="*", help=f"any of: {', '.join(NAMES)}")
parser.add_argument("--years", help="a folder to keep the grown campaigns in, or to take them from")
live = parser.add_argument_group("live", argument_default=argparse.SUPPRESS)
live.add_argument("--rulebook", dest="books", nargs="+", choices=catalogue.names())
live.add_argument("--seats", dest="sizes", nargs="+", type=int, help="8 and 60, unless given")
live.add_argument("--kind", dest="kinds", nargs="+", choices=("telling", "line", "turn", "accept"))
live.add_argument("--taps", type=int, help="of each kind; 100 or 30, unless given")

options = vars(parser.parse_args())
names = options.pop("names") or NAMES
if folder := options.pop("years"):
    os.environ[KEPT_IN] = folder
if not set(names) <= set(NAMES):
    parser.error(f"choose among: {', '.join(NAMES)}")
if any(size < 4 for size in options.get("sizes", ())) or options.get("taps", 2) < 2:
    parser.error("it takes at least 4 seats and 2 taps")

for name in names:
    print(f"\n# {name}", flush=True)
    start = time.perf_counter()
    main = importlib.import_module(f"benchmarks.{name}").main
    main(**{key: options[key] for key in options.keys() & inspect.signature(main).parameters})
    print(f"({name} took {time.perf_counter() - start:.0f} s)")
