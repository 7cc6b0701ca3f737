"""Each limit refuses what is past it, and lets through what is at it."""

import zipfile

import pytest

from kolvir.base.errors import Unusable
from kolvir.reading.tables import read_table
from kolvir.reading.yaml_json import read_document
from kolvir.sheets.load import load, load_bytes
from tests.reading.workbooks import ods, ods_cell, unzipped, xlsx, zipped

ROWS = [["Name", "Psyche"], ["Ann", 1]]
MEGABYTE = 1024 * 1024


def test_five_megabytes(tmp_path):
    file = tmp_path / "big.yaml"
    sheet = b"rulebook: diceless\nname: Ann\n# "
    file.write_bytes(sheet.ljust(5 * MEGABYTE, b"x"))
    assert load(file)[0].sheet.name == "Ann"
    file.write_bytes(sheet.ljust(5 * MEGABYTE + 1, b"x"))
    with pytest.raises(Unusable, match=r"big.yaml.*5 MB"):
        load(file)


@pytest.mark.parametrize(
    "nested",
    [lambda n: "[" * n + "x" + "]" * n, lambda n: "".join(f"{' ' * i}a:\n" for i in range(n))],
)
def test_fifty_levels(nested):
    assert read_document(nested(50))
    with pytest.raises(Unusable, match="50 deep"):
        read_document(nested(51))


def test_five_thousand_characters():
    table = b"Name,Psyche\n" + b"Ann,1\n" * 5000
    assert len(read_table(table, "cast", ("name", "psyche")).rows) == 5000
    for file, content in [("a.csv", table + b"Bob,2"), ("a.yaml", b"- name: Ann\n" * 5001)]:
        with pytest.raises(Unusable, match="5,000 characters"):
            load_bytes(content, file, "diceless")


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped(unzipped(xlsx(ROWS)) | {"more": bytes(41 * MEGABYTE)}), "40 MB"),
        (lambda: xlsx([*ROWS, *[["x" * 30_000, 1]] * 1500]), "40 MB"),
        (lambda: xlsx(ROWS, then=lambda tab: tab.write("Z100000", 1)), "corners"),
        (lambda: ods(ROWS, ods_row("<table:table-cell/>", 900_000) + ods_row(ods_cell(1))), "corn"),
        (lambda: ods(ROWS, ods_row(ods_cell("x" * 30_000), 1500)), "40 MB"),
    ],
)
def test_a_small_workbook_that_would_fill_memory(make, cause):
    with pytest.raises(Unusable, match=cause):
        load_bytes(make(), "cast.xlsx")


@pytest.mark.parametrize(
    ("content", "file", "cause"),
    [
        (b"\n" * 400_001 + b"name: Ann", "a.yaml", "400,000 lines"),
        (b"Name,Psyche\n" + b"1," * 400_001, "a.csv", "400,000 cells"),
        (b"name: " + b"x" * 100_001, "a.yaml", "100,000 letters"),
    ],
    ids=["lines", "cells", "letters"],
)
def test_the_other_limits(content, file, cause):
    with pytest.raises(Unusable, match=cause):
        load_bytes(content, file, "diceless")


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA], ids=["bzip2", "lzma"])
def test_a_part_that_cannot_be_unpacked_within_a_limit_is_never_opened(method, monkeypatch):
    content = zipped(unzipped(xlsx(ROWS)), method)
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("It was unpacked."))
    with pytest.raises(Unusable):
        load_bytes(content, "cast.xlsx", "diceless")
