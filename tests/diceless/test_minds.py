"""Even minds, forced calls, and a possession from its start to its end."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.condition import BORROWED, CONDITIONS, Fate
from kolvir.books.diceless.play.condition_commands import LeaveBody, SetCondition, SeverContact
from kolvir.books.diceless.play.fighter_commands import Answer, Declare
from kolvir.books.diceless.play.gm_commands import StartDuel
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.shelves import BOUTS, CONTACT_BREAKS, DUELS
from kolvir.books.diceless.play.shooting import OpenFire, Shoot
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.wounds import Wound
from kolvir.core.beliefs import BELIEFS
from kolvir.core.facts import Impossible
from kolvir.features.time.commands import LetTimePass, MoveCharacters
from tests.diceless.fighters import called, felt, mentions, place, sheet, works

POSSESS = Declare(move="attack", aim=Aim.POSSESS)
SORCERER = {"psyche": 60, "warfare": "Human"}
SOLDIER = {"warfare": 25, "powers": ["Power Words"]}


@pytest.fixture
def possessed(fight):
    """Arrin, no swordsman, is in the body of Brede, who is one."""

    def scene(**terms):
        f = fight(SORCERER, SOLDIER, arena="psyche", **terms)
        f.exchange(POSSESS, "defend")
        f.exchange(POSSESS, "defend")
        return f

    return scene


def is_free(f):
    borrowed = f.game.view(f.a).facts.get(BORROWED)
    return (f.condition(f.b).possessor, felt(f.game, f.b).fate, borrowed) == (
        "",
        Fate.STANDING,
        None,
    )


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [("spring a shock", "defend"), ("attack", "be opportunistic"), ("feint", "defend")],
)
def test_between_even_minds_what_gets_through_gets_something_specific(fight, mine, theirs):
    f = fight({"psyche": 30}, {"psyche": 30}, arena="psyche")
    f.game.act(f.a, Declare(move=mine, aim=Aim.FACTS))
    key = f.game.send(f.b, Declare(move=theirs, aim=Aim.NAME))
    for who in (f.a, f.b):
        if Answer.offered(f.game.view(who)) and key not in f.game.table.drafts():
            key = f.game.send(who, Answer(bites=True))
    f.game.accept(key, {"finds-0": "The key is in Rebma."})
    topics = {b.text: b.topic for b in f.game.view(f.a).facts.all(BELIEFS).values()}
    assert mentions(topics["The key is in Rebma."], "Brede", "secrets")


def test_a_shock_that_the_gm_says_misses_gets_only_what_leaks(fight):
    f = fight({"psyche": 30}, {"psyche": 30}, arena="psyche")
    ruling = f.exchange(Declare(move="spring a shock", aim=Aim.FACTS), "defend", {"shock-0": "no"})
    assert (called(ruling)["aim-0"], f.is_harmless) == (Aim.NAME, True)


def test_even_a_locked_equal_keeps_their_memories(fight):
    f = fight({"psyche": 30}, {"psyche": 30}, arena="psyche")
    f.exchange(Declare(move="spring a shock", aim=Aim.MINDLOCK), "defend")
    ruling = f.exchange(Declare(move="attack", aim=Aim.ALTER), "give way and go")
    assert called(ruling)["aim-0"] == Aim.FACTS


@pytest.mark.parametrize(
    ("caller", "helpers", "made"),
    [
        ("Amber", ["Human", "Human"], False),
        ("60", ["Human", "Chaos"], False),
        ("Amber", ["100"], True),
        ("Human", ["100"], False),
        ("Human", ["100", "Amber"], True),
        ("Amber", ["Amber", "Amber"], True),
    ],
)
def test_helpers_force_an_amber_mind_by_what_they_are_worth(game, caller, helpers, made):
    me, target = game.add(sheet(psyche=caller)), game.add(sheet("Rival"))
    helping = tuple(game.add(sheet(f"Helper {at}", psyche=p)) for at, p in enumerate(helpers))
    game.act(me, MakeContact(target=target, helpers=helping))
    assert bool(game.truth.all(DUELS)) == made


@pytest.mark.parametrize("why", ["dead", "beaten", "far away"])
def test_a_helper_who_cannot_take_part_forces_nothing(game, why):
    me, target, helper = (game.add(sheet(n, psyche=p)) for n, p in (("A", 0), ("B", 0), ("C", 99)))
    if why == "far away":
        game.gm(MoveCharacters(who=(helper,), where=place(game, "Arden")))
    else:
        game.gm(SetCondition(who=helper, fate=why))
    game.act(me, MakeContact(target=target, helpers=(helper,)))
    assert not game.truth.all(DUELS)


def test_no_mind_answers_from_a_corpse(game):
    me, target = game.add(sheet(psyche=60)), game.add(sheet("Rival", psyche="Human"))
    refused = game.act(me, MakeContact(target=target), {"contact": "no"}).tellings[me]
    game.gm(SetCondition(who=target, fate=Fate.DEAD))
    assert game.act(me, MakeContact(target=target)).tellings == {me: refused}
    assert not game.truth.all(DUELS)


@pytest.mark.parametrize("way_out", ["give way and go", "yield"])
def test_giving_in_does_not_stop_a_possession(fight, way_out):
    f = fight(SORCERER, SOLDIER, arena="psyche")
    f.exchange(POSSESS, "defend")
    ruling = f.exchange(POSSESS, way_out)
    assert (f.condition(f.b).fate, f.condition(f.b).possessor) == (Fate.POSSESSED, f.a)
    assert CONTACT_BREAKS not in str(ruling.tellings)
    assert [f.game.view(who).facts.get(BOUTS) for who in (f.a, f.b)] == [None, None]


def test_if_the_gm_lets_the_contact_break_nobody_is_possessed(fight):
    f = fight(SORCERER, SOLDIER, arena="psyche")
    f.exchange(POSSESS, "give way and go", {"then-1": "breaks contact"})
    assert f.duel is None
    assert is_free(f)


def test_a_mind_that_breaks_as_it_possesses_another_keeps_no_hold(fight):
    f = fight(SORCERER, SOLDIER, arena="psyche")
    f.exchange(POSSESS, "defend", {"harm-0": "GRAVE"})
    f.exchange(POSSESS, "defend", {"harm-0": "GRAVE", "aim-0": Aim.POSSESS})
    assert f.condition(f.a).fate is Fate.BEATEN
    assert is_free(f)


def test_yielding_still_stays_an_assault(fight):
    f = fight(SORCERER, SOLDIER, arena="psyche")
    f.exchange(Declare(move="attack", aim=Aim.BODY), "yield")
    assert (f.harms(f.b), f.condition(f.b).fate) == ([], Fate.BEATEN)


def test_the_possessor_fights_with_the_victims_body(possessed):
    f = possessed()
    game, cael = f.game, f.game.add(sheet("Cael", warfare=25))
    with pytest.raises(Refused, match="possessed"):
        game.act(f.b, Attack(target=cael))
    told_victim = game.story(f.b)
    game.act(f.a, Attack(target=cael))
    assert (f.duel.members, f.steps) == ((f.b, cael), 0)
    f.exchange(Declare(move="fight", power="a Power Word"), "fight", {"harm-0": "WOUND"})
    assert (f.harms(f.a), f.harms(f.b), f.harms(cael)) == ([], ["wound"], ["scratch"])
    assert "a wound" in game.story(f.a)[-1]
    assert game.view(f.a).facts.need(BORROWED).wounds == (Wound(),)
    assert "Arrin" not in str([game.story(cael)[-2:], game.view(cael).facts.need(BOUTS)])
    assert (game.story(f.b), game.view(f.b).facts.get(BOUTS)) == (told_victim, None)


def test_the_possessor_tries_and_shoots_with_the_victims_body_and_their_own_mind(possessed):
    f = possessed()
    cael = f.game.add(sheet("Cael", warfare=10, psyche=10, stuff=0))
    for attribute in ("warfare", "psyche"):
        ruling = f.game.act(f.a, Attempt(words="I pass.", against=cael), {"attribute": attribute})
        assert works(ruling)
    f.game.act(f.a, Shoot(target=cael))
    assert f.harms(cael) == ["wound"]


def test_a_victim_freed_in_mid_fight_takes_it_up_and_finds_the_wounds(possessed):
    f = possessed()
    game, cael = f.game, f.game.add(sheet("Cael", warfare=25))
    game.act(f.a, Attack(target=cael))
    f.exchange("fight", "fight", {"harm-0": "WOUND"})
    game.act(cael, Declare(move="fight"))
    late = game.send(f.a, Declare(move="fight"))
    game.gm(SeverContact(who=f.b))
    assert is_free(f)
    assert mentions(game.story(f.b)[-1], "a wound", "yourself")
    assert felt(game, f.b).wounds == (Wound(),)
    assert game.view(f.a).facts.get(BOUTS) is None
    with pytest.raises(Impossible):
        game.accept(late)
    f.exchange("fight", "fight")
    assert f.duel.exchanges == 2


def test_the_possessors_own_body_lies_helpless_and_felling_it_frees_the_victim(possessed):
    f = possessed()
    cael = f.game.add(sheet("Cael", warfare="Human"))
    f.game.act(cael, Attack(target=f.a))
    assert (f.harms(f.a), f.duel, f.condition(f.b).possessor) == (["grave"], None, f.a)
    f.game.act(cael, Attack(target=f.a))
    assert f.condition(f.a).fate is Fate.UNCONSCIOUS
    assert is_free(f)


def test_a_blow_parts_a_possession_by_touch(possessed):
    f = possessed(contact="flesh to flesh")
    f.game.gm(OpenFire(target=f.a), {"harm": "SCRATCH"})
    assert is_free(f)


def test_time_does_not_end_it_but_the_possessor_can(possessed):
    f = possessed()
    f.game.gm(LetTimePass(who=(f.a, f.b)))
    assert f.condition(f.b).possessor == f.a
    f.game.act(f.a, LeaveBody())
    assert is_free(f)
    with pytest.raises(Refused):
        f.game.gm(SeverContact(who=f.b))


def test_the_victims_death_sends_the_possessor_home(possessed):
    f = possessed()
    f.game.gm(SetCondition(who=f.b, fate=Fate.DEAD))
    assert f.game.view(f.a).facts.get(BORROWED) is None
    assert (f.condition(f.a).fate, f.condition(f.b).fate) == (Fate.STANDING, Fate.DEAD)


def test_losing_a_fight_in_the_body_beats_the_possessor_and_frees_nobody(possessed):
    f = possessed()
    cael = f.game.add(sheet("Cael"))
    f.game.act(f.a, Attack(target=cael))
    f.exchange("yield", "fight")
    assert (f.condition(f.a).fate, f.condition(f.b).possessor) == (Fate.BEATEN, f.a)


def test_whoever_reaches_the_victims_mind_meets_the_possessor_who_must_let_go(possessed):
    f = possessed()
    cael = f.game.add(sheet("Cael"))
    ruling = f.game.act(cael, MakeContact(target=f.b, way="eye to eye"))
    assert (f.duel.members, len(ruling.warnings)) == ((cael, f.a), 1)
    assert is_free(f)


def test_a_possessor_leaves_a_battle_of_minds_to_the_allies(fight):
    f = fight(SORCERER, SOLDIER, arena="psyche")
    cael, dara = f.back([{}], [{}])
    f.exchange(POSSESS, "give way and go")
    assert (f.duel.members, f.condition(f.b).possessor) == ((cael, dara), f.a)


def test_someone_stored_as_possessed_by_nobody_can_be_freed(game):
    me, rival = game.add(sheet()), game.add(sheet("Rival"))
    game.gm(SetCondition(who=me, fate=Fate.POSSESSED))
    (warning,) = game.gm(StartDuel(first=me, second=rival)).warnings
    assert mentions(warning, "Somebody", "possessed")
    game.gm(SeverContact(who=me))
    assert game.truth.one(CONDITIONS, me).fate is Fate.STANDING
