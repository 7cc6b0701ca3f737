"""Where and for how long an effect bears, how sleep adds up, and pools that stay put."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.advancement import AwardExperience, SpendExperience
from kolvir.books.nobles.play.attempts import Attempt
from kolvir.books.nobles.play.character import whereabouts
from kolvir.books.nobles.play.consequences import SUCCESS
from kolvir.books.nobles.play.fights import EndFight, EndScene
from kolvir.books.nobles.play.gm_commands import AdjustPoints
from kolvir.books.nobles.play.surroundings import DropEffect, SetEffect
from kolvir.books.nobles.settings import Settings
from kolvir.books.nobles.sheet import SHEETS
from kolvir.features.time.commands import EditPlace, MoveCharacters
from kolvir.table.registry import commands_of
from tests.nobles.nobility import in_shadow, left, let_pass, move, noble, only, standing, told

OWNER, THIEF = noble("Owner", aspect=2, pillars="Pattern 5"), noble("Thief", aspect=1)


def gets_by(game, thief, target="", aim="get something done"):
    return told(game.act(thief, Attempt(target=target, aim=aim)), thief) == SUCCESS


@pytest.mark.parametrize(
    ("aim", "against"), [("set a ward", "get something done"), ("hide", "spy or search")]
)
def test_a_player_gives_a_ward_or_a_hiding_a_span(sitting, aim, against):
    game, owner, thief = in_shadow(sitting, OWNER, THIEF)
    game.act(owner, Attempt(aim=aim, lasts=3, unit="days"))
    let_pass(game, (owner, thief), 71, "hours")
    assert not gets_by(game, thief, owner, against)
    let_pass(game, (owner, thief), 1, "hours")
    assert gets_by(game, thief, owner, against)
    assert not game.truth.all(shelves.STANDING)


@pytest.mark.parametrize(
    ("words", "follows"), [("I ward the hall", False), ("I ward myself", True)]
)
def test_a_ward_stays_with_its_place_or_goes_with_its_person(sitting, words, follows):
    game, owner, thief = in_shadow(sitting, OWNER, THIEF)
    game.act(owner, Attempt(words=words))
    move(game, owner, "Another Shadow")
    assert gets_by(game, thief) == follows
    game.gm(MoveCharacters(who=(thief,), where=whereabouts(game.truth, owner)))
    assert gets_by(game, thief, owner) != follows


def test_wards_cannot_be_piled_up_for_nothing(sitting):
    game, owner, _ = in_shadow(sitting, OWNER, THIEF)
    for _ in range(3):
        game.act(owner, Attempt(aim="set a ward"))
    assert [ward.strength for ward in standing(game).values()] == [2]


@pytest.mark.parametrize("by_gm", [False, True])
def test_a_campfire_watch_sees_only_its_own_shadow(sitting, by_gm):
    game, owner, thief = in_shadow(sitting, OWNER, THIEF)
    if by_gm:
        game.gm(SetEffect(name="Campfire", kind="watch", strength=2, owner=owner))
    else:
        game.act(owner, Attempt(words="I keep watch by the fire"))
    assert owner in game.act(thief, Attempt(aim="hide")).tellings
    move(game, thief, "Another Shadow")
    assert owner not in game.act(thief, Attempt(aim="hide")).tellings


@pytest.mark.parametrize("ending", ["its span", "its span, on a person", "letting go"])
def test_an_effect_stands_for_those_whose_clocks_are_behind(sitting, ending):
    game, owner, thief = in_shadow(sitting, OWNER, THIEF)
    words = "I ward myself" if "person" in ending else "I ward the hall"
    game.act(owner, Attempt(words=words, lasts=None if ending == "letting go" else 3))
    let_pass(game, owner, 3, "days")
    if ending == "letting go":
        game.act(owner, DropEffect(effect=only(game, "ward")[0]))
    let_pass(game, owner, 1, "years")
    assert not game.view(owner).facts.all(shelves.STANDING)
    let_pass(game, thief, 2, "days")
    assert not gets_by(game, thief, owner)
    let_pass(game, thief, 1, "days")
    assert gets_by(game, thief, owner)
    assert not game.truth.all(shelves.STANDING)


def test_a_ward_is_not_met_before_it_is_raised(sitting):
    game, owner, thief = in_shadow(sitting, OWNER, THIEF)
    let_pass(game, owner, 5, "days")
    game.act(owner, Attempt(aim="set a ward"))
    early = game.act(thief, Attempt())
    assert (told(early, thief), len(early.warnings)) == (SUCCESS, 1)
    let_pass(game, thief, 5, "days")
    assert not gets_by(game, thief)


def test_a_halls_ward_runs_by_the_halls_time(sitting):
    game, owner = in_shadow(sitting, OWNER)
    game.act(owner, Attempt(aim="set a ward", lasts=3))
    move(game, owner, "Swift")
    game.gm(EditPlace(place=whereabouts(game.truth, owner), name="Swift", speed=10))
    let_pass(game, owner, 29, "days")
    assert standing(game)
    let_pass(game, owner, 1, "days")
    assert not standing(game)


@pytest.mark.parametrize("end", ["hours", "fight", "scene"])
@pytest.mark.parametrize(
    ("effect", "spend", "stays"), [("major prot", 2, False), ("minor prot", 0, True)]
)
def test_a_protection_above_its_makers_level_ends_with_the_scene(
    sitting, end, effect, spend, stays
):
    game, owner, thief = in_shadow(sitting, OWNER, THIEF)
    game.act(owner, Attempt(using="Pattern", spend=spend), {"find": effect})
    let_pass(game, (owner, thief), 7, "hours")
    assert standing(game)
    if end == "hours":
        let_pass(game, (owner, thief), 1, "hours")
    elif end == "fight":
        game.act(thief, Attempt(aim="harm someone", target=owner))
        game.gm(EndFight())
    else:
        game.gm(EndScene(who=(owner,)))
    assert bool(standing(game)) == stays


def test_paying_again_keeps_it_for_another_scene_and_a_long_span_does_not(sitting):
    game, owner = in_shadow(sitting, OWNER)
    for _ in range(2):
        game.act(owner, Attempt(aim="hide", spend=2, lasts=10, unit="years"))
        let_pass(game, owner, 6, "hours", "busy")
    assert (only(game, "hiding")[1].strength, left(game, owner, "Aspect")) == (4, 1)
    let_pass(game, owner, 2, "hours")
    assert not standing(game)


@pytest.mark.parametrize(
    ("rests", "points"),
    [
        ([8, 8, 8], 1),
        ([24], 1),
        ([4, 4], 1),
        ([7], 0),
        ([8, 8, 8, 8], 2),
        ([32], 2),
        ([8, -16, 8], 2),
    ],
)
def test_an_aspect_point_returns_once_a_day(sitting, rests, points):
    game, who = in_shadow(sitting, OWNER)
    game.gm(AdjustPoints(who=who, change=-5))
    for hours in rests:
        let_pass(game, who, abs(hours), "hours", "rest" if hours > 0 else "busy")
    assert left(game, who, "Aspect") == points


def test_spending_between_rests_wins_no_second_point_that_day(sitting):
    game, who = in_shadow(sitting, OWNER)
    for _ in range(3):
        game.act(who, Attempt(spend=1))
        let_pass(game, who, 8, "hours")
    assert left(game, who, "Aspect") == 5 - 3 + 1


def test_a_lasting_spend_ends_after_eight_hours_however_they_are_cut(sitting):
    game, who = in_shadow(sitting, OWNER)
    game.act(who, Attempt(spend=2, lasting=True))
    let_pass(game, who, 4, "hours", "busy")
    assert game.truth.get(shelves.LASTING_SPENDS, who)
    let_pass(game, who, 4, "hours", "busy")
    assert not game.truth.get(shelves.LASTING_SPENDS, who)


def experienced(sitting, **keys):
    game, who = in_shadow(sitting, noble(**keys))
    game.gm(AwardExperience(to=(who,), points=40))
    return game, who


@pytest.mark.parametrize(
    ("keys", "old", "new", "price"),
    [
        ({"ways": "Trump 2, Sorcery 2"}, "Trump", "Sorcery", 3),
        ({"ways": "Trump 2, Sorcery 2", "feat points": "Ways 5"}, "Trump", "Sorcery", 3),
        ({"ways": "Trump 1"}, "Trump", "Glamour", 1),
        ({"pillars": "Pattern 1, Logrus 1"}, "Pattern", "Logrus", 3),
        ({}, "Pattern", "Logrus", 3),
    ],
)
def test_buying_a_level_moves_and_refills_no_pool(sitting, keys, old, new, price):
    game, who = experienced(sitting, **keys)
    game.gm(AdjustPoints(who=who, attribute=old, change=-2))
    game.gm(SpendExperience(who=who, attribute=new, told=True))
    assert (left(game, who, old), left(game, who, new)) == (3, 0)
    assert game.truth.one(shelves.EXPERIENCE, who).points == 40 - 4 * price
    assert game.view(who).facts.need(SHEETS, who) == game.truth.need(SHEETS, who)
    assert BOOK.check(game.truth.need(SHEETS, who), Settings()).legal


def test_a_level_that_is_edited_onto_a_sheet_in_play_moves_no_pool(sitting):
    game, who = in_shadow(sitting, noble(ways="Trump 2, Sorcery 2"))
    game.gm(AdjustPoints(who=who, attribute="Trump", change=-2))
    game.gm(commands_of(BOOK)["edit-sheet"](who=who, sheet=noble(ways="Trump 2, Sorcery 3")))
    assert (left(game, who, "Trump"), left(game, who, "Sorcery")) == (3, 0)
    assert game.view(who).facts.need(SHEETS, who) == game.truth.need(SHEETS, who)


def test_a_misspelt_way_is_not_bought_and_a_new_one_is_queried(sitting):
    game, who = experienced(sitting, ways="Sorcery 2")
    for slip in ("Sorcey", "Patern", "Wizardry"):
        with pytest.raises(Refused):
            game.gm(SpendExperience(who=who, attribute=slip))
    assert game.truth.one(shelves.EXPERIENCE, who).points == 40
    assert game.gm(SpendExperience(who=who, attribute="Dreams")).warnings
    assert game.truth.need(SHEETS, who).way_levels == {"Sorcery": 2, "Dreams": 1}
