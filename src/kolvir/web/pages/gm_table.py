"""The GM's first page."""

from kolvir.core.cast import CAST
from kolvir.web.page import Context, Page
from kolvir.web.pages.home_screens import home_screens
from kolvir.web.pages.post import turn_context
from kolvir.web.panels.panel import Panel
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


def _table(viewer: Viewer, query: Query) -> Context:
    return {
        "first": Panel("demo-guide.html", fill=_guide),
        "play": Panel("home-gm.html", fill=_gm_play),
        "last": Panel("home-log.html", fill=_log),
    }


def _shown(viewer: Viewer, query: Query) -> Context:
    return {"screens": home_screens(viewer)}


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


def _guide(viewer: Viewer, query: Query) -> Context | None:
    if not viewer.demo:
        return None
    desk = viewer.desk
    seats = [
        (desk.state.seat_name(seat), seat) for seat in desk.state.open_seats() if seat.character
    ]
    return {"steps": viewer.book.demo().guide, "links": [(n, viewer.link(s)) for n, s in seats]}


PAGES = (Page("home", "Table", "gm-table.html", _table, menu="main", key="h"),)
