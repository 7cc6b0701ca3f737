"""A server that freezes on PostgreSQL holds up no other for long, and carries on when it wakes."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kolvir.core.values import Value
from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import Narrate
from kolvir.store import archive, channels, database, stalls
from kolvir.store.channels import ChannelStore
from kolvir.store.database import Store
from kolvir.store.errors import StoreError
from kolvir.store.restore import Restorer
from kolvir.table.background import background_tasks
from tests.freezing import frozen_writer

SILENCE = 0.3


class Place(Value):
    after: int


@pytest.fixture
def game(sitting, new_store):
    return sitting("diceless", store=new_store("postgresql"))


def test_the_limits_add_up_to_under_30_seconds():
    # A write that was queued when its server froze may take the lock last, and hold it in silence.
    assert stalls.SILENCE < stalls.PATIENCE < 30 - stalls.SILENCE
    # A write that was begun with a channel's turn has ended before that turn can pass.
    assert stalls.SILENCE < channels.SILENCE < 30


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot stop a process so")
def test_writes_resume_and_the_woken_server_catches_up(game):
    with frozen_writer(game.campaigns.store, SILENCE) as frozen:
        game.gm(Narrate(words="Meanwhile."))
        assert game.story(EVERYONE) == ["Meanwhile."]
        os.kill(frozen.pid, signal.SIGCONT)
        # What it has in memory after the refusal, and after the same tap twice more.
        assert frozen.stdout.read().splitlines() == ["refused", "", "Meanwhile.|Frozen."]
    game.table.refresh()
    assert game.story(EVERYONE) == ["Meanwhile.", "Frozen."]


def test_one_that_froze_within_a_batch_is_ended_by_the_other(game, monkeypatch):
    store = game.campaigns.store

    def write():
        with store.write_transaction(is_long=True) as connection:
            connection.exec_driver_sql("UPDATE campaigns SET title = title || ', and more'")

    with pytest.raises(StoreError), store.write_transaction() as frozen:
        # As `executemany` begins. PostgreSQL's own timeout does not run until the batch ends.
        wire = frozen.connection.driver_connection.pgconn
        wire.enter_pipeline_mode()
        wire.send_query_params(b"UPDATE campaigns SET title = 'Half done'", None)
        wire.send_flush_request()
        wire.flush()
        wire.get_result()
        monkeypatch.setattr(stalls, "SILENCE", SILENCE)
        with ThreadPoolExecutor() as pool:
            tap = pool.submit(write)
            while not tap.done():
                store.end_stalled_writes()
                time.sleep(0.05)
        tap.result()
        wire.consume_input()
    assert store.campaigns()[0].title == "A test, and more"


def test_a_server_looks_for_frozen_writers(game, monkeypatch):
    looks = []
    monkeypatch.setattr(stalls, "end_stalled", looks.append)
    with background_tasks(game.campaigns):
        pass
    assert looks


def test_long_work_may_be_slow(game, postgres, tmp_path, monkeypatch):
    store = game.campaigns.store

    def slowly(work):
        def later(*arguments):
            time.sleep(0.1)
            return work(*arguments)

        return later

    monkeypatch.setattr(stalls, "SILENCE", 0.02)
    # An export is a read, as a backup is.
    with store.reading(game.table.campaign.id) as repo:
        assert repo.campaign() == slowly(repo.campaign)()
    monkeypatch.setattr(database, "migrate", slowly(database.migrate))
    monkeypatch.setattr(Restorer, "finish", slowly(Restorer.finish))
    store.back_up(0)
    (file,) = store.backups.iterdir()
    with closing(Store(postgres.new_database(), tmp_path)) as other, file.open("rb") as source:
        assert archive.restore(other, source) == other.campaigns() == store.campaigns()


def test_a_channel_passes_on_and_the_woken_server_cannot_rewind_it(game, monkeypatch):
    frozen, other = (ChannelStore(game.campaigns.store, "post") for _ in range(2))
    monkeypatch.setattr(channels, "SILENCE", SILENCE)
    with frozen.turn() as had_turn:
        monkeypatch.undo()
        assert had_turn()
        with other.turn() as has_turn:
            while not has_turn():
                time.sleep(0.05)
            other.put(Place(after=9))
            assert not had_turn()
            with pytest.raises(StoreError):
                frozen.put(Place(after=1))
            assert other.get(Place) == Place(after=9)
        # With nobody in its place, as on a laptop that has slept, what it sent is still noted.
        with game.campaigns.store.write_transaction() as connection:
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('public/post'))")
        frozen.put(Place(after=10))
    assert other.get(Place) == Place(after=10)
