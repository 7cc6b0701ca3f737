"""Play by post: who has yet to answer, and a player's tellings as a letter to copy out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from kolvir.base.errors import NotFound
from kolvir.core.events import Event
from kolvir.features.post.commands import ANSWERS, Turn, running
from kolvir.store.records import SeatRecord
from kolvir.table.queue import orders_of, unkept_orders
from kolvir.table.state import REMEMBERED
from kolvir.web.markdown import escaped
from kolvir.web.page import Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

OrderStatus = Literal["yet to answer", "waits for your word", "kept for the turn", "ruled"]

_LONGEST_LETTER = 40_000
"""In characters. The page holds it twice."""


@dataclass(frozen=True)
class PlayerStatus:
    who: str
    standing: OrderStatus | None
    """None between turns."""
    unread: str


def turn_context(viewer: Viewer) -> Context:
    """What the GM's first page shows of the turn."""
    turn = running(viewer.view.facts)
    if turn is None:
        return {"turn": None}
    silent = [who for who in _seats(viewer) if _standing(viewer, turn, who) == "yet to answer"]
    return {"turn": turn, "silent": silent, "unkept": _unkept(viewer)}


def _unkept(viewer: Viewer) -> dict[str, str]:
    """Whose orders the end of the turn would leave unanswered, by the draft's key."""
    orders = unkept_orders(viewer.book, viewer.desk.state)
    return {intent.key: viewer.view.name(intent.actor) for intent in orders}


def player_seat(viewer: Viewer, who: str) -> SeatRecord:
    seat = _seats(viewer).get(who)
    if seat is None:
        raise NotFound
    return seat


def _seats(viewer: Viewer) -> dict[str, SeatRecord]:
    """Those of the players' characters in play, A to Z."""
    seats = {seat.character: seat for seat in viewer.desk.state.open_seats()}
    return {who: seats[who] for who in viewer.view.cast() if who in seats}


def _standing(viewer: Viewer, turn: Turn, who: str) -> OrderStatus:
    """How far a player's orders have got. A move from the rules counts as orders too."""
    if sent := orders_of(viewer.book, viewer.desk.state, who):
        return "kept for the turn" if all(i.amendment.kept for i in sent) else "waits for your word"
    return "ruled" if viewer.view.facts.one(ANSWERS, who).turn == turn.number else "yet to answer"


def _unread(viewer: Viewer, seat: SeatRecord) -> str:
    """How many, or "200+" for more than are in memory, since it is counted at every ruling."""
    stories, state = viewer.desk.table.stories, viewer.desk.state
    count = sum(event.number > seat.seen for event in stories.recent(seat.character, state))
    is_more = stories.count(seat.character, state) - seat.seen > REMEMBERED
    return f"{count}+" if is_more else str(count or "")


def _fitting(events: Iterable[Event]) -> list[Event]:
    """As many of the first as make one letter."""
    taken: list[Event] = []
    room = _LONGEST_LETTER
    for event in events:
        room -= len(event.quoted)
        if taken and room < 0:
            break
        taken.append(event)
    return taken


def _unsent(viewer: Viewer, seat: SeatRecord) -> Iterator[Event]:
    stories, state = viewer.desk.table.stories, viewer.desk.state
    for number in range(seat.seen, stories.count(seat.character, state), REMEMBERED):
        later = stories.after(seat.character, state, number, REMEMBERED)
        yield from (event for event in later if event.stands)


def _post(viewer: Viewer, query: Query) -> Context:
    turn = running(viewer.view.facts)
    players = [
        PlayerStatus(who, _standing(viewer, turn, who) if turn else None, _unread(viewer, seat))
        for who, seat in _seats(viewer).items()
    ]
    kept = sum(intent.amendment.kept for intent in viewer.desk.state.waiting)
    return {"turn": turn, "players": players, "kept": kept, "unkept": _unkept(viewer)}


def _letter(viewer: Viewer, query: Query) -> Context:
    seat = player_seat(viewer, query.get("who", ""))
    latest, unsent = viewer.desk.table.story(seat.character), _fitting(_unsent(viewer, seat))
    story = unsent or _fitting(latest)[::-1]
    words = [told.quoted for told in story]
    return {
        "page_title": f"A letter for {viewer.view.name(seat.character)}",
        "who": seat.character,
        "unread": len(unsent),
        "story": story,
        "latest": latest[0].number if latest else 0,
        "forms": {
            "Plain text": "\n\n".join(words),
            "Markdown": "\n\n".join(map(escaped, words)),
        },
    }


PAGES = (
    Page("post", "Play by post", "post/post.html", _post, menu="more"),
    # Not live, so that she never marks as sent a telling that came after she copied.
    Page("letter", "Letter", "post/letter.html", _letter, live=False),
)
