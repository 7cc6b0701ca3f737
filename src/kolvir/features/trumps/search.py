"""Trumps in search: a player's own cards, or for the GM who holds each."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from kolvir.base.words import listed
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts
from kolvir.core.rulebook import AnyBook
from kolvir.core.search import Hit, Ranked, SearchTerms
from kolvir.core.search_index import indexed
from kolvir.core.time import PLACES
from kolvir.core.views import Role, View, bare_view
from kolvir.features.trumps.decks import deck_of, subjects


def hits(book: AnyBook, view: View, terms: SearchTerms) -> Iterable[Hit]:
    if view.is_gm:
        return Ranked(_held(book, view, terms))
    return _own(book, view.me, view.facts) if view.me else ()


# A book may read any shelf for a deck, so these are kept only until the next change of facts.
@lru_cache(maxsize=8)
def _own(book: AnyBook, who: str, facts: Facts) -> list[Hit]:
    return [
        Hit(
            f"Trump of {card.name}",
            "In your deck.",
            "deck",
            {"cards-at": subject},
            f"card-{subject}",
        )
        for subject, card in deck_of(book, bare_view(Role.PLAYER, facts, who)).items()
    ]


@lru_cache(maxsize=2)
def _holders(book: AnyBook, cast: tuple[tuple[str, Facts], ...]) -> dict[str, list[str]]:
    holders: dict[str, list[str]] = {}
    for who, facts in cast:
        for subject in deck_of(book, bare_view(Role.PLAYER, facts, who)):
            holders.setdefault(subject, []).append(who)
    return holders


@indexed(CAST, PLACES)
def _cards(view: View) -> Iterator[Hit]:
    for subject, card in subjects(view).items():
        yield Hit(f"Trump of {card.name}", "", "decks", anchor=subject)


def _held(book: AnyBook, view: View, terms: SearchTerms) -> Iterator[Hit]:
    holders, names = None, view.cast()
    for card in _cards(view, terms):
        if holders is None:
            holders = _holders(book, tuple((who, view.of(who).facts) for who in names))
        if held := holders.get(card.anchor):
            yield Hit(card.title, f"Held by {listed([names[who] for who in held])}.", "decks")
