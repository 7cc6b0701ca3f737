"""Connecting to SQLite or PostgreSQL."""

import re
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from kolvir.base.errors import Unusable
from kolvir.base.extras import install_command

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
"""PostgreSQL's text cannot hold a NUL, and neither database's half of a surrogate pair."""


def engine_for(address: str | URL) -> Engine:
    engine = _engine(address)
    event.listen(engine, "before_cursor_execute", _replace_unstorable, retval=True)
    return engine


def _engine(address: str | URL) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("")
    if any("\0" in str(part) for part in (*url[:-1], *url.query.values())):
        raise Unusable("The database’s address holds a NUL character (%00). Take it out.")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return _postgresql(url)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise Unusable("A database is given as postgresql://user@host/name, or sqlite:///file.")
    engine = create_engine(url, max_overflow=-1, hide_parameters=True)
    event.listen(engine, "connect", _make_durable)
    return engine


def _postgresql(url: URL) -> Engine:
    if "@" in (url.host or ""):
        # The rest of the password has been read as the host, which other errors would quote.
        raise Unusable("In the database’s address, write an @ in the password as %40.")
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            max_overflow=35,
            hide_parameters=True,
            # A connection from before the database restarted is found out and replaced.
            pool_pre_ping=True,
            connect_args={"connect_timeout": 5},
        )
    except ImportError:
        raise Unusable(
            f"PostgreSQL needs an extra. In Kolvir's folder, run: {install_command('postgresql')}"
        ) from None


def _replace_unstorable(
    _connection: object, _cursor: object, statement: str, values: object, *_: object
) -> tuple[str, object]:
    """Makes both databases store, and look for, the same text."""
    return statement, _storable(values)


def _storable(value: object) -> object:
    if isinstance(value, str):
        is_plain = value.isascii() and "\0" not in value
        return value if is_plain else UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value)
    if isinstance(value, dict):
        return {name: _storable(one) for name, one in value.items()}
    return type(value)(map(_storable, value)) if isinstance(value, list | tuple) else value


def _make_durable(connection: Any, _record: object) -> None:
    # The driver's own transactions leave out reads and schema changes, so we begin them.
    connection.isolation_level = None
    # A replaced password must not linger in a free page, which a backup would copy.
    for setting in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")
