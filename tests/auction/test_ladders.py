import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.auction.auctioneer import CloseBidding, OpenBids
from kolvir.books.diceless.play.auction.bids import SealBid
from kolvir.books.diceless.play.auction.buy_ups import (
    BuyUp,
    CloseBuying,
    CorrectBid,
    OpenBuying,
    PlaceOnLadder,
    SellDown,
)
from kolvir.books.diceless.rules.ladders import Ladder, true_ladder
from kolvir.books.diceless.screens.ladder_chart import chart
from kolvir.books.diceless.sheet import Attribute, Character, Level, Power
from kolvir.core.views import EVERYONE
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from tests.auction.looking import all_seen, known, own_sheet, public, true
from tests.diceless.fighters import mentions
from tests.visiting import Parsed, Visitor

WARFARE = [(41, "Brisa"), (33, "Delphine"), (12, "Ansel"), (5, "Émile")]

points_by_name = st.dictionaries(st.sampled_from("abcdefg"), st.integers(0, 8))


@given(points_by_name)
def test_a_bidders_rank_is_one_more_than_the_different_bids_above(bids):
    ladder = Ladder.of(bids)
    for who, points in ladder.bids.items():
        assert ladder.rank(who, points) == 1 + len({b for b in bids.values() if b > points})
    assert ladder.bids == {who: points for who, points in bids.items() if points}


@given(points_by_name, points_by_name)
def test_more_points_never_rank_lower_on_the_true_ladder(bids, moves):
    points = {who: held for who, held in (bids | moves).items() if held}
    ladder = true_ladder(Ladder.of(bids), Ladder(), points)
    ranks = {who: ladder.rank(who, held) for who, held in points.items()}
    assert all(ranks[a] <= ranks[b] for a in points for b in points if points[a] > points[b])
    assert true_ladder(Ladder.of(bids), ladder, points) == ladder


def test_a_buy_up_ranks_just_behind_the_holder_and_nobody_else_can_tell(sold):
    game, cast = sold
    others = [EVERYONE, cast.Ansel, cast.Brisa]
    before = [all_seen(game, who) for who in others]
    game.act(cast.Cormac, BuyUp(attribute="warfare", points=12))
    assert true(game, cast.Cormac, "warfare") == "12, rank 3.5"
    assert known(game, cast.Cormac, "warfare") == "12, rank 3.5"
    assert [all_seen(game, who) for who in others] == before


def test_a_rung_stays_when_its_holder_buys_up(sold):
    game, cast = sold
    game.act(cast.Delphine, BuyUp(attribute="warfare", points=41))
    assert true(game, cast.Delphine, "warfare") == "41, rank 1.5"
    assert true(game, cast.Ansel, "warfare") == "12, 3rd"
    assert public(game, "warfare") == WARFARE
    game.act(cast.Delphine, BuyUp(attribute="warfare", points=33))
    assert true(game, cast.Delphine, "warfare") == "33, 2nd"


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (BuyUp(attribute="warfare", points=40), "existing rung.*41, 33 or 12"),
        (BuyUp(attribute="warfare", points=42), "existing rung"),
        (BuyUp(attribute="warfare", points=5), "Every bid is spent"),
        (SellDown(attribute="warfare", level=Level.CHAOS), "did not bid"),
        (SellDown(attribute="warfare", level=Level.AMBER), "Every bid is spent"),
    ],
)
def test_moves_against_the_auction_are_refused(sold, move, message):
    game, cast = sold
    with pytest.raises(Refused, match=message):
        game.act(cast.Ansel, move)


def test_selling_down_gives_points_back(sold):
    game, cast = sold
    ruling = game.act(cast.Cormac, SellDown(attribute="warfare", level=Level.HUMAN))
    assert true(game, cast.Cormac, "warfare") == "Human"
    assert mentions(ruling.reasons, f"{100 - 30 - 25 + 25} Good")


