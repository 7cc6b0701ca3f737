"""Timers, powers in play, items, the queue and announcements."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.rgb.play.challenges import Challenge, ShowCard
from kolvir.books.rgb.play.concentration import HoldInMind, LetGo
from kolvir.books.rgb.play.gm_commands import Announce, RecordWounds, SetFate
from kolvir.books.rgb.play.items import MoveItem, TakeItems
from kolvir.books.rgb.play.queries import fighter
from kolvir.books.rgb.play.shelves import (
    BELONGINGS,
    FIGHTS,
    FOCUSES,
    TIMERS,
    VICTORIES,
    Entry,
    Focus,
)
from kolvir.books.rgb.play.sorcery import CastSpell, CountRound, LooseSpell
from kolvir.books.rgb.play.timed_powers import (
    AutoShift,
    Conjure,
    DrawTrump,
    SendToShadow,
    WalkShadow,
)
from kolvir.books.rgb.play.timers import ExtendTimer, FinishTimer, PauseClocks, ResumeClocks
from kolvir.books.rgb.play.trumps import CallByTrump, Jam, OpenGate, Spy
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.modifiers import play
from kolvir.books.rgb.rules.wounds import Wounds
from kolvir.books.rgb.screens import desk
from kolvir.core.time import place_of
from kolvir.features.queue.commands import TICKETS, AnswerCall, CallGm, CloseCall
from kolvir.features.time.commands import LetTimePass
from kolvir.store.database import Store
from kolvir.table.campaigns import Campaigns
from kolvir.table.registry import commands_of
from tests.rgb.casting import (
    PSYCHE,
    WARFARE,
    character,
    duel,
    fate,
    fates_asked,
    fight_between,
    prompts,
    wounds,
)

MINUTE = 60


def warfare_of(game, who):
    """The card that a character would play now, with their wounds and items."""
    return str(play(fighter(game.view(), Entry(who=who)), WARFARE))


def the_timer(game):
    (key,) = game.truth.all(TIMERS)
    return key


@pytest.mark.parametrize(
    ("band", "minutes"), [("Red", 15), ("Green", 30), ("Blue", 60), ("Black", 120), ("White", 240)]
)
def test_both_tracks_heal_at_the_pace_of_endurance(game, band, minutes):
    a = game.add(character("A", endurance=f"{band} 1", wounds=Wounds(physical=2, mental=1)))
    game.wait(minutes * MINUTE - 1)
    assert wounds(game, a) == (2, 1)
    game.wait(1)
    assert wounds(game, a) == (1, 0)
    game.wait(minutes * MINUTE)
    assert (wounds(game, a), game.truth.all(TIMERS)) == ((0, 0), {})


def test_healing_wakes_the_unconscious_but_not_the_insane(game):
    a, b = (game.add(character(name, "Red 1")) for name in "AB")
    for who, track, result in ((a, "physical", "unconscious"), (b, "mental", "insane")):
        game.gm(RecordWounds(who=who, track=track, number=3))
        game.gm(SetFate(who=who, fate=result))
    game.wait(15 * MINUTE)
    assert (fate(game, a), fate(game, b), wounds(game, b)) == (None, "insane", (0, 2))


def test_the_gm_and_the_story_can_hurry_healing(game):
    a = game.add(character("A", "Green 1", wounds=Wounds(physical=3)))
    game.gm(FinishTimer(timer=the_timer(game)))
    game.gm(LetTimePass(who=(a,), amount=50, unit="minutes", pastime="rest"))
    assert wounds(game, a) == (1, 0)
    game.wait(10 * MINUTE)
    assert wounds(game, a) == (0, 0)


def test_one_button_pauses_every_clock_and_timers_survive_a_restart(game):
    a = game.add(character("A", "Red 1", wounds=Wounds(physical=2)))
    b = game.add(character("B"))
    game.gm(SendToShadow(party=(b,), to="Avalon"))
    game.wait(10 * MINUTE)
    for _ in range(2):
        game.gm(PauseClocks())
        game.wait(60 * MINUTE)
    game.table = Campaigns(Store.in_folder(game.folder), lambda: game.now).table(
        game.table.campaign.id
    )
    game.gm(ResumeClocks())
    game.wait(5 * MINUTE - 1)
    assert wounds(game, a) == (2, 0)
    assert not any(timer.rung for timer in game.truth.all(TIMERS).values())
    game.wait(1)
    assert wounds(game, a) == (1, 0)
    assert [timer.who for timer in game.truth.all(TIMERS).values() if timer.rung] == [(b,)]


def test_the_shadow_box_holds_a_party_until_a_gm_calls(game):
    a, b, c = (
        game.add(character(name, powers=["Pattern"] if name == "A" else [])) for name in "ABC"
    )
    with pytest.raises(Refused):
        game.act(c, WalkShadow(to="Avalon"))
    game.act(a, WalkShadow(to="Avalon", company=(b,)), {"minutes": "25"})
    game.wait(60 * MINUTE)
    with pytest.raises(Refused, match="out of play"):
        game.act(b, Challenge(who=c))
    game.act(b, Challenge(who=a))
    assert game.view(c).facts.all(TIMERS) == {}
    game.gm(FinishTimer(timer=the_timer(game)))
    assert place_of(game.truth, b).name == "Avalon"
    assert "Avalon" in game.story(b)[-1]
    assert "25 minutes" in game.act(a, WalkShadow(to="Amber")).tellings[a]


def test_the_way_home_is_as_long_as_the_way_out_when_a_gm_sends_them(game):
    a = game.add(character("A"))
    for to, minutes in (("Avalon", 25), ("Lorraine", 10)):
        game.gm(SendToShadow(party=(a,), to=to, minutes=minutes))
        game.gm(FinishTimer(timer=the_timer(game)))
    _, home = prompts(game, None, "send-to-shadow")
    assert home.settled == {"party": (a,), "to": "Amber"}
    assert "Lorraine" in home.words
    assert "35 minutes" in game.gm(SendToShadow(party=(a,), to="Amber")).tellings[a]


def test_a_further_wound_does_not_wake_the_unconscious(game):
    a = game.add(character("A"))
    game.gm(SetFate(who=a, fate="unconscious"))
    game.gm(RecordWounds(who=a))
    assert fate(game, a) == "unconscious"


@pytest.mark.parametrize("by", ["a wound", "a fight", "death"])
def test_a_conjuration_needs_unbroken_concentration(game, by):
    a, b = game.add(character("A", "Red 1", powers=["Conjuration"])), game.add(character("B"))
    game.act(a, Conjure(thing="Sabre"))
    if by == "a fight":
        duel(game, b, a)
    else:
        game.gm(SetFate(who=a, fate="dead") if by == "death" else RecordWounds(who=a))
    game.wait(10 * MINUTE)
    assert game.truth.all(BELONGINGS) == {}


def test_the_desk_finds_a_wearer_and_asks_what_a_last_wound_does(game):
    sheet = character("Bill Roth", kind="Human")
    a, _ = game.add(sheet), game.add(character("Rotha"))
    game.gm(RecordWounds(who=a))
    shown = desk.context(game.view(), {"find": sheet.code.lower()})
    assert [one["who"] for one in shown["found"]] == [a]
    assert fates_asked(game) == [(a, ["unconscious", "dead"])]


def test_a_conjured_thing_stays_in_its_shadow(game):
    a, b = game.add(character("A", powers=["Conjuration"])), game.add(character("B"))
    game.act(a, Conjure(thing="Sabre", effect="Warfare +4"), {"effect": "Warfare +1"})
    game.gm(ExtendTimer(timer=the_timer(game)))
    game.wait(10 * MINUTE)
    with pytest.raises(Refused, match="attention"):
        game.act(a, Challenge(who=b))
    game.wait(5 * MINUTE)
    assert warfare_of(game, a) == "Blue 5"
    game.gm(SendToShadow(party=(a,), to="Avalon", minutes=0))
    assert "Sabre" in game.story(a)[-1]
    assert warfare_of(game, a) == "Blue 4"
    game.gm(SendToShadow(party=(a,), to="amber", minutes=0))
    assert warfare_of(game, a) == "Blue 5"


def test_auto_shift_saves_for_a_time_that_the_player_is_not_told(game):
    a, b = (
        game.add(character("A", "Red 1")),
        game.add(character("B", "White 1", powers=["Shape-Shifting"])),
    )
    duel(game, a, b)
    assert (wounds(game, b), fate(game, b)) == ((4, 0), "helpless")
    game.act(b, AutoShift(), {"minutes": "37"})
    (shown,) = (t for t in game.view(b).facts.all(TIMERS).values() if t.kind == "auto-shift")
    assert (fate(game, b), shown.ends, shown.minutes) == (None, None, 0)
    assert "37" not in game.story(b)[-1]
    assert game.view(a).facts.all(VICTORIES) == {}
    assert "no longer" in game.story(a)[-1] and "37" not in game.story(a)[-1]


def test_the_pattern_in_mind_stops_psyche_but_not_steel(game):
    a, b = game.add(character("A", "Green 9")), game.add(character("B", powers=["Pattern"]))
    game.act(b, HoldInMind(power="Pattern"))
    duel(game, a, b, PSYCHE)
    assert (wounds(game, b), game.truth.all(FIGHTS)) == ((0, 0), {})
    duel(game, a, b)
    assert (wounds(game, b), game.truth.all(FOCUSES)) == ((1, 0), {})
    with pytest.raises(Refused, match="too late"):
        game.act(b, HoldInMind(power="Pattern"))


def test_pattern_against_pattern_is_plain_psyche(game):
    a, b = (
        game.add(character(n, card, powers=["Pattern"]))
        for n, card in (("A", "Green 9"), ("B", "Blue 1"))
    )
    for who in (a, b):
        game.act(who, HoldInMind(power="Pattern"))
    duel(game, a, b, PSYCHE)
    assert wounds(game, b) == (0, 1)


def test_trump_in_mind_turns_psyche_into_endurance(game):
    a = game.add(character("A", psyche="Red 9"))
    b = game.add(character("B", endurance="Green 1", powers=["Advanced Trump"]))
    game.act(b, HoldInMind(power="Trump"))
    duel(game, a, b, PSYCHE)
    for who in (a, b):
        game.act(who, ShowCard(fight=fight_between(game, a, b)))
    assert (wounds(game, a), wounds(game, b)) == ((1, 0), (0, 0))


def test_calls_spying_jamming_and_gates(game):
    a = game.add(character("Ada", trumps=["B", "C"]))
    b = game.add(character("B", powers=["Advanced Trump"], trumps=["ada"]))
    c = game.add(character("C"))
    assert "Ada" in game.act(a, CallByTrump(who=b)).tellings[b]
    assert "Ada" not in game.act(a, CallByTrump(who=c)).tellings[c]
    with pytest.raises(Refused, match="no Trump of C"):
        game.act(b, Spy(who=c))
    assert game.act(b, Spy(who=a)).tellings.keys() == {b}
    with pytest.raises(Refused, match="spying on A"):
        game.act(b, Challenge(who=c))
    game.act(b, LetGo())
    assert game.act(b, Jam(who=(a,))).tellings.keys() == {b}
    game.act(a, CallByTrump(who=c))
    assert prompts(game, c, "answer-trump") == []
    game.act(b, LetGo())
    game.act(b, DrawTrump(subject="C", sketch=True))
    game.wait(10 * MINUTE)
    assert c in game.act(b, CallByTrump(who=c)).tellings
    game.act(b, OpenGate(to="Rebma"))
    assert game.truth.need(FOCUSES, b) == Focus(kind="gate", what="Rebma")


def test_a_jam_shuts_a_gate_that_is_open(game):
    a, b = (game.add(character(n, powers=["Advanced Trump"], trumps=["everyone"])) for n in "AB")
    game.act(a, OpenGate(to="Rebma"))
    game.act(b, Jam(who=(a,)))
    assert game.truth.all(FOCUSES).keys() == {b}


def test_a_call_does_not_betray_a_hidden_caller(game):
    a = game.add(character("A", powers=["Trump"], trumps=["everyone"]))
    ghost = game.add(character("Ghost", trumps=["A"]), played=False, hidden=True)
    b = game.add(character("B"))
    # B is no Artist, and so can tell no caller.
    to_anyone = game.act(a, CallByTrump(who=b)).tellings[b]
    game.act(a, commands_of(game.book)["end-trump"]())
    assert game.act(ghost, CallByTrump(who=a)).tellings[a] == to_anyone
    assert "Ghost" not in " ".join(game.story(a))


@pytest.mark.parametrize(
    ("psyche", "afar", "feels"),
    [("Blue 1", False, True), ("Black 9", False, False), ("Red 1", True, False)],
)
def test_sorcery_is_noisy(game, psyche, afar, feels):
    a, b = game.add(character("A", powers=["Sorcery"])), game.add(character("B", psyche=psyche))
    assert (
        b in game.act(a, CastSpell(spell="Leaden Limbs", target=b, afar=afar)).tellings
    ) == feels


def test_a_spell_takes_its_rounds_and_a_wound_breaks_it(game):
    a, b = game.add(character("A", "Green 1", powers=["Sorcery"])), game.add(character("B"))
    game.act(a, CastSpell(spell="Sealed Door"))
    duel(game, b, a)
    assert game.truth.need(FOCUSES, a).rounds == 1
    game.gm(CountRound(caster=a))
    cast = game.gm(LooseSpell(caster=a))
    assert (cast.warnings, {call.key: call.value for call in cast.calls}["works"]) == ((), "yes")
    assert "Sealed Door" in cast.tellings[a]
    game.act(a, CastSpell(spell="Far Step"))
    game.gm(RecordWounds(who=a))
    assert game.truth.all(FOCUSES) == {}


def test_items_are_taken_only_from_the_helpless_and_serve_nobody_else(game):
    a = game.add(character("A"))
    b = game.add(character("B", items=[Item(name="Axe", effect="Warfare +2")]))
    resisted = game.act(a, TakeItems(who=b))
    assert (resisted.tellings.keys(), resisted.changes) == ({a}, ())
    assert "Axe" not in resisted.tellings[a]
    game.gm(SetFate(who=b, fate="unconscious"))
    game.act(a, TakeItems(who=b, intent="hide them", how="Under the stairs"))
    game.gm(SetFate(who=b, fate="able to act"))
    assert (warfare_of(game, a), warfare_of(game, b)) == ("Blue 4", "Blue 4")
    ((key, seen),) = game.view(b).facts.all(BELONGINGS).items()
    assert (game.truth.need(BELONGINGS, key).custody, seen.custody, seen.note) == (
        "hidden",
        "handed in",
        "",
    )
    assert game.gm(MoveItem(item=key, custody="destroyed")).tellings == {}
    game.gm(MoveItem(item=key, custody="carried"))
    assert (warfare_of(game, a), warfare_of(game, b)) == ("Blue 4", "Blue 6")


def test_the_queue_is_private_and_warns_a_second_gm(game):
    a, b = game.add(character("A")), game.add(character("B"))
    game.act(a, CallGm(about="A duel"))
    assert game.view(b).facts.all(TICKETS) == {}
    assert game.gm(AnswerCall(who=a)).warnings == ()
    assert len(game.gm(AnswerCall(who=a)).warnings) == 1
    game.gm(CloseCall(who=a))
    game.gm(Announce(text="Supper"))
    assert (game.view(a).facts.all(TICKETS), game.story(b)) == ({}, ["Supper"])
