"""A real server with a campaign on it, and the taps that every load is made of."""

import asyncio
import itertools
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.crowd import Client
from kolvir.features.cast.additions import AddCast
from kolvir.features.talk.commands import Narrate
from kolvir.store.database import Store
from kolvir.table.campaigns import Campaigns
from kolvir.web.viewer import base_of
from tests.browsing import Site

_WARMING = 5
_PATIENCE = 60
"""Seconds. The longest honest step is a wait of half that for the limit on talk."""
PAUSE = 0.025
WORDS = "The wind drops, and far below you a horn sounds twice in Arden."

turns = itertools.count()


def campaign(campaigns, book, seats):
    """A GM, a projector, two NPCs, and players who each have a sheet and a page of story."""
    table = campaigns.create(f"Table {next(turns)}", book, book.demo().settings)
    sheets = zip(range(seats - 2), itertools.cycle(book.demo().players), strict=False)
    cast = tuple(sheet.but(name=f"{sheet.name} {number}") for number, sheet in sheets)
    table.submit(None, AddCast(sheets=cast, played=True))
    # Copies of one sheet may own the same things, and the GM is warned of that.
    for key, draft in table.drafts().items():
        table.approve(key, draft.digest)
    foes = (book.demo().npcs[0].but(name=name) for name in ("Gerard", "Julian"))
    table.submit(None, AddCast(sheets=tuple(foes)))
    for number in range(30):
        table.submit(None, Narrate(words=f"{WORDS} ({number})"))
    if len(table.state.open_seats()) != seats or table.state.waiting:
        raise RuntimeError(f"The cast for {seats} seats was not taken as it was sent.")
    return table


@contextmanager
def new_house():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store.in_folder(Path(folder, "data"))) as store,
    ):
        yield Campaigns(store), Site(None, folder, "serve")


@contextmanager
def running(site):
    try:
        yield site.start()
    finally:
        site.stop()
    if "Traceback" in site.log:
        raise RuntimeError(site.log)


def seated(site, table):
    return [Client(site.port, base_of(seat), seat.token) for seat in table.state.open_seats()]


async def tap(seats, path="/do/narrate", field="words", sender=0, **fields):
    """Seconds from a tap, by default the GM's, until the last seat holds its update."""
    turn, start = next(turns), time.perf_counter()
    fields[field] = f"{WORDS} Tap {turn}."
    sent = seats[sender].ask("POST", path, _turn=turn, **fields)
    await asyncio.gather(sent, *(seat.hear(f"Tap {turn}.") for seat in seats))
    return time.perf_counter() - start


async def patiently(step, what):
    try:
        async with asyncio.timeout(_PATIENCE):
            return await step
    except TimeoutError:
        raise RuntimeError(f"{what} did not finish in {_PATIENCE} seconds.") from None


async def open_page(*seats):
    start = time.perf_counter()
    await asyncio.gather(*(seat.ask("GET", "/") for seat in seats))
    return time.perf_counter() - start


async def turn_about(crowds, *measures, taps):
    """Each measure's timings, taken in turn so that noise falls on all alike."""
    for seat in itertools.chain(*crowds):
        await patiently(seat.listen(), "Opening a seat's stream")
    timings = [[] for _ in measures]
    for _ in range(_WARMING + taps):
        for measure, seconds in zip(measures, timings, strict=True):
            await asyncio.sleep(PAUSE)
            seconds.append(await patiently(measure(), "A tap"))
    for seat in itertools.chain(*crowds):
        seat.leave()
    return [seconds[_WARMING:] for seconds in timings]


def compare(what, ours, yardstick, most=None):
    times = f"{ours * 1000:.1f} ms against {yardstick * 1000:.1f} ms"
    aim = f" (at most {most})" if most else ""
    print(f"{what}: {times}, {ours / yardstick:.2f} times{aim}", flush=True)
