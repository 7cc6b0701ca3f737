"""What has happened: a seat's story, the GM's log, and undo."""

from kolvir.base.errors import NotFound, Refused
from kolvir.core.listing import listing
from kolvir.core.views import EVERYONE, Role
from kolvir.web.page import Context, Page
from kolvir.web.pages.actions import attempt
from kolvir.web.story import Story, reading_order
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

PAGE = 50
RULINGS = 30
OWN_STORY = Story(actions="story-own-line.html")


def whole_number(query: Query, name: str, otherwise: int = 0) -> int:
    word = query.get(name) or str(otherwise)
    if not word.isdecimal() or len(word) > 9:
        raise NotFound
    return int(word)


def _story(viewer: Viewer, query: Query) -> Context:
    skip, count = whole_number(query, "skip"), whole_number(query, "lines", PAGE)
    # A page more is read, to know where the talk was before the first line.
    story = viewer.story(skip + count + PAGE)[skip:] if viewer.last_event else []
    return {
        "lines": OWN_STORY.lines(viewer, reading_order(story), count),
        "earlier": skip + count if story[count:] else 0,
        "later": max(0, skip - count) if skip else None,
    }


def _line(viewer: Viewer, query: Query) -> Context:
    """One of a player's own lines, to correct, take back or try."""
    number, me = whole_number(query, "number"), viewer.view.me
    story = viewer.story(max(0, viewer.last_event - number + 1))
    line = next((one for one in story if one.number == number and one.by == me), None)
    return {"line": line, "attempt": attempt(viewer.view, viewer.book)}


def _log(viewer: Viewer, query: Query) -> Context:
    log = viewer.desk.table.log(RULINGS, whole_number(query, "before") or None)
    return {"log": log, "earlier": log[-1].number if log and log[-1].number > 1 else 0}


def _undo(viewer: Viewer, query: Query) -> Context:
    desk, back_to = viewer.desk, whole_number(query, "to") or None
    try:
        entries, why_not = desk.table.undoable(back_to), ""
    except Refused as refused:
        entries, why_not = [], str(refused)
    told = {audience for entry in entries for audience in entry.ruling.tellings}
    shown = {change.holder for entry in entries for change in entry.ruling.changes}
    seated = {EVERYONE, *(seat.character for seat in desk.state.open_seats())}
    return {
        "entries": entries,
        "listed": listing({str(entry.number): entry for entry in entries}, query, RULINGS),
        "why_not": why_not,
        "told": sorted(told & seated),
        "shown": sorted((shown - told) & seated),
    }


PAGES = (
    Page("story", "Story", "story.html", _story, (Role.PLAYER, Role.PROJECTOR), menu="more"),
    Page("line", "Your line", "line.html", _line, (Role.PLAYER,), passing=True),
    Page("log", "Log", "log.html", _log, menu="more", key="l"),
    Page("undo", "Undo", "undo.html", _undo, menu="more", key="u", passing=True),
)
