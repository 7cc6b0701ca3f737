"""Imported by the process that servers are forked from, so that each starts with warm caches.

A cold server spends most of a second on imports, on building models and on compiling SQL.
"""

import gzip
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import uvicorn
from sqlalchemy.util import LRUCache
from starlette.testclient import TestClient

import kolvir.discord.connection  # noqa: F401
import tests.discord.wire  # noqa: F401
from kolvir.features.talk.commands import Narrate
from kolvir.store import database
from kolvir.table.campaigns import Campaigns
from kolvir.web import app
from tests.crashing.tables import WebTable
from tests.mail.posting import Post, two_players
from tests.saving import SAVED
from tests.sitting import Sitting

_DIALECT, _STATEMENTS = database.engine_for("sqlite:///unused").dialect, LRUCache(5000)
_engine_for, _create_api, _APIS = database.engine_for, app.create_api, []


def _engine_with_shared_statements(*args):
    engine = _engine_for(*args)
    engine.dialect = _DIALECT
    engine.update_execution_options(compiled_cache=_STATEMENTS)
    return engine


def _same_api(state):
    """FastAPI builds each route's models anew for each application."""
    _APIS[:] = _APIS or [_create_api(state)]
    _APIS[0].state = state
    return _APIS[0]


def _play(folder):
    with (
        WebTable(folder, None, Random(0)) as table,
        closing(database.Store.in_folder(folder / "data")) as store,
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


def _correspond(folder):
    with closing(database.Store.in_folder(folder)) as store:
        post = Post(two_players(lambda book: Sitting(folder, book, store=store))).with_players(1)
        post.game.gm(Narrate(words="It rains."))
        post.reply(post.letter(post.players[0]), "OOC: So it does.")


def _upgrade(folder):
    (folder / database.FILE).write_bytes(gzip.decompress((SAVED / "1/rgb.sqlite.gz").read_bytes()))
    database.Store.in_folder(folder).close()


database.engine_for, app.create_api = _engine_with_shared_statements, _same_api
for part in (_play, _correspond, _upgrade):
    with tempfile.TemporaryDirectory() as scratch:
        part(Path(scratch))
