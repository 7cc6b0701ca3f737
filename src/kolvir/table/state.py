"""A campaign at one revision, and how it catches up with the store."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kolvir.core.cast import CAST
from kolvir.core.events import Event
from kolvir.core.facts import Facts
from kolvir.core.rulings import Entry, changed
from kolvir.core.views import TRUTH, Role, World
from kolvir.store.records import Intent, SeatRecord
from kolvir.store.repository import Repository

RECENT = 25
"""How many entries of a log or a story a seat's first page shows."""

REMEMBERED = 200
"""How many of each audience's events stay in memory."""

_CHEAPER_TO_RELOAD = 500
_ROLES = list(Role)


@dataclass(frozen=True)
class State:
    revision: int
    world: World
    seats: Mapping[str, SeatRecord]
    unsettled: tuple[Intent, ...]
    """What waits for the GM, and what is back with its player."""
    log: tuple[Entry, ...]
    """The recent entries, latest first."""
    last_event: int
    """The length of the GM's list of events."""
    events: tuple[Event, ...] = ()
    """The end of that list, as far as this process has followed it."""

    @cached_property
    def waiting(self) -> tuple[Intent, ...]:
        return tuple(intent for intent in self.unsettled if intent.state == "waiting")

    @property
    def truth(self) -> Facts:
        return self.world.get(TRUTH) or Facts()

    @property
    def latest(self) -> int:
        return self.log[0].number if self.log else 0

    def sent_by(self, audience: str) -> Sequence[Intent]:
        """What waits: all of it for `TRUTH`. A player knows nothing of what is drafted for them."""
        return self._sent.get(audience, ())

    @cached_property
    def _sent(self) -> Mapping[str, Sequence[Intent]]:
        live = [intent for intent in self.waiting if not intent.amendment.withdrawn]
        sent = {TRUTH: live}
        for intent in live:
            if not intent.by_gm:
                sent.setdefault(intent.actor, []).append(intent)
        return sent

    def returned_to(self, who: str) -> list[Intent]:
        return [i for i in self.unsettled if i.state == "returned" and i.actor == who]

    def is_open(self, seat: SeatRecord) -> bool:
        """A player's seat closes if their character is undone or handed to the GM."""
        member = self.truth.get(CAST, seat.character)
        return seat.role is not Role.PLAYER or bool(member and member.played)

    def current(self, seat: SeatRecord) -> SeatRecord | None:
        """The seat as it is now, or None if the link in that record no longer works."""
        now = self.seats.get(seat.id)
        return now if now and now.token == seat.token and self.is_open(now) else None

    def open_seats(self) -> list[SeatRecord]:
        """GMs, then players, then the projector."""
        seats = filter(self.is_open, self.seats.values())
        return sorted(seats, key=lambda seat: _ROLES.index(seat.role))

    def seat_name(self, seat: SeatRecord) -> str:
        return seat.label or self.truth.need(CAST, seat.character).name


def caught_up(state: State | None, repo: Repository, revision: int) -> State:
    """The state at `revision`. It reads only what was ruled or undone since `state`, if it can."""
    if state and state.revision == revision:
        return state
    seats = {seat.id: seat for seat in repo.seats()}
    unsettled, last = tuple(repo.unsettled()), repo.events.last()
    news = repo.entries_since(state.revision, _CHEAPER_TO_RELOAD) if state else []
    if state is None or max(len(news), last - state.last_event) >= _CHEAPER_TO_RELOAD:
        return State(revision, repo.world(), seats, unsettled, tuple(repo.entries(RECENT)), last)
    world = state.world
    for entry in news:
        world = changed(world, entry.ruling.changes, entry.undone)
    now = replace(state, revision=revision, world=world, seats=seats, unsettled=unsettled)
    return with_log(now, news, repo.events.between(TRUTH, state.last_event + 1, last))


def with_log(state: State, news: Iterable[Entry], events: Sequence[Event]) -> State:
    """With these rulings, made or undone, in its log, and these events after its own."""
    log = {entry.number: entry for entry in (*state.log, *news)}
    return replace(
        state,
        log=tuple(log[number] for number in sorted(log, reverse=True)[:RECENT]),
        last_event=state.last_event + len(events),
        events=(*state.events, *events)[-REMEMBERED:],
    )
