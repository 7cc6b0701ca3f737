"""`--encoding`, on every command that reads files."""

from pathlib import Path

import pytest

import kolvir as library

SHEETS = Path(__file__).parents[1] / "sheets"


@pytest.fixture
def saved(tmp_path):
    """A sample sheet with one name changed, as an old Mac would have saved it."""

    def save(sample, name):
        text = (SHEETS / sample).read_text(encoding="utf-8").replace(name, "Gérard")
        file = tmp_path / Path(sample).name
        file.write_bytes(text.encode("mac-roman", "replace"))
        return file

    return save


@pytest.mark.parametrize(
    ("command", "sample", "name"),
    [
        ("check {}", "diceless/ansel.yaml", "Ansel"),
        ("duel {} nobles/merlin.yaml", "nobles/julia.yaml", "Julia"),
        ("convert {0} --out {0}.json", "diceless/ansel.yaml", "Ansel"),
        ("grid {}", "rgb/cast.csv", "Fiona"),
    ],
)
def test_the_stated_encoding_is_used(kolvir, saved, command, sample, name):
    words = [word.format(saved(sample, name)) for word in command.split()]
    assert "Gérard" not in str(kolvir(*words, "--json").data)
    more = ["--replace"] if "convert" in words else []
    assert "Gérard" in str(kolvir(*words, *more, "--json", "--encoding", "mac-roman").data)


@pytest.mark.parametrize("command", ["print", "auction", "odds", "deal"])
def test_the_other_commands_that_read_files_have_it(kolvir, command):
    assert "--encoding" in kolvir(command, "--help").out


def test_an_unknown_encoding_is_bad_input(kolvir):
    run = kolvir("check", "diceless/ansel.yaml", "--encoding", "klingon")
    assert run.code == 2
    assert "klingon" in run.err


def test_the_library_takes_it_for_one_call(saved):
    file = saved("diceless/ansel.yaml", "Ansel")
    assert library.load(file, encoding="mac-roman").name == "Gérard"
    assert library.load_cast(file, encoding="mac-roman")[0].name == "Gérard"
    assert library.load(file).name != "Gérard"
