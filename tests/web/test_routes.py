"""Every route, with every kind of seat; and what other sites can do to a table."""

import mimetypes
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from kolvir.core import catalogue
from kolvir.core.cast import CAST
from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import Narrate, NoteToGm
from kolvir.table.rate_limits import BURST, REQUESTS_A_SECOND, Limits
from kolvir.table.registry import commands_of, screens_of
from kolvir.web import routes
from kolvir.web.auth import COOKIE
from kolvir.web.pages import PAGES
from kolvir.web.security import FORM_LIMIT
from kolvir.web.viewer import base_of
from tests.sitting import Sitting
from tests.visiting import SCRIPT, Parsed, Visitor, web

SECRET = "Brand is behind it all"
GM_ONLY = {
    "/draft",
    "/release",
    "/undo",
    "/mend",
    "/add-gm",
    "/remove-gm",
    "/rename",
    "/revoke",
    "/export",
}


@pytest.fixture(params=catalogue.names())
def any_game(request, sitting):
    return _with_a_secret(sitting(request.param, demo=True))


@pytest.fixture
def game(sitting):
    return _with_a_secret(sitting(catalogue.names()[0], demo=True))


def _with_a_secret(game):
    game.gm_seat, game.player, game.rival = game.table.state.open_seats()[:3]
    game.projector = game.table.state.open_seats()[-1]
    game.gm(Narrate(words=SECRET, to=(game.rival.character,)))
    return game


def every_request(game):
    """(method, path under a seat, route) for each route, page and command."""
    fill = {
        "name": [page.name for page in PAGES] + [screen.name for screen in screens_of(game.book)],
        "verb": list(commands_of(game.book)),
        "who": [game.rival.character],
    }
    for route in (route for router in routes.SEAT for route in router.routes):
        first = re.search(r"{(\w+)", route.path)
        for word in fill.get(first[1], ["1"]) if first else [""]:
            for method in route.methods:
                yield method, re.sub(r"{[^}]*}", word, route.path), route.path


def ask(game, method, url, token):
    form = {
        "key": "x",
        "to": "2",
        "latest": "999",
        "number": "2",
        "seat": game.rival.id,
        "label": "X",
    }
    headers = {**SCRIPT, "Cookie": f"{COOKIE}={token}"}
    query = {"who": game.rival.character, "_actor": game.rival.character, "q": "behind"}
    data = form if method == "POST" else None
    return game.client.request(method, url, params=query, data=data, headers=headers)


def test_without_the_seats_own_link_every_route_refuses_alike(game):
    game.client = Visitor(game).client
    stranger = game.campaigns.create("Another", game.book).state.open_seats()[0]
    game.table.revoke(game.player.id)
    revision = game.table.state.revision
    tries = [(game.gm_seat, token) for token in ("", "nonsense", stranger.token, game.rival.token)]
    tries += [(game.player, game.player.token), (game.rival, game.campaigns.store.host_token())]
    one_each = {(method, route): path for method, path, route in every_request(game)}
    answers = {
        (answer.status_code, answer.text)
        for seat, token in tries
        for base in (base_of(seat), f"{base_of(seat)}/as/{game.rival.character}")
        for (method, _), path in one_each.items()
        for answer in [ask(game, method, base + path, token)]
    }
    assert [status for status, _ in answers] == [403]
    assert game.table.refresh().revision == revision


def test_a_link_that_another_process_has_revoked_is_refused_at_once(game):
    player = Visitor(game, game.player)
    assert player.get().status_code == 200
    Sitting(game.folder, game.book.name).table.revoke(game.player.id)
    assert player.get().status_code == 403


@pytest.mark.parametrize("role", ["player", "projector"])
def test_no_route_gives_another_seat_the_gms_powers_or_a_secret(any_game, role):
    game, seat = any_game, getattr(any_game, role)
    game.client = Visitor(game).client
    commands = commands_of(game.book)
    others = [s.token for s in game.table.state.seats.values()]
    for method, path, route in every_request(game):
        assert (
            ask(
                game, method, f"{base_of(seat)}/as/{game.rival.character}{path}", seat.token
            ).status_code
            == 404
        )
        if route.startswith("/live/"):
            continue
        answer = ask(game, method, base_of(seat) + path, seat.token)
        named = [page for page in PAGES if path == f"/page/{page.name}"]
        gm_page = named and not any(seat.role in page.roles for page in named)
        verb = path.removeprefix("/do/")
        gm_command = verb in commands and (role == "projector" or commands[verb].by.name == "GM")
        if route in GM_ONLY or gm_page or gm_command:
            assert answer.status_code == 404, path
        assert answer.status_code < 500, path
        shown = [word for word in (SECRET, *others) if word.encode() in answer.content]
        gives_link = route == "/manifest.webmanifest" or (route, role) == ("/link", "player")
        assert shown == [seat.token] * gives_link, path


def test_every_route_answers_the_gm_without_a_fault(any_game):
    game = any_game
    game.client = Visitor(game).client
    for method, path, route in every_request(game):
        if not route.startswith("/live/") and route != "/undo":
            answer = ask(game, method, base_of(game.gm_seat) + path, game.gm_seat.token)
            assert answer.status_code in (200, 404, 422), path