def test_a_latecomer_buys_up_once_the_gm_allows_it(sold):
    game, _ = sold
    game.gm(CloseBuying())
    game.gm(InvitePlayer(name="Dara"))
    dara, move = game.view().named("Dara"), BuyUp(attribute="psyche", points=30)
    with pytest.raises(Refused, match="not open"):
        game.act(dara, move)
    game.gm(OpenBuying())
    game.act(dara, move)
    assert known(game, dara, "psyche") == "30, rank 2.5"


@pytest.mark.parametrize(
    ("warfare", "message"),
    [
        (Attribute(), "Every bid is spent"),
        (Attribute(rank=1), "Every bid is spent"),
        (Attribute(points=20), "existing rung"),
        (Attribute(level=Level.CHAOS), "did not bid"),
    ],
)
def test_a_sheet_cannot_contradict_the_auction(sold, warfare, message):
    game, cast = sold
    with pytest.raises(Refused, match=message):
        game.act(cast.Ansel, SubmitSheet(sheet=own_sheet(game, cast.Ansel).but(warfare=warfare)))


def test_the_builder_starts_from_the_bids_and_objects_as_one_types(sold):
    game, cast = sold
    phone = Visitor(game, game.seat(cast.Ansel))
    forms = Parsed(phone.get("/page/builder").text).forms
    assert any(("sheet.psyche.points", "52") in form.fields for form in forms)
    assert "Every bid is spent" in phone.get("/page/builder", **{"sheet.psyche.points": "5"}).text


def test_a_sheet_may_buy_up_but_not_choose_its_rank(sold):
    game, cast = sold
    sheet = own_sheet(game, cast.Ansel).but(
        name="Ansel the Bold", warfare=Attribute(points=33, rank=1), powers=(Power(name="Sorcery"),)
    )
    game.act(cast.Ansel, SubmitSheet(sheet=sheet))
    assert true(game, cast.Ansel, "warfare") == known(game, cast.Ansel, "warfare") == "33, rank 2.5"
    assert public(game, "warfare")[2] == (12, "Ansel the Bold")


def test_a_sheet_sent_before_the_hammer_does_not_wipe_out_the_bid(started):
    game, cast = started
    with pytest.raises(Refused, match="yet to be sold"):
        game.send(cast.Ansel, SubmitSheet(sheet=Character(name="A", psyche=Attribute(points=9))))
    key = game.send(cast.Ansel, SubmitSheet(sheet=Character(name="Ansel", notes="A poet.")))
    game.act(cast.Ansel, SealBid(attribute="psyche", points=14))
    game.gm(OpenBids(attribute="psyche"))
    game.gm(CloseBidding(attribute="psyche"))
    assert game.accept(key).warnings == ()
    assert true(game, cast.Ansel, "psyche") == known(game, cast.Ansel, "psyche") == "14, 1st"
    assert own_sheet(game, cast.Ansel).notes == "A poet."


def test_the_gm_is_warned_of_her_own_contradiction_and_may_go_ahead(sold):
    game, cast = sold
    sheet = own_sheet(game, cast.Brisa).but(warfare=Attribute(points=20, rank=1))
    assert "Every bid is spent" in game.gm(EditSheet(who=cast.Brisa, sheet=sheet)).warnings[0]
    assert true(game, cast.Brisa, "warfare") == "20, rank 2.5"


def test_an_npc_above_the_top_moves_every_true_rank_and_no_known_one(sold):
    game, cast = sold
    before = all_seen(game, cast.Brisa)
    elder = game.add(Character(name="Benedict", warfare=Attribute(points=200)), False, hidden=True)
    assert true(game, elder, "warfare") == "200, 1st"
    assert true(game, cast.Brisa, "warfare") == "41, 2nd"
    assert all_seen(game, cast.Brisa) == before
    game.gm(PlaceOnLadder(who=elder, attribute="warfare", points=20))
    assert true(game, elder, "warfare") == "20, rank 2.5"
    assert true(game, cast.Brisa, "warfare") == "41, 1st"


