"""A fault in a rulebook costs a seat one part of a page, never the table."""

import logging
from dataclasses import replace

import pytest

from kolvir.core import catalogue
from kolvir.core.screens import Screen
from kolvir.core.views import Role
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.talk.commands import SayWhatYouTry
from tests.visiting import Visitor

SOUND = Screen(
    "odd",
    "Odd",
    "story.html",
    lambda *_: {"lines": (), "earlier": 0, "later": None},
    tuple(Role),
    home=True,
)


def fail(*_):
    raise ZeroDivisionError


@pytest.fixture
def game(sitting, monkeypatch):
    monkeypatch.setattr(logging.getLogger("kolvir.table.faults"), "handlers", [])
    game = sitting(catalogue.names()[0])
    game.gm(InvitePlayer(name="Ansel"))
    game.ansel = game.view().named("Ansel")
    game.key = game.send(game.ansel, SayWhatYouTry(words="Jump."))
    return game


@pytest.mark.parametrize("part", ["summary", "exhibit"])
def test_a_command_that_cannot_be_described_can_still_be_set_aside(game, monkeypatch, part):
    monkeypatch.setattr(SayWhatYouTry, part, fail)
    assert "Take it back" in Visitor(game, game.seat(game.ansel)).get().text
    assert "send it back" in Visitor(game, game.seat()).get().text
    game.table.set_aside(game.key)
    assert game.story(game.ansel)[0].startswith("The GM sent this back")


@pytest.mark.parametrize(
    "harm",
    [
        {"context": fail},
        {"context": lambda *_: {}},
        {"shown": fail},
        {"shown": fail, "home": False},
    ],
)
def test_a_screen_that_fails_leaves_her_the_drafts_and_undo(game, monkeypatch, harm):
    for module in ("kolvir.web.pages", "kolvir.web.pages.home_screens"):
        monkeypatch.setattr(f"{module}.screens_of", lambda _: [replace(SOUND, **harm)])
    gm = Visitor(game, game.seat())
    home = gm.get().text
    assert "Accept" in home
    assert ("could not draw" in home) == ("context" in harm)
    assert gm.get("/page/undo").is_success
