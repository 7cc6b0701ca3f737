"""The store: opens a database, keeps it up to date and backed up, and hands out transactions."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import asdict
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, bindparam, select

from kolvir.store import backups, snapshot, stalls
from kolvir.store.engines import engine_for
from kolvir.store.errors import DAMAGED, StoreError, explained
from kolvir.store.records import Campaign, new_token
from kolvir.store.repository import Repository
from kolvir.store.schema import campaigns, host, seats
from kolvir.store.upgrade import migrate, version_of

FILE = backups.FILE

_CAMPAIGN_OF_LINK = select(seats.c.campaign).where(seats.c.token == bindparam("token"))


class TitleTaken(Exception):
    """Another campaign has that title."""

    def __init__(self, by: Campaign) -> None:
        self.by = by


class Store:
    def __init__(self, url: str | URL, folder: Path) -> None:
        """`folder` is where the backups go, in a folder of their own."""
        self.engine = engine_for(url)
        self.backups = folder / "backups"
        self.backup_trouble = ""
        """Why this process's latest backup failed, if it did. It names no path."""
        self.is_file = self.engine.dialect.name == "sqlite"
        address = self.engine.url
        self.place = str(
            address.database if self.is_file else address.set(drivername="postgresql", query={})
        )
        # SQLite makes a second writer sleep and retry. A lock hands over at once.
        self._one_writer = threading.RLock() if self.is_file else nullcontext()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @classmethod
    def in_folder(cls, folder: Path) -> "Store":
        with explained(str(folder)):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(URL.create("sqlite", database=str(folder / FILE)), folder)

    def close(self) -> None:
        self.engine.dispose()

    def host_token(self) -> str:
        """The secret of the link that creates campaigns."""
        with self.read_transaction() as connection:
            return str(connection.scalar(select(host.c.token)))

    def renew_host_token(self) -> None:
        with self.write_transaction() as connection:
            connection.execute(host.update().values(token=new_token()))

    def campaigns(self) -> list[Campaign]:
        with self.read_transaction() as connection:
            return _campaigns(connection)

    def revisions(self) -> dict[str, int]:
        with self.read_transaction() as connection:
            rows = connection.execute(select(campaigns.c.id, campaigns.c.revision))
            return {row.id: row.revision for row in rows}

    def revision(self, campaign: str) -> int:
        # One statement is of one moment without a transaction.
        with explained(self.place), self.engine.connect() as connection:
            return Repository(connection, campaign).revision()

    def revision_at_once(self, campaign: str) -> int | None:
        """The revision on SQLite, where a read never waits. None on PostgreSQL, where it may."""
        if not self.is_file:
            return None
        with explained(self.place), closing(self.engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute("SELECT revision FROM campaigns WHERE id = ?", (campaign,))
            return next((int(row[0]) for row in cursor.fetchall()), None)

    def campaign_of_link(self, token: str) -> str | None:
        """The id of the campaign that has a seat with this token, if any."""
        with self.read_transaction() as connection:
            found = connection.scalar(_CAMPAIGN_OF_LINK, {"token": token})
            return None if found is None else str(found)

    def back_up(self, now: float) -> None:
        """Adds a rolling backup, unless the latest holds all that there is."""
        backups.sweep(self.backups)
        with self.read_transaction() as connection:
            # Where a lost database has been started afresh, the latest must stay the latest.
            if not _campaigns(connection):
                return
            fingerprint = snapshot.fingerprint(connection)
        if fingerprint != backups.latest_fingerprint(self.backups):
            backups.write(self.backups / backups.rolling_name(now), self._copy, fingerprint)
            backups.thin_out(self.backups)

    def end_stalled_writes(self) -> None:
        """Call it every few seconds, so that a frozen server cannot hold up this one."""
        if not self.is_file:
            with self.read_transaction() as connection:
                stalls.end_stalled(connection)

    def rename(self, campaign: str, title: str) -> None:
        with self.write_transaction() as connection:
            _claim_title(connection, campaign, title)
            repo = Repository(connection, campaign)
            repo.advance()
            repo.rename(title)

    def delete(self, campaign: str) -> None:
        with self.writing(campaign) as repo:
            repo.advance()
            repo.delete()

    @contextmanager
    def creating(self, campaign: Campaign, unique_title: bool = False) -> Iterator[Repository]:
        # An import may be slow, and no other writer wants its rows.
        with self.write_transaction(is_long=not unique_title) as connection:
            if unique_title:
                _claim_title(connection, campaign.id, campaign.title)
            connection.execute(campaigns.insert().values(**asdict(campaign), revision=0))
            yield Repository(connection, campaign.id)

    @contextmanager
    def reading(self, campaign: str) -> Iterator[Repository]:
        """A transaction in which every read sees the database at one moment."""
        with self.read_transaction() as connection:
            yield Repository(connection, campaign)

    @contextmanager
    def writing(self, campaign: str) -> Iterator[Repository]:
        """A transaction whose writes are all on disk when it ends, or none of them is."""
        with self.write_transaction() as connection:
            yield Repository(connection, campaign)

    def _prepare(self) -> None:
        """Writes nothing until the database is known to be sound, ours, and not from the future."""
        with self.read_transaction() as connection:
            if self.is_file and connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise StoreError(DAMAGED, file=self.place)
            version, is_latest = version_of(connection, self.place)
            if version and not is_latest:
                # In the same transaction, since another server may be upgrading it.
                before = self.backups / f"before-upgrade-from-{version}.zip"
                backups.write(before, partial(snapshot.copy, connection, version))
        if self.is_file:
            with explained(self.place), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if not is_latest:
            with self.write_transaction(is_long=True) as connection:
                migrate(connection)
                if connection.scalar(select(host.c.token)) is None:
                    connection.execute(host.insert().values(id=1, token=new_token()))

    def _copy(self, to: Path) -> None:
        with self.read_transaction() as connection:
            version, _ = version_of(connection, self.place)
            snapshot.copy(connection, str(version), to)

    @contextmanager
    def read_transaction(self) -> Iterator[Connection]:
        with explained(self.place), self.engine.connect() as connection:
            if self.is_file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write_transaction(self, is_long: bool = False) -> Iterator[Connection]:
        with self._one_writer, explained(self.place), self.engine.begin() as connection:
            if self.is_file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                stalls.limit(connection, is_long)
            yield connection


def _campaigns(connection: Connection) -> list[Campaign]:
    rows = connection.execute(campaigns.select().order_by(campaigns.c.created))
    return [Campaign(r.id, r.title, r.rulebook, r.seed, r.created, r.demo) for r in rows]


def _claim_title(connection: Connection, campaign: str, title: str) -> None:
    """Raises `TitleTaken` if another campaign has it."""
    # The host's one row is the lock that keeps two processes from taking the same title.
    connection.execute(select(host.c.id).with_for_update())
    for other in _campaigns(connection):
        if other.id != campaign and other.title.casefold() == title.casefold():
            raise TitleTaken(other)
