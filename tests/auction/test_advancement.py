import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from kolvir.base.errors import Refused
from kolvir.books.diceless.check import stuff
from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.play.wish_lists import WISH_LISTS, AskForWishLists, HandInWishList, Wish
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import SHEETS, Attribute, Character, Level, Power, Shadow
from kolvir.core.views import EVERYONE
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from tests.auction.looking import all_seen, known, own_sheet, public, true
from tests.diceless.fighters import mentions
from tests.visiting import Parsed, Visitor

PATTERN = (Power(name="Pattern"),)


@pytest.fixture
def fay(sitting):
    """Pattern 50 and Warfare 50: Zero Stuff."""
    game = sitting("diceless")
    return game, game.add(Character(name="Fay", warfare=Attribute(points=50), powers=PATTERN))


def wish(game, who, *wishes, **terms):
    wishes = tuple(Wish(name=one) if isinstance(one, str) else one for one in wishes)
    game.act(who, HandInWishList(wishes=wishes, **terms))


def award(game, who, points, **calls):
    calls = {f"{who}-{key.removeprefix('wish_')}": value for key, value in calls.items()}
    return game.gm(AwardPoints(points=points, to=(who,)), calls)


def powers_and_stuff(game, who):
    sheet = game.truth.need(SHEETS, who)
    return [power.name for power in sheet.powers[1:]], stuff(sheet, Settings())


@pytest.mark.parametrize(
    ("points", "terms", "powers", "left"),
    [
        (25, {}, ["Sorcery", "Power Words"], 0),
        (20, {}, ["Sorcery"], 5),
        (20, {"bad_stuff": 4}, ["Sorcery"], 5),
        (20, {"bad_stuff": 5}, ["Sorcery", "Power Words"], -5),
        (12, {}, [], 12),
        (12, {"skip": True}, ["Power Words"], 2),
    ],
)
def test_a_list_is_bought_in_order_down_to_the_bad_stuff_accepted(fay, points, terms, powers, left):
    game, who = fay
    wish(game, who, "Sorcery", "Power Words", **terms)
    award(game, who, points)
    assert powers_and_stuff(game, who) == (powers, left)


def test_points_saved_and_wishes_left_carry_over_to_the_next_award(fay):
    game, who = fay
    wish(game, who, "Power Words", "Advanced Pattern")
    (shortfall,) = award(game, who, 30).otherwise
    assert mentions(shortfall, 5, "Advanced Pattern")
    award(game, who, 5)
    assert powers_and_stuff(game, who) == (["Power Words", "Advanced Pattern"], 0)
    assert game.truth.need(WISH_LISTS, who).wishes == ()


def test_good_stuff_on_the_list_is_kept_from_later_wishes(fay):
    game, who = fay
    wish(game, who, Wish(name="Good Stuff", points=4), "Power Words", bad_stuff=10)
    award(game, who, 12)
    assert powers_and_stuff(game, who) == ([], 12)


def test_logrus_waits_for_shape_shifting(fay):
    game, who = fay
    wish(game, who, "Logrus", "Pattern", "Shape Shifting", "Logrus")
    award(game, who, 80)
    assert powers_and_stuff(game, who) == (["Shape Shifting", "Logrus"], 0)


def test_the_gm_can_deny_a_wish_and_set_a_price(fay):
    game, who = fay
    wish(game, who, "Sorcery", Wish(name="Avalon", points=2, kind="Shadow"))
    award(game, who, 15, wish_0="no", **{"1-points": "6"})
    assert game.truth.need(SHEETS, who).shadows == (Shadow(name="Avalon", cost=6),)
    assert powers_and_stuff(game, who) == ([], 9)


def test_a_wish_with_no_price_is_explained():
    with pytest.raises(ValidationError, match="“Warfare”"):
        Wish(name="Warfair")


def test_an_attribute_climbs_from_human_through_amber_to_the_lowest_rung(fay):
    game, _ = fay
    who = game.add(Character(name="Gil", warfare=Attribute(level=Level.HUMAN), budget=0, stuff=25))
    wish(game, who, *["Warfare"] * 3)
    award(game, who, 49)
    assert (true(game, who, "warfare"), game.truth.need(SHEETS, who).stuff) == ("Amber", 49)
    award(game, who, 1)
    assert (true(game, who, "warfare"), game.truth.need(SHEETS, who).stuff) == ("50", 0)


