"""One campaign's rows, within one transaction."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, bindparam, func, select

from kolvir.core.facts import Fact, Facts
from kolvir.core.rulings import Change, Ruling
from kolvir.core.views import Role, World
from kolvir.store.records import Amendment, Entry, Intent, IntentState, Seat, Telling
from kolvir.store.schema import campaigns, facts, intents, rulings, seats, tellings

_FORGET = facts.delete().where(
    *(facts.c[name] == bindparam(name) for name in ("campaign", "holder", "shelf", "key"))
)
_LAST_ORDINAL = (
    select(tellings.c.ordinal)
    .where(tellings.c.campaign == bindparam("of"), tellings.c.audience == bindparam("to"))
    .order_by(tellings.c.ruling.desc())
    .limit(1)
    .scalar_subquery()
)
_TELL = tellings.insert().values(
    campaign=bindparam("of"), audience=bindparam("to"), ordinal=func.coalesce(_LAST_ORDINAL, 0) + 1
)


class Ledger:
    def __init__(self, connection: Connection, campaign: str) -> None:
        self._run = connection.execute
        self._campaign = campaign

    def _in(self, table: Table) -> ColumnElement[bool]:
        return table.c.campaign == self._campaign

    # The revision rises with each write, and tells other processes that they are behind.

    def revision(self) -> int:
        query = select(campaigns.c.revision).where(campaigns.c.id == self._campaign)
        return int(self._run(query).scalar_one())

    def advance(self) -> int:
        """Takes the next revision, and with it the campaign's lock."""
        change = campaigns.update().where(campaigns.c.id == self._campaign)
        change = change.values(revision=campaigns.c.revision + 1)
        return int(self._run(change.returning(campaigns.c.revision)).scalar_one())

    # Seats

    def seats(self) -> list[Seat]:
        rows = self._run(seats.select().where(self._in(seats)).order_by(seats.c.position))
        return [
            Seat(Role(r.role), r.position, r.character, r.label, r.id, r.token, r.turn, r.seen)
            for r in rows
        ]

    def add_seat(self, seat: Seat) -> None:
        self._run(
            seats.insert(), {"campaign": self._campaign, **asdict(seat), "role": seat.role.value}
        )

    def change_seat(self, seat: str, **values: object) -> None:
        self._run(seats.update().where(self._in(seats), seats.c.id == seat).values(values))

    # Intents

    def intent(self, key: str) -> Intent | None:
        row = self._run(intents.select().where(self._in(intents), intents.c.key == key)).first()
        return _intent(row) if row else None

    def waiting(self) -> list[Intent]:
        rows = self._run(intents.select().where(self._in(intents), intents.c.state == "waiting"))
        return sorted(map(_intent, rows), key=lambda intent: intent.position)

    def add_intent(self, intent: Intent) -> None:
        row = {**vars(intent), "amendment": intent.amendment.model_dump_json()}
        self._run(intents.insert(), {"campaign": self._campaign, **row})

    def change_intent(self, key: str, state: IntentState, amendment: Amendment) -> None:
        change = intents.update().where(self._in(intents), intents.c.key == key)
        self._run(change.values(state=state, amendment=amendment.model_dump_json()))

    # The log

    def entries(self, limit: int, before: int | None = None) -> list[Entry]:
        """The latest first, undone ones included."""
        query = rulings.select().where(self._in(rulings)).order_by(rulings.c.number.desc())
        if before is not None:
            query = query.where(rulings.c.number < before)
        return [_entry(row) for row in self._run(query.limit(limit))]

    def entries_since(self, revision: int, limit: int) -> list[Entry]:
        """Those made or undone after a revision, in the order that it happened."""
        query = rulings.select().where(self._in(rulings), rulings.c.revision > revision)
        rows = sorted(
            self._run(query.limit(limit)),
            key=lambda row: (row.revision, -row.number if row.undone else row.number),
        )
        return [_entry(row) for row in rows]

    def append(self, entry: Entry, revision: int) -> None:
        row = {**vars(entry), "ruling": entry.ruling.model_dump_json(), "revision": revision}
        self._run(rulings.insert(), {"campaign": self._campaign, **row})
        if entry.undone:
            return
        self._set_facts((change, change.after) for change in entry.ruling.changes)
        told = [
            {"of": self._campaign, "to": to, "ruling": entry.number, "at": entry.at, "words": words}
            for to, words in entry.ruling.tellings.items()
        ]
        if told:
            self._run(_TELL, told)

    def undo(self, entry: Entry, revision: int) -> None:
        change = rulings.update().where(self._in(rulings), rulings.c.number == entry.number)
        self._run(change.values(undone=True, revision=revision))
        self._set_facts((change, change.before) for change in entry.ruling.changes)
        self._run(
            tellings.delete().where(
                self._in(tellings),
                tellings.c.audience.in_(list(entry.ruling.tellings)),
                tellings.c.ruling == entry.number,
            )
        )

    # What the log adds up to

    def world(self) -> World:
        holders: dict[str, dict[str, dict[str, Fact]]] = {}
        for row in self._run(facts.select().where(self._in(facts))):
            holders.setdefault(row.holder, {}).setdefault(row.shelf, {})[row.key] = Fact(row.value)
        return {holder: Facts(shelves) for holder, shelves in holders.items()}

    def tellings(self, audience: str, limit: int | None) -> list[Telling]:
        """The latest first."""
        query = tellings.select().where(self._in(tellings), tellings.c.audience == audience)
        rows = self._run(query.order_by(tellings.c.ruling.desc()).limit(limit))
        return [Telling(row.ruling, row.ordinal, row.at, row.words) for row in rows]

    def _set_facts(self, values: Iterable[tuple[Change, str | None]]) -> None:
        rows = [
            {
                "campaign": self._campaign,
                "holder": c.holder,
                "shelf": c.shelf,
                "key": c.key,
                "value": value,
            }
            for c, value in values
        ]
        if rows:
            self._run(_FORGET, rows)
        if kept := [row for row in rows if row["value"] is not None]:
            self._run(facts.insert(), kept)


def _intent(row: Row[Any]) -> Intent:
    values = {**row._asdict(), "amendment": Amendment.model_validate_json(row.amendment)}
    del values["campaign"]
    return Intent(**values)


def _entry(row: Row[Any]) -> Entry:
    return Entry(row.number, row.at, row.intent, Ruling.model_validate_json(row.ruling), row.undone)
