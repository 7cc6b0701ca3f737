"""What a refusal costs at each limit, and whether reading grows in line with size.

Run it with `python -m benchmarks reading`. Memory is shown on Linux and macOS only.
"""

import io
import multiprocessing
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import xlsxwriter

from kolvir.base.errors import Unusable
from kolvir.core.catalogue import rulebooks
from kolvir.reading import limits
from kolvir.sheets.load import load, load_bytes

HEADINGS = ["Name", "Psyche", "Strength", "Endurance", "Warfare", "Powers", "Notes"]
STORY = "She grew up in a Shadow where it always rains, and did not miss it when she left."
NEARLY_FULL = limits.FILE_BYTES - 1000


def rows(count: int) -> list[list[object]]:
    return [HEADINGS, *([f"Ann {n}", 12, "Chaos", 0, 41, "Pattern", STORY] for n in range(count))]


def as_csv(count: int) -> bytes:
    return "".join(";".join(map(str, row)) + "\n" for row in rows(count)).encode()


def as_yaml(count: int, notes: str = STORY) -> bytes:
    sheet = "name: Ann {}\npsyche: 12, 3rd\nwarfare: 41\npowers: [Pattern]\nnotes: {}\n---\n"
    return "".join(sheet.format(n, notes) for n in range(count)).encode()


def as_json(count: int) -> bytes:
    sheet = '{{"name": "Ann {}", "psyche": 12, "powers": ["Pattern"], "notes": "{}"}}'
    return ("[" + ",\n".join(sheet.format(n, STORY) for n in range(count)) + "]").encode()


def as_xlsx(count: int, stray: str = "") -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        tab = workbook.add_worksheet()
        for line, row in enumerate(rows(count)):
            tab.write_row(line, 0, row)
        if stray:
            tab.write(stray, "stray")
    return content.getvalue()


def as_typed(count: int) -> bytes:
    return ("Ann\nPsyche 12\nWarfare 41\n" + f"Ring of rain (1)\n{STORY}\n" * count).encode()


def swollen() -> bytes:
    content = io.BytesIO(as_xlsx(1))
    with (
        zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/worksheets/sheet2.xml", "w") as part,
    ):
        for _ in range(500):
            part.write(b" " * limits.MEGABYTE)
    return content.getvalue()


def filled(piece: bytes) -> bytes:
    return piece * (NEARLY_FULL // len(piece))


FORMATS: dict[str, Callable[[int], bytes]] = {
    ".yaml": as_yaml,
    ".json": as_json,
    ".csv": as_csv,
    ".xlsx": as_xlsx,
    ".txt": as_typed,
}
TOO_MUCH: dict[str, Callable[[], bytes]] = {
    "50 MB.yaml": lambda: b"#" * 50 * limits.MEGABYTE,
    "2 million brackets.json": lambda: b"[" * 2_000_000,
    "2 million dashes.yaml": lambda: b"- " * 2_000_000,
    "an alias after 4.5 MB.yaml": lambda: as_yaml(5000, STORY * 10) + b"a: &a [x]\nb: *a\n",
    "5,001 characters.yaml": lambda: as_yaml(5001),
    "30,000 characters.yaml": lambda: as_yaml(30_000),
    "5,001 characters.json": lambda: as_json(5001),
    "30,000 characters.json": lambda: as_json(30_000),
    "5,001 characters.csv": lambda: as_csv(5001),
    "40,000 characters.csv": lambda: as_csv(40_000),
    "5,001 characters.xlsx": lambda: as_xlsx(5001),
    "50,000 characters.xlsx": lambda: as_xlsx(50_000),
    "unpacks to 500 MB.xlsx": swollen,
    "a cell in the far corner.xlsx": lambda: as_xlsx(1, "XFD1048576"),
    "2 million values.json": lambda: b"[" + filled(b"1,") + b"1]",
    "2 million cells.csv": lambda: b"Name,Psyche\n" + filled(b"a,"),
    "5 million lines.txt": lambda: b"a" + filled(b"\n"),
    "one 5 MB value.yaml": lambda: b"name: " + filled(b"a #"),
}


def refuse(file: Path) -> tuple[float, str, str]:
    """Runs in a process of its own, so that the peak of memory is this file's."""
    rulebooks()
    start = time.process_time()
    try:
        load(file, "diceless")
    except Unusable as refusal:
        return time.process_time() - start, peak_memory(), refusal.cause
    raise AssertionError(f"{file.name} was not refused")


def peak_memory() -> str:
    if sys.platform == "win32":
        return "?"
    if sys.platform == "linux":
        # Linux's resource module would report the parent's peak.
        status = Path("/proc/self/status").read_text()
        return f"{int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f}"
    import resource

    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / limits.MEGABYTE:.0f}"


def reading_time(content: bytes, suffix: str) -> float:
    times = []
    for _ in range(2):
        start = time.process_time()
        load_bytes(content, f"cast{suffix}", "diceless")
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    print("Growth: the time for 5,000 characters over that for 500. In line with size is 10.")
    full = {}
    for suffix, make in FORMATS.items():
        small, full[suffix] = (reading_time(make(count), suffix) for count in (500, 5000))
        print(f"  {suffix:6} {full[suffix] / small:5.1f} ×   ({full[suffix]:.2f} s)")
    print("Refusals: the time over that for reading 5,000 characters of YAML, and peak memory.")
    fresh = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, fresh.Pool(1, maxtasksperchild=1) as pool:
        for name, content in TOO_MUCH.items():
            file = Path(folder, name)
            file.write_bytes(content())
            seconds, memory, cause = pool.apply(refuse, (file,))
            ratio = seconds / full[".yaml"]
            print(f"  {name:30} {ratio:5.2f} ×   ({seconds:.2f} s) {memory:>4} MB   {cause[:40]}")


if __name__ == "__main__":
    main()
