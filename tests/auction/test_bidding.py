from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.auction.auctioneer import (
    AdmitBidder,
    CallGoing,
    CallOffAuction,
    CloseBidding,
    OpenBids,
    SetAuctionDeadline,
    StartAuction,
    StrikeBid,
)
from kolvir.books.diceless.play.auction.bids import RaiseBid, SealBid, StandOnBid
from kolvir.books.diceless.play.auction.shelves import AUCTION, BUYING, SEALED_BIDS
from kolvir.books.diceless.sheet import Attribute, Character, Level
from kolvir.core.views import EVERYONE
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.sheet_edits import EditSheet
from tests.auction.looking import all_seen, known, own_sheet, public, true
from tests.diceless.fighters import mentions
from tests.visiting import Parsed, Visitor

HOUR = 3600
PSYCHE = {"attribute": "psyche"}


def seal(game, who, points, attribute="psyche"):
    return game.act(who, SealBid(attribute=attribute, points=points))


def bid(game, who, points):
    return game.act(who, RaiseBid(attribute="psyche", points=points))


def auction(game):
    return game.truth.need(AUCTION)


@pytest.fixture
def opened(started):
    game, cast = started
    seal(game, cast.Ansel, 10)
    seal(game, cast.Brisa, 15)
    game.gm(OpenBids(**PSYCHE))
    return started


def test_every_bid_lands_on_a_sheet_that_did_not_exist(opened):
    game, cast = opened
    bid(game, cast.Ansel, 20)
    game.gm(CloseBidding(**PSYCHE))
    assert public(game, "psyche") == [(20, "Ansel"), (15, "Brisa")]
    for look in (true, known):
        found = [look(game, who, "psyche") for who in (cast.Ansel, cast.Brisa, cast.Cormac)]
        assert found == ["20, 1st", "15, 2nd", "Amber"]


def test_the_attributes_are_sold_in_order_and_then_the_buying_opens(started):
    game, _ = started
    for attribute in ("psyche", "strength", "endurance", "warfare"):
        assert (auction(game).attribute, auction(game).stage) == (attribute, "sealed")
        assert game.truth.get(BUYING) is None
        game.gm(OpenBids(attribute=attribute))
        game.gm(CloseBidding(attribute=attribute))
    assert game.truth.get(AUCTION) is None
    assert game.truth.get(BUYING) is not None


def test_equal_bids_share_a_rung_and_leave_no_gap(opened):
    game, cast = opened
    assert mentions(bid(game, cast.Ansel, 15).headline, "Ansel", 15, "Psyche", "1st", "Brisa")
    bid(game, cast.Cormac, 3)
    game.gm(CloseBidding(**PSYCHE))
    assert public(game, "psyche") == [(15, "Brisa", "Ansel"), (3, "Cormac")]
    assert true(game, cast.Ansel, "psyche") == "15, 1st"
    assert true(game, cast.Cormac, "psyche") == "3, 2nd"


def test_a_sealed_bid_can_be_changed_until_it_is_opened(started):
    game, cast = started
    seal(game, cast.Ansel, 40)
    seal(game, cast.Ansel, 4)
    game.gm(OpenBids(**PSYCHE))
    assert auction(game).highest_bids == {cast.Ansel: 4}
    assert not game.view(cast.Ansel).facts.all(SEALED_BIDS)
    with pytest.raises(Refused, match="opened"):
        seal(game, cast.Ansel, 9)


def test_two_worlds_that_differ_in_a_sealed_bid_look_the_same_to_others(started, tmp_path):
    game, cast = started
    twin = game.twin(tmp_path)
    seal(game, cast.Ansel, 137)
    seal(twin, cast.Ansel, 0)
    for seat in game.table.state.open_seats()[1:]:
        first, second = (Visitor(world, seat).get().text for world in (game, twin))
        same = all_seen(game, seat.audience) == all_seen(twin, seat.audience)
        assert (first == second) == same == (seat.character != cast.Ansel)


def test_a_mistaken_bid_is_struck_though_others_have_followed(opened):
    game, cast = opened
    bid(game, cast.Ansel, 200)
    bid(game, cast.Cormac, 12)
    bid(game, cast.Brisa, 21)
    ruling = game.gm(StrikeBid(bid="psyche 2"))
    assert mentions(ruling.headline, "Ansel", 200, 10)
    assert auction(game).highest_bids[cast.Ansel] == 10
    with pytest.raises(Refused):
        game.gm(StrikeBid(bid="psyche 2"))
    bid(game, cast.Ansel, 20)
    game.gm(CloseBidding(**PSYCHE))
    assert public(game, "psyche") == [(21, "Brisa"), (20, "Ansel"), (12, "Cormac")]


