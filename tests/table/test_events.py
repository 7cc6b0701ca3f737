"""Each seat's events: a list that only grows, numbered for that seat alone."""

from io import BytesIO
from random import Random

import pytest

from kolvir.core import catalogue
from kolvir.core.rulings import Speech
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.talk.commands import Narrate, NoteToGm
from kolvir.table import state, story
from tests.sitting import Sitting

BOOK = catalogue.names()[0]


def listed(game, audience, after=0, limit=10_000):
    events = game.table.stories.after(audience, game.table.state, after, limit)
    return [(event.number, event.kind, event.words, event.retracts) for event in events]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_every_list_is_what_its_seat_would_have_noted_down(new_store, database, monkeypatch):
    # So small that memory, the database and the join between them are all read.
    for module in (state, story):
        monkeypatch.setattr(module, "REMEMBERED", 7)
    store, random = new_store(database), Random(3)
    game = Sitting(None, BOOK, store=store)
    ada, bram = (game.add(sheet) for sheet in game.book.demo().players[:2])
    other_server = Sitting(None, BOOK, store=store)
    noted = {who: [list(e) for e in listed(game, who)] for who in (ada, bram, EVERYONE, TRUTH)}
    standing = []
    for step in range(70):
        if standing and random.random() < 0.2:
            game.undo()
            for who, number in standing.pop().items():
                noted[who][number - 1][2] = ""
                noted[who].append([len(noted[who]) + 1, "retracted", "", number])
        else:
            to = random.choice([(), (), (ada,), (bram,), (ada, bram)])
            game.gm(Narrate(words=f"Step {step}.", to=to))
            standing.append({who: len(noted[who]) + 1 for who in ([*to, TRUTH] if to else noted)})
            for who, number in standing[-1].items():
                noted[who].append([number, "told", f"Step {step}.", None])
        who, reader = random.choice(list(noted)), random.choice([game, other_server])
        reader.table.refresh()
        after, limit = random.randint(0, len(noted[who]) + 1), random.randint(1, 12)
        assert listed(reader, who, after, limit) == [*map(tuple, noted[who][after:][:limit])]

    (imported,) = Sitting(None, BOOK, store=store).campaigns.restore(_exported(game))
    for who, events in noted.items():
        assert listed(game, who) == [*map(tuple, events)]
        assert [one.words for one in game.table.story(who, None)] == [
            words for _, _, words, _ in reversed(events) if words
        ]
        assert imported.stories.after(who, imported.state, 0, 999) == game.table.stories.after(
            who, game.table.state, 0, 999
        )


def _exported(game):
    return BytesIO(game.table.exported())


def test_speech_has_its_speaker_scene_and_picture_and_says_nothing_of_other_hearers(
    sitting, monkeypatch
):
    game = sitting(BOOK)
    ada, bram, cleo = (game.add(game.book.demo().players[0].but(name=name)) for name in "ABC")
    speech = Speech(to=(ada, bram), words="Hush.", speaker="A mask", scene="s1", picture="p1")
    monkeypatch.setattr(NoteToGm, "decide", lambda self, draft: draft.say(speech))
    game.act(ada, NoteToGm(words="Hush."))
    for table in (game.table, Sitting(game.folder, BOOK).table):
        heard, overseen = (table.story(who)[0] for who in (bram, TRUTH))
        assert (heard.kind, heard.speaker, heard.scene) == ("said", "A mask", "s1")
        assert (heard.picture, heard.to, heard.ruling) == ("p1", (), 0)
        assert set(overseen.to) == {ada, bram}
        assert all(event.kind != "said" for event in table.story(cleo))
