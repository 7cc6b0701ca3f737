"""Backups are small, made only after a change, safe from kills and full disks, and never silent."""

import errno
import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from kolvir.base.errors import Unusable
from kolvir.core.values import Value
from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import Narrate, SayWhatYouTry
from kolvir.features.talk.speech import Say
from kolvir.store import backups
from kolvir.store.channels import ChannelStore
from kolvir.store.database import FILE, Store
from kolvir.store.errors import StoreError
from kolvir.table.campaigns import Campaigns
from kolvir.web.auth import Visit
from kolvir.web.live import PageStream
from kolvir.web.ui import Query
from tests.picture_files import plain
from tests.saving import SAVED, record
from tests.visiting import ADDRESS, Visitor

BOOK = "diceless"
HOUR = 3600

# It stops for good with its copy made and its zip begun.
HALFWAY = """
import sys, zipfile
from pathlib import Path
from kolvir.store import backups
zipfile.ZipFile.write = lambda *_: print(flush=True) or input()
backups.write(Path(sys.argv[1], backups.rolling_name(0)), lambda to: to.write_bytes(b"half"))
"""


class Place(Value):
    after: int


@pytest.fixture
def game(sitting):
    game = sitting(BOOK)
    game.gm(Narrate(words="Before."))
    return game


def held(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def no_room(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_each_kind_of_change_makes_one_backup_and_a_restart_none(sitting, new_store, kind):
    store = new_store(kind)
    game = sitting(BOOK, store=store)
    who = game.add(game.book.demo().players[0])
    places = ChannelStore(store, "post")
    player = game.seat_object(game.seat(who))
    changes = [
        lambda: game.gm(Narrate(words="A ruling.")),
        lambda: player.send(Say(words="A line.")),
        lambda: player.add_picture(plain("red")),
        lambda: game.table.revoke(game.seat().id),
        lambda: game.send(who, SayWhatYouTry(words="I try.")),
        store.renew_host_token,
        lambda: places.put(Place(after=1)),
        lambda: places.put(Place(after=2)),
    ]
    with closing(Store(store.engine.url, store.backups.parent)) as restarted:
        for count, change in enumerate(changes, 1):
            change()
            store.back_up(count * HOUR)
            store.back_up(count * HOUR + 1)
            restarted.back_up(count * HOUR + 2)
            assert len(held(store.backups)) == count
    assert game.table.state.waiting


def test_a_database_with_no_campaign_makes_no_backup(new_store):
    store = new_store("sqlite")
    store.back_up(0)
    assert not store.backups.exists()


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_backup_is_compressed_and_unzips_to_a_database_with_the_links(
    sitting, new_store, tmp_path, kind
):
    game = sitting(BOOK, store=new_store(kind))
    game.gm(Narrate(words="All roads lead to Amber. " * 700))
    game.campaigns.back_up()
    (backup,) = game.campaigns.store.backups.iterdir()
    shutil.unpack_archive(backup, tmp_path / "again")
    assert backup.stat().st_size * 5 < (tmp_path / "again" / FILE).stat().st_size
    with closing(Store.in_folder(tmp_path / "again")) as store:
        campaigns = Campaigns(store)
        assert record(campaigns.tables()[0]) == record(game.table)
        assert campaigns.seat(game.seat().token)


def test_the_text_index_is_no_change_and_is_built_again_after_a_restore(game, tmp_path):
    def indexed(table):
        while table.finder.index_some(table.state):
            pass

    def entries(store):
        with store.read_transaction() as connection:
            query = "SELECT count(*) FROM search_words WHERE search_words MATCH 'before'"
            return connection.exec_driver_sql(query).scalar()

    store = game.campaigns.store
    store.back_up(0)
    indexed(game.table)
    store.back_up(HOUR)
    assert len(held(store.backups)) == 1
    store.renew_host_token()
    store.back_up(HOUR)
    shutil.unpack_archive(store.backups / backups.rolling_name(HOUR), tmp_path / "again")
    with closing(Store.in_folder(tmp_path / "again")) as restored:
        assert entries(restored) == 0
        indexed(Campaigns(restored).tables()[0])
        assert entries(restored) == entries(store) > 0


def test_a_plain_backup_of_the_first_release_imports(new_store):
    saved = {
        kind: gzip.decompress((SAVED / "1" / f"{BOOK}.{kind}.gz").read_bytes())
        for kind in ("sqlite", "json")
    }
    (table,) = Campaigns(new_store("sqlite")).restore(io.BytesIO(saved["sqlite"]))
    assert record(table) == json.loads(saved["json"])


def test_plain_and_compressed_backups_thin_out_as_one_list(game):
    store = game.campaigns.store
    store.backups.mkdir()
    old = [f"kolvir-1970-01-01-{hour:02}0000.sqlite" for hour in range(12)]
    others = {"before-upgrade-from-0001.sqlite", "my own copy.zip"}
    for name in (*old, *others):
        (store.backups / name).write_bytes(b"old")
    for hour in (12, 13):
        game.gm(Narrate(words="More."))
        store.back_up(hour * HOUR)
    new = {"kolvir-1970-01-01-120000.zip", "kolvir-1970-01-01-130000.zip"}
    assert held(store.backups).keys() == {*old[2:], *new, *others}


def test_the_last_backup_of_each_recent_day_is_kept():
    names = [
        backups.rolling_name(day * 86400 + hour * 3600) for day in range(40) for hour in range(24)
    ]
    kept = backups.kept(names)
    assert {names[day * 24 + 23] for day in range(10, 40)} | set(names[-12:]) == kept


def test_a_damaged_backup_imports_nothing_and_one_cut_short_is_made_again(game, new_store):
    store, other = game.campaigns.store, Campaigns(new_store("sqlite"))
    store.back_up(0)
    (backup,) = store.backups.iterdir()
    whole, stranger = backup.read_bytes(), io.BytesIO()
    with zipfile.ZipFile(stranger, "w") as file:
        file.writestr("notes.md", "Not a backup.")
    for content in (whole[:-200], whole[:999] + bytes(50) + whole[1049:], stranger.getvalue()):
        with pytest.raises(Unusable, match="damaged"):
            other.restore(io.BytesIO(content))
    assert other.tables() == []
    backup.write_bytes(whole[:-200])
    store.back_up(1)
    assert len(held(store.backups)) == 2


def test_a_full_disk_loses_no_backup_and_leaves_nothing(game, monkeypatch):
    store = game.campaigns.store
    monkeypatch.setattr(backups, "LATEST_KEPT", 1)
    store.back_up(0)
    before = held(store.backups)
    game.gm(Narrate(words="After."))
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(StoreError) as raised:
        store.back_up(HOUR)
    assert (raised.value.cause, held(store.backups)) == (backups.NO_ROOM, before)


def test_a_read_only_folder_is_named_as_the_cause(tmp_path):
    def refused(_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with pytest.raises(StoreError) as failure:
        backups.write(tmp_path / "backups" / "one.zip", refused)
    assert failure.value.cause == backups.UNWRITABLE


def test_what_a_kill_leaves_is_cleared_but_not_what_another_server_is_writing(game):
    store = game.campaigns.store
    command = [sys.executable, "-c", HALFWAY, store.backups]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        try:
            other.stdout.readline()
            (unfinished,) = store.backups.iterdir()
            store.back_up(HOUR)
            assert held(store.backups).keys() == {unfinished.name, backups.rolling_name(HOUR)}
        finally:
            other.kill()
    for ending in ("partial", "partial-journal"):
        (store.backups / f"kolvir-1970-01-01-000000.4242.{ending}").write_bytes(b"of release 1")
    store.back_up(2 * HOUR)
    assert held(store.backups).keys() == {backups.rolling_name(HOUR)}


def test_the_gm_and_the_host_see_a_failure_until_a_backup_succeeds_and_no_player_does(game):
    who, campaigns = game.add(game.book.demo().players[0]), game.campaigns
    seats = [game.seat_object(seat) for seat in game.table.state.open_seats()]
    seats.append(game.seat_object(game.seat(), who))
    gm, *others = [PageStream(Visit(seat, ADDRESS), "home", Query(), "") for seat in seats]
    assert all(page.update() for page in (gm, *others)) and len(others) == 3
    player, host, woken = Visitor(game, game.seat(who)), Visitor(game).client, []
    players_page = player.get().text
    assert "backup-trouble" not in host.get(f"/host/{campaigns.store.host_token()}").text
    campaigns.listeners.append(woken.append)

    campaigns.store.backups.write_text("A file is in the folder's place.")
    for _ in range(2):
        with pytest.raises(StoreError):
            campaigns.back_up()
    assert woken == [game.table.campaign.id]
    warning = gm.update().decode()
    assert backups.IN_THE_WAY in warning and str(game.folder) not in warning
    assert not any(page.is_stale() for page in others)
    assert player.get().text == players_page
    assert Visitor(game).client.post("/host/back-up").status_code == 403
    assert backups.IN_THE_WAY in host.post("/host/back-up", follow_redirects=True).text

    campaigns.store.backups.unlink()
    assert "backup-trouble" not in host.post("/host/back-up", follow_redirects=True).text
    assert gm.update() and "backup-trouble" not in Visitor(game, game.seat()).get().text
    assert not any(page.is_stale() for page in others)
    assert (len(held(campaigns.store.backups)), game.story(EVERYONE)[0]) == (1, "Before.")
