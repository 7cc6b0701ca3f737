"""A seat's first page: what it waits for, what it can do, and what has happened."""

from kolvir.core.acting import cannot_act
from kolvir.core.views import Role
from kolvir.features.post.commands import running
from kolvir.table.state import RECENT
from kolvir.web.page import Context, Page
from kolvir.web.pages.actions import attempt
from kolvir.web.pages.cast import card_of
from kolvir.web.pages.home_screens import home_screens
from kolvir.web.pages.post import turn_context
from kolvir.web.panels.panel import Panel
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


def _home(viewer: Viewer, query: Query) -> Context:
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


def _player_play(viewer: Viewer, query: Query) -> Context:
    view, screens = viewer.view, home_screens(viewer)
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
    screens = home_screens(viewer)
    helpless = cannot_act(viewer.book, viewer.view, viewer.view.me)
    verb = "" if any(screen.takes_words for screen, _ in screens) else attempt(viewer, viewer.view)
    return {"attempt": verb, "alone": not screens, "helpless": helpless}


def _own_card(viewer: Viewer, query: Query) -> Context | None:
    own = card_of(viewer, viewer.view.me) if viewer.view.me else None
    return {"own": own} if own and own.sheet else None


PAGES = (Page("home", "Table", "home.html", _home, (Role.PLAYER, Role.PROJECTOR), menu="main"),)
