from pathlib import Path
from types import SimpleNamespace

import pytest

from kolvir import cli
from kolvir.cli.wildcards import expanded


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("*.yaml", ["a1.yaml", "a[1].yaml", "b.yaml"]),
        ("?.yaml", ["b.yaml"]),
        ("a[1].yaml", ["a[1].yaml"]),
        ("[bc].yaml", ["b.yaml"]),
        ("[[]old]/*.yaml", ["[old]/c.yaml"]),
        ("[old]/*.yaml", ["[old]/c.yaml"]),
        ("**/c.yaml", ["[old]/c.yaml"]),
        ("*.csv", ["*.csv"]),
    ],
)
def test_a_pattern_gives_the_files_that_it_matches(tmp_path, monkeypatch, typed, meant):
    monkeypatch.chdir(tmp_path)
    Path("[old]").mkdir()
    for name in ("b.yaml", "a1.yaml", "a[1].yaml", "[old]/c.yaml"):
        Path(name).touch()
    assert [Path(word).as_posix() for word in expanded([typed])] == meant


def test_other_words_stay_as_typed():
    words = ["--json", "", "Who goes there?", "postgresql://gm:%PATH%$HOME@[::1]/amber?a=b"]
    assert list(expanded(words)) == words


@pytest.mark.parametrize(("platform", "code"), [("win32", 0), ("darwin", 2)])
def test_only_windows_leaves_them_to_the_program(kolvir, monkeypatch, platform, code):
    argv = ["kolvir", "duel", "diceless/*.yaml"]
    monkeypatch.setattr(cli, "sys", SimpleNamespace(platform=platform, argv=argv))
    monkeypatch.setattr(cli, "gc", SimpleNamespace(set_threshold=int, freeze=int))
    assert cli.main() == code
