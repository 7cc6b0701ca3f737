from pathlib import Path
from types import SimpleNamespace

import pytest

from kolvir.books.diceless.play.auction.auctioneer import StartAuction
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.features.cast.invitations import InvitePlayer

BIDS = Path(__file__).parents[1] / "sheets/auction/bids.csv"


def _named(game):
    return SimpleNamespace(**{name: who for who, name in game.view().cast().items()})


@pytest.fixture
def invited(sitting):
    """Three players with seats and no sheets."""
    game = sitting("diceless")
    for name in ("Ansel", "Brisa", "Cormac"):
        game.gm(InvitePlayer(name=name))
    return game, _named(game)


@pytest.fixture
def started(invited):
    invited[0].gm(StartAuction())
    return invited


@pytest.fixture
def sold(sitting):
    """The auction of bids.csv, just ended."""
    game = sitting("diceless")
    game.gm(RecordBids(table=BIDS.read_text(encoding="utf-8")))
    return game, _named(game)
