"""Runs every benchmark, or those named: `python -m benchmarks [live odds …]`."""

import importlib
import sys

NAMES = ("live", "table", "startup", "odds", "reading", "paper")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        raise SystemExit(f"Choose among: {', '.join(NAMES)}")
    print(f"\n# {name}", flush=True)
    importlib.import_module(f"benchmarks.{name}").main()
