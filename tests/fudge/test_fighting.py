"""Ada is a player's and Bo the GM's. Both are Average unless said, and Ada goes first."""

import pytest

from kolvir.books.fudge.play.actions import FightOn, Fortify, Hold, Move, Study
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend, TakeWound
from kolvir.books.fudge.play.initiative import TakeInitiative
from kolvir.books.fudge.play.powers import PreparePower, UsePower
from kolvir.books.fudge.play.rounds import EndFight, SetModifier, StartFight
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal
from kolvir.books.fudge.rules.wounds import damage, severity
from kolvir.books.fudge.settings import Settings
from tests.fudge.fighting import (
    BO_FIRST,
    EVERY_FACE,
    margin,
    next_round,
    refused,
    standing_defence,
    state,
    swordsman,
    turn,
    wounds,
)


@pytest.mark.parametrize(
    ("lead", "weapon", "armour", "points"),
    [(-1, 4, 0, 0), (0, 4, 0, 1), (0, 0, 4, 1), (1, 0, 4, 1), (3, 2, 1, 4), (1, -1, 0, 1)],
)
def test_damage(lead, weapon, armour, points):
    assert damage(lead, weapon, armour) == points


def test_wound_levels():
    levels = ["Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death"]
    assert [severity(n) for n in range(11)] == [None, *(x for x in levels for _ in range(2))]
    assert severity(30) == "Near Death"


@pytest.mark.parametrize(
    ("means", "wound"), [("weapon", "Very Hurt"), ("stun", "Hurt"), ("unarmed", "Scratch")]
)
def test_weapons_and_bare_hands(fight, means, wound):
    game, ada, bo = fight({"weapon": 2}, {"armour": 1, "weapon": -1})
    # Bo is unarmed, so he is at −1 against her weapon, and neither is when she lays it down.
    dice = "+++0" if means == "weapon" else "++++"
    game.act(ada, Attack(target=bo, dice=dice, means=means))
    assert wounds(game, bo) == [wound]
    game.gm(EndFight())
    assert wounds(game, bo) == ([] if means == "stun" else [wound])


def test_heavy_gear_and_situation(fight):
    game, ada, bo = fight({"armour_penalty": 1}, {"weapon_penalty": 2})
    game.gm(SetModifier(who=bo, why="cover", defence=1))
    ruling = game.act(ada, Attack(target=bo, dice="0000"), {"attack": "3", "defence": "1"})
    assert margin(ruling) == (-1 + 3) - (-2 + 1 + 1)
    assert any("±2" in warning for warning in ruling.warnings)
    assert game.gm(SetModifier(who=bo, why="a mob", attack=-3)).warnings


@pytest.mark.parametrize(
    ("stance", "shift"),
    [("aggressive", 1), ("all-out attack", 2), ("defensive", -1), ("all-out defence", -2)],
)
def test_a_stance_lasts_until_the_next_action_even_into_the_next_round(fight, stance, shift):
    game, ada, bo = fight()
    assert margin(game.act(ada, Attack(target=bo, dice="----", stance=stance))) == shift - 4
    next_round(game, {ada: "0000", bo: "+0++"})
    stand = {"answer": "stand"}
    assert margin(game.act(bo, Attack(target=ada, dice="----"), stand)) == shift - 4
    game.act(ada, Move())
    assert margin(game.act(bo, Attack(target=ada, dice="----"), stand)) == -4


def test_only_the_worst_wound_counts_at_once_and_both_ways(fight):
    game, ada, bo = fight()
    for level in ("Hurt", "Very Hurt", "Hurt"):
        game.gm(GiveWound(who=bo, level=level))
    assert margin(game.act(ada, Attack(target=bo, dice="----"))) == -2
    assert margin(game.act(bo, Attack(target=ada, dice="0000"), {"answer": "stand"})) == -2


