"""A random walk through two worlds, watched from one seat. The worlds drift apart as it goes."""

from contextlib import suppress

from pydantic import ValidationError

from kolvir.core.fields import field_specs
from kolvir.core.views import EVERYONE
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.chronicle.commands import PublishTruth
from kolvir.features.mend.commands import Mend
from kolvir.features.post.commands import OpenTurn, SendOrders
from kolvir.store.records import Amendment
from tests.earshot import assert_in_earshot, events_since
from tests.monkey import Monkey
from tests.picture_files import SECRET, id_of
from tests.rewinding import Mark, entries_since, intents_since
from tests.visiting import Visitor
from tests.worlds import SECRET_NAME, SLOW, Worlds, assert_no_markup, submit


class TwoWorlds(Worlds):
    def __init__(self, game, twin, random, projector=False):
        seats = [s for s in game.table.state.open_seats()[1:] if bool(s.character) != projector]
        self.seat = random.choice(sorted(seats, key=lambda seat: seat.position))
        super().__init__(game, twin, [self.seat])
        self.me = self.seat.audience
        self.random = random
        self.monkey = Monkey(game.book, random)
        self._shared_entries = []

    def play(self, steps):
        self.wander(steps)
        self._seal_orders()
        self.compare_pages(self.me)
        self._draw_the_gms_pages()

    def wander(self, steps):
        self._begin()
        for step in range(steps):
            kinds = [self._shared, self._secret, self._wait, self._mend]
            self.random.choices(kinds, [32, 8, 2, 1])[0]()
            self.compare_views()
            if step % 50 == 25:
                self.compare_pages(self.me, skip=SLOW)

    def _begin(self):
        self.differ(lambda who: self.random.choice(self.monkey.sheets))
        # The demo leaves a first draft waiting.
        for intent in self.worlds[0].table.state.waiting:
            self.doing, marks = "the demo's first draft", self.marks()
            refusals = [self.accept(world, intent.key) for world in self.worlds]
            (self.take_back if any(refusals) else self.settle)(marks)

    def _seal_orders(self):
        """A turn opens in both. In one, a rival's orders are kept with words for the seat."""
        self.rule([OpenTurn()] * 2, "", self.new_key())
        self.doing, twin = "a rival's sealed orders", self.worlds[1]
        rival = next(who for who in twin.view().cast() if who != self.me)
        key = self.new_key()
        orders = SendOrders(words=f"Meet {SECRET_NAME} in Arden.")
        # One who cannot act is refused, but the GM may still send their orders.
        if submit(twin, orders, rival, key):
            twin.table.submit(twin.seat(), orders, key, rival)
        twin.table.amend(key, Amendment(words={self.me: SECRET_NAME}, kept=True))
        self.compare_views()

    def _secret(self):
        """Something happens in one world only. It stays if it was kept from the seat.

        Otherwise the GM withholds all of it, and then the seat must notice nothing.
        """
        twin = self.worlds[1]
        command, who = self.monkey.move(twin, self._senders(twin, mine=0))
        if who == self.me:
            return
        self.doing = f"in one world, {who or 'the GM'}: {command!r}"
        marks, key = self.marks(), self.new_key()
        self.tick()
        submit(twin, command, who, key)
        if key in twin.table.drafts():
            self.accept(twin, key)
        assert_in_earshot(twin, marks[1], command, who, self.doing)
        rulings = [entry.ruling for entry in entries_since(twin, marks[1])]
        reached = {to for r in rulings for to in [*r.tellings, *(c.holder for c in r.changes)]}
        reached |= {to for event in events_since(twin, marks[1]) for to in event.to}
        if reached.isdisjoint(ours := {self.me, EVERYONE}):
            return
        if command.talk:
            self.take_back(marks)
            return
        (intent, *_) = intents_since(twin, marks[1])
        self.take_back(marks)
        self.doing += ", with all withheld"
        lines = self.rule_again(twin, intent, dict.fromkeys(ours, ""), only=ours)
        needed = any(line.needed and line.audience in ours for line in lines)
        if twin.table.state.is_open(self.seat) and not needed:
            self.compare_views()
        self.take_back(marks)

    def _shared(self):
        world = self.worlds[0]
        command, who = self.monkey.move(world, self._senders(world, mine=3))
        if getattr(command, "who", None) == self.me and getattr(command, "played", True) is False:
            return
        commands = [command, command]
        if isinstance(command, EditSheet) and command.tell == "this change only":
            commands = self._the_same_change(command)
        marks = self.marks()
        self._play(commands, who, self._prying(command) if who == self.me else None)
        if isinstance(command, PublishTruth):
            # The download that it opens is compared only while it is shut.
            self.compare_views()
            self.take_back(marks)

    def _mend(self):
        if self._shared_entries:
            entries = self.random.choice(self._shared_entries[-10:])
            mends = [
                Mend.of_entry(entry, entries_since(world, Mark(entry.number, 0)), world.view())
                for world, entry in zip(self.worlds, entries, strict=True)
            ]
            self._play(mends, "")

    def _play(self, commands, who, fields=None):
        marks = self.marks()
        if any(self.rule(commands, who, self.new_key(), None, fields)) or not self.settle(marks):
            return
        made = (entries_since(w, mark) for w, mark in zip(self.worlds, marks, strict=True))
        if not isinstance(commands[0], PublishTruth):
            self._shared_entries += zip(*made, strict=True)

    def _the_same_change(self, command):
        """Against two different true sheets, one new sheet would be two different changes."""
        true = [world.truth.get(self.book.sheet_shelf, command.who) for world in self.worlds]
        if None in true:
            return [command.but(tell="the whole true sheet")] * 2
        first, second = map(dict, true)
        notes = {"notes": self.new_key()}
        alike = {name: value for name, value in command.sheet if first[name] == second[name]}
        with suppress(ValidationError):
            sheets = [self.book.sheet.model_validate(dict(one) | alike | notes) for one in true]
            return [command.but(sheet=sheet) for sheet in sheets]
        return [command.but(sheet=sheet.but(**notes)) for sheet in true]

    def _prying(self, command):
        """Naming a secret must be refused just as naming nonsense is."""
        picks = [spec.name for spec in field_specs(type(command)) if spec.pick]
        if picks and self.random.random() < 0.2:
            return {self.random.choice(picks): self.random.choice(self.ids())}
        pictures = [spec.name for spec in field_specs(type(command)) if spec.kind == "picture"]
        if pictures and self.random.random() < 0.2:
            return {self.random.choice(pictures): id_of(SECRET)}
        return {}

    def _wait(self):
        self.doing, marks = "the clock", self.marks()
        seconds = self.random.choice([60, 1000, 100_000])
        for world in self.worlds:
            world.wait(seconds)
        self.settle(marks)

    def _senders(self, world, mine):
        others = [who for who in world.view().cast() if who != self.me]
        own = [self.me] * mine if self.seat.character else []
        return ["", "", "", *own, *self.random.sample(others, min(3, len(others)))]

    def _draw_the_gms_pages(self):
        twin = self.worlds[1]
        gm = Visitor(twin, twin.seat()).crawl(skip=(*SLOW, "/as/", "_actor", "undo?", "builder"))
        assert_no_markup(gm)
        assert [url for url, answer in gm.items() if not answer.is_success] == []
