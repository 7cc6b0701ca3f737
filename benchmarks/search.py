"""A search at ten times against a young campaign's, and the GM's tap while one seat floods."""

import asyncio
import itertools
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks import years
from benchmarks.hosting import PAUSE, compare, patiently, tap, turns
from benchmarks.prose import names
from tests.picture_files import plain

WORDS = {
    "a rare word": next(names()),
    "a common word": "Pattern",
    "one letter": "a",
    "two letters": "th",
    "no match": "zzyzx",
}
AT_ONCE, TAPS = 60, 20


def main():
    with years.served("young") as (_, _, young), years.served("ten") as (table, site, seats):
        asyncio.run(_searches(young, seats, site))
        asyncio.run(_floods(table, site, seats))


async def _search(seat, words):
    start = time.perf_counter()
    await seat.ask("GET", f"/page/find?{urlencode({'q': words})}")
    return time.perf_counter() - start


def _megabytes(site):
    """Resident memory, or 0 where there is no /proc."""
    statm = Path(f"/proc/{site.pid}/statm")
    return int(statm.read_text().split()[1]) * 4096 / 1e6 if statm.exists() else 0


async def _searches(young, ten, site):
    await ten[0].ask("GET", "/")
    before, seconds = _megabytes(site), await _search(ten[0], "a")
    print(f"the GM's first search: {seconds:.1f} s, and {_megabytes(site) - before:.0f} MB more")
    for (place, who), (what, words) in itertools.product(
        enumerate(("the GM", "a player")), WORDS.items()
    ):
        pairs = [[await _search(one[place], words) for one in (ten, young)] for _ in range(9)]
        compare(f"{who}, {what}", *map(median, zip(*pairs, strict=True)), 2)
    for seat in (*young, *ten):
        seat.leave()


def _requests(seat):
    """For each flood, what makes its next request: a method and path, and a body."""
    own, picture = f"/seat/{seat.id}", plain("#336699", (1200, 900))
    reads = {
        "searches": f"{own}/page/find?q=a",
        "page loads": f"{own}/",
        "earlier stories": f"{own}/page/story?skip=5000",
        "API calls": "/api/v1/facts",
        "streams": f"{own}/live/pages",
        "chronicles": f"{own}/chronicle/story.md",
    }
    return {
        "commands": lambda: (f"POST {own}/do/note-to-gm", b"words=Hi&_turn=%d" % next(turns)),
        "uploads": lambda: (f"POST {own}/pictures", picture),
        **{what: lambda path=path: (f"GET {path}", b"") for what, path in reads.items()},
    }


async def _ask(site, seat, line, body, statuses):
    headers = [
        f"{line} HTTP/1.1",
        "Host: 127.0.0.1",
        "Connection: close",
        f"Cookie: kolvir={seat.token}",
        f"Authorization: Bearer {seat.token}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
        # Without this header no search is dropped for a newer one.
        *["X-Kolvir: 1"] * bool(body),
    ]
    head = "\r\n".join([*headers, "", ""])
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    try:
        writer.write(head.encode() + body)
        statuses.add(int((await reader.readline()).split()[1]))
        while await reader.read(1 << 20):
            pass
    finally:
        writer.close()


async def _taps(seats):
    timings = []
    for _ in range(TAPS):
        await asyncio.sleep(PAUSE)
        timings.append(await patiently(tap(seats), "A tap"))
    return timings


async def _floods(table, site, seats):
    for seat in seats:
        await patiently(seat.listen(), "Opening a seat's stream")
    await _taps(seats)
    idle = median(await _taps(seats))
    # Players take turns to flood, since each has only so many requests.
    players = itertools.cycle(table.state.open_seats()[1:-1])
    for what in _requests(next(players)):
        seat, statuses = next(players), set()
        request = _requests(seat)[what]
        asks = (_ask(site, seat, *request(), statuses) for _ in range(AT_ONCE))
        flood = asyncio.gather(*asks)
        timings = await _taps(seats)
        flood.cancel()
        with suppress(asyncio.CancelledError):
            await flood
        if statuses - {200, 303, 429}:
            raise RuntimeError(f"The {what} were answered with {statuses}.")
        compare(f"the GM's tap among {AT_ONCE} {what}", median(timings), idle, 3)
        print(f"  its 90th percentile: {quantiles(timings, n=10)[-1] / idle:.2f} times")
        # What was sent is still done, and must not fall on the next flood.
        if what in ("commands", "uploads"):
            await _ask(site, seat, *request(), statuses)
    for seat in seats:
        seat.leave()