def test_climbing_past_the_top_takes_first_place_in_secret(sold):
    game, cast = sold
    before = [all_seen(game, who) for who in (cast.Brisa, EVERYONE)]
    wish(game, cast.Delphine, "Warfare", "Warfare")
    award(game, cast.Delphine, 0)
    assert true(game, cast.Delphine, "warfare") == "46, 1st"
    assert true(game, cast.Brisa, "warfare") == "41, 2nd"
    assert known(game, cast.Delphine, "warfare") == "33, 2nd"
    assert public(game, "warfare")[0] == (41, "Brisa")
    assert [all_seen(game, who) for who in (cast.Brisa, EVERYONE)] == before


@pytest.mark.parametrize("told", ["gains", "advanced", "nothing"])
def test_two_worlds_with_different_awards_look_the_same_to_their_player(fay, tmp_path, told):
    game, who = fay
    wish(game, who, "Sorcery", "Warfare", "Trump")
    twin = game.twin(tmp_path)
    award(game, who, 20, told=told)
    award(twin, who, 37, told=told)
    assert all_seen(game, who) == all_seen(twin, who)
    pages = [Visitor(world, game.seat(who)).crawl(skip=["/print/"]) for world in (game, twin)]
    assert [page.content for page in pages[0].values()] == [p.content for p in pages[1].values()]
    assert stuff(own_sheet(game, who), Settings()) == 0
    assert ("Sorcery" in own_sheet(game, who).known_powers) == (told == "gains")


@pytest.mark.parametrize("told", ["nothing", "advanced"])
def test_a_wish_granted_untold_is_not_bought_again_from_a_list_handed_in_again(fay, told):
    game, who = fay
    wishes = "Warfare", Wish(name="Avalon", points=4, kind="Shadow")
    wish(game, who, *wishes)
    award(game, who, 9, told=told)
    for _ in range(2):
        wish(game, who, *wishes, "Power Words")
    assert len(game.view(who).facts.need(WISH_LISTS, who).wishes) == 3
    award(game, who, 30)
    assert (true(game, who, "warfare"), len(game.truth.need(SHEETS, who).shadows)) == ("55", 1)
    assert powers_and_stuff(game, who) == (["Power Words"], 20)


def test_a_step_that_its_player_knows_of_can_be_wished_for_again(fay):
    game, who = fay
    for told in ("nothing", "all", "gains", "gains"):
        wish(game, who, "Warfare")
        award(game, who, 5, told=told)
    assert true(game, who, "warfare") == "65"


def test_a_wish_stays_granted_when_the_gm_strikes_out_the_news_of_it(fay):
    game, who = fay
    wish(game, who, "Warfare")
    game.accept(game.send(None, AwardPoints(points=5)), words={who: ""})
    assert len(game.view(who).facts.need(WISH_LISTS, who).wishes) == 1
    wish(game, who, "Warfare")
    award(game, who, 5)
    assert true(game, who, "warfare") == "55"


def test_after_an_award_with_no_numbers_the_sheet_gives_no_total(fay):
    game, _ = fay
    who = game.add(Character(name="Gil", warfare=Attribute(points=55), powers=PATTERN))
    for gain in ("Sorcery", "Power Words"):
        wish(game, who, gain, bad_stuff=5)
        award(game, who, 17)
    page = Parsed(Visitor(game, game.seat(who)).get("/page/character").text).text
    assert "5 points of Bad Stuff, as last told" in page
    assert not re.search(r"\d+ of \d+", page)
    game.act(who, SubmitSheet(sheet=own_sheet(game, who).but(notes="Tall.")))
    assert powers_and_stuff(game, who) == (["Sorcery", "Power Words"], -5 + 34 - 25)


def test_an_npc_spends_an_award_from_zero_stuff(fay):
    game, _ = fay
    elder = game.add(Character(name="Bleys", warfare=Attribute(points=300)), played=False)
    wish(game, elder, "Sorcery")
    award(game, elder, 15)
    assert game.truth.need(SHEETS, elder).known_powers == {"Sorcery"}


@pytest.mark.parametrize("number", [-25, -10, 0])
def test_an_npc_below_amber_gains_only_the_points_awarded(fay, number):
    game, _ = fay
    game.gm(QuickNpc(name="Guard", number=number))
    guard = game.view().named("Guard")
    wish(game, guard, "Sorcery")
    award(game, guard, 5)
    sheet = game.truth.need(SHEETS, guard)
    assert (sheet.budget, sheet.stuff, sheet.powers) == (4 * number + 5, 5, ())


