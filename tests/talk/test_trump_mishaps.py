"""Calls that cross, and calls that the rest of the game cuts across."""

import pytest

from kolvir.base.errors import Refused
from kolvir.core.time import CLOCKS, PLACES
from kolvir.features.talk.scenes import scenes_of
from kolvir.features.trumps.contacts import CONTACTS, SEEN_CONTACTS
from kolvir.features.trumps.decks import deck_of
from tests.trumping import call, connect, verbs


def stages(court, who):
    return sorted(one.stage for one in court.game.view(who).facts.all(SEEN_CONTACTS).values())


def hand_from_avernus(court):
    court.do(None, "add-place", name="Avernus", speed=1)
    (avernus,) = court.game.truth.all(PLACES)
    court.game.accept(court.do(None, "let-time-pass", who=[court.ada], amount=1, where=avernus).key)
    connect(court.game, court.ada, court.bram)
    court.do(court.ada, "offer-hand")
    return avernus


def test_two_who_call_each_other_are_in_one_call_with_both_first_words(court):
    call(court.game, court.ada, court.bram, "Bram?")
    call(court.game, court.bram, court.ada, "Ada?")
    assert stages(court, court.ada) == stages(court, court.bram) == ["open"]
    assert court.heard(court.ada) == [("Ada", "Bram?"), ("Bram", "Ada?")]


def test_answering_a_second_call_ends_the_first_and_its_words_stay_private(court):
    connect(court.game, court.ada, court.bram)
    (first,) = court.game.truth.all(CONTACTS)
    call(court.game, court.cleo, court.bram)
    assert stages(court, court.bram) == ["called", "open"]
    court.do(court.bram, "answer-trump")
    assert [stages(court, who) for who in (court.ada, court.cleo)] == [[], ["open"]]
    with pytest.raises(Refused):
        court.do(court.bram, "say", words="Do not trust Cleo.", scene=first)


def test_a_hidden_caller_is_a_stranger_to_the_end(court):
    court.scene(court.ada)
    connect(court.game, court.brand, court.ada, "Help me.")
    court.do(court.ada, "offer-hand")
    court.do(court.brand, "take-hand")
    assert court.heard(court.ada) == [("A stranger", "Help me.")]
    assert not any(secret in repr(court.has(court.ada)) for secret in ("Brand", court.brand))


def test_a_given_card_follows_a_change_of_name(court):
    court.do(None, "give-trump", of=court.flora, to=[court.ada])
    sheet = court.game.truth.need(court.game.book.sheet_shelf, court.flora)
    court.do(None, "edit-sheet", who=court.flora, sheet=sheet.but(name="Evelyn"))
    assert deck_of(court.game.book, court.game.view(court.ada))[court.flora].name == "Evelyn"


def test_the_hand_of_one_who_has_left_the_story_moves_nobody(court):
    hand_from_avernus(court)
    court.do(None, "recast", who=court.ada, played=True, retired=True)
    court.do(court.bram, "take-hand")
    assert (court.game.truth.get(CLOCKS, court.bram), stages(court, court.bram)) == (None, [])


def test_by_post_a_call_is_free_but_stepping_through_is_an_order(court):
    court.do(None, "open-turn")
    avernus = hand_from_avernus(court)
    sent = court.do(court.bram, "take-hand")
    assert not sent.is_done
    assert "take-hand" not in verbs(court.game, court.bram)
    court.game.accept(sent.key)
    assert court.game.truth.need(CLOCKS, court.bram).place == avernus


def test_an_undone_answer_rings_again_and_what_was_said_stays(court):
    connect(court.game, court.ada, court.bram, "Bram?")
    court.game.undo()
    assert (stages(court, court.ada), stages(court, court.bram)) == (["calling"], ["called"])
    assert scenes_of(court.game.truth, "call") == {}
    assert court.heard(court.bram) == [("Ada", "Bram?")]
    assert court.do(court.bram, "answer-trump").is_done


@pytest.mark.parametrize("back", [1, 2, 3], ids=["hand", "answer", "call"])
def test_no_mend_leaves_anyone_stuck_in_a_call(court, back):
    connect(court.game, court.ada, court.bram)
    court.do(court.ada, "offer-hand")
    court.do(None, "narrate", words="Rain.")
    desk = court.seat(None).desk
    try:
        court.game.accept(desk.mend(court.game.table.state.latest - back))
    except Refused:
        assert back > 1
    for who in (court.ada, court.bram):
        if "end-trump" in verbs(court.game, who):
            assert court.do(who, "end-trump").is_done
    assert stages(court, court.ada) == stages(court, court.bram) == []
    assert scenes_of(court.game.truth, "call") == court.game.truth.all(CONTACTS) == {}
