"""Two taps at once, an old screen, and a request that play has overtaken."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.fudge.play.actions import FightOn, Hold, Study
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend
from kolvir.books.fudge.play.initiative import RollExtraDie, TakeInitiative
from kolvir.books.fudge.play.rolls import InvokeStory, RollSkill
from kolvir.books.fudge.play.rounds import EndFight, NextRound, StartFight
from kolvir.books.fudge.play.shelves import BLOWS, order_in
from kolvir.books.fudge.play.wound_commands import GiveWound
from kolvir.books.fudge.settings import Settings
from kolvir.core.facts import Impossible
from kolvir.features.cast.recasting import Recast
from tests.fudge.fighting import (
    BO_FIRST,
    EVERY_FACE,
    forms,
    margin,
    next_round,
    start,
    state,
    swordsman,
    wounds,
)
from tests.visiting import Parsed, Visitor


def two_gms(game):
    game.table.add_gm("The other GM")
    seats = [seat for seat in game.table.state.open_seats() if seat.role == "gm"]
    return [Visitor(game, seat) for seat in seats]


def overtaken(game, key):
    with pytest.raises(Impossible):
        game.accept(key)


def test_two_gms_who_tap_next_round_together_begin_one(fight):
    game, ada, bo = fight(dice=("++++", "++++"))
    for who in (ada, bo, ada, bo):
        game.act(who, Hold())
    (form,) = forms(game, None, "next-round")
    assert [gm.post("/do/next-round", form).is_success for gm in two_gms(game)] == [True, False]
    assert (order_in(game.truth).round, game.table.state.waiting) == (2, ())


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("heal", {"what": "every wound by one level"}),
        ("award-points", {"fudge_points": "2"}),
        ("spend-anti-fudge", {}),
    ],
)
def test_one_plain_form_counts_once_for_each_character(sitting, verb, fields):
    game = sitting("fudge")
    cast = [game.add(swordsman(name, debt=1)) for name in ("Ada", "Bo")]
    for who in cast:
        game.gm(GiveWound(who=who, level="Very Hurt"))
    gms, before = two_gms(game), game.table.state.latest
    (form,) = (
        form.untouched
        for form in Parsed(gms[0].get("/page/form", _verb=verb).text).forms
        if form.action.endswith(verb)
    )
    for who in cast:
        form |= {"who": who, "to": who, **fields}
        assert [gm.post(f"/do/{verb}", form).is_success for gm in gms] == [True, False]
    assert game.table.state.latest == before + 2


def test_two_gms_who_play_one_npcs_turn_use_one_phase(fight):
    game, _, bo = fight(dice=("----", EVERY_FACE))
    (form,) = forms(game, None, "hold", _actor=bo)
    for gm in two_gms(game):
        gm.post("/do/hold", form).raise_for_status()
    game.accept()
    overtaken(game, None)
    assert state(game, bo).fighter.acted == ("+",)


@pytest.mark.parametrize("verb", ["end-fight", "leave-fight", "next-round"])
def test_a_button_from_the_last_fight_does_nothing_to_the_next(fight, verb):
    game, ada, bo = fight()
    gm, old = Visitor(game, game.seat(None)), forms(game, None, verb)[0]
    game.gm(EndFight())
    start(game, {ada: EVERY_FACE, bo: EVERY_FACE})
    before = game.table.state.latest
    assert not gm.post(f"/do/{verb}", old).is_success
    assert (game.table.state.latest, game.table.state.waiting) == (before, ())
    assert gm.post(f"/do/{verb}", forms(game, None, verb)[0]).is_success


def test_an_action_that_the_gm_has_played_for_its_player_is_overtaken(fight):
    game, ada, bo = fight()
    key = game.send(ada, Attack(target=bo, dice="++++"))
    game.gm(Hold(), actor=ada)
    overtaken(game, key)


@pytest.mark.parametrize("make", [Attack, lambda target: Study(target=target, phases=("−",))])
def test_an_action_does_not_carry_into_another_round_or_meet_the_retired(fight, make):
    game, ada, bo = fight()
    key = game.send(ada, make(target=bo))
    game.gm(Recast(who=bo, retired=True))
    overtaken(game, key)
    game.undo()
    next_round(game, {ada: EVERY_FACE, bo: "----"})
    overtaken(game, key)


def test_a_board_from_the_last_round_locks_nothing(fight):
    game, ada, _ = fight()
    game.gm(NextRound())
    (form,) = forms(game, ada, "take-initiative")
    game.gm(NextRound())
    assert not Visitor(game, game.seat(ada)).post("/do/take-initiative", form).is_success
    assert state(game, ada).fighter.precedence is None


def test_an_answer_to_one_blow_never_meets_the_next(fight):
    game, ada, bo = fight({"fudge_points": 4}, dice=("----", EVERY_FACE))
    phone = Visitor(game, game.seat(ada))
    for _ in range(2):
        game.act(bo, Attack(target=ada, dice="----"))
    (form,) = forms(game, ada, "defend", how="stand")
    game.gm(Defend(), actor=ada)
    assert not phone.post("/do/defend", form).is_success
    assert len(game.truth.need(BLOWS, ada).waiting) == 1
    game.act(ada, Defend())

    for _ in range(2):
        game.gm(GiveWound(who=ada, level="Hurt"))
    (form,) = forms(game, None, "take-wound", fudge_points="1")
    assert [gm.post("/do/take-wound", form).is_success for gm in two_gms(game)] == [True, False]
    assert (wounds(game, ada), state(game, ada).fudge_points) == (["Scratch"], 3)


def test_one_fudge_point_does_not_pay_for_several_waiting_requests(fight):
    game, ada, bo = fight({"fudge_points": 1})
    first, *others = (
        game.send(ada, command)
        for command in (
            RollSkill(skill="Fencing", fudge_points=1),
            InvokeStory(words="A chandelier"),
            Attack(target=bo, fudge_points=1),
        )
    )
    game.accept(first)
    for key in others:
        overtaken(game, key)


def test_what_is_done_already_cannot_be_done_again(sitting):
    game = sitting("fudge", Settings(barter=False))
    bo = game.add(swordsman("Bo", fudge_points=2), played=False)
    game.gm(StartFight(fighters=(bo,), by_hand=True))
    game.gm(GiveWound(who=bo, level="Incapacitated"))
    for command in (FightOn(), RollExtraDie(pay="a FUDGE point"), TakeInitiative(), EndFight()):
        game.act(bo, command)
        with pytest.raises(Refused):
            game.act(bo, command)
    assert state(game, bo).fudge_points == 1


def test_a_lunge_that_waits_until_the_lungers_turn_costs_nothing(fight):
    """Ada acts in − and −−. Average against Average, with dice of +2, wins by 2."""
    game, ada, bo = fight(dice=BO_FIRST)
    key = game.send(ada, Attack(target=bo, lunge=True, dice="++00"))
    game.act(bo, Hold())
    game.act(bo, Hold())
    ruling = game.accept(key)
    assert margin(ruling) == 2
    assert state(game, ada).fighter.acted == ("−",)