def test_the_gm_bids_for_an_absent_player(started):
    game, cast = started
    game.gm(SealBid(**PSYCHE, points=8), actor=cast.Cormac)
    assert mentions(game.story(cast.Cormac)[-1], "GM", 8, "Psyche")
    game.gm(OpenBids(**PSYCHE))
    with pytest.raises(Refused, match=r"8.*9"):
        game.gm(RaiseBid(**PSYCHE, points=8), actor=cast.Cormac)
    game.gm(RaiseBid(**PSYCHE, points=9), actor=cast.Cormac)
    assert auction(game).highest_bids == {cast.Cormac: 9}


def test_a_bid_meant_for_one_attribute_never_lands_on_the_next(opened):
    game, cast = opened
    game.gm(CloseBidding(**PSYCHE))
    game.gm(OpenBids(attribute="strength"))
    with pytest.raises(Refused, match=r"Strength.*Psyche"):
        bid(game, cast.Ansel, 30)
    with pytest.raises(Refused, match=r"Strength.*Psyche"):
        game.gm(CloseBidding(**PSYCHE))


def test_a_bid_starts_the_auctioneers_count_again(opened):
    game, cast = opened

    def call():
        headline = game.gm(CallGoing(**PSYCHE)).headline
        return auction(game).going, "twice" in headline

    assert [call(), call()] == [(1, False), (2, True)]
    bid(game, cast.Cormac, 1)
    assert call() == (1, False)


def test_bids_at_the_same_moment_all_land_in_the_order_that_everyone_is_told(opened):
    game, cast = opened
    bidders = {cast.Ansel: "Ansel", cast.Brisa: "Brisa", cast.Cormac: "Cormac"}
    together = Barrier(len(bidders))

    def send(who):
        together.wait(10)
        return game.table.submit(game.seat(who), RaiseBid(**PSYCHE, points=30))

    with ThreadPoolExecutor(len(bidders)) as pool:
        assert all(pool.map(send, bidders))
    order = [bidders[one.who] for one in auction(game).bids if one.points == 30]
    assert sorted(order) == ["Ansel", "Brisa", "Cormac"]
    for audience in (EVERYONE, *bidders):
        assert [words.split()[0] for words in game.story(audience)[-3:]] == order


def test_a_resent_bid_counts_once_even_after_it_is_struck(opened):
    game, cast = opened
    phone = Visitor(game, game.seat(cast.Cormac))
    form = {**PSYCHE, "points": "50", "_turn": "0"}
    assert [phone.post("/do/raise-bid", form).status_code for _ in range(2)] == [200, 200]
    assert [one.points for one in auction(game).bids] == [10, 15, 50]
    game.gm(StrikeBid(bid="psyche 2"))
    phone.post("/do/raise-bid", form)
    assert cast.Cormac not in auction(game).highest_bids


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2o", "“2o” is not a whole number"),
        ("20.5", "“20.5” is not a whole number"),
        ("9", "11 or more"),
        ("-3", "this is too low"),
    ],
)
def test_a_bad_bid_is_explained_and_kept_even_without_scripts(opened, typed, message):
    game, cast = opened
    phone = Visitor(game, game.seat(cast.Ansel))
    page = Parsed(phone.post("/do/raise-bid", {**PSYCHE, "points": typed}, script=False).text)
    assert message in page.text
    assert any(("points", typed) in form.fields for form in page.forms)
    assert auction(game).highest_bids[cast.Ansel] == 10


def test_overspending_is_allowed_and_pointed_out(opened):
    game, cast = opened
    bid(game, cast.Ansel, 90)
    game.gm(CloseBidding(**PSYCHE))
    told = seal(game, cast.Ansel, 15, "strength").tellings[cast.Ansel]
    assert mentions(told, 15, 5, 100)


def test_a_latecomer_bids_once_brought_in(opened):
    game, _ = opened
    game.gm(InvitePlayer(name="Dara"))
    dara = game.view().named("Dara")
    with pytest.raises(Refused, match="latecomer"):
        bid(game, dara, 5)
    game.gm(AdmitBidder(who=dara))
    bid(game, dara, 5)
    assert auction(game).highest_bids[dara] == 5


