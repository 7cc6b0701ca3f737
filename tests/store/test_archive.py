"""Export and import."""

import gzip
import io
from random import Random

import pytest

from kolvir.base.errors import Unusable
from kolvir.cli import main
from kolvir.core import catalogue
from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import Narrate
from kolvir.table.campaigns import Campaigns
from tests.monkey import Monkey
from tests.visiting import Visitor


def every_page(game):
    """Links are new after an import, so the pages that show them are left out."""
    skip = ("/page/seat", "/as/", "/print/", "/export", "builder", "_actor", "undo?", "_verb")
    pages = {}
    for seat in game.table.state.open_seats()[:4]:
        pages |= {
            url: answer.content for url, answer in Visitor(game, seat).crawl(skip=skip).items()
        }
    return {url: page for url, page in pages.items() if b"/join/" not in page and "xlsx" not in url}


@pytest.mark.parametrize(
    ("book", "source", "target"),
    [
        (book, *kinds)
        for index, book in enumerate(catalogue.names())
        for kinds in [
            [("sqlite", "postgresql"), ("postgresql", "sqlite"), ("sqlite", "sqlite")][index % 3]
        ]
    ],
)
def test_an_import_gives_every_seat_the_same_pages(sitting, new_store, book, source, target):
    game = sitting(book, demo=True, store=new_store(source))
    Monkey(game.book, Random(7)).play(game, 40)
    store = new_store(target)
    Campaigns(store).restore(io.BytesIO(game.table.exported()))
    moved = sitting(book, store=store)
    assert every_page(moved) == every_page(game)
    assert moved.table.exported() == game.table.exported()
    moved.table.submit(None, Narrate(words="And on."))
    assert moved.story(EVERYONE)[-1] == "And on."


@pytest.fixture
def game(sitting):
    return sitting(catalogue.names()[0], demo=True)


def test_an_export_holds_no_link(game):
    content = gzip.decompress(game.table.exported()).decode()
    tokens = [seat.token for seat in game.table.state.seats.values()]
    assert [
        token for token in [*tokens, game.campaigns.store.host_token()] if token in content
    ] == []


def test_importing_beside_the_original_replaces_nothing(game):
    (copy,) = game.campaigns.restore(io.BytesIO(game.table.exported()))
    copy.submit(None, Narrate(words="Only here."))
    assert copy.campaign.title == f"{game.table.campaign.title} (imported)"
    assert "Only here." not in game.story(EVERYONE)
    assert game.campaigns.seat(game.seat().token).campaign_id == game.table.campaign.id


def _edited(old, new):
    return lambda content: gzip.compress(gzip.decompress(content).replace(old, new, 1))


@pytest.mark.parametrize(
    ("harm", "says"),
    [
        (lambda content: content[:-20], "damaged"),
        (lambda content: content[:500] + b"!!!!" + content[504:], "damaged"),
        (lambda content: b"name: Ansel", "not a Kolvir export"),
        (lambda content: b"", "not a Kolvir export"),
        (_edited(b'"number":2', b'"number":9'), "damaged"),
        (_edited(b'"role":"gm"', b'"role":"king"'), "line 3"),
        (_edited(b'{"kolvir":2}', b'{"kolvir":3}'), "newer Kolvir"),
    ],
)
def test_a_bad_export_imports_nothing(game, new_store, harm, says):
    store = new_store("sqlite")
    with pytest.raises(Unusable, match=says):
        Campaigns(store).restore(io.BytesIO(harm(game.table.exported())))
    assert store.campaigns() == []


def test_export_import_and_links_from_the_command_line(game, tmp_path, capsys):
    here, file = ["--data", str(game.folder)], str(tmp_path / "amber.kolvir")
    assert main(["links", *here]) == 0
    assert f"GM: http://127.0.0.1:1970/join/{game.seat().token}" in capsys.readouterr().out
    assert main(["export", "--out", file, *here]) == 0
    assert main(["export", "--out", file, *here]) == 2
    assert main(["import", file, "--data", str(tmp_path / "new")]) == 0
    assert f"{game.table.campaign.title}\nGM: http" in capsys.readouterr().out
    old = game.seat().token
    assert main(["links", "--renew", *here]) == 0
    assert game.campaigns.seat(old) is None


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_backup_can_be_imported(sitting, new_store, kind):
    game = sitting(catalogue.names()[0], store=new_store(kind))
    game.gm(Narrate(words="Kept."))
    game.campaigns.store.back_up(game.now)
    (backup,) = game.campaigns.store.backups.iterdir()
    (table,) = Campaigns(new_store("sqlite")).restore(io.BytesIO(backup.read_bytes()))
    assert [told.words for told in table.story(EVERYONE)] == ["Kept."]


def test_a_campaign_whose_rulebook_is_missing_does_not_stop_the_others(game, tmp_path, capsys):
    file, here = tmp_path / "other.kolvir", ["--data", str(game.folder)]
    ours = b'"rulebook":"%s"' % game.book.name.encode()
    file.write_bytes(_edited(ours, b'"rulebook":"tarot"')(game.table.exported()))
    assert main(["import", str(file), *here]) == 0
    assert "until its rulebook is installed" in capsys.readouterr().out
    assert main(["links", *here]) == 0
    assert game.seat().token in capsys.readouterr().out


def test_each_of_two_campaigns_with_one_name_can_be_exported(game, tmp_path):
    title, file = game.table.campaign.title, tmp_path / "amber.kolvir"
    game.now += 1
    second = game.campaigns.create(title, game.book)
    options = ["--out", str(file), "--replace", "--data", str(game.folder)]
    assert main(["export", *options]) == 2
    for name, table in ((title, game.table), (f"{title} (2)", second)):
        assert main(["export", name, *options]) == 0
        assert file.read_bytes() == table.exported()


@pytest.mark.parametrize("batch", [1, 7])
def test_an_import_of_many_batches_is_whole(game, new_store, monkeypatch, batch):
    monkeypatch.setattr("kolvir.store.restore._BATCH", batch)
    (copy,) = Campaigns(new_store("sqlite")).restore(io.BytesIO(game.table.exported()))
    assert copy.exported() == game.table.exported()
    assert sorted(copy.state.truth.each()) == sorted(game.truth.each())