def test_an_npc_stands_level_with_a_holder_or_just_behind(sold):
    game, _ = sold
    npc = game.add(Character(name="Vance"), played=False)
    game.gm(PlaceOnLadder(who=npc, attribute="warfare", points=33, level=True))
    assert true(game, npc, "warfare") == "33, 2nd"
    game.gm(PlaceOnLadder(who=npc, attribute="warfare", points=33))
    assert true(game, npc, "warfare") == "33, rank 2.5"
    with pytest.raises(Refused, match="34"):
        game.gm(PlaceOnLadder(who=npc, attribute="warfare", points=34, level=True))
    assert public(game, "warfare") == WARFARE


def test_a_rank_that_the_points_do_not_bear_out_is_not_changed_quietly(sold):
    game, _ = sold
    game.add(Character(name="Vance", warfare=Attribute(points=6, rank=1)), played=False)
    (warning,) = game.table.state.log[0].ruling.warnings
    assert mentions(warning, 3.5, "1st")


def test_a_corrected_bid_changes_the_public_ladder_and_keeps_buy_ups(sold):
    game, cast = sold
    game.act(cast.Ansel, BuyUp(attribute="warfare", points=41))
    game.gm(CorrectBid(who=cast.Delphine, attribute="warfare", points=3))
    assert public(game, "warfare") == [(41, "Brisa"), (12, "Ansel"), (5, "Émile"), (3, "Delphine")]
    assert known(game, cast.Delphine, "warfare") == "3, 4th"
    assert known(game, cast.Émile, "warfare") == "5, 3rd"
    assert true(game, cast.Ansel, "warfare") == "41, rank 1.5"


def test_the_picture_shows_who_has_moved(sold):
    game, cast = sold
    game.act(cast.Émile, BuyUp(attribute="warfare", points=33))
    game.act(cast.Cormac, SellDown(attribute="warfare", level=Level.CHAOS))
    drawn = chart(game.view(), "warfare")
    downwards = sorted(drawn.true.climbers.values(), key=lambda one: one.y)
    names = [one.mark + one.name for one in downwards]
    assert names == ["Brisa", "Delphine", "▲Émile", "Ansel", "▼Cormac"]
    assert [bar.rank for bar in drawn.true.bars] == ["1st", "2nd", "2.5", "3rd", "4th", "Chaos"]
    assert drawn.moves == [(drawn.public.climbers[cast.Émile].y, downwards[2].y)]


def test_only_the_gm_can_print_the_true_ladders_and_her_public_copy_is_safe(sold):
    game, cast = sold
    game.act(cast.Cormac, BuyUp(attribute="warfare", points=41))
    hers, theirs = (game.book.papers(game.view(who)) for who in (None, cast.Ansel))
    assert list(theirs) == ["The public ladders"]
    assert hers["The public ladders"]() == theirs["The public ladders"]()
    (paper,) = hers["The true ladders"]()
    assert ("41, rank 1.5", "Cormac", "") in paper.blocks[3].rows


@pytest.mark.parametrize("rank", [1, None])
def test_a_rank_that_shifted_untold_is_no_reason_to_warn_of_a_new_sheet(sold, rank):
    game, cast = sold
    game.gm(PlaceOnLadder(who=cast.Cormac, attribute="warfare", points=60))
    sheet = own_sheet(game, cast.Brisa).but(notes="Tall.", warfare=Attribute(points=41, rank=rank))
    assert game.act(cast.Brisa, SubmitSheet(sheet=sheet)).warnings == ()
    assert true(game, cast.Brisa, "warfare") == "41, 2nd"
    assert known(game, cast.Brisa, "warfare") == "41, 1st"


def test_the_demos_players_see_public_ladders_without_the_hidden_npc(sitting):
    game = sitting("diceless", demo=True)
    assert public(game, "psyche") == [(12, "Ansel"), (5, "Mirelle")]
    assert true(game, game.view().named("Ansel"), "psyche") == "12, 2nd"


def test_the_page_that_starts_an_auction_leads_to_where_it_is_run(started):
    game, _ = started
    assert 'id="under-way"' in Visitor(game, game.seat()).get("/page/ladders").text
