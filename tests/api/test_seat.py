"""What any seat reads and sends."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import anyio
import httpx2
import pytest

from kolvir.features.cast.additions import QuickNpc
from kolvir.features.talk.commands import Narrate
from kolvir.table.notifier import Notifier
from kolvir.table.rate_limits import STREAMS_A_SEAT
from tests.api.client import BASE, Client, ok, refused
from tests.visiting import ADDRESS, web

TRY = "say-what-you-try"


def test_a_seat_knows_only_its_own_cast(table):
    table.gm.do("quick-npc", name="Dworkin", number=100, hidden=True)
    dworkin = table.gm.cast()["Dworkin"]
    seats = [one.read("/seat") for one in (table.gm, table.corwin, table.projector)]
    assert [(s["role"], s["name"], len(s["cast"])) for s in seats] == [
        ("gm", "GM", 3),
        ("player", "Corwin", 2),
        ("projector", "Projector", 2),
    ]
    assert (seats[1]["campaign"], seats[1]["rulebook"]) == ("A test", "diceless")
    secret, nonsense = (table.corwin.get(f"/characters/{who}") for who in (dworkin, "nobody"))
    assert refused(secret) == (404, None) and secret.content == nonsense.content


def test_a_sheet_is_its_owners_and_can_be_sent_again(sitting):
    game = sitting("nobles", demo=True)
    caine, fiona = (Client(game, game.view().named(name)) for name in ("Caine", "Fiona"))
    own, other = (one.read(f"/characters/{caine.id}") for one in (caine, fiona))
    assert own["sheet"]["name"] == "Caine" and own["description"] and own["condition"]
    assert own["tally"]["spent"] > 0
    assert (other["sheet"], other["description"], other["tally"]) == (None, [], None)
    assert list(fiona.read("/facts")["facts"]["sheet"]) == [fiona.id]
    assert caine.do("submit-sheet", sheet=own["sheet"] | {"notes": "Dead."})["state"] == "waiting"


def test_undo_retracts_an_event_and_its_text(table):
    last = len(table.corwin.story())
    table.gm.do("narrate", words="Brand is alive.", to=[table.corwin.id])
    assert table.corwin.read("/search", q="brand")["results"][0]["text"] == "Brand is alive."
    assert table.eric.read("/search", q="brand")["results"] == []
    erics = table.eric.story()
    ok(table.gm.post("/undo"))
    table.gm.do("narrate", words="Rain.", to=[table.corwin.id])
    events = [(e["n"], e["kind"], e["text"], e["retracts"]) for e in table.corwin.story(last)]
    assert events == [
        (last + 1, "told", "", None),
        (last + 2, "retracted", "", last + 1),
        (last + 3, "told", "Rain.", None),
    ]
    assert table.eric.story() == erics
    for seat in (table.corwin, table.gm):
        assert "Brand" not in seat.get("/story").text
        assert seat.read("/search", q="brand")["results"] == []


def test_a_page_holds_200_events(table):
    last = len(table.eric.story())
    for number in range(201):
        table.game.gm(Narrate(words=str(number)))
    first, exact, rest = (table.eric.read("/story", after=last + n) for n in (0, 1, 200))
    assert [event["text"] for event in first["events"]] == list(map(str, range(200)))
    assert (first["more"], exact["more"], rest["more"]) == (True, False, False)
    assert [event["text"] for event in rest["events"]] == ["200"]
    assert table.eric.story(10**30) == []


def test_a_player_marks_the_story_as_read(table):
    table.gm.do("narrate", words="Rain.")
    last = table.eric.story()[-1]["n"]
    ok(table.eric.post("/seen", {"n": last + 50}))
    assert [seat.read("/story")["seen"] for seat in (table.eric, table.corwin)] == [last, 0]


def test_a_repeated_key_does_nothing_twice(table):
    def send(seat, words="I leap."):
        return seat.post(f"/do/{TRY}", {"words": words}, key="one")

    with ThreadPoolExecutor(4) as pool:
        replies = [ok(reply) for reply in pool.map(send, [table.corwin] * 4)]
    assert replies == [{"state": "waiting", "key": table.gm.drafts()[0]["key"]}] * 4
    ok(send(table.eric))
    assert len(table.gm.accept_all()) == 2
    assert ok(send(table.corwin))["state"] == "done" and table.gm.drafts() == []
    assert refused(send(table.corwin, "Other words.")) == (422, "Idempotency-Key")


def test_without_a_key_the_same_body_is_sent_again(table):
    for _ in range(2):
        table.corwin.do(TRY, words="I knock.")
    assert len(table.gm.drafts()) == 2


def test_a_player_takes_back_and_gets_back(table):
    corwin = table.corwin
    first, second = (corwin.do(TRY, words=words)["key"] for words in ("I leap.", "I duck."))
    ok(table.eric.post(f"/sent/{first}/withdraw"))
    assert refused(table.gm.post(f"/sent/{first}/withdraw")) == (422, None)
    assert [one["key"] for one in corwin.read("/sent")["waiting"]] == [first, second]
    assert table.eric.read("/sent") == {"waiting": [], "returned": []}
    ok(corwin.post(f"/sent/{first}/withdraw"))
    ok(table.gm.post(f"/drafts/{second}/send-back", {"note": "Under what?"}))
    returned = [(one["fields"], one["note"]) for one in corwin.read("/sent")["returned"]]
    assert returned == [({"words": "I leap."}, ""), ({"words": "I duck."}, "Under what?")]
    ok(corwin.post(f"/sent/{first}/discard"))
    assert [one["key"] for one in corwin.read("/sent")["returned"]] == [second]
    assert table.gm.drafts() == []


def test_a_repeat_of_what_came_back_is_not_called_done(table):
    def send():
        return ok(table.corwin.post(f"/do/{TRY}", {"words": "I leap."}, key="once"))

    ok(table.gm.post(f"/drafts/{send()['key']}/send-back", {"note": "Over what?"}))
    assert (send()["state"], table.gm.drafts()) == ("returned", [])


def test_the_gm_acts_and_reads_as_a_character(table):
    table.gm.do("narrate", words="Psst.", to=[table.eric.id])
    for path in ("/story", "/facts", "/sent"):
        assert table.gm.read(path, actor=table.corwin.id) == table.corwin.read(path)
    assert table.gm.actions(TRY, table.eric.id) and not table.gm.actions(TRY)
    table.gm.do(TRY, actor=table.eric.id, words="I scheme.")
    assert table.gm.drafts()[0]["actor"] == table.eric.id
    assert refused(table.gm.post(f"/do/{TRY}", {"words": "Who?"}))[0] == 422


def test_the_truth_is_shut_until_it_is_published(table):
    table.gm.do("narrate", words="Brand is alive.", to=[table.eric.id])
    assert refused(table.corwin.get("/truth")) == (404, None)
    table.gm.do("publish-truth")
    table.gm.accept_all()
    assert "Brand is alive." in table.corwin.get("/truth").text


@pytest.fixture
def waiting(table):
    """Runs `play(wait, until)` on the loop that serves the requests."""
    app, corwin = web(table.game), table.corwin
    last = len(corwin.story())

    async def until(count):
        while app.state.limits._streams.total() != count:
            await asyncio.sleep(0.001)

    async def run(play):
        app.state.notifier = Notifier()
        table.game.campaigns.listeners.append(app.state.notifier.notify)
        transport = httpx2.ASGITransport(app)
        async with httpx2.AsyncClient(transport=transport, headers=corwin.http.headers) as http:

            def wait(seconds=60):
                query = {"after": last, "wait": seconds}
                return asyncio.create_task(http.get(f"{ADDRESS}{BASE}/story", params=query))

            await asyncio.wait_for(play(wait, until), 50)

    def in_a_thread(play):
        # Playwright may have left its own loop running in this one.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, run(play)).result()

    return in_a_thread


def test_waiting_holds_no_thread_and_ends_only_for_ones_own_event(table, waiting):
    async def play(wait, until):
        anyio.to_thread.current_default_thread_limiter().total_tokens = 1
        held = [wait() for _ in range(STREAMS_A_SEAT)]
        await until(STREAMS_A_SEAT)
        table.game.gm(Narrate(words="Psst.", to=(table.eric.id,)))
        table.game.undo()
        table.game.gm(QuickNpc(name="Dworkin", number=100, hidden=True))
        one_more = await wait()
        assert refused(one_more) == (429, None) and one_more.headers["Retry-After"]
        assert ok(await wait(0))["events"] == []
        table.game.gm(Narrate(words="Rain."))
        for reply in await asyncio.gather(*held):
            assert [event["text"] for event in ok(reply)["events"]] == ["Rain."]
        await until(0)

    waiting(play)


def test_a_wait_runs_out_or_ends_with_its_link(table, waiting):
    async def play(wait, until):
        assert ok(await wait(0.01))["events"] == []
        held = wait()
        await until(1)
        table.game.table.revoke(table.corwin.record.id)
        assert refused(await held) == (401, None)

    waiting(play)
