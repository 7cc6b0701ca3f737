"""The GM's first page: the scenes, the talk and the drafts."""

from kolvir.core.cast import CAST
from kolvir.table.counts import for_gm
from kolvir.web.page import Context, Page
from kolvir.web.pages import gm_scenes, gm_talk
from kolvir.web.pages.home_screens import home_screens
from kolvir.web.pages.post import turn_context
from kolvir.web.panels.panel import Panel
from kolvir.web.story import scroller
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


def _table(viewer: Viewer, query: Query) -> Context:
    return {
        "turn": Panel("post/turn.html", fill=_turn),
        "calls": Panel("home-screens.html", fill=_shared_screens, key="shared"),
        "scenes": Panel("gm-scenes.html", fill=gm_scenes.context),
        "guide": Panel("demo-guide.html", fill=_guide),
        "narrowing": Panel("gm-narrowing.html", fill=gm_talk.narrowing),
        "talk": Panel(scroller, fill=gm_talk.latest),
        "box": Panel("gm-box.html", fill=gm_talk.box),
        "drafts": Panel("gm-drafts.html", fill=_drafts),
        "screens": Panel("home-screens.html", fill=_books_screens, key="book"),
        "log": Panel("home-log.html", fill=_log),
    }


def _turn(viewer: Viewer, query: Query) -> Context | None:
    context = turn_context(viewer)
    return context if context["turn"] else None


def _screens(viewer: Viewer, of_book: bool) -> Context:
    books = {screen.name for screen in viewer.book.screens()}
    return {"screens": [one for one in home_screens(viewer) if (one[0].name in books) == of_book]}


def _shared_screens(viewer: Viewer, query: Query) -> Context:
    """Small ones, which say who is calling."""
    return _screens(viewer, of_book=False)


def _books_screens(viewer: Viewer, query: Query) -> Context:
    return _screens(viewer, of_book=True)


def _drafts(viewer: Viewer, query: Query) -> Context:
    drafts = viewer.desk.drafts().values()
    unkept = [draft for draft in drafts if not draft.intent.amendment.kept]
    pressing = [draft.intent for draft in unkept if not draft.intent.amendment.later]
    # A form of hers that makes a draft leads here, so her own latest is the one to read.
    first = [intent for intent in pressing[-1:] if intent.by_gm] + pressing
    return {
        "drafts": sorted(unkept, key=lambda draft: draft.intent.amendment.later),
        "kept": [draft for draft in drafts if draft.intent.amendment.kept],
        "opened": first[0].key if first else "",
        "has_cast": bool(viewer.view.facts.all(CAST)),
        **turn_context(viewer),
    }


def _log(viewer: Viewer, query: Query) -> Context | None:
    log = viewer.desk.state.log[:5]
    # The first entry only begins the campaign.
    return {"log": log} if log[1:] else None


def _guide(viewer: Viewer, query: Query) -> Context | None:
    if not viewer.demo:
        return None
    desk = viewer.desk
    seats = [
        (desk.state.seat_name(seat), seat) for seat in desk.state.open_seats() if seat.character
    ]
    return {"steps": viewer.book.demo().guide, "links": [(n, viewer.link(s)) for n, s in seats]}


def _count(viewer: Viewer, query: Query) -> Context:
    return {"count": for_gm(viewer.view, viewer.unread_notes)}


COUNT = Panel("waiting-count.html", fill=_count)
"""For the menu: how much waits for her."""

PAGES = (Page("home", "Table", "gm-table.html", _table, menu="main", key="h"), *gm_talk.PAGES)
