"""Imported by the process that servers are forked from, so that each starts with warm caches.

A cold server spends most of a second on imports, on building models and on compiling SQL.
"""

import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import uvicorn
from sqlalchemy.util import LRUCache
from starlette.testclient import TestClient

import tests.crashing.channels  # noqa: F401
from kolvir.store import database
from kolvir.table.campaigns import Campaigns
from kolvir.web import app
from tests.crashing.tables import WebTable

_DIALECT, _STATEMENTS = database.engine_for("sqlite:///unused").dialect, LRUCache(5000)
_engine_for, _create_api, _APIS = database.engine_for, app.create_api, []


def engine_for(*args):
    engine = _engine_for(*args)
    engine.dialect = _DIALECT
    engine.update_execution_options(compiled_cache=_STATEMENTS)
    return engine


def create_api(state):
    """FastAPI builds each route's models anew for each application."""
    _APIS[:] = _APIS or [_create_api(state)]
    _APIS[0].state = state
    return _APIS[0]


database.engine_for, app.create_api = engine_for, create_api
with (
    tempfile.TemporaryDirectory() as folder,
    WebTable(Path(folder), None, Random(0)) as table,
    closing(database.Store.in_folder(Path(folder, "data"))) as store,
):
    web = app.create_app(Campaigns(store), "http://127.0.0.1")
    uvicorn.Config(web, log_config=None).load()
    with TestClient(web, "http://127.0.0.1/api/v1/") as client:
        gm, player, _ = table.writers
        gm.client = player.client = client
        for kind in ["picture", *["ruling"] * 12]:
            gm.write(kind)
        for kind in ["line", "line", "whisper", "correction"] * 2:
            player.write(kind)
