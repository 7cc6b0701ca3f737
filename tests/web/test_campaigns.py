"""Naming, renaming and deleting a campaign, removing a GM, and the way back from an error."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest
from sqlalchemy import func, select

from kolvir.base.errors import Refused
from kolvir.core import catalogue
from kolvir.core.views import Role
from kolvir.features.talk.commands import Narrate
from kolvir.store.database import Store
from kolvir.store.errors import Deleted
from kolvir.store.schema import metadata
from kolvir.table.campaigns import Campaigns
from kolvir.web.security import IMPORT_LIMIT
from tests.browsing import Site
from tests.calling import Caller
from tests.visiting import SCRIPT, Parsed, Visitor

BOOK, OTHER_BOOK = catalogue.names()[:2]


@pytest.fixture
def game(sitting):
    return sitting(BOOK, demo=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def shared(request, sitting, new_store):
    """A game, and in `game.other` a second process's house on the same database."""
    game = sitting(BOOK, demo=True, store=new_store(request.param))
    with closing(Store(game.campaigns.store.engine.url, game.folder)) as store:
        game.other = Campaigns(store)
        yield game


def host_of(game):
    client = Visitor(game).client
    client.get(f"/host/{game.campaigns.store.host_token()}").raise_for_status()
    return client


def titles(game):
    return [campaign.title for campaign in game.campaigns.store.campaigns()]


def gms(table):
    return [seat for seat in table.refresh().open_seats() if seat.role is Role.GM]


def creating(host, title, book=BOOK):
    form = next(f for f in Parsed(host.get("/host").text).forms if f.action == "/host/create")
    fields = form.untouched | {"title": title, "rulebook": book}
    return lambda: host.post("/host/create", data=fields, headers=SCRIPT)


def test_a_second_tap_makes_one_campaign_and_a_name_in_use_is_refused(game):
    host, before = host_of(game), titles(game)
    tap = creating(host, "The Black Road")
    assert tap().json()["go"] == tap().json()["go"]
    again = [creating(host, "the black  road")(), creating(host, "The Black Road", OTHER_BOOK)()]
    assert [answer.status_code for answer in again] == [422, 422]
    assert sorted(titles(game)) == sorted([*before, "The Black Road"])


def test_the_released_form_never_opens_a_campaign_that_has_been_played(game):
    host, fields = host_of(game), {"title": "Avalon", "rulebook": BOOK}
    links = {host.post("/host/create", data=fields).headers["location"] for _ in range(2)}
    (link,) = links
    table = game.campaigns.seat(link.rpartition("/")[2]).desk.table
    table.submit(None, Narrate(words="It begins."))
    refused = host.post("/host/create", data=fields)
    assert (refused.status_code, Parsed(refused.text).links) == (422, ["/host"])


def test_two_processes_given_one_name_at_once_make_one_campaign(shared):
    houses = [shared.campaigns, shared.other] * 3
    with ThreadPoolExecutor(len(houses)) as pool:
        tables = list(pool.map(lambda campaigns: campaigns.start("Avalon", shared.book), houses))
    assert len({table.campaign.id for table in tables}) == titles(shared).count("Avalon") == 1


def test_a_new_name_reaches_the_seats_the_export_and_another_process(shared):
    game, campaign = shared, shared.table.campaign.id
    theirs = game.other.table(campaign)
    game.campaigns.create("Taken", game.book)
    gm = Visitor(game, game.seat())
    assert [gm.post("/rename", {"title": t}).status_code for t in ("taken", " ")] == [422, 422]
    gm.post("/rename", {"title": " Rebma  <rises> "}).raise_for_status()
    assert (
        "Rebma <rises>" in Parsed(Visitor(game, game.table.state.open_seats()[1]).get().text).text
    )
    # Its own write is the first that the other process hears of it.
    theirs.submit(None, Narrate(words="Dawn."))
    assert theirs.campaign.title == "Rebma <rises>"
    host_of(game).post(f"/host/rename/{campaign}", data={"title": "Tir"})
    game.other.catch_up()
    (copy,) = game.other.restore(BytesIO(theirs.exported()))
    assert copy.campaign.title == "Tir (imported)"


