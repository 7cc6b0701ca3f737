"""Bringing a database's tables up to date."""

import threading

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from kolvir.base.words import listed
from kolvir.store.errors import StoreError
from kolvir.store.schema import metadata

SCRIPTS = "kolvir.store:migrations"
VERSIONS = "alembic_version"
NEWER = "This was saved by a newer Kolvir, and has been left as it is. Upgrade Kolvir to open it."

_OWN_VERSIONS = "kolvir_version"
_FOREIGN = "This database belongs to another program, and has been left as it is."

# Alembic keeps the running migration in a global.
_one_at_a_time = threading.Lock()


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection, "version_table": _versions(connection)})
    config.set_main_option("script_location", SCRIPTS)
    return config


def _versions(connection: Connection) -> str:
    """Alembic's usual table, unless another program in a PostgreSQL schema had it first."""
    tables = inspect(connection).get_table_names()
    is_taken = _OWN_VERSIONS in tables or (VERSIONS in tables and "rulings" not in tables)
    return _OWN_VERSIONS if is_taken and connection.dialect.name == "postgresql" else VERSIONS


def version_of(connection: Connection, place: str) -> tuple[str | None, bool]:
    """The database's version, None if it is new, and whether that is the latest."""
    config = _config(connection)
    scripts = ScriptDirectory.from_config(config)
    options = {"version_table": config.attributes["version_table"]}
    versions = MigrationContext.configure(connection, opts=options).get_current_heads()
    known = {script.revision for script in scripts.walk_revisions()}
    version = next((one for one in versions if one in known), None)
    tables = set(inspect(connection).get_table_names())
    if versions and not version:
        raise StoreError(NEWER if "rulings" in tables else _FOREIGN, file=place)
    if not version and (taken := sorted(tables & metadata.tables.keys())):
        raise StoreError(f"{_FOREIGN} Kolvir needs the names {listed(taken)}.", file=place)
    return version, version == scripts.get_current_head()


def migrate(connection: Connection, to: str = "head") -> None:
    if connection.dialect.name == "postgresql":
        # Several servers may start at once on one empty database.
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(1970)")
    with _one_at_a_time:
        command.upgrade(_config(connection), to)
