"""The held, the beaten and the dead, and wounds that the GM keeps from their bearer."""

import pytest

from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.play.condition import Fate
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.gm_commands import EndDuel
from kolvir.books.diceless.play.shooting import OpenFire
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.sheet import SHEETS
from kolvir.features.time.commands import LetTimePass
from tests.diceless.fighters import called, felt, mentions, sheet, works
from tests.visiting import Parsed, Visitor

FLEE = Attempt(words="I run out of the door.")


@pytest.mark.parametrize(
    ("arena", "move", "reply"),
    [
        ("strength", "grapple", "wrestle"),
        ("psyche", Declare(move="attack", aim=Aim.MINDLOCK), "defend"),
    ],
)
def test_the_held_and_the_mindlocked_can_speak_but_not_walk_away(fight, arena, move, reply):
    f = fight({arena: 80}, {arena: 5}, arena=arena)
    f.exchange(move, reply)
    assert not works(f.game.act(f.b, FLEE))
    assert called(f.game.act(f.b, Attempt(words="“Let go!”"))) == {"ability": "speech"}
    assert any(mentions(cue, "Arrin", "Brede") for cue in f.game.act(f.a, FLEE).cues)
    f.game.gm(EndDuel(duel=f.key))
    assert works(f.game.act(f.b, FLEE))


def test_the_beaten_do_not_win_a_fight_by_calling_it_an_attempt(fight):
    f = fight({"warfare": 10}, {"warfare": 40, "psyche": 20})
    f.exchange("fight", "yield")
    stab = Attempt(words="I stab him.", against=f.a)
    assert not works(f.game.act(f.b, stab))
    assert works(f.game.act(f.b, stab, {"attribute": "psyche"}))
    assert works(f.game.act(f.b, FLEE))


def test_the_gm_is_not_told_that_a_corpse_will_win(fight):
    f = fight({"warfare": 10}, {"warfare": 40})

    def page():
        return Parsed(Visitor(f.game, f.game.seat()).get("/").text).text

    def clock_labels():
        prompts = f.game.seat_object(f.game.seat()).prompts()
        return [prompt.label for prompt in prompts if prompt.verb == "run-clock"]

    assert "Brede wins" in page()
    runs = clock_labels()
    f.game.gm(SetCondition(who=f.b, fate=Fate.DEAD))
    (take_out,) = clock_labels()
    assert take_out in page()
    assert not any(words in page() for words in ("Brede wins", "would win", *runs))


def test_the_dead_advance_only_if_the_gm_ticks_them(game):
    living, dead = game.add(sheet("Arrin")), game.add(sheet("Brede"))
    game.gm(SetCondition(who=dead, fate=Fate.DEAD))
    assert set(game.gm(AwardPoints(points=5)).tellings) == {living}
    game.gm(AwardPoints(points=3, to=(dead,)))
    assert [game.truth.need(SHEETS, who).budget for who in (living, dead)] == [105, 103]


def test_a_withheld_wound_is_not_given_away_by_its_healing(fight):
    f = fight({}, {})
    f.game.act(f.a, Declare(move="fight"))
    key = f.game.send(f.b, Declare(move="fight"))
    f.game.accept(key, {"harm-1": "WOUND"}, words={f.b: ""})
    assert any("Brede" in cue for cue in f.exchange("fight", "fight", {"harm-1": "SCRATCH"}).cues)
    ruling = f.game.gm(LetTimePass(who=(f.b,)))
    assert f.harms(f.b) == ["wound"]
    assert "heal" not in ruling.tellings[f.b]
    assert not felt(f.game, f.b).wounds


@pytest.mark.parametrize("fate", [Fate.BEATEN, Fate.UNCONSCIOUS, Fate.DEAD])
def test_only_the_awake_notice_a_shot_that_misses(game, fate):
    who = game.add(sheet())
    game.gm(SetCondition(who=who, fate=fate))
    assert (who in game.gm(OpenFire(target=who)).tellings) == (fate is Fate.BEATEN)


def test_an_evenings_beaten_are_folded_away(game):
    for count, name in enumerate("ABCD", 1):
        game.gm(SetCondition(who=game.add(sheet(name), played=False), fate=Fate.BEATEN))
        assert ('id="all-beaten"' in Visitor(game, game.seat()).get("/").text) == (count > 3)
