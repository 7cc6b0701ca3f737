"""Search of the story and the log gives the same with no index, part of one, and all of it."""

from io import BytesIO
from random import Random

import pytest
from sqlalchemy import text

from kolvir.core.search import Hit, SearchTerms, matching
from kolvir.core.search_index import indexed
from kolvir.core.time import PLACES
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.talk.commands import Narrate
from kolvir.store.events import EventStore
from kolvir.table.seat import Seat
from tests.sitting import Sitting

LINES = [
    "Gérard’s arm, the UNICORN_grove.",
    "A half-brother of Gerard rode by.",
    "我们去安珀城堡 AND 'x':* \"near\" Straße",
    f"Привет {'long' * 700}",
]
FINDS = {
    "gerard": [0, 1],
    "GERARD'S": [0],
    "g": [0, 1],
    "grove uni": [0],
    "brother": [1],
    '"rode by"': [1],
    "“Gerard, (brother)?”": [1],
    "half-b": [1],
    "安珀": [2],
    "堡": [2],
    "安城": [],
    "strasse and": [2],
    "'x':* \"near": [2],
    "ПРИВ longlonglonglonglonglonglonglong": [3],
    "arm OR rode": [],
    "corn": [],
    "* \\ ( \0": [],
}


@pytest.fixture(params=["sqlite", "postgresql"])
def game(request, new_store, tmp_path):
    game = Sitting(tmp_path, "fudge", store=new_store(request.param))
    for name in ("Ada", "Bram"):
        sheet = game.book.npc(name, game.book.npc_number.usual, game.book.settings())
        setattr(game, name.lower(), game.add(sheet))
    return game


def index(table):
    while table.finder.index_some(table.state):
        pass


def hits(table, audience, words, heading="Story"):
    gm = Seat(table, table.state.open_seats()[0])
    seat = gm if audience == TRUTH else gm.seeing_as(audience)
    return list(seat.search(SearchTerms.typed(words))[heading])


def test_words_are_found_by_their_beginnings_with_or_without_the_index(game):
    for line in LINES:
        game.gm(Narrate(words=line, to=(game.ada,)))
    for _ in ("before", "after"):
        for typed, numbers in FINDS.items():
            found = [hit.words for hit in hits(game.table, game.ada, typed)]
            assert [one for one in found if one in LINES] == [LINES[n] for n in numbers[::-1]]
        assert len(hits(game.table, TRUTH, "unicorn", "Log")) == 1
        assert not hits(game.table, game.bram, "unicorn")
        index(game.table)


def test_each_seat_finds_just_what_stands_in_its_story_and_where(game):
    random, table = Random(1), game.table
    for number in range(45):
        to = random.choice([(), (game.ada,), (game.ada,), (game.ada, game.bram)])
        game.gm(Narrate(words=f"Rain {number}.", to=to))
        if number % 4 == 1:
            index(table)
        if number % 3 == 1:
            game.undo()
    (copy,) = game.campaigns.restore(BytesIO(table.exported()))
    index(copy)
    for one in (table, copy):
        for who in (game.ada, game.bram, EVERYONE):
            story = [event.words for event in one.story(who, None)]
            wanted = [(words, story.index(words)) for words in story if "Rain" in words]
            assert [(hit.words, hit.query["skip"]) for hit in hits(one, who, "rain")] == wanted
        assert len(hits(one, TRUTH, "rain", "Log")) == 30


def test_a_corrected_line_is_found_by_its_new_words_alone(game):
    seat = game.seat_object(game.seat(game.ada))
    seat.send(seat.command("say")(words="A unicorn."))
    index(game.table)
    seat.send(seat.command("correct-line")(line=seat.last_event, words="A manticore."))
    for _ in ("before", "after"):
        for who, heading in ((game.ada, "Story"), (TRUTH, "Talk")):
            assert not hits(game.table, who, "unicorn", heading)
            assert len(hits(game.table, who, "ada manticore", heading)) == 1
        index(game.table)


def test_a_search_reads_only_the_lines_that_the_index_finds(game, monkeypatch):
    for words, to in [
        ("A unicorn.", game.bram),
        *[("A unicorn.", game.ada), ("Rain.", game.bram)] * 9,
    ]:
        game.gm(Narrate(words=words, to=(to,)))
    index(game.table)
    read, among = [], EventStore.among
    monkeypatch.setattr(EventStore, "among", lambda *all: read.extend(all[2]) or among(*all))
    assert len(hits(game.table, game.bram, "unicorn")) == len(read) == 1


def test_a_deleted_campaign_s_words_leave_the_index_and_the_others_are_still_found(game):
    game.gm(Narrate(words="Rain."))
    (kept,) = game.campaigns.restore(BytesIO(game.table.exported()))
    game.gm(Narrate(words="A unicorn."))
    index(game.table)
    index(kept)
    store = game.campaigns.store
    match = "search_words MATCH" if store.is_file else "words @@"
    query = text(f"SELECT count(*) FROM search_words WHERE {match} 'unicorn'")
    with store.read_transaction() as connection:
        assert connection.scalar(query) == 2
    game.campaigns.delete(game.table.campaign.id)
    for _ in ("before", "after"):
        with store.read_transaction() as connection:
            assert connection.scalar(query) == 0
        assert len(hits(kept, EVERYONE, "rain")) == 1
        index(kept)


def test_indexed_facts_come_in_the_order_of_a_plain_search(sitting):
    random = Random(2)
    words = ["Amber", "ambush", "Rebma", "chamber", "road", "Éric"]
    every = [
        Hit(" ".join(random.sample(words, 2)), random.choice(words), f"{n}") for n in range(150)
    ]
    search, view = indexed(PLACES)(lambda _: every), sitting("fudge").table.gm_view()
    for typed in ("amb", "amber road", "r", "eric mb", "zz"):
        terms = SearchTerms.typed(typed)
        assert list(search(view, terms)) == list(matching(every, terms))