def test_deleting_takes_the_name_leaves_no_row_and_kills_the_links_everywhere(shared):
    game, campaign = shared, shared.table.campaign
    host, seats = host_of(game), game.table.state.open_seats()
    player, theirs = Visitor(game, seats[1]), game.other.seat(seats[0].token).desk.table
    kept = game.campaigns.create("Kept", game.book)
    facts = sorted(game.truth.each())

    page = Parsed(host.get(f"/host/campaign/{campaign.id}").text)
    export = host.get(next(link for link in page.links if "export" in link)).content
    url = f"/host/delete/{campaign.id}"
    assert [host.post(url, data={"title": t}).status_code for t in ("", "Kept")] == [422, 422]
    assert player.get().status_code == 200
    assert [host.post(url, data={"title": campaign.title}).status_code for _ in "12"] == [303, 303]

    assert player.get().status_code == 403
    with pytest.raises(Deleted):
        theirs.submit(None, Narrate(words="Too late."))
    assert [game.other.seat(seat.token) for seat in seats] == [None] * len(seats)
    assert game.other.tables_to_tick() == []
    with game.campaigns.store.engine.connect() as connection:
        owners = {
            owner
            for table in metadata.sorted_tables
            if "campaign" in table.c
            for owner in connection.scalars(select(func.distinct(table.c.campaign)))
        }
    assert (owners, titles(game)) == ({kept.campaign.id}, ["Kept"])

    (back,) = game.other.restore(BytesIO(export))
    assert (back.campaign.title, sorted(back.state.truth.each())) == (campaign.title, facts)
    assert player.get().status_code == 403


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_server_follows_a_renaming_a_removal_and_a_deletion_by_another_process(
    kind, new_store, sitting, tmp_path
):
    game = sitting(BOOK, store=new_store(kind))
    game.table.add_gm("Sam")
    (first, sam), projector = gms(game.table), game.table.state.open_seats()[-1]
    url = game.campaigns.store.engine.url.render_as_string(hide_password=False)
    site = Site(None, tmp_path, "serve", "--database", url, forked=True).start()
    try:
        address = f"http://127.0.0.1:{site.port}"
        sams, screen = (Caller(seat.link(address)).listen() for seat in (sam, projector))
        assert [sams.next()[0], screen.next()[0]] == ["page", "page"]
        game.campaigns.remove_gm(game.seat_object(first).desk, sam.id)
        assert [sams.next()[0], sams.next()[0]] == ["revoked", "end"]
        game.campaigns.rename(game.table.campaign.id, "Rebma rises")
        screen.until("Rebma rises")
        game.campaigns.delete(game.table.campaign.id)
        assert [screen.next()[0], screen.next()[0]] == ["revoked", "end"]
    finally:
        site.stop()
    assert "Traceback" not in site.log


def test_a_gm_removes_another_but_neither_herself_nor_a_player(game):
    game.table.add_gm("Sam")
    first, second = gms(game.table)
    gm, sam = Visitor(game, first), Visitor(game, second)
    sam.send(Narrate(words="Sam was here.")).raise_for_status()
    (form,) = [f for f in Parsed(gm.get("/page/seats").text).forms if "remove-gm" in f.action]
    before = set(game.table.state.seats)
    assert gm.post("/remove-gm", {"seat": first.id}).status_code == 422
    gm.post("/remove-gm", {"seat": game.table.state.open_seats()[2].id})
    assert [gm.post("/remove-gm", form.untouched).status_code for _ in "12"] == [200, 200]
    assert before - set(game.table.state.seats) == {second.id}
    assert (sam.get().status_code, game.story("everyone")[-1]) == (403, "Sam was here.")
    game.table.add_gm("Sam")
    positions = sorted(seat.position for seat in game.table.state.seats.values())
    assert (positions, sam.get().status_code) == (list(range(len(before))), 403)


def test_two_gms_who_remove_each_other_at_once_leave_one(shared):
    shared.table.add_gm("Sam")
    first, second = gms(shared.table)
    desks = shared.campaigns.seat(first.token).desk, shared.other.seat(second.token).desk
    with ThreadPoolExecutor(2) as pool:
        tries = [
            pool.submit(shared.campaigns.remove_gm, desks[0], second.id),
            pool.submit(shared.other.remove_gm, desks[1], first.id),
        ]
    assert sum(isinstance(one.exception(), Refused) for one in tries) == 1
    assert len(gms(shared.table)) == 1


def test_a_failed_import_leaves_the_host_where_she_can_try_again(game):
    host = host_of(game)
    answer = host.post("/host/import", files={"file": ("notes.txt", b"Not an export.")})
    page = Parsed(answer.text)
    assert (answer.status_code, "notes.txt" in page.text) == (422, True)
    assert "/host/import" in [form.action for form in page.forms]
    too_big = host.post("/host/import", headers={"Content-Length": str(IMPORT_LIMIT + 1)})
    assert (too_big.status_code, Parsed(too_big.text).links) == (413, ["/host"])


def test_every_error_page_leads_back_to_a_page_that_opens(game):
    gm = Visitor(game, game.seat())
    seen_as = f"{gm.base}/as/{next(iter(game.view().cast()))}"
    ways_back = {
        f"{gm.base}/": [
            gm.get("/page/nonsense"),
            gm.get("/as/nobody/"),
            gm.post("/add-gm", {"label": ""}, script=False),
        ],
        f"{seen_as}/": [gm.client.get(f"{seen_as}/page/log")],
        "/": [gm.client.get("/nonsense")],
    }
    for home, answers in ways_back.items():
        assert gm.client.get(home).status_code == 200
        for answer in answers:
            assert (answer.is_error, Parsed(answer.text).links) == (True, [home])
    no_seat = gm.client.get("/join/nonsense")
    assert re.search("<button[^>]*data-back", no_seat.text)
