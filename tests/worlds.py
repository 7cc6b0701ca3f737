"""Two campaigns that differ only in what some seats were not told, and the comparing of them.

Those seats must get the same bytes from both. When a command that `reveals` shows one of them
something different, it is ruled again in both with the same words and with all that the GM can
withhold withheld. What still differs then must be what the two drafts listed as needed.

Talk has no draft. It may reach a seat differently only if its speaker is truly placed differently,
and never if the speaker is that seat's own character.
"""

from itertools import count

from kolvir.base.errors import Refused
from kolvir.core.cast import CAST
from kolvir.core.facts import Impossible
from kolvir.core.fields import field_specs
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.chronicle.commands import EDITION
from kolvir.features.secrets.commands import RecordSecret
from kolvir.features.talk.commands import Narrate
from kolvir.table.referee import ACTS_ANYWAY
from kolvir.table.registry import commands_of
from kolvir.web.auth import Visit
from kolvir.web.live import PageStream
from kolvir.web.ui import Query
from tests.api.client import Client
from tests.earshot import assert_in_earshot, events_since, footing, same_line
from tests.listing import Leak, assert_listed, assert_silent, differences
from tests.picture_files import GMS, PLAYERS, SECRET, id_of, plain, stock
from tests.rewinding import entries_since, go_back, intents_since, keep_retracted_words, mark_of
from tests.visiting import ADDRESS, Visitor

SECRET_NAME = "Dworkin"
SAME_WORDS = "Something happens."
SLOW = ("/print/",)


