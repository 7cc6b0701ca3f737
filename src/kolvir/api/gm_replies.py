"""The GM's log, her list of seats, and whom the game waits on, as typed replies."""

from collections.abc import Iterable
from typing import Literal

from kolvir.api.replies import Reply
from kolvir.core.rulings import Entry
from kolvir.table.desk import Desk
from kolvir.table.seat import Seat

LOG_PAGE = 50


class LoggedRuling(Reply):
    n: int
    at: float
    undone: bool
    asked: str
    headline: str
    tellings: dict[str, str]
    warnings: list[str]
    reasons: list[str]
    dice: list[str]


class Log(Reply):
    rulings: list[LoggedRuling]
    """The latest first."""
    more: bool


class Awaited(Reply):
    id: str
    name: str
    played: bool
    verbs: list[str]
    """Those of their actions that are `asked`."""
    has_draft: bool
    """Something of theirs waits for the GM's word."""


class AwaitedCast(Reply):
    characters: list[Awaited]


class SeatLink(Reply):
    id: str
    role: Literal["gm", "player", "projector"]
    name: str
    character: str | None
    token: str
    link: str


class Seats(Reply):
    seats: list[SeatLink]


def log(entries: Iterable[Entry], more: bool = False) -> Log:
    rulings = [
        LoggedRuling(n=entry.number, at=entry.at, undone=entry.undone, **dict(entry.ruling))
        for entry in entries
    ]
    return Log(rulings=rulings, more=more)


def awaited(seat: Seat) -> AwaitedCast:
    seat = seat.pinned()
    senders = {intent.actor for intent in seat.desk.state.waiting}
    characters = []
    for who, name in seat.view.cast().items():
        played = seat.view.is_played(who)
        # The GM may act for one who is helpless or shut out, but the game does not wait for it.
        prompts = seat.seeing_as(who).prompts() if played else seat.prompts(who)
        if verbs := list(dict.fromkeys(prompt.verb for prompt in prompts if prompt.asked)):
            one = Awaited(id=who, name=name, played=played, verbs=verbs, has_draft=who in senders)
            characters.append(one)
    return AwaitedCast(characters=characters)


def seats(desk: Desk, address: str) -> Seats:
    """As they are now, which may be later than the desk's own state."""
    state = desk.table.state
    return Seats(
        seats=[
            SeatLink(
                id=seat.id,
                role=seat.role.value,
                name=state.seat_name(seat),
                character=seat.character or None,
                token=seat.token,
                link=seat.link(address),
            )
            for seat in state.open_seats()
        ]
    )
