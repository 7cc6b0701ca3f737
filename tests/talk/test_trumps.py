"""Trump calls, whichever the rulebook."""

import pytest

from kolvir.base.errors import Refused
from kolvir.core.time import CLOCKS, DAY, PLACES
from kolvir.features.talk.scenes import scene_with
from kolvir.features.trumps.contacts import CONTACTS
from kolvir.features.trumps.decks import deck_of


def asked(court, who):
    return {prompt.verb for prompt in court.seat(who).prompts() if prompt.asked}


def connect(court, caller, called):
    court.do(caller, "trump-call", to=called, words="Brother?")
    court.do(called, "answer-trump")


def test_the_words_of_a_call_wait_for_its_answer_and_then_it_is_private(court):
    court.scene(court.ada, court.cleo)
    court.do(court.ada, "trump-call", to=court.bram, words="Brother?")
    assert asked(court, court.bram) == {"answer-trump", "block-trump"}
    assert not any(word in str(court.game.story(court.bram)) for word in ("Brother", "Ada"))
    court.do(court.bram, "answer-trump")
    court.do(court.ada, "say", words="Come quickly.")
    assert court.heard(court.bram) == [("Ada", "Brother?"), ("Ada", "Come quickly.")]
    assert court.heard(court.cleo) == []
    court.do(court.bram, "end-trump")
    court.do(court.ada, "say", words="He is gone.")
    assert (len(court.heard(court.bram)), court.heard(court.cleo)) == (2, [("Ada", "He is gone.")])


def test_the_caller_cannot_tell_a_block_from_a_jam_or_from_silence(court):
    court.game.accept(court.do(court.dov, "jam-trumps", on=court.cleo).key, {"works": "yes"})
    court.do(court.ada, "trump-call", to=court.bram)
    before = court.has(court.ada)
    court.do(court.bram, "block-trump")
    assert court.has(court.ada) == before
    court.do(court.ada, "end-trump")
    blocked = court.game.story(court.ada)[-2:]

    before = court.has(court.cleo)
    court.do(court.ada, "trump-call", to=court.cleo)
    court.do(court.ada, "end-trump")
    assert court.has(court.cleo) == before
    assert court.game.story(court.ada)[-2:] == [words.replace("Bram", "Cleo") for words in blocked]


def test_a_pull_through_moves_the_guest_and_squares_the_clocks(court):
    court.do(None, "add-place", name="Avernus", speed=2)
    (avernus,) = court.game.truth.all(PLACES)
    court.game.accept(court.do(None, "let-time-pass", who=[court.ada], amount=4, where=avernus).key)
    camp = court.scene(court.ada, court.cleo, title="The camp")
    connect(court, court.ada, court.bram)
    court.do(court.ada, "offer-hand")
    assert (asked(court, court.ada), asked(court, court.bram)) == (
        set(),
        {"take-hand", "refuse-hand"},
    )
    court.do(court.bram, "take-hand")
    with pytest.raises(Refused):
        court.do(court.bram, "take-hand")
    clock = court.game.truth.need(CLOCKS, court.bram)
    # Four days at twice Amber's speed are two of Amber's, which Bram lives there first.
    assert (clock.place, clock.amber, clock.lived) == (avernus, 2 * DAY, 2 * DAY)
    assert scene_with(court.game.truth, court.bram)[0] == camp
    assert court.game.truth.all(CONTACTS) == {}


def test_an_answer_from_an_old_screen_does_not_take_a_later_call(court):
    court.do(court.ada, "trump-call", to=court.bram)
    (first,) = court.game.truth.all(CONTACTS)
    court.do(court.ada, "end-trump")
    court.do(court.cleo, "trump-call", to=court.bram)
    with pytest.raises(Refused):
        court.do(court.bram, "answer-trump", call=first)
    assert court.game.table.state.waiting == ()


def test_one_who_listens_in_hears_the_call_with_no_sign(court):
    connect(court, court.ada, court.bram)
    before = court.has(court.ada)
    court.game.accept(court.do(court.cleo, "listen-in", on=court.bram).key, {"works": "yes"})
    assert court.has(court.ada) == before
    court.do(court.bram, "say", words="At the lighthouse.")
    court.do(court.cleo, "lower-trump")
    court.do(court.bram, "say", words="No, in Arden.")
    assert court.heard(court.cleo) == [("Bram", "At the lighthouse.")]


def test_one_who_listens_in_is_told_when_the_call_ends(court):
    connect(court, court.ada, court.bram)
    court.game.accept(court.do(court.cleo, "listen-in", on=court.bram).key, {"works": "yes"})
    court.do(court.bram, "end-trump")
    assert court.game.story(court.cleo)[-1] == court.game.story(court.ada)[-1]


def test_a_blocked_call_can_be_forced_on_the_gms_word(court):
    court.do(court.ada, "trump-call", to=court.bram, words="Open up.")
    court.do(court.bram, "block-trump")
    (force,) = court.seat(court.ada).prompts(verbs=["force-trump"])
    assert [one.label for one in force.choices["helpers"]] == ["Cleo", "Dov", "Flora"]
    ruling = court.game.accept(court.do(court.ada, "force-trump").key, {"works": "yes"})
    assert "Open up." in ruling.cues[-1]
    opened, first_words = court.game.story(court.ada)[-2:]
    assert "Bram" in opened and first_words == "Ada: Open up."
    assert [one.stage for one in court.game.truth.all(CONTACTS).values()] == ["open"]
    court.do(court.ada, "say", words="Listen.")
    assert court.heard(court.bram) == [("Ada", "Open up."), ("Ada", "Listen.")]


def test_the_gm_gives_and_takes_cards(court):
    def deck():
        return [card.name for card in deck_of(court.game.book, court.game.view(court.ada)).values()]

    assert deck() == ["Bram", "Cleo", "Dov", "Flora"]
    with pytest.raises(Refused):
        court.do(court.ada, "trump-call", to=court.brand)
    court.do(None, "set-usual-deck", without=[court.flora])
    court.do(None, "take-trump", of=court.dov, who=[court.ada])
    for subject in ("Amber", court.brand):
        court.do(None, "give-trump", of=subject, to=[court.ada])
    assert deck() == ["Bram", "Brand", "Cleo", "Amber"]
    assert court.do(court.ada, "trump-call", to=court.brand).is_done
