"""One transaction on a campaign: the rulings that it appends, and the seats that they call for."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kolvir.base.errors import Refused
from kolvir.core.cast import CAST, Member
from kolvir.core.commands import Command
from kolvir.core.events import Event, events_of
from kolvir.core.rulings import Entry, Ruling, changed
from kolvir.core.views import TRUTH, Role
from kolvir.store.records import Intent, SeatRecord, new_token
from kolvir.store.repository import Repository
from kolvir.table.state import State, with_log


class Transaction:
    def __init__(self, repo: Repository, state: State, now: float) -> None:
        self.repo = repo
        self.state = state
        """The campaign as it stood when the transaction began."""
        self.now = now
        self.revision = state.revision + 1
        self.world = state.world
        self._latest = state.latest
        self._seats = dict(state.seats)
        self._news: list[Entry] = []
        self._events: list[Event] = []

    def written(self) -> State:
        """The campaign as it will stand when the transaction ends."""
        now = replace(self.state, revision=self.revision, world=self.world, seats=self._seats)
        return with_log(
            replace(now, unsettled=tuple(self.repo.unsettled())), self._news, self._events
        )

    @property
    def _last_event(self) -> int:
        return self.state.last_event + len(self._events)

    def seat(self, seat: SeatRecord) -> SeatRecord:
        """The seat as it is now. Refuses one whose link no longer works."""
        current = self.state.current(seat)
        if current is None:
            raise Refused("This link no longer works. Ask the GM for a new one.")
        return current

    def waiting(self, key: str) -> Intent | None:
        return next((intent for intent in self.state.waiting if intent.key == key), None)

    def intent(self, command: Command, key: str, actor: str, by_gm: bool) -> Intent:
        sent = command.model_dump_json()
        return Intent(key, self.revision, self.now, actor, by_gm, command.verb(), sent)

    def drop(self, intent: Intent) -> None:
        """Takes it out of the queue, or out of its player's hands, with no ruling."""
        self.repo.change_intent(intent.key, "dropped", intent.amendment)

    def receipt(self, key: str) -> Intent:
        """How a request that is no command is stored: as an empty intent that was dropped."""
        blank = Intent(key, self.revision, self.now, "", by_gm=True, verb="", command="{}")
        return replace(blank, state="dropped")

    def is_repeat(self, receipt: str) -> bool:
        """Whether that receipt is stored already. If it is not, it is stored now."""
        if not receipt:
            return False
        if self.repo.intent(receipt):
            return True
        self.repo.add_intent(self.receipt(receipt))
        return False

    def rule(self, intent: Intent, ruling: Ruling) -> None:
        """Appends a ruling with its events, and seats new players. Speech alone gets no entry."""
        entry = Entry(0, self.now, intent.key, ruling)
        if not ruling.is_only_speech:
            self._latest += 1
            entry = replace(entry, number=self._latest)
            self._news.append(entry)
            self.repo.append(entry, self.revision)
        for number in ruling.retracted:
            self._retract(self.repo.events.between(TRUTH, number, number))
        events = events_of(entry, self._last_event)
        self.repo.events.add(events)
        self._events += events
        before, self.world = self.world, changed(self.world, ruling.changes)
        for change in ruling.changes:
            if (change.holder, change.shelf) == (TRUTH, CAST.name):
                self._seat_player(change.key, before[TRUTH].get(CAST, change.key))

    def rule_at_once(self, intent: Intent, ruling: Ruling) -> None:
        """For a new intent that never comes before the GM."""
        self.rule(intent, ruling)
        self.repo.add_intent(replace(intent, state="ruled", drafted=False))

    def undo(self, entry: Entry) -> None:
        self._news.append(replace(entry, undone=True))
        self.repo.undo(entry, self.revision)
        self.world = changed(self.world, entry.ruling.changes, undo=True)
        # Talk is never undone, so any speech here is a call's first words, which wait again.
        self._retract(self.repo.events.of_ruling(entry.number))

    def add_seat(self, role: Role, character: str = "", label: str = "") -> None:
        seat = SeatRecord(role, len(self._seats), character, label)
        self.repo.add_seat(seat)
        self._seats[seat.id] = seat

    def change_seat(self, seat: str, **values: Any) -> None:
        self.repo.change_seat(seat, **values)
        self._seats[seat] = replace(self._seats[seat], **values)

    def _retract(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.stands:
                self._events.append(self.repo.events.retract(event, self._last_event + 1, self.now))

    def _seat_player(self, who: str, was: Member | None) -> None:
        member = self.world[TRUTH].get(CAST, who)
        if not member or not member.played:
            return
        seat = next((seat for seat in self._seats.values() if seat.character == who), None)
        if seat is None:
            self.add_seat(Role.PLAYER, who)
        elif was and not was.played:
            # Whoever played them before must not look over the new player's shoulder.
            self.change_seat(seat.id, token=new_token())
