"""From a file to its sheets."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from kolvir.base.errors import Unusable
from kolvir.core.catalogue import rulebook
from kolvir.core.sheets import Sheet
from kolvir.reading.yaml_json import read_document
from kolvir.sheets.load import load, load_bytes, load_one, read_sheet

SHEETS = Path(__file__).parent.parent / "sheets"
SAMPLES = sorted(SHEETS.glob("*/*.yaml"))
each_sample = pytest.mark.parametrize("file", SAMPLES, ids=lambda f: f"{f.parent.name}/{f.stem}")


def read(text, file="a.yaml", book=None):
    return load_bytes(text.encode(), file, book)


@each_sample
def test_the_rulebook_is_known_from_the_content(file):
    text = re.sub(r"rulebook:.*", "", file.read_text("utf-8"))
    for name in ("a.yaml", "pasted"):
        (loaded,) = read(text, name)
        assert (loaded.book.name, loaded.sheet) == (file.parent.name, load_one(file).sheet)


@each_sample
def test_json_of_the_same_shape(file):
    text = json.dumps(yaml.safe_load(file.read_text("utf-8")), indent="\t")
    assert read(text, "a.json")[0].sheet == read(text, "pasted")[0].sheet == load_one(file).sheet


def test_doubt_about_the_rulebook_is_not_settled_by_a_guess():
    with pytest.raises(Unusable, match="--rulebook"):
        read("name: Ann\nbudget: 30")
    assert read("name: Ann\nbudget: 30", book="Nobles")[0].book.name == "nobles"


def test_a_file_that_names_its_rulebook_is_believed():
    assert read("Rule book: FUDGE Amber\nname: Ann", book="nobles")[0].book.name == "fudge"


@pytest.mark.parametrize(
    "text",
    [
        "rulebook: diceless\nname: Ann\n---\nname: Bob",
        "- {rulebook: diceless, name: Ann}\n- {rulebook: fudge, name: Bob}",
        "rulebook: diceless\ncharacters:\n  - name: Ann\n  - name: Bob",
        "Name\tPsyche\tWarfare\nAnn\t12\tChaos\nBob\tAmber\t4",
        "Name,Ann,Bob\nPsyche,12,Amber\nWarfare,Chaos,4",
    ],
)
def test_ways_to_paste_a_cast(text):
    assert [loaded.sheet.name for loaded in read(text, "pasted")] == ["Ann", "Bob"]


def test_a_cast_list():
    cast = load(SHEETS / "rgb" / "cast.csv")
    assert [loaded.sheet.name for loaded in cast] == ["Fiona", "Random", "Dara", "Bill Roth"]
    assert {loaded.book.name for loaded in cast} == {"rgb"}
    with pytest.raises(Unusable, match="cast of 4"):
        load_one(SHEETS / "rgb" / "cast.csv")


def test_what_a_cast_leaves_unread_is_said():
    text = "Name,Psyche,Stuff,Phone,Comments\nAnn,12,88,555,Late\nElders,,,,\nBob,Chaos,110,,"
    ann, bob = read(text, "cast.csv")
    assert (ann.sheet.notes, bob.sheet.name) == ("Late", "Bob")
    assert [(p.severity, p.line) for p in ann.check().problems] == [("warning", 1), ("warning", 3)]


@pytest.mark.parametrize(
    ("text", "file", "line", "cause"),
    [
        ("rulebook: diceless\nname: Ann\nwarfar: 3", "a.yaml", 3, "Did you mean “warfare”"),
        ("rulebook: diceless\nname: Ann\nwarfar: 3", "pasted", 3, "Did you mean “warfare”"),
        ("name: Ann\nrulebook: nobels", "a.yaml", 2, "Did you mean “nobles”"),
        ("name: Ann\nstuff: 3\npsyche: lots", "a.yaml", 3, "lots"),
        ("rulebook: diceless\npsyche: 3", "a.yaml", 1, "no name"),
        ("rulebook: diceless\nname: " + "n" * 201, "a.yaml", 2, "The most is 200"),
        ("rulebook: diceless\nname: [Ann, Bob]", "a.yaml", 2, "single value"),
        ("Just some words", "a.yaml", 1, "key: value"),
        ("# nothing yet", "a.yaml", 1, "no sheet"),
        ("  \n", "a.csv", None, "nothing in it"),
        ("Name,Psyche,Stuff\nAnn,1,\n,2,", "a.csv", 3, "no name"),
    ],
    ids=range(11),
)
def test_an_error_names_the_file_the_line_and_the_cause(text, file, line, cause):
    with pytest.raises(Unusable, match=cause) as refusal:
        read(text, file)
    assert (refusal.value.file, refusal.value.line) == (file, line)


def test_a_value_that_a_model_refuses_gets_its_line(monkeypatch):
    book = rulebook("diceless")
    monkeypatch.setattr(book, "read", lambda name, fields: Sheet(name=name, player=["x"]))
    with pytest.raises(Unusable, match="line 2: Player: this should be text"):
        read_sheet(book, read_document("name: Ann\nplayer: Sam"))


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "ansel.yaml").touch()
    with pytest.raises(Unusable, match=r"ansle.yaml: There is no such file.*“ansel.yaml”"):
        load(tmp_path / "ansle.yaml")
    with pytest.raises(Unusable, match="folder"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.yaml", "rulebook: nobles\nname: Ann"), ("a.csv", "Name,Aspect,Rulebook\nAnn,1,nobles")],
)
def test_a_file_that_names_its_book_loads_no_other(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    code = (
        "import sys, pathlib, kolvir.sheets.load as loading;"
        "loading.load(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code, tmp_path / name], text=True)
    assert "kolvir.books.nobles" in modules
    assert not re.search(
        r"books\.(diceless|fudge|rgb)|calamine|chardet|mammoth|pypdf|markdownify|striprtf|rapidfuzz",
        modules,
    )


@pytest.mark.parametrize(("above", "indent"), [("", ""), ("\r\n   ", ""), ("\n  ", "  ")])
def test_a_pasted_sheet_may_start_with_a_bare_name(above, indent):
    text = f"{above}Tam, the Younger\r\n\r\n{indent}Aspect: 3\r\n{indent}Fortune: 2\r\n"
    (one,) = read(text, "pasted", "nobles")
    assert (one.sheet.name, one.sheet.aspect, one.sheet.fortune) == ("Tam, the Younger", 3, 2)
    with pytest.raises(Unusable) as refused:
        read(text.replace("Fortune", "Luck"), "pasted", "nobles")
    assert refused.value.line == 4 + above.count("\n")
