"""A page that is kept up panel by panel is the page that would be drawn afresh."""

import logging
from functools import partial
from random import Random

import pytest

from kolvir.books.fudge.play.rolls import OTHER_VITAL, RollSkill
from kolvir.books.fudge.play.rounds import StartFight
from kolvir.core import catalogue
from kolvir.core.cast import CAST, UNSEEN
from kolvir.core.facts import derived_from
from kolvir.core.views import View
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.post.commands import EndTurn, OpenTurn, running
from kolvir.features.talk.commands import Narrate
from kolvir.web.auth import Visit
from kolvir.web.live import PageStream
from kolvir.web.pages import pages_for
from kolvir.web.panels.cache import PanelCache
from kolvir.web.panels.panel import Panel
from kolvir.web.panels.reads import Reads
from kolvir.web.panels.sources import Sources
from kolvir.web.renderer import PageRenderer, digest
from kolvir.web.ui import Query
from tests.calling import updated
from tests.monkey import Monkey
from tests.visiting import ADDRESS

_NEED_A_QUERY = {"beliefs", "form", "letter", "seat", "secret", "character", "undo"}


class OpenPage:
    def __init__(self, game, seat, name="home", seen_as=""):
        self.visit, self.name = Visit(game.seat_object(seat, seen_as), ADDRESS), name
        self.watch, self.pieces = PageStream(self.visit, name, Query(), ""), []

    def update(self, hurried=False):
        """What is sent to the browser, if anything."""
        event = self.watch.next_event(hurried)
        if event and event.name == "page":
            self.pieces = updated(self.pieces, event.data)
        return event.data.decode() if event else ""

    @property
    def html(self):
        return "".join(self.pieces)

    def afresh(self):
        viewer = self.visit.viewer()
        return "".join(PageRenderer(viewer, self.name, Query()).panels.pieces(viewer))


def open_pages(game, random):
    """Every seat's first page, and a few others."""
    seats = game.table.state.open_seats()
    pages = [OpenPage(game, seat) for seat in seats]
    pages.append(OpenPage(game, seats[0], seen_as=seats[1].character))
    for seat in seats[:2]:
        names = pages_for(Visit(game.seat_object(seat), ADDRESS).viewer()).keys() - _NEED_A_QUERY
        pages += [OpenPage(game, seat, name) for name in random.sample(sorted(names), 2)]
    return pages


def catch_up(pages):
    """Does as the server does after a write, and says how many pages changed."""
    changed = sum(bool(page.update(hurried=True)) for page in pages)
    for page in pages:
        if page.watch.unfinished:
            page.update()
    return changed


@pytest.fixture
def drawn(monkeypatch):
    """The panels that have been drawn."""
    names, draw = [], PanelCache._draw
    monkeypatch.setattr(
        PanelCache, "_draw", lambda *all: names.append(all[1].panel.name) or draw(*all)
    )
    return names


@pytest.mark.parametrize("book", catalogue.names())
def test_no_open_page_goes_stale_whatever_is_played(sitting, book):
    game, random = sitting(book, demo=True), Random(8)
    monkey, changes = Monkey(game.book, random), 0
    for stretch in range(8):
        # How much a stretch of play changes is chance, so it goes on until there has been enough.
        if stretch >= 2 and changes > 60:
            break
        pages = open_pages(game, random)
        for _ in range(15):
            monkey.play(game, 1, while_she_reads=partial(catch_up, pages))
            changes += catch_up(pages)
            for page in pages:
                assert page.watch.ended or page.html == page.afresh(), page.name
            pages = [page for page in pages if not page.watch.ended]
    assert changes > 60


@pytest.mark.parametrize("book", catalogue.names())
def test_a_telling_draws_no_panel_and_sends_only_what_is_new(sitting, drawn, book):
    game = sitting(book, demo=True)
    game.gm(Narrate(words="Dusk falls."))
    page = OpenPage(game, game.table.state.open_seats()[1])
    page.update()
    drawn.clear()
    game.gm(Narrate(words="Dawn breaks."))
    sent = page.update()
    assert drawn == []
    assert "Dawn breaks." in sent
    assert "Dusk falls." not in sent
    assert "Dusk falls." in page.html


