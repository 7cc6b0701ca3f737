"""What backups take, and how long a frozen server on PostgreSQL holds up another."""

import os
import signal
import socket
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg

from benchmarks import years
from benchmarks.hosting import running
from kolvir.mail.account import Account, Server
from kolvir.mail.channel import MAIL
from kolvir.store.channels import ChannelStore
from kolvir.store.database import FILE, Store
from tests.browsing import Site
from tests.calling import Caller
from tests.databases import started_postgres

AIM = 30
_CHANNELS_HOLDER = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted"
_WAITING = "SELECT pid FROM pg_locks WHERE NOT granted"


def back_up(age, data):
    with closing(Store.in_folder(data)) as store:
        tracemalloc.start()
        start = time.process_time()
        store.back_up(time.time())
        seconds, memory = time.process_time() - start, tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    (backup,) = store.backups.iterdir()
    packed, plain = (file.stat().st_size / 1e6 for file in (backup, data / FILE))
    print(
        f"A backup, {age}: {packed:.1f} MB of a database of {plain:.1f} MB, {packed / plain:.2f} "
        f"times (at most 0.5), in {seconds:.1f} s of processor time and {memory:.1f} MB (at most 5)"
    )


def backups():
    with years.copy_of("five") as (_, site):
        back_up("five years", site.folder / "data")
        before = {file: file.stat().st_mtime_ns for file in site.folder.glob("data/backups/*")}
        with running(site):
            pass
        files = site.folder.glob("data/backups/*")
        made = sum(before.get(file) != file.stat().st_mtime_ns for file in files)
        print(f"Backups after an idle start and stop: {made} (at most 0)", flush=True)
    with years.copy_of("ten") as (_, site):
        back_up("ten times", site.folder / "data")


def until(condition):
    deadline = time.monotonic() + 2 * AIM
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise RuntimeError(f"Nothing changed in {2 * AIM} seconds.")
        time.sleep(0.05)
    return found


def frozen_server(url, folder, mail_port):
    with closing(Store(url, folder)) as store:
        nowhere = Server(host="127.0.0.1", port=mail_port)
        login = {"address": "gm@amber.example", "user": "gm", "password": "none"}
        ChannelStore(store, MAIL.name).set_up(Account(**login, smtp=nowhere, imap=nowhere))
    first, second = (Site(None, folder, "demo", "--database", url) for _ in range(2))
    with (
        psycopg.connect(url, autocommit=True) as database,
        ThreadPoolExecutor() as pool,
        running(first),
    ):
        holder = until(lambda: database.execute(_CHANNELS_HOLDER).fetchall())
        with running(second):
            here, there = Caller(first.links["GM"]), Caller(second.links["GM"])
            here.client.timeout = 4 * AIM
            try:
                # Its tap queues for the campaign's lock, and is handed it once it is frozen.
                with database.transaction():
                    database.execute("SELECT FROM campaigns FOR UPDATE")
                    tap = pool.submit(here.send, "narrate", 0, words="From the frozen one.")
                    until(lambda: database.execute(_WAITING).fetchall())
                    os.kill(first.pid, signal.SIGSTOP)
                start = time.perf_counter()
                there.send("narrate", 0, words="From the other.").raise_for_status()
                report("Writes resume beside a frozen server", start)
                until(lambda: database.execute(_CHANNELS_HOLDER).fetchall() not in ([], holder))
                report("Its channel passes to the other", start)
            finally:
                os.kill(first.pid, signal.SIGCONT)
            tap.result()
            here.send("narrate", 0, words="From the frozen one.").raise_for_status()
            for site in (first, second):
                projector = Caller(site.links["Projector"])
                story = projector.client.get(f"{projector.base}/page/story").text
                if [story.count(f"From the {one}.") for one in ("other", "frozen one")] != [1, 1]:
                    raise RuntimeError("After the waking, a tap is missing or doubled.")


def report(what, start):
    print(f"{what}: after {time.perf_counter() - start:.1f} s (at most {AIM})", flush=True)


def main():
    backups()
    postgres = started_postgres()
    try:
        # Bound and not listening, so the channel is refused at once and keeps its lock.
        with tempfile.TemporaryDirectory() as folder, socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            frozen_server(postgres.new_database(), Path(folder), closed.getsockname()[1])
    finally:
        postgres.remove()
