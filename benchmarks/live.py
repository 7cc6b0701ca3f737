"""From the GM's tap to the last seat's update, against the least that a live table can do."""

import asyncio
import itertools
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial

from benchmarks import fights
from benchmarks.crowd import SeatRecord
from benchmarks.hosting import (
    PAUSE,
    campaign,
    compare,
    new_house,
    running,
    seated,
    tap,
    turn_about,
    turns,
)
from kolvir.core import catalogue
from kolvir.core.forms import to_form_fields
from kolvir.core.views import EVERYONE


@contextmanager
def baseline():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.baseline", f"{folder}/rows.sqlite"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                yield int(process.stdout.readline())
            finally:
                process.terminate()


async def untimed(seat, method, path, **fields):
    await seat.ask(method, path, _turn=next(turns), **fields)
    # A seat may ask twenty times a second.
    await asyncio.sleep(2 * PAUSE)


async def settle(seats):
    """Waits until the server has nothing left to do, and every seat has read all that it sent."""
    await untimed(seats[0], "GET", "/")
    await tap(seats)
    await asyncio.sleep(PAUSE)


async def telling(table, seats):
    return await tap(seats)


async def turn(table, seats):
    """A turn by post opens, which puts a form of its own on every player's page."""
    seconds = await tap(seats, "/do/open-turn")
    await untimed(seats[0], "POST", "/do/end-turn")
    await settle(seats)
    return seconds


async def blow(table, seats):
    """A fight goes on until a draft waits. The GM accepts it, with words for everyone."""
    while not table.refresh().waiting:
        actor, command = fights.next_move(table)
        own = zip(table.state.open_seats(), seats, strict=True)
        sender = next((ours for seat, ours in own if seat.character == actor), seats[0])
        fields = to_form_fields(type(command), dict(command))
        await untimed(sender, "POST", f"/do/{command.verb()}", _actor=actor, **fields)
        sender.hang_up()
    ((key, draft),) = table.drafts().items()
    accepted = {"key": key, "digest": draft.digest, "answer": "accept"}
    await settle(seats)
    seconds = await tap(seats, "/draft", f"tell.{EVERYONE}", **accepted)
    await untimed(seats[0], "GET", "/")
    return seconds


def fan_out(book, seats, kinds=(telling, turn, blow)):
    with new_house() as (campaigns, site), baseline() as port:
        table = campaign(campaigns, book, seats)
        with running(site):
            ours, bare = seated(site, table), [SeatRecord(port) for _ in range(seats)]
            for kind in kinds:
                measures = partial(kind, table, ours), partial(tap, bare)
                timings = asyncio.run(turn_about([ours, bare], *measures))
                p95s = (statistics.quantiles(seconds, n=20)[-1] for seconds in timings)
                what = f"{book.name}, {seats} seats, a {kind.__name__}"
                compare(f"{what}, p95", *p95s, most=3 if kind is telling else 5)
                compare(f"{what}, median", *map(statistics.median, timings))


def main():
    for book, seats in itertools.product(catalogue.rulebooks(), (8, 60)):
        fan_out(book, seats)
