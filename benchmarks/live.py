"""From a tap to the last seat's update, against the least that a live table can do."""

import asyncio
import itertools
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from functools import partial

from benchmarks import fights
from benchmarks.crowd import Client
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
from kolvir.features.talk.scenes import scene_with
from kolvir.table.rate_limits import IN_SECONDS, LINES

TAPS = {"telling": 60, "line": 60, "turn": 20, "accept": 20}
_MOST_MOVES = 100
_lines = defaultdict(itertools.count)


@contextmanager
def baseline():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "benchmarks.baseline", f"{folder}/rows.sqlite"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                yield int(process.stdout.readline())
            finally:
                process.terminate()


async def untimed(seat, path, **fields):
    await seat.ask("POST", path, _turn=next(turns), **fields)
    # The pauses also keep the GM within her twenty requests a second.
    await asyncio.sleep(PAUSE)


async def settle(seats):
    """Waits until the server has nothing left to do, and every seat has read all that it sent."""
    await tap(seats)
    await asyncio.sleep(PAUSE)


async def telling(table, seats):
    return await tap(seats)


async def turn(table, seats):
    """A turn by post opens, which puts a form of its own on every player's page."""
    seconds = await tap(seats, "/do/open-turn")
    await untimed(seats[0], "/do/end-turn")
    await settle(seats)
    return seconds


async def blow(table, seats):
    """A fight goes on until a draft waits. The GM accepts it, with words for everyone."""
    for moves in itertools.count():
        if table.refresh().waiting:
            break
        if moves == _MOST_MOVES:
            raise RuntimeError(f"After {moves} moves of the fight, no draft waits for the GM.")
        actor, command = fights.next_move(table)
        own = zip(table.state.open_seats(), seats, strict=True)
        sender = next((ours for seat, ours in own if seat.character == actor), seats[0])
        fields = to_form_fields(type(command), dict(command))
        await untimed(sender, f"/do/{command.verb()}", _actor=actor, **fields)
    ((key, draft),) = table.drafts().items()
    accepted = {"key": key, "digest": draft.digest, "answer": "accept"}
    await settle(seats)
    seconds = await tap(seats, "/draft", f"tell.{EVERYONE}", **accepted)
    await settle(seats)
    return seconds


async def line(table, seats):
    """The players take turns to speak, in a public scene that holds them all."""
    players = [seat.character for seat in table.refresh().open_seats() if seat.character]
    if not scene_with(table.state.truth, players[0]):
        await untimed(seats[0], "/do/open-scene", title="Court", who=players, public="on")
        await settle(seats)
    said = next(_lines[table.campaign.id])
    if said and not said % (LINES * len(players)):
        # Any more would be refused as a flood.
        await asyncio.sleep(IN_SECONDS)
    return await tap(seats, "/do/say", sender=1 + said % len(players))


KINDS = {"telling": telling, "line": line, "turn": turn, "accept": blow}


def fan_out(book, seats, taps, names):
    kinds = {name: KINDS[name] for name in names if name != "accept" or book.name in fights.MOVES}
    with new_house() as (campaigns, site), baseline() as port:
        table = campaign(campaigns, book, seats)
        with running(site):
            ours, bare = seated(site, table), [Client(port) for _ in range(seats)]
            for name, kind in kinds.items():
                measures = partial(kind, table, ours), partial(tap, bare)
                timings = asyncio.run(turn_about([ours, bare], *measures, taps=taps or TAPS[name]))
                p95s = (statistics.quantiles(seconds, n=20)[-1] for seconds in timings)
                what = f"{book.name}, {seats} seats, {name}"
                compare(f"{what}, p95", *p95s, most=3 if kind in (telling, line) else 5)
                compare(f"{what}, median", *map(statistics.median, timings))


def main(books=(), sizes=(8, 60), taps=0, kinds=()):
    """Unless books or kinds are named, the taps that all books share are timed in the first."""
    names = books or catalogue.names()
    for name, seats in itertools.product(names, sizes):
        usual = KINDS if books or name == names[0] else ["accept"]
        fan_out(catalogue.rulebook(name), seats, taps, kinds or usual)
