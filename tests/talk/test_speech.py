"""Who hears what is said."""

import pytest
from pydantic import ValidationError

from kolvir.base.errors import Refused, TooFast
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.talk.scenes import company, scenes_of
from kolvir.features.talk.speech import LONGEST_LINE, MOST_TALKS, TABLE, destinations
from kolvir.table.rate_limits import IN_SECONDS, LINES


def test_with_no_scene_the_whole_table_hears_at_once_and_the_log_gains_nothing(court):
    latest = court.game.table.state.latest
    assert court.do(court.ada, "say", words="Good evening.").is_done
    for who in (court.dov, EVERYONE, TRUTH):
        assert court.heard(who) == [("Ada", "Good evening.")]
    assert court.game.table.state.latest == latest


def test_people_hear_only_what_is_said_while_they_are_there(court):
    ada, bram, cleo = court.ada, court.bram, court.cleo
    dinner = court.scene(ada, bram)
    court.do(ada, "say", words="One.")
    court.do(None, "bring-in", scene=dinner, who=[cleo])
    court.do(ada, "say", words="Two.")
    court.scene(bram, court.dov, title="The library")
    court.do(ada, "say", words="Three.")
    court.do(bram, "say", words="Four.")
    heard = {who: [words for _, words in court.heard(who)] for who in (bram, cleo, EVERYONE, TRUTH)}
    assert heard == {
        bram: ["One.", "Two.", "Four."],
        cleo: ["Two.", "Three."],
        EVERYONE: [],
        TRUTH: ["One.", "Two.", "Three.", "Four."],
    }


def test_words_for_a_scene_that_has_ended_never_reach_the_table(court):
    dinner = court.scene(court.ada, court.bram)
    court.do(None, "close-scene", scene=dinner)
    with pytest.raises(Refused):
        court.do(court.ada, "say", words="The Jewel is in my boot.", scene=dinner)
    assert court.heard(TRUTH) == []


def test_one_who_is_unseen_hears_all_and_the_others_get_no_sign(court):
    dinner = court.scene(court.ada, court.bram)
    before = court.has(court.ada)
    court.do(None, "bring-in", scene=dinner, who=[court.cleo], unseen=True)
    assert court.has(court.ada) == before
    court.do(court.ada, "say", words="We are alone.")
    court.do(court.cleo, "say", words="Boo.")
    assert court.heard(court.cleo)[0] == ("Ada", "We are alone.")
    assert court.heard(court.ada)[1] == ("Someone unseen", "Boo.")
    before = court.has(court.ada)
    court.do(None, "send-out", scene=dinner, who=[court.cleo])
    assert court.has(court.ada) == before


@pytest.mark.parametrize("alias", ["A monk", "Flora"])
def test_a_disguise_takes_the_words_meant_for_its_name_and_shows_no_true_id(court, alias):
    dinner = court.scene(court.ada, court.bram)
    court.do(None, "bring-in", scene=dinner, who=[court.dov], alias=alias)
    (mask,) = (who for who, name in company(court.game.view(court.ada)).items() if name == alias)
    assert (mask == court.flora) == (alias == "Flora")
    court.do(court.dov, "say", words="Peace.")
    court.do(court.dov, "whisper", words="Later.", to=[court.ada])
    court.do(court.ada, "whisper", words="At dawn.", to=[mask])
    assert court.heard(court.ada) == [(alias, "Peace."), (alias, "Later."), ("Ada", "At dawn.")]
    assert court.heard(court.dov)[-1] == ("Ada", "At dawn.")
    assert court.heard(court.flora) == []
    assert all(court.dov not in repr(event) for event in court.said(court.ada))

    whispered = court.said(TRUTH)[1].number
    court.do(None, "overhear", line=whispered, who=[court.bram, court.cleo])
    assert court.heard(court.bram)[-1] == court.heard(court.cleo)[-1] == (alias, "Later.")


def test_a_whisper_is_overheard_with_no_sign_and_taken_back_from_all(court):
    court.scene(court.ada, court.bram, court.cleo)
    court.do(court.ada, "whisper", words="Tonight.", to=[court.bram])
    assert court.heard(court.cleo) == []
    before = court.has(court.ada), court.has(court.bram)
    court.do(None, "overhear", line=court.said(TRUTH)[0].number, who=[court.cleo])
    assert (court.has(court.ada), court.has(court.bram)) == before
    assert court.heard(court.cleo) == [("Ada", "Tonight.")]
    with pytest.raises(Refused):
        court.do(None, "overhear", line=court.said(TRUTH)[0].number, who=[court.cleo])

    court.do(court.ada, "take-back-line", line=court.said(court.ada)[0].number)
    for who in (court.ada, court.bram, court.cleo, None):
        assert "Tonight" not in repr(court.seat(who).events(0, 99))


