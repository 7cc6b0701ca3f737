"""The deeds of a character's powers: under a player's moves, and a tap from the GM's table."""

from kolvir.books.diceless.play.condition import sheet_of
from kolvir.books.diceless.play.powers.destinations import believed_place, destinations
from kolvir.books.diceless.play.powers.prompts import TRAVEL
from kolvir.books.diceless.sheet import SHEETS
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, derived_from
from kolvir.core.names import name_key
from kolvir.core.screens import Context, Query
from kolvir.core.views import View

VERBS = (
    *("hellride", "shift-shadow", "travel-by-logrus", "cast-spell", "prepare", "release-power"),
    *("speak-power-word", "change-shape", "conjure", "paint-trump", "walk-pattern"),
)
"""The likeliest first."""


@derived_from(CAST, SHEETS)
def adepts(facts: Facts) -> dict[str, str]:
    """The names of those in play who have a power, by id: the players first, and then A to Z."""
    sheets = facts.all(SHEETS)
    able = [
        (not member.played, member.name.casefold(), who, member.name)
        for who, member in facts.all(CAST).items()
        if not member.retired and who in sheets and sheets[who].known_powers
    ]
    return {who: name for *_, who, name in sorted(able)}


def has_powers(view: View) -> bool:
    return bool(view.cast() if view.is_gm else sheet_of(view, view.me).known_powers)


def for_page(view: View, query: Query) -> Context:
    """The GM's is for whichever character she has picked. The deed asked for comes first."""
    who, deed = query.get("who", ""), query.get("deed", "")
    actor = who if view.is_gm and who in view.cast() else None
    own = view.acting_for(actor) if actor else view
    here = name_key(believed_place(own))
    known = own.worked_out(destinations) if own.me else {}
    return {
        "actor": actor,
        "deed": deed,
        "verbs": sorted(VERBS, key=lambda verb: verb != deed),
        "travel": [command.verb() for command in TRAVEL],
        "places": [name for name in known if name_key(name) != here],
    }
