"""The web table under load, each figure beside its yardstick from the same run. Needs Linux."""

import asyncio
import gzip
import io
import itertools
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.crowd import Seat
from kolvir import books
from kolvir.core.views import EVERYONE
from kolvir.store.database import Store
from kolvir.table.common.cast import AddCast, EditSheet
from kolvir.table.common.talk import Narrate, NoteToGm
from kolvir.table.house import House
from kolvir.web.look import base_of
from tests.browsing import Site

TAPS = 100
PAUSE = 0.05
TABLES, ROUNDS, EVERY = 100, 6, 10
WORDS = "The wind drops, and far below you a horn sounds twice in Arden."

_turns = itertools.count()


def campaign(house, book, seats):
    """A GM, a projector, and players who each have a sheet and a full first page of story."""
    table = house.create(f"Table {next(_turns)}", book, book.demo().settings)
    sheets = zip(range(seats - 2), itertools.cycle(book.demo().players), strict=False)
    cast = tuple(sheet.but(name=f"{sheet.name} {number}") for number, sheet in sheets)
    table.submit(None, AddCast(sheets=cast, played=True))
    for number in range(30):
        table.submit(None, Narrate(words=f"{WORDS} ({number})"))
    return table


def aged(house, table, rulings):
    """A copy whose log repeats a stretch of play (tellings, notes and edits) to that length."""
    start = table.state.latest
    for seat in table.state.open_seats()[1:-1]:
        sheet = table.state.truth.need(table.book.sheet_shelf, seat.character)
        table.submit(seat, NoteToGm(words=WORDS))
        table.submit(None, Narrate(words=WORDS))
        for notes in (WORDS, sheet.notes):
            table.submit(None, EditSheet(who=seat.character, sheet=sheet.but(notes=notes)))
    records = [json.loads(line) for line in gzip.decompress(table.exported()).splitlines()]
    intents = {r["intent"]["key"]: r["intent"] for r in records if "intent" in r}
    stretch = itertools.cycle([r["entry"] for r in records if "entry" in r][start:])
    file = io.BytesIO()
    with gzip.open(file, "wt", compresslevel=1) as lines:
        lines.writelines(json.dumps(record) + "\n" for record in records)
        for number in range(table.state.latest + 1, rulings + 1):
            entry, key = next(stretch), f"{number:024}"
            lines.write(json.dumps({"intent": {**intents[entry["intent"]], "key": key}}) + "\n")
            lines.write(json.dumps({"entry": {**entry, "number": number, "intent": key}}) + "\n")
    file.seek(0)
    return house.restore(file)[0]


@contextmanager
def new_house():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store.in_folder(Path(folder, "data"))) as store,
    ):
        yield House(store), Site(None, folder, "serve")


@contextmanager
def running(site):
    try:
        yield site.start()
    finally:
        site.stop()
    if "Traceback" in site.log:
        raise RuntimeError(site.log)


@contextmanager
def baseline():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.baseline", f"{folder}/rows.sqlite"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                yield int(process.stdout.readline())
            finally:
                process.terminate()


def seated(site, table):
    return [Seat(site.port, base_of(seat), seat.token) for seat in table.state.open_seats()]


async def tap(seats, verb="narrate"):
    """Seconds from the GM's tap until the last seat holds its update."""
    turn, start = next(_turns), time.perf_counter()
    words = f"{WORDS} Tap {turn}."
    sent = seats[0].ask("POST", f"/do/{verb}", words=words, _turn=turn)
    await asyncio.gather(sent, *(seat.hear(f"Tap {turn}.") for seat in seats))
    return time.perf_counter() - start


async def change_every_view(seats):
    """The worst case: a fact that everyone sees changes, so every page is drawn again."""
    seconds = await tap(seats, "open-turn")
    await seats[0].ask("POST", "/do/end-turn", _turn=next(_turns))
    await tap(seats)
    return seconds


