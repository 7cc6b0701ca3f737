"""The web table over years and at a club, each figure beside its yardstick. Needs Linux."""

import asyncio
import itertools
import re
import statistics
from functools import partial
from pathlib import Path

from benchmarks import years
from benchmarks.hosting import (
    campaign,
    compare,
    new_house,
    open_page,
    running,
    seated,
    tap,
    turn_about,
)
from benchmarks.live import blow
from kolvir.core import catalogue
from kolvir.core.views import EVERYONE

TAPS = 15
TABLES, ROUNDS, EVERY = 100, 3, 10


def against_young():
    with years.served("ten") as old, years.served("young") as young:
        tables, (site, _), crowds = zip(old, young, strict=True)
        measures = {
            "A telling": [partial(tap, seats) for seats in crowds],
            "An Accept": list(map(partial, [blow] * 2, tables, crowds)),
            "Opening the GM's first page": [partial(open_page, seats[0]) for seats in crowds],
            "Opening a player's": [partial(open_page, seats[2]) for seats in crowds],
        }
        for what, pair in measures.items():
            medians = map(statistics.median, asyncio.run(turn_about(crowds, *pair, taps=TAPS)))
            compare(f"{what}, at ten times and in a young campaign", *medians, most=1.5)
        status = Path(f"/proc/{site.pid}/status").read_text()
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    print(f"The server's peak memory at ten times: {peak:.0f} MB (at most 200)")


def club():
    async def play(seats, delay):
        timings = []
        await asyncio.sleep(delay)
        for _ in range(ROUNDS):
            await asyncio.sleep(EVERY - timings[-1] if timings else 0)
            timings.append(await tap(seats))
        return timings

    async def evening(crowds):
        for seat in itertools.chain(*crowds):
            await seat.listen()
        games = (play(seats, EVERY * n / TABLES) for n, seats in enumerate(crowds))
        timings = await asyncio.gather(*games)
        for seat in itertools.chain(*crowds):
            seat.leave()
        return list(itertools.chain(*timings))

    with new_house() as (campaigns, site):
        each = itertools.islice(itertools.cycle(catalogue.rulebooks()), TABLES)
        tables = [campaign(campaigns, book, 6) for book in each]
        with running(site):
            timings = asyncio.run(evening([seated(site, table) for table in tables]))
        campaigns.catch_up()
        kept = sum("Tap" in t.words for table in tables for t in table.story(EVERYONE, None))
    p95 = statistics.quantiles(timings, n=20)[-1] * 1000
    print(f"{TABLES} tables of 6: {len(timings)} rulings reached every seat, {kept} are stored")
    print(f"  p95 {p95:.0f} ms, and no error")


def main():
    against_young()
    club()
