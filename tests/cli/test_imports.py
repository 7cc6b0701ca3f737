"""A command loads one rulebook at most, none of its play, and only the libraries that it uses."""

import subprocess
import sys
from pathlib import Path

import pytest

SHEETS = Path(__file__).parents[1] / "sheets"
LARGE = {"numpy", "typst", "PIL", "discord", "imap_tools", "psycopg", "xlsxwriter", "chardet"}
LARGE |= {"pypdf", "mammoth", "markdownify", "striprtf", "bs4", "python_calamine"}
FOR_TABLES = {"sqlalchemy", "fastapi", "jinja2", "kolvir.table", "kolvir.features", "kolvir.web"}


def loaded(code, *words):
    script = f"import sys; {code}; print(*sys.modules)"
    command = [sys.executable, "-c", script, *words]
    done = subprocess.run(command, cwd=SHEETS, capture_output=True, check=True)
    return set(done.stdout.decode(errors="replace").splitlines()[-1].split())


@pytest.mark.parametrize(
    ("words", "books", "libraries"),
    [
        ("--help", "", ""),
        ("roll", "fudge", "pydantic"),
        ("odds fudge/standard.yaml fudge/giant.yaml", "fudge", "pydantic yaml numpy"),
        ("auction auction/bids.csv", "diceless", "pydantic yaml"),
        ("check diceless/ansel.yaml", "diceless", "pydantic yaml"),
        ("check rgb/cast.csv", "rgb", "pydantic yaml"),
        ("duel nobles/julia.yaml nobles/merlin.yaml --arena Aspect", "nobles", "pydantic yaml"),
    ],
)
def test_a_command(words, books, libraries):
    modules = loaded("import kolvir.cli; assert not kolvir.cli.main()", *words.split())
    inside = [name.split(".")[2:] for name in modules if name.startswith("kolvir.books.")]
    assert {path[0] for path in inside if path[1:]} == set(books.split())
    assert not [path for path in inside if {"play", "screens", "demo"} & set(path)]
    assert modules & (LARGE | FOR_TABLES | {"pydantic", "yaml"}) <= set(libraries.split())


def test_the_server():
    modules = loaded("import kolvir.cli.serve, kolvir.web.server")
    assert "fastapi" in modules
    assert not modules & LARGE


def test_arms_for_discord_are_drawn_outside_the_server():
    code = "from kolvir.discord.faces import _png, arms_of; assert b'PNG' in _png(arms_of('Ada'))"
    assert "typst" not in loaded(code)