@pytest.fixture
def drafted(sitting, monkeypatch):
    """A draft that would open a turn by post for all to see, and a player's open page."""
    monkeypatch.setattr(OpenTurn, "drafted", True)
    game = sitting(catalogue.names()[0])
    page = OpenPage(game, game.seat(game.add(game.book.demo().players[0])))
    key = game.send("", OpenTurn())
    catch_up([page])
    return game, key, page


@pytest.mark.parametrize("set_aside", [False, True])
def test_a_draft_changes_no_players_page_without_her_accept(drafted, set_aside):
    game, key, page = drafted
    if set_aside:
        game.table.set_aside(key)
    assert page.update() == ""
    game.gm(Narrate(words="Dawn breaks."))
    assert "Dawn breaks." in page.update()
    assert "send-orders" not in page.html


def test_the_odds_of_a_fight_follow_the_rest_of_an_update(sitting):
    game = sitting("fudge")
    fighters = tuple(game.add(sheet) for sheet in game.book.demo().players[:2])
    page = OpenPage(game, game.seat())
    page.update()
    game.gm(StartFight(fighters=fighters))
    page.update(hurried=True)
    assert "Round 1" in page.html
    assert '<div aria-busy="true"></div>' in page.html
    assert page.watch.unfinished
    assert "%" in page.update()
    assert not page.watch.unfinished
    assert page.html == page.afresh()


def test_a_draft_whose_choices_are_only_reordered_can_still_be_accepted(sitting):
    game = sitting("fudge")
    first, second = game.book.demo().players[:2]
    vocations = (first.vocations + second.vocations)[:2]
    roller, rival = game.add(first), game.add(second.but(vocations=vocations))
    key = game.send(roller, RollSkill(skill=OTHER_VITAL, against=rival))
    page = OpenPage(game, game.seat())
    page.update()
    game.gm(EditSheet(who=rival, sheet=second.but(vocations=vocations[::-1])))
    page.update()
    assert game.table.drafts()[key].digest in page.html


def painted(game, *panels):
    """Gives the HTML of a page of these panels, kept up from one call to the next."""
    cache = PanelCache(Query(), "", lambda viewer, ui: "".join(map(ui.place, panels)))
    return lambda: "".join(cache.pieces(Visit(game.seat_object(game.seat()), ADDRESS).viewer()))


def test_two_panels_of_one_name_are_each_kept_up(sitting):
    game = sitting(catalogue.names()[0])
    corwin, eric = (
        game.add(game.book.demo().players[0].but(name=name)) for name in ("Corwin", "Eric")
    )

    def name(ui, view, who):
        return f"{view.name(who)}."

    page = painted(game, Panel(name, {"who": eric}), Panel(name, {"who": corwin}))
    assert page() == "Eric.Corwin."
    game.undo()
    assert page() == f"{UNSEEN}.Corwin."


