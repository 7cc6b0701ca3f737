"""Time in Shadow: each character has a place, and a clock of their own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from kolvir.base.words import counted, listed
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Pick, Value

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
UNITS = {"year": YEAR, "month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": 1}

AMBER = "Amber"


class Place(Value):
    name: str
    speed: float = 1
    """Days that pass here for each day in Amber."""


class Clock(Value):
    place: str = ""
    """The key of a place. Empty is Amber."""
    lived: int = 0
    """Minutes of the character's own time since the campaign began."""
    amber: float = 0
    """The minute of Amber's time that the character has reached."""


class Whereabouts(Value):
    """Where a character takes themself to be, and how much time they know to have passed."""

    place: str = ""
    lived: int = 0


def _describe(update: Update[Whereabouts]) -> Iterator[Shown]:
    before, after = update.before or Whereabouts(), update.after or Whereabouts()
    place = (
        f"That they are in {after.place}" if after.place else "That they do not know where they are"
    )
    yield Shown(place, ("place",), worded=True)
    passed = after.lived - before.lived
    how = "How much time passed" if passed > 0 else "That less time has passed"
    yield Shown(f"{how}: {span(abs(passed), len(UNITS))}", ("lived",), worded=True)


PLACES = Shelf("place", Place)
CLOCKS = Shelf("clock", Clock)
WHEREABOUTS = Shelf("reckoning", Whereabouts, _describe)

Where = Annotated[str, Pick(lambda view: {k: p.name for k, p in view.facts.all(PLACES).items()})]


@dataclass(frozen=True)
class Interval:
    """A stretch of one character's own time. Their clock already shows its end."""

    minutes: int
    place: str
    pastime: str
    """One of the rulebook's `pastimes`, or one that only its own commands use."""
    company: tuple[str, ...] = ()
    """The other characters who spend it with them."""


def place_of(truth: Facts, who: str) -> Place:
    return truth.get(PLACES, truth.one(CLOCKS, who).place) or Place(name=AMBER)


def arrive(draft: Draft, who: str, place: str, taken_for: str = "") -> str:
    """Moves a character, and gives the name that they are shown for the place."""
    draft.put(CLOCKS, draft.truth.one(CLOCKS, who).but(place=place), who)
    name = taken_for or place_of(draft.truth, who).name
    draft.show(who, WHEREABOUTS, draft.seen_by(who).one(WHEREABOUTS).but(place=name))
    return name


def pass_time(
    draft: Draft,
    spent: Mapping[str, int],
    pastimes: Mapping[str, str],
    told: bool = True,
    road: Place | None = None,
) -> None:
    """Turns every clock first, so that the rulebook finds all of the company at the end.

    On a journey, the time runs at the speed of the `road` and not of the place that they leave.
    """
    for who, minutes in spent.items():
        clock, place = draft.truth.one(CLOCKS, who), road or place_of(draft.truth, who)
        in_amber = minutes / place.speed
        draft.put(CLOCKS, clock.but(lived=clock.lived + minutes, amber=clock.amber + in_amber), who)
        draft.reason(
            f"{draft.name(who)} spends {span(minutes)} in {place.name}"
            + (f", which is {span(round(in_amber))} in Amber." if place.speed != 1 else ".")
        )
        if told:
            reckoning = draft.seen_by(who).one(WHEREABOUTS)
            draft.show(who, WHEREABOUTS, reckoning.but(lived=reckoning.lived + minutes))
        draft.tell(who, f"Time passes: {span(minutes, len(UNITS))}." if told else "Time passes.")
    stay = {who: (draft.truth.one(CLOCKS, who).place, spent[who]) for who in spent}
    for who, (place_key, minutes) in stay.items():
        company = tuple(other for other in stay if other != who and stay[other] == stay[who])
        draft.book.time_passes(draft, who, Interval(minutes, place_key, pastimes[who], company))


def span(minutes: int, units: int = 2) -> str:
    """A length of time in its largest units: `3 weeks and 2 days`."""
    parts = []
    for unit, size in UNITS.items():
        # Up to a year, weeks are exact where months would be rounded.
        if unit == "month" and minutes % MONTH:
            continue
        number, minutes = divmod(minutes, size)
        if number:
            parts.append(counted(number, unit))
    return listed(parts[:units]) or "no time"