def test_the_gm_may_tell_every_number_and_keep_her_notes(fay):
    game, who = fay
    noted = own_sheet(game, who).but(notes="Oberon’s daughter.")
    game.gm(EditSheet(who=who, sheet=noted, tell="nothing"))
    wish(game, who, "Sorcery")
    assert mentions(award(game, who, 18, told="all").tellings[who], 18, 118, "Sorcery", "3 Good")
    assert own_sheet(game, who) == game.truth.need(SHEETS, who).but(notes="")


def test_the_gm_sees_who_has_yet_to_answer_and_awards_everyone_at_once(sold):
    game, cast = sold
    game.gm(AskForWishLists())
    wish(game, cast.Cormac, "Pattern")
    page = Parsed(Visitor(game, game.seat()).get("/page/advancement").text)
    assert page.text.count("Yet to answer") == 4
    assert "Pattern" not in str(all_seen(game, cast.Ansel)[1])
    ruling = game.gm(AwardPoints(points=5))
    assert mentions(ruling.headline, "Cormac", "Pattern")
    cormac = game.truth.need(SHEETS, cast.Cormac)
    assert (cormac.known_powers, stuff(cormac, Settings())) == ({"Pattern"}, 0)
    assert {sheet.budget for sheet in game.truth.all(SHEETS).values()} == {105}


def test_a_sheet_of_ranks_alone_cannot_be_given_points(fay):
    game, _ = fay
    elder = game.add(Character(name="Bleys", warfare=Attribute(rank=2)), played=False)
    with pytest.raises(Refused, match="ranks"):
        award(game, elder, 5)


@settings(max_examples=15)
@given(
    names=st.lists(st.sampled_from(["Warfare", "Psyche", "Sorcery", "Trump", "Advanced Trump"])),
    points=st.integers(0, 90),
    bad=st.integers(0, 20),
    skip=st.booleans(),
)
def test_a_stated_stuff_still_balances_and_is_never_worse_than_accepted(
    sitting, names, points, bad, skip
):
    game = sitting("diceless")
    who = game.add(Character(name="Fay", warfare=Attribute(points=50), powers=PATTERN, stuff=0))
    wish(game, who, *names[:8], bad_stuff=bad, skip=skip)
    award(game, who, points)
    assert game.truth.need(SHEETS, who).stuff >= -bad
    for sheet in (game.truth.need(SHEETS, who), own_sheet(game, who)):
        assert game.book.check(sheet, Settings()).legal


def test_a_player_who_edits_their_sheet_keeps_an_award_that_they_were_not_told_of(fay):
    game, who = fay
    wish(game, who, "Sorcery")
    game.gm(AwardPoints(points=20), {f"{who}-told": "nothing"})
    game.act(who, SubmitSheet(sheet=own_sheet(game, who).but(notes="Tall.")))
    sheet = game.truth.need(SHEETS, who)
    assert (sheet.known_powers, stuff(sheet, Settings())) == ({"Pattern", "Sorcery"}, 5)
    assert own_sheet(game, who).known_powers == {"Pattern"}


def test_she_is_warned_of_an_award_to_someone_whose_list_has_not_come(fay):
    game, who = fay
    game.gm(AskForWishLists())
    ruling = game.gm(AwardPoints(points=5))
    (warning,) = ruling.warnings
    assert mentions(warning, "Fay", "wish list")
    assert "advanced" in ruling.tellings[who]
    assert not re.search(r"\d|wish", ruling.tellings[who])


def test_the_draft_gives_the_points_that_a_step_up_comes_to(fay):
    game, who = fay
    wish(game, who, "Warfare", "Warfare")
    assert any(mentions(why, "Warfare", 50 + 5 + 5, 50) for why in award(game, who, 10).reasons)


def test_a_wish_list_is_written_beside_the_stuff_that_its_player_knows_of(sitting):
    game = sitting("diceless")
    who = game.add(Character(name="Fay", warfare=Attribute(points=65), powers=PATTERN))
    game.gm(AskForWishLists())
    award(game, who, 8)
    page = Visitor(game, game.seat(who)).get("/page/wishes").text
    assert mentions(page.split('id="own-stuff"')[1].split("</p>")[0], 65 + 50 - 100, "Bad")
