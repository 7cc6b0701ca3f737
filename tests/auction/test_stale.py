"""Taps on an old screen at the auction, and what only the GM may grant after it."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.auction.auctioneer import (
    CallGoing,
    CallOffAuction,
    CloseBidding,
    OpenBids,
)
from kolvir.books.diceless.play.auction.bids import RaiseBid, SealBid, StandOnBid
from kolvir.books.diceless.play.auction.buy_ups import BuyUp, CloseBuying
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.play.auction.shelves import AUCTION
from kolvir.books.diceless.sheet import (
    ADVANCEMENT,
    SHEETS,
    Attribute,
    Character,
    Contribution,
    Power,
)
from kolvir.core.facts import Impossible
from kolvir.features.cast.sheet_edits import SubmitSheet
from tests.auction.looking import own_sheet, true
from tests.diceless.fighters import mentions
from tests.visiting import Parsed, Visitor

PSYCHE = {"attribute": "psyche"}


def on_screen(game, who, command):
    """The command as the button on that seat's page would send it."""
    forms = Parsed(Visitor(game, game.seat(who)).get("/").text).forms
    fields = next(form for form in forms if form.action.endswith(command.verb())).fields
    return command(**{name: word for name, word in fields if name in command.model_fields})


def test_a_sealed_bid_counts_in_its_bidders_total(started):
    game, cast = started
    game.act(cast.Ansel, SealBid(points=170, **PSYCHE))
    page = Parsed(Visitor(game, game.seat(cast.Ansel)).get("/").text).text
    assert "170 of 100" in page
    assert "Overspent" in page


def test_two_gms_who_call_together_call_once(started):
    game, _ = started
    game.gm(OpenBids(**PSYCHE))
    call = on_screen(game, None, CallGoing)
    game.gm(call)
    with pytest.raises(Refused):
        game.gm(call)
    assert game.truth.need(AUCTION).going == 1


def test_nobody_sells_or_stands_past_a_bid_that_they_have_not_seen(started):
    game, cast = started
    game.gm(OpenBids(**PSYCHE))
    sold, stand = on_screen(game, None, CloseBidding), on_screen(game, cast.Brisa, StandOnBid)
    game.act(cast.Ansel, RaiseBid(points=9, **PSYCHE))
    for who, command in ((None, sold), (cast.Brisa, stand)):
        with pytest.raises(Refused, match="changed"):
            game.send(who, command)
    game.gm(on_screen(game, None, CloseBidding))
    assert true(game, cast.Ansel, "psyche") == "9, 1st"


def test_calling_off_one_sale_does_not_call_off_the_next(started):
    game, _ = started
    key = game.send(None, CallOffAuction())
    game.gm(OpenBids(**PSYCHE))
    game.gm(CloseBidding(**PSYCHE))
    with pytest.raises(Impossible):
        game.accept(key)


def to_grant(game, who, **changes):
    before = game.truth.need(SHEETS, who)
    return game.book.needs_granting(before, before.but(**changes), game.view())


def test_a_buy_up_is_the_gms_to_grant_once_buy_ups_have_ended(sold):
    game, cast = sold
    assert not to_grant(game, cast.Delphine, warfare=Attribute(points=41))
    game.gm(CloseBuying())
    assert not to_grant(game, cast.Delphine, warfare=Attribute(points=33, rank=7), notes="Tall.")
    sent = own_sheet(game, cast.Delphine).but(warfare=Attribute(points=41))
    (warning,) = game.act(cast.Delphine, SubmitSheet(sheet=sent)).warnings
    assert mentions(warning, "Warfare", 33, 41)


def test_so_are_a_purchase_on_bad_stuff_and_a_claim_to_have_advanced(sold):
    game, cast = sold
    powers = (Power(name="Advanced Pattern"),)
    game.act(cast.Ansel, SubmitSheet(sheet=own_sheet(game, cast.Ansel).but(powers=powers)))
    assert to_grant(game, cast.Ansel, powers=(*powers, Power(name="Sorcery")))
    assert to_grant(game, cast.Ansel, contributions=(Contribution(name=ADVANCEMENT, returns=9),))


def test_so_is_a_contribution_that_a_first_sheet_prices_for_itself(invited):
    game, cast = invited
    sheet = Character(name="Ansel", contributions=(Contribution(name="Diary", returns=40),))
    (warning,) = game.act(cast.Ansel, SubmitSheet(sheet=sheet)).warnings
    assert mentions(warning, "Diary", 40, 10)


def test_a_table_of_bids_makes_no_twin_of_a_hidden_character_unwarned(invited):
    game, _ = invited
    game.add(Character(name="Dworkin"), played=False, hidden=True)
    assert "Dworkin" in str(game.gm(RecordBids(table="Name,Psyche\ndworkin,9\n")).warnings)


def test_a_sheet_sent_while_a_buy_up_waits_does_not_undo_it(sold):
    game, cast = sold
    buy_up = game.send(cast.Delphine, BuyUp(attribute="warfare", points=41))
    story = game.send(
        cast.Delphine, SubmitSheet(sheet=own_sheet(game, cast.Delphine).but(notes="Tall."))
    )
    game.accept(buy_up)
    game.accept(story)
    assert true(game, cast.Delphine, "warfare") == "41, rank 1.5"
