"""Play by post: who has yet to answer, and a player's tellings as a letter to copy out."""

from dataclasses import dataclass
from typing import Literal

from kolvir.core.acting import cannot_act
from kolvir.core.views import Role
from kolvir.features.post.commands import ANSWERS, Turn, running
from kolvir.store.records import Seat
from kolvir.table.queue import orders_of, unkept_orders
from kolvir.table.state import RECENT
from kolvir.web.markdown import escaped
from kolvir.web.page import Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Look, NotHere

Standing = Literal["yet to answer", "waits for your word", "kept for the turn", "ruled"]


@dataclass(frozen=True)
class Correspondent:
    who: str
    standing: Standing | None
    """None between turns."""
    unread: int


def turn_context(look: Look) -> Context:
    """What a seat's first page shows of the turn."""
    view, turn = look.view, running(look.view.facts)
    if turn is None or view.role is Role.PROJECTOR:
        return {"turn": None}
    if view.is_gm:
        silent = [who for who in _seats(look) if _standing(look, turn, who) == "yet to answer"]
        return {"turn": turn, "silent": silent, "unkept": _unkept(look)}
    return {
        "turn": turn,
        "sealed": look.orders_in,
        "ruled": view.facts.one(ANSWERS, view.me).turn == turn.number,
        "helpless": cannot_act(look.book, view, view.me),
    }


def _unkept(look: Look) -> dict[str, str]:
    """Whose orders the end of the turn would leave unanswered, by the draft's key."""
    orders = unkept_orders(look.book, look.desk.state)
    return {intent.key: look.view.name(intent.actor) for intent in orders}


def player_seat(look: Look, who: str) -> Seat:
    seat = _seats(look).get(who)
    if seat is None:
        raise NotHere
    return seat


def _seats(look: Look) -> dict[str, Seat]:
    """Those of the players' characters in play, A to Z."""
    seats = {seat.character: seat for seat in look.desk.state.open_seats()}
    return {who: seats[who] for who in look.view.cast() if who in seats}


def _standing(look: Look, turn: Turn, who: str) -> Standing:
    """A move from the rules answers a turn as well as written orders do."""
    if sent := orders_of(look.book, look.desk.state, who):
        return "kept for the turn" if all(i.amendment.kept for i in sent) else "waits for your word"
    return "ruled" if look.view.facts.one(ANSWERS, who).turn == turn.number else "yet to answer"


def _unread(look: Look, seat: Seat) -> int:
    story = look.desk.table.story(seat.character)
    return max(0, story[0].number - seat.seen) if story else 0


def _post(look: Look, query: Query) -> Context:
    turn = running(look.view.facts)
    players = [
        Correspondent(who, _standing(look, turn, who) if turn else None, _unread(look, seat))
        for who, seat in _seats(look).items()
    ]
    kept = sum(intent.amendment.kept for intent in look.desk.state.waiting)
    return {"turn": turn, "players": players, "kept": kept, "unkept": _unkept(look)}


def _letter(look: Look, query: Query) -> Context:
    seat = player_seat(look, query.get("who", ""))
    unread = _unread(look, seat)
    story = look.desk.table.story(seat.character, unread or RECENT)
    words = [told.words for told in reversed(story)]
    return {
        "heading": f"A letter for {look.view.name(seat.character)}",
        "who": seat.character,
        "unread": unread,
        "story": story,
        "forms": {
            "Plain text": "\n\n".join(words),
            "Markdown": "\n\n".join(map(escaped, words)),
        },
    }


PAGES = (
    Page("post", "Play by post", "post.html", _post, menu="more"),
    # Not live, so that she never marks as sent a telling that came after she copied.
    Page("letter", "Letter", "letter.html", _letter, live=False),
)