@pytest.mark.parametrize(("how", "dice", "lead"), [("stand", "", 1), ("roll", "0000", 2)])
def test_the_price_of_an_extra_plus_falls_on_rolls_alone(fight, how, dice, lead):
    game, ada, bo = fight(dice=(TakeInitiative(dice="+0--", strain_plus=True), EVERY_FACE))
    assert margin(game.act(ada, Attack(target=bo, dice="0000"))) == -1
    game.act(bo, Attack(target=ada, dice="+000"))
    assert margin(game.act(ada, Defend(how=how, dice=dice))) == lead


def test_play_pauses_for_the_defence_and_then_for_the_wound(fight):
    game, ada, bo = fight({"fudge_points": 3})
    game.act(ada, Hold())
    game.act(bo, Attack(target=ada, dice="++++"))
    refused(game, ada, Hold(), "blow")
    assert margin(game.act(ada, Defend(how="roll", dice="--00", fudge_points=1))) == 5
    assert wounds(game, ada) == []
    refused(game, ada, TakeWound(fudge_points=3), "has 2")
    game.gm(TakeWound(fudge_points=1), actor=ada)
    assert (wounds(game, ada), state(game, ada).fudge_points) == (["Hurt"], 1)
    refused(game, ada, TakeWound(fudge_points=1), "cannot be bought down")


def test_points_lower_a_wound_before_full_boxes_raise_it(fight):
    game, ada, _ = fight({"fudge_points": 2, "boxes": {"scratch": 0, "hurt": 1}})
    for level, points in [("Scratch", 1), ("Hurt", 1), ("Scratch", None)]:
        game.gm(GiveWound(who=ada, level=level))
        if points:
            game.act(ada, TakeWound(fudge_points=points))
    assert wounds(game, ada) == ["Hurt", "Very Hurt"]


def test_boxes_spill_and_nobody_dies_unasked(fight):
    game, _, bo = fight()
    for _ in range(13):
        game.gm(GiveWound(who=bo))
    full = ["Scratch"] * 6 + ["Hurt"] * 3 + ["Very Hurt"] * 2 + ["Incapacitated", "Near Death"]
    assert wounds(game, bo) == full
    assert game.gm(GiveWound(who=bo)).warnings
    assert not state(game, bo).wounds.dead
    game.gm(GiveWound(who=bo), {"dies": "yes"})
    assert state(game, bo).wounds.dead


def test_incapacitated_each_vital_roll_costs_a_point(fight):
    game, ada, bo = fight({"fudge_points": 1})
    game.gm(GiveWound(who=ada, level="Incapacitated"), {"soften": "0"})
    assert turn(game)[0] == bo
    game.act(ada, FightOn())
    assert margin(game.act(ada, Attack(target=bo, dice="0000"))) == -2
    game.act(bo, Hold())
    refused(game, ada, Attack(target=bo), "Incapacitated.*FUDGE point")
    game.gm(GiveWound(who=ada, level="Near Death"))
    refused(game, ada, FightOn(), "cannot act")


def test_healing(fight):
    game, _, bo = fight()
    for level in ("Scratch", "Very Hurt", "Incapacitated"):
        game.gm(GiveWound(who=bo, level=level))
    game.gm(Heal(who=bo, what="every wound by one level"))
    assert (wounds(game, bo), state(game, bo).fighter.down) == (["Hurt", "Very Hurt"], False)
    game.gm(Heal(who=bo, what="Very Hurt"))
    assert wounds(game, bo) == ["Hurt"]
    game.gm(Heal(who=bo))
    assert wounds(game, bo) == []


@pytest.mark.parametrize(("gift", "bonus"), [({}, 3), ({"softened": "feint"}, 4)])
def test_a_feint_carries_its_whole_margin_into_the_next_round_once(fight, gift, bonus):
    game, ada, bo = fight(gift, dice=(TakeInitiative(dice="++++", given_up=("−−",)), "0000"))
    game.act(ada, Attack(target=bo, dice="++++", feint=True))
    assert wounds(game, bo) == []
    next_round(game, {ada: "++00", bo: "----"})
    assert margin(game.act(ada, Attack(target=bo, dice="----"))) == bonus - 4
    assert margin(game.act(ada, Attack(target=bo, dice="----"))) == -4


