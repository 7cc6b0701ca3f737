"""The GM's table without a script: its forms, its counts, and what she reads of the talk."""

import re

import pytest

from kolvir.base.errors import Refused
from kolvir.core.views import Role
from kolvir.features.talk.scenes import SEEN_SCENES, TALK_SETTINGS
from kolvir.features.talk.start_limit import MOST_STARTS
from kolvir.features.trumps.contacts import WATCHES
from kolvir.table.state import REMEMBERED
from tests.visiting import Parsed, Visitor


@pytest.fixture
def gm(court):
    return Visitor(court.game, court.game.seat())


def submit(visitor, html, verb, to="", **fields):
    """Sends the page's first form for a verb. `to` is a button's other verb."""
    form = next(form for form in Parsed(html).forms if form.action.endswith(f"/{verb}"))
    path = f"/do/{to}" if to else form.action.removeprefix(visitor.base)
    return visitor.post(path, form.untouched | fields)


def lines(html):
    found = re.findall(r'<li id="told-.*?</li>', html, re.S)
    return [Parsed(line).text for line in found if "telling" not in line]


def count(visitor):
    return sum(map(int, re.findall(r'data-unread="(\d+)"', visitor.get().text)))


def test_she_ends_a_private_talk_and_undo_leaves_that_alone(court, gm):
    court.do(court.ada, "start-talk", who=[court.bram, court.cleo])
    (talk,) = court.game.view(court.ada).facts.all(SEEN_SCENES)
    submit(gm, gm.get().text, "end-talk").raise_for_status()
    court.game.undo()
    assert court.game.view(court.cleo).facts.all(SEEN_SCENES) == {}
    with pytest.raises(Refused):
        court.do(court.ada, "say", scene=talk, words="Still there?")


def test_private_talks_cannot_be_begun_and_left_without_end(court):
    for _ in range(MOST_STARTS):
        court.do(court.ada, "start-talk", who=[court.bram])
        (talk,) = court.game.view(court.ada).facts.all(SEEN_SCENES)
        court.do(court.ada, "leave-talk", scene=talk)
    with pytest.raises(Refused, match="120 seconds"):
        court.do(court.ada, "start-talk", who=[court.bram])


def test_a_failed_jam_is_named_to_her_alone_and_stops_nothing(court, gm):
    court.game.accept(court.do(court.dov, "jam-trumps", on=court.cleo).key, {"works": "no"})
    row = re.search(r'id="held-card-.*?</p>', gm.get().text, re.S)[0]
    assert "Cleo" in row and "in vain" in row
    assert court.game.view(court.dov).facts.need(WATCHES, court.dov).in_vain == ()
    court.do(court.ada, "trump-call", to=court.cleo)
    assert court.do(court.cleo, "answer-trump").is_done


def test_one_box_speaks_as_anyone_to_the_only_scene(court, gm):
    court.scene(court.ada, court.flora)
    for button in ({"who": court.flora}, {"name": "A guard"}, {"manner": "ooc"}):
        submit(gm, gm.get().text, "narrate", "speak-as", words="Hush.", **button).raise_for_status()
    submit(gm, gm.get().text, "narrate", words="The candles gutter.").raise_for_status()
    assert [name for name, _ in court.heard(court.ada)] == ["Flora", "A guard", "The GM"]
    assert court.game.story(court.ada)[-1] == "The candles gutter."
    assert court.game.story(court.bram) == court.game.story("everyone")
    assert court.game.table.state.log[0].ruling.tellings.keys() == {court.ada, court.flora}


@pytest.mark.parametrize("verb", ["narrate", "speak-as"])
def test_the_box_reaches_nobody_whom_she_did_not_choose(court, gm, verb):
    dinner = court.scene(court.ada, court.bram)
    one_scene = gm.get().text
    court.scene(court.cleo, title="Stables")
    two_scenes = gm.get().text
    court.do(None, "close-scene", scene=dinner)
    for stale in (one_scene, two_scenes, gm.get(_only=dinner).text):
        assert submit(gm, stale, "narrate", verb, words="Poison.").status_code == 422
    form = next(form for form in Parsed(gm.get().text).forms if form.action.endswith("narrate"))
    gm.post(f"/do/{verb}", form.untouched | {"words": "Poison.", "to": court.dov})
    hearers = (court.ada, court.bram, court.cleo, court.dov, "everyone")
    assert [who for who in hearers if "Poison." in str(court.game.story(who))] == [court.dov]


