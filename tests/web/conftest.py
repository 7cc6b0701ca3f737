import time

import pytest

from tests.browsing import LAPTOP, Site
from tests.sitting import Sitting


class Served(Sitting):
    """A fresh demo that the test changes directly, and that a real server shows to a browser."""

    def __init__(self, site, book):
        super().__init__(site.folder / "data", book)
        self.site, self.now = site, time.time()
        self.table = self.campaigns.demo(self.book, afresh=True)
        self.players = [seat.character for seat in self.table.state.open_seats() if seat.character]

    def link(self, who=None):
        return self.seat(who).link(f"http://127.0.0.1:{self.site.port}")

    def open(self, who=None, path="", width=LAPTOP, **options):
        page = self.site.open(self.link(who), width, **options)
        page.base = f"http://127.0.0.1:{self.site.port}/seat/{self.seat(who).id}/"
        if path:
            page.goto(page.base + path)
        return page

    def told(self, who):
        self.table.refresh()
        return self.story(who)


@pytest.fixture(scope="session")
def _server(browser, tmp_path_factory):
    site = Site(browser, tmp_path_factory.mktemp("site"), "serve").start()
    yield site
    site.close()


@pytest.fixture
def served(_server):
    """Serves a rulebook's demo. One server does for all, since it is slow to start."""
    games = []

    def serve(book):
        games.append(Served(_server, book))
        return games[-1]

    yield serve
    _server.close_pages()
    for game in games:
        game.campaigns.store.close()
    faults, _server.faults = _server.faults, []
    assert not faults
    assert "Traceback" not in _server.log, _server.log
