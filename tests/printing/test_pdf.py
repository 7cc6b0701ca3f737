"""Whatever goes into a paper comes out on the page, as typed."""

import shutil
import subprocess
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolvir.core.blocks import (
    Block,
    Boxes,
    Card,
    Cards,
    Figures,
    Grid,
    Mark,
    Paper,
    Points,
    Text,
    Track,
)
from kolvir.printing.papers import seat_cards
from tests.printing.reading import pages, squeezed, starts_off_the_page, text_of
from tests.printing.setting import render

PLACES = 23


def everywhere(words, dense=False):
    """A paper with these words in each of the 23 places where words can go."""
    card = Card(words, words, words, [Mark(words, words, "#cc2222")], [words])
    blocks = [
        Text(words, words),
        Points([words], words),
        Figures([(words, words)], words),
        Grid([words, "Cost"], [[words, "3"]], words, words),
        Boxes([Track(words, 3, 1)]),
        Boxes([Track(words, 1)], words, for_dice=True),
        Cards([card], words),
        Cards([Card(words)], size="badge"),
    ]
    return Paper("Title", blocks, words, dense) if words else Paper("", blocks)


def test_every_kind_of_block_is_tried_here():
    assert {type(block) for block in everywhere("x").blocks} == set(get_args(Block))


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize(
    "words",
    ["Gérard", "Δαίμων", "Корвин", '#panic("x") *b* _i_ $x$ <a> @b \\ // --- "q"', "♠♥♦♣ −3½"],
)
def test_words_print_as_typed_wherever_they_go(words, dense):
    printed = render([everywhere(words, dense)])
    assert text_of(printed.pdf).casefold().count(squeezed(words).casefold()) >= PLACES
    assert printed.missing == ()


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler to draw the pages")
@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("words", ["W" * 200, "W" * 24, "Wide " * 40], ids=["200", "24", "spaced"])
def test_long_names_leave_the_margins_white(words, dense, tmp_path):
    wide = Grid([words[:24]] * 12, [[words[:24]] * 12])
    papers = [everywhere(words, dense), Paper(words, [wide], dense=dense)]
    pdf = render(papers).pdf
    subprocess.run(["pdftoppm", "-gray", "-r", "25", "-", tmp_path / "p"], input=pdf, check=True)
    pictures = list(tmp_path.iterdir())
    assert len(pictures) == len(pages(pdf))
    for picture in pictures:
        _, size, _, dots = picture.read_bytes().split(b"\n", 3)
        width = int(size.split()[0])
        rows = [dots[at : at + width] for at in range(0, len(dots), width)]
        # At 25 dots to the inch, a dot is about a millimetre.
        margins = [*rows[:7], *rows[-5:], *(row[:8] + row[-8:] for row in rows)]
        assert set(b"".join(margins)) == {255}


@pytest.mark.parametrize("dense", [False, True])
def test_the_last_of_many_prints(dense):
    powers = [f"Power{number}." for number in range(60)]
    blocks = [
        Grid(["Power"], [[power] for power in powers]),
        Points(powers),
        Figures([("label", power) for power in powers]),
        Grid(["Notes"], [[" ".join(powers * 20)]]),
        Cards([Card("Spell book", lines=powers * 2)]),
    ]
    pdf = render([Paper("Fiona", blocks, dense=dense)]).pdf
    text = text_of(pdf)
    assert {text.count(squeezed(power)) for power in powers} == {1 + 1 + 1 + 20 + 2}
    assert starts_off_the_page(pdf) == []


@pytest.mark.parametrize(("size", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_page_holds_nine_cards_or_eight_badges(size, points):
    cards = [Card(f"Card {number}") for number in range(9)]
    papers = [
        Paper("Cards", [Cards(cards, "Items")], "Cut them out"),
        Paper("Badges", [Cards(cards[:8], size="badge")], "Cut them out"),
    ]
    printed = render(papers, size)
    boxes = [page.mediabox for page in pages(printed.pdf)]
    assert [(round(box.width), round(box.height)) for box in boxes] == [points, points]
    assert printed.pages == 2


def test_a_glyph_that_no_font_has_is_reported():
    # Unicode has given these no meaning, so no machine has a font for them.
    printed = render([Paper("Ansel \U000e1234", [Text("é \U000e1235 \u200d")])])
    assert printed.missing == ("\U000e1234", "\U000e1235")
    assert "\U000e1234" in printed.warning


def test_equal_papers_give_equal_bytes_and_hold_no_date():
    first = render([everywhere("Ansel")]).pdf
    render([everywhere("Mirelle")])
    assert render([everywhere("Ansel")]).pdf == first
    assert b"CreationDate" not in first


def test_empty_things_print():
    empty = [Grid([], []), Points([]), Figures([]), Boxes([]), Boxes([], for_dice=True), Cards([])]
    ragged = Grid(["One"], [[], ["a", "b", "c"]])
    papers = [everywhere(""), Paper("Empty", [*empty, ragged]), Paper("Bare", [], dense=True)]
    assert "abc" in text_of(render(papers).pdf)


@settings(max_examples=15, deadline=None)
@given(st.text(st.characters(), max_size=40))
def test_any_text_can_be_printed(words):
    assert "Theend" in text_of(render([everywhere(words), Paper(words, [Text("The end")])]).pdf)


def test_a_book_has_a_title_page_and_runs_to_its_last_word():
    story = [Text(f"Telling{number}.", "" if number % 50 else "A day") for number in range(200)]
    title, *rest = pages(render([Paper("Ansel’s story", story, "The War", bound=True)]).pdf)
    assert squeezed(title.extract_text()) == squeezed("Ansel’s story The War")
    assert "Telling0." in squeezed(rest[0].extract_text())
    assert "Telling199." in squeezed(rest[-1].extract_text())


def test_a_seat_card_has_its_own_address_in_words_and_as_a_code():
    seats = [("Ansel", "http://192.168.1.9:8000/s/one"), ("Mirelle", "http://kolvir.test/s/two")]
    paper = seat_cards("The Throne War", seats)
    assert [(card.title, card.qr) for card in paper.blocks[0].cards] == seats
    text = text_of(render([paper]).pdf)
    assert text.index("Ansel") < text.index("/s/one") < text.index("Mirelle") < text.index("/s/two")
