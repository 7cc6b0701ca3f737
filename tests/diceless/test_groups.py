"""Allies and followers, over several exchanges."""

import pytest

from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.condition import CONDITIONS, Fate
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.gm_commands import Backing, RunClock, StartDuel
from kolvir.books.diceless.play.shelves import BOUTS
from kolvir.books.diceless.rules.wounds import Harm
from kolvir.core.beliefs import BELIEFS
from kolvir.core.views import EVERYONE
from kolvir.features.cast.recasting import Recast
from kolvir.features.time.commands import MoveCharacters
from tests.diceless.fighters import mentions, place, sheet
from tests.visiting import Visitor

HUMAN = {"warfare": "Human"}
GUARDS = Backing(troops=6)


@pytest.mark.parametrize(
    ("allies", "steps"),
    [([{}], 1), ([HUMAN], 0), ([HUMAN] * 3, 0), ([HUMAN] * 4, 1), ([{"warfare": 200}], 4 + 1)],
)
def test_an_ally_counts_by_what_they_are_worth(fight, allies, steps):
    f = fight({}, {})
    f.back(allies)
    assert f.steps == steps


def test_the_best_on_a_side_measures_it_and_their_wounds_are_what_hamper_it(fight):
    f = fight(HUMAN, {"warfare": 17})
    (cael,) = f.back([{"warfare": 25}])
    assert f.steps == 2
    f.exchange("fight", "fight")
    assert f.harms(f.b) == ["wound"]
    (belief,) = f.game.view(f.b).facts.all(BELIEFS).values()
    assert mentions(belief.text, "Arrin", "worse", "Warfare")
    f.game.gm(SetCondition(who=cael, harm=Harm.SERIOUS))
    assert f.steps == 1


def test_the_gm_can_let_a_blow_fall_on_an_ally_who_drops_out_when_too_hurt(fight):
    f = fight({}, {})
    (cael,) = f.back([], [{}])
    for _ in range(2):
        ruling = f.exchange(
            "fight", "fight", {"harm-0": "NONE", "harm-1": "GRAVE", "struck-1": cael}
        )
    assert mentions(ruling.headline, "Cael", "grave", "beaten")
    assert (f.harms(cael), f.condition(cael).fate) == (["grave", "grave"], Fate.BEATEN)
    assert (f.harms(f.b), f.duel.members) == ([], (f.a, f.b))


@pytest.mark.parametrize("why", ["dead", "unconscious", "beaten", "retired", "far away"])
def test_the_dead_the_fallen_and_the_absent_neither_count_nor_step_up(fight, why):
    f = fight({}, {})
    out, able = f.back([], [{"warfare": 200}, HUMAN])
    f.game.gm(
        Recast(who=out, retired=True)
        if why == "retired"
        else MoveCharacters(who=(out,), where=place(f.game, "Arden"))
        if why == "far away"
        else SetCondition(who=out, fate=why)
    )
    was = f.condition(out)
    assert f.steps == 0
    f.exchange("fight", "yield")
    assert f.duel.sides[1].who == able
    f.game.gm(RunClock(duel=f.key))
    assert (f.duel, f.condition(out)) == (None, was)


@pytest.mark.parametrize("by", ["the clock", "the foe’s declaration"])
def test_a_leader_killed_from_outside_lands_no_declared_blow_and_stays_dead(fight, by):
    f = fight({}, {"warfare": 200})
    (cael,) = f.back([], [{}])
    f.game.act(f.b, Declare(move="fight"))
    f.game.gm(SetCondition(who=f.b, fate=Fate.DEAD))
    if by == "the clock":
        ruling = f.game.gm(RunClock(duel=f.key))
    else:
        ruling = f.game.act(f.a, Declare(move="fight"))
    assert (f.condition(f.b).fate, f.harms(f.a), ruling.warnings) == (Fate.DEAD, [], ())
    assert (f.duel.members, f.duel.minutes) == ((f.a, cael), 0)


