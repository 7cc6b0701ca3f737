"""What a channel such as Discord or e-mail keeps: its setup, its records, and its turn to run."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager

from pydantic import ConfigDict
from sqlalchemy import ColumnElement, Connection, func, select
from sqlalchemy.exc import DBAPIError

from kolvir.core.values import V, Value
from kolvir.store.database import Store
from kolvir.store.errors import StoreError, explained
from kolvir.store.schema import channel_records, channel_setups

SILENCE = 20
"""Seconds without a sign of life, after which PostgreSQL gives a server's turn to another."""

_REPLACED = "Another server has taken this channel over."


class Setup(Value):
    """A channel's settings. They hold a token or a password, so no error or log quotes them."""

    model_config = ConfigDict(hide_input_in_errors=True)

    def __repr_args__(self) -> tuple[()]:
        return ()


class ChannelStore:
    """One channel's rows. Each call is a transaction of its own."""

    def __init__(self, store: Store, channel: str) -> None:
        self._store = store
        self._channel = channel
        self._has_turn: Callable[[], bool] | None = None

    def setup(self, kind: type[V]) -> V | None:
        query = select(channel_setups.c.value).where(channel_setups.c.channel == self._channel)
        with self._store.read_transaction() as connection:
            json = connection.scalar(query)
        return None if json is None else kind.model_validate_json(json)

    def set_up(self, setup: Setup | None) -> None:
        """Stores its settings, or with None switches the channel off. Its records stay."""
        with self._store.write_transaction() as connection:
            connection.execute(
                channel_setups.delete().where(channel_setups.c.channel == self._channel)
            )
            if setup:
                row = {"channel": self._channel, "value": setup.model_dump_json()}
                connection.execute(channel_setups.insert(), row)

    def get(self, kind: type[V], key: str = "") -> V | None:
        """One record. Its class's name and fields are stored, so they must not be renamed."""
        return next(iter(self._read(kind, channel_records.c.key == key).values()), None)

    def all(self, kind: type[V]) -> dict[str, V]:
        return self._read(kind)

    def campaigns(self) -> list[str]:
        """The ids of the campaigns of which this channel has any record."""
        campaign = channel_records.c.campaign
        query = (
            select(campaign)
            .distinct()
            .where(channel_records.c.channel == self._channel, campaign != "")
        )
        with self._store.read_transaction() as connection:
            return list(connection.scalars(query))

    def put(self, value: Value, key: str = "", campaign: str = "") -> None:
        """Stores a record. One that names a `campaign` is deleted with that campaign."""
        self.save({(type(value), key): value}, campaign)

    def remove(self, kind: type[Value], key: str = "") -> None:
        self.save({(kind, key): None})

    def save(
        self, changes: Mapping[tuple[type[Value], str], Value | None], campaign: str = ""
    ) -> None:
        """Several records, by kind and key, of which all are written or none."""
        with self._store.write_transaction() as connection:
            self._refuse_if_replaced(connection)
            for (kind, key), value in changes.items():
                connection.execute(
                    channel_records.delete().where(self._of(kind), channel_records.c.key == key)
                )
                if value is not None:
                    row = {"channel": self._channel, "kind": kind.__name__, "key": key}
                    row |= {"campaign": campaign, "value": value.model_dump_json()}
                    connection.execute(channel_records.insert(), row)

    @contextmanager
    def turn(self) -> Iterator[Callable[[], bool]]:
        """Gives a function that takes this channel's one turn, or says whether it still has it.

        Call that every few seconds. The turn ends with its process.
        """
        one_at_a_time = threading.Lock()
        with (
            explained(self._store.place),
            self._file_lock() if self._store.is_file else self._advisory_lock() as ask,
        ):

            def has_turn() -> bool:
                with one_at_a_time:
                    return ask()

            self._has_turn = has_turn
            try:
                yield has_turn
            finally:
                self._has_turn = None

    def _refuse_if_replaced(self, connection: Connection) -> None:
        """A server that wakes must not put its old place in the events over its successor's."""
        if self._store.is_file or not self._has_turn or self._has_turn():
            return
        if not connection.scalar(select(func.pg_try_advisory_xact_lock(self._lock_name))):
            raise StoreError(_REPLACED)

    @property
    def _lock_name(self) -> ColumnElement[int]:
        return func.hashtext(func.current_schema() + f"/{self._channel}")

    @contextmanager
    def _file_lock(self) -> Iterator[Callable[[], bool]]:
        # An empty database is a lock that works alike on every system.
        file = f"{self._store.place}.{self._channel}-lock"
        with closing(sqlite3.connect(file, timeout=0, check_same_thread=False)) as lock:

            def has_turn() -> bool:
                try:
                    return lock.in_transaction or bool(lock.execute("BEGIN IMMEDIATE"))
                except sqlite3.OperationalError:
                    return False

            yield has_turn

    @contextmanager
    def _advisory_lock(self) -> Iterator[Callable[[], bool]]:
        with self._store.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as lock:
            lock.detach()
            lock.exec_driver_sql(f"SET idle_session_timeout = '{SILENCE}s'")

            def has_turn() -> bool:
                try:
                    return not lock.invalidated and bool(
                        lock.scalar(select(func.pg_try_advisory_lock(self._lock_name)))
                    )
                except DBAPIError:
                    return False

            yield has_turn

    def _of(self, kind: type[Value]) -> ColumnElement[bool]:
        return (channel_records.c.channel == self._channel) & (
            channel_records.c.kind == kind.__name__
        )

    def _read(self, kind: type[V], *where: ColumnElement[bool]) -> dict[str, V]:
        query = select(channel_records.c.key, channel_records.c.value).where(self._of(kind), *where)
        with self._store.read_transaction() as connection:
            rows = connection.execute(query.order_by(channel_records.c.key))
            return {key: kind.model_validate_json(json) for key, json in rows}
