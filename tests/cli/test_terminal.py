"""The command as a whole process, at the mercy of terminals and pipes."""

import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

ANSEL = Path(__file__).parents[1] / "sheets/diceless/ansel.yaml"
KOLVIR = [sys.executable, "-m", "kolvir"]


def named(write, name):
    return write("sheet.json", json.dumps({"rulebook": "diceless", "name": name}))


def test_markup_and_emoji_codes_stay_as_typed(kolvir, write):
    name = "[bold red]Eric[/] :crown: [/oops]"
    file = named(write, name)
    assert name in kolvir("check", file).out
    assert name in kolvir("check", file, file).out
    assert name in kolvir("duel", file, file).out
    assert name in kolvir("check", file, "--" + name).err


@pytest.mark.parametrize("control", ["\x1b[2J", "\x9b", "\x07", "\r", "\u202e"])
def test_control_characters_never_reach_the_terminal(kolvir, write, control):
    file = named(write, f"Eric{control}x")
    for run in (kolvir("check", file), kolvir("check", file, file), kolvir("check", control)):
        assert run.out + run.err
        assert control[0] not in run.out + run.err


def test_a_terminal_gets_colour(kolvir, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in kolvir("check", ANSEL).out
    assert kolvir("check", ANSEL, "--json").data["name"] == "Ansel"


def test_a_narrow_encoding_gets_the_nearest_letters(write):
    narrow = {**os.environ, "PYTHONIOENCODING": "ascii"}
    command = [*KOLVIR, "check", named(write, "Gérard “Корвин”")]
    done = subprocess.run(command, env=narrow, capture_output=True, check=True)
    assert b'Gerard "??????"' in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no broken-pipe signal")
@pytest.mark.parametrize("more", [[], ["--json"]])
def test_a_closed_pipe_changes_nothing(more):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*KOLVIR, "check", ANSEL, *more], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_version(kolvir):
    assert kolvir("--version").out.strip() == f"kolvir {version('kolvir')}"
