"""The ledger, standing effects and places, projects, and the Gift calculator."""

from collections.abc import Mapping

from kolvir.books.nobles import gifts as prices
from kolvir.books.nobles.attributes import ATTRIBUTES
from kolvir.books.nobles.calculator import priced
from kolvir.books.nobles.play import condition, shelves, standing
from kolvir.books.nobles.play.character import ground_of, locations, nobles
from kolvir.books.nobles.play.projects import StartProject, outlook, time_to_finish
from kolvir.books.nobles.screens.unfinished import so_far
from kolvir.books.nobles.sheet import SETTINGS, SHEETS
from kolvir.core.time import DAY, HOUR, WEEK, span
from kolvir.core.views import View
from kolvir.reading.words import with_sign

Query = Mapping[str, str]
Context = Mapping[str, object]

MOST_UNITS = 999


def ledger(view: View, query: Query) -> Context:
    return {
        "people": [
            {
                "who": who,
                "name": name,
                "gauges": condition.gauges(view, who),
                "wounds": condition.wound_tracks(view, who),
                "remarks": condition.remarks(view, who),
                "codes": view.facts.need(SHEETS, who).codes,
            }
            for who, name in nobles(view).items()
        ],
        "stakes": view.facts.get(shelves.STAKES),
        "tarot": view.facts.one(SETTINGS).tarot,
    }


def effects(view: View, query: Query) -> Context:
    return {
        "effects": {
            key: standing.described(view, effect)
            for key, effect in view.facts.all(shelves.STANDING).items()
        },
        "places": [
            (key, name, ground_of(view.facts, key)) for key, name in locations(view).items()
        ],
    }


def projects(view: View, query: Query) -> Context:
    plan, slips = so_far(StartProject, query, who="", name="The project")
    return {
        "projects": [
            (key, project, _stretch(time_to_finish(view.facts, project)))
            for key, project in view.facts.all(shelves.PROJECTS).items()
        ],
        "planned": plan.planned(view.facts) if plan.who in nobles(view) else None,
        "outlook": lambda project: outlook(view.facts, project),
        "slips": slips,
        "span": span,
    }


def _stretch(minutes: int) -> dict[str, object]:
    """At least so much time, as “Let time pass” asks for it."""
    units = (("weeks", WEEK), ("days", DAY), ("hours", HOUR))
    unit, size = next((each for each in units if minutes % each[1] == 0), units[-1])
    if minutes > MOST_UNITS * size:
        unit, size = units[0]
    return {"amount": min(max(-(-minutes // size), 1), MOST_UNITS), "unit": unit}


def gifts(view: View, query: Query) -> Context:
    usual = {"name": "This Gift", "level": 3, "activation": "voluntary", "flexibility": "limited"}
    gift, slips = so_far(prices.Gift, query, "", **usual)
    tables = {"activation": prices.ACTIVATION, "reach": prices.REACH}
    tables["flexibility"] = prices.FLEXIBILITY
    return {
        "gift": gift,
        "slips": slips,
        "report": priced(gift),
        "attributes": ATTRIBUTES,
        "modifiers": {
            field: {word: f"{word.capitalize()} {with_sign(n)}" for word, n in table.items()}
            for field, table in tables.items()
        },
        "powers": {word: f"{word.capitalize()} ×{n}" for word, n in prices.MULTIPLIER.items()},
        "meaning": prices.MEANING,
    }
