"""Each audience's list of events, with the latest of it kept in memory."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kolvir.core.events import Event
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.store.database import Store
from kolvir.table.state import REMEMBERED, State


class _Recent(NamedTuple):
    upto: int
    """The length of the GM's list when this was current."""
    events: tuple[Event, ...]
    """The latest first."""
    standing: tuple[Event, ...]
    """Usually the same tuple, so that a line makes one copy for each seat."""


class Stories:
    """As an audience, `TRUTH` is the GM, whose list holds every event."""

    def __init__(self, store: Store, campaign: str) -> None:
        self._store = store
        self._campaign = campaign
        self._recent: dict[str, _Recent] = {}
        self._notes: tuple[int, tuple[Event, ...]] | None = None

    def count(self, audience: str, state: State) -> int:
        events = self._current(audience, state).events
        return events[0].number if events else 0

    def after(self, audience: str, state: State, number: int, limit: int) -> list[Event]:
        """The next events, the earliest first, with retractions and what they retract."""
        events = self._current(audience, state).events
        if not events or events[-1].number <= number + 1:
            return [event for event in reversed(events) if event.number > number][:limit]
        return self._read(audience, number + 1, min(number + limit, events[0].number))

    def recent(self, audience: str, state: State) -> tuple[Event, ...]:
        """Those in memory that stand, the latest first."""
        return self._current(audience, state).standing

    def standing(self, audience: str, state: State, limit: int | None) -> list[Event]:
        """The latest so many that stand, or with None all of them."""
        return list(islice((e for e in self._backwards(audience, state) if e.stands), limit))

    def notes(self, state: State) -> tuple[Event, ...]:
        """Every note to the GM that stands, however old, the earliest first."""
        known, last = self._notes, state.last_event
        if known and known[0] >= last:
            return known[1]
        if known and last - known[0] <= len(state.events):
            later = state.events[known[0] - last :]
            gone = {event.retracts for event in later}
            new = (event for event in later if event.manner == "note" and event.stands)
            notes = tuple(note for note in (*known[1], *new) if note.number not in gone)
        else:
            with self._store.reading(self._campaign) as repo:
                notes = tuple(repo.events.notes(last))
        self._notes = last, notes
        return notes

    def line(self, audience: str, number: int) -> list[Event]:
        """The GM's copies of one spoken line, found by its number in that audience's list."""
        with self._store.reading(self._campaign) as repo:
            return repo.events.of_line(audience, number)

    def _backwards(self, audience: str, state: State) -> Iterator[Event]:
        events = self._current(audience, state).events
        yield from events
        for last in range(events[-1].number - 1 if events else 0, 0, -REMEMBERED):
            yield from reversed(self._read(audience, max(1, last - REMEMBERED + 1), last))

    def _current(self, audience: str, state: State) -> _Recent:
        known = self._recent.get(audience)
        if known and known.upto >= state.last_event:
            return known
        recent = known and _extended(known, audience, state)
        if not recent:
            with self._store.reading(self._campaign) as repo:
                last = repo.events.count(audience, state.last_event)
                read = repo.events.between(audience, max(1, last - REMEMBERED + 1), last)[::-1]
            events, standing = tuple(read), tuple(event for event in read if event.stands)
            recent = _Recent(state.last_event, events, events if standing == events else standing)
        self._recent[audience] = recent
        return recent

    def _read(self, audience: str, first: int, last: int) -> list[Event]:
        with self._store.reading(self._campaign) as repo:
            return repo.events.between(audience, first, last)


def _extended(known: _Recent, audience: str, state: State) -> _Recent | None:
    """With the state's later events, or None if the database must be read."""
    missing = state.last_event - known.upto
    if missing > len(state.events):
        return None
    _, events, standing = known
    for event in state.events[-missing:]:
        if audience == TRUTH or audience in event.to or EVERYONE in event.to:
            if not event.stands:
                return None
            number = events[0].number + 1 if events else 1
            own = event if audience == TRUTH else event.heard_by(audience, number)
            is_whole = standing is events
            events = (own, *events[: REMEMBERED - 1])
            standing = events if is_whole else (own, *standing[: REMEMBERED - 1])
    return _Recent(state.last_event, events, standing)
