"""Every screen of every rulebook passes axe, fits a phone, and speaks the game's words."""

import re
from random import Random

import pytest

from kolvir.core import catalogue
from kolvir.core.views import Role
from kolvir.features.cast.additions import AddCharacter
from kolvir.table.registry import screens_of
from kolvir.web.pages import PAGES
from kolvir.web.viewer import base_of
from tests.browsing import AXE, PHONE, Site, assert_usable, barriers
from tests.monkey import Monkey
from tests.visiting import Visitor

PROGRAMMERS_WORDS = re.compile(
    r"\b[0-9a-f]{12}\b|\b[a-z]+_[a-z]+\b|\{\"|\bnull\b|\bFraction\(|object at"
)
LONG_NAME = "Strygalldwir" * 5
_SKIP = ("/as/", "/print/", "/export", "_actor", "undo?", "/sheet/", "/cast.", "download")
# The pages that every book has, but that each fills in its own way.
_BY_BOOK = {
    Role.GM: {"cast", "character", "builder", "rules", "settings"},
    Role.PLAYER: {"character", "builder"},
}


def one_of_each(game, seat, shared):
    """An address for each kind of page that a seat can reach."""
    kinds = {}
    for url, answer in Visitor(game, seat).crawl(skip=_SKIP).items():
        if (
            "text/html" in answer.headers["content-type"]
            and "content-disposition" not in answer.headers
        ):
            kinds.setdefault(url.partition("&")[0], str(answer.url).partition(":1970")[2])
    every_book = [*PAGES, *(one for one in screens_of(game.book) if one not in game.book.screens())]
    alike = {page.name for page in every_book} - _BY_BOOK.get(seat.role, set())
    return [url for kind, url in kinds.items() if shared or kind.rpartition("/")[2] not in alike]


@pytest.mark.parametrize("book", catalogue.names())
def test_every_screen(browser, sitting, tmp_path, book):
    (tmp_path / "data").mkdir()
    game = sitting(book, demo=True).twin(tmp_path / "data")
    game.gm(AddCharacter(sheet=game.book.demo().npcs[0].but(name=LONG_NAME)))
    seats = game.table.state.open_seats()
    site, faults = Site(browser, tmp_path, "serve").start(), []
    address = site.links["GM"].partition("/join/")[0]
    try:
        # One tab does for every seat, so that the styles and scripts, and axe, are read only once.
        page = site.open("about:blank", PHONE)
        page.add_init_script(AXE)
        # First as the demo opens, in the light; then after some play, in the dark.
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            for seat in (seats[0], seats[1], seats[-1]):
                page.goto(seat.link(address))
                shared, home = book == catalogue.names()[0], [f"{base_of(seat)}/"]
                for url in one_of_each(game, seat, shared) if theme == "dark" else home:
                    if page.url != address + url:
                        page.goto(address + url)
                    page.evaluate(
                        "document.querySelectorAll('main details').forEach(d => d.open = true)"
                    )
                    found = barriers(page) + PROGRAMMERS_WORDS.findall(page.inner_text("main"))
                    faults += [f"{seat.role} {url[18:]} ({theme}): {fault}" for fault in found]
            if theme == "light":
                page.goto("about:blank")
                Monkey(game.book, Random(3)).play(game, 30)
                seats = game.table.state.open_seats()
    finally:
        site.close()
    assert [*faults, *site.faults] == []


def test_the_pages_outside_a_seat(live):
    site = live()
    for link in (site.links["New campaign"], site.links["New campaign"] + "x"):
        assert_usable(site.open(link, PHONE))
