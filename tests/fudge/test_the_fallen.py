"""What the Incapacitated, those at Near Death and the dead can no longer do."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.fudge import BOOK
from kolvir.books.fudge.play.actions import FightOn, Hold
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend, TakeWound
from kolvir.books.fudge.play.rolls import InvokeStory, RollSkill
from kolvir.books.fudge.play.rounds import EndFight, LeaveFight, NextRound, StartFight
from kolvir.books.fudge.play.shelves import BLOWS, KNOWN_BLOWS
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal
from kolvir.books.fudge.settings import Settings
from kolvir.core.facts import Impossible
from kolvir.features.cast.recasting import Recast
from tests.fudge.fighting import (
    BO_FIRST,
    called,
    forms,
    margin,
    refused,
    state,
    swordsman,
    wounds,
)


def fell(game, who, level="Near Death"):
    game.gm(GiveWound(who=who, level=level), {"soften": "0"})


def kill(game, who):
    fell(game, who)
    game.gm(GiveWound(who=who, level="Near Death"), {"dies": "yes"})


def test_who_cannot_act_is_known_only_to_them_and_the_gm(fight):
    game, ada, bo = fight()
    fell(game, ada, "Incapacitated")
    assert BOOK.why_not_act(game.view(), ada) is None
    fell(game, ada)
    kill(game, bo)
    assert [BOOK.why_not_act(game.view(), who) for who in (ada, bo)] == ["at Near Death", "dead"]
    assert [BOOK.why_not_act(game.view(ada), who) for who in (ada, bo)] == ["at Near Death", None]


def test_the_fallen_are_offered_only_what_they_can_do(fight):
    game, ada, bo = fight({"fudge_points": 1})

    def offered():
        verbs = ("attack", "hold", "roll-skill", "fight-on", "invoke-story")
        return {verb for verb in verbs if forms(game, ada, verb)}

    fell(game, ada, "Incapacitated")
    assert offered() == {"roll-skill", "fight-on", "invoke-story"}
    game.act(ada, FightOn())
    assert "attack" in offered()
    game.act(ada, InvokeStory(words="A cloud covers the moon"))
    assert offered() == {"roll-skill", "hold"}
    fell(game, ada)
    assert offered() == set()
    assert not forms(game, None, "attack", _actor=ada)
    assert forms(game, None, "attack", _actor=bo)


def test_at_near_death_one_can_still_hope_for_help_but_not_when_dead(fight):
    game, ada, _ = fight({"fudge_points": 3})
    fell(game, ada)
    game.act(ada, InvokeStory(words="A friend comes by"))
    key = game.send(ada, InvokeStory(words="And another"))
    game.gm(GiveWound(who=ada, level="Near Death"), {"dies": "yes"})
    game.accept(key)
    refused(game, ada, InvokeStory(words="A third"), "not open")
    assert state(game, ada).fudge_points == 2


def test_the_retired_neither_ask_for_luck_nor_oppose(fight):
    game, ada, bo = fight({"fudge_points": 1})
    key = game.send(bo, RollSkill(skill="Fencing", against=ada, dice="----"))
    game.gm(Recast(who=ada, played=True, retired=True))
    refused(game, ada, InvokeStory(words="A friend comes by"), "not open")
    assert called(game.accept(key), "outcome") == "succeeds"


def test_what_was_sent_before_a_fall_comes_to_nothing(fight):
    game, ada, bo = fight({"fudge_points": 1})
    keys = [
        game.send(ada, Attack(target=bo, dice="++++", fudge_points=1)),
        game.send(ada, RollSkill(skill="Fencing", dice="++++")),
    ]
    fell(game, ada)
    assert not any(game.accept(key).changes for key in keys)


def test_one_who_falls_with_a_blow_waiting_neither_rolls_nor_ripostes(fight):
    settings = Settings(answered_by="the player, then the GM")
    game, ada, bo = fight({"fudge_points": 1}, dice=BO_FIRST, settings=settings)
    game.act(bo, Attack(target=ada, dice="----"))
    key = game.send(ada, Defend(how="riposte", dice="++++", fudge_points=1))
    fell(game, ada)
    # Awful against −4.
    assert margin(game.accept(key)) == 0
    assert (wounds(game, bo), state(game, ada).fudge_points) == ([], 1)


def test_the_dead_do_not_die_again_or_heal_unless_the_gm_raises_them(fight):
    game, ada, bo = fight()
    kill(game, bo)
    dead = state(game, bo).wounds
    ruling = game.act(ada, Attack(target=bo, dice="++++"))
    assert "dies" not in [call.key for call in ruling.calls]
    with pytest.raises(Refused, match="dead already"):
        game.gm(GiveWound(who=bo))
    for command in (Heal(who=bo), NextRound(), EndFight(), StartFight(fighters=(bo,))):
        game.gm(command)
        assert state(game, bo).wounds == dead
    assert state(game, bo).fighter.down
    game.gm(Heal(who=bo), {"revives": "yes"})
    assert BOOK.why_not_act(game.view(), bo) is None


def test_death_ends_the_blows_that_still_waited(fight):
    game, ada, bo = fight(dice=BO_FIRST)
    game.act(bo, Attack(target=ada))
    kill(game, ada)
    assert not game.truth.all(BLOWS)
    assert not game.view(ada).facts.all(KNOWN_BLOWS)


@pytest.mark.parametrize("ending", [lambda who: EndFight(), lambda who: LeaveFight(who=who)])
def test_out_of_the_fight_an_attack_is_dropped_but_a_real_wound_still_lands(fight, ending):
    game, ada, bo = fight({"fudge_points": 1}, dice=BO_FIRST)
    game.gm(GiveWound(who=ada, level="Hurt"))
    game.gm(GiveWound(who=ada, level="Hurt", stun=True))
    game.act(bo, Attack(target=ada, dice="++++"))
    game.gm(ending(ada))
    game.act(ada, TakeWound())
    refused(game, ada, Defend(), "No attack waits")
    assert (wounds(game, ada), game.truth.all(BLOWS)) == (["Hurt"], {})


def test_one_who_was_stunned_gets_up_when_it_wears_off(fight):
    game, ada, bo = fight()
    shade = game.add(swordsman("Shade"), played=False, hidden=True)
    game.gm(StartFight(fighters=(shade,)))
    game.gm(GiveWound(who=shade, level="Incapacitated", stun=True))
    for who in (ada, bo):
        game.gm(LeaveFight(who=who))
    assert (wounds(game, shade), state(game, shade).fighter.down) == ([], False)


def test_an_action_is_overtaken_when_its_sender_is_knocked_down(fight):
    game, ada, _ = fight()
    key = game.send(ada, Hold())
    fell(game, ada, "Incapacitated")
    with pytest.raises(Impossible):
        game.accept(key)


def test_a_player_knows_that_a_wound_is_stun_before_paying_to_lower_it(fight):
    game, ada, _ = fight({"fudge_points": 1})
    assert "stun" in game.gm(GiveWound(who=ada, level="Hurt", stun=True)).tellings[ada]


def test_the_dead_do_not_feel_their_stun_wear_off(fight):
    game, ada, bo = fight()
    for who in (ada, bo):
        game.gm(GiveWound(who=who, level="Hurt", stun=True), {"soften": "0"})
    kill(game, ada)
    game.gm(Recast(who=bo, played=True))
    told = game.gm(EndFight()).tellings
    assert (ada in told, bo in told) == (False, True)
