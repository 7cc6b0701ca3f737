"""A campaign's events, and each seat's own numbering of them. `schema.py` says how that is kept."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Integer,
    Row,
    String,
    bindparam,
    func,
    select,
)

from kolvir.core.events import Event
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.store.rows import CampaignRows
from kolvir.store.schema import events, hearers

_PAGE = 500
_COLUMNS = [column for column in events.c if column.name != "campaign"]
_OURS = events.c.campaign == bindparam("of")


def _of(audience: object) -> ColumnElement[bool]:
    return (hearers.c.campaign == bindparam("of")) & (hearers.c.audience == audience)


def _own_count(audience: object, by: ColumnElement[int], most: object) -> ColumnElement[int]:
    """How many events of its own an audience has, up to a position or up to an event."""
    last = select(hearers.c.own).where(_of(audience), by <= most).order_by(by.desc()).limit(1)
    return func.coalesce(last.scalar_subquery(), 0)


_TO, _EVENT = bindparam("to", type_=String), bindparam("upto", type_=Integer)
_OWN, _PUBLIC = (_own_count(audience, hearers.c.event, _EVENT) for audience in (_TO, EVERYONE))
_COUNTS = select(_OWN.label("own"), _PUBLIC.label("public"))
_OWN_BEFORE = select(_own_count(_TO, hearers.c.position, bindparam("position")))
_ADD_HEARER = hearers.insert().values(
    campaign=bindparam("of"),
    audience=_TO,
    event=_EVENT,
    own=_OWN + 1,
    position=_OWN + 1 + _PUBLIC * bindparam("private"),
)
_LAST = select(func.coalesce(func.max(events.c.number), 0)).where(_OURS)
_FIRST, _END = bindparam("first", type_=Integer), bindparam("last", type_=Integer)
_BETWEEN = select(*_COLUMNS).where(_OURS, events.c.number.between(_FIRST, _END))
_HEARERS = select(hearers.c.event, hearers.c.audience).where(
    hearers.c.campaign == bindparam("of"), hearers.c.event.between(_FIRST, _END)
)
_HEARD = (
    select(hearers.c.position, *_COLUMNS)
    .where(_OURS, _of(_TO), events.c.number == hearers.c.event)
    .where(hearers.c.position.between(_FIRST, _END))
    .order_by(hearers.c.position)
)
_OF_RULING = select(events.c.number).where(_OURS, events.c.ruling == bindparam("which"))
_OF_LINE = select(events.c.number).where(_OURS, events.c.line == bindparam("which"))
_NOTES = select(*_COLUMNS).where(
    _OURS, events.c.manner == "note", ~events.c.is_retracted, events.c.number <= _END
)
_AMONG = select(*_COLUMNS).where(_OURS, events.c.number.in_(bindparam("which", expanding=True)))
_RETRACTIONS = select(events.c.number, events.c.retracts).where(
    _OURS, events.c.retracts.is_not(None), events.c.number.between(_FIRST, _END)
)
_IS_HEARD = (
    select(hearers.c.event)
    .where(hearers.c.campaign == bindparam("of"), hearers.c.event == events.c.number)
    .where(hearers.c.audience.in_([_TO, EVERYONE]))
    .exists()
)
_HEARD_AMONG, _HEARD_RETRACTIONS = _AMONG.where(_IS_HEARD), _RETRACTIONS.where(_IS_HEARD)
_BLANK = (
    events.update()
    .where(_OURS, events.c.number == bindparam("which"))
    .values(words="", speaker="", picture="", context="", is_retracted=True)
)


class EventStore(CampaignRows):
    """As an audience, `TRUTH` is the GM, whose list holds every event."""

    def add(self, new: Sequence[Event]) -> None:
        """Appends events to the GM's list, and to the list of each audience that has them."""
        self.insert(events, [{c.name: getattr(event, c.name) for c in _COLUMNS} for event in new])
        heard = [
            {"to": to, "upto": event.number, "private": int(to != EVERYONE)}
            for event in new
            for to in event.to
        ]
        self._run_each(_ADD_HEARER, heard)

    def retract(self, event: Event, number: int, now: float) -> Event:
        """Takes away an event's words, and adds the retraction for all who had it."""
        self._run(_BLANK, which=event.number)
        blank = Event(number, now, "retracted", scene=event.scene, retracts=event.number)
        retraction = replace(blank, private=event.private, to=event.to, ruling=event.ruling)
        self.add([retraction])
        return retraction

    def last(self) -> int:
        return int(self._run(_LAST).scalar_one())

    def count(self, audience: str, upto: int) -> int:
        """The length of an audience's list when the GM's had that length."""
        if audience == TRUTH:
            return upto
        counts = self._run(_COUNTS, to=audience, upto=upto).one()
        return int(counts.public if audience == EVERYONE else counts.own + counts.public)

    def between(self, audience: str, first: int, last: int) -> list[Event]:
        """Those with these numbers in an audience's list, the earliest first."""
        if audience == TRUTH:
            return self._for_gm(first, last)
        found = []
        for number, (row, private) in enumerate(self._rows(audience, first, last), first):
            retracts = row.retracts and self.count(audience, row.retracts)
            found.append(_event(row, private=private).heard_by(audience, number, retracts))
        return found

    def among(self, audience: str, numbers: Sequence[int]) -> list[Event]:
        """Of these numbers of the GM's, those that an audience has, the latest first."""
        query = _AMONG if audience == TRUTH else _HEARD_AMONG
        rows = self._run(query, to=audience, which=numbers)
        return [_event(row) for row in sorted(rows, key=lambda row: -row.number)]

    def gaps(self, audience: str, first: int, last: int) -> list[int]:
        """An audience's retractions in this span and what they retract, by the GM's numbers."""
        query = _RETRACTIONS if audience == TRUTH else _HEARD_RETRACTIONS
        rows = self._run(query, to=audience, first=first, last=last).all()
        return sorted(number for row in rows for number in row)

    def of_ruling(self, ruling: int) -> list[Event]:
        """That ruling's events, as the GM's list has them."""
        numbers = sorted(self._run(_OF_RULING, which=ruling).scalars())
        return [event for number in numbers for event in self._for_gm(number, number)]

    def of_line(self, audience: str, number: int) -> list[Event]:
        """As the GM has them: the spoken event of that number in an audience's list, and then the
        others that stand of the same utterance. Empty if there is no such event."""
        if not 0 < number <= self.count(audience, self.last()):
            return []
        if audience != TRUTH:
            number = self._rows(audience, number, number)[0][0].number
        (event,) = self._for_gm(number, number)
        if event.kind != "said" or not event.stands:
            return []
        others = sorted({*self._run(_OF_LINE, which=event.line).scalars()} - {number})
        return [event, *(one for n in others for one in self._for_gm(n, n) if one.stands)]

    def notes(self, last: int) -> list[Event]:
        """The notes to the GM that stand, up to that number in her list, the earliest first."""
        rows = sorted(self._run(_NOTES, last=last), key=lambda row: row.number)
        return [_event(row, private=True, to=(row.by,)) for row in rows]

    def every(self) -> Iterator[Event]:
        """The GM's whole list, read a batch at a time."""
        for first in range(1, self.last() + 1, _PAGE):
            yield from self._for_gm(first, first + _PAGE - 1)

    def _rows(self, audience: str, first: int, last: int) -> list[tuple[Row[Any], bool]]:
        """The rows with these numbers in an audience's list, each with whether it is private."""
        own, skipped = {}, 0
        if audience != EVERYONE:
            rows = self._run(_HEARD, to=audience, first=first, last=last)
            own = {row.position: row for row in rows}
            skipped = self._run(_OWN_BEFORE, to=audience, position=first - 1).scalar_one()
        span = {"first": first - skipped, "last": last - skipped - len(own)}
        public = iter(self._run(_HEARD, to=EVERYONE, **span).all())
        return [(own.get(n) or next(public), n in own) for n in range(first, last + 1)]

    def _for_gm(self, first: int, last: int) -> list[Event]:
        audiences: dict[int, list[str]] = {}
        for row in sorted(self._run(_HEARERS, first=first, last=last)):
            audiences.setdefault(row.event, []).append(row.audience)
        rows = sorted(self._run(_BETWEEN, first=first, last=last), key=lambda row: row.number)
        pairs = ((row, tuple(audiences.get(row.number, ()))) for row in rows)
        return [_event(row, private=EVERYONE not in to, to=to) for row, to in pairs]


def _event(row: Row[Any], **more: Any) -> Event:
    return Event(**{column.name: getattr(row, column.name) for column in _COLUMNS}, **more)
