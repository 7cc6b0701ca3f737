"""A database of the first release, whose server is killed while it backs it up and migrates it."""

import gzip
import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from zipfile import ZipFile

from kolvir.store.database import FILE
from tests.crashing import checks
from tests.crashing.tables import PATIENCE
from tests.crashing.victim import Victim
from tests.saving import SAVED, record

_LINKS = "SELECT token, id FROM seats WHERE token IS NOT NULL"
_WAITING = "SELECT key FROM intents WHERE state = 'waiting'"


class Upgrade(ExitStack):
    aims = ("backup", "migration")

    def __init__(self, folder, gauges, random):
        super().__init__()
        self.folder, self.gauges, self.random = folder, gauges, random
        self.data, self.is_migrated = folder / "data", True

    def kill_during(self, kind):
        """Kills follow one another on the same database, until one comes after its migration."""
        if self.is_migrated or self.random.random() < 0.3:
            self._unpack(self.random.choice(sorted(SAVED.glob("1/*.sqlite.gz"))))
        victim = Victim(self.folder, self.gauges, 0, (kind, 0, self.random.random()))
        has_died = victim.dead.wait(PATIENCE)
        hit = victim.kill()
        assert has_died, f"No {kind} was begun."
        self._check()
        return hit

    def finish(self):
        pass

    def _unpack(self, saved):
        shutil.rmtree(self.data, ignore_errors=True)
        self.data.mkdir()
        (self.data / FILE).write_bytes(gzip.decompress(saved.read_bytes()))
        told = saved.with_name(saved.name.replace("sqlite", "json"))
        self.record = json.loads(gzip.decompress(told.read_bytes()))
        with closing(sqlite3.connect(self.data / FILE)) as old:
            self.links = dict(old.execute(_LINKS))
            self.waiting = {key for (key,) in old.execute(_WAITING)}
        self.rows = _rows_in(self.data / FILE)

    def _check(self):
        with checks.opened_copy(self.data) as campaigns:
            (table,) = campaigns.tables()
            assert record(table) == self.record, "It did not open whole."
            assert table.drafts().keys() == self.waiting
            assert {token: campaigns.seat(token).id for token in self.links} == self.links
            (backup,) = campaigns.store.backups.glob("before-upgrade-*")
            with ZipFile(backup) as packed:
                kept = packed.extract(FILE, backup.parent)
            assert _rows_in(kept) == self.rows, "The backup is not the old database."
            # Opening one that has not been migrated backs it up anew.
            left = [one.stat().st_mtime_ns for one in self.data.glob("backups/before-upgrade-*")]
            self.is_migrated = left == [backup.stat().st_mtime_ns]


def _rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(database.execute(f"SELECT * FROM {name}")) for (name,) in tables}