class Worlds:
    def __init__(self, game, twin, seats):
        self.worlds = (game, twin)
        self.book = game.book
        self.seats = {seat.audience: seat for seat in seats}
        """Those that are watched."""
        self.ruled = set()
        """The verbs that have been ruled in both worlds, and compared."""
        self.doing = "the start"
        self.by_api = False
        """The watched seats send by the API, and not by their forms."""
        self.same_answers = False
        """Even a command that `reveals` must be answered alike."""
        self._numbers = count()
        self._streams = {}
        self._visitors = {}
        self._clients = {}
        self._talk = None
        """Until it is settled: its verb, and the seats that may rightly hear it differently."""
        for world in self.worlds:
            keep_retracted_words(world)
            stock(world)

    # What differs

    def differ(self, sheet_for):
        """The twin gets other sheets, a hidden NPC, and a secret that the unwatched know."""
        twin = self.worlds[1]
        self.doing = "untold edits and a hidden NPC"
        self.edit_untold({who: sheet_for(who) for who in twin.truth.all(self.book.sheet_shelf)})
        twin.gm(QuickNpc(name=SECRET_NAME, number=self.book.npc_number.usual, hidden=True))
        rivals = tuple(who for who in twin.view().cast() if who not in self.seats)
        twin.gm(RecordSecret(topic=SECRET_NAME, truth="He is in Arden.", told=rivals))
        for uploader in (TRUTH, *rivals[:1]):
            twin.table.pictures.add(plain(SECRET), uploader)
        self.doing += ", and a secret ruling that is undone"
        twin.gm(Narrate(words=f"{SECRET_NAME} has left Arden.", to=rivals))
        twin.undo()
        self.compare_views()
        self.compare_api(next(iter(self.seats)))

    def edit_untold(self, sheets):
        twin = self.worlds[1]
        for who, sheet in sheets.items():
            named = sheet.but(name=twin.truth.need(self.book.sheet_shelf, who).name)
            twin.gm(EditSheet(who=who, sheet=named, tell="nothing"))

    # Playing in both

    def new_key(self):
        return f"step-{next(self._numbers)}"

    def tick(self):
        """Gives the next line a time of its own, by which it is known in both worlds."""
        for world in self.worlds:
            world.now += 2**-10

    def send(self, commands, who, key, fields=None):
        """Sends each world its command. Gives for each the key of what now waits, or its refusal.

        A watched seat sends by its form or the API, with any other `fields`, and gets one answer.
        """
        self.doing = f"{self.worlds[0].view().name(who) if who else 'the GM'}: {commands[0]!r}"
        before = [self._waiting(world) for world in self.worlds]
        if who in self.seats:
            refusals = self._post(commands[0], who, key, fields or {})
        else:
            pairs = zip(self.worlds, commands, strict=True)
            refusals = [submit(world, command, who, key) for world, command in pairs]
        return [
            refusal or next(iter(self._waiting(world) - had), None)
            for world, had, refusal in zip(self.worlds, before, refusals, strict=True)
        ]

    def rule(self, commands, who, key, calls=None, fields=None):
        """Sends, and accepts any draft. If a world refuses, neither keeps it, and this says why."""
        marks = self.marks()
        if commands[0].talk:
            commands = self._before_talk(commands[0], who)
        sent = self.send(commands, who, key, fields)
        if commands[0].drafted:
            self.compare_views([who] if who in self.seats else [])
        pairs = zip(self.worlds, sent, strict=True)
        refusals = [self.accept(w, key, calls) if isinstance(key, str) else key for w, key in pairs]
        if any(refusals):
            self.take_back(marks)
        elif not fields:
            for world, mark, command in zip(self.worlds, marks, commands, strict=True):
                assert_in_earshot(world, mark, command, who, self.doing)
        return refusals

    def _before_talk(self, command, who):
        self.tick()
        commands = [command, same_line(self.worlds, command, who)]
        first, second = map(footing, self.worlds, commands, [who] * 2)
        self._talk = command.verb(), set() if first == second else self.seats.keys() - {who}
        return commands

    def _settle_talk(self, marks):
        (verb, excused), self._talk = self._talk, None
        differing = {me for me in self.seats if self._differs(me)}
        if differing and differing <= excused:
            self.take_back(marks)
            return False
        self.compare_views([])
        self.ruled.add(verb)
        return True

    def accept(self, world, key, calls=None):
        """Gives the reason if it cannot be."""
        try:
            world.accept(key, calls)
        except Impossible as impossible:
            with world.table._transaction() as tx:
                tx.repo.change_intent(key, "dropped", tx.waiting(key).amendment)
            return impossible
        return None

    def settle(self, marks):
        """Compares what was ruled since the marks. False if it had to be taken back."""
        if self._talk:
            return self._settle_talk(marks)
        intents = [intents_since(w, mark) for w, mark in zip(self.worlds, marks, strict=True)]
        verbs = [[intent.verb for intent in one] for one in intents]
        alike = verbs[0] == verbs[1]
        if alike and not any(map(_came_to_nothing, entries_since(self.worlds[0], marks[0]))):
            self.ruled.update(verbs[0])
        reveals = any(commands_of(self.book)[verb].reveals for one in verbs for verb in one)
        # The GM read that its sender cannot act, so this too is an outcome that she may reword.
        made = (entries_since(*pair) for pair in zip(self.worlds, marks, strict=True))
        reveals = reveals or len({any(map(_came_to_nothing, entries)) for entries in made}) > 1
        if not (reveals and any(map(self._differs, self.seats))):
            self.compare_views([])
            return True
        if alike:
            return self.withhold(marks)
        # A timer that runs in one world only has no ruling in the other to be compared with.
        self.take_back(marks)
        return False

    def withhold(self, marks):
        """Rules again on all since the marks, in the same words and with all else withheld.

        False if the seats still differ in what was listed as needed, and so it was taken back.
        """
        pairs = list(zip(self.worlds, marks, strict=True))
        intents = [intents_since(*pair) for pair in pairs]
        entries = zip(*(entries_since(*pair) for pair in pairs), strict=True)
        told = [{*a.ruling.tellings, *b.ruling.tellings} for a, b in entries]
        has_speech = any(entry.ruling.speech for pair in pairs for entry in entries_since(*pair))
        revealed = {me: self._differences(me) for me in self.seats}
        self.take_back(marks)
        lists = [[], []]
        for world, its_intents, lines in zip(self.worlds, intents, lists, strict=True):
            for intent, audiences in zip(its_intents, told, strict=True):
                lines += self.rule_again(world, intent, dict.fromkeys(audiences, SAME_WORDS))
        if len(told) == 1:
            # A second ruling would have been drafted after a first that withheld nothing.
            for me in self.seats:
                assert_listed(lists, me, revealed[me], self.doing)
        self.doing += ", with all withheld"
        needed = [[line for line in lines if line.needed] for lines in lists]
        for me in self.seats:
            first, second = (_held(world, me) for world in self.worlds)
            if has_speech and self._differences(me):
                # A call's first words cannot be withheld from one who is listed as being in it.
                tellings = map(_told_since, self.worlds, marks, [me] * 2)
                first["the telling"], second["the telling"] = tellings
            for what in ("the telling", "what waits"):
                self.same(f"{what} {self._whose(me)}", first[what], second[what])
            assert_listed(needed, me, self._differences(me), self.doing)
        kept_from = {line.audience for line in lists[0] if not line.needed}
        alike = [me for me in self.seats if not self._differences(me)]
        self._compare_streams([me for me in alike if kept_from & {me, EVERYONE}][:2])
        if len(alike) < len(self.seats):
            self.take_back(marks)
        return len(alike) == len(self.seats)

    def rule_again(self, world, intent, words, only=None):
        """With every switch off, or only some audiences'. Gives the draft's list."""
        # As a draft, even if it was ruled at once, and under its own key, for the same dice.
        with world.table._transaction() as tx:
            tx.repo.change_intent(intent.key, "waiting", intent.amendment)
        assert_silent(world, intent.key, self.doing)
        lines = world.table.drafts()[intent.key].lines
        off = {line.id: False for line in lines if only is None or line.audience in only}
        world.accept(intent.key, intent.amendment.calls, words, off)
        return lines

    def marks(self):
        return list(map(mark_of, self.worlds))

    def take_back(self, marks):
        # A seat was told something after all, if only for a moment, and its stream may know.
        self.close_streams()
        for world, mark in zip(self.worlds, marks, strict=True):
            go_back(world, mark)
        self._talk = None

    def close_streams(self):
        self._streams = {}

    def _post(self, command, who, key, fields):
        # The book's own version of a shared command has the book's fields.
        command = commands_of(self.book)[command.verb()].model_validate_json(
            command.model_dump_json()
        )
        # Its dice follow from the count that the form carries, so that comes from the key.
        turn = int.from_bytes(key.encode()) % 999_999_937
        if self.by_api:
            many = {spec.name for spec in field_specs(type(command)) if spec.many}
            body = command.model_dump(mode="json")
            body |= {name: [word] if name in many else word for name, word in fields.items()}
            path = f"/do/{command.verb()}"
            answers = [one.post(path, body, key=key) for one in self._clients_of(who)]
        else:
            answers = [one.send(command, _turn=turn, **fields) for one in self._visitors_of(who)]
        first, second = ((answer.status_code, answer.text) for answer in answers)
        # An outcome may need the GM's word in one world, as a death does, and not in the other.
        may_wait = command.reveals and not command.talk and all(a.is_success for a in answers)
        if command.drafted or self.same_answers or not may_wait:
            self.same("the answer", first, second)
        return [None if answer.is_success else Refused(answer.text) for answer in answers]

    def _waiting(self, world):
        return {intent.key for intent in world.table.state.waiting}

    # Comparing

    def ids(self):
        return sorted({who for world in self.worlds for who in world.truth.all(CAST)})

    def same(self, what, first, second):
        if first != second:
            first, second = str(first), str(second)
            at = next((i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
            near = slice(max(0, at - 200), at + 200)
            raise Leak(f"{what} differs after {self.doing}\n- {first[near]}\n+ {second[near]}")

    def compare_views(self, streamed=None):
        """What every watched seat holds, and what is sent to the open pages of some, or all."""
        for me in self.seats:
            first, second = (_held(world, me) for world in self.worlds)
            for what in first:
                self.same(f"{what} {self._whose(me)}", first[what], second[what])
        self._compare_streams(self.seats if streamed is None else streamed)

    def _compare_streams(self, streamed):
        for me in streamed:
            streams = self._streams_of(me)
            events = [stream.next_event() for stream in streams]
            self.same(f"the stream {self._whose(me)}", *(e and e.encode() for e in events))

    def compare_pages(self, me, skip=()):
        prying = [
            *(
                path
                for who in self.ids()
                for path in (f"/page/character?who={who}", f"/sheet/{who}")
            ),
            *(f"/chronicle/{key}.md" for key in ("story", "truth", "proof", "talk")),
            *("/count", "/page/said?number=3", "/page/decks"),
            *(f"/page/find?q={name}" for name in (SECRET_NAME, "Arden", "e")),
        ]
        if self.worlds[0].truth.get(EDITION):
            skip = (*skip, "/chronicle/truth")
        first, second = (visitor.crawl(prying, skip) for visitor in self._visitors_of(me))
        self.same("the list of pages", list(first), list(second))
        for url in first:
            self.same(
                url, *((a.status_code, a.headers.raw, a.content) for a in (first[url], second[url]))
            )
        assert_no_markup(second)
        self.compare_api(me)
        self.compare_pictures(me)

    def compare_pictures(self, me):
        """A seat can fetch its own uploads, and those whose ids it has been given, and no other."""
        seat = self.worlds[0].seat_object(self.seats[me])
        given = f"{[*seat.view.facts.each()]} {seat.story(None)} {seat.sent} {seat.returned}"
        for colour in (*GMS, *PLAYERS, SECRET):
            picture, is_own = id_of(colour), colour in PLAYERS and me != EVERYONE
            by_page = [one.get(f"/picture/{picture}/small") for one in self._visitors_of(me)]
            by_api = [one.get(f"/pictures/{picture}") for one in self._clients_of(me)]
            for answers in (by_page, by_api):
                what = f"the {colour} picture {self._whose(me)}"
                self.same(what, *((a.status_code, a.headers.raw, a.content) for a in answers))
                self.same(what, answers[0].status_code, 200 if is_own or picture in given else 404)

    def compare_api(self, me):
        ids = self.ids()
        secret = set(ids).difference(self.worlds[0].truth.all(CAST))
        reads = [
            *((path, {}) for path in ("/seat", "/story", "/actions", "/sent", "/facts", "/drafts")),
            *(("/search", {"q": name}) for name in (SECRET_NAME, "Arden", "e")),
            *((f"/characters/{who}", {}) for who in ids),
            *(("/actions", {"actor": who}) for who in secret),
        ]
        for path, query in reads:
            answers = [client.get(path, **query) for client in self._clients_of(me)]
            assert not answers[0].is_server_error, answers[0].text
            self.same(
                f"the API's {path} {self._whose(me)}",
                *((a.status_code, a.content, a.headers.raw) for a in answers),
            )

    def _differs(self, me):
        return _held(self.worlds[0], me) != _held(self.worlds[1], me)

    def _differences(self, me):
        return list(differences(*(world.view(me).facts for world in self.worlds)))

    def _whose(self, me):
        return f"for {'the projector' if me == EVERYONE else self.worlds[0].view().name(me)}"

    def _streams_of(self, me):
        if me not in self._streams:
            visits = (Visit(world.seat_object(self.seats[me]), ADDRESS) for world in self.worlds)
            self._streams[me] = [PageStream(visit, "home", Query(), "") for visit in visits]
        return self._streams[me]

    def _visitors_of(self, me):
        if me not in self._visitors:
            self._visitors[me] = [Visitor(world, self.seats[me]) for world in self.worlds]
        return self._visitors[me]

    def _clients_of(self, me):
        if me not in self._clients:
            self._clients[me] = [Client(world, seat=self.seats[me]) for world in self.worlds]
        return self._clients[me]


def _held(world, me):
    view = world.view(me)
    return {
        "the telling": world.table.story(me, 5),
        "what is shown": sorted(view.facts.each()),
        "what waits": view.waiting,
        "the count of events": world.table.stories.count(me, world.table.state),
    }


def _told_since(world, mark, me):
    events = events_since(world, mark)
    return [e.words for e in events if e.kind == "told" and {me, EVERYONE} & set(e.to)]


def _came_to_nothing(entry):
    """Its sender could not act, so the command's own rules never ran."""
    return any((call.key, call.value) == (ACTS_ANYWAY, "no") for call in entry.ruling.calls)


def submit(world, command, who, key):
    """Gives the refusal, if there is one."""
    try:
        world.table.submit(world.seat(who), command, key, who)
    except Refused as refused:
        return refused
    return None


def assert_no_markup(answers):
    for url, answer in answers.items():
        if answer.headers["content-type"].startswith("text/html"):
            assert b"<blink" not in answer.content.lower(), url
