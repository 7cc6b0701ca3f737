"""The ledger, standing effects and places, projects, and the Gift calculator."""

from kolvir.base.words import with_sign
from kolvir.books.nobles.play import condition, shelves, standing_effects
from kolvir.books.nobles.play.character import locations, nobles
from kolvir.books.nobles.play.projects import StartProject, outlook
from kolvir.books.nobles.rules import gifts as prices
from kolvir.books.nobles.rules.attributes import ATTRIBUTES
from kolvir.books.nobles.sheet import SHEETS
from kolvir.books.nobles.tools import priced
from kolvir.core.facts import Impossible
from kolvir.core.forms import read_unfinished
from kolvir.core.listing import listing
from kolvir.core.screens import Context, Query
from kolvir.core.views import View

AT_ONCE, PLACES_AT_ONCE = 24, 12


def ledger(view: View, query: Query) -> Context:
    cast = nobles(view)
    if len(cast) > AT_ONCE:
        cast = dict(sorted(cast.items(), key=lambda pair: not view.is_played(pair[0])))
    names = listing(cast, query, AT_ONCE, str)
    return {
        "names": names,
        "people": [
            {
                "who": who,
                "name": name,
                "gauges": condition.gauges(view, who),
                "wounds": condition.wound_tracks(view, who),
                "remarks": condition.remarks(view, who),
                "codes": view.facts.need(SHEETS, who).codes,
            }
            for who, name in names.shown.items()
        ],
        "stakes": view.facts.get(shelves.STAKES),
    }


def effects(view: View, query: Query) -> Context:
    standing = view.facts.all(shelves.STANDING).items()
    described = {key: standing_effects.described(view, effect) for key, effect in standing}
    return {
        "places": listing(locations(view), query, PLACES_AT_ONCE, str, "places"),
        "effects": listing(described, query, AT_ONCE, str),
    }


def projects(view: View, query: Query) -> Context:
    plan, errors = read_unfinished(StartProject, query, who="", name="The project")
    try:
        planned = plan.planned(view.facts) if plan.who in nobles(view) else None
    except Impossible as error:
        planned, errors = None, [*errors, str(error)]
    return {
        "projects": listing(view.facts.all(shelves.PROJECTS), query, AT_ONCE, lambda one: one.name),
        "planned": planned,
        "outlook": lambda project: outlook(view.facts, project),
        "errors": errors,
    }


def gifts(view: View, query: Query) -> Context:
    usual = {"name": "This Gift", "level": 3, "activation": "voluntary", "flexibility": "limited"}
    gift, errors = read_unfinished(prices.Gift, query, **usual)
    tables = {
        "activation": prices.ACTIVATION,
        "reach": prices.REACH,
        "flexibility": prices.FLEXIBILITY,
    }
    return {
        "gift": gift,
        "errors": errors,
        "report": priced(gift),
        "attributes": ATTRIBUTES,
        "modifiers": {
            field: {word: f"{word.capitalize()} {with_sign(n)}" for word, n in table.items()}
            for field, table in tables.items()
        },
        "powers": {word: f"{word.capitalize()} ×{n}" for word, n in prices.MULTIPLIER.items()},
        "meaning": prices.MEANING,
    }
