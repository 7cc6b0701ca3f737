"""Time in Shadow: each character has a place, and a clock of their own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Pick, Value
from kolvir.reading.words import counted, listed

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


class Reckoning(Value):
    """Where a character takes themself to be, and how much time they know to have passed."""

    place: str = ""
    lived: int = 0


def _describe(update: Update[Reckoning]) -> Iterator[Shown]:
    before, after = update.before or Reckoning(), update.after or Reckoning()
    place = f"That they are in {after.place}" if after.place else "No place"
    yield Shown(place, ("place",), worded=True)
    passed = after.lived - before.lived
    how = "How long it was" if passed > 0 else "That their reckoning goes back"
    yield Shown(f"{how}: {span(abs(passed), len(UNITS))}", ("lived",), worded=True)


PLACES = Shelf("place", Place)
CLOCKS = Shelf("clock", Clock)
RECKONING = Shelf("reckoning", Reckoning, _describe)

Where = Annotated[str, Pick(lambda view: {k: p.name for k, p in view.facts.all(PLACES).items()})]


@dataclass(frozen=True)
class Passage:
    """A stretch of one character's own time. Their clock already shows its end."""

    minutes: int
    place: str
    pastime: str
    """One of the rulebook's `pastimes`."""
    company: tuple[str, ...] = ()
    """The other characters who spend it with them."""


def place_of(truth: Facts, who: str) -> Place:
    return truth.get(PLACES, truth.one(CLOCKS, who).place) or Place(name=AMBER)


def arrive(draft: Draft, who: str, place: str, taken_for: str = "") -> str:
    """Moves a character, and gives the name that they are shown for the place."""
    draft.put(CLOCKS, draft.truth.one(CLOCKS, who).but(place=place), who)
    name = taken_for or place_of(draft.truth, who).name
    draft.show(who, RECKONING, draft.seen_by(who).one(RECKONING).but(place=name))
    return name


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
