"""The count that a tab shows in its title while it is not in front."""

from kolvir.core.views import EVERYONE
from tests.visiting import Visitor


def count(court, who):
    return Visitor(court.game, court.game.seat(who)).get("/count").json()["count"]


def catch_up(court, *all_of_them):
    for who in all_of_them:
        court.seat(who).mark_seen(10**6)


def test_it_counts_the_lines_of_others_until_they_are_read_and_asking_reads_nothing(court):
    catch_up(court, court.ada, court.bram)
    court.do(court.ada, "say", words="Good evening.")
    court.do(court.cleo, "say", words="Is it?")
    seen, revision = court.seat(court.bram).seen, court.game.table.state.revision
    assert [count(court, who) for who in (court.ada, court.bram, court.bram)] == [1, 2, 2]
    assert (court.seat(court.bram).seen, court.game.table.refresh().revision) == (seen, revision)
    court.do(court.ada, "take-back-line", line=court.said(court.ada)[0].number)
    assert count(court, court.bram) == 1
    catch_up(court, court.bram)
    assert count(court, court.bram) == 0


def test_what_a_seat_does_not_hear_is_not_in_its_count(court):
    court.scene(court.ada, court.bram)
    catch_up(court, court.bram, court.cleo)
    court.do(court.ada, "say", words="We are alone.")
    court.do(court.ada, "whisper", words="Tonight.", to=(court.bram,))
    court.do(court.ada, "note-to-gm", words="I am lying.")
    assert [count(court, who) for who in (court.bram, court.cleo)] == [2, 0]
    assert court.seat(None).seeing_as(EVERYONE).news == 0


def test_a_call_is_one_question_though_it_has_two_answers(court):
    court.do(court.ada, "trump-call", to=court.bram)
    catch_up(court, court.bram)
    assert count(court, court.bram) == 1
    court.do(court.bram, "block-trump")
    catch_up(court, court.bram)
    assert count(court, court.bram) == 0


def test_the_gm_counts_drafts_notes_and_calls_but_not_talk(court):
    court.do(court.ada, "say", words="Good evening.")
    court.do(court.cleo, "trump-call", to=court.dov)
    assert count(court, None) == 0
    court.do(court.ada, "say-what-you-try", words="I pocket the spoon.")
    assert count(court, None) == 1
    court.do(court.bram, "note-to-gm", words="I watch Ada.")
    assert count(court, None) == 2
    court.do(court.ada, "trump-call", to=court.flora)
    assert count(court, None) == 3
    court.do(court.flora, "block-trump")
    court.game.accept()
    catch_up(court, None)
    assert count(court, None) == 0
