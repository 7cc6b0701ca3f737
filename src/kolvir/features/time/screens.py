"""The GM's page of time in Shadow: who is where, and who is ahead of whom."""

from dataclasses import dataclass

from kolvir.core.cast import CAST
from kolvir.core.screens import Context, Query, Screen
from kolvir.core.time import CLOCKS, DAY, WHEREABOUTS, Place, Whereabouts, place_of
from kolvir.core.views import Role, View
from kolvir.features.time.commands import to_spend


@dataclass(frozen=True)
class Lane:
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


def _lanes(view: View, query: Query) -> Context:
    """The players' characters, and any other whose clock has started: furthest ahead first."""
    truth = view.facts
    timed = [who for who in view.cast() if truth.need(CAST, who).played or truth.get(CLOCKS, who)]
    clocks = {who: truth.one(CLOCKS, who) for who in timed}
    latest = max((clock.amber for clock in clocks.values()), default=0)
    owed = to_spend(truth, timed)
    lanes = [
        Lane(
            who=who,
            place=place_of(truth, who),
            lived=clock.lived,
            reckoning=view.of(who).facts.one(WHEREABOUTS),
            day=round(clock.amber) // DAY + 1,
            percent=round(100 * clock.amber / latest, 1) if latest else 0,
            behind=round(latest - clock.amber),
            to_spend=owed[who],
        )
        for who, clock in sorted(clocks.items(), key=lambda pair: -round(pair[1].amber))
    ]
    return {"lanes": lanes}


SCREENS = (
    Screen("time", "Time", "time/time.html", _lanes),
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
