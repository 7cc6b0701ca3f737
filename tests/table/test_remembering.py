"""What a table keeps in memory is what it would read, or work out, afresh."""

import gc
import weakref
from random import Random

import pytest

from kolvir.core import catalogue
from kolvir.core.beliefs import BELIEFS, HELD, learn
from kolvir.core.cast import CAST, Member
from kolvir.core.facts import Facts, Shelf, derived_from
from kolvir.core.values import memoised
from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.store.records import Amendment
from kolvir.table.state import REMEMBERED
from tests.monkey import Monkey
from tests.sitting import Sitting


def known_to(table):
    state = table.state
    facts = {holder: sorted(facts.each()) for holder, facts in state.world.items()}
    return {
        "facts": {holder: each for holder, each in facts.items() if each},
        "state": (state.revision, state.seats, state.waiting, state.log),
        "drafts": {key: draft.ruling for key, draft in table.drafts().items()},
    }


@pytest.mark.parametrize("book", catalogue.names())
def test_a_table_in_play_knows_what_a_restarted_one_would(sitting, book):
    game = sitting(book, demo=True)
    monkey = Monkey(game.book, Random(5))
    for _ in range(6):
        for _ in range(8):
            monkey.play(game, 1)
            for who in (EVERYONE, *game.view().cast()):
                assert game.table.story(who, REMEMBERED) == game.table.story(who, None)
        game.wait(600)
        restarted = Sitting(game.folder, book)
        restarted.now = game.now
        assert known_to(game.table) == known_to(restarted.table)


@pytest.fixture
def asked(sitting):
    """A table, and the key of a player's draft that waits at it."""
    game = sitting(catalogue.names()[0])
    return game, game.send(game.add(game.book.demo().players[0]), SayWhatYouTry(words="Jump."))


def test_a_draft_is_decided_again_only_for_a_new_call_or_new_facts(asked, monkeypatch):
    (game, key), decided, decide = asked, [], SayWhatYouTry.decide
    monkeypatch.setattr(SayWhatYouTry, "decide", lambda *all: decided.append(decide(*all)))

    def times_decided():
        game.table.drafts()
        return len(decided)

    assert times_decided() == 1
    game.wait(60)
    game.table.amend(key, Amendment(words={EVERYONE: "A leap."}))
    assert times_decided() == 1
    assert game.table.drafts()[key].ruling.tellings[EVERYONE] == "A leap."
    game.table.amend(key, Amendment(calls={"works": "no"}))
    assert times_decided() == 2
    game.add(game.book.demo().players[1])
    # With her call, and without it to see whether the draft has changed under her edit.
    assert times_decided() == 4


def test_a_process_that_only_reads_forgets_a_draft_once_it_is_ruled(asked):
    game, key = asked
    reader = Sitting(game.folder, game.book.name).table
    draft = weakref.ref(reader.drafts()[key])
    assert draft() is not None
    game.accept(key)
    reader.refresh()
    gc.collect()
    assert draft() is None


def test_a_draft_that_reads_the_clock_is_ruled_at_the_time_of_her_accept(asked, monkeypatch):
    game, key = asked

    def decide(self, draft):
        draft.put(Shelf("stamp", Member), Member(name=str(draft.now)))

    monkeypatch.setattr(SayWhatYouTry, "decide", decide)
    digest = game.table.drafts()[key].digest
    game.wait(90)
    game.table.approve(key, digest)
    assert game.truth.need(Shelf("stamp", Member)).name == str(game.now)


@pytest.mark.parametrize("texts", [["Tall"], ["Short", "Tall"], ["Tall", "Tall"]])
def test_a_belief_is_dated_by_her_accept_not_by_its_draft(asked, monkeypatch, texts):
    game, key = asked

    def decide(self, draft):
        for text in texts:
            learn(draft, draft.actor, "Eric", text, source="A glance")

    monkeypatch.setattr(SayWhatYouTry, "decide", decide)
    digest = game.table.drafts()[key].digest
    game.wait(90)
    game.table.approve(key, digest)
    (held,) = game.truth.all(HELD).values()
    assert (held.belief.text, held.belief.learned) == ("Tall", game.now)
    assert list(game.view(held.who).facts.all(BELIEFS).values()) == [held.belief]


def test_a_derivation_is_worked_out_once_for_each_state_of_its_shelves():
    worked = []

    @derived_from(CAST)
    def size(facts):
        worked.append(len(facts.all(CAST)))
        return worked[-1]

    member = Member(name="Corwin").model_dump_json()
    one = Facts().changed({(CAST.name, "a"): member})
    elsewhere = one.changed({("other", "a"): "{}"})
    two = elsewhere.changed({(CAST.name, "b"): member})
    assert [size(facts) for facts in (one, elsewhere, two, one)] == [1, 1, 2, 1]
    assert worked == [1, 2]


def test_a_derivation_cannot_read_a_shelf_that_it_did_not_name():
    with pytest.raises(KeyError):
        derived_from(Shelf("other", Member))(lambda facts: facts.all(CAST))(Facts())


def test_a_result_is_kept_for_as_long_as_its_value_and_no_longer():
    letters = memoised(lambda member: set(member.name))
    corwin = Member(name="Corwin")
    kept = weakref.ref(letters(corwin))
    assert kept() == letters(corwin) == set("Corwin")
    assert letters(Member(name="Eric")) == set("Eric")
    del corwin
    gc.collect()
    assert kept() is None
