"""A table without a browser, on a clock that the test turns."""

import itertools
import secrets
import sqlite3
from contextlib import closing
from random import Random

from kolvir.core.cast import CAST
from kolvir.core.catalogue import rulebook
from kolvir.features.cast.additions import AddCharacter
from kolvir.store.database import FILE
from kolvir.store.records import Amendment
from kolvir.table.campaigns import Campaigns
from kolvir.table.seat import Seat
from tests.shortcuts import quick_store

EVENING = 1_800_000_000.0


def seed_ids(monkeypatch, seed):
    """From here on, new ids and campaigns' seeds follow from this seed alone."""
    random = Random(seed)
    monkeypatch.setattr(secrets, "token_hex", lambda size: random.randbytes(size).hex())


class Sitting:
    def __init__(self, folder, book, settings=None, demo=False, store=None):
        self.folder = folder
        self.now = EVENING
        self.book = rulebook(book)
        self.campaigns = Campaigns(store or quick_store(folder), lambda: self.now)
        if self.campaigns.tables():
            self.table = self.campaigns.tables()[0]
        elif demo:
            self.table = self.campaigns.demo(self.book)
        else:
            self.table = self.campaigns.create("A test", self.book, settings)
        self._keys = (f"key-{number}" for number in itertools.count())

    def twin(self, folder):
        """The same campaign, links and all, going its own way from here."""
        with (
            closing(sqlite3.connect(self.folder / FILE)) as ours,
            closing(sqlite3.connect(folder / FILE)) as theirs,
        ):
            theirs.execute("PRAGMA synchronous=OFF")
            ours.backup(theirs)
        twin = Sitting(folder, self.book.name)
        # A key that was used before the copy would count as a second tap, and do nothing.
        twin._keys = (f"twin-{number}" for number in itertools.count())
        return twin

    @property
    def truth(self):
        return self.table.state.truth

    def seat(self, who=None):
        """A character's seat, or the GM's, who also acts for those with no player."""
        seats = self.table.state.open_seats()
        return next((seat for seat in seats if who and seat.character == who), seats[0])

    def seat_object(self, record, seen_as=""):
        seat = Seat(self.table, record)
        return seat.seeing_as(seen_as) if seen_as else seat

    def add(self, sheet, played=True, hidden=False):
        before = self.truth.all(CAST).keys()
        self.gm(AddCharacter(sheet=sheet, played=played, hidden=hidden))
        (who,) = self.truth.all(CAST).keys() - before
        return who

    def gm(self, command, calls=None, actor=""):
        """The GM sends a command, for a character if need be, and accepts any draft."""
        return self._rule(self.seat(), command, actor, calls)

    def act(self, who, command, calls=None):
        return self._rule(self.seat(who), command, who, calls)

    def send(self, who, command):
        """Leaves any draft waiting, and gives its key."""
        key = next(self._keys)
        self.table.submit(self.seat(who), command, key, who or "")
        return key

    def accept(self, key=None, calls=None, words=None, shown=None):
        """Accepts a draft, by default the one that has waited longest."""
        key = key or self.table.state.waiting[0].key
        self.table.amend(key, Amendment(calls=calls or {}, words=words or {}, shown=shown or {}))
        proposal = self.table.drafts()[key]
        if proposal.fault:
            raise proposal.fault
        self.table.approve(key, proposal.digest)
        return self.table.state.log[0].ruling

    def listed(self, key, audience):
        """The lines that a waiting draft lists for an audience, besides their words."""
        return [line for line in self.table.drafts()[key].lines if line.audience == audience]

    def view(self, who=None):
        return self.table.view(who) if who else self.table.gm_view()

    def story(self, who):
        return [told.quoted for told in reversed(self.table.story(who, None))]

    def wait(self, seconds):
        self.now += seconds
        self.table.tick()

    def undo(self):
        if entries := self.table.undoable():
            self.table.undo(entries[-1].number, entries[0].number)

    def _rule(self, seat, command, actor, calls):
        key = next(self._keys)
        if self.table.submit(seat, command, key, actor):
            assert not calls, "it was ruled at once, so the GM could make no call"
            return self.table.state.log[0].ruling
        return self.accept(key, calls)
