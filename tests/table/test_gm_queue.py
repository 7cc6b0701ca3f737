"""The queue of players who need a GM, whichever the rulebook."""

import pytest

from kolvir.core import catalogue
from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.values import Value
from kolvir.features.queue.commands import TICKETS, CallGm, unanswered
from kolvir.table.registry import check_declarations, commands_of, screens_of, shelves_of


def prompts(game, who, verb):
    return [one for one in game.seat_object(game.seat(who)).prompts() if one.verb == verb]


def tap(game, prompt):
    game.gm(prompt.command.model_validate(prompt.settled))


@pytest.mark.parametrize("book", catalogue.names())
def test_a_call_waits_its_turn_until_a_gm_has_come_and_gone(sitting, book):
    game = sitting(book)
    sheet = game.book.demo().players[0]
    ada, bram = (game.add(sheet.but(name=name)) for name in ("Ada", "Bram"))
    (screen,) = (one for one in screens_of(game.book) if one.name == "queue")
    assert not screen.shown(game.view())
    for who in (bram, ada, bram):
        game.act(who, CallGm(about="A ruling"))
        game.wait(60)
    first, second = prompts(game, None, "answer-call")
    assert (first.settled["who"], second.settled["who"]) == (bram, ada)
    assert (unanswered(game.view()), screen.shown(game.view())) == (2, True)
    tap(game, first)
    assert unanswered(game.view()) == 1
    assert [t.answered for t in game.view(bram).facts.all(TICKETS).values()] == [True]
    tap(game, prompts(game, None, "close-call")[0])
    game.act(ada, prompts(game, ada, "leave-queue")[0].command())
    assert not screen.shown(game.view())


class CloseCall(Command):
    """A plug-in's narrow escape."""


class Hail(Command, verb="call-gm"): ...


@pytest.mark.parametrize(
    ("method", "own"),
    [("commands", CloseCall), ("commands", Hail), ("shelves", Shelf("ticket", Value))],
)
def test_a_plug_in_keeps_a_name_that_the_queue_uses(method, own):
    usual = catalogue.rulebook(catalogue.names()[0])
    declared = [*getattr(usual, method)(), own]
    book = type("PlugIn", (type(usual),), {method: lambda self: declared})()
    check_declarations(book)
    assert own in [*commands_of(book).values(), *shelves_of(book).values()]
    assert "answer-call" not in commands_of(book)
    assert not {"queue", "need-a-gm"} & {screen.name for screen in screens_of(book)}
