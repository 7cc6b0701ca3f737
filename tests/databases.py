"""A real PostgreSQL on loopback, started for the tests and stopped after them."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from kolvir.store.database import Store
from kolvir.store.schema import metadata
from kolvir.store.text_index import WORDS
from tests.browsing import missing


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def unlike_the_schema(connection):
    """The table of words is each database's own kind, which the schema leaves out."""
    options = {"include_name": lambda name, *_: not (name or "").startswith(WORDS)}
    return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)


class Postgres:
    def __init__(self, programs):
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="kolvir-postgres-"))
        self._names = (f"campaigns_{number}" for number in itertools.count())
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "kolvir", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\n")
            settings.write("unix_socket_directories=''\n")
        self.start()

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", self._folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "fast")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self):
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://kolvir@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )


def started_postgres():
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    initdb = next(filter(None, found), None)
    if not initdb:
        missing("PostgreSQL", "Install it, and put its `initdb` on the PATH.")
    return Postgres(Path(initdb).resolve().parent)


@pytest.fixture(scope="session")
def postgres():
    server = started_postgres()
    yield server
    server.remove()


@pytest.fixture
def new_store(request, tmp_path_factory):
    """Opens an empty store on `sqlite` or `postgresql`."""
    stores = []

    def open_store(kind):
        folder = tmp_path_factory.mktemp("store")
        if kind == "sqlite":
            stores.append(Store.in_folder(folder))
        else:
            stores.append(Store(request.getfixturevalue("postgres").new_database(), folder))
        return stores[-1]

    yield open_store
    for store in stores:
        store.close()
