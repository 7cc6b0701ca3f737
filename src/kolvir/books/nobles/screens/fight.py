"""What the GM needs above her desk: who has yet to be placed, and the fight in hand."""

from collections.abc import Mapping
from dataclasses import dataclass

from kolvir.base.words import listed, match
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play import condition, fights
from kolvir.books.nobles.play.attempts import Attempt, Judge
from kolvir.books.nobles.play.character import character, locations, nobles, unplaced, whereabouts
from kolvir.books.nobles.play.shelves import FIGHTS, GUARDS, LASTING_SPENDS, Clash
from kolvir.books.nobles.rules.aims import CLASHES
from kolvir.books.nobles.rules.attributes import ASPECT, FORTUNE
from kolvir.core.acting import cannot_act
from kolvir.core.blocks import Track
from kolvir.core.time import AMBER
from kolvir.core.views import View

OUT_IN_SHADOW = "Shadow"
"""The place that one tap makes for a first scene."""


def to_place(view: View) -> list[str]:
    return [who for who in nobles(view) if unplaced(view, who)]


def placing(view: View, query: Mapping[str, str]) -> Mapping[str, object]:
    waiting, places = to_place(view), locations(view)
    peopled = {whereabouts(view.facts, who) for who in nobles(view)} | {AMBER}
    return {
        "waiting": waiting,
        "names": listed(map(view.name, waiting)),
        "places": {key: name for key, name in places.items() if key in peopled},
        "shadow": "" if match(OUT_IN_SHADOW, places.values()) else OUT_IN_SHADOW,
    }


@dataclass(frozen=True)
class Fighter:
    who: str
    name: str
    standing: str
    gauges: list[condition.Gauge]
    wounds: list[Track]
    next_blow: Clash | None
    can_be_asked: bool
    seen: str


def in_the_fight(view: View) -> list[str]:
    """With those whom a waiting draft attacks, so that the GM can ask them before she rules."""
    deeds = [each for each in view.waiting if isinstance(each, Attempt | Judge)]
    threatened = [deed.target for deed in deeds if deed.aim in CLASHES]
    involved = {*fights.fighters(view.facts), *threatened}
    return [who for who in nobles(view) if who in involved]


def fight(view: View, query: Mapping[str, str]) -> Mapping[str, object]:
    return {
        "fighters": in_the_fight(view),
        "fighter": fighter,
        "begun": fights.EndFight.offered(view),
    }


def fighter(view: View, who: str) -> Fighter:
    truth, me = view.facts, character(view.facts, who)
    guard, effort, clash = (
        truth.one(GUARDS, who),
        truth.get(LASTING_SPENDS, who),
        truth.get(FIGHTS, who),
    )
    concerned = nobles(view).keys() & {who, clash.target if clash else who}
    living = [each for each in concerned if not cannot_act(BOOK, view, each)]
    able = clash and who in living and clash.target in living and clash.using in me.means()
    notes = [
        "Dead." if who not in living else "",
        f"Keeps up {effort.attribute} + {effort.points}." if effort else "",
        "Yet to say how they defend." if guard.asked else "",
        f"On guard, and {fights.describe_guard(guard)}." if guard.using and not guard.asked else "",
    ]
    used = me.using(clash.using) if clash else None
    bearing = (ASPECT, FORTUNE, used.attribute if used else "")
    return Fighter(
        who,
        me.name,
        " ".join(filter(None, notes)),
        [gauge for gauge in condition.gauges(view, who) if gauge.attribute in bearing],
        condition.wound_tracks(view, who),
        clash if able else None,
        who in living and view.is_played(who) and not guard.asked,
        Judge(who=who).mark(truth),
    )
