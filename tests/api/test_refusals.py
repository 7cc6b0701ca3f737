"""Who is turned away, what cannot be used, and the one shape of the answer."""

import pytest

from kolvir.api import gm_routes, replies
from kolvir.store.errors import LOCKED, StoreError
from kolvir.table.rate_limits import Limits
from kolvir.web.security import FORM_LIMIT
from tests.api.client import BASE, ok, refused
from tests.visiting import Visitor, web

NOTE = f"{BASE}/do/note-to-gm"


@pytest.fixture(scope="module")
def shared(seated):
    return seated()


def test_only_a_bearer_token_gives_a_seat(shared):
    token, browser = shared.gm.record.token, Visitor(shared.game, shared.gm.record).client
    for headers in (
        {"Cookie": f"kolvir={token}"},
        {"Authorization": "Bearer wrong"},
        {"Authorization": f"Basic {token}"},
        {"Authorization": "Bearer é".encode()},
    ):
        reply = browser.get(f"{BASE}/seat", headers=headers)
        assert refused(reply) == (401, None) and reply.headers["WWW-Authenticate"] == "Bearer"
    both = {"Cookie": f"kolvir={token}", **shared.eric.http.headers}
    assert ok(browser.get(f"{BASE}/seat", headers=both))["name"] == "Eric"


def test_the_wrong_seat_gets_403(shared):
    for seat in (shared.corwin, shared.projector):
        for route in gm_routes.router.routes:
            path = BASE + route.path.format(key="any", n=2, seat=shared.eric.record.id)
            assert refused(seat.http.request(*route.methods, path)) == (403, None), path
        assert refused(seat.post("/do/narrate", {"words": "I win."})) == (403, None)
        for who in (shared.eric.id, "nobody", "truth"):
            for path in ("/actions", "/story", "/facts", "/sent", "/search", f"/characters/{who}"):
                assert refused(seat.get(path, actor=who)) == (403, None)
            assert refused(seat.post("/do/note-to-gm", {"words": "Hm."}, who)) == (403, None)
    assert refused(shared.projector.post("/do/note-to-gm", {"words": "Hm."})) == (403, None)
    assert shared.projector.actions() == []


@pytest.mark.parametrize(
    ("method", "path", "status", "field"),
    [
        ("GET", "/api", 404, None),
        ("GET", "/api/v2/seat", 404, None),
        ("GET", "/api/v1/a%0Ab", 404, None),
        ("POST", "/api/v1/do/unknown", 404, None),
        ("POST", "/api/v1/do/mend", 404, None),
        ("GET", "/api/v1/actions?as=nobody", 404, None),
        ("DELETE", "/api/v1/seat", 405, None),
        ("GET", "/api/v1/story?after=soon", 422, "after"),
        ("GET", "/api/v1/story?wait=nan", 422, "wait"),
    ],
)
def test_a_bad_address(shared, method, path, status, field):
    reply = shared.gm.http.request(method, path, follow_redirects=True)
    assert refused(reply) == (status, field)


def test_the_guards_answer_in_the_same_shape(table, monkeypatch):
    http = table.eric.http
    assert refused(http.post(NOTE, content=b" " * (FORM_LIMIT + 1))) == (413, None)
    assert refused(http.post(NOTE, content=iter([b" " * FORM_LIMIT, b"{}"]))) == (413, None)
    assert refused(http.get(f"{BASE}/seat", headers={"Host": "other.test"})) == (421, None)
    assert refused(http.post(NOTE, headers={"Origin": "http://other.test"})) == (403, None)

    def locked(seat):
        raise StoreError(LOCKED, file="/a/private/path")

    monkeypatch.setattr(replies, "about", locked)
    web(table.game).state.limits = Limits(burst=1, clock=lambda: 0)
    first, second = table.eric.get("/seat"), table.eric.get("/seat")
    assert refused(first) == (503, None) and "private" not in first.text
    assert refused(second) == (429, None) and second.headers["Retry-After"] == "1"


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_what_cannot_be_used_is_refused_by_its_field(seated, new_store, database):
    table = seated(new_store(database))
    gm, before = table.gm, table.game.table.state.revision
    for verb, body, field in [
        ("narrate", b"{}", "words"),
        ("narrate", b'{"words": 3}', "words"),
        ("narrate", b'{"words": "A", "colour": "red"}', "colour"),
        ("narrate", b'{"words": "A", "to": ["nobody"]}', "to"),
        ("narrate", b'{"words": "A", "to": "nobody"}', "to"),
        ("narrate", rb'{"words": "A\u0000"}', "words"),
        ("narrate", rb'{"words": "A\ud800"}', None),
        ("narrate", b'{"words": "\xff"}', None),
        ("narrate", b"words=A", None),
        ("narrate", b"[]", None),
        ("narrate", b'{"to": %s}' % (b"[" * 50 + b"]" * 50), "to"),
        ("narrate", b"[" * 100_000, None),
        ("quick-npc", b'{"name": "A", "number": "100"}', "number"),
        ("quick-npc", b'{"name": "A", "number": 100, "hidden": "yes"}', "hidden"),
        ("quick-npc", b'{"name": "A", "number": 1e999}', "number"),
        ("quick-npc", b'{"name": "A", "number": NaN}', None),
        ("quick-npc", b'{"name": "A", "number": %s}' % (b"9" * 30), "number"),
        ("quick-npc", b'{"name": "A", "number": %s}' % (b"9" * 5000), None),
    ]:
        reply = gm.http.post(f"{BASE}/do/{verb}", content=body)
        assert refused(reply) == (422, field), body[:60]
    assert refused(gm.post("/drafts/a%00/accept", {"digest": ""})) == (422, "key")
    assert refused(table.eric.post("/sent/a%00/withdraw")) == (422, "key")
    assert refused(gm.get("/log", before=10**30)) == (422, "before")
    assert refused(gm.post(f"/log/{10**30}/mend")) == (422, None)
    assert refused(gm.post("/undo", {"to": 10**11})) == (422, "to")
    assert table.game.table.state.revision == before
