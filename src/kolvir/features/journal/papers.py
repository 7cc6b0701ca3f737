"""The evenings as a volume of the chronicle."""

from collections.abc import Iterator

from kolvir.core.blocks import Block, Paper, Text
from kolvir.core.views import View
from kolvir.features.journal.shelves import (
    PIECES,
    RECAPS,
    SHARED_PIECES,
    asides_of,
    credited,
    evenings_in,
    heading,
    pieces_in,
)
from kolvir.features.pages.prose import plain_text

EVENINGS_TITLE = "The evenings"


def has_journal(view: View) -> bool:
    return any(view.facts.all(shelf) for shelf in (RECAPS, PIECES, SHARED_PIECES))


def the_evenings(campaign: str, view: View) -> Paper:
    """Each recap as it stands, and after it what this view can read of that evening."""
    return Paper(EVENINGS_TITLE, _blocks(view), campaign)


def _blocks(view: View) -> Iterator[Block]:
    pieces = pieces_in(view).values()
    keys = {*evenings_in(view), *(piece.evening for piece in pieces)}
    for key in sorted(keys, key=lambda key: int(key or 0)):
        if recap := view.facts.get(RECAPS, key):
            yield Text(plain_text(recap.text), heading(view, key))
        for who, words in asides_of(view, key).items():
            yield Text(f"For {view.name(who)} alone: {plain_text(words)}")
        for piece in (one for one in pieces if one.evening == key):
            yield Text(
                plain_text(piece.text) or "A picture, under Evenings.", credited(view, piece)
            )
