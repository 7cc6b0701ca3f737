"""Scripts and styles are the same for every seat, so a browser may keep them for a while."""

from kolvir.core import catalogue
from tests.visiting import Visitor


def test_a_browser_may_keep_a_static_file_but_not_a_page_or_a_miss(sitting):
    game = sitting(catalogue.names()[0])
    gm = Visitor(game, game.seat())
    paths = ("/static/table.js", "/static/no-such.js", f"{gm.base}/")
    kept = [gm.client.get(path).headers["cache-control"] for path in paths]
    assert kept == ["max-age=60", "no-store", "no-store"]
