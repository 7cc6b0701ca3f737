"""Talk, as a program has it."""

import io
import re

import pytest

import kolvir
from kolvir.core import catalogue
from kolvir.features.talk.speech import LONGEST_LINE
from kolvir.table.campaigns import Campaigns
from kolvir.table.rate_limits import IN_SECONDS, LINES
from tests.api.client import BASE, Client, refused
from tests.talk.conftest import Court
from tests.visiting import Visitor, parsed


def said(client, *keys):
    events = (event for event in client.story() if event["kind"] == "said")
    return [tuple(event[key] for key in keys) for event in events]


def found(client, words):
    return [result["text"] for result in client.read("/search", q=words)["results"]]


@pytest.mark.parametrize("book", catalogue.names())
def test_the_four_verbs_need_only_their_documented_fields(sitting, book):
    court = Court(sitting(book))
    gm, ada, bram, cleo = (Client(court.game, w) for w in (None, court.ada, court.bram, court.cleo))

    def send(client, verb, body):
        answer = client.http.post(f"{BASE}/do/{verb}", content=body)
        assert (answer.status_code, answer.json().get("state")) == (200, "done"), answer.text

    send(ada, "say", '{"words": "Table."}')
    send(gm, "open-scene", f'{{"title": "Dinner", "who": ["{ada.id}", "{bram.id}"]}}')
    send(ada, "say", '{"words": "Dinner."}')
    send(gm, f"say?as={bram.id}", '{"words": "Quite."}')
    send(ada, "whisper", f'{{"words": "Psst.", "to": ["{cleo.id}"]}}')
    send(gm, "open-scene", f'{{"title": "Court", "who": ["{bram.id}"], "public": true}}')
    send(bram, "say", '{"words": "Court."}')
    # A sheet may list its own cards.
    gm.do("give-trump", of=cleo.id, to=[ada.id])
    send(ada, "trump-call", f'{{"to": "{cleo.id}", "words": "Sister?"}}')
    assert {action["verb"] for action in cleo.asked()} == {"answer-trump", "block-trump"}
    send(cleo, "answer-trump", "")
    assert said(bram, "speaker", "text") == [
        ("Ada", "Table."),
        ("Ada", "Dinner."),
        ("Bram", "Quite."),
        ("Bram", "Court."),
    ]
    assert said(cleo, "text") == [("Table.",), ("Psst.",), ("Court.",), ("Sister?",)]


@pytest.fixture
def masked(table):
    """Eric, as a monk, has spoken, whispered, and corrected himself."""
    gm, corwin, eric = table.gm, table.corwin, table.eric
    gm.do("open-scene", title="Mass", who=[corwin.id])
    table.scene = corwin.actions("say")[0]["schema"]["properties"]["scene"]["default"]
    gm.do("bring-in", scene=table.scene, who=[eric.id], alias="A monk")
    eric.do("say", words="kneels on the flagstone.", manner="act")
    table.game.wait(5)
    eric.do("whisper", words="Beware the abbot.", to=[corwin.id])
    eric.do("correct-line", line=said(eric, "n")[0][0], words="kneels.")
    return table


def test_an_event_says_how_and_where_and_only_the_gms_who_is_behind_it(masked):
    gm, corwin, eric, scene = masked.gm, masked.corwin, masked.eric, masked.scene
    assert said(corwin, "text", "speaker", "manner", "scene", "context", "corrected") == [
        ("", None, "act", scene, None, False),
        ("Beware the abbot.", "A monk", "whisper", None, "Corwin", False),
        ("kneels.", "A monk", "act", scene, "Mass", True),
    ]
    first, whisper, correction = said(corwin, "at")
    assert first == correction < whisper
    assert said(corwin, "by", "line", "to") == [(None, None, [])] * 3
    assert said(eric, "by") == [(eric.id,)] * 3
    both = sorted([corwin.id, eric.id])
    assert said(gm, "speaker", "by", "to")[1:] == [("A monk", eric.id, both)] * 2
    first, whisper, correction = said(gm, "line")
    assert first == correction != whisper
    assert {event["manner"] for event in gm.story() if event["kind"] != "said"} == {None}
    with kolvir.open(masked.game.folder) as folder:
        assert [event.model_dump() for event in folder.seat("Corwin").story()] == corwin.story()


def test_search_finds_what_a_seat_heard_until_it_is_taken_back(masked):
    seats = (masked.gm, masked.corwin, masked.eric, masked.projector)
    assert [bool(found(seat, "abbot")) for seat in seats] == [True, True, True, False]
    assert found(masked.corwin, "Eric abbot") == []
    masked.eric.do("take-back-line", line=said(masked.eric, "n")[1][0])
    for seat in seats:
        for word in ("abbot", "flagstone"):
            assert found(seat, word) == [] and word not in seat.get("/story").text


@pytest.mark.parametrize("kind", ["export", "backup"])
def test_talk_is_carried_by(masked, sitting, new_store, kind):
    old, store = masked.game, new_store("sqlite")
    if kind == "backup":
        old.campaigns.store.back_up(old.now)
    file = max(old.campaigns.store.backups.iterdir()).read_bytes() if kind == "backup" else None
    Campaigns(store).restore(io.BytesIO(file or masked.gm.get("/export").content))
    new = sitting("diceless", store=store)
    for who in (None, masked.corwin.id, masked.eric.id):
        assert Client(new, who).story() == Client(old, who).story()
    corwin, eric = Client(new, masked.corwin.id), Client(new, masked.eric.id)
    eric.do("take-back-line", line=said(eric, "n")[1][0])
    eric.do("say", words="Amen.")
    assert said(corwin, "speaker", "text")[1:] == [
        (None, ""),
        ("A monk", "kneels."),
        ("A monk", "Amen."),
    ]


def test_a_flood_is_429_and_an_overlong_line_422(table):
    corwin = table.corwin
    assert refused(corwin.post("/do/say", {"words": "x" * (LONGEST_LINE + 1)})) == (422, "words")
    for number in range(LINES):
        assert corwin.post("/do/say", {"words": "Ha."}, key=str(number)).is_success
    table.game.wait(10)
    flood = corwin.post("/do/say", {"words": "More."}, key="more")
    assert (refused(flood)[0], flood.headers["Retry-After"]) == (429, str(IN_SECONDS - 10))
    assert corwin.post("/do/say", {"words": "Ha."}, key="0").is_success
    table.game.wait(IN_SECONDS - 10)
    assert corwin.post("/do/say", {"words": "More."}, key="more").is_success
    assert said(table.eric, "text") == [("Ha.",)] * LINES + [("More.",)]


def test_correcting_one_line_again_and_again_is_a_flood_too(table):
    corwin = table.corwin
    corwin.do("say", words="Ha.")
    table.game.wait(IN_SECONDS)
    first = said(corwin, "n")[0][0]
    # Each correction adds a retraction and a line.
    bodies = ({"line": first + 2 * nth, "words": str(nth)} for nth in range(LINES + 1))
    statuses = [corwin.post("/do/correct-line", body).status_code for body in bodies]
    assert statuses == [200] * LINES + [429]


def test_the_gms_page_has_every_line_that_her_story_has(table):
    lines = ["First.", "Second.", "Second.", "Third."]
    for words in lines:
        table.corwin.do("say", words=words)
    page = parsed(Visitor(table.game, table.gm.record).get().text).text
    assert re.findall(r"(?:First|Second|Third)\.", page) == lines
