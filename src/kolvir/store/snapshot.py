"""Copies either database, as it is at one moment, into an SQLite file."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine

from kolvir.store import schema
from kolvir.store.errors import DAMAGED, StoreError
from kolvir.store.text_index import WORDS
from kolvir.store.upgrade import VERSIONS, migrate

_LEFT_EMPTY = (schema.channel_setups.name, schema.search_marks.name)
"""Passwords, and how far the text index has got. A server builds that index again."""
_SIGNS_OF_CHANGE = (
    schema.host,
    schema.campaigns,
    schema.seats,
    schema.uploads,
    schema.channel_records,
)
"""Every write to another table that a backup holds raises a campaign's revision."""


def fingerprint(source: Connection) -> bytes:
    """Changes with anything that a copy would hold. It reads no log and no picture."""
    digest = hashlib.sha256()
    for table in _SIGNS_OF_CHANGE:
        for row in source.execute(table.select().order_by(*table.primary_key)):
            digest.update(ascii(tuple(row)).encode())
    return digest.hexdigest().encode()


def copy(source: Connection, version: str, to: Path) -> None:
    """`version` is that of the source's tables, which before a migration are not today's."""
    driver = source.connection.driver_connection
    with closing(sqlite3.connect(to, isolation_level=None)) as target:
        # The copy is thrown away if anything fails, so it needs no journal.
        target.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        if isinstance(driver, sqlite3.Connection):
            driver.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")
            _empty(target)
        else:
            _copy_rows(source, version, to)
        if target.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise StoreError(DAMAGED)


def _empty(target: sqlite3.Connection) -> None:
    # What is deleted becomes zeros, which tell nothing and take no room once compressed.
    target.executescript("PRAGMA journal_mode=OFF; PRAGMA secure_delete=ON")
    tables = target.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    for name, definition in tables:
        if name in _LEFT_EMPTY:
            target.execute(f"DELETE FROM {name}")
        elif name == WORDS:
            target.executescript(f"DROP TABLE {name}; {definition}")


def _copy_rows(source: Connection, version: str, to: Path) -> None:
    """The migrations say which tables are Kolvir's, so another program's are never read."""
    engine = create_engine(URL.create("sqlite", database=str(to)), poolclass=NullPool)
    with engine.begin() as target:
        target.exec_driver_sql("PRAGMA synchronous=OFF")
        migrate(target, version)
        ours, skipped = MetaData(), (*_LEFT_EMPTY, VERSIONS, WORDS)
        ours.reflect(target, only=lambda name, _: not name.startswith(skipped))
        for table in ours.sorted_tables:
            at_once = 4 if table.name == schema.pictures.name else 200
            rows = source.execute(table.select().execution_options(yield_per=at_once))
            for batch in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in batch])
