"""Mending an old ruling of a fight, and a blow in a turn by post."""

from kolvir.books.fudge.play.actions import Hold
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend, TakeWound
from kolvir.books.fudge.play.rolls import RollSkill
from kolvir.books.fudge.play.shelves import CHALLENGES, OPPOSED_ROLLS
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal
from kolvir.features.post.commands import OpenTurn
from tests.campaign.test_mending import mend, refusal, ruled
from tests.fudge.fighting import BO_FIRST, state, turn, wounds


def test_a_mended_fall_puts_the_fighter_back_in_the_order(fight):
    game, ada, bo = fight()
    fall = ruled(game, GiveWound(who=bo, level="Incapacitated"))
    game.act(ada, Hold())
    mend(game, fall)
    assert (wounds(game, bo), turn(game, ada)) == ([], (bo, "+"))


def test_mending_a_wound_that_has_healed_does_not_take_off_a_later_one(fight):
    game, _, bo = fight()
    first = ruled(game, GiveWound(who=bo, level="Hurt"))
    game.gm(Heal(who=bo))
    game.gm(GiveWound(who=bo, level="Hurt"))
    assert refusal(game, first)
    assert wounds(game, bo) == ["Hurt"]


def test_an_attack_is_not_mended_from_under_the_defence_that_answered_it(fight):
    game, ada, bo = fight(dice=BO_FIRST)
    game.act(bo, Attack(target=ada, dice="++++"))
    attack = game.table.state.latest
    answer = game.act(ada, Defend())
    assert answer.headline.rstrip(".") in mend(game, attack).warnings[0]
    assert (wounds(game, ada), state(game, bo).fighter.acted) == (["Hurt"], ("+",))


def test_a_mended_roll_no_longer_waits_for_its_rival(fight):
    game, ada, bo = fight()
    game.act(bo, RollSkill(skill="Fencing", against=ada))
    mend(game, game.table.state.latest)
    assert (game.truth.all(OPPOSED_ROLLS), game.view(ada).facts.all(CHALLENGES)) == ({}, {})


def test_in_a_turn_by_post_each_answer_to_a_blow_waits_and_then_counts(fight):
    game, ada, bo = fight({"fudge_points": 1}, dice=BO_FIRST)
    game.act(bo, Attack(target=ada, dice="++++"))
    game.gm(OpenTurn())
    for answer in (Defend(), TakeWound(fudge_points=1)):
        key = game.send(ada, answer)
        assert (key in game.table.drafts(), wounds(game, ada)) == (True, [])
        game.accept(key)
    assert (wounds(game, ada), state(game, ada).fudge_points) == (["Scratch"], 0)
