import pytest

from kolvir.core.cast import UNSEEN
from tests.visiting import Parsed, Visitor


@pytest.mark.parametrize("change", ["the scene ends", "he is unmasked", "she leaves"])
@pytest.mark.parametrize("guise", [{"alias": "A monk: 100%"}, {"unseen": True}])
def test_a_whisper_begun_in_disguise_never_arrives_in_the_true_name(court, guise, change):
    dinner = court.scene(court.ada, court.bram)
    court.do(None, "bring-in", scene=dinner, who=[court.dov], **guise)
    dov = Visitor(court.game, court.game.seat(court.dov))
    (box,) = (one for one in Parsed(dov.get().text).forms if one.action.endswith("/speak"))
    (to_ada,) = (one for one in box.choices["hearers"] if court.ada in one)
    dov.post("/speak", {"hearers": to_ada, "words": "Later."}).raise_for_status()

    if change == "the scene ends":
        court.do(None, "close-scene", scene=dinner)
    elif change == "he is unmasked":
        court.do(None, "bring-in", scene=dinner, who=[court.dov])
    else:
        court.do(None, "send-out", scene=dinner, who=[court.ada])
    assert dov.post("/speak", {"hearers": to_ada, "words": "I did it."}).status_code == 422
    name = guise.get("alias", UNSEEN.capitalize())
    assert court.heard(court.ada) == court.heard(court.dov) == [(name, "Later.")]


def test_a_whisper_to_several_is_held_to_each_guise_and_is_never_said_aloud(court):
    dinner = court.scene(court.ada, court.bram)
    court.do(None, "bring-in", scene=dinner, who=[court.dov], alias="A monk")
    dov = Visitor(court.game, court.game.seat(court.dov))
    (box,) = (one for one in Parsed(dov.get().text).forms if one.action.endswith("/speak"))
    ada, bram = (next(c for c in box.choices["also"] if w in c) for w in (court.ada, court.bram))
    dov.post("/speak", {"hearers": ada, "also": bram, "words": "Hush."}, script=False)
    court.do(None, "send-out", scene=dinner, who=[court.bram])
    for hearers in (f"{ada} {bram}", f"{ada} say:table", f"say:table {ada}"):
        assert dov.post("/speak", {"hearers": hearers, "words": "I did it."}).status_code == 422
    assert court.heard(court.ada) == court.heard(court.bram) == [("A monk", "Hush.")]
    assert court.heard(court.cleo) == []


def test_the_speaker_sees_that_a_disguise_does_not_reach_beyond_its_scene(court):
    dinner = court.scene(court.ada)
    court.do(None, "bring-in", scene=dinner, who=[court.dov], alias="A monk")
    court.do(court.dov, "whisper", words="I am in.", to=[court.cleo])
    assert court.heard(court.cleo) == court.heard(court.dov) == [("Dov", "I am in.")]


def test_a_draft_that_would_name_one_in_disguise_says_so_and_nothing_waits_for_it(court):
    dinner = court.scene(court.ada, court.bram)
    court.do(None, "bring-in", scene=dinner, who=[court.dov], alias="A monk")
    for to, words, is_named in (
        (court.ada, "Dov bows.", True),
        (court.ada, "A monk bows to Dovid.", False),
        (court.dov, "Dov, you are watched.", False),
        (court.cleo, "Dov is late.", False),
    ):
        assert court.do(None, "narrate", words=words, to=[to]).is_done
        assert bool(court.game.table.state.log[0].ruling.warnings) == is_named