def test_only_its_speaker_corrects_a_line_and_only_for_those_who_heard_it(court):
    dinner = court.scene(court.ada, court.bram)
    court.do(court.ada, "say", words="Eirc lies.")
    (first,) = court.said(court.ada)
    court.do(None, "bring-in", scene=dinner, who=[court.cleo])
    with pytest.raises(Refused):
        court.do(court.bram, "correct-line", line=court.said(court.bram)[0].number, words="I lie.")
    court.game.wait(60)
    court.do(court.ada, "correct-line", line=first.number, words="Eric lies.")
    with pytest.raises(Refused):
        court.do(court.ada, "correct-line", line=first.number, words="Eric lies!")
    (corrected,) = court.said(court.bram)
    assert (corrected.words, corrected.at, corrected.is_corrected) == ("Eric lies.", first.at, True)
    assert court.heard(court.cleo) == []


def test_undo_leaves_talk_alone(court):
    court.scene(court.ada, court.bram)
    court.do(court.ada, "say", words="Hello.")
    court.do(court.ada, "start-talk", who=[court.cleo])
    court.game.undo()
    assert court.heard(court.bram) == [("Ada", "Hello.")]
    assert list(destinations(court.game.view(court.ada))) == [
        TABLE,
        *scenes_of(court.game.truth, "talk"),
    ]
    assert len(scenes_of(court.game.truth, "talk")) == 1


def test_a_private_talk_runs_beside_the_scene_unless_the_gm_wants_it_in_person(court):
    court.scene(court.ada, court.bram)
    court.do(court.ada, "start-talk", who=[court.cleo])
    talk = list(destinations(court.game.view(court.cleo)))[-1]
    court.do(court.cleo, "say", words="The throne.", scene=talk)
    assert [len(court.said(who)) for who in (court.ada, court.bram, TRUTH)] == [1, 0, 1]
    court.do(None, "set-talk-rules", only_in_person=True)
    for verb, fields in (("say", {"scene": talk}), ("whisper", {"to": [court.cleo]})):
        with pytest.raises(Refused):
            court.do(court.ada, verb, words="Yes.", **fields)
    assert court.do(court.ada, "whisper", words="Yes.", to=[court.bram]).is_done


def test_the_gm_speaks_as_anyone_and_a_hidden_name_stays_hidden(court):
    dinner = court.scene(court.ada)
    for fields in ({"who": court.flora}, {"who": court.brand}, {"name": "A guard"}, {}):
        court.do(None, "speak-as", words="Halt.", scene=dinner, **fields)
    speakers = [speaker for speaker, _ in court.heard(court.ada)]
    assert speakers == ["Flora", "Someone unseen", "A guard", "The GM"]
    assert court.heard(court.bram) == []


def test_a_letter_arrives_when_the_gm_lets_it(court):
    before = court.has(court.bram)
    sent = court.do(court.ada, "send-letter", to=court.bram, words="Come home.")
    assert court.has(court.bram) == before
    court.game.accept(sent.key)
    assert "Come home." in court.game.story(court.bram)[-1]


def test_talk_goes_on_during_a_turn_by_post_even_once_it_is_closed(court):
    court.do(None, "open-turn")
    court.do(None, "close-orders")
    assert court.do(court.ada, "say", words="Well?").is_done


def test_a_flood_and_an_overlong_line_are_refused(court):
    with pytest.raises(ValidationError):
        court.do(court.ada, "say", words="x" * (LONGEST_LINE + 1))
    for number in range(LINES):
        court.do(court.ada, "say", words=str(number))
    with pytest.raises(TooFast) as refusal:
        court.do(court.ada, "say", words="More.")
    assert refusal.value.retry_after == IN_SECONDS
    assert court.do(court.bram, "say", words="Enough.").is_done
    court.game.wait(IN_SECONDS)
    assert court.do(court.ada, "say", words="More.").is_done


def test_private_talks_cannot_be_started_without_end(court):
    for _ in range(MOST_TALKS):
        court.do(court.ada, "start-talk", who=[court.bram])
    with pytest.raises(Refused, match=f"{MOST_TALKS} private talks"):
        court.do(court.ada, "start-talk", who=[court.cleo])


@pytest.mark.parametrize("public", [False, True])
def test_one_whose_disguise_changes_is_told_and_nobody_else_learns_of_it(court, public):
    dinner = court.scene(court.ada, court.bram, public=public)
    court.do(None, "bring-in", scene=dinner, who=[court.dov])
    court.do(None, "bring-in", scene=dinner, who=[court.dov], alias="A monk")
    tellings = court.game.table.state.log[0].ruling.tellings
    assert "A monk" in tellings[court.dov]
    assert [who for who, words in tellings.items() if words == tellings[court.dov]] == [court.dov]