async def open_page(seats):
    start = time.perf_counter()
    await asyncio.gather(seats[0].ask("GET", "/"), seats[1].ask("GET", "/"))
    return time.perf_counter() - start


async def turn_about(crowds, *measures):
    """Each measure's timings for each crowd, taken in turn so that noise falls on all alike."""
    for seat in itertools.chain(*crowds):
        await seat.listen()
    timings = [[[] for _ in crowds] for _ in measures]
    for _ in range(TAPS + 10):
        for measure, by_crowd in zip(measures, timings, strict=True):
            for crowd, seconds in zip(crowds, by_crowd, strict=True):
                seconds.append(await measure(crowd))
                await asyncio.sleep(PAUSE / len(crowds))
    for seat in itertools.chain(*crowds):
        seat.leave()
    return [[seconds[10:] for seconds in by_crowd] for by_crowd in timings]


def compare(what, ours, yardstick, most):
    times = f"{ours * 1000:.1f} ms against {yardstick * 1000:.1f} ms"
    print(f"{what}: {times}, {ours / yardstick:.2f} times (at most {most})", flush=True)


def fan_out(book, seats):
    with new_house() as (house, site), baseline() as port:
        table = campaign(house, book, seats)
        with running(site):
            crowds = [seated(site, table), [Seat(port) for _ in range(seats)]]
            for what, measure in (("a telling", tap), ("every view changed", change_every_view)):
                (timings,) = asyncio.run(turn_about(crowds, measure))
                p95s = (statistics.quantiles(seconds, n=20)[-1] for seconds in timings)
                compare(f"{book.name}, {seats} seats, {what}, p95", *p95s, most=3)


def years(book):
    with new_house() as (old_house, old_site), new_house() as (young_house, young_site):
        old = aged(old_house, campaign(old_house, book, 60), 100_000)
        young = aged(young_house, campaign(young_house, book, 60), 1_000)
        with running(old_site), running(young_site):
            crowds = [seated(old_site, old), seated(young_site, young)]
            taps, pages = asyncio.run(turn_about(crowds, tap, open_page))
            status = Path(f"/proc/{old_site.pid}/status").read_text()
    compare("A ruling, at 100,000 rulings and at 1,000", *map(statistics.median, taps), most=1.5)
    compare("Opening the GM's and a player's page", *map(statistics.median, pages), most=1.5)
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    print(f"The server's peak memory, 60 seats and 100,000 rulings: {peak:.0f} MB (at most 200)")


def club():
    async def play(seats, delay):
        timings = []
        await asyncio.sleep(delay)
        for _ in range(ROUNDS):
            timings.append(await tap(seats))
            seats[0].hang_up()
            await asyncio.sleep(EVERY - timings[-1])
        return timings

    async def evening(crowds):
        for seat in itertools.chain(*crowds):
            await seat.listen()
        games = (play(seats, EVERY * n / TABLES) for n, seats in enumerate(crowds))
        timings = await asyncio.gather(*games)
        for seat in itertools.chain(*crowds):
            seat.leave()
        return list(itertools.chain(*timings))

    with new_house() as (house, site):
        each = itertools.islice(itertools.cycle(books.rulebooks()), TABLES)
        tables = [campaign(house, book, 6) for book in each]
        with running(site):
            timings = asyncio.run(evening([seated(site, table) for table in tables]))
        kept = sum("Tap" in t.words for table in tables for t in table.story(EVERYONE, None))
    p95 = statistics.quantiles(timings, n=20)[-1] * 1000
    print(f"{TABLES} tables of 6: {len(timings)} rulings reached every seat, {kept} are stored")
    print(f"  p95 {p95:.0f} ms, and no error")


def main():
    for book, seats in itertools.product(books.rulebooks(), (8, 60)):
        fan_out(book, seats)
    years(books.rulebooks()[0])
    club()


if __name__ == "__main__":
    main()
