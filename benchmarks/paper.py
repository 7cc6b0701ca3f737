"""How long a LARP's kit takes to print, and the memory that prints and downloads take."""

import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import httpx2

from benchmarks import years
from benchmarks.hosting import new_house, running
from kolvir.features.cast.additions import AddCast
from kolvir.printing.papers import whole_kit
from kolvir.sheets.load import load_bytes
from kolvir.web.viewer import base_of
from tests.printing.setting import render

PLAYERS = 60
ALLOWED = 5
BANDS = ("White", "Black", "Blue", "Green", "Red")
POWERS = ("Pattern", "Pattern, Sorcery", "Shape-Shifting", "")


def cast_list(players: int) -> str:
    rows = ["Name,Kind,Psyche,Strength,Endurance,Warfare,Skills,Powers"]
    for number in range(players):
        cards = [f"{BANDS[(number + suit) % 5]} {1 + (number + suit) % 9}" for suit in range(4)]
        powers = POWERS[number % len(POWERS)]
        rows.append(f'Cousin {number + 1},Amberite,{",".join(cards)},Fencing,"{powers}"')
    return "\n".join(rows)


def kit_time() -> None:
    start = time.perf_counter()
    cast = load_bytes(cast_list(PLAYERS).encode(), "cast.csv")
    book = cast[0].book
    printed = render(whole_kit(book, [loaded.sheet for loaded in cast], book.settings()))
    seconds = time.perf_counter() - start
    print(
        f"The kit for {PLAYERS} players: {printed.pages} pages in {seconds:.2f} s, "
        f"{seconds / ALLOWED:.2f} of the {ALLOWED} s allowed",
        flush=True,
    )


def peak(pid):
    """In MB, or 0 for a process that has ended."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) / 1024
    return 0


def children(pid):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            if (process / "stat").read_text().rpartition(")")[2].split()[1] == str(pid):
                found.append(process.name)
    return found


def fetch(site, seat, path):
    """The size of a download in MB."""
    address = f"http://127.0.0.1:{site.port}{base_of(seat)}{path}"
    headers = {"Cookie": f"kolvir={seat.token}"}
    with httpx2.stream("GET", address, headers=headers, timeout=900, trust_env=False) as answer:
        answer.raise_for_status()
        if "content-disposition" not in answer.headers:
            raise RuntimeError(f"{path} gave no file.")
        return sum(map(len, answer.iter_raw())) / 1024**2


def prints(what, site, wanted):
    """Asks for them all at once."""
    child, at_once = 0, 0
    with ThreadPoolExecutor(len(wanted)) as askers:
        asked = [askers.submit(fetch, site, seat, f"/print/a4?what={key}") for seat, key in wanted]
        while wait(asked, 0.05).not_done:
            alive = children(site.pid)
            child, at_once = max([child, *map(peak, alive)]), max(at_once, len(alive))
    sizes = sum(one.result() for one in asked)
    if not child:
        raise RuntimeError("No typesetter was seen.")
    print(
        f"{what} ({sizes:.0f} MB of PDF): the server's peak is {peak(site.pid):.0f} MB "
        f"(at most 200), and a typesetter's {child:.0f} MB (at most 1,000), {at_once} at a time",
        flush=True,
    )


def kits():
    with new_house() as (campaigns, site):
        cast = load_bytes(cast_list(PLAYERS).encode(), "cast.csv")
        table = campaigns.create("The LARP", cast[0].book, cast[0].book.settings())
        table.submit(None, AddCast(sheets=tuple(one.sheet for one in cast), played=True))
        for key, draft in table.drafts().items():
            table.approve(key, draft.digest)
        with running(site):
            prints(f"Three kits for {PLAYERS}", site, [(table.state.open_seats()[0], "kit")] * 3)


def stories():
    with years.served("five") as (table, site, _):
        players = table.state.open_seats()[1:5]
        prints("Four five-year stories at once", site, [(p, "chronicle-story") for p in players])


def downloads():
    with years.served("ten") as (table, site, _):
        gm, player = table.state.open_seats()[:2]
        paths = ["/chronicle/proof.html", "/chronicle/talk.md", "/export", "/pages.zip"]
        for seat, path in [(player, "/chronicle/story.md"), *((gm, path) for path in paths)]:
            size = fetch(site, seat, path)
            print(
                f"{path} at ten times ({size:.0f} MB): "
                f"the server's peak so far is {peak(site.pid):.0f} MB (at most 250)",
                flush=True,
            )


def export():
    with years.copy_of("ten") as (_, site):
        out, most = site.folder / "out.kolvir", 0
        command = ["export", "--out", out, "--data", site.folder / "data"]
        with subprocess.Popen([sys.executable, "-m", "kolvir", *command], stdout=DEVNULL) as cli:
            while cli.poll() is None:
                most = max(most, peak(cli.pid))
                time.sleep(0.02)
        if cli.returncode:
            raise RuntimeError("kolvir export failed.")
        print(f"kolvir export at ten times: {most:.0f} MB (at most 250)")


def main() -> None:
    kit_time()
    if sys.platform != "linux":
        print("Memory is measured on Linux only.")
        return
    years.grown()
    # Each has a process of its own and is not timed, so they may share the processors.
    with ThreadPoolExecutor() as pool:
        for part in [pool.submit(part) for part in (downloads, export, kits, stories)]:
            part.result()


if __name__ == "__main__":
    main()