def test_a_feint_is_lost_on_any_other_action(fight):
    game, ada, bo = fight(dice=(EVERY_FACE, TakeInitiative(dice="----", given_up=("−",))))
    game.act(ada, Attack(target=bo, dice="++++", feint=True))
    game.act(ada, Move())
    assert margin(game.act(ada, Attack(target=bo, dice="0000"))) == 0


@pytest.mark.parametrize(
    ("dice", "on_ada", "on_bo"), [("++++", [], ["Hurt"]), ("+000", ["Scratch"], [])]
)
def test_a_riposte_costs_a_phase_and_a_tie_goes_to_the_attacker(fight, dice, on_ada, on_bo):
    game, ada, bo = fight({"weapon": 2}, {"armour": 1})
    game.act(ada, Hold())
    game.act(bo, Attack(target=ada, dice="0000"))
    game.act(ada, Defend(how="riposte", dice=dice))
    assert (wounds(game, ada), wounds(game, bo)) == (on_ada, on_bo)
    assert state(game, ada).fighter.left == ("−", "−−")
    assert state(game, ada).fighter.precedence == 6


def test_the_gm_chooses_for_an_npc_in_the_draft_or_after_a_riposte(fight):
    game, ada, bo = fight(bo={"fudge_points": 2})
    calls = {"answer": "roll", "defence-dice": "-000", "soften": "1"}
    assert margin(game.act(ada, Attack(target=bo, dice="++00"), calls)) == 3
    game.act(bo, Attack(target=ada, dice="0000"))
    game.act(ada, Defend(how="riposte", dice="++00"))
    game.act(bo, TakeWound(fudge_points=1))
    assert (wounds(game, bo), state(game, bo).fudge_points) == (["Scratch"], 0)


def test_with_no_phase_left_there_is_no_riposte_or_lunge(fight):
    game, ada, bo = fight(dice=(TakeInitiative(dice="++++", given_up=("−−",)), "0000"))
    game.act(ada, Hold())
    refused(game, ada, Attack(target=bo, lunge=True), "no phase left")
    game.act(bo, Attack(target=ada))
    refused(game, ada, Defend(how="riposte"), "none left")


def test_a_lunge(fight):
    game, ada, bo = fight(dice=("00--", EVERY_FACE))
    refused(game, ada, Attack(target=bo), "Bo.*turn")
    assert margin(game.act(ada, Attack(target=bo, dice="0000", lunge=True))) == -1
    assert (state(game, ada).fighter.left, turn(game)) == (("−", "−−"), (bo, "+"))


def test_no_lunge_in_a_phase_of_ones_own(fight):
    game, ada, bo = fight()
    game.act(ada, Hold())
    refused(game, ada, Attack(target=bo, lunge=True), "no action")


FIVE = TakeInitiative(dice="++0-", strain_plus=True, barters=("+ to ++",))


def test_study_as_in_the_text(fight):
    game, ada, bo = fight(dice=(FIVE, TakeInitiative(dice="----", given_up=("−",))))
    game.act(ada, Study(target=bo, phases=("++", "blank")))
    margins = [margin(game.act(ada, Attack(target=bo, dice="----"))) for _ in range(2)]
    assert margins == [-5 + 1, -5 + 2]
    next_round(game, {ada: "++++", bo: "0000"})
    assert margin(game.act(ada, Attack(target=bo, dice="0000"))) == 0


def test_fortify_as_in_the_text_and_against_one_foe_only(fight):
    game, ada, bo = fight(dice=(FIVE, EVERY_FACE))
    game.act(ada, Fortify(target=bo, phases=("++", "blank")))
    stand = {"answer": "stand"}
    assert margin(game.act(bo, Attack(target=ada, dice="0000"), stand)) == -1
    game.act(ada, Hold())
    assert margin(game.act(bo, Attack(target=ada, dice="0000"), stand)) == -2
    cy = game.add(swordsman("Cy"), played=False)
    game.gm(StartFight(fighters=(cy,), by_hand=True))
    game.act(cy, TakeInitiative(dice="++00"))
    assert turn(game) == (cy, "blank")
    assert margin(game.act(cy, Attack(target=ada, dice="0000"), stand)) == 0


