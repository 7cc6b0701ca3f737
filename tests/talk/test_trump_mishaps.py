"""Calls that cross, and calls that the rest of the game cuts across."""

import re

import pytest

from kolvir.base.errors import Refused
from kolvir.core.time import CLOCKS, PLACES
from kolvir.features.talk.scenes import scenes_of
from kolvir.features.talk.start_limit import IN_SECONDS, MOST_STARTS
from kolvir.features.trumps.contacts import CONTACTS, SEEN_CONTACTS
from kolvir.features.trumps.decks import deck_of
from tests.talk.conftest import Court
from tests.trumping import call, connect, do, verbs
from tests.visiting import Visitor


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


def test_the_hand_of_one_who_has_fallen_unawares_moves_nobody(court):
    hand_from_avernus(court)
    court.do(None, "set-condition", who=court.ada, fate="unconscious", told=False)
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


def test_an_undone_answer_rings_again_and_its_first_words_are_heard_once(court):
    connect(court.game, court.ada, court.bram, "Bram?")
    court.do(court.bram, "say", words="Yes?")
    court.game.undo()
    assert (stages(court, court.ada), stages(court, court.bram)) == (["calling"], ["called"])
    assert scenes_of(court.game.truth, "call") == {}
    assert court.heard(court.bram) == [("Bram", "Yes?")]
    court.do(court.bram, "answer-trump")
    assert court.heard(court.bram) == [("Bram", "Yes?"), ("Ada", "Bram?")]


@pytest.mark.parametrize("fall", ["death", "retirement"])
def test_a_call_ends_with_its_speaker_and_the_other_learns_only_that(court, fall):
    connect(court.game, court.ada, court.bram)
    court.do(court.bram, "end-trump")
    hung_up = court.game.story(court.ada)[-1]
    connect(court.game, court.ada, court.bram)
    if fall == "death":
        do(court.game, "", "set-condition", who=court.bram, fate="dead")
    else:
        do(court.game, "", "recast", who=court.bram, played=True, retired=True)
    assert court.game.story(court.ada)[-1] == hung_up
    assert stages(court, court.ada) == [] and scenes_of(court.game.truth, "call") == {}
    court.game.undo()
    assert stages(court, court.ada) == ["open"]


@pytest.mark.parametrize("told", [False, True], ids=["untold", "by her call"])
def test_a_death_that_the_gm_withholds_leaves_the_call_open(court, told):
    connect(court.game, court.ada, court.bram)
    before, calls = court.has(court.ada), {f"call-ends-{court.bram}": "no"} if told else {}
    do(court.game, "", "set-condition", calls, who=court.bram, fate="dead", told=told)
    court.do(None, "narrate", words="It is cold.", to=[court.cleo])
    assert court.has(court.ada) == before
    court.do(court.ada, "offer-hand")
    assert stages(court, court.ada) == ["open"]
    if not told:
        do(court.game, "", "set-condition", who=court.bram, fate="dead")
        assert stages(court, court.ada) == []


def test_ringing_is_limited_and_a_refused_call_disturbs_nobody(court):
    for _ in range(MOST_STARTS):
        call(court.game, court.ada, court.bram)
        court.do(court.ada, "end-trump")
    before = court.has(court.bram)
    with pytest.raises(Refused, match=f"{IN_SECONDS} seconds"):
        call(court.game, court.ada, court.bram)
    assert court.has(court.bram) == before
    call(court.game, court.bram, court.cleo)
    court.game.wait(IN_SECONDS)
    call(court.game, court.ada, court.bram)
    assert stages(court, court.ada) == ["calling"]


def test_a_card_that_only_names_someone_unknown_is_no_place_and_calls_them(sitting):
    court = Court(sitting("rgb"))
    sheet = court.game.book.demo().players[0].but(name="Eve", trumps=("Brand", "Amber", "Tir"))
    eve = court.game.add(sheet)
    deck = {card.name: card for card in deck_of(court.game.book, court.game.view(eve)).values()}
    assert [deck[name].is_unsure for name in ("Amber", "Brand", "Tir")] == [False, True, True]
    page = Visitor(court.game, court.game.seat(eve)).get("/page/deck").text
    drawn = re.findall(r'class="trump( place)?[^"]*" id="card-named:(\w+)"', page)
    assert drawn == [(" place", "amber"), ("", "brand"), ("", "tir")]
    do(court.game, eve, "trump-to", to=deck["Brand"].subject)
    do(court.game, court.brand, "answer-trump", by_gm=True)
    court.do(court.brand, "say", words="Who has my card?")
    assert court.heard(eve) == [("Brand", "Who has my card?")]
    assert court.brand not in repr(court.has(eve)) and court.game.truth.all(PLACES) == {}


def test_a_drawn_card_is_taken_away_by_whom_it_shows(court):
    do(court.game, court.ada, "paint-trump", {"subject": court.brand}, by_gm=True, of="A monk")
    assert "A monk" in repr(court.has(court.ada)) and court.brand not in repr(court.has(court.ada))
    court.do(None, "take-trump", of=court.brand, who=[court.ada])
    deck = deck_of(court.game.book, court.game.view(court.ada))
    assert [card.name for card in deck.values()] == ["Bram", "Cleo", "Dov", "Flora"]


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


def test_a_call_is_not_opened_to_a_caller_who_fell_while_it_rang(court):
    call(court.game, court.ada, court.bram, "Bram?")
    court.do(None, "set-condition", who=court.ada, fate="unconscious", told=False)
    court.do(court.bram, "answer-trump")
    assert (stages(court, court.bram), court.heard(court.bram)) == ([], [])


@pytest.mark.parametrize("from_a_scene", [False, True])
def test_words_after_a_step_to_one_in_no_scene_stay_between_the_two(court, from_a_scene):
    if from_a_scene:
        court.scene(court.bram, court.cleo)
    connect(court.game, court.ada, court.bram)
    court.do(court.ada, "offer-hand")
    court.do(court.bram, "take-hand")
    court.do(court.bram, "say", words="Cleo suspects.")
    court.do(court.ada, "say", words="Let her.")
    both = [("Bram", "Cleo suspects."), ("Ada", "Let her.")]
    assert court.heard(court.ada) == court.heard(court.bram) == both
    assert court.heard(court.cleo) == court.heard(court.dov) == []