def test_she_reads_each_line_once_with_its_truth_and_can_narrow_the_talk(court, gm):
    dinner = court.scene(court.ada, court.bram)
    court.do(None, "bring-in", scene=dinner, who=[court.cleo], alias="A maid")
    court.scene(court.dov, title="Stables")
    court.do(court.cleo, "whisper", to=[court.ada], words="Run.")
    court.do(court.dov, "say", words="Easy, girl.")
    whisper, _ = lines(gm.get().text)
    assert all(words in whisper for words in ("A maid", "Truly Cleo", "Heard by Ada."))
    assert lines(gm.get(_only=dinner).text) == [whisper]


def test_a_line_is_overheard_ruled_on_changed_and_struck(court, gm):
    court.do(court.ada, "whisper", to=[court.bram], words="I pocket the key.")

    def tools():
        link = next(link for link in Parsed(gm.get().text).links if "/said?" in link)
        return gm.client.get(link).text

    first = tools()
    submit(gm, first, "overhear", who=court.cleo).raise_for_status()
    assert court.heard(court.cleo) == [("Ada", "I pocket the key.")]
    submit(gm, first, court.game.book.attempt or "say-what-you-try").raise_for_status()
    (draft,) = court.game.table.drafts().values()
    assert (draft.intent.actor, draft.command.words) == (court.ada, "I pocket the key.")
    submit(gm, first, "edit-line", words="I pocket the ring.").raise_for_status()
    assert court.heard(court.bram) == [("Ada", "I pocket the ring.")]
    assert submit(gm, first, "edit-line").status_code == 422
    submit(gm, tools(), "edit-line").raise_for_status()
    assert court.heard(court.bram) == court.heard(court.cleo) == []


def test_a_note_counts_for_each_gm_until_she_reads_it_however_much_is_said(court, gm):
    game = court.game
    game.table.add_gm("Second")
    other = Visitor(game, [s for s in game.table.state.open_seats() if s.role is Role.GM][1])
    dinner = court.scene(court.ada)
    court.do(court.ada, "say", words="An old line.")
    court.do(court.ada, "note-to-gm", words="I lied.")
    page = gm.get().text
    court.do(court.bram, "note-to-gm", words="Never mind.")
    assert count(gm) == 2
    court.do(court.bram, "take-back-line", line=court.said(court.bram)[-1].number)
    assert count(gm) == 1
    for n in range(REMEMBERED + 1):
        court.do(None, "speak-as", scene="table", words=f"Line {n}")
    court.do(court.cleo, "note-to-gm", words="Me too.")
    assert (count(gm), count(other)) == (2, 2)
    assert "I lied." in gm.get().text
    submit(gm, page, "seen").raise_for_status()
    assert (count(gm), count(other)) == (1, 2)
    assert "An old line." in lines(gm.get("/page/story", _only=dinner).text)[0]


def test_the_scenes_say_who_waits_for_her_and_for_whom_the_game_waits(court, gm):
    dinner = court.scene(court.ada, court.bram, court.cleo)
    court.do(court.ada, "say-what-you-try", words="I knock.")
    court.do(None, "open-turn")
    court.do(court.ada, "send-orders", words="I ride.")
    rows = dict(re.findall(rf'id="in-{dinner}-([^"]+)"(.*?)</summary>', gm.get().text, re.S))
    marks = {who: re.findall(r"on-(her|them)", row) for who, row in rows.items()}
    assert marks == {court.ada: ["her"], court.bram: ["them"], court.cleo: ["them"]}


def test_someone_is_brought_in_disguised_unmasked_and_sent_out(court, gm):
    dinner = court.scene(court.ada)

    def from_id(name):
        return gm.get().text.partition(f'id="{name}"')[2]

    def company():
        return court.game.view(court.ada).facts.need(SEEN_SCENES, dinner).others

    submit(gm, from_id(f"bring-{dinner}"), "bring-in", who=court.flora, alias="A maid")
    assert company() == ("A maid",)
    row = from_id(f"in-{dinner}-{court.flora}")
    assert "as A maid" in row.partition("</summary>")[0]
    submit(gm, row, "bring-in")
    assert company() == ("Flora",)
    submit(gm, row, "send-out")
    assert company() == ()


def test_the_settings_page_sets_the_rule_for_private_talk(court, gm):
    submit(gm, gm.get("/page/settings").text, "set-talk-rules", only_in_person="yes")
    assert court.game.truth.one(TALK_SETTINGS).only_in_person
