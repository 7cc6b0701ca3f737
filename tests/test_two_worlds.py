"""Every registered rulebook keeps its secrets. KOLVIR_WALKS=50 plays for longer."""

import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from kolvir.api import replies
from kolvir.core import catalogue
from kolvir.core.cast import CAST
from kolvir.core.facts import Shelf
from kolvir.core.shown import Shown
from kolvir.core.values import Value
from kolvir.core.views import TRUTH
from kolvir.features.secrets.commands import PassOn
from kolvir.features.talk.commands import NoteToGm
from kolvir.table import admission, withholding
from kolvir.table.registry import commands_of
from kolvir.table.seat import Seat
from kolvir.web import auth
from tests import openings
from tests.listing import Leak
from tests.scripted import Script
from tests.sitting import seed_ids
from tests.two_worlds import TwoWorlds

WALKS = int(os.environ.get("KOLVIR_WALKS", "1"))


def _is_built_in(book):
    return type(catalogue.rulebook(book)).__module__.startswith("kolvir.")


@pytest.fixture
def described(monkeypatch):
    """A plug-in's shelves may fall back on a list of their stored values. Kolvir's own may not."""
    fallen, undescribed = {}, withholding.undescribed

    def noting(shelf, update, fields):
        if shelf.kind.__module__.startswith("kolvir."):
            fallen.setdefault(shelf.name, set()).update(fields)
        return undescribed(shelf, update, fields)

    monkeypatch.setattr(withholding, "undescribed", noting)
    yield
    assert not fallen, f"No `describe` covers these fields: {fallen}"


@pytest.fixture
def worlds(sitting, tmp_path_factory, monkeypatch):
    def begin(book, seed, projector=False):
        # A walk must not depend on those before it, or a failure would not repeat.
        seed_ids(monkeypatch, f"{book} {seed}")
        game = sitting(book, demo=True)
        return TwoWorlds(game, game.twin(tmp_path_factory.mktemp("twin")), Random(seed), projector)

    return begin


