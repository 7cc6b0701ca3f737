"""Deals the kills out among the kinds of work."""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from tests.crashing.victim import Gauges

ROUND = 20
"""Kills for one campaign. It is checked whole after each, which would slow as it grew."""


def trial(table, aims, seed=0):
    """Counts the kills that came inside each kind of work. One may be inside several, or none."""
    random, hits = Random(seed), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        gauges = Gauges(Path(scratch, "gauges"))
        for first in range(0, len(aims), ROUND):
            with (
                tempfile.TemporaryDirectory(dir=scratch) as folder,
                table(Path(folder), gauges, random) as one,
            ):
                for aim in aims[first : first + ROUND]:
                    hits.update(one.kill_during(aim) or ["between"])
                one.finish()
    return hits
