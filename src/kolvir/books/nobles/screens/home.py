"""What a seat's first page shows: a player's own affairs, and the GM's placing and fight."""

from collections.abc import Iterator

from kolvir.base.words import fold, listed
from kolvir.books.nobles.play import condition, fights, shelves
from kolvir.books.nobles.play.action_plan import likely_aim
from kolvir.books.nobles.play.attempts import Attempt, Judge
from kolvir.books.nobles.play.character import (
    awaiting_a_place,
    character,
    is_dead,
    locations,
    nobles,
    peopled_places,
)
from kolvir.books.nobles.play.deed import LEFT_BY_AIM
from kolvir.books.nobles.play.scene_places import elsewhere, say_elsewhere
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.aims import CLASHES, aim_in
from kolvir.books.nobles.rules.attributes import ASPECT, FORTUNE
from kolvir.books.nobles.rules.realms import Ground, usual_ground
from kolvir.core.listing import listing
from kolvir.core.screens import Context, Query
from kolvir.core.views import View
from kolvir.features.talk.scenes import scenes_of
from kolvir.features.trumps.contacts import CONTACTS
from kolvir.features.trumps.tricks import AttackByTrump

CARDS_AT_ONCE = 8


def action(view: View, query: Query) -> Context:
    means = character(view.facts, view.me).means()
    return {
        "using": means.get(query.get("using", ""), means[ASPECT]),
        "clash": query.get("aim") in CLASHES,
        "strains": query.get("effort", "without effort") != "without effort"
        or query.get("spend", "0") != "0",
        "leaves": query.get("aim") in LEFT_BY_AIM,
        "dead": is_dead(view.facts, view.me),
        "guard": view.facts.one(shelves.GUARDS, view.me),
        "effects": view.facts.all(shelves.STANDING),
        "projects": view.facts.all(shelves.KNOWN_PROJECTS).values(),
        "stakes": view.facts.get(shelves.STAKES),
    }


def placing(view: View, query: Query) -> Context:
    waiting = awaiting_a_place(view)
    return {
        "scenes": scenes_elsewhere(view),
        "waiting": waiting,
        "names": listed(map(view.name, waiting)),
        "places": peopled_places(view),
    }


def scenes_elsewhere(view: View) -> list[Context]:
    """Each with the key of the place that it names, or else the makings of a new one.

    The GM is asked what a new place is like, unless it is a famous one.
    """
    keys = {fold(name): key for key, name in locations(view).items()}
    return [
        {
            "words": say_elsewhere(view, scene, astray),
            "who": astray,
            "where": keys.get(fold(scene.place)),
            "new": {"name": scene.place, "who": astray},
            "famous": usual_ground(scene.place) != Ground(),
        }
        for scene in scenes_of(view.facts, "scene").values()
        if (astray := [who for who in elsewhere(view, scene) if who in nobles(view)])
    ]


def in_the_fight(view: View) -> list[str]:
    """With those whom a waiting draft attacks, so that the GM can ask them before she rules."""
    involved = {*fights.fighters(view.facts), *_threatened(view)}
    return [who for who in nobles(view) if who in involved]


def _threatened(view: View) -> Iterator[str]:
    for deed in view.waiting:
        if isinstance(deed, AttackByTrump) and (call := view.facts.get(CONTACTS, deed.call)):
            yield from (call.other(who) for who in _doers(view, deed))
        if not isinstance(deed, Attempt | Judge):
            continue
        if deed.aim in CLASHES and deed.target:
            yield deed.target
        elif deed.aim in CLASHES or aim_in(deed.words) in CLASHES:
            by_gm = isinstance(deed, Judge)
            for who in _doers(view, deed):
                aim, target = likely_aim(view, who, Means(ASPECT, 0), deed, deed.target, by_gm)
                if aim in CLASHES:
                    yield target


def _doers(view: View, deed: Attempt | Judge | AttackByTrump) -> list[str]:
    if isinstance(deed, Judge):
        return [deed.who]
    return [who for who in nobles(view) if deed in view.acting_for(who).waiting]


def fight(view: View, query: Query) -> Context:
    fighters = in_the_fight(view)
    if len(fighters) > CARDS_AT_ONCE:
        fighters.sort(key=lambda who: not view.is_played(who))
    names = {who: view.name(who) for who in fighters}
    return {"fighters": listing(names, query, CARDS_AT_ONCE, str, "fighters"), "fighter": fighter}


def fighter(view: View, who: str) -> Context:
    """One card of the fight. Its panel calls this, so that it is redrawn only when it changes."""
    truth, me = view.facts, character(view.facts, who)
    guard, clash = truth.one(shelves.GUARDS, who), truth.get(shelves.FIGHTS, who)
    kept = truth.get(shelves.LASTING_SPENDS, who)
    notes = [
        "Dead." if is_dead(truth, who) else "",
        f"{kept.attribute} + {kept.points} for the whole fight, paid for." if kept else "",
        "Yet to say how they defend." if guard.asked else "",
        f"On guard, and {fights.describe_guard(guard)}." if guard.using and not guard.asked else "",
    ]
    used = me.using(clash.using) if clash else None
    bearing = (ASPECT, FORTUNE, used.attribute if used else "")
    return {
        "name": me.name,
        "notes": " ".join(filter(None, notes)),
        "gauges": [gauge for gauge in condition.gauges(view, who) if gauge.attribute in bearing],
        "wounds": condition.wound_tracks(view, who),
    }
