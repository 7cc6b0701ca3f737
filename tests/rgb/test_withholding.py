"""What the GM keeps from a player stays kept, and the game goes on around it."""

import pytest

from kolvir.books.rgb.play.challenges import Accept, Challenge
from kolvir.books.rgb.play.concentration import LetGo
from kolvir.books.rgb.play.gm_commands import RecordWounds, SetFate
from kolvir.books.rgb.play.gm_contests import RuleContest
from kolvir.books.rgb.play.reversal import ReverseContest
from kolvir.books.rgb.play.shelves import BELONGINGS, FIGHTS, FOCUSES, HANDS, TIMERS
from kolvir.books.rgb.play.sorcery import CastSpell
from kolvir.books.rgb.play.timed_powers import Conjure, WalkShadow
from kolvir.books.rgb.play.timers import ExtendTimer, FinishTimer
from kolvir.books.rgb.play.victories import PullBlow
from kolvir.books.rgb.screens import phone
from tests.rgb.casting import (
    contests,
    duel,
    fate,
    fates_asked,
    fight_between,
    known,
    prompts,
    seat,
    victory,
    wounds,
)

MINUTE = 60


def in_silence(game, command, who):
    """The GM rules, and empties the words for one character."""
    return game.accept(game.send(None, command), words={who: ""})


def test_a_journey_in_the_gms_own_words_never_names_its_end_or_its_length(game):
    a, b = seat(game, "Blue 1", "Blue 2", powers=["Pattern"])
    key = game.send(a, WalkShadow(to="Avalon", company=(b,)))
    game.accept(key, {"minutes": "37"}, {b: "You are led away blindfold."})
    (timer,) = game.truth.all(TIMERS)
    assert [one.ends for one in phone.context(game.view(b), {})["timers"]] == [None]
    seen = known(game, b)
    game.gm(ExtendTimer(timer=timer))
    game.wait(42 * MINUTE)
    seen += known(game, b)
    game.gm(FinishTimer(timer=timer))
    assert "Avalon" in game.story(a)[-1]
    for secret in ("Avalon", "37 minutes", ":37"):
        assert secret not in seen + known(game, b)


def test_a_bonus_that_is_withheld_works_unseen(game):
    (a,) = seat(game, "Blue 1", powers=["Conjuration"])
    key = game.send(a, Conjure(thing="Sabre", effect="Warfare +1"))
    (line,) = (line for line in game.listed(key, a) if "Warfare +1" in line.words)
    game.accept(key, {"effect": "Warfare -3"}, shown={line.id: False})
    game.wait(10 * MINUTE)
    assert [thing.item.effect for thing in game.truth.all(BELONGINGS).values()] == ["Warfare -3"]
    assert "Sabre" in game.story(a)[-1]
    assert "Warfare -3" not in known(game, a)


def test_wounds_that_are_withheld_heal_in_silence(game):
    a, b = seat(game, "Red 1", "Blue 2")
    before = known(game, b)
    in_silence(game, RuleContest(first=a, second=b), b)
    game.gm(FinishTimer(timer=f"{b}/physical"))
    assert (wounds(game, b), known(game, b)) == ((1, 0), before)
    game.wait(60 * MINUTE)
    assert (wounds(game, b), known(game, b)) == ((0, 0), before)
    game.gm(RecordWounds(who=b))
    assert game.view(b).facts.need(HANDS, b).wounds.physical == 1


def on_the_phone(game, who):
    """Their physical wounds and their countdowns' minutes, as they see them."""
    facts = game.view(who).facts
    return facts.need(HANDS, who).wounds.physical, [t.minutes for t in facts.all(TIMERS).values()]


def test_a_further_wound_asks_whether_to_show_those_withheld(game):
    a, b = seat(game, "Green 1", "Blue 2")
    in_silence(game, RuleContest(first=a, second=b), b)
    game.accept(game.send(None, RecordWounds(who=b)))
    assert on_the_phone(game, b) == (1, [60])
    game.accept(game.send(None, RecordWounds(who=b, number=0)), {"show": "yes"})
    assert on_the_phone(game, b) == (2, [60])


@pytest.mark.parametrize("closing", ["heal", "hold back", "reverse"])
def test_an_open_wound_comes_and_goes_over_one_that_is_withheld(game, closing):
    a, b = seat(game, "Green 1", "Blue 2")
    in_silence(game, RuleContest(first=a, second=b), b)
    game.wait(20 * MINUTE)
    duel(game, a, b)
    assert (wounds(game, b), on_the_phone(game, b)) == ((2, 0), (1, [60]))
    (timer,) = game.view(b).facts.all(TIMERS).values()
    assert timer.ends == game.now + 60 * MINUTE
    if closing == "heal":
        game.wait(40 * MINUTE)
    elif closing == "hold back":
        game.act(a, PullBlow(victory=victory(game, a)))
    else:
        game.gm(ReverseContest(contest=contests(game)[-1]))
    assert (wounds(game, b), on_the_phone(game, b)) == ((1, 0), (0, []))
    before = known(game, b)
    game.wait(60 * MINUTE)
    assert (wounds(game, b), known(game, b)) == ((0, 0), before)


def test_one_who_does_not_know_they_are_dead_fights_nobody_and_can_be_told(game):
    a, b = seat(game, "Green 1", "Blue 2")
    in_silence(game, SetFate(who=b, fate="dead"), b)
    # Were the challenge itself held for the GM, its waiting would tell them.
    assert game.act(b, Challenge(who=a)).warnings == ()
    assert game.act(a, Accept(fight=fight_between(game, a, b))).warnings
    assert (game.truth.all(FIGHTS), wounds(game, a), wounds(game, b)) == ({}, (0, 0), (0, 0))
    game.gm(SetFate(who=b, fate="dead"))
    assert game.view(b).facts.need(HANDS, b).fate == "dead"


def test_a_spell_that_was_broken_unseen_can_be_let_go(game):
    a, b = seat(game, "Green 1", "Blue 2", powers=["Sorcery"])
    game.act(b, CastSpell(spell="Far Step"))
    in_silence(game, RuleContest(first=a, second=b), b)
    assert (game.truth.all(FOCUSES), game.view(b).facts.all(FOCUSES).keys()) == ({}, {b})
    game.act(b, LetGo())
    assert game.view(b).facts.all(FOCUSES) == {}


def test_a_choice_that_is_kept_from_the_victor_is_left_to_the_desk(game):
    a, b = seat(game, "Red 1", "White 2")
    in_silence(game, RuleContest(first=a, second=b), a)
    assert (fate(game, b), prompts(game, a, "choose-fate")) == ("helpless", [])
    assert fates_asked(game) == [(b, ["unconscious", "dead"])]
