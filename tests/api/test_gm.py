"""The GM's drafts, log and seats."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from kolvir.table.campaigns import Campaigns
from tests.api.client import Client, ok, refused


@pytest.fixture
def draft(table):
    table.corwin.do("say-what-you-try", words="I leap.")
    (draft,) = table.gm.drafts()
    return draft


def accept(table, draft, key="", **edits):
    body = {"digest": draft["digest"], **edits}
    return table.gm.post(f"/drafts/{draft['key']}/accept", body, key=key)


def amend(table, draft, **edits):
    return ok(table.gm.post(f"/drafts/{draft['key']}/amend", edits))


def standing(table):
    return [one["n"] for one in table.gm.read("/log")["rulings"] if not one["undone"]]


def test_a_draft_is_accepted_in_her_words(table, draft):
    keys = {"key", "digest", "asked", "headline", "warnings", "reasons", "calls", "shown"}
    assert keys <= draft.keys() and list(draft["tellings"]) == [table.corwin.id]
    ok(accept(table, draft, tellings={table.corwin.id: "You fall.", "everyone": "A splash."}))
    assert table.eric.texts()[-1] == "A splash."
    assert "You fall." in table.corwin.texts()[-1] and table.gm.drafts() == []


@pytest.mark.parametrize("value", ["no", False])
def test_a_changed_call_changes_the_ruling_and_the_words_that_she_left(table, draft, value):
    ok(accept(table, draft, calls={"works": value}, tellings=draft["tellings"]))
    assert table.corwin.texts()[-1].endswith("It does not work.")


def test_a_stale_digest_changes_nothing(table, draft):
    amended = amend(table, draft, calls={"works": "no"})
    assert refused(accept(table, draft, tellings={"everyone": "Oops."})) == (409, "digest")
    assert table.gm.drafts() == [amended]
    ok(accept(table, amended))
    assert table.corwin.texts()[-1].endswith("It does not work.")


@pytest.mark.parametrize(
    "edits",
    [
        {"tellings": {"truth": "Words."}},
        {"calls": {"works": "perhaps"}},
        {"calls": {"works": ["no"]}},
        {"calls": {"unknown": "no"}},
        {"shown": {"unknown": False}},
        {"telings": {}},
    ],
)
def test_a_bad_edit_is_refused(table, draft, edits):
    assert refused(accept(table, draft, **edits)) == (422, *edits)
    assert table.gm.drafts() == [draft]


def test_a_repeated_accept_does_nothing_twice(table, draft):
    before = standing(table)
    edits = {"tellings": {"everyone": "Splash."}, "calls": {"works": False}}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: ok(accept(table, draft, "one", **edits)), range(4)))
    assert {reply["state"] for reply in replies} == {"done"}
    assert ok(accept(table, draft, **edits))["state"] == "done"
    assert len(standing(table)) == len(before) + 1
    assert refused(accept(table, draft, tellings={"everyone": "Other words."})) == (409, None)
    assert refused(accept(table, draft, calls={"works": True})) == (409, None)
    assert refused(table.gm.post(f"/drafts/{draft['key']}/send-back")) == (409, None)


def test_a_late_repeat_of_an_accept_does_not_overturn_an_undo(table, draft):
    ok(accept(table, draft, "one"))
    ok(table.gm.post("/undo"))
    assert ok(accept(table, draft, "one"))["state"] == "waiting"
    assert ok(accept(table, draft, "two"))["state"] == "done"


def test_a_draft_that_was_sent_back_cannot_be_accepted(table, draft):
    ok(table.gm.post(f"/drafts/{draft['key']}/send-back"))
    assert refused(accept(table, draft)) == (409, None)
    assert refused(accept(table, draft | {"key": "unknown"})) == (404, None)


@pytest.mark.parametrize("shown", [True, False])
def test_she_withholds_a_line(table, shown):
    table.gm.do("record-secret", topic="Brand", truth="He lives.", told=[table.corwin.id])
    table.gm.accept_all()
    (action,) = table.corwin.actions("pass-on")
    wanted = {"to": [table.eric.id]} if "items" in action["schema"]["properties"]["to"] else {}
    table.corwin.take(action, **wanted)
    (draft,) = table.gm.drafts()
    (line,) = [line for line in draft["shown"] if line["audience"] == table.eric.id]
    ok(accept(table, draft, shown={line["id"]: shown}))
    assert ("belief" in table.eric.read("/facts")["facts"]) == shown


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_undo_with_a_key_takes_back_one_ruling_even_after_an_export(seated, new_store, database):
    table = seated(new_store(database))
    for words in "ABC":
        table.gm.do("narrate", words=words)
    before = standing(table)
    assert [one["n"] for one in table.gm.read("/undo")["rulings"]] == before[:1]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: ok(table.gm.post("/undo", key="one")), range(4)))
    assert standing(table) == before[1:]
    ok(table.gm.post("/undo", key="two"))
    assert standing(table) == before[2:]
    (copy,) = Campaigns(new_store("sqlite")).restore(io.BytesIO(table.gm.get("/export").content))
    assert copy.story("everyone")[0].words == "A" and not copy.state.unsettled


def test_undo_reaches_back_but_not_past_what_she_saw(table):
    for words in "AB":
        table.gm.do("narrate", words=words)
    last, earlier, *rest = standing(table)
    assert refused(table.gm.post("/undo", {"to": earlier, "latest": earlier})) == (409, None)
    ok(table.gm.post("/undo", {"to": earlier, "latest": last}))
    assert standing(table) == rest
    ok(table.gm.post("/undo", {"to": 2}, key="all"))
    ok(table.gm.post("/undo", key="all"))
    assert refused(table.gm.post("/undo")) == (422, None)


def test_an_older_ruling_is_mended(table):
    table.gm.do("quick-npc", name="Dworkin", number=100)
    number = standing(table)[0]
    table.gm.do("narrate", words="Rain.")
    first, again = (ok(table.gm.post(f"/log/{number}/mend")) for _ in range(2))
    assert [one["key"] for one in table.gm.accept_all()] == [first["key"]] == [again["key"]]
    assert "Dworkin" not in table.gm.cast()


def test_a_turn_by_post_is_kept_and_released(table):
    def awaited():
        return [one["name"] for one in table.gm.read("/asked")["characters"]]

    assert awaited() == []
    table.gm.do("open-turn")
    assert awaited() == ["Corwin", "Eric"]
    table.corwin.do("send-orders", words="March.")
    assert awaited() == ["Eric"]
    table.eric.do("send-orders", words="Hold.")
    first, second = table.gm.drafts()
    kept = amend(table, first, kept=True, tellings={"everyone": "Drums."})
    assert kept["kept"] and "Drums." not in table.eric.texts()
    body = {"digests": {kept["key"]: kept["digest"]}}
    assert refused(table.gm.post("/release", body)) == (422, None)
    ok(table.gm.post("/release", body | {"leaving": [second["key"]]}))
    assert "Drums." in table.eric.texts()


def test_she_keeps_the_seats(table):
    seats = {one["name"]: one for one in ok(table.gm.post("/seats", {"name": "Ann"}))["seats"]}
    assert seats["Eric"]["token"] == table.eric.record.token
    ann = Client(table.game, seat=table.game.table.state.seats[seats["Ann"]["id"]])
    ok(ann.post("/rename", {"name": "The  Throne War"}))
    assert table.eric.read("/seat")["campaign"] == "The Throne War"
    ok(table.gm.post(f"/seats/{seats['Eric']['id']}/revoke"))
    ok(table.gm.post(f"/seats/{seats['Ann']['id']}/remove"))
    assert [refused(one.get("/seat"))[0] for one in (ann, table.eric)] == [401, 401]
