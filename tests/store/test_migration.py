"""A database of the first format, on SQLite and on PostgreSQL, keeps every seat's story."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine

from kolvir.features.talk.commands import Narrate
from kolvir.store import upgrade
from kolvir.store.database import FILE, Store
from kolvir.store.engines import engine_for
from tests.databases import unlike_the_schema
from tests.saving import SAVED, record
from tests.sitting import Sitting


def unpacked(book, suffix):
    return gzip.decompress((SAVED / "1" / f"{book}{suffix}").read_bytes())


def copied_to(url, file):
    """The first format's tables, made by its own migration, with that file's rows."""
    source, target, tables = create_engine(f"sqlite:///{file}"), engine_for(url), MetaData()
    with source.connect() as old, target.begin() as new:
        command.upgrade(upgrade._config(new), "0001")
        tables.reflect(new)
        for table in tables.sorted_tables:
            if table.name != "alembic_version":
                new.execute(table.insert(), [*map(dict, old.execute(table.select()).mappings())])
    source.dispose()
    target.dispose()
    return url


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("book", sorted(file.stem for file in SAVED.glob("1/*.kolvir")))
def test_stories_numbers_and_links_outlast_the_upgrade(book, database, request, tmp_path):
    file = tmp_path / FILE
    file.write_bytes(unpacked(book, ".sqlite.gz"))
    with closing(sqlite3.connect(file)) as old:
        links = old.execute("SELECT token, character, turn FROM seats WHERE role = 'player'")
        links = links.fetchall()
    if database == "sqlite":
        store = Store.in_folder(tmp_path)
    else:
        store = Store(copied_to(request.getfixturevalue("postgres").new_database(), file), tmp_path)
    with closing(store):
        game, saved = Sitting(tmp_path, book, store=store), json.loads(unpacked(book, ".json.gz"))
        assert record(game.table) == saved
        assert (store.backups / "before-upgrade-from-0001.zip").exists()
        with store.engine.connect() as connection:
            assert unlike_the_schema(connection) == []

        game.table.submit(game.seat(), Narrate(words="And on."))
        game.undo()
        for who, story in saved["stories"].items():
            events = game.table.stories.after(who, game.table.state, 0, 9999)
            assert [event.number for event in events] == list(range(1, len(story) + 3))
            assert events[-1].retracts == len(story) + 1
        seats = {(who, sends): game.campaigns.seat(token) for token, who, sends in links}
        open_ones = {key: seat for key, seat in seats.items() if seat}
        assert len(open_ones) == sum(bool(s.character) for s in game.table.state.open_seats()) > 0
        assert all((seat.audience, seat.sends) == key for key, seat in open_ones.items())
