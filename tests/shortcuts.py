"""Setting up that thousands of tests would each repeat, done once for a process."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from sqlalchemy import event
from starlette.routing import Mount

from kolvir.core import catalogue
from kolvir.store.database import FILE, Store
from kolvir.web.templating import environment

_STATEMENTS = {}
_ROUTES = {}


@cache
def scratch():
    folder = Path(tempfile.mkdtemp(prefix="kolvir-tests-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def share_templates():
    """Each book's environment, in each worker and server, would compile the templates again."""
    folder = os.environ.setdefault("KOLVIR_TEST_TEMPLATES", str(scratch()))
    for jinja in (environment(), *map(environment, catalogue.rulebooks())):
        jinja.bytecode_cache = FileSystemBytecodeCache(folder)


def share_routes(app, mounted_at=""):
    """FastAPI analyses each application's routes again, though they hold nothing of it."""
    for place, route in enumerate(app.routes):
        if isinstance(route, Mount):
            share_routes(route.app, route.path)
        else:
            app.routes[place] = _ROUTES.setdefault((mounted_at, place), route)
    return app


@cache
def _blank():
    store = Store.in_folder(scratch())
    store.close()
    return store


class _CopyOfBlank(Store):
    def _prepare(self):
        """The blank has been checked and migrated."""


def quick_store(folder):
    """A real store that skips the migrations, and never waits for the disk."""
    if (folder / FILE).exists():
        store = Store.in_folder(folder)
        store.close()
    else:
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(_blank().place, folder / FILE)
        store = _CopyOfBlank.in_folder(folder)
    event.listen(store.engine, "connect", lambda db, _: db.execute("PRAGMA synchronous=OFF"))
    # A compiled statement is kept under its dialect, so engines share both or neither.
    store.engine.dialect = _blank().engine.dialect
    store.engine.update_execution_options(compiled_cache=_STATEMENTS)
    return store
