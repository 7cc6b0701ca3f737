"""Saves a played campaign of each rulebook, for every later Kolvir to open.

`python -m tests.saving N` writes `tests/saved/N`, where N must be the present format. Once a
format has been released, never save it again: its files stand for what users have stored.
"""

import gzip
import hashlib
import json
import shutil
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from kolvir.base.errors import NotFound, Refused
from kolvir.core import catalogue
from kolvir.core.beliefs import BELIEFS, SECRETS
from kolvir.core.cast import CAST
from kolvir.core.facts import Impossible
from kolvir.core.known_pages import NOTES, pages_in
from kolvir.core.time import CLOCKS, WHEREABOUTS
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.journal.shelves import PIECES, RECAPS, SHARED_PIECES
from kolvir.features.pages.family import parents_in
from kolvir.features.talk.faces import faces_in
from kolvir.features.talk.scenes import scene_with
from kolvir.store.archive import FORMAT
from kolvir.store.database import FILE
from kolvir.store.records import Amendment
from kolvir.table.registry import commands_of
from kolvir.table.seat import Seat
from tests.monkey import Monkey
from tests.openings import every_shared_verb
from tests.picture_files import plain, stock
from tests.sitting import Sitting, seed_ids

SAVED = Path(__file__).with_name("saved")

_EVENT = ("number", "kind", "words", "speaker", "manner", "context", "picture", "retracts", "by")
_SHELVES = {
    BELIEFS: ("topic", "text", "source"),
    SECRETS: ("topic", "truth"),
    NOTES: ("title", "text"),
    CLOCKS: ("place", "lived"),
    WHEREABOUTS: ("place", "lived"),
    PIECES: ("kind", "text", "picture"),
    SHARED_PIECES: ("kind", "text", "picture"),
    RECAPS: ("title", "text"),
}


def record(table):
    """What each audience has been told and knows of, and what waits for the GM."""
    audiences = [EVERYONE, *table.state.truth.all(CAST)]
    return {
        "rulings": table.state.latest,
        "waiting": [intent.verb for intent in table.state.waiting],
        "seats": [table.state.seat_name(seat) for seat in table.state.open_seats()],
        "stories": {who: [told.words for told in table.story(who, None)] for who in audiences},
        "casts": {who: table.view(who).cast() for who in audiences},
    }


def seen_by_each_seat(table, pictures):
    """By the seat's name, as JSON would give it back. It has been saved since format 2.

    It names each field that it reads, so that a field which is added later changes nothing.
    """
    seats = {table.state.seat_name(s): Seat(table, s) for s in table.state.open_seats()}
    return json.loads(json.dumps({name: _seen(seat, pictures) for name, seat in seats.items()}))


def _seen(seat, pictures):
    def picked(value, *fields):
        return {field: getattr(value, field) for field in fields}

    view, fetched = seat.view, {}
    for picture in pictures:
        with suppress(NotFound):
            files = seat.picture(picture) + seat.picture(picture, small=True)
            fetched[picture] = hashlib.sha256(files).hexdigest()
    return {
        "events": [picked(event, *_EVENT) for event in seat.events(0, seat.last_event)],
        "read": seat.seen,
        "pages": {
            key: picked(page, "title", "kind", "text") for key, page in pages_in(view).items()
        },
        "parents": parents_in(view),
        "portraits": {name: look.picture for name, look in faces_in(view.facts).values()},
        "pictures": fetched,
        "sent": [command.verb() for command in seat.sent.values()],
        "returned": [one.note for one in seat.returned.values()],
        **{
            shelf.name: {key: picked(one, *fields) for key, one in view.facts.all(shelf).items()}
            for shelf, fields in _SHELVES.items()
        },
    }


class _Game(Sitting):
    """With what an opening asks of its `Script`, for one world."""

    def latest_line(self, who=None):
        return next(one.number for one in self.table.story(who or TRUTH) if one.kind == "said")

    def referee(self, do):
        do(self)

    def compare_pages(self, who):
        pass

    def act(self, who, command, calls=None):
        command = command(self) if callable(command) else command
        key = self.send(who, command)
        if key in self.table.drafts():
            self.accept(key, calls)
        return self.table.state.log[0].ruling

    def gm(self, command, calls=None, actor=""):
        return self.act(actor, command, calls)

    def named(self, *names):
        ids = [self.view().named(name) for name in names]
        return ids if len(ids) > 1 else ids[0]

    def clear_queue(self):
        for intent in self.table.state.waiting:
            self.table.set_aside(intent.key)

    def command(self, verb, **fields):
        return commands_of(self.book)[verb].model_validate(fields)

    def do(self, sender, verb, **fields):
        self.now += 60
        self.act(sender, self.command(verb, **fields))

    def upload(self, who, colour):
        return self.seat_object(self.seat(who)).add_picture(plain(colour))

    def page(self, title):
        return next(key for key, page in pages_in(self.view()).items() if page.title == title)


def _play_and_undo_openings(game):
    """Each starts from the demo. Once undone, its commands and values are still in the log."""
    for opening in import_module(f"tests.{game.book.name}.openings").OPENINGS:
        first = game.table.state.latest + 1
        opening(game)
        game.table.undo(first, game.table.state.latest)
        game.clear_queue()


def _play_by_the_book(game, cast, moves):
    """The rulebook's own commands at random, so that its fights and sheets are stored too."""
    monkey, own = Monkey(game.book, Random(1)), {kind.verb() for kind in game.book.commands()}
    for _ in range(moves):
        command, who = monkey.move(game, ["", "", *cast])
        if command.verb() in own:
            with suppress(Refused, Impossible):
                game.act(who, command)
    game.clear_queue()


