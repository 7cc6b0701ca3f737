"""Campaigns saved by earlier versions open whole, and play on."""

import gzip
import io
import json
import re
import shutil
from itertools import count
from random import Random

import pytest

from kolvir.core.search import SearchTerms
from kolvir.features.talk.speech import Say
from kolvir.store.archive import FORMAT
from kolvir.store.database import FILE
from kolvir.table.campaigns import Campaigns
from kolvir.table.referee import command_of
from kolvir.table.registry import shelves_of
from tests.monkey import Monkey
from tests.saving import SAVED, record, seen_by_each_seat
from tests.shortcuts import quick_store
from tests.sitting import Sitting
from tests.surface import RELEASED
from tests.visiting import Visitor

EXPORTS = sorted(SAVED.glob("*/*.kolvir"))
BACKUPS = sorted(SAVED.glob("*/*.zip"))
READERS = {
    "Who left the lamp lit?": {"Ada", "Bran", "Cass"},
    "Watch her hands.": {"Ada", "Bran"},
    "Meet me in Rebma.": {"Bran", "Cass"},
    "I pocket the key.": {"Cass"},
    "Quite alone.": {"Ada", "Bran"},
    "It lies in Tir-na Nog'th.": {"Ada"},
    "It was melted down.": {"Bran"},
    "Nine steps go down.": {"Ada"},
    "Bring a rope.": {"Ada"},
    "Brand sleeps here.": set(),
    "Follow the coast": {"Bran"},
    "Osric": {"Cass"},
    "Finndo": set(),
    "Dybele": set(),
    "I trust none of them.": {"Ada"},
    "With what fire?": {"Bran"},
    "It opens on darkness.": set(),
    "I know your face.": set(),
}
"""Words from the last evening in `tests/saving.py`, and who has them besides the GM."""


def named(file):
    return f"{file.parent.name}/{file.name}"


def unpacked(export, suffix):
    return gzip.decompress(export.with_suffix(suffix).read_bytes())


def seen_in(file):
    """Empty for format 1, which had no talk, pages or pictures."""
    return {} if file.parent.name == "1" else json.loads(unpacked(file, ".seen.json.gz"))


def resumed(game):
    # A key that was used before the saving would count as a second tap, and do nothing.
    game._keys = (f"resumed-{number}" for number in count())
    return game


def opened(file, folder):
    """The database that was saved beside that file."""
    (folder / FILE).write_bytes(unpacked(file, ".sqlite.gz"))
    return resumed(Sitting(folder, file.stem))


def imported(file, folder):
    store = quick_store(folder)
    Campaigns(store).restore(io.BytesIO(file.read_bytes()))
    return resumed(Sitting(folder, file.stem, store=store))


def assert_whole(table, file):
    assert record(table) == json.loads(unpacked(file, ".json.gz"))
    if seen := seen_in(file):
        assert seen_by_each_seat(table, seen["pictures"]) == seen["seats"]


def test_each_released_rulebook_has_one():
    records = (json.loads(file.read_text()) for file in RELEASED.glob("*.json"))
    released = {book for one in records for book in one["verbs"]}
    assert released and released <= {export.stem for export in EXPORTS}


def test_the_present_format_has_been_saved():
    assert {file.stem for file in SAVED.glob(f"{FORMAT}/*.kolvir")} >= {e.stem for e in EXPORTS}


@pytest.mark.parametrize("file", [*EXPORTS, *BACKUPS], ids=named)
def test_a_saved_export_or_backup_imports_whole_with_new_links(file, tmp_path):
    game = imported(file, tmp_path)
    assert_whole(game.table, file)
    for seat in game.table.state.open_seats():
        assert game.campaigns.seat(seat.token).id == seat.id
    assert not any(map(game.campaigns.seat, seen_in(file).get("links", {}).values()))


@pytest.mark.parametrize("file", BACKUPS, ids=named)
def test_a_saved_database_and_an_unzipped_backup_keep_their_links(file, tmp_path):
    shutil.unpack_archive(file, tmp_path / "backup")
    for game in (opened(file, tmp_path), Sitting(tmp_path / "backup", file.stem)):
        assert_whole(game.table, file)
        links = seen_in(file)["links"]
        assert [game.campaigns.seat(token).name for token in links.values()] == list(links)


@pytest.mark.parametrize("export", EXPORTS, ids=named)
def test_each_saved_draft_can_be_accepted(export, tmp_path):
    table = opened(export, tmp_path).table
    for intent in table.state.waiting:
        draft = table.drafts()[intent.key]
        if not draft.is_overtaken:
            assert draft.fault is None
            table.approve(intent.key, draft.digest)
            assert table.intent(intent.key).state == "ruled"


@pytest.mark.parametrize("export", sorted(SAVED.glob("2/*.kolvir")), ids=named)
def test_the_last_evening_is_known_to_the_right_seats_and_goes_on(export, tmp_path):
    game = imported(export, tmp_path)
    table, pictures = game.table, seen_in(export)["pictures"]

    def readers(*wanted):
        seats = seen_by_each_seat(table, pictures)
        del seats["GM"]
        return {
            words: {name for name, seen in seats.items() if words in json.dumps(seen)}
            for words in wanted
        }

    assert readers(*READERS) == READERS
    seats = seen_in(export)["seats"]
    (line,) = (one for one in seats["Ada"]["events"] if one["words"] == "Not I, stranger.")
    assert (line["speaker"], line["by"]) == ("A veiled lady", "")
    assert seats["Bran"]["portraits"]["Ada"] in seats["Bran"]["pictures"]
    chart = seats["GM"]["portraits"]["A sea chart"]
    assert [name for name, seen in seats.items() if chart in seen["pictures"]] == ["GM", "Bran"]
    assert [one["lived"] for one in seats["Cass"]["reckoning"].values()] == [3 * 24 * 60]

    assert len(table.state.waiting) == 3
    for intent in table.state.waiting:
        table.approve(intent.key, table.drafts()[intent.key].digest)
    game.act(game.view().named("Ada"), Say(words="Still there?"))
    after = {
        "It opens on darkness.": {"Cass"},
        "I know your face.": {"Ada", "Cass"},
        "Still there?": {"Ada", "Bran"},
    }
    assert readers(*after) == after


@pytest.mark.parametrize("export", EXPORTS, ids=named)
def test_a_saved_database_opens_and_plays_on(export, tmp_path):
    game = opened(export, tmp_path)
    assert_whole(game.table, export)

    gm, *_, newest_player, _ = game.table.state.open_seats()
    for seat in (gm, newest_player):
        pages = Visitor(game, seat).crawl(
            skip=("/as/", "/print/", "_actor", "undo?", "builder", "_verb")
        )
        assert [url for url, answer in pages.items() if not answer.is_success] == []
    rulings = game.table.state.latest
    Monkey(game.book, Random(2)).play(game, 10)
    assert game.table.state.latest > rulings

    # Undo can bring back any value or command that was ever stored, so each must still be read.
    shelves = shelves_of(game.book)
    with game.campaigns.store.reading(game.table.campaign.id) as repo:
        for change in (c for entry in repo.every_entry() for c in entry.ruling.changes):
            if change.after:
                shelves[change.shelf].kind.model_validate_json(change.after)
        for intent in repo.every_intent():
            if intent.verb:  # A receipt has none.
                command_of(game.book, intent)


def test_a_saved_story_is_searched_before_and_after_it_is_indexed(tmp_path):
    export = SAVED / "1" / "diceless.kolvir"
    game = opened(export, tmp_path)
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
