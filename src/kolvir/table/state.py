"""A campaign at one revision, and how it catches up with the store."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kolvir.core.cast import CAST
from kolvir.core.facts import Facts
from kolvir.core.rulings import Entry, changed
from kolvir.core.views import TRUTH, Role, World
from kolvir.store.records import Intent, SeatRecord, Telling
from kolvir.store.repository import Repository

RECENT = 25
"""How many entries of a log or a story a seat's first page shows."""

REMEMBERED = 200
"""How many of each audience's tellings stay in memory."""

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
    tellings: dict[str, list[Telling]] = field(default_factory=dict)
    """Each audience's recent tellings, filled in as they are asked for."""

    @cached_property
    def waiting(self) -> tuple[Intent, ...]:
        return tuple(intent for intent in self.unsettled if intent.state == "waiting")

    @property
    def truth(self) -> Facts:
        return self.world.get(TRUTH, Facts())

    @property
    def latest(self) -> int:
        return self.log[0].number if self.log else 0

    def sent_by(self, audience: str | None) -> list[Intent]:
        """What waits for the GM. A player knows nothing of what she drafts in their name."""
        live = (intent for intent in self.waiting if not intent.amendment.withdrawn)
        return [i for i in live if audience is None or (i.actor == audience and not i.by_gm)]

    def returned_to(self, who: str | None) -> list[Intent]:
        return [i for i in self.unsettled if i.state == "returned" and i.actor == who]

    def is_open(self, seat: SeatRecord) -> bool:
        """A player's seat closes if their character is undone or handed to the GM."""
        member = self.truth.get(CAST, seat.character)
        return seat.role is not Role.PLAYER or bool(member and member.played)

    def open_seats(self) -> list[SeatRecord]:
        """GMs, then players, then the projector."""
        seats = filter(self.is_open, self.seats.values())
        return sorted(seats, key=lambda seat: _ROLES.index(seat.role))

    def seat_name(self, seat: SeatRecord) -> str:
        return seat.label or self.truth.need(CAST, seat.character).name


def caught_up(state: State | None, repo: Repository, revision: int) -> State:
    """Reads only the rulings that were made or undone since, so its cost never grows."""
    if state and state.revision == revision:
        return state
    seats = {seat.id: seat for seat in repo.seats()}
    unsettled = tuple(repo.unsettled())
    news = repo.entries_since(state.revision, _CHEAPER_TO_RELOAD) if state else []
    if state is None or len(news) == _CHEAPER_TO_RELOAD:
        return State(revision, repo.world(), seats, unsettled, tuple(repo.entries(RECENT)))
    world = state.world
    for entry in news:
        world = changed(world, entry.ruling.changes, entry.undone)
    return logged(State(revision, world, seats, unsettled, state.log, state.tellings), news)


def logged(state: State, news: Iterable[Entry]) -> State:
    """With these rulings, made or undone, in its log and its tellings."""
    tellings = dict(state.tellings)
    log = {entry.number: entry for entry in state.log}
    for entry in news:
        log[entry.number] = entry
        for audience, words in entry.ruling.tellings.items():
            earlier = tellings.pop(audience, None)
            # They are read when first asked for, so they may be ahead of this state already.
            if earlier and not entry.undone and earlier[0].ruling < entry.number:
                told = Telling(entry.number, earlier[0].ordinal + 1, entry.at, words)
                tellings[audience] = [told, *earlier[: REMEMBERED - 1]]
    recent = tuple(log[number] for number in sorted(log, reverse=True)[:RECENT])
    return replace(state, log=recent, tellings=tellings)
