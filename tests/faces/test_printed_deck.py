"""A deck on paper."""

import pytest

from kolvir.features.cast.arms import arms_of
from kolvir.printing.trumps import Trump
from tests.printing.reading import pages, squeezed, starts_off_the_page, text_of
from tests.printing.setting import render_deck


def portraits(pdf):
    """Which of red, green and blue is strongest in each."""
    pixels = [one.image.getpixel((9, 9)) for page in pages(pdf) for one in page.images]
    return sorted("rgb"[pixel.index(max(pixel))] for pixel in pixels)


def test_a_deck_holds_only_the_faces_that_its_holder_knows(court):
    court.paint(court.flora, "green")
    ada, gm = court.visit(court.ada), court.visit()
    own = ada.get("/print/a4", what="trumps").content
    court.paint(court.brand, "red")
    assert ada.get("/print/a4", what="trumps").content == own
    assert (text_of(own), portraits(own)) == ("BramCleoDovFlora", ["g"])
    handed = gm.get("/print/a4", what=f"trumps-{court.ada}").content
    assert (text_of(handed), portraits(handed)) == ("BramCleoDovFlora", ["g"])
    whole = gm.get("/print/letter", what="trumps").content
    assert (text_of(whole), portraits(whole)) == ("AdaBramBrandCleoDovFlora", ["g", "r"])
    assert ada.get("/print/a4", what=f"trumps-{court.bram}").status_code == 404


@pytest.mark.parametrize("size", ["a4", "letter"])
def test_nine_go_on_a_sheet_with_their_backs_and_no_name_is_cut(size):
    names = ["#panic() *Bold* $x$", "W" * 200, "Of the Long Name " * 11, *"ABCDEFG"]
    printed = render_deck("Trumps", [Trump(name, arms_of(name)) for name in names], size)
    texts = [squeezed(page.extract_text()) for page in pages(printed.pdf)]
    assert texts == [squeezed("".join(names[:9])), "", "G", ""]
    assert printed.pages == 4
    assert not starts_off_the_page(printed.pdf)
