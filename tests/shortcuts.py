"""Setting up that thousands of tests would each repeat, done once for a process."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from sqlalchemy import event

from kolvir.core import catalogue
from kolvir.store.database import FILE, Store
from kolvir.web.templating import environment

_STATEMENTS = {}


@cache
def scratch():
    folder = Path(tempfile.mkdtemp(prefix="kolvir-tests-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def share_templates(folder):
    """Each book's environment, in each server, would compile the shared templates again."""
    for jinja in (environment(), *map(environment, catalogue.rulebooks())):
        jinja.bytecode_cache = FileSystemBytecodeCache(str(folder))


@cache
def _blank():
    store = Store.in_folder(scratch())
    store.close()
    return store


def quick_store(folder):
    """A real store that skips the migrations, and never waits for the disk."""
    if not (folder / FILE).exists():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(_blank().place, folder / FILE)
    store = Store.in_folder(folder)
    store.close()
    event.listen(store.engine, "connect", lambda db, _: db.execute("PRAGMA synchronous=OFF"))
    # A compiled statement is kept under its dialect, so engines share both or neither.
    store.engine.dialect = _blank().engine.dialect
    store.engine.update_execution_options(compiled_cache=_STATEMENTS)
    return store
