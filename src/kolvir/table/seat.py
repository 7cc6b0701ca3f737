"""A seat: the only door to a campaign. The web, the API and every other channel are its clients."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from kolvir.base.errors import Forbidden, NoSeat, NotFound, Refused
from kolvir.core.blocks import Paper
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.events import Event
from kolvir.core.faults import NO_SUCH_PICTURE, fault_at
from kolvir.core.fields import written_fields
from kolvir.core.pictures import is_id, picture_fields, pictures_in
from kolvir.core.prompts import Prompt
from kolvir.core.rulebook import AnyBook
from kolvir.core.search import Hit, Ranked, SearchTerms, matching
from kolvir.core.views import EVERYONE, TRUTH, Role, View
from kolvir.features.cast.sheet_edits import SubmitSheet
from kolvir.features.chronicle.commands import EDITION
from kolvir.features.chronicle.papers import as_published
from kolvir.features.post.commands import SendOrders
from kolvir.store.records import SeatRecord, new_id
from kolvir.table import counts
from kolvir.table.admission import may_send
from kolvir.table.desk import Desk
from kolvir.table.pictures import is_held
from kolvir.table.prompts import prompts_for
from kolvir.table.queue import orders_of
from kolvir.table.rate_limits import refuse_flood
from kolvir.table.referee import command_of
from kolvir.table.registry import commands_of, parts_of
from kolvir.table.state import REMEMBERED, State
from kolvir.table.table import Table


class Sent(NamedTuple):
    key: str
    is_done: bool
    """False while it waits for the GM."""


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
class Seat:
    """What one link may see and do. Each use raises `NoSeat` if that link has been revoked."""

    _table: Table
    _record: SeatRecord
    seen_as: str = ""
    """The audience whose seat the GM is looking at, and acting for."""
    _pinned: State | None = None

    def pinned(self) -> "Seat":
        """This seat as things stand now, for reads that must agree with each other."""
        return self if self._pinned else Seat(self._table, self._record, self.seen_as, self._state)

    def seeing_as(self, audience: str) -> "Seat":
        """For the GM: exactly what a character's player, or the projector, has."""
        truth = self.desk.state.truth
        if audience != EVERYONE and truth.get(CAST, audience) is None:
            raise NotFound
        return replace(self, seen_as=audience)

    @property
    def desk(self) -> Desk:
        """All that only a GM may see and do."""
        if self.audience != TRUTH:
            raise Forbidden
        return Desk(self._table, self._state, self._record)

    # Who it is

    @property
    def id(self) -> str:
        return self._record.id

    @property
    def role(self) -> Role:
        return self._record.role

    @cached_property
    def audience(self) -> str:
        """Whose facts and events it has. The GM's is `TRUTH`."""
        return self.seen_as or (TRUTH if self.role is Role.GM else self._record.audience)

    @property
    def name(self) -> str:
        """Its label or, for a player, their character's name as they know it."""
        return self._record.label or self.view.name(self._record.character)

    @property
    def campaign_id(self) -> str:
        return self._table.campaign.id

    @property
    def title(self) -> str:
        return self._table.campaign.title

    @property
    def is_demo(self) -> bool:
        return self._table.campaign.demo

    @property
    def book(self) -> AnyBook:
        return self._table.book

    @property
    def sends(self) -> int:
        """How many commands it has sent."""
        return self._state.seats[self.id].sends

    # What it knows

    @property
    def view(self) -> View:
        table, state = self._table, self._state
        return table.gm_view(state) if self.audience == TRUTH else table.view(self.audience, state)

    def view_for(self, actor: str) -> View:
        """Its own view or, for the GM alone, the one from which she acts for a character."""
        if not actor:
            return self.view
        if self.desk.state.truth.get(CAST, actor) is None:
            raise NotFound
        return self.view.acting_for(actor)

    def events(self, after: int, limit: int) -> list[Event]:
        """Its events after that number, the earliest first, retracted ones included."""
        return self._table.stories.after(self.audience, self._state, after, limit)

    def story(self, limit: int | None) -> list[Event]:
        """The latest events that stand, the latest first."""
        return self._table.stories.standing(self.audience, self._state, limit)

    @property
    def recent_story(self) -> Sequence[Event]:
        """As much of the story as needs no reading from the database."""
        return self._table.stories.recent(self.audience, self._state)

    @property
    def last_event(self) -> int:
        """The number of its latest event, which may be a retraction."""
        return self._table.stories.count(self.audience, self._state)

    @property
    def seen(self) -> int:
        """The number of the last event that it has read."""
        seats = self._state.seats
        if not self.seen_as:
            return seats[self.id].seen
        theirs = (seat for seat in seats.values() if seat.role is not Role.GM)
        return next((seat.seen for seat in theirs if seat.audience == self.seen_as), 0)

    @property
    def unread_notes(self) -> Sequence[Event]:
        """For a GM: the notes that she has not marked as read, the earliest first."""
        notes = self._table.stories.notes(self._state) if self.audience == TRUTH else ()
        seen = self.seen
        return [note for note in notes if note.number > seen]

    @property
    def backup_trouble(self) -> str:
        """For a GM: why the latest backup failed, if it did."""
        return self._table.backup_trouble if self.audience == TRUTH else ""

    @property
    def news(self) -> int:
        """How many things wait to be read or answered. Asking marks nothing as read."""
        seat = self.pinned()
        view = seat.view
        if view.is_gm:
            return counts.for_gm(view, seat.unread_notes)
        if not view.me:
            return 0
        return counts.unread(seat.recent_story, seat.seen) + counts.questions(self.book, view)

    @property
    def sent(self) -> Mapping[str, Command]:
        """What it has sent that still waits, by key. For the GM, everyone's."""
        return {one.key: command_of(self.book, one) for one in self._state.sent_by(self.audience)}

    @property
    def returned(self) -> Mapping[str, Returned]:
        """What has come back to it from the GM's queue, by key, the oldest first."""
        return {
            intent.key: Returned(command_of(self.book, intent), intent.amendment.note)
            for intent in self._state.returned_to(self.audience)
        }

    @property
    def orders_in(self) -> bool:
        """Whether its orders for the turn wait, sent by its player or pasted in by the GM."""
        orders = orders_of(self.book, self._state, self.audience)
        return any(not intent.by_gm or intent.verb == SendOrders.verb() for intent in orders)

    @property
    def fingerprint(self) -> object:
        """Changes only with what this seat may know. Wake a client only when it has changed.

        The clock alone can change a page, and a secret ruling must not be what shows that.
        """
        seat = self.pinned()
        state = seat._state
        if self.audience == TRUTH:
            return state.revision, self.backup_trouble
        facts = state.world.get(EVERYONE), state.world.get(self.audience)
        waiting = [intent.key for intent in state.sent_by(self.audience)]
        told = self._table.stories.count(self.audience, state)
        own = list(seat.returned), seat.orders_in, seat.sends, seat.seen
        return facts, waiting, told, own, self.title

    def published_truth(self) -> Paper | None:
        """What really happened up to the moment that the GM published it, if she has."""
        edition = self._table.view(EVERYONE, self._state).facts.stored(EDITION.name, "")
        return as_published(self.book, self.title, self._table.standing_log, edition)

    def search(self, terms: SearchTerms) -> dict[str, Iterable[Hit]]:
        """Hits by heading, the best first. They are worked out only as far as they are read."""
        seat, finder = self.pinned(), self._table.finder
        view, story = seat.view, Ranked(finder.in_story(self.audience, seat._state, terms))
        found = {k: v for p in parts_of(self.book) for k, v in p.search(view, terms).items()}
        if view.is_gm:
            found |= {"Log": Ranked(finder.in_log(seat._state, terms)), "Talk": story}
        else:
            found["Story"] = story
        return {heading: matching(hits, terms) for heading, hits in found.items()}

    def picture(self, picture: str, small: bool = False) -> bytes:
        """A picture's file. Raises `NotFound` alike for a hidden one and a missing one."""
        content = self._may_see(picture) and self._table.pictures.content(picture, small)
        if not content:
            raise NotFound
        return content

    # What it may do

    def add_picture(self, content: bytes) -> str:
        """Stores a picture file, and gives its id. No player is shown it until a command says."""
        if self._state.seats[self.id].role is Role.PROJECTOR:
            raise Forbidden
        return self._table.pictures.add(content, self._uploader)

    def prompts(self, actor: str = "", verbs: Iterable[str] | None = None) -> list[Prompt]:
        """Every move that it can make now. The GM may name a character to act for."""
        return prompts_for(self.book, self.view_for(actor), verbs)

    def command(self, verb: str) -> type[Command]:
        """The command of that verb, if this kind of seat may send it."""
        command = commands_of(self.book).get(verb)
        if command is None or command.internal:
            raise NotFound
        if not may_send(self.view.role, command):
            raise Forbidden
        return command

    def send(self, command: Command, key: str = "", actor: str = "") -> Sent:
        """Sending a `key` again does nothing. The GM may name a character to act for."""
        self.command(command.verb())
        # A line that is sent again has been said, however fast it came.
        if command.talk and self.role is not Role.GM and not (key and self.sent_under(key)):
            latest = self.events(max(0, self.last_event - REMEMBERED), REMEMBERED)
            refuse_flood(latest, self.audience, self._table.clock())
        for path, picture in picture_fields(command):
            known = self._may_see(picture) and self._table.pictures.has(picture)
            if not known and not (key and self.sent_under(key)):
                raise fault_at(type(command), path, NO_SUCH_PICTURE).refusal()
        own = self._record.own_key(key or new_id())
        return Sent(own, self._table.submit(self._record, command, own, self.seen_as or actor))

    def sent_under(self, key: str) -> tuple[Command, Sent] | None:
        """What it has sent with that key before, and how that stands now."""
        intent = self._table.intent(self._record.own_key(key))
        if intent is None:
            return None
        return command_of(self.book, intent), Sent(intent.key, intent.state != "waiting")

    def withdraw(self, key: str) -> None:
        """Takes back what the GM has yet to rule on."""
        if self.seen_as:
            raise Refused("Only its player takes that back. You can send it back at your own seat.")
        self._table.withdraw(self._record, key)

    def discard(self, key: str) -> None:
        """Throws away something that came back to it."""
        if self.seen_as:
            raise Refused("Only its player throws that away.")
        self._table.discard(self._record, key)

    def mark_seen(self, number: int) -> None:
        number = min(number, self._table.stories.count(self.audience, self._state))
        if self.role is not Role.PROJECTOR and not self.seen_as and number != self.seen:
            self._table.mark_seen(self._record, number)

    @property
    def _uploader(self) -> str:
        return f"{TRUTH}/{self.seen_as}" if self.seen_as else self.audience

    def _may_see(self, picture: str) -> bool:
        """Whether it has been shown the picture, or has uploaded or sent it itself."""
        seat = self.pinned()
        if not is_id(picture):
            return False
        if self.audience == TRUTH or is_held(self.book, seat.view.facts, picture):
            return True
        own = [*seat.sent.values(), *(one.command for one in seat.returned.values())]
        if any(picture in pictures_in(command) for command in own):
            return True
        return self._table.pictures.was_told_or_uploaded(picture, self.audience, self._uploader)

    @property
    def _state(self) -> State:
        if self._pinned:
            return self._pinned
        state = self._table.state
        if state.current(self._record) is None:
            raise NoSeat
        return state
