"""A seat's first page: what it waits for, what it can do, and what has happened."""

from dataclasses import replace

from kolvir.core.cast import CAST
from kolvir.core.screens import Screen
from kolvir.core.views import View
from kolvir.table.faults import spared
from kolvir.table.repertoire import screens_of
from kolvir.table.state import RECENT, REMEMBERED
from kolvir.table.story import Told
from kolvir.web.kit import Query
from kolvir.web.look import Look
from kolvir.web.page import ALL, Context, Page
from kolvir.web.pages.actions import attempt
from kolvir.web.pages.cast import trump
from kolvir.web.pages.post import turn_context

BROKEN = "broken.html"


def is_shown(screen: Screen, view: View) -> bool:
    return view.role in screen.roles and spared(lambda: screen.shown(view), False)


def _filled(screen: Screen, view: View, query: Query) -> tuple[Screen, Context]:
    context = spared(lambda: screen.context(view, query), None)
    return (replace(screen, template=BROKEN), {}) if context is None else (screen, context)


def _home(look: Look, query: Query) -> Context:
    view = look.view
    screens = [
        _filled(screen, view, query)
        for screen in screens_of(look.book)
        if screen.home and is_shown(screen, view)
    ]
    turn = turn_context(look)
    if not view.is_gm:
        own = trump(look, view.me) if view.me else None
        verb = "" if any(screen.takes_words for screen, _ in screens) else attempt(look, view)
        story = _since_last_here(look)
        return {"screens": screens, "story": story, "own": own, "attempt": verb, **turn}
    state = look.desk.state
    drafts = look.desk.table.drafts(state).values()
    return {
        "screens": screens,
        "drafts": [draft for draft in drafts if not draft.intent.amendment.kept],
        "kept": [draft for draft in drafts if draft.intent.amendment.kept],
        "log": state.log[:10],
        "keeping": turn["turn"] is not None,
        "has_cast": bool(view.facts.all(CAST)),
        "guide": _guide(look),
        **turn,
    }


def _since_last_here(look: Look) -> list[Told]:
    """The recent story, or more if more is unread, since leaving marks it all as read."""
    story = look.story(RECENT)
    unread = story[0].number - look.seen if story and look.view.me else 0
    return look.story(min(unread, REMEMBERED)) if unread > RECENT else story


def _guide(look: Look) -> Context | None:
    if not look.demo:
        return None
    desk = look.desk
    seats = [
        (desk.state.seat_name(seat), seat) for seat in desk.state.open_seats() if seat.character
    ]
    return {"steps": look.book.demo().guide, "links": [(n, desk.link(s)) for n, s in seats]}


PAGES = (Page("home", "Table", "home.html", _home, ALL, menu="main", key="h"),)
