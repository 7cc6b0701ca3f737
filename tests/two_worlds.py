"""Two campaigns that differ only in what one seat was not told, played side by side.

That seat must get the same bytes from both. When a command that `reveals` gives it different
words, it has been told something after all: the step is undone in both, and play goes on.
"""

from itertools import count

from kolvir.core.cast import CAST
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE
from kolvir.store.records import Amendment
from kolvir.table.common.cast import EditSheet, QuickNpc
from kolvir.table.common.post import OpenTurn, SendOrders
from kolvir.table.common.publishing import PublishTruth
from kolvir.table.common.secrets import RecordSecret
from kolvir.table.errors import Refused
from kolvir.table.slots import slots
from kolvir.web.kit import Query
from kolvir.web.live import Watch
from kolvir.web.visit import Visit
from tests.monkey import Monkey
from tests.visiting import ADDRESS, Visitor, parsed

SECRET_NAME = "Dworkin"
_SLOW = ("/print/",)


class Leak(AssertionError):
    pass


class TwoWorlds:
    def __init__(self, game, twin, random, projector=False):
        self.worlds = (game, twin)
        self.random = random
        self.monkey = Monkey(game.book, random)
        seats = [s for s in game.table.state.open_seats()[1:] if bool(s.character) != projector]
        self.seat = random.choice(sorted(seats, key=lambda seat: seat.position))
        self.me = self.seat.audience
        self.visitors = [Visitor(world, self.seat) for world in self.worlds]
        self._open_streams()
        self.ruled = set()
        self.doing = "the start"
        self._keys = (f"step-{number}" for number in count())

    def play(self, steps):
        self._differ()
        for step in range(steps):
            self.random.choices([self._shared, self._secret, self._wait], [16, 4, 1])[0]()
            self._compare_views()
            if step % 50 == 25:
                self._compare_pages(skip=_SLOW)
        self._seal_orders()
        self._compare_pages()
        self._draw_the_gms_pages()

    def _open_streams(self):
        visits = (Visit(world.table, self.seat, "", ADDRESS) for world in self.worlds)
        self.streams = [Watch(visit, "home", Query(), "") for visit in visits]

    # Steps

    def _differ(self):
        twin = self.worlds[1]
        self.doing = "untold edits and a hidden NPC"
        for who, sheet in twin.truth.all(twin.book.sheet_shelf).items():
            other = self.random.choice(self.monkey.sheets).but(name=sheet.name)
            twin.gm(EditSheet(who=who, sheet=other, tell="nothing"))
        twin.gm(QuickNpc(name=SECRET_NAME, number=twin.book.npc_number.usual, hidden=True))
        rivals = tuple(who for who in twin.view().cast() if who != self.me)
        twin.gm(RecordSecret(topic=SECRET_NAME, truth="He is in Arden.", told=rivals))
        self._compare_views()
        # The demo leaves a first draft waiting.
        for intent in self.worlds[0].table.state.waiting:
            self.doing = "the demo's first draft"
            marks = self._marks()
            for world in self.worlds:
                self._accept(world, intent.key)
            self._settle(marks, reveals=True)

    def _seal_orders(self):
        """A turn opens in both. In one, a rival's orders are kept with words for the seat."""
        self.doing, key = "a rival's sealed orders", next(self._keys)
        for world in self.worlds:
            self._rule(world, OpenTurn(), "", key)
        twin = self.worlds[1]
        rival = next(who for who in twin.view().cast() if who != self.me)
        key = twin.send(rival, SendOrders(words=f"Meet {SECRET_NAME} in Arden."))
        twin.table.amend(key, Amendment(words={self.me: SECRET_NAME}, kept=True))
        self._compare_views()

    def _secret(self):
        """Something happens in one world only. It stays if it was kept from the seat."""
        twin = self.worlds[1]
        command, who = self.monkey.move(twin, self._senders(twin, mine=0))
        if who == self.me:
            return
        self.doing = f"in one world, {who or 'the GM'}: {command!r}"
        mark = self._marks()[1]
        self._rule(twin, command, who, next(self._keys))
        rulings = self._rulings(twin, mark)
        reached = {to for r in rulings for to in [*r.tellings, *(c.holder for c in r.changes)]}
        if reached & {self.me, EVERYONE}:
            self._take_back(twin, mark)

    def _shared(self):
        world = self.worlds[0]
        command, who = self.monkey.move(world, self._senders(world, mine=3))
        if getattr(command, "who", None) == self.me and getattr(command, "played", True) is False:
            return
        if isinstance(command, EditSheet) and command.tell == "this change only":
            return  # Against two different true sheets, one new sheet is two different changes.
        if isinstance(command, PublishTruth):
            return  # It tells the seat everything. The downloads are compared while it has not.
        self.doing = f"{'the seat' if who == self.me else who or 'the GM'}: {command!r}"
        marks = self._marks()
        if who == self.me:
            worked = self._send_own(command)
        else:
            key = next(self._keys)
            worked = [self._rule(world, command, who, key) for world in self.worlds]
        if all(worked):
            self.ruled.add(command.verb())
            self._settle(marks, command.reveals)
        else:
            for world, mark in zip(self.worlds, marks, strict=True):
                self._take_back(world, mark)

    def _send_own(self, command):
        before = [{i.key for i in world.table.state.waiting} for world in self.worlds]
        # Naming a secret must be refused just as naming nonsense is.
        picks = [slot.name for slot in slots(type(command)) if slot.pick]
        pry = {self.random.choice(picks): self.random.choice(self._ids())} if picks else {}
        pry = pry if self.random.random() < 0.2 else {}
        first, second = (visitor.send(command, **pry) for visitor in self.visitors)
        if not (command.reveals and first.is_success and second.is_success):
            self._same(
                "the answer", (first.status_code, first.text), (second.status_code, second.text)
            )
        if command.drafted:
            self._compare_views()
        return [
            first.is_success
            and all(
                self._accept(world, i.key) for i in world.table.state.waiting if i.key not in had
            )
            for world, had in zip(self.worlds, before, strict=True)
        ]

    def _wait(self):
        self.doing, marks = "the clock", self._marks()
        seconds = self.random.choice([60, 1000, 100_000])
        for world in self.worlds:
            world.wait(seconds)
        self._settle(marks, reveals=True)

    def _senders(self, world, mine):
        others = [who for who in world.view().cast() if who != self.me]
        own = [self.me] * mine if self.seat.character else []
        return ["", "", "", *own, *self.random.sample(others, min(3, len(others)))]

    def _rule(self, world, command, who, key):
        try:
            return world.table.submit(world.seat(who), command, key, who) or self._accept(
                world, key
            )
        except Refused:
            return False

    def _accept(self, world, key):
        self.streams[self.worlds.index(world)].prepare()
        try:
            return bool(world.accept(key))
        except Impossible:
            world.table.set_aside(key)
            return False

    def _settle(self, marks, reveals):
        told = [
            [
                (to, r.tellings[to])
                for r in self._rulings(w, mark)
                for to in r.tellings
                if to in (self.me, EVERYONE)
            ]
            for w, mark in zip(self.worlds, marks, strict=True)
        ]
        if reveals and told[0] != told[1]:
            for world, mark in zip(self.worlds, marks, strict=True):
                self._take_back(world, mark)
        else:
            self._same("the telling", *told)

    def _marks(self):
        return [world.table.state.latest for world in self.worlds]

    def _rulings(self, world, mark):
        return [entry.ruling for entry in world.table.undoable(mark + 1)]

    def _take_back(self, world, mark):
        # The seat was told something after all, if only for a moment, and its stream may know.
        self._open_streams()
        waiting = {intent.key for intent in world.table.state.waiting}
        world.table.undo(mark + 1, world.table.state.latest)
        for intent in world.table.state.waiting:
            if intent.key in waiting:
                continue
            if intent.by_gm:
                world.table.set_aside(intent.key)
            else:
                world.table.withdraw(world.seat(intent.actor), intent.key)

    # Comparing

    def _ids(self):
        return sorted({who for world in self.worlds for who in world.truth.all(CAST)})

    def _same(self, what, first, second):
        if first != second:
            first, second = str(first), str(second)
            at = next((i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
            near = slice(max(0, at - 200), at + 200)
            raise Leak(f"{what} differs after {self.doing}\n- {first[near]}\n+ {second[near]}")

    def _compare_views(self):
        views = [world.view(self.me) for world in self.worlds]
        self._same("what is shown", *(sorted(view.facts.each()) for view in views))
        self._same("what waits", *(view.waiting for view in views))
        events = [stream.next_event() for stream in self.streams]
        self._same("the stream", *(event and event.encode() for event in events))
        for stream in self.streams:
            stream.prepare()

    def _compare_pages(self, skip=()):
        prying = [
            *(
                path
                for who in self._ids()
                for path in (f"/page/character?who={who}", f"/sheet/{who}")
            ),
            *(f"/chronicle/{key}.md" for key in ("story", "truth", "proof")),
            *(f"/page/find?q={name}" for name in (SECRET_NAME, "Arden", "e")),
        ]
        first, second = (visitor.crawl(prying, skip) for visitor in self.visitors)
        self._same("the list of pages", list(first), list(second))
        for url in first:
            self._same(
                url, *((a.status_code, a.headers.raw, a.content) for a in (first[url], second[url]))
            )
        _assert_no_markup(second)

    def _draw_the_gms_pages(self):
        twin = self.worlds[1]
        gm = Visitor(twin, twin.seat()).crawl(skip=(*_SLOW, "/as/", "_actor", "undo?", "builder"))
        _assert_no_markup(gm)
        assert [url for url, answer in gm.items() if not answer.is_success] == []


def _assert_no_markup(answers):
    for url, answer in answers.items():
        if answer.headers["content-type"].startswith("text/html"):
            assert "blink" not in parsed(answer.text).tags, url
