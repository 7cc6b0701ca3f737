"""Old screens, overtaken requests, edited drafts, and what the GM withholds in a duel."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.condition import CONDITIONS, FELT, Fate
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, Imagine
from kolvir.books.diceless.play.gm_commands import (
    AddFactor,
    ChangeDuel,
    EndDuel,
    RunClock,
    StartDuel,
    terms_stamp,
)
from kolvir.books.diceless.play.powers.journeys import Hellride, WalkPattern
from kolvir.books.diceless.play.powers.readying import SPELL, Prepare
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, SPECTACLES
from kolvir.books.diceless.play.shooting import Shoot
from kolvir.core.beliefs import BELIEFS
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE
from kolvir.features.cast.recasting import Recast
from kolvir.features.post.commands import OpenTurn
from kolvir.store.records import Amendment
from kolvir.table.proposal import CHANGED_SINCE_EDITED
from tests.diceless.fighters import called, mentions, sheet
from tests.visiting import Parsed, Visitor

CLEAR = {"warfare": 25, "endurance": 50}, {"warfare": 17, "endurance": 50}
WORDS = "Steel bites your arm."


def form_on_screen(game, verb):
    forms = Parsed(Visitor(game, game.seat()).get("/").text).forms
    return dict(next(form for form in forms if form.action.endswith(verb)).fields)


def test_the_gms_forms_say_what_she_saw(fight):
    f = fight(*CLEAR)
    for verb in ("add-factor", "change-duel"):
        assert form_on_screen(f.game, verb)["seen"] == terms_stamp(f.duel)
    assert form_on_screen(f.game, "run-clock")["turn"] == f.duel.turn


def test_two_gms_who_run_the_clock_together_run_it_once(fight):
    f = fight(*CLEAR)
    run = RunClock(duel=f.key, until="someone tires further", turn=f.duel.turn)
    first, second = f.game.send(None, run), f.game.send(None, run)
    f.game.accept(first)
    with pytest.raises(Impossible):
        f.game.accept(second)
    assert f.duel.minutes == 55


def test_two_gms_add_the_same_factor_once_and_different_ones_both(fight):
    f = fight({}, {})
    add = AddFactor(duel=f.key, words="the sun", side=0, seen=terms_stamp(f.duel))
    f.game.gm(add)
    with pytest.raises(Refused):
        f.game.gm(add)
    f.game.gm(add.but(words="the stair"))
    assert f.steps == 2


def test_old_terms_do_not_throw_out_an_ally_who_has_joined_since(fight):
    f = fight({}, {})
    change = ChangeDuel(duel=f.key, deadlier=1, seen=terms_stamp(f.duel))
    cael = f.game.add(sheet("Cael"))
    f.game.act(cael, Attack(target=f.b))
    with pytest.raises(Refused):
        f.game.gm(change)
    assert cael in f.duel.members


def test_a_second_setting_does_not_become_a_form(fight):
    f = fight({}, {}, arena="psyche")
    f.game.gm(Imagine(words="A marsh", part="setting"), actor=f.b)
    with pytest.raises(Refused):
        f.game.gm(Imagine(words="A fen", part="setting"), actor=f.b)


def test_an_answer_is_not_taken_for_another_question(fight):
    f = fight({}, {})
    f.exchange("feint", "fight")
    answer = f.game.send(f.b, Answer(bites=True))
    f.game.gm(Declare(move="revealed opening"), actor=f.a)
    with pytest.raises(Impossible):
        f.game.accept(answer)


def test_a_waiting_declaration_does_not_land_in_the_next_duel(fight):
    f = fight({}, {})
    f.game.act(f.a, Declare(move="fight"))
    late = f.game.send(f.b, Declare(move="yield"))
    f.game.gm(EndDuel(duel=f.key))
    f.game.gm(StartDuel(first=f.a, second=f.b))
    with pytest.raises(Impossible):
        f.game.accept(late)


@pytest.mark.parametrize("command", [Attack, Shoot])
@pytest.mark.parametrize("since", ["beaten", "retired"])
def test_an_attack_that_has_been_overtaken_cannot_be_accepted(game, command, since):
    me, rival = game.add(sheet()), game.add(sheet("Rival"))
    key = game.send(me, command(target=rival))
    game.gm(
        SetCondition(who=me, fate=since) if since == "beaten" else Recast(who=rival, retired=True)
    )
    with pytest.raises(Impossible):
        game.accept(key)


@pytest.mark.parametrize("fate", [Fate.UNCONSCIOUS, Fate.COMA, Fate.POSSESSED, Fate.DEAD])
def test_nothing_comes_of_an_attempt_by_someone_who_cannot_act(game, fate):
    me = game.add(sheet())
    waiting = game.send(me, Attempt(words="I open the gate."))
    game.gm(SetCondition(who=me, fate=fate))
    ruling = game.accept(waiting)
    assert mentions(ruling.headline, "Somebody", fate)
    assert (called(ruling), ruling.changes) == ({"acts-anyway": "no"}, ())
    with pytest.raises(Refused, match=fate):
        game.act(me, Attempt(words="I open the gate."))


def test_a_corpse_does_not_die_again(fight):
    f = fight({}, {})
    f.exchange("fight", "yield")
    first, second = (f.game.send(f.a, Attack(target=f.b)) for _ in range(2))
    f.game.accept(first, {"fate": "dead"})
    (warning,) = f.game.accept(second).warnings
    assert mentions(warning, "Brede", "already")
    assert f.harms(f.b) == ["grave"]


def edited(f):
    """The GM has changed the wound and the words of the exchange that waits."""
    f.game.act(f.a, Declare(move="fight"))
    key = f.game.send(f.b, Declare(move="fight"))
    f.game.table.amend(key, Amendment(calls={"harm-1": "GRAVE"}, words={f.b: WORDS}))
    assert not f.game.table.drafts()[key].warnings
    return key


def test_she_is_warned_when_a_player_changes_their_move_under_her_edits(fight):
    f = fight(*CLEAR)
    key = edited(f)
    f.game.act(f.a, Declare(move="pure defensive"))
    draft = f.game.table.drafts()[key]
    assert CHANGED_SINCE_EDITED in draft.warnings
    assert draft.ruling.tellings[f.b] == WORDS
    page = Parsed(Visitor(f.game, f.game.seat()).get("/").text).text
    assert CHANGED_SINCE_EDITED in page


def test_her_words_outlive_a_declaration_that_is_taken_back_and_land_on_no_other(fight):
    f = fight(*CLEAR)
    key = edited(f)
    f.game.table.withdraw(f.game.seat(f.b), key)
    assert offers_declaration_for(f.game, f.b)
    again = f.game.send(f.b, Declare(move="pure defensive"))
    assert WORDS in Visitor(f.game, f.game.seat()).get("/").text
    f.game.accept(again)
    assert (f.harms(f.b), WORDS in f.game.story(f.b)) == ([], False)


def test_with_the_words_struck_out_a_fighter_learns_only_that_it_is_their_move(fight):
    f = fight(*CLEAR)
    f.game.act(f.a, Declare(move="fight"))
    f.game.accept(f.game.send(f.b, Declare(move="fight")), words={f.b: "", EVERYONE: ""})
    seen = f.game.view(f.b).facts
    assert (seen.one(FELT, f.b).wounds, seen.all(BELIEFS)) == ((), {})
    assert [fight.hurt for fight in seen.all(SPECTACLES).values()] == [()]
    assert (f.harms(f.b), seen.need(BOUTS).exchanges) == (["wound"], 1)
    # Nor does the next exchange give the wound away, in words or otherwise.
    ruling = f.exchange("pure defensive", "pure defensive")
    assert "wound" not in ruling.tellings[f.b]
    assert f.game.view(f.b).facts.one(FELT, f.b).wounds == ()


def test_the_projector_knows_that_a_fight_is_over_though_she_rewrites_how(fight):
    f = fight(*CLEAR)
    f.game.act(f.a, Declare(move="fight"))
    f.game.accept(f.game.send(f.b, Declare(move="yield")), words={EVERYONE: "The torches go out."})
    (shown,) = f.game.view(EVERYONE).facts.all(SPECTACLES).values()
    assert (shown.is_over, shown.ending) == (True, "")


def offers_declaration_for(game, who):
    forms = Parsed(Visitor(game, game.seat()).get("/").text).forms
    return any(form.action.endswith("declare") and ("_actor", who) in form.fields for form in forms)


def test_in_a_turn_by_post_a_declaration_is_held_and_the_gm_can_still_answer_it(fight):
    f = fight(*CLEAR)
    f.game.gm(OpenTurn())
    held = f.game.send(f.a, Declare(move="fight"))
    assert f.duel.sides[0].order is None
    assert offers_declaration_for(f.game, f.b)
    f.game.gm(Declare(move="fight"), actor=f.b)
    f.game.accept(held)
    assert (f.harms(f.a), f.harms(f.b)) == ([], ["wound"])


def test_a_declaration_in_words_stays_in_the_story_when_the_gm_answers_in_her_own(fight):
    f = fight(*CLEAR)
    f.game.act(f.a, Declare(move="fight"))
    key = f.game.send(f.b, Declare(words="I kick the brazier over."))
    f.game.accept(key, words={f.b: WORDS})
    assert "I kick the brazier over." in str(f.game.story(f.b))


@pytest.mark.parametrize(
    "deed", [Hellride(elsewhere="Arden"), WalkPattern(), Prepare(what=SPELL, spell="Frost")]
)
@pytest.mark.parametrize("let_go", [False, True])
def test_a_deed_that_waited_while_its_doer_was_attacked_is_no_free_escape(game, deed, let_go):
    rider = game.add(sheet("Arrin", endurance=30, powers=["Pattern", "Sorcery"], stuff=0))
    waiting = game.send(rider, deed)
    game.act(game.add(sheet("Brede")), Attack(target=rider))
    (key,) = game.truth.all(DUELS)
    game.accept(waiting, {f"fight-over-{key}": "yes"} if let_go else {})
    assert bool(game.truth.all(DUELS)) is not let_go
    assert bool(game.truth.one(CONDITIONS, rider).exerted) is let_go
