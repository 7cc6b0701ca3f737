"""Every registered rulebook keeps its secrets. KOLVIR_WALKS=50 plays for longer."""

import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kolvir import books
from kolvir.core.cast import CAST
from kolvir.table import admitting
from kolvir.table.common.talk import NoteToGm
from kolvir.table.repertoire import commands_of
from kolvir.web import visit
from tests import openings
from tests.scripted import Script
from tests.two_worlds import TwoWorlds
from tests.worlds import Leak

WALKS = int(os.environ.get("KOLVIR_WALKS", "1"))


@pytest.fixture(scope="module")
def worlds(sitting, tmp_path_factory):
    def begin(book, seed, projector=False):
        game = sitting(book, demo=True)
        return TwoWorlds(game, game.twin(tmp_path_factory.mktemp("twin")), Random(seed), projector)

    return begin


@pytest.mark.parametrize("book", books.names())
@settings(max_examples=WALKS, phases=[Phase.generate])
@given(seed=st.integers(0, 1_000_000))
def test_a_player_gets_the_same_bytes_from_both_worlds(worlds, book, seed):
    walk = worlds(book, seed)
    walk.play(120)
    assert walk.ruled & {command.verb() for command in books.rulebook(book).commands()}


@pytest.mark.parametrize("book", books.names())
def test_so_does_the_projector(worlds, book):
    walk = worlds(book, 1, projector=True)
    walk.play(70)
    assert walk.ruled


def _openings_of(book):
    has_some = (Path(__file__).parent / book / "openings.py").exists()
    return import_module(f"tests.{book}.openings").OPENINGS if has_some else []


@pytest.fixture(scope="module")
def script(sitting, tmp_path_factory):
    def play(book, plays):
        """Gives the verbs that were never ruled in both worlds and compared."""
        demo = sitting(book, demo=True)
        missing = set(commands_of(demo.book))
        own = {command.verb() for command in demo.book.commands()}
        for opening in plays:
            game, twin = (demo.twin(tmp_path_factory.mktemp("world")) for _ in range(2))
            missing -= Script(game, twin, missing & own).play(opening)
        return sorted(missing)

    return play


@pytest.mark.parametrize("book", books.names())
def test_every_verb_is_ruled_in_both_worlds(script, book):
    missing = script(book, [*_openings_of(book), *openings.OPENINGS])
    rules = books.rulebook(book)
    if not type(rules).__module__.startswith("kolvir."):
        # A book in another package has no openings here, so chance alone reaches its verbs.
        missing = sorted(set(missing) - {command.verb() for command in rules.commands()})
    assert not missing, f"Add to tests/{book}/openings.py what reaches: {', '.join(missing)}"


def _leak_in_a_telling(monkeypatch):
    def decide(self, draft):
        draft.tell(draft.actor, f"There are {len(draft.truth.all(CAST))} of you.")

    monkeypatch.setattr(NoteToGm, "decide", decide)


def _leak_in_a_counter(monkeypatch):
    look_of = visit.look_of

    def counting(table, *rest):
        return replace(look_of(table, *rest), turn=table.state.latest)

    monkeypatch.setattr(visit, "look_of", counting)


def _leak_in_a_refusal(monkeypatch):
    sender_view = admitting.sender_view

    def all_seeing(world, now, actor, by_gm, waiting=()):
        return sender_view(world, now, actor, True, waiting)

    monkeypatch.setattr(admitting, "sender_view", all_seeing)
    monkeypatch.setattr(NoteToGm, "refusal", lambda self, view: f"Not with {view.cast()} about.")


@pytest.mark.parametrize("plant", [_leak_in_a_telling, _leak_in_a_counter, _leak_in_a_refusal])
def test_a_planted_leak_is_caught(worlds, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(Leak, match=r"NoteToGm|the stream"):
        worlds(books.names()[0], 1).play(500)
