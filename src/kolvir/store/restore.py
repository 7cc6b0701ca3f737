"""Writes a whole log at once, and works out what it adds up to."""

from sqlalchemy import Table

from kolvir.core.events import Event
from kolvir.core.rulings import Entry
from kolvir.core.views import Role
from kolvir.store.records import Intent, SeatRecord, StoredPicture, Upload
from kolvir.store.repository import Repository, entry_row, intent_row
from kolvir.store.schema import facts, intents, rulings

_BATCH = 1000


class Restorer:
    """Takes an export's records in their order, and writes them to a new campaign in batches."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._rows: dict[Table, list[dict[str, object]]] = {}
        self._facts: dict[tuple[str, str, str], str | None] = {}
        self._events: list[Event] = []
        self._latest = self._position = self._last_event = 0

    def add(self, record: object) -> None:
        """Raises ValueError for a record that does not belong where it stands."""
        if isinstance(record, SeatRecord):
            self._repo.add_seat(record)
        elif isinstance(record, Intent):
            self._position = max(self._position, record.position)
            self._queue(intents, intent_row(record))
        elif isinstance(record, Entry) and record.number == self._latest + 1:
            self._add_entry(record)
        elif isinstance(record, Event) and record.number == self._last_event + 1:
            self._add_event(record)
        elif isinstance(record, StoredPicture) and record == record.of(record.whole, record.small):
            self._repo.pictures.add(record)
        elif isinstance(record, Upload):
            self._repo.pictures.add_upload(record)
        else:
            raise ValueError("out of place")

    def finish(self) -> None:
        if not self._latest or all(seat.role is not Role.GM for seat in self._repo.seats()):
            raise ValueError("no campaign")
        for (holder, shelf, key), value in self._facts.items():
            if value is not None:
                self._queue(facts, {"holder": holder, "shelf": shelf, "key": key, "value": value})
        for table, rows in self._rows.items():
            self._repo.insert(table, rows)
        self._repo.events.add(self._events)
        # A new intent takes its place in the queue from the revision.
        self._repo.advance(by=self._position)

    def _add_entry(self, entry: Entry) -> None:
        self._latest = entry.number
        self._queue(rulings, entry_row(entry, 0))
        if entry.undone:
            return
        self._facts |= {(c.holder, c.shelf, c.key): c.after for c in entry.ruling.changes}

    def _add_event(self, event: Event) -> None:
        if not 0 < (event.retracts or event.number) <= event.number:
            raise ValueError("retracts what is not there")
        self._last_event = event.number
        self._events.append(event)
        if len(self._events) == _BATCH:
            self._repo.events.add(self._events)
            self._events = []

    def _queue(self, table: Table, row: dict[str, object]) -> None:
        rows = self._rows.setdefault(table, [])
        rows.append(row)
        if len(rows) == _BATCH:
            self._repo.insert(table, self._rows.pop(table))