def test_only_the_hosts_link_opens_the_hosts_routes(game):
    game.client = Visitor(game).client
    found = [r for router in routes.OPEN for r in router.routes if r.path.startswith("/host")]
    assert len(found) >= 4
    for route in found:
        for token in ("", game.gm_seat.token):
            url = re.sub(r"{[^}]*}", game.table.campaign.id, route.path)
            assert ask(game, next(iter(route.methods)), url, token).status_code == 403


def test_a_wrong_link_gets_a_clear_page(game):
    for token in ("nonsense", "%00", "é", game.gm_seat.token[:-1]):
        answer = Visitor(game).client.get(f"/join/{token}")
        assert (answer.status_code, "ask the GM" in answer.text) == (403, True)


def test_the_gms_own_link_is_on_no_page_but_the_one_that_she_asks_for(game):
    answers = Visitor(game, game.gm_seat).crawl(skip=("/as/", "/print/", "_actor"))
    showing = [url for url, answer in answers.items() if game.gm_seat.token in answer.text]
    assert showing == [f"{base_of(game.gm_seat)}/page/seat&seat={game.gm_seat.id}"]


def test_two_seats_in_one_browser_keep_their_own(game):
    client = Visitor(game, game.rival).client
    client.get(game.player.link())
    seen = [SECRET in client.get(f"{base_of(seat)}/").text for seat in (game.rival, game.player)]
    assert seen == [True, False]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "http://localhost:8000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_cannot_make_a_browser_act(game, headers):
    gm = Visitor(game, game.gm_seat)
    answer = gm.client.post(f"{gm.base}/do/narrate", data={"words": "Forged."}, headers=headers)
    assert answer.status_code == 403
    assert "Forged." not in game.story(EVERYONE)


def test_a_rebound_name_reads_nothing(game):
    client = Visitor(game).client
    status = {
        host: client.get(game.gm_seat.link(), headers={"Host": host}).status_code
        for host in ("evil.example:1970", "localhost.evil.example", "[", "127.0.0.1:1970")
    }
    assert list(status.values()) == [421, 421, 421, 200]


def test_pages_load_nothing_from_outside_and_pass_on_no_link(game):
    answer = Visitor(game).client.get(game.gm_seat.link())
    policy = answer.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    assert answer.headers["referrer-policy"] == "strict-origin"
    assert answer.headers["cache-control"] == "no-store, no-transform"
    assert "HttpOnly" in answer.headers["set-cookie"]


def test_a_form_sends_its_seat_nowhere_but_its_own_pages(game):
    player = Visitor(game, game.player)
    answer = player.send(NoteToGm(words="Hi."), _next="https://evil.example/")
    assert answer.json()["go"] == f"{player.base}/"


def test_a_resent_form_counts_once_and_a_new_one_counts_again(game):
    player = Visitor(game, game.player)
    for turn in (5, 5, 6):
        assert player.post("/do/note-to-gm", {"words": "Again.", "_turn": turn}).is_success
    assert sum("Again." in words for words in game.story(game.player.character)) == 2


def test_without_the_script_a_refused_form_comes_back_as_it_was_typed(game):
    cast = game.truth.all(CAST)
    form = {"name": "The <b>guard", "number": "lots"}
    answer = Visitor(game, game.gm_seat).post("/do/quick-npc", form, script=False)
    page = Parsed(answer.text)
    assert answer.status_code == 422 and "“lots”" in page.text
    assert set(form.items()) <= {field for drawn in page.forms for field in drawn.fields}
    assert game.truth.all(CAST) == cast


def test_too_much_is_refused_whether_or_not_it_says_its_size(game):
    player = Visitor(game, game.player)
    url, body = f"{player.base}/do/note-to-gm", b"words=" + b"x" * FORM_LIMIT
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    for content in (body, iter([body])):
        assert player.client.post(url, content=content, headers=kind).status_code == 413
    answer = player.post("/do/note-to-gm", {"words": "x" * 20_001})
    assert "20000" in answer.json()["error"]


def test_a_seat_that_asks_too_fast_waits_and_the_others_do_not(game):
    player, rival = Visitor(game, game.player), Visitor(game, game.rival)
    web(game).state.limits = Limits(clock=lambda: game.now)
    statuses = [player.get("/page/none").status_code for _ in range(BURST + 1)]
    assert statuses == [404] * BURST + [429]
    assert rival.get().is_success
    game.now += 1
    statuses = [player.get("/page/none").status_code for _ in range(REQUESTS_A_SECOND + 1)]
    assert statuses.count(429) == 1


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(game):
    mimetypes.add_type("text/plain", ".js")
    answer = Visitor(game).client.get("/static/table.js")
    assert answer.headers["content-type"].startswith("text/javascript")


def test_people_who_join_at_once_each_get_their_own_seat_as_they_left_it(game):
    seats = [game.player, game.rival] * 8
    visitors = [Visitor(game) for _ in seats]
    alone = {seat.id: Visitor(game, seat).get().text for seat in seats[:2]}
    revision = game.table.state.revision

    def enter(visitor, seat):
        [door] = Parsed(visitor.client.get(seat.link()).text).forms
        return visitor.client.get(door.action).text

    with ThreadPoolExecutor(8) as pool:
        pages = pool.map(enter, visitors, seats)
    assert list(pages) == [alone[seat.id] for seat in seats]
    assert game.table.refresh().revision == revision
