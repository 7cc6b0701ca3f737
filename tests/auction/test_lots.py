"""Offices and other lots. Every bid is spent, as for an attribute."""

import json

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless import BOOK
from kolvir.books.diceless.check import stuff
from kolvir.books.diceless.play.auction.auctioneer import CloseBidding, OpenBids, StartAuction
from kolvir.books.diceless.play.auction.bids import RaiseBid, SealBid
from kolvir.books.diceless.play.auction.buy_ups import CorrectBid
from kolvir.books.diceless.play.auction.lots import OfferLots, WithdrawLot
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.play.auction.shelves import AUCTION, BUYING, spent_and_budget
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS, LotBid
from kolvir.cli import main
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet

KEEPER = "Keeper of the Jewel"
TABLE = f"Name,Psyche,{KEEPER}\nAnsel,10,7\nBrisa,,9\n"


def sell(game, lot, bids, calls=None):
    for who, points in bids.items():
        game.act(who, SealBid(attribute=lot, points=points))
    game.gm(OpenBids(attribute=lot))
    game.gm(CloseBidding(attribute=lot), calls)


def held(game, who):
    """The bids and the Stuff of the true sheet, which its owner's copy must match."""
    sheet = game.truth.need(SHEETS, who)
    assert game.view(who).facts.need(SHEETS, who).lots == sheet.lots
    return [(bid.cost, bid.outbid) for bid in sheet.lots], stuff(sheet, Settings())


@pytest.fixture
def keeper(invited):
    game, cast = invited
    game.gm(StartAuction(lots=(KEEPER,), only_lots=True))
    return game, cast


def test_lots_follow_the_attributes_and_every_bidder_pays(invited):
    game, cast = invited
    game.gm(StartAuction(lots=(KEEPER, "Regent")))
    for name in ATTRIBUTES:
        sell(game, name, {cast.Ansel: 5})
    game.act(cast.Ansel, SealBid(attribute=KEEPER, points=7))
    game.gm(OpenBids(attribute=KEEPER))
    game.act(cast.Brisa, RaiseBid(attribute=KEEPER, points=9))
    game.gm(CloseBidding(attribute=KEEPER))
    assert held(game, cast.Ansel) == ([(7, True)], 100 - 20 - 7)
    assert held(game, cast.Brisa) == ([(9, False)], 100 - 9)
    assert spent_and_budget(game.view(cast.Ansel), cast.Ansel) == (27, 100)
    with pytest.raises(Refused, match=KEEPER):
        game.act(cast.Ansel, RaiseBid(attribute=KEEPER, points=10))
    sell(game, "Regent", {})
    assert game.truth.get(BUYING) and not game.truth.get(AUCTION)


@pytest.mark.parametrize("settled", [False, True])
def test_a_tie_is_shared_unless_the_gm_settles_it(keeper, settled):
    game, cast = keeper
    sell(
        game,
        KEEPER,
        {cast.Ansel: 4, cast.Brisa: 4},
        {f"tie-{KEEPER}": cast.Brisa} if settled else None,
    )
    assert (held(game, cast.Ansel), held(game, cast.Brisa)) == (
        ([(4, settled)], 96),
        ([(4, False)], 96),
    )
    assert not game.truth.get(BUYING)


def test_a_corrected_bid_moves_the_office_and_the_points(keeper):
    game, cast = keeper
    sell(game, KEEPER, {cast.Ansel: 4, cast.Brisa: 40})
    game.gm(CorrectBid(who=cast.Brisa, attribute=KEEPER, points=0))
    assert (held(game, cast.Ansel), held(game, cast.Brisa)) == (([(4, False)], 96), ([], 100))


def test_a_sheet_can_neither_shed_a_bid_nor_claim_an_office(keeper):
    game, cast = keeper
    sell(game, KEEPER, {cast.Ansel: 4, cast.Brisa: 6})
    sheet = game.truth.need(SHEETS, cast.Ansel)
    for lots in ((), (LotBid(name=KEEPER, cost=4),), (*sheet.lots, LotBid(name=KEEPER, cost=0))):
        with pytest.raises(Refused):
            game.act(cast.Ansel, SubmitSheet(sheet=sheet.but(lots=lots)))
    game.gm(EditSheet(who=cast.Ansel, sheet=sheet.but(lots=(), notes="From an older file")))
    assert held(game, cast.Ansel) == ([(4, True)], 96)


def test_lots_are_named_once_and_withdrawn_until_their_bidding_begins(keeper):
    game, _ = keeper
    for refused in (
        OfferLots(lots=("psyche",)),
        OfferLots(lots=(KEEPER.upper(),)),
        WithdrawLot(lot=KEEPER),
    ):
        with pytest.raises(Refused):
            game.gm(refused)
    game.gm(OfferLots(lots=("Regent", "Admiral")))
    game.gm(WithdrawLot(lot="Regent"))
    sell(game, KEEPER, {})
    assert game.truth.need(AUCTION).attribute == "Admiral"


def test_a_table_of_final_bids_sells_the_lots_and_the_print_lists_them(invited):
    game, cast = invited
    game.gm(OfferLots(lots=(KEEPER,)))
    game.gm(RecordBids(table=TABLE))
    assert held(game, cast.Ansel) == ([(7, True)], 83)
    (paper,) = BOOK.papers(game.view(cast.Cormac))["The public ladders"]()
    lots, spent = paper.blocks[-2:]
    assert lots.rows == [(KEEPER, "Brisa", "Brisa 9, Ansel 7")]
    assert spent.rows == [("Ansel", "17"), ("Brisa", "9")]


def test_the_command_line_reads_a_lots_column_only_when_asked(tmp_path, capsys):
    (tmp_path / "bids.csv").write_text(TABLE, encoding="utf-8")

    def run(*options):
        assert main(["auction", str(tmp_path / "bids.csv"), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    plain, with_lot = run(), run("--lot", KEEPER)
    assert (list(plain), plain["spent"]) == (["ladders", "spent"], {"Ansel": 10, "Brisa": 0})
    assert with_lot["spent"] == {"Ansel": 17, "Brisa": 9}
    assert with_lot["lots"][KEEPER][0] == {"rank": 1, "points": 9, "names": ["Brisa"]}


def test_the_draft_of_a_sale_lists_no_other_lot(invited):
    game, cast = invited
    game.gm(StartAuction(lots=(KEEPER, "Regent", "Admiral"), only_lots=True))
    for who in (cast.Ansel, cast.Brisa):
        game.act(who, SealBid(attribute=KEEPER, points=7))
    game.gm(OpenBids(attribute=KEEPER))
    key = game.send(None, CloseBidding(attribute=KEEPER))
    listed = " ".join(line.words for line in game.table.drafts()[key].lines)
    assert f"{KEEPER} goes to" in listed and "Admiral" not in listed
