"""Duels at the table. Warfare 25 against 17 is a clear lead, and 40 against 10 is vast."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.condition import PREPARED, Fate
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, Imagine
from kolvir.books.diceless.play.gm_commands import (
    AddFactor,
    Backing,
    ChangeDuel,
    EndDuel,
    RunClock,
    StartDuel,
)
from kolvir.books.diceless.play.powers.readying import Prepare
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, SPECTACLES
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import Then
from kolvir.books.diceless.rules.wounds import Wound
from kolvir.core.beliefs import BELIEFS, HELD
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE
from kolvir.features.cast.sheet_edits import EditSheet
from tests.diceless.fighters import advice, called, felt, mentions, sheet

CLEAR = {"warfare": 25}, {"warfare": 17}
EVEN = {}, {}


def test_two_sealed_declarations_make_one_draft(fight):
    f = fight(*CLEAR)
    f.game.send(f.a, Declare(move="fight", words="A low line"))
    assert not f.game.table.state.waiting
    assert "low line" not in str([f.game.story(f.b), list(f.game.view(f.b).facts.each())])
    f.game.send(f.b, Declare(move="fight"))
    assert len(f.game.table.state.waiting) == 1
    assert f.harms(f.b) == []
    assert mentions(f.game.accept().headline, "Brede", "a wound")
    assert f.harms(f.b) == ["wound"]


def test_the_gm_can_change_each_part(fight):
    f = fight(*CLEAR)
    calls = {"harm-0": "GRAVE", "harm-1": "NONE", "minutes": "5", "warfare-seems-0": "nothing"}
    ruling = f.exchange("fight", "fight", calls)
    assert (f.harms(f.a), f.harms(f.b), f.condition(f.b).exerted) == (["grave"], [], 5)
    assert "a grave wound" in ruling.tellings[f.a]
    assert not f.game.view(f.a).facts.all(BELIEFS)


def test_words_alone_are_a_move_of_the_gms_choosing(fight):
    f = fight(*CLEAR)
    f.exchange("fight", Declare(words="I hide behind the altar"), {"move-1": "hasty armour"})
    assert f.harms(f.b) == []


def test_an_empty_declaration_is_refused(fight):
    f = fight(*EVEN)
    with pytest.raises(Refused):
        f.game.act(f.a, Declare())
    assert f.duel.sides[0].order is None


def test_a_declaration_never_lands_in_the_next_exchange(fight):
    f = fight(*CLEAR)
    f.game.act(f.a, Declare(move="fight"))
    late = f.game.send(f.b, Declare(move="yield", turn=f.duel.turn))
    f.game.gm(Declare(move="fight"), actor=f.b)
    with pytest.raises(Impossible, match="exchange"):
        f.game.accept(late)


def test_wounds_pile_up_widen_the_gap_and_end_the_fight(fight):
    f = fight({"warfare": 25, "endurance": 50}, {"warfare": 17, "endurance": 50})
    for _ in range(3):
        ruling = f.exchange("fight", "fight")
    # Two steps for the wounds make a definite advantage overwhelming, which fells at once.
    assert f.harms(f.b) == ["wound", "wound", "serious"]
    assert mentions(ruling.headline, "Brede", "beaten")
    assert f.condition(f.b).fate is Fate.BEATEN
    assert (f.duel, f.game.view(f.b).facts.get(BOUTS)) == (None, None)


@pytest.mark.parametrize(("bites", "a", "b"), [(True, [], ["wound"]), (False, ["wound"], [])])
def test_a_bait_is_put_to_its_target(fight, bites, a, b):
    f = fight(*EVEN)
    f.exchange("feint", "fight")
    assert f.game.view(f.b).facts.need(BOUTS).asked == "THRUST"
    assert "Arrin" in f.game.story(f.b)[-1]
    assert "feint" not in str(f.game.story(f.b))
    assert f.duel.exchanges == 0
    with pytest.raises(Refused):
        f.game.act(f.b, Declare(move="pure defensive"))
    f.game.act(f.b, Answer(bites=bites))
    assert (f.harms(f.a), f.harms(f.b)) == (a, b)


@pytest.mark.parametrize("move", ["feint", "advance", "revealed opening", "all-out attack"])
def test_being_asked_betrays_no_gap(fight, move):
    f, seen = fight({"warfare": 20}, {"warfare": 20}), set()
    for points in (1, 20, 90):
        f.game.gm(EditSheet(who=f.a, sheet=sheet("Arrin", warfare=points), tell="nothing"))
        tellings = f.exchange(move, "fight").tellings
        seen.add((tellings[f.b], f.duel.sides[1].asked))
        f.game.undo()
    ((_, asked),) = seen
    assert asked


def test_the_gms_reading_of_mere_words_outlives_the_question_that_it_raises(fight):
    f = fight(*EVEN)
    f.exchange("fight", Declare(words="High, then low"), {"move-1": "feint"})
    assert f.game.view(f.a).facts.need(BOUTS).asked == "THRUST"
    f.game.act(f.a, Answer(bites=True))
    assert f.harms(f.a) == ["wound"]


def test_no_question_goes_out_until_the_gm_has_read_mere_words(fight):
    f = fight(*EVEN, arena="psyche")
    heard = len(f.game.story(f.b))
    f.game.send(f.a, Declare(words="I wall myself in"))
    f.game.send(f.b, Declare(move="defend"))
    assert not f.game.view(f.b).facts.need(BOUTS).asked
    assert "Arrin" not in str(f.game.story(f.b)[heard:])
    f.game.accept(calls={"move-0": "defend"})
    assert (f.duel.exchanges, f.is_harmless) == (1, True)


def test_the_demo_goes_as_its_guide_says(sitting):
    game = sitting("diceless", demo=True)
    ansel, mirelle = game.view().named("Ansel"), game.view().named("Mirelle")
    game.accept()
    (key,) = game.truth.all(DUELS)
    clock = game.send(None, RunClock(duel=key))
    # Chaos Endurance collapses at minute 60, and the first exchange took one.
    advised = advice(game.table.drafts()[clock].ruling)
    assert advised == {"minutes": "59", "fate-0": Fate.BEATEN, "fate-1": Fate.STANDING}
    game.table.set_aside(clock)
    game.act(ansel, Declare(move="feint"))
    game.act(mirelle, Declare(move="fight"))
    result = called(game.act(mirelle, Answer(bites=False)))
    assert (result["then-0"], result["harm-0"], result["harm-1"]) == (
        Then.DRIVES_BACK,
        "NONE",
        "NONE",
    )


def test_a_feign_gives_a_false_belief_that_the_gm_can_see_through(fight):
    f = fight(*CLEAR)
    f.exchange(Declare(move="fight", feign=Feign.HOPELESS), "fight")
    (belief,) = f.game.view(f.b).facts.all(BELIEFS).values()
    assert mentions(belief.text, "Arrin", "worse", "Warfare")
    truths = {held.who: held.truth for held in f.game.truth.all(HELD).values()}
    assert truths[f.a] is None
    assert mentions(truths[f.b], "Arrin", "better", "Brede", "Warfare")


def test_a_stalemate_drags_on_until_the_clock_decides(fight):
    f = fight({"warfare": 25, "endurance": "Chaos"}, {"warfare": 17, "endurance": 20})
    minutes = []
    while f.duel:
        f.exchange("fight", "pure defensive")
        minutes.append(f.condition(f.a).exerted)
    assert minutes == [1, 2, 20, 25, 45, 60]
    assert f.condition(f.a).fate is Fate.BEATEN
    assert felt(f.game, f.a).level is Exertion.COLLAPSING


def test_running_the_clock_counts_an_unrested_start_and_deadliness(fight):
    f = fight({"warfare": 25}, {"warfare": 20}, deadlier=1, second_side=Backing(unrested=True))
    ruling = f.game.gm(RunClock(duel=f.key))
    assert mentions(ruling.headline, 56, "Brede", "beaten")
    assert (f.condition(f.a).exerted, f.condition(f.b).fate) == (56, Fate.BEATEN)


def test_gerard_buys_a_grapple_from_corwin_and_knocks_him_out(fight):
    f = fight({"warfare": "4th", "strength": "1st"}, {"warfare": "3rd", "strength": "4th"})
    f.exchange("bait and switch", "fight")
    assert (f.duel.arena, f.harms(f.a)) == ("strength", ["wound"])
    f.exchange("grapple", "wiggle out")
    with pytest.raises(Refused):
        f.game.act(f.b, Declare(move="grapple"))
    f.exchange("knock them out", "wiggle out")
    assert (f.duel, f.condition(f.b).fate) == (None, Fate.UNCONSCIOUS)


def test_wiggling_free_goes_back_to_swords_with_room_to_run(fight):
    f = fight(*EVEN)
    f.exchange("bait and switch", "fight")
    f.exchange("grapple", "wiggle out")
    assert f.duel.arena == "warfare"
    f.exchange("fight", "run")
    assert (f.duel, f.harms(f.b)) == (None, [])


def test_endurance_settles_the_throat_and_a_death_comes_with_a_warning(fight):
    f = fight({"strength": 20, "endurance": 5}, {"strength": 24}, arena="strength")
    f.exchange("go for the throat", "go for the throat")
    ruling = f.exchange("go for the throat", "go for the throat")
    (warning,) = ruling.warnings
    assert mentions(warning, "Brede", "dies")
    f.game.undo()
    ruling = f.game.accept(calls={"fate-1": "unconscious"})
    assert not ruling.warnings
    assert "dead" not in str(ruling.tellings)


def test_playing_dead_is_believed(fight):
    f = fight({"strength": 30}, {}, arena="strength")
    ruling = f.exchange("play dead", "wrestle")
    assert mentions(ruling.tellings[f.b], "Arrin", "dead")
    assert f.condition(f.a).fate is Fate.STANDING
    held = f.game.truth.all(HELD).values()
    assert [(one.who, bool(one.truth)) for one in held if "dead" in one.belief.text] == [
        (f.b, True)
    ]


def test_a_disarmed_fighter_is_a_step_worse(fight):
    f = fight({"warfare": 25, "strength": 30}, {"warfare": 17})
    f.exchange("bind", "fight")
    assert f.steps == 3


def test_a_power_word_works_at_once_and_once(fight):
    f = fight({"powers": ["Power Words"]}, {})
    with pytest.raises(Refused):
        f.game.act(f.b, Declare(move="fight", power="a Power Word"))
    for _ in range(2):
        f.exchange(Declare(move="fight", power="a Power Word"), "fight")
    assert f.harms(f.b) == ["scratch"]


@pytest.mark.parametrize(
    ("lynchpins", "a", "b"), [(False, [], ["scratch"]), (True, ["serious"], [])]
)
def test_a_spell_must_be_hung_first_and_lynchpins_are_slow(fight, lynchpins, a, b):
    f = fight({"powers": ["Sorcery"]}, {})
    hang = Prepare(what="a spell", spell="Frost", lynchpins=lynchpins)
    with pytest.raises(Refused):
        f.game.act(f.a, hang)
    f.game.gm(EndDuel(duel=f.key))
    f.game.act(f.a, hang)
    f.game.gm(StartDuel(first=f.a, second=f.b))
    f.exchange(Declare(move="fight", power="Frost"), "fight")
    assert (f.harms(f.a), f.harms(f.b)) == (a, b)
    assert not f.game.view(f.a).facts.one(PREPARED, f.a).powers


def test_minds_take_turns_to_imagine_and_the_stronger_can_take_over(fight):
    f = fight({"psyche": 20}, {}, arena="psyche")
    with pytest.raises(Refused):
        f.game.act(f.a, Imagine(words="Too soon"))
    for who, words in ((f.b, "A marsh"), (f.a, "A heron"), (f.b, "An eel")):
        f.game.act(who, Imagine(words=words))
    assert mentions(f.game.story(f.a)[-1], "Brede", "An eel")
    f.exchange("seize the setting", "defend")
    f.game.act(f.a, Imagine(words="A desert"))
    assert [vision.words for vision in f.duel.visions] == ["A desert", "A heron", "An eel"]


def test_possession_comes_after_a_mindlock(fight):
    f = fight({"psyche": 20}, {}, arena="psyche")
    possess = Declare(move="attack", aim=Aim.POSSESS)
    f.exchange(possess, "defend")
    assert mentions(f.game.story(f.a), "attack", "possess")
    assert "attack" not in f.game.view(f.b).facts.need(BOUTS).moves
    f.exchange(possess, "defend")
    assert f.condition(f.b).fate is Fate.POSSESSED


def test_what_is_leeched_becomes_a_belief(fight):
    f = fight({"psyche": 20}, {}, arena="psyche")
    for secret in ("The key is in Rebma.", "Moire has it."):
        f.exchange(Declare(move="attack", aim=Aim.FACTS), "defend", {"finds-0": secret})
    beliefs = f.game.view(f.a).facts.all(BELIEFS).values()
    assert "The key is in Rebma. Moire has it." in [belief.text for belief in beliefs]


@pytest.mark.parametrize(("aim", "fate"), [(Aim.BODY, Fate.DEAD), (Aim.MIND, Fate.COMA)])
def test_assaults_end_in_death_or_a_coma(fight, aim, fate):
    f = fight({"psyche": 20}, {}, arena="psyche")
    for _ in range(2):
        f.exchange(Declare(move="attack", aim=aim), "defend")
    assert f.condition(f.b).fate is fate


def test_an_equal_mind_can_be_outlasted(fight):
    f = fight({"endurance": 20}, {}, arena="psyche", contact="a magical link")
    f.exchange("outlast them", "attack")
    # Defence makes it a definite advantage, and offence a level sooner: Tired, at 4 minutes.
    assert (f.condition(f.b).exerted, f.condition(f.b).fate) == (4, Fate.BEATEN)


def test_in_a_trade_of_assaults_the_hardier_mind_is_left_standing(fight):
    f = fight({"endurance": 20}, {}, arena="psyche")
    while f.duel:
        f.exchange("attack", "attack")
    assert (f.condition(f.a).fate, f.condition(f.b).fate) == (Fate.STANDING, Fate.COMA)


def test_a_thought_is_quicker_than_a_lynchpin(sitting):
    game = sitting("diceless")
    a, b = game.add(sheet("Arrin", powers=["Sorcery"])), game.add(sheet("Brede"))
    game.act(a, Prepare(what="a spell", spell="Frost", lynchpins=True))
    game.gm(StartDuel(first=a, second=b, arena="psyche"))
    game.act(a, Declare(move="defend", power="Frost"))
    ruling = game.act(b, Declare(move="attack"))
    assert any(mentions(reason, "Frost", "lynchpin") for reason in ruling.reasons)
    assert [advice(ruling)[key] for key in ("power-0", "harm-0", "harm-1")] == [
        "no",
        "NONE",
        "NONE",
    ]


@pytest.mark.parametrize("arena", ["warfare", "psyche"])
def test_no_view_can_tell_one_hidden_fighter_from_another(sitting, arena):
    game = sitting("diceless")
    a, ally = game.add(sheet("Arrin", warfare=9)), game.add(sheet("Cael"))
    b = game.add(sheet("Brede"), played=False, hidden=True)
    game.gm(StartDuel(first=a, second=b, arena=arena, second_side=Backing(allies=(ally,))))
    game.act(a, Declare(move="fight" if arena == "warfare" else "defend"))
    game.gm(Declare(move="run" if arena == "warfare" else "defend"), actor=b)
    for audience in (a, ally, EVERYONE):
        assert b not in str(list(game.view(audience).facts.each()))


def test_nobody_falls_while_both_only_defend(fight):
    f = fight({"warfare": 40}, {"warfare": 10})
    f.exchange("pure defensive", "hasty armour")
    assert f.is_harmless


def test_a_hidden_fighter_is_not_put_on_show_without_a_warning(sitting):
    game = sitting("diceless")
    a, b = game.add(sheet("Arrin")), game.add(sheet("Brede"), played=False, hidden=True)
    assert mentions(game.gm(StartDuel(first=a, second=b)).warnings[0], "Brede", "hidden")


@pytest.mark.parametrize(
    ("lone", "troops", "armies", "expected"),
    [({}, 1, False, -1), ({}, 2, False, -1), ({}, 99, False, -2), ({"warfare": 9}, 99, False, 2),
     ({}, 8, True, -3)],
)  # fmt: skip
def test_numbers_count_by_doublings(fight, lone, troops, armies, expected):
    assert fight(lone, {}, armies=armies, second_side=Backing(troops=troops)).steps == expected


def test_pure_defence_keeps_a_crowd_in_its_own_way(fight):
    f = fight(*EVEN, second_side=Backing(troops=3))
    f.game.act(f.a, Declare(move="pure defensive"))
    assert f.steps == 0


def test_an_army_takes_the_wounds_for_its_general(fight):
    f = fight(*CLEAR, armies=True)
    assert any(mentions(told, "armies", "Brede") for told in f.game.story(f.a))
    assert mentions(f.exchange("fight", "fight").headline, "Brede", "army")
    assert (f.harms(f.b), f.duel.sides[1].losses) == ([], (Wound(),))


def test_twice_the_troops_is_a_step_and_they_stand_by_while_their_generals_wrestle(fight):
    sides = {"first_side": Backing(troops=2000), "second_side": Backing(troops=1000)}
    f = fight(*EVEN, armies=True, **sides)
    assert f.steps == 1
    f.game.gm(ChangeDuel(duel=f.key, arena="strength", armies=True, **sides))
    assert f.steps == 0


def test_a_factor_is_one_step_and_is_told_to_nobody(fight):
    f = fight(*CLEAR)
    ruling = f.game.gm(AddFactor(duel=f.key, words="a dagger", side=1))
    assert (f.steps, ruling.tellings) == (1, {})


def test_an_ally_steps_up_when_the_leader_falls(fight):
    f = fight(*EVEN)
    ally = f.game.add(sheet("Cael"))
    f.game.gm(ChangeDuel(duel=f.key, second_side=Backing(allies=(ally,), factors=("the sun",))))
    assert f.steps == -2
    f.exchange("fight", "yield")
    assert f.game.view(ally).facts.need(BOUTS).leader == ally
    assert f.game.view(f.b).facts.get(BOUTS) is None


def test_nobody_is_in_two_fights(fight):
    f = fight(*EVEN)
    with pytest.raises(Refused, match="Arrin"):
        f.game.gm(StartDuel(first=f.game.add(sheet("Cael")), second=f.a))


@pytest.mark.parametrize("public", [True, False])
def test_the_room_sees_only_a_public_fight(fight, public):
    f = fight(*CLEAR, public=public)
    f.exchange("fight", "fight")
    seen = f.game.view(EVERYONE).facts.all(SPECTACLES).values()
    assert [spectacle.hurt for spectacle in seen] == ([(f.b,)] if public else [])
    assert any(mentions(told, "Brede", "hurt") for told in f.game.story(EVERYONE)) == public


def test_someone_struck_down_from_outside_cannot_fight_on(fight):
    f = fight(*EVEN)
    f.game.act(f.b, Declare(move="fight"))
    f.game.gm(SetCondition(who=f.b, fate=Fate.UNCONSCIOUS))
    with pytest.raises(Refused):
        f.game.act(f.b, Declare(move="run"))
    assert mentions(f.game.act(f.a, Declare(move="fight")).headline, "Brede", "unconscious")
    assert f.duel is None


def test_a_deep_leech_includes_the_shallow_ones_and_its_victim_is_told_nothing(fight):
    f = fight({"psyche": 20}, {}, arena="psyche")
    f.exchange(Declare(move="attack", aim=Aim.MINDLOCK), "defend")
    declared = f.game.act(f.b, Declare(move="defend")).tellings[f.b]
    f.game.undo()
    ruling = f.exchange(Declare(move="attack", aim=Aim.ALTER), "defend")
    assert mentions(ruling.tellings[f.a], "secrets", "Brede", "memories")
    assert ruling.tellings[f.b] == declared


def test_an_aim_out_of_reach_still_gets_an_answer(fight):
    f = fight(*EVEN, arena="psyche", public=False)
    lock = Declare(move="attack", aim=Aim.MINDLOCK)
    ruling = f.exchange(lock, "defend")
    assert called(ruling)["aim-0"] == "nothing"
    assert "gains" in ruling.tellings[f.a]


def test_a_headline_says_nobody_is_hurt_only_when_nothing_else_happens(fight):
    f = fight(*EVEN)
    assert "hurt" in f.exchange("fight", "fight").headline
    headline = f.exchange("all-out attack", "yield").headline
    assert mentions(headline, "Brede", "beaten") and "hurt" not in headline