def test_bids_replace_what_a_sheet_had_and_are_paid_from_its_stuff(invited):
    game, cast = invited
    early = Character(name="Ansel", psyche=Attribute(points=30), stuff=70)
    game.gm(EditSheet(who=cast.Ansel, sheet=early))
    weak = Character(name="Brisa", psyche=Attribute(level=Level.CHAOS))
    game.gm(EditSheet(who=cast.Brisa, sheet=weak))
    assert "Ansel" in game.gm(StartAuction()).warnings[0]
    seal(game, cast.Ansel, 12)
    game.gm(OpenBids(**PSYCHE))
    game.gm(CloseBidding(**PSYCHE))
    assert known(game, cast.Ansel, "psyche") == "12, 1st"
    assert own_sheet(game, cast.Ansel).stuff == 100 - 12
    assert known(game, cast.Brisa, "psyche") == "Chaos"


def test_an_auction_called_off_is_taken_up_where_it_stopped(opened):
    game, cast = opened
    game.gm(CloseBidding(**PSYCHE))
    seal(game, cast.Ansel, 33, "strength")
    game.gm(CallOffAuction())
    game.gm(StartAuction())
    game.gm(OpenBids(attribute="strength"))
    assert auction(game).bids == ()
    assert public(game, "psyche") == [(15, "Brisa"), (10, "Ansel")]


def test_undo_takes_back_the_hammer(opened):
    game, cast = opened
    before = sorted(game.truth.each())
    game.gm(CloseBidding(**PSYCHE))
    game.undo()
    assert sorted(game.truth.each()) == before
    assert bid(game, cast.Ansel, 16)


class TestOverDays:
    @pytest.fixture
    def timed(self, invited):
        invited[0].gm(StartAuction(hours=48, grace=6))
        return invited

    def test_undoing_a_deadline_holds_that_round_open_and_no_other(self, timed):
        game, cast = timed
        seal(game, cast.Ansel, 10)
        game.wait(48 * HOUR)
        game.wait(48 * HOUR)
        for _ in range(2):
            game.undo()
            game.wait(500 * HOUR)
            assert (auction(game).attribute, auction(game).stage) == ("psyche", "open")
        game.act(cast.Brisa, RaiseBid(**PSYCHE, points=11))
        game.gm(CloseBidding(**PSYCHE))
        assert public(game, "psyche") == [(11, "Brisa"), (10, "Ansel")]
        assert auction(game).deadline == game.now + 48 * HOUR

    def test_each_round_ends_at_its_deadline(self, timed):
        game, cast = timed
        seal(game, cast.Ansel, 10)
        game.wait(48 * HOUR - 1)
        assert auction(game).stage == "sealed"
        game.wait(1)
        assert auction(game).stage == "open"
        game.wait(48 * HOUR)
        assert public(game, "psyche") == [(10, "Ansel")]

    def test_a_round_ends_early_once_everyone_has_answered(self, timed):
        game, cast = timed
        for who in vars(cast).values():
            seal(game, who, 5)
        game.wait(1)
        game.act(cast.Ansel, StandOnBid(**PSYCHE))
        game.act(cast.Brisa, StandOnBid(**PSYCHE))
        bid(game, cast.Cormac, 6)
        game.act(cast.Cormac, StandOnBid(**PSYCHE))
        game.wait(1)
        assert auction(game).attribute == "psyche", "the others may answer the new bid"
        game.act(cast.Ansel, StandOnBid(**PSYCHE))
        game.act(cast.Brisa, StandOnBid(**PSYCHE))
        game.wait(1)
        assert auction(game).attribute == "strength"

    def test_a_late_bid_leaves_time_to_answer_it(self, timed):
        game, cast = timed
        game.wait(48 * HOUR)
        game.wait(47 * HOUR)
        bid(game, cast.Ansel, 10)
        game.wait(6 * HOUR - 1)
        assert auction(game).attribute == "psyche"
        game.wait(1)
        assert auction(game).attribute == "strength"

    def test_a_bid_after_the_deadline_is_refused(self, timed):
        game, cast = timed
        game.now += 48 * HOUR
        with pytest.raises(Refused, match="deadline"):
            seal(game, cast.Ansel, 10)

    def test_a_table_that_was_off_for_a_month_skips_no_round(self, timed):
        game, _ = timed
        game.wait(30 * 24 * HOUR)
        assert (auction(game).attribute, auction(game).stage) == ("psyche", "open")

    def test_the_gm_can_lift_the_deadline(self, timed):
        game, _ = timed
        game.gm(SetAuctionDeadline())
        game.wait(100 * HOUR)
        assert auction(game).stage == "sealed"
