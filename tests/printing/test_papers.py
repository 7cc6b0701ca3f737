"""`kolvir print`, and what each rulebook puts on paper."""

from dataclasses import astuple
from pathlib import Path

import pytest

from benchmarks.paper import cast_list
from kolvir.cli import main
from kolvir.core.catalogue import rulebook, rulebooks
from kolvir.printing.papers import character_sheet, gm_screen, whole_kit
from kolvir.sheets.load import load, load_bytes
from tests.printing.reading import pages, squeezed, text_of
from tests.printing.setting import render

SHEETS = Path(__file__).parents[1] / "sheets"
every_book = pytest.mark.parametrize("book", rulebooks(), ids=lambda book: book.name)


def words_in(value):
    if isinstance(value, list | tuple):
        return [word for part in value for word in words_in(part)]
    return value.split() if isinstance(value, str) else []


def unprinted(paper, pdf):
    text = text_of(pdf).casefold()
    return [word for word in words_in(astuple(paper)) if word.casefold() not in text]


@every_book
def test_a_sheet_is_one_page_with_all_that_the_book_says_of_it(book):
    sheet = book.demo().players[0].but(player="Sam", notes="Born in a storm.")
    paper = character_sheet(book, sheet, book.settings())
    printed = render([paper], "letter")
    assert (printed.pages, printed.missing) == (1, ())
    assert unprinted(paper, printed.pdf) == []
    for words in (sheet.name, "played by Sam", "Born in a storm."):
        assert squeezed(words) in text_of(printed.pdf)


@every_book
@pytest.mark.parametrize("size", ["a4", "letter"])
def test_the_gms_screen_is_a_page_or_two(book, size):
    paper = gm_screen(book, book.settings())
    printed = render([paper], size)
    assert paper.blocks
    assert printed.pages <= 2
    assert printed.missing == ()
    assert unprinted(paper, printed.pdf) == []


def test_the_screen_has_the_campaigns_own_settings():
    book = rulebook("rgb")
    assert "437" in text_of(render([gm_screen(book, book.settings(shadow_minutes=437))]).pdf)


def test_each_sheet_in_a_larp_kit_is_behind_its_packet():
    cast = load_bytes(cast_list(12).encode(), "cast.csv")
    book = cast[0].book
    kit = whole_kit(book, [loaded.sheet for loaded in cast], book.settings())
    for loaded in cast:
        packet, sheet = (at for at, paper in enumerate(kit) if paper.title == loaded.sheet.name)
        assert sheet == packet + 1
        assert kit[sheet] == character_sheet(book, loaded.sheet, book.settings())


def test_the_command_prints_a_page_for_each_character_of_any_rulebook(tmp_path):
    files = [SHEETS / "nobles/julia.yaml", SHEETS / "rgb/cast.csv"]
    out = tmp_path / "sheets.pdf"
    assert main(["print", *map(str, files), "--out", str(out), "--paper", "letter"]) == 0
    printed = pages(out.read_bytes())
    names = [loaded.sheet.name for file in files for loaded in load(file)]
    assert [page.extract_text().splitlines()[0].strip() for page in printed] == names
    assert printed[0].mediabox.width == 612


def test_the_command_prints_the_kit(tmp_path):
    out = tmp_path / "kit.pdf"
    assert main(["print", str(SHEETS / "rgb/cast.csv"), "--kit", "--out", str(out)]) == 0
    text = text_of(out.read_bytes()).casefold()
    for part in ("screen", "roster", "badges", "attribute cards", "cards to pull", "packet"):
        assert squeezed(part) in text


def test_the_command_reports_a_missing_glyph_and_goes_on(tmp_path, capsys):
    sheet = tmp_path / "odd.yaml"
    sheet.write_text("rulebook: nobles\nname: Ann \U000e1234", encoding="utf-8")
    assert main(["print", str(sheet), "--out", str(tmp_path / "odd.pdf")]) == 0
    assert "print as boxes" in capsys.readouterr().err


def test_the_command_never_writes_over_a_sheet(tmp_path):
    sheet = tmp_path / "ann.yaml"
    sheet.write_text("rulebook: nobles\nname: Ann")
    assert main(["print", str(sheet), "--out", str(sheet)]) == 2
    assert sheet.read_text() == "rulebook: nobles\nname: Ann"