def test_the_limits_of_study_and_fortify(fight):
    game, ada, bo = fight(dice=("00--", EVERY_FACE), settings=Settings(stunts=("study", "fortify")))
    refused(game, ada, Study(target=bo, phases=("−",)), "first action")
    game.act(bo, Hold())
    refused(game, ada, Attack(target=bo, feint=True), "not in use")
    refused(game, ada, Study(target=bo, phases=("+",)), r"\+ phase")
    refused(game, ada, Study(target=bo, phases=("blank", "−", "−−")), "At most 2")
    game.act(ada, Study(target=bo, phases=("−", "−−")))
    refused(game, ada, Fortify(target=bo, phases=("blank",)), "At most 2")


def test_a_power_takes_the_phases_that_the_gm_says(fight):
    game, ada, _ = fight(dice=(EVERY_FACE, TakeInitiative(dice="----", given_up=("−",))))
    game.act(ada, PreparePower(power="Trump"), {"phases": "2"})
    refused(game, ada, UsePower(), "fully prepared")
    game.act(ada, PreparePower(power="trump"))
    ruling = game.act(ada, UsePower(skill="Fencing", dice="++00"))
    assert "Good (+2)" in ruling.tellings[ada]
    assert (state(game, ada).tactics.power, state(game, ada).fighter.left) == (None, ("−−",))


@pytest.fixture
def spell(fight):
    """Ada, a Good sorceress, has one ready. Bo has armour of 1."""
    bo_last = TakeInitiative(dice="----", given_up=("−",))
    game, ada, bo = fight({"skills": {"Sorcery": "Good"}}, {"armour": 1}, (EVERY_FACE, bo_last))
    game.act(ada, PreparePower(power="Lightning"))
    return game, ada, bo


@pytest.mark.parametrize(
    ("dice", "calls", "taken", "told"),
    [
        ("++00", {}, ["Hurt"], "hits"),
        ("++00", {"damage": "2"}, ["Very Hurt"], "hits"),
        ("---0", {"damage": "2"}, [], "misses"),
        ("++00", {"wounds": "no"}, [], "takes hold"),
        ("---0", {"wounds": "no"}, [], "fails"),
    ],
)
def test_a_power_is_rolled_against_its_targets_defence(spell, dice, calls, taken, told):
    game, ada, bo = spell
    refused(game, ada, UsePower(target=bo), "skill")
    game.act(ada, UsePower(skill="Sorcery", target=bo, dice=dice), calls)
    assert wounds(game, bo) == taken
    assert told in " ".join(game.story(ada)[-2:])


@pytest.mark.parametrize(("level", "told"), [("Good", "succeed"), ("Great", "fail")])
def test_a_power_with_no_target_has_a_level_to_reach(spell, level, told):
    game, ada, _ = spell
    ruling = game.act(ada, UsePower(skill="Sorcery", dice="0000"), {"level": level})
    assert told in ruling.tellings[ada]


def test_a_player_defends_against_a_power_and_may_turn_its_wound(fight):
    game, ada, bo = fight({"fudge_points": 1}, {"skills": {"Sorcery": "Great"}}, ("----", "+0++"))
    game.act(bo, PreparePower(power="Lightning"))
    game.act(bo, UsePower(skill="Sorcery", target=ada, dice="0000"))
    assert margin(game.act(ada, Defend())) == 3
    game.act(ada, TakeWound(fudge_points=1))
    assert wounds(game, ada) == ["Scratch"]