def _last_evening(game):
    """Three newcomers, to whom nothing has happened yet. `test_saved.py` looks for these words."""
    sheet, do = game.book.demo().players[0], game.do
    ada, bran, cass = (game.add(sheet.but(name=name)) for name in ("Ada", "Bran", "Cass"))
    do("", "set-talk-rules", only_in_person=False)
    do("", "begin-evening", number=41)

    do("", "set-look", who=ada, picture=game.upload("", "purple"), device="a silver rose")
    do("", "open-scene", title="The library", who=[ada, bran])
    library = scene_with(game.truth, ada)[0]
    do("", "bring-in", scene=library, who=[cass], alias="A veiled lady")
    spy = {"sheet": sheet.but(name="Dara"), "profiles": [{"colours": "grey"}], "hidden": True}
    do("", "add-character", **spy)
    do("", "set-look", who=game.named("Dara"), picture=game.upload("", "silver"))
    do("", "bring-in", scene=library, who=[game.named("Dara")])
    do(ada, "say", words="Who left the lamp lit?")
    do(cass, "say", words="Not I, stranger.")
    do(ada, "whisper", to=[bran], words="Watch her hands.")
    do(bran, "send-letter", to=cass, words="Meet me in Rebma.")
    do(cass, "note-to-gm", words="I pocket the key.")

    do("", "record-secret", topic="The Jewel", truth="It lies in Tir-na Nog'th.", told=[ada])
    jewel = next(key for key, one in game.truth.all(SECRETS).items() if one.topic == "The Jewel")
    do("", "tell-secret", secret=jewel, to=[bran], lie="It was melted down.")

    do(
        "",
        "write-page",
        title="The crypt",
        text="Nine steps go down.",
        gm_text="Brand sleeps here.",
    )
    do("", "reveal-page", page=game.page("The crypt"), to=[ada])
    do(ada, "keep-note", page=game.page("The crypt"), text="Bring a rope.")
    chart = {"text": "Follow the coast to [[The crypt]].", "picture": game.upload("", "orange")}
    do("", "write-page", title="A sea chart", kind="handout", **chart)
    do("", "reveal-page", page=game.page("A sea chart"), to=[bran])
    do("", "write-page", title="Ada", parents="Oberon and Rilga", true_parents="Oberon and Dybele")
    do("", "tell-parents", page=bran, parents="Osric", truth="Finndo", to=[cass])

    do("", "let-time-pass", who=[cass], amount=3, unit="days")
    do("", "end-evening", evening="41")
    do(ada, "hand-in-diary", work={"evening": "41", "text": "I trust none of them."})
    do("", "save-recap", evening="41", text="A lamp was left burning.")
    do("", "publish-recap", evening="41")

    # The card is drawn, but is withheld from its artist.
    game.table.submit(game.seat(), game.command("paint-trump", of="Amber"), "paint", cass)
    game.table.amend("paint", Amendment(calls={"works": "yes"}))
    game.accept("paint", {"works": "yes"}, shown={x.id: False for x in game.listed("paint", cass)})

    do("", "give-trump", of=bran, to=[ada])
    do(ada, "trump-call", to=bran, words="Are you alone?")
    do(bran, "answer-trump")
    do(bran, "say", words="Quite alone.")
    game.seat_object(game.seat(ada)).mark_seen(5)

    returned = game.send(bran, game.command("say-what-you-try", words="I burn the chart."))
    game.table.set_aside(returned, "With what fire?")
    edited = game.send(cass, game.command("say-what-you-try", words="I pick the lock."))
    game.table.amend(edited, Amendment(words={cass: "It opens on darkness."}))
    art = {"of": ada, "picture": game.upload(bran, "teal")}
    game.send(bran, game.command("hand-in-art", work=art))
    game.send(ada, game.command("send-letter", to=cass, words="I know your face."))


def save(book, folder):
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        seed_ids(patch, book)
        game = _Game(Path(scratch), book, demo=True)
        table, store, cast = game.table, game.campaigns.store, list(game.view().cast())
        stock(game)
        for intent in table.state.waiting:
            game.accept(intent.key)
        _play_and_undo_openings(game)
        every_shared_verb(game)
        _play_by_the_book(game, cast, 250)
        _last_evening(game)
        while table.finder.index_some(table.state):
            pass

        with store.reading(table.campaign.id) as repo:
            pictures = [picture.id for picture in repo.pictures.every()]
        links = {table.state.seat_name(seat): seat.token for seat in table.state.open_seats()}
        seen = {"links": links, "pictures": pictures, "seats": seen_by_each_seat(table, pictures)}
        files = {"json": json.dumps(record(table)).encode(), "seen.json": json.dumps(seen).encode()}
        (folder / f"{book}.kolvir").write_bytes(table.exported())
        store.back_up(game.now)
        (backup,) = store.backups.iterdir()
        shutil.copy(backup, folder / f"{book}.zip")
        store.close()
        files["sqlite"] = Path(scratch, FILE).read_bytes()
        for suffix, content in files.items():
            (folder / f"{book}.{suffix}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    if sys.argv[1:] != [str(FORMAT)]:
        sys.exit(f"This Kolvir saves only format {FORMAT}: python -m tests.saving {FORMAT}")
    (SAVED / sys.argv[1]).mkdir(exist_ok=True)
    for name in catalogue.names():
        save(name, SAVED / sys.argv[1])
