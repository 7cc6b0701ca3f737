"""How long `kolvir check` takes on one sheet, against merely importing its libraries."""

import subprocess
import sys
import time
from pathlib import Path

SHEETS = Path(__file__).parents[1] / "tests" / "sheets"
LIBRARIES = "import cyclopts, rich.console, rich.table, yaml; from pydantic import BaseModel"
RUNS = 9
MOST = 2


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True)
    if done.returncode > 1 or done.stderr:
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - start


def main() -> None:
    sheets = {file.parent.name: file for file in sorted(SHEETS.glob("*/*.yaml"))}
    for book, sheet in sheets.items():
        # Turn about, and the best of each, so that a busy machine slows both alike.
        pairs = [
            (seconds("-c", LIBRARIES), seconds("-m", "kolvir", "check", str(sheet)))
            for _ in range(RUNS)
        ]
        bare, whole = map(min, zip(*pairs, strict=True))
        print(
            f"kolvir check, {book}: {whole:.2f} s, against {bare:.2f} s to import its libraries: "
            f"{whole / bare:.2f} times (at most {MOST})"
        )


if __name__ == "__main__":
    main()
