"""Dealing ratings within the bands that a writer has chosen."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from kolvir.books.rgb.rules.cards import NUMBERS, Attribute, Band, Card
from kolvir.books.rgb.sheet import Character
from kolvir.core.blocks import Grid


def deal(sheets: Sequence[Character], seed: int, *, keep: bool = False) -> list[Character]:
    """The same cast in the same order, with the same ratings for a seed however it is sorted.

    Each band of each attribute is a suit of nine cards, and a second deck is opened only when
    the first is used up. Kings and Jokers stay, and with `keep` so do all written ratings.
    """
    dealt = list(sheets)
    by_name = sorted(range(len(sheets)), key=lambda place: sheets[place].name)
    for attribute in Attribute:
        for band in Band:
            shuffler = Random(f"{seed}/{attribute}/{band}")
            cards = {place: sheets[place].card(attribute) for place in by_name}
            cards = {p: card for p, card in cards.items() if card.band is band and not card.is_face}
            out = Counter(card.rating for card in cards.values() if keep and card.rating)
            waiting = [place for place, card in cards.items() if not (keep and card.rating)]
            # Drawn by random() alone, the one method whose sequence Python promises to keep.
            for place in sorted(waiting, key=lambda _: shuffler.random()):
                fewest = min(out[rating] for rating in NUMBERS)
                left = [rating for rating in NUMBERS if out[rating] == fewest]
                rating = left[int(shuffler.random() * len(left))]
                out[rating] += 1
                dealt[place] = dealt[place].but(**{attribute.value: Card(band=band, rating=rating)})
    return dealt


def dealt_cards(cast: Sequence[Character], seed: int) -> Grid:
    rows = [(sheet.name, *map(str, sheet.cards.values())) for sheet in cast]
    return Grid(("Name", *(attribute.title() for attribute in Attribute)), rows, f"Seed {seed}")
