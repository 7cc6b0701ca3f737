"""The screens without a browser: whatever state a fight is in, every seat's page draws."""

import re
from contextlib import suppress
from random import Random
from urllib.parse import urlencode

import pytest

from kolvir.base.errors import Refused
from kolvir.books.fudge import BOOK
from kolvir.books.fudge.play.actions import Fortify
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend
from kolvir.books.fudge.play.initiative import TakeInitiative
from kolvir.books.fudge.play.rounds import SetModifier, StartFight
from kolvir.books.fudge.play.wound_commands import GiveWound
from kolvir.books.fudge.settings import Settings
from kolvir.core.facts import Impossible
from tests.fudge.fighting import (
    EVERY_FACE,
    forms,
    margin,
    mentions,
    next_round,
    standing_defence,
    start,
    swordsman,
)
from tests.monkey import Monkey
from tests.visiting import Parsed, Visitor


@pytest.mark.parametrize("barter", [True, False])
def test_a_fight_played_at_random_never_shows_the_hidden(sitting, barter):
    game, demo = sitting("fudge", Settings(barter=barter)), BOOK.demo()
    players = [game.add(sheet) for sheet in demo.players]
    npcs = [game.add(demo.npcs[0], played=False), game.add(demo.hidden[0], False, hidden=True)]
    game.gm(StartFight(fighters=(*players, *npcs)))
    monkey, visitor = Monkey(BOOK, Random(barter)), Visitor(game, game.seat(players[0]))
    for _ in range(40):
        command, who = monkey.move(game, ["", *players, *npcs])
        if type(command) in BOOK.commands():
            with suppress(Refused, Impossible):
                game.act(who, command)
            for intent in game.table.state.waiting:
                game.table.set_aside(intent.key)
            page = visitor.get().raise_for_status().text
            assert "Vesper" not in page
            assert npcs[1] not in page


@pytest.mark.parametrize(
    ("entered", "words"),
    [
        ({"dice": "0000"}, "2 actions, precedence 2"),
        ({"dice": "0000", "strain_plus": "yes", "given_up": ["+", "−−"]}, "precedence −1"),
        ({"dice": "0000", "barters": "blank to −"}, "costs a plus"),
        ({"dice": "+000", "cashed": "3"}, "1 plus to exchange"),
        ({"dice": "1 2 3 1", "cashed": "lots", "barters": "sideways"}, "is not a roll"),
    ],
)
def test_the_board_follows_what_is_tapped(sitting, entered, words):
    game = sitting("fudge")
    ada = game.add(swordsman("Ada"))
    game.gm(StartFight(fighters=(ada,)))
    page = Visitor(game, game.seat(ada)).post("/", {"_path": "do/take-initiative", **entered})
    assert words in Parsed(page.raise_for_status().text).text


def test_each_of_two_boards_follows_what_is_tapped_on_it(sitting):
    game = sitting("fudge")
    ada, bo = game.add(swordsman("Ada")), game.add(swordsman("Bo"), played=False)
    game.gm(StartFight(fighters=(ada, bo), by_hand=True))
    board = {"_path": "do/take-initiative"}
    other = {**board, "_actor": bo, "dice": "0000", "strain_plus": "yes", "given_up": ["+", "−−"]}
    own = {**board, "_actor": ada, "dice": "+0--", "_also": urlencode(other, doseq=True)}
    text = Parsed(Visitor(game, game.seat()).post("/", own).text).text
    assert "4 actions, precedence 6" in text
    assert "1 action, precedence −1" in text


def test_the_gm_can_play_a_hidden_fighter_who_comes_before_a_waiting_action(fight):
    game, ada, bo = fight()
    shade = game.add(swordsman("Shade"), played=False, hidden=True)
    game.gm(StartFight(fighters=(shade,), by_hand=True))
    game.act(shade, TakeInitiative(dice="++00", barters=("+ to ++",)))
    key = game.send(ada, Attack(target=bo, dice="++00"))
    assert game.table.drafts()[key].advised.warnings

    (form,) = forms(game, None, "attack", _actor=shade)
    blow = {**form, "target": ada, "dice": "+++0"}
    Visitor(game, game.seat()).post("/do/attack", blow).raise_for_status()
    assert not forms(game, None, "attack", _actor=shade)
    game.accept(game.table.state.waiting[-1].key)
    game.act(ada, Defend())
    # The wound that came first is on her attack.
    ruling = game.accept(key)
    assert (ruling.warnings, margin(ruling)) == ((), 1)


