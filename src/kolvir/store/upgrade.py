"""Bringing a database's tables up to date."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from kolvir.store.errors import StoreError
from kolvir.store.schema import metadata

SCRIPTS = "kolvir.store:migrations"
NEWER = "This was saved by a newer Kolvir, and has been left as it is. Upgrade Kolvir to open it."
_FOREIGN = "This database belongs to another program, and has been left as it is."


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config


def version_of(connection: Connection, place: str) -> tuple[str | None, bool]:
    """The database's version, None if it is new, and whether that is the latest."""
    scripts = ScriptDirectory.from_config(_config(connection))
    version = MigrationContext.configure(connection).get_current_revision()
    tables = set(inspect(connection).get_table_names())
    if version is None and tables & metadata.tables.keys():
        raise StoreError(_FOREIGN, file=place)
    if version and version not in {script.revision for script in scripts.walk_revisions()}:
        raise StoreError(NEWER if "rulings" in tables else _FOREIGN, file=place)
    return version, version == scripts.get_current_head()


def migrate(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        # Several servers may start at once on one empty database.
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(1970)")
    command.upgrade(_config(connection), "head")