def test_a_derivation_that_fails_breaks_only_its_panel_and_only_while_it_fails(
    sitting, monkeypatch
):
    monkeypatch.setattr(logging.getLogger("kolvir.table.faults"), "disabled", True)
    game = sitting(catalogue.names()[0])
    share = derived_from(CAST)(lambda facts: 100 // len(facts.all(CAST)))
    page = painted(game, Panel(lambda ui, view: f"{share(view.facts)} each"))
    assert "could not draw" in page()
    game.add(game.book.demo().players[0])
    assert page() == "100 each"
    game.undo()
    assert "could not draw" in page()


def test_a_page_that_the_browser_has_already_is_sent_whole_at_its_first_change(sitting):
    game = sitting(catalogue.names()[0], demo=True)
    page = OpenPage(game, game.table.state.open_seats()[1])
    page.watch = PageStream(page.visit, "home", Query(), digest([page.afresh()]))
    assert page.update() == ""
    game.gm(OpenTurn())
    page.update()
    assert page.html == page.afresh()


@pytest.mark.parametrize("seat", [0, 1])
def test_typed_marks_stay_text(sitting, seat):
    game = sitting(catalogue.names()[0], demo=True)
    page = OpenPage(game, game.table.state.open_seats()[seat])
    game.gm(Narrate(words="a<#0>b<#sends>c<#>d<#story>{0}"))
    page.update()
    assert "a&lt;#0&gt;b&lt;#sends&gt;c&lt;#&gt;d&lt;#story&gt;{0}" in page.html
    assert "<#" not in page.html


@pytest.mark.parametrize(
    "read",
    [
        lambda view: view.facts.all(CAST),
        lambda view: view.name("anyone"),
        lambda view: view.waiting,
        lambda view: view.now,
        lambda view: view.has_come(0),
        lambda view: view.worked_out(View.cast),
        lambda view: view.of("anyone"),
    ],
)
def test_a_view_cannot_be_read_once_its_panel_is_drawn(sitting, read):
    game = sitting(catalogue.names()[0])
    reads = Reads(Sources(Visit(game.seat_object(game.seat()), ADDRESS).viewer()))
    view = reads.viewer().view
    read(view)
    reads.close()
    with pytest.raises((RuntimeError, AttributeError)):
        read(view)


def test_a_line_during_a_turn_draws_no_panel_until_the_deadline_comes(sitting, drawn):
    game = sitting(catalogue.names()[0], demo=True)
    game.gm(OpenTurn(amount=1, unit="minutes"))
    page = OpenPage(game, game.table.state.open_seats()[1])
    page.update()
    drawn.clear()
    game.now += 59
    game.gm(Narrate(words="Dusk falls."))
    page.update()
    assert drawn == []
    assert "do/send-orders" in page.html
    game.now += 1
    game.gm(Narrate(words="Night falls."))
    page.update()
    assert "do/send-orders" not in page.html
    assert page.html == page.afresh()


def test_a_panel_is_drawn_again_only_when_what_was_worked_out_for_it_differs(sitting, drawn):
    game, worked = sitting(catalogue.names()[0]), []

    def pairs(view):
        worked.append(len(view.cast()))
        return worked[-1] // 2

    def panel(ui, view):
        return str(view.worked_out(pairs))

    page, shown = painted(game, Panel(panel)), []
    for number, sheet in enumerate(game.book.demo().players[:1] * 3):
        game.gm(Narrate(words=f"Day {number}."))
        shown.append(page())
        game.add(sheet.but(name=f"Heir {number}"))
        shown.append(page())
    assert shown == ["0", "0", "0", "1", "1", "1"]
    assert worked == [0, 1, 2, 3]
    assert drawn.count("panel#") == 2


def test_work_that_fails_breaks_only_its_panel_and_only_while_it_fails(sitting, monkeypatch):
    monkeypatch.setattr(logging.getLogger("kolvir.table.faults"), "disabled", True)
    game = sitting(catalogue.names()[0])

    def share(view):
        return 100 // len(view.cast())

    page = painted(game, Panel(lambda ui, view: f"{view.worked_out(share)} each"))
    assert "could not draw" in page()
    game.add(game.book.demo().players[0])
    assert page() == "100 each"
    game.undo()
    assert "could not draw" in page()


def test_a_panel_that_comes_back_shows_what_changed_while_it_was_away(sitting):
    game = sitting(catalogue.names()[0])
    count = Panel(lambda ui, view: str(len(view.cast())))
    page = painted(game, Panel(lambda ui, view: "" if running(view.facts) else ui.place(count)))
    assert page() == "0"
    game.gm(OpenTurn())
    assert page() == ""
    game.add(game.book.demo().players[0])
    assert page() == ""
    game.gm(EndTurn())
    assert page() == "1"
