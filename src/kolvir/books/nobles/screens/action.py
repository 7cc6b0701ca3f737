"""A player's screen: how they stand, and what they try."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from kolvir.base.words import capitalised, listed
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play import creations, fights, shelves
from kolvir.books.nobles.play.action_plan import AIMS
from kolvir.books.nobles.play.character import Character, character, own_means
from kolvir.books.nobles.play.deed import LEFT_BY_AIM, SPEND_FOR
from kolvir.books.nobles.play.feat_points import kept_up, playable_counts
from kolvir.books.nobles.rules.actions import Care
from kolvir.books.nobles.rules.aims import CLASHES
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND, SPENDS
from kolvir.books.nobles.rules.tarot import deck
from kolvir.books.nobles.settings import SETTINGS
from kolvir.core.acting import cannot_act
from kolvir.core.views import View

CARES = {care: care.capitalize() for care in get_args(Care)}


@dataclass(frozen=True)
class Hand:
    """The Tarot cards of one pool."""

    attribute: str
    means: dict[str, str]
    """The labels of the Attribute and the Gifts that draw on it."""
    cards: dict[str, str]
    held: int
    playable: str
    fatal: int
    """So many of them would deal a Fatal Wound, or 0 if there are too few."""


def _hands(view: View, me: Character) -> dict[str, Hand]:
    settings, hands = view.facts.one(SETTINGS), {}
    piles = view.facts.one(shelves.PILES, view.me).cards if settings.tarot else {}
    meanings = deck(settings)
    for attribute, pile in piles.items():
        held = kept_up(view.facts, view.me, attribute)
        means = {name: m.label for name, m in me.means().items() if m.attribute == attribute}
        numbers = listed((str(n) for n in playable_counts(held) if n <= len(pile)), "or") or "no"
        fatal = FATAL_SPEND - held if FATAL_SPEND - held <= len(pile) else 0
        if pile and means:
            cards = {card: meanings.get(card, "") for card in pile}
            hands[attribute] = Hand(attribute, means, cards, held, numbers, fatal)
    return hands


def action(view: View, query: Mapping[str, str]) -> Mapping[str, object]:
    me, settings = character(view.facts, view.me), view.facts.one(SETTINGS)
    means = me.means().get(query.get("using", "")) or me.means()[ASPECT]
    hands, guard = _hands(view, me), view.facts.one(shelves.GUARDS, view.me)
    return {
        "query": query,
        "alive": not cannot_act(BOOK, view, view.me),
        "in_numbers": settings.speech == "numbers",
        "means": own_means(view),
        "using": means,
        "aims": AIMS,
        "cares": CARES,
        "efforts": {effort: capitalised(effort) for effort in SPEND_FOR},
        "spends": SPENDS,
        "hand": hands.get(means.attribute),
        "hands": hands.values(),
        "effects": view.facts.all(shelves.STANDING),
        "stores": creations.places_to_hang(me),
        "undertakings": view.facts.all(shelves.KNOWN_PROJECTS).values(),
        "clash": query.get("aim") in CLASHES,
        "guard": guard,
        "guarding": guard.using or ASPECT,
        "leaves": query.get("aim") in LEFT_BY_AIM,
        "fighting": fights.EaseOff.offered(view),
        "helping": view.facts.get(shelves.OFFERS, view.me) is not None,
        "stakes": view.facts.get(shelves.STAKES),
    }