@pytest.mark.usefixtures("described")
@pytest.mark.parametrize("book", catalogue.names())
@settings(
    max_examples=WALKS,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(seed=st.integers(0, 1_000_000))
def test_a_player_gets_the_same_bytes_from_both_worlds(worlds, book, seed):
    walk = worlds(book, seed)
    walk.play(120)
    assert walk.ruled & {command.verb() for command in catalogue.rulebook(book).commands()}


@pytest.mark.usefixtures("described")
@pytest.mark.parametrize("book", catalogue.names())
def test_so_does_the_projector(worlds, book):
    walk = worlds(book, 1, projector=True)
    walk.play(70)
    assert walk.ruled


@pytest.mark.quick
@pytest.mark.parametrize("book", [*filter(_is_built_in, catalogue.names())])
def test_a_short_walk(worlds, book):
    walk = worlds(book, 2)
    walk.wander(20)
    assert walk.ruled


def test_a_walk_is_settled_by_its_book_and_seed(worlds):
    first, other, again = (worlds("diceless", seed).worlds[0] for seed in (1, 2, 1))
    assert first.table.campaign.seed == again.table.campaign.seed != other.table.campaign.seed
    assert sorted(first.truth.each()) == sorted(again.truth.each())


def _walk_by_api(worlds, steps):
    walk = worlds("diceless", 1)
    walk.by_api = True
    walk.play(steps)
    return walk


def test_so_does_a_program_that_sends_by_the_api(worlds):
    walk = _walk_by_api(worlds, 24)
    assert walk.worlds[0].table.state.seats[walk.seat.id].sends > walk.seat.sends


def _openings_of(book):
    has_some = (Path(__file__).parent / book / "openings.py").exists()
    return import_module(f"tests.{book}.openings").OPENINGS if has_some else []


@pytest.fixture(scope="module")
def script(sitting, tmp_path_factory):
    def play(book, plays, search=True):
        """Gives the verbs that were never ruled in both worlds and compared."""
        demo = sitting(book, demo=True)
        missing = set(commands_of(demo.book))
        own = {command.verb() for command in demo.book.commands() if search}
        for opening in plays:
            game, twin = (demo.twin(tmp_path_factory.mktemp("world")) for _ in range(2))
            missing -= Script(game, twin, missing & own).play(opening)
        return sorted(missing)

    return play


@pytest.mark.usefixtures("described")
@pytest.mark.parametrize("book", catalogue.names())
def test_every_verb_is_ruled_in_both_worlds(script, book):
    missing = script(book, [*_openings_of(book), *openings.OPENINGS])
    if not _is_built_in(book):
        # A book in another package has no openings here, so chance alone reaches its verbs.
        missing = sorted(
            set(missing) - {command.verb() for command in catalogue.rulebook(book).commands()}
        )
    assert not missing, f"Add to tests/{book}/openings.py what reaches: {', '.join(missing)}"


def _leak_in_a_telling(monkeypatch):
    def decide(self, draft):
        draft.tell(draft.actor, f"There are {len(draft.truth.all(CAST))} of you.")

    monkeypatch.setattr(NoteToGm, "decide", decide)


def _leak_in_a_counter(monkeypatch):
    viewer_of = auth.viewer_of

    def counting(seat, *rest):
        return replace(viewer_of(seat, *rest), sends=seat._table.state.latest)

    monkeypatch.setattr(auth, "viewer_of", counting)


def _leak_in_a_refusal(monkeypatch):
    sender_view = admission.sender_view

    def all_seeing(world, now, actor, by_gm, waiting=()):
        return sender_view(world, now, actor, True, waiting)

    monkeypatch.setattr(admission, "sender_view", all_seeing)
    monkeypatch.setattr(NoteToGm, "refusal", lambda self, view: f"Not with {view.cast()} about.")


@pytest.mark.parametrize("plant", [_leak_in_a_telling, _leak_in_a_counter, _leak_in_a_refusal])
def test_a_planted_leak_is_caught(script, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(Leak, match=r"NoteToGm|the stream"):
        script(catalogue.names()[0], [openings.talk_and_secrets], search=False)


def _leak_in_a_prompt(monkeypatch):
    prompts = Seat.prompts

    def counting(seat, *arguments):
        words = f"There are {len(seat._table.state.truth.all(CAST))} of you."
        return [replace(prompt, words=words) for prompt in prompts(seat, *arguments)]

    monkeypatch.setattr(Seat, "prompts", counting)


def _leak_of_a_retraction(monkeypatch):
    def with_every_retraction(seat, after, limit):
        every = seat._table.stories.after(TRUTH, seat._table.state, after, limit)
        return [event for event in every if event.retracts]

    monkeypatch.setattr(Seat, "events", with_every_retraction)


def _leak_in_a_reply(monkeypatch):
    do = replies.do

    def numbered(seat, *arguments):
        return replies.Outcome(state=do(seat, *arguments).state, key=str(seat._table.state.latest))

    monkeypatch.setattr(replies, "do", numbered)


@pytest.mark.parametrize(
    ("plant", "where"),
    [
        (_leak_in_a_prompt, "the API's /actions"),
        (_leak_of_a_retraction, "the API's /story"),
        (_leak_in_a_reply, "the answer"),
    ],
)
def test_a_leak_planted_in_the_api_is_caught(worlds, monkeypatch, plant, where):
    plant(monkeypatch)
    with pytest.raises(Leak, match=where):
        _walk_by_api(worlds, 500)


def test_the_random_walk_catches_one_too(worlds, monkeypatch):
    _leak_in_a_counter(monkeypatch)
    with pytest.raises(Leak, match="the stream"):
        worlds(catalogue.names()[0], 1).play(500)


class Hunch(Value):
    company: int


def _plant_a_hunch(monkeypatch, line):
    """Passing a secret on, which `reveals`, also shows its sender how large the true cast is."""
    shelf, decide = Shelf("hunch", Hunch, lambda update: [line(update.after)]), PassOn.decide

    def leaking(self, draft):
        decide(self, draft)
        draft.show(draft.actor, shelf, Hunch(company=len(draft.truth.all(CAST))))

    monkeypatch.setattr(PassOn, "decide", leaking)


@pytest.mark.parametrize("needed", [True, False])
def test_so_is_one_that_a_draft_lists_as_something_else(script, monkeypatch, needed):
    _plant_a_hunch(monkeypatch, lambda hunch: Shown("That it is their move", needed=needed))
    with pytest.raises(Leak, match=r"PassOn.*`hunch` differs"):
        script(catalogue.names()[0], [openings.talk_and_secrets], search=False)


def test_so_is_one_whose_switch_does_nothing(script, monkeypatch):
    _plant_a_hunch(monkeypatch, lambda hunch: Shown(f"That there are {hunch.company}"))
    monkeypatch.setattr(withholding, "_without", lambda change, *_, **__: change.after)
    with pytest.raises(Leak, match="with all withheld"):
        script(catalogue.names()[0], [openings.talk_and_secrets], search=False)


def test_what_a_draft_lists_truly_is_no_leak_and_a_verb_left_out_is_named(script, monkeypatch):
    _plant_a_hunch(monkeypatch, lambda hunch: Shown(f"That there are {hunch.company}"))
    missing = script(catalogue.names()[0], [openings.talk_and_secrets], search=False)
    assert PassOn.verb() not in missing and "let-time-pass" in missing