def test_the_skill_to_defend_with_is_chosen_for_one_round(fight):
    dodger = {"skills": {"Dodging": "Good, vital", "Riding": "Epic"}}
    plan = TakeInitiative(dice=EVERY_FACE, defends_with="Dodging")
    game, ada, bo = fight(dodger, dodger, (plan, EVERY_FACE))
    stand, miss = {"answer": "stand"}, "----"
    assert margin(game.act(ada, Attack(target=bo, dice=miss), {"defence-skill": "Dodging"})) == -6
    assert margin(game.act(bo, Attack(target=ada, dice=miss), stand)) == -6
    assert margin(game.act(ada, Attack(target=bo, dice=miss))) == -6
    next_round(game, {bo: "0000"})
    refused(game, ada, TakeInitiative(defends_with="Riding"), "not one of the choices")
    game.act(ada, TakeInitiative(dice="++++"))
    refused(game, ada, Attack(target=bo, skill="Riding"), "not one of the choices")
    assert margin(game.act(ada, Attack(target=bo, dice=miss))) == -4
    assert margin(game.act(bo, Attack(target=ada, dice=miss), stand)) == -4
    assert game.gm(Attack(target=ada, skill="Riding"), stand, bo).warnings


@pytest.mark.parametrize(
    ("ada_has", "bo_has", "means", "calls", "shift"),
    [
        ({"weapon": -1}, {}, "weapon", {}, -1),
        ({}, {}, "stun", {}, -1),
        ({}, {"weapon": -1}, "weapon", {}, 1),
        ({"weapon": -1}, {"weapon": -1}, "weapon", {}, 0),
        ({"weapon": -1}, {}, "weapon", {"bare-hands": "no"}, 0),
        (
            {},
            {"weapon": -1, "skills": {"Kung Fu": "Average"}, "defends_with": "Kung Fu"},
            "weapon",
            {},
            0,
        ),
    ],
)
def test_bare_hands_against_a_weapon_are_at_minus_one(fight, ada_has, bo_has, means, calls, shift):
    game, ada, bo = fight(ada_has, bo_has)
    assert margin(game.act(ada, Attack(target=bo, dice="0000", means=means), calls)) == shift


def test_an_unarmed_player_is_shown_the_defence_that_counts(fight):
    game, ada, bo = fight({"weapon": -1}, dice=BO_FIRST)
    game.act(bo, Attack(target=ada, dice="0000"))
    assert "Mediocre (−1)" in standing_defence(game, ada)
    assert margin(game.act(ada, Defend())) == 1


def test_fortify_may_follow_a_study_that_took_the_first_phase(fight):
    game, ada, bo = fight()
    game.act(ada, Study(target=bo, phases=("+",)))
    game.act(ada, Fortify(target=bo, phases=("blank",)))
    assert state(game, ada).fighter.left == ("−", "−−")


@pytest.mark.parametrize(
    ("answered_by", "calls"),
    [("the player", {"answer": "ask, then draft"}), ("the player, then the GM", {})],
)
def test_the_gm_can_edit_the_result_of_a_players_defence(fight, answered_by, calls):
    game, ada, bo = fight(settings=Settings(answered_by=answered_by))
    game.act(ada, Hold())
    game.act(bo, Attack(target=ada, dice="++++"), calls)
    told = game.story(ada)
    key = game.send(ada, Defend(how="roll", dice="0000"))
    assert (game.story(ada), wounds(game, ada)) == (told, [])
    refused(game, ada, Defend(), "already waits")
    assert margin(game.accept(key, {"result": "Scratch"})) == 4
    assert wounds(game, ada) == ["Scratch"]


def test_with_no_phones_a_blow_at_a_player_is_one_draft(fight):
    game, ada, bo = fight({"fudge_points": 2}, settings=Settings(answered_by="the GM"))
    game.act(ada, Hold())
    assert "2 FUDGE points" in " ".join(game.act(bo, Attack(target=ada, dice="++++")).otherwise)
    game.act(ada, Hold())
    # A margin of 4, and 1 more for her wound: Very Hurt, bought down by two levels.
    game.act(bo, Attack(target=ada, dice="++++"), {"soften": "2"})
    assert (wounds(game, ada), state(game, ada).fudge_points) == (["Hurt", "Scratch"], 0)
