"""Every character can be saved as a file that reads back the same."""

import csv
import io
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from pydantic import AfterValidator, BaseModel, ValidationError

from kolvir.base.errors import Unusable
from kolvir.core.catalogue import names, rulebook
from kolvir.core.values import Suggest
from kolvir.sheets.load import load, load_bytes, load_one
from kolvir.sheets.save import SUFFIXES, cast_file, sheet_text
from tests.reading.workbooks import unzipped

SHEETS = Path(__file__).parent.parent / "sheets"
AWKWARD = [
    *("=SUM(A1)", "'=1", "+2", "-3", "@home", "Room #3", "a: b", "x, y; z", "null", "no", "3.10"),
    *("007", "Total", "Name", "[a]", "{b}", "*a", "“Ace”", '"a\\b"', "#REF!", "_x0041_", "-"),
    *(
        "e\u0301",
        "a\u00a0b",
        "a\tb",
        "a\r\nb",
        "one\n\n  two",
        "Gérard",
        "Sword (4)",
        "😀",
        "a\x00",
    ),
]


def is_something(text):
    """A book may take a lone dash for an empty field."""
    return text.strip().strip("-–— ")


LETTERS = st.characters(exclude_categories=["Cs", "Cc"])
TEXT = (st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=8)).filter(is_something)


def values(kind, marks=()):
    """Whatever the browser's builder could put in a field."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return values(
            parts[0], [*marks, *(m for p in parts[1:] for m in getattr(p, "metadata", [p]))]
        )
    if origin in (Union, UnionType):
        return st.one_of(st.none() if part is NoneType else values(part, marks) for part in parts)
    if origin is Literal:
        return st.sampled_from(parts)
    if origin is tuple:
        return st.lists(values(parts[0]), max_size=3).map(tuple)
    if issubclass(kind, BaseModel):
        return models(kind)
    if issubclass(kind, Enum) or kind is bool:
        return st.from_type(kind)
    if kind is str:
        usual = [option for mark in marks if isinstance(mark, Suggest) for option in mark.options]
        # Where a validator settles the spelling, the text names something in the rules.
        is_term = any(isinstance(mark, AfterValidator) for mark in marks)
        return st.sampled_from(usual) if usual and is_term else TEXT
    least = next((mark.ge for mark in marks if hasattr(mark, "ge")), -9)
    most = next((mark.le for mark in marks if hasattr(mark, "le")), 99)
    if kind is float:
        return st.integers(int(2 * least), int(2 * most)).map(lambda halves: halves / 2)
    return st.integers(least, most)


@st.composite
def models(draw, model):
    fields = model.model_fields
    typed = {
        name: draw(values(field.annotation, field.metadata))
        for name, field in fields.items()
        if field.is_required() or draw(st.booleans())
    }
    while True:
        try:
            return model(**typed)
        except ValidationError:
            optional = [name for name in typed if not fields[name].is_required()]
            assume(optional)
            del typed[optional[-1]]


@pytest.mark.parametrize("name", names())
@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_character_reads_back_the_same(name, data):
    book = rulebook(name)
    sheets = data.draw(st.lists(models(book.sheet), min_size=1, max_size=2))
    assert load_bytes(sheet_text(book, sheets[0]).encode(), "a.yaml")[0].sheet == sheets[0]
    for suffix in SUFFIXES:
        cast = load_bytes(cast_file(book, sheets, suffix), f"a{suffix}")
        assert [loaded.sheet for loaded in cast] == sheets, suffix


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_awkward_words_stay_as_they_are(suffix):
    book = rulebook("diceless")
    sheets = [book.sheet(name=word, notes=word, items=[{"name": word}]) for word in AWKWARD]
    cast = load_bytes(cast_file(book, sheets, suffix), f"a{suffix}")
    assert [loaded.sheet for loaded in cast] == sheets


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", ["diceless", "fudge", "nobles", "rgb"])
def test_the_samples_read_back_the_same(name, suffix):
    sheets = [loaded.sheet for file in (SHEETS / name).rglob("*.*") for loaded in load(file)]
    cast = load_bytes(cast_file(rulebook(name), sheets, suffix), f"a{suffix}")
    assert [loaded.sheet for loaded in cast] == sheets
    assert not any(loaded.remarks for loaded in cast)


def test_saved_files_are_in_plain_words():
    mirelle = load_one(SHEETS / "diceless" / "mirelle.yaml")
    assert "powers:\n  Pattern: 50\n  Power Words: 10\n" in sheet_text(mirelle.book, mirelle.sheet)
    assert b",Pattern: 50; Power Words: 10," in cast_file(mirelle.book, [mirelle.sheet], ".csv")


def test_a_name_like_a_formula_is_never_run():
    book = rulebook("diceless")
    sheets = [book.sheet(name="=SUM(A1)", player="@x", notes="-1+1")]
    _, row = csv.reader(io.StringIO(cast_file(book, sheets, ".csv").decode("utf-8-sig")))
    assert {"'=SUM(A1)", "'@x", "'-1+1"} <= set(row)
    parts = unzipped(cast_file(book, sheets, ".xlsx"))
    assert b"<t>=SUM(A1)</t>" in parts["xl/sharedStrings.xml"]
    assert b"<f>" not in parts["xl/worksheets/sheet1.xml"]


def test_an_unknown_format_is_refused():
    with pytest.raises(Unusable, match=r"\.xlsx"):
        cast_file(rulebook("diceless"), [], ".doc")