def test_the_defence_on_offer_counts_a_fortify(sitting):
    game = sitting("fudge")
    ada, bo = game.add(swordsman("Ada", "Good")), game.add(swordsman("Bo"), played=False)
    start(game, {ada: "++00", bo: EVERY_FACE})
    game.act(ada, Fortify(target=bo, phases=("+", "−−")))
    game.act(bo, Attack(target=ada))
    # Good, and +1 for the one sacrificed phase that has come.
    assert "Great (+3)" in standing_defence(game, ada)


def test_an_answer_that_waits_for_the_gm_is_not_asked_for_again(sitting):
    game = sitting("fudge", Settings(answered_by="the player, then the GM"))
    ada, bo = game.add(swordsman("Ada")), game.add(swordsman("Bo"), played=False)
    start(game, {ada: "0000", bo: EVERY_FACE})
    game.act(bo, Attack(target=ada))
    assert all(forms(game, seat, "defend", how="roll") for seat in (None, ada))
    game.send(ada, Defend())
    assert not any(forms(game, seat, "defend") for seat in (None, ada))


def test_while_a_draft_waits_the_gm_is_offered_only_what_the_fallen_can_do(fight):
    game, ada, bo = fight(dice=(EVERY_FACE, "0000"))
    cy = game.add(swordsman("Cy"), played=False)
    game.gm(StartFight(fighters=(cy,)))
    game.gm(GiveWound(who=cy, level="Incapacitated"))

    def out_of_turn():
        return [len(forms(game, None, v, _actor=w)) for v, w in [("attack", bo), ("fight-on", cy)]]

    assert out_of_turn() == [1, 1]
    key = game.send(ada, Attack(target=cy, dice="----"))
    assert out_of_turn() == [0, 1]
    game.table.set_aside(key)
    assert out_of_turn() == [1, 1]


def test_each_fighters_card_has_the_tools_that_apply_to_them(fight):
    game, ada, bo = fight()
    game.gm(GiveWound(who=bo, level="Hurt"))
    game.gm(SetModifier(who=ada, why="Cover", defence=1))
    page = Visitor(game, game.seat()).get().text
    links = set(re.findall(r"_verb=([a-z-]+)[^\"]*who=([\w-]+)", page))
    both = {(verb, who) for verb in ("set-modifier", "give-wound") for who in (ada, bo)}
    assert links == {*both, ("heal", bo)}
    tapped = {"set-modifier": [ada], "break-tie": [bo], "leave-fight": [ada, bo]}
    assert {verb: [f["who"][0] for f in forms(game, None, verb)] for verb in tapped} == tapped


def test_a_fighter_keeps_to_their_last_target(sitting):
    game = sitting("fudge")
    ada = game.add(swordsman("Ada"))
    bo, cy = (game.add(swordsman(name), played=False) for name in ("Bo", "Cy"))
    dice = {ada: "++++", bo: "0000", cy: "0000"}
    start(game, dice)
    game.act(ada, Attack(target=cy, dice="----"))
    next_round(game, dice)
    assert f'value="{cy}" checked' in Visitor(game, game.seat(ada)).get().text


def test_outside_a_fight_the_gm_picks_a_player_and_taps_their_skill(sitting):
    game = sitting("fudge")
    dacey = game.add(game.book.demo().players[0])
    gm = Visitor(game, game.seat())
    page = Parsed(gm.post("/", {"roller": dacey}, script=False).text)
    form = next(form for form in page.forms if form.action.endswith("/do/roll-skill"))
    assert ("_actor", dacey) in form.fields
    assert ("skill", "Swordfighting") in form.buttons


def test_a_waiting_fighter_is_shown_whose_turn_it_is_and_their_own_next_phase(fight):
    game, ada, bo = fight(dice=("0000", EVERY_FACE))

    def reminder():
        return re.findall(r'class="fudge-turn">(.*)', Visitor(game, game.seat(ada)).get().text)

    assert mentions(*reminder(), "Bo", "+ phase", "blank phase")
    game.act(bo, Attack(target=ada, dice="----"))
    assert not reminder()
    game.act(ada, Defend())
    assert not reminder()
