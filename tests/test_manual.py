"""The manual's examples run, and it leaves out no command, option or setting."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from kolvir.cli import main
from kolvir.core import catalogue
from kolvir.core.fields import field_specs
from tests import command_line
from tests.plugins import install

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(language, pages=PAGES):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.S | re.M)
    return [(page.name, block) for page in pages for block in fence.findall(text(page))]


def squeezed(words):
    return " ".join(words.replace("’", "'").split())


MANUAL = squeezed(" ".join(map(text, PAGES))).casefold()
SESSIONS = [
    pytest.param(command, shown, id=f"{page}: {command}")
    for page, block in blocks("console")
    for command, _, shown in (
        one.partition("\n") for one in re.split(r"^\$ ", block, flags=re.M)[1:]
    )
]


@pytest.mark.parametrize(("command", "shown"), SESSIONS)
def test_a_command_prints_what_the_manual_shows(command, shown, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    program, *words = shlex.split(command)
    code = main([str(ROOT / w) if w.startswith("tests/") else w for w in words])
    captured = capsys.readouterr()
    printed = squeezed(
        (captured.out + captured.err).replace(f"{ROOT}{os.sep}", "").replace(os.sep, "/")
    )
    assert program == "kolvir" and (code < 2 or "Error" in shown)
    for piece in filter(None, map(squeezed, re.split("[…\n]", shown))):
        assert piece in printed


@pytest.mark.parametrize(("page", "block"), blocks("pycon"), ids=lambda value: value[:12])
def test_the_python_examples(page, block, monkeypatch):
    monkeypatch.chdir(ROOT)
    example = doctest.DocTestParser().get_doctest(block, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed


def test_every_command_and_option_is_in_the_manual():
    commands = command_line.options()
    options = {name for names in commands.values() for name in names if name.startswith("--")}
    options |= {
        f"--{s.name.replace('_', '-')}"
        for b in catalogue.rulebooks()
        for s in field_specs(b.duel_options)
    }
    assert len(commands) > 10 and "--lan" in options
    assert [
        w for w in [*(f"kolvir {c}" for c in commands), *sorted(options)] if w not in MANUAL
    ] == []


def test_the_list_of_settings_has_each_ones_short_name_label_and_parts():
    section = text(ROOT / "docs" / "commands.md").split("\n## Settings\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (\w+) \| `(\w+)` \| (.*?) \|(.*)\|$", section, re.M)
    assert [
        (book.lower(), name, squeezed(label), re.findall(r"`(\w+)`", parts))
        for book, name, label, parts in rows
    ] == [
        (book.name, spec.name, squeezed(spec.label), [p.name for p in field_specs(spec.group)])
        for book in catalogue.rulebooks()
        for spec in field_specs(book.settings)
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_broken(page):
    def leads_somewhere(file, anchor):
        target = page.parent / file if file else page
        if not anchor:
            return target.exists()
        headings = re.findall(r"^#+ (.*)", text(target), re.M)
        return anchor in (re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings)

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_the_guides_rulebook_gets_the_command_line_the_table_and_two_worlds(tmp_path):
    ((_, code),) = blocks("python", [ROOT / "docs" / "adding-a-rulebook.md"])
    install(tmp_path, "nerve", code)
    for name, nerve in (("Corwin", 7), ("Eric", 11)):
        (tmp_path / f"{name}.yaml").write_text(f"rulebook: nerve\nname: {name}\nnerve: {nerve}\n")

    def run(*words):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-m", *map(str, words)]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert run("kolvir", "check", "Eric.yaml").returncode == 1
    assert "Eric wins" in run("kolvir", "duel", "Corwin.yaml", "Eric.yaml").stdout
    worlds = run("pytest", ROOT / "tests" / "test_two_worlds.py", "-q", "-k", "nerve")
    assert "3 passed" in worlds.stdout, worlds.stdout


def test_every_source_file_that_the_manual_names_is_there():
    named = {name for page in PAGES for name in re.findall(r"`(\w+/[\w/]+\.py)`", text(page))}
    folders = (ROOT, ROOT / "src" / "kolvir")
    missing = [name for name in named if not any((folder / name).exists() for folder in folders)]
    assert len(named) > 10 and [name for name in missing if "BOOK" not in name] == []
