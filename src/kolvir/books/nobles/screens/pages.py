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
from kolvir.core.screens import Context, Query
from kolvir.core.time import span
from kolvir.core.views import View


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
    }


def effects(view: View, query: Query) -> Context:
    return {
        "places": locations(view),
        "effects": {
            key: standing_effects.described(view, effect)
            for key, effect in view.facts.all(shelves.STANDING).items()
        },
    }


def projects(view: View, query: Query) -> Context:
    plan, errors = read_unfinished(StartProject, query, who="", name="The project")
    try:
        planned = plan.planned(view.facts) if plan.who in nobles(view) else None
    except Impossible as error:
        planned, errors = None, [*errors, str(error)]
    return {
        "projects": view.facts.all(shelves.PROJECTS),
        "planned": planned,
        "outlook": lambda project: outlook(view.facts, project),
        "errors": errors,
        "span": span,
    }


def gifts(view: View, query: Query) -> Context:
    usual = {"name": "This Gift", "level": 3, "activation": "voluntary", "flexibility": "limited"}
    gift, errors = read_unfinished(prices.Gift, query, **usual)
    tables = {"activation": prices.ACTIVATION, "reach": prices.REACH}
    tables["flexibility"] = prices.FLEXIBILITY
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
