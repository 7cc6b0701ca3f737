"""The ledger, standing effects and places, projects, and the Gift calculator."""

from collections.abc import Mapping

from kolvir.base.words import with_sign
from kolvir.books.nobles.play import condition, shelves, standing_effects
from kolvir.books.nobles.play.character import ground_of, locations, nobles
from kolvir.books.nobles.play.projects import StartProject, WorkOnProject, outlook
from kolvir.books.nobles.play.stamps import ledger_mark
from kolvir.books.nobles.play.surroundings import DescribePlace
from kolvir.books.nobles.rules import gifts as prices
from kolvir.books.nobles.rules.attributes import ATTRIBUTES
from kolvir.books.nobles.screens.unfinished import so_far
from kolvir.books.nobles.settings import SETTINGS
from kolvir.books.nobles.sheet import SHEETS
from kolvir.books.nobles.tools import priced
from kolvir.core.facts import Impossible
from kolvir.core.time import span
from kolvir.core.views import View

Query = Mapping[str, str]
Context = Mapping[str, object]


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
                "seen": ledger_mark(view.facts, who),
            }
            for who, name in nobles(view).items()
        ],
        "stakes": view.facts.get(shelves.STAKES),
        "tarot": view.facts.one(SETTINGS).tarot,
    }


def effects(view: View, query: Query) -> Context:
    return {
        "effects": {
            key: standing_effects.described(view, effect)
            for key, effect in view.facts.all(shelves.STANDING).items()
        },
        "places": [
            (key, name, ground_of(view.facts, key), DescribePlace(place=key).mark(view.facts))
            for key, name in locations(view).items()
        ],
    }


def projects(view: View, query: Query) -> Context:
    plan, errors = so_far(StartProject, query, who="", name="The project")
    try:
        planned = plan.planned(view.facts) if plan.who in nobles(view) else None
    except Impossible as error:
        planned, errors = None, [*errors, str(error)]
    return {
        "projects": [
            (key, project, WorkOnProject(project=key).mark(view.facts))
            for key, project in view.facts.all(shelves.PROJECTS).items()
        ],
        "planned": planned,
        "outlook": lambda project: outlook(view.facts, project),
        "errors": errors,
        "span": span,
    }


def gifts(view: View, query: Query) -> Context:
    usual = {"name": "This Gift", "level": 3, "activation": "voluntary", "flexibility": "limited"}
    gift, errors = so_far(prices.Gift, query, "", **usual)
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
