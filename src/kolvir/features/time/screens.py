"""The GM's page of time in Shadow: who is where, and who is ahead of whom."""

from dataclasses import dataclass

from kolvir.core.cast import CAST
from kolvir.core.listing import listing
from kolvir.core.screens import Context, Query, Screen, holds_any
from kolvir.core.time import CLOCKS, DAY, PLACES, WHEREABOUTS, Place, Whereabouts, place_of
from kolvir.core.views import Role, View
from kolvir.features.time.commands import places_in

ROWS, PLACES_AT_ONCE = 24, 12


@dataclass(frozen=True)
class TimelineRow:
    """One character's line across the timeline."""

    who: str
    place: Place
    lived: int
    reckoning: Whereabouts
    day: int
    """The day that they have reached in Amber, the campaign's first being 1."""
    percent: float
    """Of the way to whoever is furthest ahead."""
    behind: int
    """In minutes of Amber's time."""
    to_spend: int
    """The same in minutes of their own."""


def _time(view: View, query: Query) -> Context:
    """The players' characters, and any other whose clock has started: furthest ahead first."""
    truth, cast = view.facts, view.cast()
    members, started = truth.all(CAST), truth.all(CLOCKS)
    timed = (who for who in cast if members[who].played or who in started)
    reached = {who: started.get(who, CLOCKS.default).amber for who in timed}
    order = sorted(reached, key=lambda who: -round(reached[who]))
    if len(order) > ROWS:
        # The players must not be lost among hundreds.
        order.sort(key=lambda who: not members[who].played)
    names = listing({who: cast[who] for who in order}, query, ROWS, str)
    latest = max(reached.values(), default=0)
    return {
        "names": names,
        "lanes": [_row(view, who, latest) for who in names.shown],
        "is_level": not round(latest - min(reached.values(), default=0)),
        "places": listing(
            places_in(view), query, PLACES_AT_ONCE, lambda place: place.name, "places"
        ),
    }


def _row(view: View, who: str, latest: float) -> TimelineRow:
    clock, place = view.facts.one(CLOCKS, who), place_of(view.facts, who)
    return TimelineRow(
        who=who,
        place=place,
        lived=clock.lived,
        reckoning=view.of(who).facts.one(WHEREABOUTS),
        day=round(clock.amber) // DAY + 1,
        percent=round(100 * clock.amber / latest, 1) if latest else 0,
        behind=round(latest - clock.amber),
        to_spend=round((latest - clock.amber) * place.speed),
    )


SCREENS = (
    Screen("time", "Time", "time/time.html", _time, in_use=holds_any(PLACES, CLOCKS)),
    Screen(
        "reckoning",
        "Where you are",
        "time/whereabouts.html",
        lambda view, query: {"reckoning": view.facts.one(WHEREABOUTS)},
        (Role.PLAYER,),
        home=True,
        shown=lambda view: view.facts.get(WHEREABOUTS) is not None,
    ),
)
