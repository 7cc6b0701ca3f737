"""What a page is given of its seat. For a player it holds nothing of the truth."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from kolvir.base.errors import NotFound
from kolvir.core.blocks import Paper
from kolvir.core.commands import Command
from kolvir.core.events import Event
from kolvir.core.rulebook import AnyBook
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.views import Role, View
from kolvir.store.records import SeatRecord
from kolvir.table.desk import Desk
from kolvir.table.referee import summary_of
from kolvir.table.seat import Returned, Seat


# Not frozen, since one is made for every seat at every tap, and that would triple its cost.
@dataclass
class Viewer:
    """A seat at one moment."""

    title: str
    book: AnyBook
    demo: bool
    view: View
    base: str
    """The path that all of this seat's pages start with."""
    sends: int
    """How many commands it has sent."""
    seen: int
    """The number of the last event that it has read."""
    last_event: int
    sent: Mapping[str, Command]
    """What this seat has sent that still waits, by key."""
    returned: Mapping[str, Returned]
    """By key, the oldest first."""
    orders_in: bool
    """This player's orders for the turn wait, whether they sent them or the GM pasted them in."""
    recent_story: Sequence[Event]
    """As much of the story as is kept in memory, the latest first."""
    unread_notes: Sequence[Event]
    backup_trouble: str
    story: Callable[[int | None], list[Event]] = field(compare=False)
    """The latest so many events, or with None all of them."""
    events: Callable[[int, int], list[Event]] = field(compare=False)
    """So many after a number, the earliest first, with retractions and what they retract."""
    published_truth: Callable[[], Paper | None] = field(compare=False)
    """What really happened, but only once the GM has published it."""
    search: Callable[[SearchTerms], Mapping[str, Iterable[Hit]]] = field(compare=False)
    picture: Callable[[str, bool], bytes] = field(compare=False)
    command: Callable[[str], type[Command]] = field(compare=False)
    """By verb, if this seat may send it."""
    address: str
    """Where the seats' links lead."""
    has_channel: Callable[[str], bool] = field(compare=False)
    """Whether the host has set up the one of this name. It reads the database."""
    return_to: str
    """The GM's own seat, while she sees this one as its player does."""
    _desk: Desk | None

    @property
    def desk(self) -> Desk:
        if self._desk is None:
            raise NotFound
        return self._desk

    @property
    def seat_name(self) -> str:
        if self.view.role is Role.PLAYER:
            return self.view.name(self.view.me)
        return "GM" if self.view.is_gm else "Projector"

    def link(self, seat: SeatRecord) -> str:
        return seat.link(self.address)

    def summary(self, command: Command) -> str:
        return summary_of(command, self.view)


def base_of(seat: Seat | SeatRecord, seen_as: str = "") -> str:
    return f"/seat/{seat.id}/as/{seen_as}" if seen_as else f"/seat/{seat.id}"


def no_channel(name: str) -> bool:
    return False


def viewer_of(seat: Seat, address: str, has_channel: Callable[[str], bool] = no_channel) -> Viewer:
    seat = seat.pinned()
    view = seat.view
    return Viewer(
        title=seat.title,
        book=seat.book,
        demo=seat.is_demo,
        view=view,
        base=base_of(seat, seat.seen_as),
        sends=seat.sends,
        seen=seat.seen,
        last_event=seat.last_event,
        sent=seat.sent,
        returned=seat.returned,
        orders_in=seat.orders_in,
        recent_story=seat.recent_story,
        unread_notes=seat.unread_notes,
        backup_trouble=seat.backup_trouble,
        story=seat.story,
        events=seat.events,
        published_truth=seat.published_truth,
        search=seat.search,
        picture=seat.picture,
        command=seat.command,
        address=address,
        has_channel=has_channel,
        return_to=base_of(seat) if seat.seen_as else "",
        _desk=seat.desk if view.is_gm else None,
    )
