"""A player's screen: how they stand, and what they try."""

from collections.abc import Mapping
from typing import get_args

from kolvir.books.nobles.actions import Care
from kolvir.books.nobles.attributes import ASPECT, SPENDS
from kolvir.books.nobles.play import fighting, shelves
from kolvir.books.nobles.play.character import can_act, character, own_means
from kolvir.books.nobles.play.deed import CLASHES, SPEND_FOR, Aim
from kolvir.books.nobles.sheet import SETTINGS
from kolvir.books.nobles.tarot import deck
from kolvir.core.views import View
from kolvir.reading.words import capitalised

AIMS = {aim: aim.capitalize() for aim in get_args(Aim)}
CARES = {care: care.capitalize() for care in get_args(Care)}


def action(view: View, query: Mapping[str, str]) -> Mapping[str, object]:
    me, settings = character(view.facts, view.me), view.facts.one(SETTINGS)
    means = me.means().get(query.get("using", "")) or me.means()[ASPECT]
    piles = view.facts.one(shelves.PILES, view.me).cards if settings.tarot else {}
    meanings, guard = deck(settings), view.facts.one(shelves.GUARDS, view.me)
    return {
        "query": query,
        "alive": can_act(view),
        "in_numbers": settings.speech == "numbers",
        "means": own_means(view),
        "using": means,
        "aims": AIMS,
        "cares": CARES,
        "efforts": {effort: capitalised(effort) for effort in SPEND_FOR},
        "spends": SPENDS,
        "pile": {card: meanings.get(card, "") for card in piles.get(means.attribute, ())},
        "aspect_pile": {card: meanings.get(card, "") for card in piles.get(ASPECT, ())},
        "effects": view.facts.all(shelves.STANDING),
        "undertakings": view.facts.all(shelves.UNDERTAKINGS).values(),
        "clash": query.get("aim") in CLASHES,
        "guard": guard,
        "guarding": guard.using or ASPECT,
        "fighting": fighting.EaseOff.offered(view),
        "helping": view.facts.get(shelves.OFFERS, view.me) is not None,
        "stakes": view.facts.get(shelves.STAKES),
    }
