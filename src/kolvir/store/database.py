"""The store: opens a database, brings its tables up to date, and hands out transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, select

from kolvir.store.ledger import Ledger
from kolvir.store.records import Campaign, new_token
from kolvir.store.schema import campaigns, host, seats

FILE = "kolvir.sqlite"


class Store:
    def __init__(self, url: str | URL) -> None:
        self._engine = _engine(make_url(url))
        with self._writing() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "kolvir.store:migrations")
            command.upgrade(config, "head")
            if connection.scalar(select(host.c.token)) is None:
                connection.execute(host.insert().values(id=1, token=new_token()))

    @classmethod
    def in_folder(cls, folder: Path) -> "Store":
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(URL.create("sqlite", database=str(folder / FILE)))

    def close(self) -> None:
        self._engine.dispose()

    def host_token(self) -> str:
        """The secret of the link that creates campaigns."""
        with self._reading() as connection:
            return str(connection.scalar(select(host.c.token)))

    def campaigns(self) -> list[Campaign]:
        with self._reading() as connection:
            rows = connection.execute(campaigns.select().order_by(campaigns.c.created))
            return [Campaign(r.id, r.title, r.rulebook, r.seed, r.created, r.demo) for r in rows]

    def seated(self, token: str) -> str | None:
        """The campaign that a link leads to."""
        with self._reading() as connection:
            found = connection.scalar(select(seats.c.campaign).where(seats.c.token == token))
            return None if found is None else str(found)

    @contextmanager
    def creating(self, campaign: Campaign) -> Iterator[Ledger]:
        with self._writing() as connection:
            connection.execute(campaigns.insert().values(**asdict(campaign), revision=0))
            yield Ledger(connection, campaign.id)

    @contextmanager
    def reading(self, campaign: str) -> Iterator[Ledger]:
        """Everything read within it is of one moment."""
        with self._reading() as connection:
            yield Ledger(connection, campaign)

    @contextmanager
    def writing(self, campaign: str) -> Iterator[Ledger]:
        """Everything written within it is on disk when it ends, or none of it is."""
        with self._writing() as connection:
            yield Ledger(connection, campaign)

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection


def _engine(url: URL) -> Engine:
    engine = create_engine(url)
    if url.get_backend_name() == "sqlite":
        event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: Any, _record: object) -> None:
    # The driver's own transactions leave out reads and schema changes, so we begin them.
    connection.isolation_level = None
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")
