"""How heavy the pages of the ten-times campaign are, and what an open one adds to a ruling."""

import statistics
import time
from collections import defaultdict
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from benchmarks import years
from benchmarks.hosting import WORDS, compare, turns
from kolvir.core.views import EVERYONE
from kolvir.table.registry import commands_of
from kolvir.web.renderer import PageRenderer
from kolvir.web.ui import Query
from kolvir.web.viewer import viewer_of
from tests.visiting import ADDRESS, Visitor
from tests.weighing import MOST_BYTES, kind_of, weights

ROUNDS = 7
ALONE = "first pages alone"


def _secret(who):
    return "record-secret", {"topic": f"A matter {next(turns)}", "truth": WORDS, "told": [who]}


def _page(who):
    return "write-page", {"title": f"A page {next(turns)}", "text": WORDS, "known_to": [EVERYONE]}


RULINGS = {
    "a telling": lambda who: ("narrate", {"words": WORDS}),
    "a new secret": _secret,
    "time passing": lambda who: ("let-time-pass", {"who": [who]}),
    "a new page": _page,
    "a wound": lambda who: ("set-condition", {"who": who, "heal": True, "harm": next(turns) % 2}),
}


class OpenTable:
    """A campaign with every seat's first page open, and one page of each other kind."""

    def __init__(self, campaigns):
        (table,) = campaigns.tables()
        self.table, self.campaigns = table, campaigns
        self.sizes, self.others = {}, {}
        self.seconds = defaultdict(list)
        seats = table.state.open_seats()
        self.player = seats[1].character
        self.firsts = [self._opened(seat, "/") for seat in seats]
        game = SimpleNamespace(campaigns=campaigns, table=table)
        # The second player is behind with their diary, and no player has read anything.
        for name, seat in {"GM": seats[0], "player": seats[2], "projector": seats[-1]}.items():
            visitor = Visitor(game, seat)
            found = weights(lambda url, get=visitor.client.get: _text(get(url)), visitor.base)
            for url, size in found.items():
                kind = f"the {name}’s {kind_of(url)}"
                self.sizes[kind] = max(size, self.sizes.get(kind, 0))
                if "/page/" in url and kind not in self.others and not _is_alike(url):
                    self.others[kind] = self._opened(seat, url)
        self.others = {kind: one for kind, one in self.others.items() if one[1].page.live}

    def _opened(self, seat, url):
        parts = urlsplit(url)
        name, query = parts.path.rpartition("/")[2] or "home", Query(parse_qsl(parts.query))
        return seat, PageRenderer(self._viewer(seat), name, query)

    def _viewer(self, seat):
        return viewer_of(self.campaigns.seat(seat.token), ADDRESS)

    def _redraw(self, seat, renderer):
        renderer.panels.pieces(self._viewer(seat))

    def rule(self, ruling):
        """Notes the processor time of the ruling and the first pages, with each other page's."""
        start, (verb, fields) = time.process_time(), RULINGS[ruling](self.player)
        self.table.submit(None, commands_of(self.table.book)[verb].model_validate(fields))
        for key, draft in self.table.drafts().items():
            self.table.approve(key, draft.digest)
        for first in self.firsts:
            self._redraw(*first)
        shared = time.process_time() - start
        self.seconds[ruling, ALONE].append(shared)
        for kind, page in self.others.items():
            start = time.process_time()
            self._redraw(*page)
            self.seconds[ruling, kind].append(shared + time.process_time() - start)


def _is_alike(url):
    """Another part of a list, or a form for someone else, costs what the first does."""
    return "part=" in url or "_actor=" in url


def _text(answer):
    return answer.raise_for_status().text


def measured():
    with ExitStack() as stack:
        houses = [stack.enter_context(years.campaigns_of(age))[0] for age in ("ten", "young")]
        pair = list(map(OpenTable, houses))
        for ruling in RULINGS:
            for _ in range(ROUNDS):
                for one in pair:
                    one.rule(ruling)
    return pair


def main():
    old, young = measured()
    kind = max(old.sizes, key=old.sizes.get)
    heaviest = f"{old.sizes[kind] / 1000:.0f} kB (at most {MOST_BYTES // 1000})"
    print(f"The heaviest of {len(old.sizes)} kinds of page at ten times, {kind}: {heaviest}")
    for ruling in RULINGS:
        medians = {
            kind: [statistics.median(one.seconds[ruling, kind]) for one in (old, young)]
            for of, kind in old.seconds.keys() & young.seconds.keys()
            if of == ruling
        }
        worst = max(medians, key=lambda kind: medians[kind][0] / medians[kind][1])
        compare(f"{ruling.capitalize()}, with {ALONE}", *medians[ALONE], most=1.5)
        compare(f"  and at worst, with {worst}", *medians[worst], most=1.5)
