import gzip
import threading
import zipfile

import pytest

from kolvir.core import catalogue
from kolvir.core.values import Value
from kolvir.store.channels import ChannelStore, Setup
from kolvir.store.database import FILE
from kolvir.table import channels
from kolvir.table.channels import Channel, Status, Trouble, running


class Login(Setup):
    password: str


class Place(Value):
    after: int


@pytest.fixture(params=["sqlite", "postgresql"])
def game(request, sitting, new_store, monkeypatch):
    monkeypatch.setattr(channels, "PULSE", 0.01)
    return sitting(catalogue.names()[0], store=new_store(request.param))


def test_no_password_past_or_present_is_in_a_backup_an_export_or_a_log(game):
    records = ChannelStore(game.campaigns.store, "post")
    for password in ("hunter" * 2000, "hunter2"):
        records.set_up(Login(password=password))
    records.put(Place(after=3), "seat", game.table.campaign.id)
    game.campaigns.store.back_up(game.now)
    (backup,) = game.campaigns.store.backups.iterdir()
    held = zipfile.Path(backup, FILE).read_bytes()
    assert b'{"after":3}' in held
    assert b"hunter" not in held + gzip.decompress(game.table.exported())
    assert "hunter" not in f"{records.setup(Login)} {records.setup(Login)!r}"
    assert records.setup(Login).password == "hunter2"
    game.campaigns.delete(game.table.campaign.id)
    assert records.all(Place) == {}


def test_one_server_runs_a_channel_and_another_takes_over(game):
    at_work, started = [], threading.Semaphore(0)

    def run(shift):
        at_work.append(shift.address())
        started.release()
        shift.over.wait()
        at_work.remove(shift.address())

    channel = Channel("post", "The post", Login, run)
    channel.store(game.campaigns).set_up(Login(password="a"))
    first = running([channel], game.campaigns, lambda: "first")
    first.__enter__()
    started.acquire()
    with running([channel], game.campaigns, lambda: "second"):
        assert not started.acquire(timeout=0.2)
        first.__exit__(None, None, None)
        started.acquire()
        assert at_work == ["second"]
        channel.store(game.campaigns).set_up(Login(password="b"))
        started.acquire()
    assert at_work == []


def test_trouble_is_a_single_note_to_the_gm_and_is_cleared_when_it_ends(game):
    tries, mended = [], threading.Event()

    def run(shift):
        tries.append(shift.records.get(Status))
        if len(tries) <= 3:
            raise Trouble("The password was refused.")
        shift.is_working()
        mended.set()
        shift.over.wait()

    channel = Channel("post", "The post", Login, run)
    records = channel.store(game.campaigns)
    records.put(Place(after=0), "seat", game.table.campaign.id)
    records.set_up(Login(password="a"))
    with running([channel], game.campaigns, str):
        mended.wait()
    notes = game.seat_object(game.seat()).unread_notes
    assert [note.words for note in notes] == [tries[-1].trouble] == ["The password was refused."]
    assert (records.get(Status).trouble, game.story("everyone")) == ("", [])
