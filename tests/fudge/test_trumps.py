"""Trumps by the FUDGE rules: all but a plain call is a roll of Trump Use."""

import pytest

from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.shelves import CHALLENGES, FIGHTERS, OPPOSED_ROLLS
from kolvir.books.fudge.play.wound_commands import GiveWound
from kolvir.features.trumps.contacts import CONTACTS, SEEN_CONTACTS, WATCHES
from tests.fudge.fighting import called, sheet
from tests.trumping import call, connect, do, verbs


@pytest.fixture
def game(sitting):
    return sitting("fudge")


@pytest.fixture
def pair(game):
    """Ada is Good (+2), and Bo is Average (0) under the skill's other name."""
    skills = {"Ada": {"Trump Use": "Good"}, "Bo": {"Trumps": "Average"}}
    return [game.add(sheet(name, skills=own)) for name, own in skills.items()]


@pytest.mark.parametrize(
    ("skills", "knows", "draws"),
    [
        ({"Trump Use": "Good"}, False, False),
        ({"Trump Use": "Great"}, True, False),
        ({"Trump Draw": "Fair"}, False, True),
    ],
)
def test_who_knows_the_caller_and_who_draws(game, skills, knows, draws):
    me, other = game.add(sheet(skills=skills)), game.add(sheet("Bo"))
    call(game, other, me)
    (seen,) = game.view(me).facts.all(SEEN_CONTACTS).values()
    assert (seen.name == "Bo", "paint-trump" in verbs(game, me)) == (knows, draws)


@pytest.mark.parametrize(("dice", "forced"), [("0000", False), ("+000", True)])
def test_forcing_a_call_must_beat_the_targets_level_and_two(game, pair, dice, forced):
    call(game, *pair)
    do(game, pair[0], "force-trump", {"trump-dice": dice})
    assert [one.stage == "open" for one in game.truth.all(CONTACTS).values()] == [forced]


def test_one_who_bears_down_on_the_helpless_rolls_and_hears_as_if_refused(game, pair):
    ada, bo = pair
    told = []
    for _ in ("refused", "near death"):
        call(game, ada, bo)
        told.append(do(game, ada, "force-trump", {"trump-dice": "0000"}).tellings[ada])
        do(game, ada, "end-trump")
        game.gm(GiveWound(who=bo, level="Near Death"))
    assert told[0] == told[1]


@pytest.mark.parametrize(("dice", "works"), [("--00", False), ("-000", True)])
def test_a_jam_must_beat_the_targets_level_and_gives_no_sign(game, pair, dice, works):
    ada, bo = pair
    ruling = do(game, ada, "jam-trumps", {"trump-dice": dice}, on=bo)
    assert (bool(game.truth.need(WATCHES, ada).on), set(ruling.tellings)) == (works, {ada})


def test_an_attack_is_an_opposed_roll_that_holds_the_call_until_it_is_answered(game, pair):
    ada, bo = pair
    connect(game, ada, bo)
    do(game, ada, "attack-by-trump", {"trump-dice": "+000"})
    ((key, roll),) = game.truth.all(OPPOSED_ROLLS).items()
    assert (roll.total, "end-trump" in verbs(game, bo)) == (3, False)
    ruling = game.act(bo, Oppose(roll=key, skill="Trumps", dice="++++"))
    assert "fail" in ruling.tellings[ada]
    assert all("end-trump" in verbs(game, who) for who in pair)


def test_an_attack_is_dropped_when_its_call_is_cut(game, pair):
    ada, bo = pair
    connect(game, ada, bo)
    do(game, ada, "attack-by-trump")
    do(game, bo, "end-trump", by_gm=True)
    assert (game.truth.all(OPPOSED_ROLLS), game.view(bo).facts.all(CHALLENGES)) == ({}, {})


def test_an_npc_answers_with_their_own_name_for_the_skill(game, pair):
    npc = game.add(sheet("Cy", skills={"Trumps": "Great"}), played=False)
    connect(game, pair[0], npc)
    ruling = do(game, pair[0], "attack-by-trump", {"trump-dice": "+000", "rival-dice": "0000"})
    assert (called(ruling, "skill"), called(ruling, "outcome")) == ("Trumps", "ties")


def test_stepping_out_of_a_fight_waits_for_the_gm(fight):
    game, ada, _ = fight()
    friend = game.add(sheet("Cy"))
    connect(game, friend, ada)
    do(game, friend, "offer-hand")
    assert do(game, ada, "take-hand").warnings
    assert game.truth.get(FIGHTERS, ada) is None


@pytest.mark.parametrize(("skill", "waits"), [("Riding", True), ("Trump Use", False)])
def test_resisting_an_attack_with_a_better_skill_than_trump_use_waits(game, pair, skill, waits):
    cy = game.add(sheet("Cy", skills={"Riding": "Great", "Trump Use": "Fair"}))
    connect(game, pair[0], cy)
    do(game, pair[0], "attack-by-trump")
    (key,) = game.truth.all(OPPOSED_ROLLS)
    game.send(cy, Oppose(roll=key, skill=skill))
    assert bool(game.table.state.waiting) == waits
