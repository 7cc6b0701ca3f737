"""The two-worlds walk, begun where the demo never is, and kept mostly to these commands."""

import os
from random import Random

import pytest

from kolvir.books.diceless import BOOK
from kolvir.books.diceless.play.auction.auctioneer import StartAuction
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.play.wish_lists import AskForWishLists
from tests.monkey import Monkey
from tests.two_worlds import TwoWorlds

TOPICS = {"auction", "wish_lists", "awards"}
VERBS = {one.verb() for one in BOOK.commands() if TOPICS & set(one.__module__.split("."))}
FINAL_BIDS = "Name,Psyche,Strength,Endurance,Warfare\nAnsel,3,,2,9\nMirelle,3,8,,4\nDara,1,,,\n"
OPENINGS = {
    "bidding": [StartAuction(hours=100)],
    "afterwards": [RecordBids(table=FINAL_BIDS), AskForWishLists()],
}


class Bidder(Monkey):
    def _rarest(self, things, verb):
        ours = [thing for thing in things if verb(thing) in VERBS - {"call-off-auction"}]
        return super()._rarest(ours if ours and self.random.random() < 0.8 else things, verb)


@pytest.mark.parametrize("seed", range(int(os.environ.get("KOLVIR_WALKS", "1"))))
@pytest.mark.parametrize("opening", OPENINGS)
def test_a_player_gets_the_same_bytes_from_both_worlds(sitting, tmp_path, opening, seed):
    game = sitting("diceless", demo=True)
    for command in OPENINGS[opening]:
        game.gm(command)
    walk = TwoWorlds(game, game.twin(tmp_path), Random(seed))
    walk.monkey = Bidder(game.book, walk.random)
    walk.play(60)
    assert len(walk.ruled & VERBS) >= 4
