"""What a player is told follows the GM's calls, and what she withholds stays withheld."""

import pytest

from kolvir.books.fudge.play.actions import Hold
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend
from kolvir.books.fudge.play.powers import PreparePower, UsePower
from kolvir.books.fudge.play.rolls import RollSkill
from kolvir.books.fudge.play.rounds import EndFight
from kolvir.books.fudge.play.shelves import FIGHTERS, WOUNDS
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal
from kolvir.core.views import EVERYONE
from kolvir.store.records import Amendment
from tests.fudge.fighting import (
    BO_FIRST,
    forms,
    margin,
    offered,
    standing_defence,
    wounds,
)
from tests.visiting import Visitor

TOTALS = [("0", "Average (0)"), ("1", "Fair (+1)"), ("3", "Great (+3)")]


def accept_without(game, key, audience, words, calls=None):
    """Switches off each of that audience's lines that has those words."""
    game.table.amend(key, Amendment(calls=calls or {}))
    off = {line.id: False for line in game.listed(key, audience) if words in line.words}
    return game.accept(key, calls, shown=off)


def known_wounds(game, who):
    return [wound.level for wound in game.view(who).facts.one(WOUNDS, who).taken]


@pytest.mark.parametrize(("allowed", "total"), TOTALS)
def test_a_typed_modifier_counts_only_as_far_as_the_gm_allows_it(fight, allowed, total):
    game, ada, bo = fight()
    calls, dice = {"situation": allowed, "attack": allowed}, "0000+3"
    rulings = [
        game.act(ada, RollSkill(skill="Fencing", dice=dice), calls),
        game.act(ada, RollSkill(skill="Fencing", against=bo, dice=dice), calls),
    ]
    game.act(ada, PreparePower(power="Trump"))
    game.act(bo, Attack(target=ada, dice="----"))
    rulings.append(game.act(ada, Defend(how="roll", dice=dice), calls))
    assert margin(rulings[-1]) == -4 - int(allowed)
    rulings.append(game.act(ada, UsePower(skill="Fencing", dice=dice), calls))
    game.act(bo, Hold())
    rulings.append(game.act(ada, Attack(target=bo, dice=dice), calls))
    assert margin(rulings[-1]) == int(allowed)
    assert all(total in ruling.tellings[ada] for ruling in rulings)


@pytest.mark.parametrize(("withheld", "total"), [("none", "Poor (−2)"), ("defence", "Average (0)")])
def test_her_call_on_a_defence_is_in_its_total_unless_she_withholds_it(fight, withheld, total):
    game, ada, bo = fight(dice=BO_FIRST)
    key = game.send(bo, Attack(target=ada, dice="----"))
    accept_without(game, key, ada, withheld, {"defence": "-2"})
    assert total in standing_defence(game, ada)
    ruling = game.act(ada, Defend(how="roll", dice="0000"))
    assert (margin(ruling), total in ruling.tellings[ada]) == (-2, True)


def test_a_riposte_that_the_gm_calls_a_miss_is_not_told_as_landing(fight):
    game, ada, bo = fight()
    calls = {"answer": "riposte", "defence-dice": "++++", "result": "miss"}
    told = game.act(ada, Attack(target=bo, dice="0000"), calls).tellings[EVERYONE]
    assert ("lands" in told, "misses" in told, wounds(game, ada)) == (False, True, [])


def test_a_withheld_wound_stays_unseen_until_the_gm_shows_it(fight):
    game, ada, bo = fight(dice=BO_FIRST)
    game.accept(game.send(None, GiveWound(who=ada, level="Very Hurt")), words={ada: ""})
    game.accept(game.send(None, GiveWound(who=ada, stun=True)), words={ada: ""})
    game.act(bo, Attack(target=ada, dice="--00"))
    game.act(ada, Defend())
    game.gm(EndFight())
    game.gm(Heal(who=ada, what="Scratch"))
    assert (wounds(game, ada), known_wounds(game, ada)) == (["Very Hurt"], [])
    assert not any(word in str(game.story(ada)) for word in ("Hurt", "stun"))
    (form,) = forms(game, None, "show-wounds")
    Visitor(game, game.seat(None)).post("/do/show-wounds", form).raise_for_status()
    assert (known_wounds(game, ada), forms(game, None, "show-wounds")) == (["Very Hurt"], [])


def test_a_wound_that_a_player_is_told_of_joins_their_track_without_the_withheld_one(fight):
    game, ada, bo = fight(dice=BO_FIRST)
    game.accept(game.send(None, GiveWound(who=ada, level="Very Hurt")), words={ada: ""})
    # +1 against Average less the −2 that she does not know of.
    game.act(bo, Attack(target=ada, dice="+000"))
    game.act(ada, Defend())
    assert (wounds(game, ada), known_wounds(game, ada)) == (["Very Hurt", "Hurt"], ["Hurt"])
    game.gm(Heal(who=ada, what="every wound by one level"))
    assert (wounds(game, ada), known_wounds(game, ada)) == (["Scratch", "Hurt"], ["Scratch"])


def test_the_gm_can_withhold_what_the_second_of_two_blows_will_show(fight):
    game, ada, bo = fight(dice=BO_FIRST)
    game.act(bo, Attack(target=ada, dice="----"))
    game.act(bo, Attack(target=ada, dice="----"), {"defence": "-2"})
    accept_without(game, game.send(ada, Defend()), ada, "defence is at")
    assert "Average (0)" in standing_defence(game, ada)
    assert margin(game.act(ada, Defend())) == -2


def test_a_draft_has_no_box_for_an_npc_who_is_told_nothing(fight):
    game, ada, bo = fight()
    game.send(ada, Attack(target=bo, dice="++++"))
    page = Visitor(game, game.seat(None)).get().text
    assert (f'name="tell.{ada}"' in page, f'name="tell.{bo}"' in page) == (True, False)


def test_a_withheld_stance_does_not_come_out_with_the_next_ruling(fight):
    game, ada, bo = fight(dice=BO_FIRST)
    key = game.send(bo, Hold(stance="all-out defence"))
    game.accept(key, words={EVERYONE: ""})
    game.gm(GiveWound(who=bo, level="Incapacitated"))
    seen = game.view(ada).facts.need(FIGHTERS, bo)
    assert (seen.stance, seen.down, seen.acted) == ("standard", True, ("+",))


def test_the_defence_against_a_withheld_attacker_waits_for_her_words(fight):
    game, ada, bo = fight(dice=BO_FIRST)
    accept_without(game, game.send(bo, Attack(target=ada)), ada, "comes from Bo")
    asked = offered(game, ada, "defend")[0].words
    assert ("Bo" in asked, asked in Visitor(game, game.seat(ada)).get().text) == (False, True)
    assert game.send(ada, Defend()) in game.table.drafts()
