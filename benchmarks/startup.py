"""How long each command that needs no server takes, against merely importing its libraries."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TESTS = Path(__file__).parents[1] / "tests"
RUNS = 3
MOST = 2

BARE = "import cyclopts, rich.console"
HELP = f"{BARE}, rich.markdown"
RULES = f"{BARE}, rich.table; from pydantic import BaseModel"
SHEETS = f"{RULES}; import yaml"
STORE = f"{RULES}; import sqlalchemy, alembic.command"
COMMANDS = {
    BARE: ["--version"],
    HELP: ["--help"],
    RULES: ["roll 4dF+1", "gift Aspect6"],
    SHEETS: [
        "check diceless/ansel.yaml",
        "check fudge/standard.yaml",
        "check nobles/julia.yaml",
        "check rgb/cast.csv",
        "duel diceless/ansel.yaml diceless/mirelle.yaml",
        "duel fudge/standard.yaml fudge/giant.yaml --seed 1",
        "duel nobles/julia.yaml nobles/merlin.yaml",
        "duel rgb/benedict.yaml rgb/gerard.yaml",
        "convert diceless/ansel.yaml --out ansel.json --replace",
        "auction auction/bids.csv",
        "deal rgb/cast.csv",
        "grid rgb/cast.csv",
    ],
    f"{SHEETS}, rich.markdown": ["duel --help"],
    f"{SHEETS}, rapidfuzz": ["check typed/one.txt"],
    f"{SHEETS}, numpy": ["odds fudge/standard.yaml fudge/giant.yaml", "sizing"],
    f"{SHEETS}, typst, segno": ["print diceless/ansel.yaml --out ansel.pdf"],
    STORE: [
        "import campaign.kolvir --data {data}",
        "links --data {data}",
        "export --out again.kolvir --replace --data {data}",
    ],
    f"{STORE}, yaml, markdown_it": [
        "move-out --out pages.zip --replace --data {data}",
        "move-in note.md --data {data}",
    ],
}
"""By the statement that imports their libraries."""


def seconds(folder: Path, *arguments: str) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], capture_output=True, cwd=folder)
    if done.returncode > 1 or b"Traceback" in done.stderr:
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - start


def main() -> None:
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(TESTS / "sheets", Path(scratch, "sheets")))
        shutil.copy(TESTS / "saved" / "1" / "diceless.kolvir", folder / "campaign.kolvir")
        (folder / "note.md").write_text("# Arden\n\nJulian’s forest.\n", encoding="utf-8")
        # Turn about, and the best of each, so that a busy machine slows both alike.
        for run in range(RUNS):
            for libraries, commands in COMMANDS.items():
                times.setdefault(libraries, []).append(seconds(folder, "-c", libraries))
                for command in commands:
                    words = command.format(data=f"data-{run}").split()
                    times.setdefault(command, []).append(seconds(folder, "-m", "kolvir", *words))
    for libraries, commands in COMMANDS.items():
        for command in commands:
            whole, bare = min(times[command]), min(times[libraries])
            print(
                f"kolvir {command.removesuffix(' --data {data}')}: {whole:.2f} s, against "
                f"{bare:.2f} s to import its libraries: {whole / bare:.2f} times (at most {MOST})"
            )


if __name__ == "__main__":
    main()
