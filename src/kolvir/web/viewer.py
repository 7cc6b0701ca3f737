"""A viewer: all that a page is given. For a player it holds nothing of the truth."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from kolvir.base.errors import NotFound
from kolvir.core.blocks import Paper
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.fields import written_fields
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import EVERYONE, Role, View
from kolvir.features.cast.commands import SubmitSheet
from kolvir.features.chronicle.papers import published_truth
from kolvir.features.post.commands import SendOrders
from kolvir.store.records import SeatRecord
from kolvir.table.queue import orders_of
from kolvir.table.referee import command_of, summary_of
from kolvir.table.state import REMEMBERED, State
from kolvir.table.story import Told
from kolvir.table.table import Table


@dataclass(frozen=True)
class Desk:
    """What only the GM's pages get."""

    table: Table
    state: State
    address: str
    """Where the seats' links lead."""

    def link(self, seat: SeatRecord) -> str:
        return seat.link(self.address)


@dataclass(frozen=True)
class Returned:
    """Something that a player sent, which is back in their hands."""

    command: Command
    note: str
    """The GM's, if she sent it back."""

    @property
    def is_sheet(self) -> bool:
        return isinstance(self.command, SubmitSheet)

    @property
    def written(self) -> dict[str, object]:
        names = written_fields(self.command)
        return {name: value for name, value in self.command if name in names}

    @property
    def settled(self) -> dict[str, object]:
        names = written_fields(self.command)
        return {name: value for name, value in self.command if name not in names}


@dataclass(frozen=True)
class Viewer:
    """No field has a default, which would answer in its place when `reads.py` is listening."""

    title: str
    book: AnyBook
    demo: bool
    view: View
    base: str
    """The path that all of this seat's pages start with."""
    sends: int
    seen: int
    sent: Mapping[str, Command]
    """What this seat has sent that still waits, by key."""
    returned: Mapping[str, Returned]
    """By key, the oldest first."""
    orders_in: bool
    """This player's orders for the turn wait, whether they sent them or the GM pasted them in."""
    latest_story: Sequence[Told]
    """As much of it as is kept in memory, the latest first."""
    story: Callable[[int | None], list[Told]] = field(compare=False)
    """The latest so many tellings, or with None all of them."""
    published_truth: Callable[[], Paper | None] = field(compare=False)
    """What really happened, but only once the GM has published it."""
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

    def summary(self, command: Command) -> str:
        return summary_of(command, self.view)


def base_of(seat: SeatRecord, seen_as: str = "") -> str:
    return f"/seat/{seat.id}/as/{seen_as}" if seen_as else f"/seat/{seat.id}"


def viewer_of(
    table: Table, seat: SeatRecord, seen_as: str, address: str, state: State | None = None
) -> Viewer:
    """A seat's own viewer or, for the GM alone, that of the audience `seen_as`."""
    state = state or table.state
    seat = state.seats[seat.id]
    audience = None if seat.role is Role.GM else seat.audience
    seen = seat.seen
    if seen_as:
        if audience or (seen_as != EVERYONE and state.truth.get(CAST, seen_as) is None):
            raise NotFound
        audience = seen_as
        theirs = (s for s in state.seats.values() if s.role is not Role.GM)
        seen = next((s.seen for s in theirs if s.audience == seen_as), 0)
    view = table.view(audience, state)
    keys = (intent.key for intent in state.sent_by(audience))
    return Viewer(
        title=table.campaign.title,
        book=table.book,
        demo=table.campaign.demo,
        view=view,
        base=base_of(seat, seen_as),
        sends=seat.turn,
        seen=seen,
        sent=dict(zip(keys, view.waiting, strict=True)),
        returned={
            intent.key: Returned(command_of(table.book, intent), intent.amendment.note)
            for intent in state.returned_to(audience)
        },
        orders_in=any(
            not intent.by_gm or intent.verb == SendOrders.verb()
            for intent in orders_of(table.book, state, view.me)
        ),
        latest_story=table.story(audience, REMEMBERED, state) if audience else (),
        story=lambda limit: table.story(audience or EVERYONE, limit, state),
        published_truth=lambda: published_truth(table),
        return_to=base_of(seat) if seen_as else "",
        _desk=None if audience else Desk(table, state, address),
    )