def test_to_be_beaten_raises_nobody_from_the_dead(game):
    me = game.add(sheet())
    for fate in (Fate.DEAD, Fate.BEATEN):
        game.gm(SetCondition(who=me, fate=fate))
    assert game.truth.one(CONDITIONS, me).fate is Fate.DEAD
    assert "dead" in game.gm(SetCondition(who=me, fate=Fate.STANDING)).warnings[0]


def test_six_guards_fall_one_by_one_and_outlast_their_leader(fight):
    f = fight({"warfare": 60, "endurance": 50}, {"warfare": 17}, second_side=GUARDS)
    # Overwhelming, less a step for 2.5 heads against 1: a serious wound, which fells two guards.
    # That wound is a step, so Brede is overwhelmed after all, and one of the four steps up.
    f.exchange("fight", "fight")
    assert (f.harms(f.b), f.condition(f.b).fate) == (["serious"], Fate.BEATEN)
    guard = f.duel.sides[1].who
    assert (f.game.view(f.a).name(guard), f.duel.sides[1].troops) == ("Brede’s follower", 3)
    # Two more fall to the blow, and the one in front to the clock. The last takes his place.
    f.exchange("fight", "fight")
    assert (f.duel.sides[1].who, f.duel.sides[1].troops, f.harms(guard)) == (guard, 0, [])
    f.exchange("fight", "fight")
    assert (f.duel, f.condition(guard).fate) == (None, Fate.BEATEN)


def test_followers_break_if_the_gm_says_so(fight):
    f = fight({}, {}, second_side=GUARDS)
    ruling = f.exchange("fight", "yield", {"next-1": "nobody"})
    assert f.duel is None
    assert mentions(ruling.tellings[f.a], "Brede", "flees")


def test_human_followers_are_worth_a_quarter_each(fight):
    assert fight({}, {}, second_side=Backing(troops=4, troop_level="Human")).steps == -1


def test_a_follower_in_an_unseen_fight_is_known_only_to_those_in_it(game):
    a, outsider = game.add(sheet("Arrin")), game.add(sheet("Cael"))
    b = game.add(sheet("Brede"), played=False, hidden=True)
    game.gm(StartDuel(first=a, second=b, public=False, second_side=GUARDS))
    game.act(a, Declare(move="fight"))
    game.act(b, Declare(move="yield"))
    assert list(game.view(a).cast().values()) == ["A nameless follower", "Arrin", "Cael"]
    assert [len(game.view(who).cast()) for who in (outsider, EVERYONE)] == [2, 2]


def test_when_a_leader_runs_the_others_fight_on(fight):
    f = fight({}, {})
    (cael,) = f.back([], [{}])
    f.exchange("fight", "run")
    assert (f.duel.members, f.game.view(f.b).facts.get(BOUTS)) == ((f.a, cael), None)
    assert f.condition(f.b).fate is Fate.STANDING
    f.exchange("fight", "run")
    assert f.duel is None


def test_a_power_word_works_again_on_whoever_steps_up(fight):
    f = fight({"powers": ["Power Words"]}, {})
    (cael,) = f.back([], [{}])
    word = Declare(move="fight", power="a Power Word")
    f.exchange(word, "yield")
    f.exchange(word, "fight")
    assert f.harms(cael) == ["scratch"]


def test_two_people_in_different_shadows_do_not_fight_unwarned(game):
    a, b = game.add(sheet("Arrin")), game.add(sheet("Brede"))
    game.gm(MoveCharacters(who=(b,), where=place(game, "Arden")))
    (warning,) = game.act(a, Attack(target=b)).warnings
    assert mentions(warning, "Arrin", "Amber", "Brede", "Arden")


def test_a_draft_folds_away_what_npcs_learn_and_calls_no_follower_unseen(game):
    hero, captain = game.add(sheet("Arrin", warfare=100)), game.add(sheet("Brede"), played=False)
    game.gm(StartDuel(first=hero, second=captain, second_side=GUARDS))
    game.act(captain, Declare(move="fight"))
    key = game.send(hero, Declare(move="fight"))
    page = Visitor(game, game.seat()).get("/").text
    shown, folded = page.split(f'<details id="npcs-{key}"')
    assert "Arrin is told" in shown
    assert "Brede is told" in folded.split("</details>")[0]
    assert "unseen is told" not in page
