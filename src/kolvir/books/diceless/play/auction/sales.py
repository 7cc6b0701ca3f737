"""What a live auction, a table of final bids and a correction share: a sale, and the news of it."""

from collections.abc import Mapping

from kolvir.base.words import listed
from kolvir.books.diceless.play.auction.lots import sell_lot
from kolvir.books.diceless.play.auction.sheet_ranks import sell_attribute
from kolvir.books.diceless.play.auction.shelves import BUYING, Buying
from kolvir.books.diceless.rules.ladders import Ladder
from kolvir.books.diceless.sheet import ATTRIBUTES, ordinal
from kolvir.core.drafts import Draft
from kolvir.core.views import EVERYONE


def announce(draft: Draft, words: str) -> None:
    """Tells everyone. The first thing announced is the ruling's headline."""
    draft.headline = draft.headline or words
    draft.tell(EVERYONE, words)


def read_out(draft: Draft, ladder: Ladder) -> str:
    """`1st Ansel, 52; 2nd Brand and Cora, 30`."""
    rungs = [
        f"{ordinal(rank)} {listed(draft.name_for(EVERYONE, who) for who in rung.holders)}, "
        f"{rung.points}"
        for rank, rung in enumerate(ladder.rungs, 1)
    ]
    return "; ".join(rungs) or "nobody bid"


def sell(draft: Draft, name: str, bids: Mapping[str, int], afresh: bool) -> None:
    """Puts the final bids for an attribute or a lot on their bidders' sheets."""
    if name in ATTRIBUTES:
        sell_attribute(draft, name, bids, afresh)
    else:
        announce(draft, sell_lot(draft, name, bids))


def open_buying(draft: Draft) -> None:
    draft.publish(BUYING, Buying())
    announce(draft, "You may now buy up in secret, or sell down where you did not bid.")
