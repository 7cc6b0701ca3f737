"""What scripts may ask of the command line: its options, and the shape of its JSON.

`python -m tests.command_line FILE` records them for a release. Never change a file that is there.
"""

import io
import json
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

from kolvir.cli import main
from kolvir.cli.app import build

RUNS = (
    "check diceless/ansel.yaml",
    "check fudge/standard.yaml",
    "check nobles/julia.yaml",
    "check rgb/cast.csv",
    "check diceless/ansel.yaml diceless/mirelle.yaml",
    "check nowhere.yaml",
    "duel diceless/ansel.yaml diceless/mirelle.yaml --by points --arena warfare --deadlier 1"
    " --stance-a offence --stance-b defence --factors 1",
    "duel diceless/ansel.yaml diceless/mirelle.yaml --by rank --arena psyche",
    "duel fudge/standard.yaml fudge/guildmaster.yaml --seed 1",
    "duel nobles/julia.yaml nobles/merlin.yaml --arena Aspect --spend-a 1 --spend-b 0",
    "duel rgb/benedict.yaml rgb/gerard.yaml --arena warfare",
    "odds fudge/standard.yaml fudge/standard.yaml",
    "auction auction/bids.csv",
    "roll",
    "sizing",
    "grid rgb/cast.csv",
)


def options():
    app = build()
    return {
        command: sorted(
            name
            for argument in app[command].assemble_argument_collection(
                default_parameter=app.default_parameter
            )
            if argument.show and argument.field_info.kind is argument.field_info.KEYWORD_ONLY
            for name in argument.names
        )
        for command in app
        if not command.startswith("-")
    }


def shape(value, path=""):
    """Each place in some JSON, with the kind of thing that is there."""
    if isinstance(value, dict):
        return {one for key, inner in value.items() for one in shape(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(shape(inner, f"{path}[]") for inner in value))
    return {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


def answer(words):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    with chdir(Path(__file__).with_name("sheets")), redirect_stdout(out), redirect_stderr(err):
        code = main([*words.split(), "--json"])
    out.seek(0)
    return code, sorted(shape(json.load(out)))


if __name__ == "__main__":
    record = {"options": options(), "runs": {words: answer(words) for words in RUNS}}
    Path(sys.argv[1]).write_text(json.dumps(record, separators=(",", ":")) + "\n")
