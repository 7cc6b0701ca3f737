"""Questions and forms in a seat's direct messages."""

import asyncio

import pytest

from kolvir.books.diceless.play.shelves import BOUTS
from kolvir.core.catalogue import rulebook
from kolvir.discord import taps
from kolvir.store.errors import StoreError
from kolvir.table.seat import Seat
from tests.discord.tapping import Person
from tests.trumping import call, do


class Fight:
    """Ann is asked for her move against Bob."""

    def __init__(self, game, simulated):
        self.game = game
        self.ann, self.bob = map(game.add, rulebook("diceless").demo().players[:2])
        do(game, "", "start-duel", first=self.ann, second=self.bob)
        self.discord = simulated(game)
        self.player = Person(self.discord, self.ann)

    def sent(self):
        """Ann's moves in this exchange, whether they wait for Bob or for the GM."""
        view = self.game.view(self.ann)
        return [one for one in (view.facts.need(BOUTS).order, *view.waiting) if one]

    def exchange_on_the_web(self):
        for who in (self.ann, self.bob):
            do(self.game, who, "declare", move="pure defensive")


@pytest.fixture
def fight(sitting, simulated):
    return Fight(sitting("diceless"), simulated)


def test_a_form_outlasts_restarts_and_a_second_tap_does_nothing(fight):
    player = fight.player
    do(fight.game, fight.bob, "declare", move="pure defensive")
    before, button = player.texts(), player.find("Declare")
    fight.discord.start()
    assert player.texts() == before
    first, second = player.tap("Declare"), player.tap("Declare")
    fight.discord.start()
    player.fill({"Move": "Advance", "What": "@everyone I **lunge**."}, first)
    player.fill({"Move": "Advance", "What": "Other words"}, second)
    assert "Other words" in player.texts()[-1]
    assert not player.messages()[-1].flags.ephemeral
    assert not player.replay(button).modal
    assert [(one.move, one.words) for one in fight.sent()] == [
        ("advance", "@everyone I **lunge**.")
    ]
    assert "Declare" not in player.labels()


def test_a_stale_form_gives_back_its_words_and_leaves_the_next_question_alone(fight):
    player = fight.player
    button, opened = player.find("Declare"), player.tap("Declare")
    fight.exchange_on_the_web()
    assert player.labels().count("Declare") == 1
    player.fill({"Move": "Advance", "What": "Too late by far"}, opened)
    assert "Too late by far" in player.texts()[-1]
    assert not player.replay(button).modal
    assert not fight.sent()


def test_a_question_that_is_reworded_keeps_its_message_and_its_open_form(fight):
    player = fight.player
    (message, _), opened = player.find("Declare"), player.tap("Declare")
    do(fight.game, fight.bob, "declare", move="pure defensive")
    edited, _ = player.find("Declare")
    assert edited.id == message.id
    assert edited.embeds[0].description != message.embeds[0].description
    player.fill({"Move": "Advance"}, opened)
    assert fight.game.seat(fight.ann).sends == 1


def test_an_old_button_does_not_answer_the_same_question_asked_again(fight):
    player = fight.player
    do(fight.game, fight.bob, "declare", move="pure defensive")
    button = player.find("Declare")
    player.tap("Declare")
    player.fill({"Move": "Advance", "What": "At him!"})
    player.tap("Take it back")
    assert not fight.sent()
    assert not player.replay(button).modal
    player.slash("moves")
    player.pick(next(o.label for o in player.find("Change and send")[1].options))
    player.fill()
    assert [(one.move, one.words) for one in fight.sent()] == [("advance", "At him!")]
    assert not fight.game.seat_object(fight.game.seat(fight.ann)).returned


def test_one_tap_answers_and_its_id_is_no_use_to_another(fight):
    game, player = fight.game, fight.player
    (duel,) = game.seat_object(game.seat()).prompts("", ["end-duel"])
    do(game, "", "end-duel", **duel.settled)
    do(game, "", "give-trump", to=[fight.bob], of=fight.ann)
    call(game, fight.bob, fight.ann)
    answer, block = player.find("Answer"), player.find("Block")
    assert not {fight.ann, fight.bob, game.seat(fight.ann).token} & {*block[1].custom_id.split(":")}
    sends = game.seat(fight.ann).sends, game.seat(fight.bob).sends
    player.replay(block, Person(fight.discord, fight.bob).user)
    assert taps.NO_SEAT in player.answer
    assert (game.seat(fight.ann).sends, game.seat(fight.bob).sends) == sends
    player.tap("Answer")
    for again in (answer, block):
        player.replay(again)
    assert game.seat(fight.ann).sends == sends[0] + 1
    assert game.seat_object(game.seat(fight.ann)).prompts("", ["end-trump"])


def test_a_refused_form_keeps_what_was_typed(fight):
    player = fight.player
    player.slash("moves", search="call a gm")
    player.pick("Call a GM")
    player.fill({"What about": "x" * 201, "Where": "The library"})
    assert "x" * 201 in player.answer
    assert fight.game.seat(fight.ann).sends == 0
    player.tap("Change")
    player.fill({"What about": "Poison"})
    assert "The library" in fight.game.table.state.log[0].ruling.headline


def test_a_database_that_takes_a_minute_holds_up_no_acknowledgement(fight, monkeypatch):
    """By SimCord's own clock, which refuses an acknowledgement after three seconds."""
    player, discord = fight.player, fight.discord

    async def slowly(work, *args):
        await asyncio.sleep(60)
        return await asyncio.to_thread(work, *args)

    def waited_for(call, *args, **options):
        result = discord._run(call, *args, **options)
        discord._run(discord.env.advance_time, 2)
        assert result.acknowledged
        discord.do(discord.env.advance_time, 60)
        return result

    monkeypatch.setattr(taps, "to_thread", slowly)
    monkeypatch.setattr(player, "_do", lambda *a, **o: setattr(player, "last", waited_for(*a, **o)))
    player.tap("Declare")
    assert player.last.deferred
    player.tap("Declare")
    player.fill({"Move": "Advance"})
    player.slash("try", words="I shout for the guard.")
    assert fight.game.seat(fight.ann).sends == 2


def test_a_database_that_fails_gives_back_the_words(fight, monkeypatch):
    def fail(*_):
        raise StoreError("gone")

    fight.player.tap("Declare")
    monkeypatch.setattr(Seat, "sent_under", fail)
    fight.player.fill({"What": "Not to be lost"})
    assert "Not to be lost" in fight.player.texts()[-1]
