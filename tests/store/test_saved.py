"""Campaigns saved by earlier versions open whole, and play on."""

import gzip
import io
import json
import re
from random import Random

import pytest

from kolvir.core.search import SearchTerms
from kolvir.store.database import FILE, Store
from kolvir.table.campaigns import Campaigns
from kolvir.table.referee import command_of
from kolvir.table.registry import shelves_of
from tests.monkey import Monkey
from tests.saving import SAVED, record
from tests.sitting import Sitting
from tests.surface import RELEASED
from tests.visiting import Visitor

EXPORTS = sorted(SAVED.glob("*/*.kolvir"))


def unpacked(export, suffix):
    return gzip.decompress(export.with_suffix(suffix).read_bytes())


def test_each_released_rulebook_has_one():
    records = (json.loads(file.read_text()) for file in RELEASED.glob("*.json"))
    released = {book for one in records for book in one["verbs"]}
    assert released and released <= {export.stem for export in EXPORTS}


@pytest.mark.parametrize("export", EXPORTS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_saved_export_opens(export, tmp_path):
    (table,) = Campaigns(Store.in_folder(tmp_path)).restore(io.BytesIO(export.read_bytes()))
    assert record(table) == json.loads(unpacked(export, ".json.gz"))


@pytest.mark.parametrize("export", EXPORTS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_saved_database_opens_and_plays_on(export, tmp_path):
    (tmp_path / FILE).write_bytes(unpacked(export, ".sqlite.gz"))
    game = Sitting(tmp_path, export.stem)
    assert record(game.table) == json.loads(unpacked(export, ".json.gz"))

    for seat in game.table.state.open_seats()[:2]:
        pages = Visitor(game, seat).crawl(
            skip=("/as/", "/print/", "_actor", "undo?", "builder", "_verb")
        )
        assert [url for url, answer in pages.items() if not answer.is_success] == []
    Monkey(game.book, Random(2)).play(game, 10)

    # Undo can bring back any value or command that was ever stored, so each must still be read.
    shelves = shelves_of(game.book)
    with game.campaigns.store.reading(game.table.campaign.id) as repo:
        for change in (c for entry in repo.every_entry() for c in entry.ruling.changes):
            if change.after:
                shelves[change.shelf].kind.model_validate_json(change.after)
        for intent in repo.every_intent():
            command_of(game.book, intent)


def test_a_saved_story_is_searched_before_and_after_it_is_indexed(tmp_path):
    export = SAVED / "1" / "diceless.kolvir"
    (tmp_path / FILE).write_bytes(unpacked(export, ".sqlite.gz"))
    game = Sitting(tmp_path, export.stem)
    table, gm = game.table, game.seat_object(game.seat())
    stories = json.loads(unpacked(export, ".json.gz"))["stories"]
    wanted = {
        who: [words for words in story if re.search(r"\bwar", words, re.IGNORECASE)]
        for who, story in stories.items()
    }
    assert len({tuple(lines) for lines in wanted.values() if lines}) > 1

    def found():
        terms = SearchTerms.typed("war")
        hits = {who: gm.seeing_as(who).search(terms)["Story"] for who in stories}
        return {who: [hit.words for hit in hits[who]] for who in stories}

    assert found() == wanted
    assert table.finder.index_some(table.state)
    while table.finder.index_some(table.state):
        pass
    assert found() == wanted
