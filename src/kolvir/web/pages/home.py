"""A seat's first page: what it waits for, what it can do, and what has happened."""

from dataclasses import dataclass

from kolvir.core.acting import cannot_act
from kolvir.core.cast import CAST
from kolvir.core.screens import Screen
from kolvir.core.views import View
from kolvir.features.post.commands import running
from kolvir.table.faults import or_default
from kolvir.table.registry import screens_of
from kolvir.table.state import RECENT
from kolvir.web.page import ALL, Context, Page
from kolvir.web.pages.actions import attempt
from kolvir.web.pages.cast import card_of
from kolvir.web.pages.post import turn_context
from kolvir.web.panels.panel import Panel
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


def is_shown(screen: Screen, view: View) -> bool:
    return view.role in screen.roles and or_default(lambda: screen.shown(view), False)


def _home(viewer: Viewer, query: Query) -> Context:
    if viewer.view.is_gm:
        return {
            "first": Panel("demo-guide.html", fill=_guide),
            "play": Panel("home-gm.html", fill=_gm_play),
            "last": Panel("home-log.html", fill=_log),
        }
    return {
        "first": Panel("home-story.html", fill=_story),
        "play": Panel(
            "home-player.html" if viewer.view.me else "home-projector.html", fill=_player_play
        ),
        "last": Panel("home-card.html", fill=_own_card),
    }


def _story(viewer: Viewer, query: Query) -> Context:
    """The recent story, or more if more is unread, since leaving marks it all as read."""
    story, seen = viewer.recent_story, viewer.seen
    unread = sum(event.number > seen for event in story) if viewer.view.me else 0
    return {"story": story[: max(unread, RECENT)], "unread": unread}


def _screens(viewer: Viewer) -> list[tuple[Screen, Panel]]:
    return [
        (screen, Panel(screen.template, fill=_ScreenContext(screen), key=screen.name))
        for screen in screens_of(viewer.book)
        if screen.home and is_shown(screen, viewer.view)
    ]


@dataclass(frozen=True)
class _ScreenContext:
    screen: Screen

    def __call__(self, viewer: Viewer, query: Query) -> Context:
        return self.screen.context(viewer.view, query)


def _shown(viewer: Viewer, query: Query) -> Context:
    return {"screens": _screens(viewer)}


def _player_play(viewer: Viewer, query: Query) -> Context:
    view, screens = viewer.view, _screens(viewer)
    return {
        "screens": screens,
        "has_sheet": view.facts.get(viewer.book.sheet_shelf, view.me) is not None,
        "turn": Panel("post/turn.html", fill=_turn),
        "own_words": Panel("home-own-words.html", fill=_own_words),
    }


def _turn(viewer: Viewer, query: Query) -> Context | None:
    return turn_context(viewer) if running(viewer.view.facts) else None


def _own_words(viewer: Viewer, query: Query) -> Context | None:
    """The box for a player's own words. During a turn by post, the orders form replaces it."""
    if running(viewer.view.facts):
        return None
    screens = _screens(viewer)
    helpless = cannot_act(viewer.book, viewer.view, viewer.view.me)
    verb = "" if any(screen.takes_words for screen, _ in screens) else attempt(viewer, viewer.view)
    return {"attempt": verb, "alone": not screens, "helpless": helpless}


def _gm_play(viewer: Viewer, query: Query) -> Context:
    drafts = viewer.desk.drafts().values()
    open_ones = (draft for draft in drafts if not draft.intent.amendment.kept)
    return {
        "screens": Panel("home-screens.html", fill=_shown),
        "drafts": sorted(open_ones, key=lambda draft: draft.intent.amendment.later),
        "kept": [draft for draft in drafts if draft.intent.amendment.kept],
        "has_cast": bool(viewer.view.facts.all(CAST)),
        **turn_context(viewer),
    }


def _log(viewer: Viewer, query: Query) -> Context:
    return {"log": viewer.desk.state.log[:10]}


def _own_card(viewer: Viewer, query: Query) -> Context | None:
    own = card_of(viewer, viewer.view.me) if viewer.view.me else None
    return {"own": own} if own and own.sheet else None


def _guide(viewer: Viewer, query: Query) -> Context | None:
    if not viewer.demo:
        return None
    desk = viewer.desk
    seats = [
        (desk.state.seat_name(seat), seat) for seat in desk.state.open_seats() if seat.character
    ]
    return {"steps": viewer.book.demo().guide, "links": [(n, viewer.link(s)) for n, s in seats]}


PAGES = (Page("home", "Table", "home.html", _home, ALL, menu="main", key="h"),)
