"""Reading and writing one campaign's seats, intents, log and facts, within one transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Executable
from sqlalchemy import Row as Record

from kolvir.core.facts import Fact, Facts, Row
from kolvir.core.rulings import Change, Entry, Ruling
from kolvir.core.views import Role, World
from kolvir.store import queries
from kolvir.store.errors import Deleted
from kolvir.store.events import EventStore
from kolvir.store.pictures import PictureStore
from kolvir.store.records import Amendment, Campaign, Intent, IntentState, SeatRecord
from kolvir.store.rows import CampaignRows
from kolvir.store.schema import intents, rulings, seats
from kolvir.store.text_index import TextIndex

CHANNEL = "kolvir"

_ALL = 2**31 - 1


class Repository(CampaignRows):
    def __init__(self, connection: Connection, campaign: str) -> None:
        super().__init__(connection, campaign)
        self.events = EventStore(connection, campaign)
        self.pictures = PictureStore(connection, campaign)
        self.index = TextIndex(connection, campaign)

    def campaign(self) -> Campaign:
        return Campaign(*self._campaign_row(queries.CAMPAIGN))

    def rename(self, title: str) -> None:
        self._run(queries.CHANGE_CAMPAIGN, title=title)

    def delete(self) -> None:
        self.index.forget()
        for query in queries.DELETE_CAMPAIGN:
            self._run(query)

    # The revision rises with each write, and tells other processes that they are behind.

    def revision(self) -> int:
        return int(self._campaign_row(queries.REVISION)[0])

    def advance(self, since: int = 0, by: int = 1) -> int:
        """Takes the next revision, and with it the campaign's lock. `since` guesses the last."""
        revision = since + by
        if not self._run(queries.ADVANCE_FROM, since=since, by=by).rowcount:
            self._run(queries.ADVANCE, by=by)
            revision = self.revision()
        if self._connection.dialect.name == "postgresql":
            self._run(queries.NOTIFY, channel=CHANNEL, news=f"{self._campaign} {revision}")
        return revision

    # Seats

    def seats(self) -> list[SeatRecord]:
        rows: Iterable[Sequence[Any]] = self._run(queries.SEATS)
        return [SeatRecord(Role(row[0]), *row[1:]) for row in rows]

    def add_seat(self, seat: SeatRecord) -> None:
        self.insert(seats, [{**vars(seat), "role": seat.role.value}])

    def change_seat(self, seat: str, **values: object) -> None:
        self._run(queries.CHANGE_SEAT, which=seat, **values)

    def remove_seat(self, seat: SeatRecord) -> None:
        self._run(queries.REMOVE_SEAT, which=seat.id)
        # A new seat takes its position from the number of seats.
        self._run(queries.MOVE_SEATS_UP, gap=seat.position)

    # Intents

    def intent(self, key: str) -> Intent | None:
        row = self._run(queries.INTENT, which=key).first()
        return _intent(row) if row else None

    def unsettled(self) -> list[Intent]:
        """Those that wait for the GM, and those that are back with their players."""
        return sorted(map(_intent, self._run(queries.UNSETTLED)), key=lambda i: i.position)

    def every_intent(self) -> Iterator[Intent]:
        return map(_intent, self._run(queries.EVERY_INTENT))

    def add_intent(self, intent: Intent) -> None:
        self.insert(intents, [intent_row(intent)])

    def change_intent(self, key: str, state: IntentState, amendment: Amendment) -> None:
        amended = amendment.model_dump_json()
        self._run(queries.CHANGE_INTENT, which=key, state=state, amendment=amended)

    # The log

    def entries(self, limit: int, before: int | None = None) -> list[Entry]:
        """The latest first, undone ones included."""
        rows = self._run(queries.ENTRIES, most=limit, before=_ALL if before is None else before)
        return [_entry(row) for row in rows]

    def entries_numbered(self, numbers: Iterable[int]) -> list[Entry]:
        """The latest first, undone ones included."""
        return [_entry(row) for row in self._run(queries.ENTRIES_NUMBERED, which=list(numbers))]

    def entries_since(self, revision: int, limit: int) -> list[Entry]:
        """Those made or undone after a revision, in the order that it happened."""
        rows = sorted(
            self._run(queries.ENTRIES_SINCE, since=revision, most=limit),
            key=lambda row: (row.revision, -row.number if row.undone else row.number),
        )
        return [_entry(row) for row in rows]

    def every_entry(self) -> Iterator[Entry]:
        """The earliest first, read a batch at a time."""
        return map(_entry, self._run(queries.EVERY_ENTRY))

    def entries_holding(self, json: str) -> list[Entry]:
        """The entries whose stored JSON holds this text, the earliest first. It reads them all."""
        return [_entry(row) for row in self._run(queries.ENTRIES_HOLDING, json=json)]

    def append(self, entry: Entry, revision: int) -> None:
        self.insert(rulings, [entry_row(entry, revision)])
        self._set_facts((change, change.after) for change in entry.ruling.changes)

    def undo(self, entry: Entry, revision: int) -> None:
        self._run(queries.CHANGE_ENTRY, which=entry.number, undone=True, revision=revision)
        self._set_facts((change, change.before) for change in entry.ruling.changes)

    # What the log adds up to

    def world(self) -> World:
        holders: dict[str, dict[str, Row]] = defaultdict(lambda: defaultdict(Row))
        for row in self._run(queries.FACTS):
            holders[row.holder][row.shelf][row.key] = Fact(row.value)
        return {holder: Facts(dict(shelves)) for holder, shelves in holders.items()}

    def _campaign_row(self, query: Executable) -> Sequence[Any]:
        row = self._run(query).first()
        if row is None:
            raise Deleted
        return row

    def _set_facts(self, values: Iterable[tuple[Change, str | None]]) -> None:
        rows = [{"holder": c.holder, "shelf": c.shelf, "key": c.key, "value": v} for c, v in values]
        self._run_each(queries.FORGET, [row for row in rows if row["value"] is None])
        self._run_each(queries.SET_FACT, [row for row in rows if row["value"] is not None])


def intent_row(intent: Intent) -> dict[str, object]:
    return {**vars(intent), "amendment": intent.amendment.model_dump_json()}


def entry_row(entry: Entry, revision: int) -> dict[str, object]:
    return {**vars(entry), "ruling": entry.ruling.model_dump_json(), "revision": revision}


def _intent(row: Record[Any]) -> Intent:
    values = {**row._asdict(), "amendment": Amendment.model_validate_json(row.amendment)}
    del values["campaign"]
    return Intent(**values)


def _entry(row: Record[Any]) -> Entry:
    return Entry(row.number, row.at, row.intent, Ruling.model_validate_json(row.ruling), row.undone)
