"""Each kind of trouble gets a clear message and harms nothing."""

import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from kolvir.cli import main
from kolvir.core import catalogue
from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import Narrate
from kolvir.store import upgrade
from kolvir.store.database import FILE, Store
from kolvir.store.errors import StoreError
from kolvir.table.campaigns import Campaigns
from tests.databases import free_port, unlike_the_schema
from tests.visiting import Visitor

BOTH = ["sqlite", "postgresql"]


@pytest.fixture
def game(sitting):
    game = sitting(catalogue.names()[0])
    game.gm(Narrate(words="Before."))
    return game


def story(store):
    return [told.words for told in Campaigns(store).tables()[0].story(EVERYONE)]


def alter(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize("kind", BOTH)
def test_the_migrations_build_the_schema(new_store, kind):
    with new_store(kind).engine.connect() as connection:
        assert unlike_the_schema(connection) == []


def test_a_full_disk_saves_nothing_and_play_goes_on_when_there_is_room(game):
    def fill(connection, _):
        connection.execute("PRAGMA max_page_count=1")

    engine = game.campaigns.store.engine
    event.listen(engine, "connect", fill)
    engine.dispose()
    long = Narrate(words="All roads lead to Amber. " * 700)
    answer = Visitor(game, game.seat()).send(long)
    assert (answer.status_code, "disk is full" in answer.json()["error"]) == (503, True)
    assert game.story(EVERYONE) == ["Before."]
    event.remove(engine, "connect", fill)
    engine.dispose()
    game.gm(long)
    assert story(game.campaigns.store) == [long.words, "Before."]


@pytest.mark.parametrize(
    ("options", "says"), [("timeout=0.05", "has locked"), ("mode=ro", "is read-only")]
)
def test_a_locked_or_read_only_database_can_still_be_read(game, options, says):
    file = game.folder / FILE
    store = Store(f"sqlite:///file:{file.as_posix()}?uri=true&{options}", game.folder)
    with closing(sqlite3.connect(file)) as other, closing(store):
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match=says):
            Campaigns(store).tables()[0].submit(None, Narrate(words="After."))
        assert story(store) == ["Before."]


def _scribble(file):
    content = bytearray(file.read_bytes())
    content[8192:20000] = b"\xff" * (20000 - 8192)
    file.write_bytes(content)


@pytest.mark.parametrize(
    ("harm", "says"),
    [
        (_scribble, "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:30_000]), "is damaged"),
        (lambda file: file.write_text("Dear diary, " * 100), "is damaged"),
        (lambda file: alter(file, "UPDATE alembic_version SET version_num='9999'"), "newer Kolvir"),
        (lambda file: alter(file, "DROP TABLE alembic_version"), "another program"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(game, capsys, harm, says):
    game.campaigns.store.close()
    file = game.folder / FILE
    harm(file)
    before = file.read_bytes()
    assert main(["serve", "--data", str(game.folder), "--port", "0", "--no-browser"]) == 2
    message = capsys.readouterr().err
    assert says in message and FILE in message
    assert file.read_bytes() == before


def test_a_port_in_use(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--data", str(tmp_path), "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path, capsys):
    url = f"postgresql://gm:unicorn@127.0.0.1:{free_port()}/amber"
    assert main(["links", "--data", str(tmp_path), "--database", url]) == 2
    message = capsys.readouterr().err
    assert "does not answer" in message and "unicorn" not in message


def _with_a_later_migration(tmp_path, monkeypatch, body):
    scripts = tmp_path / "migrations"
    shutil.copytree(Path(upgrade.__file__).with_name("migrations"), scripts)
    latest = max(file.name[:4] for file in (scripts / "versions").glob("*.py"))
    (scripts / "versions" / "later.py").write_text(
        f"from alembic import op\nrevision = 'later'\ndown_revision = '{latest}'\n"
        f"def upgrade():\n    op.execute('DELETE FROM events')\n    {body}\n"
    )
    monkeypatch.setattr(upgrade, "SCRIPTS", str(scripts))


@pytest.mark.parametrize("kind", BOTH)
def test_a_backup_is_made_before_a_migration(sitting, new_store, tmp_path, monkeypatch, kind):
    old = new_store(kind)
    sitting(catalogue.names()[0], store=old).gm(Narrate(words="Before."))
    _with_a_later_migration(tmp_path, monkeypatch, "pass")
    with closing(Store(old.engine.url, tmp_path)) as upgraded:
        assert story(upgraded) == []
    monkeypatch.undo()
    (backup,) = (tmp_path / "backups").iterdir()
    shutil.unpack_archive(backup, tmp_path / "again")
    with closing(Store.in_folder(tmp_path / "again")) as restored:
        assert story(restored) == ["Before."]


@pytest.mark.parametrize("kind", BOTH)
def test_a_migration_that_fails_changes_nothing(sitting, new_store, tmp_path, monkeypatch, kind):
    old = new_store(kind)
    sitting(catalogue.names()[0], store=old).gm(Narrate(words="Before."))
    _with_a_later_migration(tmp_path, monkeypatch, "1 / 0")
    with pytest.raises(ZeroDivisionError):
        Store(old.engine.url, tmp_path)
    assert story(old) == ["Before."]
