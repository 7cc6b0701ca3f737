"""A player's screen: how they stand, and what they try."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from kolvir.books.nobles import BOOK
from kolvir.books.nobles.actions import Care, Means
from kolvir.books.nobles.aims import CLASHES
from kolvir.books.nobles.attributes import ASPECT, FATAL_SPEND, SPENDS
from kolvir.books.nobles.play import fighting, shelves, things
from kolvir.books.nobles.play.aiming import AIMS
from kolvir.books.nobles.play.character import character, own_means
from kolvir.books.nobles.play.deed import LEAVES, SPEND_FOR
from kolvir.books.nobles.play.piles import kept_up, playable
from kolvir.books.nobles.sheet import SETTINGS
from kolvir.books.nobles.tarot import deck
from kolvir.core.acting import cannot_act
from kolvir.core.views import View
from kolvir.reading.words import capitalised, listed

CARES = {care: care.capitalize() for care in get_args(Care)}


@dataclass(frozen=True)
class Hand:
    """The Tarot cards that one Attribute or Gift can draw on."""

    attribute: str
    cards: dict[str, str]
    held: int
    playable: str
    fatal: int
    """So many of them would deal a Fatal Wound, or 0 if there are too few."""


def _hand(view: View, means: Means) -> Hand | None:
    settings = view.facts.one(SETTINGS)
    pile = view.facts.one(shelves.PILES, view.me).cards.get(means.attribute, ())
    if not (settings.tarot and pile):
        return None
    meanings, held = deck(settings), kept_up(view.facts, view.me, means.attribute)
    numbers = listed((str(n) for n in playable(held) if n <= len(pile)), "or") or "no"
    fatal = FATAL_SPEND - held if FATAL_SPEND - held <= len(pile) else 0
    return Hand(means.attribute, {c: meanings.get(c, "") for c in pile}, held, numbers, fatal)


def action(view: View, query: Mapping[str, str]) -> Mapping[str, object]:
    me, settings = character(view.facts, view.me), view.facts.one(SETTINGS)
    guard, options = view.facts.one(shelves.GUARDS, view.me), me.means()
    # Both forms have a field called `using`, and the query is that of the one last touched.
    defending, query = (query, {}) if query.get("_path") == "do/defend" else ({}, query)
    means = options.get(query.get("using", "")) or options[ASPECT]
    guarding = options.get(defending.get("using", guard.using)) or options[ASPECT]
    return {
        "asked": query,
        "alive": not cannot_act(BOOK, view, view.me),
        "tarot": settings.tarot,
        "in_numbers": settings.speech == "numbers",
        "means": own_means(view),
        "using": means,
        "aims": AIMS,
        "cares": CARES,
        "efforts": {effort: capitalised(effort) for effort in SPEND_FOR},
        "spends": SPENDS,
        "hand": _hand(view, means),
        "guard_hand": _hand(view, guarding),
        "effects": view.facts.all(shelves.STANDING),
        "stores": things.places_to_hang(me),
        "undertakings": view.facts.all(shelves.UNDERTAKINGS).values(),
        "clash": query.get("aim") in CLASHES,
        "guard": guard,
        "guarding": guarding.name,
        "leaves": query.get("aim") in LEAVES,
        "fighting": fighting.EaseOff.offered(view),
        "helping": view.facts.get(shelves.OFFERS, view.me) is not None,
        "stakes": view.facts.get(shelves.STAKES),
    }
