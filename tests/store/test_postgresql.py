"""PostgreSQL's refusals are named, it shares a schema, and odd text fares as it does on SQLite."""

import io
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from kolvir.base.errors import Refused, Unusable
from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import Narrate
from kolvir.store import errors, upgrade
from kolvir.store.channels import ChannelStore
from kolvir.store.database import Store
from kolvir.store.engines import engine_for
from kolvir.table.campaigns import Campaigns
from kolvir.table.channels import Status
from tests.visiting import Visitor

PASSWORD = "unicorn"
ODD = ["a\0b", "a\ud800b"]


def run(url, statements):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statements)
        return cursor.description and cursor.fetchall()


@pytest.fixture(scope="module")
def guarded(postgres):
    """Its address, with one user who needs a password and one who needs TLS."""
    url = postgres.new_database()
    run(url, "CREATE USER guarded PASSWORD 'right'; CREATE USER secure")
    rules = "host all guarded all scram-sha-256", "hostnossl all secure all reject"
    rules += ("host all all 127.0.0.1/32 trust",)
    ((file,),) = run(url, "SHOW hba_file")
    Path(file).write_text("\n".join(rules) + "\n")
    run(url, "SELECT pg_reload_conf()")
    with pytest.raises(psycopg.OperationalError):
        while True:
            run(url.replace("kolvir@", "secure@"), "SELECT 1")
    return f"127.0.0.1:{postgres.port}"


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ("kolvir:{password}@{host}/missing", errors.NO_DATABASE),
        ("nobody:{password}@{host}/postgres", errors.NO_USER),
        ("guarded:{password}@{host}/postgres", errors.WRONG_PASSWORD),
        ("guarded@{host}/postgres?password={password}", errors.WRONG_PASSWORD),
        ("guarded@{host}/postgres", errors.NO_PASSWORD),
        ("kolvir:{password}@{host}/postgres?sslmode=require", errors.NO_TLS),
        ("secure:{password}@{host}/postgres", errors.NOT_ADMITTED),
        ("kolvir:{password}@{host}/postgres?sslmode=always", errors.BAD_OPTION),
        ("kolvir:{password}@{host}/postgres?ssl=true", errors.BAD_OPTION),
        ("kolvir:{password}@{host}/template0", errors.TURNED_AWAY),
        ("kol%00vir:{password}@{host}/postgres", "NUL"),
        ("kolvir:{password}@{host}/post\0gres", "NUL"),
        ("kolvir:a@{password}@{host}/postgres", "%40"),
    ],
    ids=lambda one: ascii(one)[:44],
)
def test_a_refusal_names_its_cause_and_no_password(guarded, tmp_path, address, says):
    with pytest.raises(Unusable) as raised:
        Store("postgresql://" + address.format(password=PASSWORD, host=guarded), tmp_path)
    assert says in str(raised.value) and PASSWORD not in str(raised.value)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_nul_or_half_a_character_fares_alike_on_both(sitting, new_store, kind):
    game = sitting("diceless", store=new_store(kind))
    campaigns, gm = game.campaigns, game.seat_object(game.seat())
    records = ChannelStore(campaigns.store, "post")
    for odd in ODD:
        with pytest.raises(Refused, match="NUL"):
            campaigns.start(odd, game.book)
        with pytest.raises(Refused, match="NUL"):
            campaigns.rename(game.table.campaign.id, odd)
        assert campaigns.store.campaign_of_link(odd) is game.table.intent(odd) is None
        assert game.table.changing("key", odd) == []
        game.table.add_gm(odd)
        records.put(Status(since=1), odd)
        assert records.get(Status, odd) == Status(since=1)
        for _ in range(2):
            gm.send(Narrate(words="Once."), key=odd)
    # As a channel hands on what it was sent.
    gm.send(Narrate(words=ODD[0]))
    (table,) = Campaigns(campaigns.store).tables()
    assert [told.words for told in table.story(EVERYONE)] == ["a\ufffdb", "Once.", "Once."]
    assert {seat.label for seat in table.state.open_seats()} == {"GM", "a\ufffdb", "Projector"}
    visitor = Visitor(game, game.seat())
    assert visitor.get("/page/find", q="a\0b").status_code == 200
    assert visitor.client.get("/join/a%00b").status_code == 403


def test_another_programs_tables_are_left_alone_and_out_of_backups(
    sitting, postgres, new_store, tmp_path
):
    url = postgres.new_database()
    run(
        url,
        "CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num;"
        "CREATE TABLE theirs (id serial, tags text[], at inet); INSERT INTO theirs DEFAULT VALUES",
    )
    Store(url, tmp_path).close()
    with closing(Store(url, tmp_path)) as store:
        game = sitting("diceless", store=store)
        game.gm(Narrate(words="Kept."))
        store.back_up(0)
    (backup,) = store.backups.iterdir()
    (table,) = Campaigns(new_store("sqlite")).restore(io.BytesIO(backup.read_bytes()))
    assert [told.words for told in table.story(EVERYONE)] == ["Kept."]
    assert run(url, "SELECT version_num, id FROM alembic_version, theirs") == [("ae1027a6acf", 1)]


def test_a_table_with_a_name_that_kolvir_needs_is_named_or_needs_a_schema(postgres, tmp_path):
    url = postgres.new_database()
    run(url, "CREATE TABLE events (theirs inet); CREATE SCHEMA amber")
    with pytest.raises(errors.StoreError, match=r"another program.* events"):
        Store(url, tmp_path)
    Store(f"{url}?options=-csearch_path=amber", tmp_path).close()

    engine = engine_for(url)
    with engine.begin() as connection:
        upgrade.migrate(connection, "0001")
    engine.dispose()
    with pytest.raises(errors.StoreError) as raised:
        Store(url, tmp_path)
    assert raised.value.cause == errors.NAME_TAKEN
