"""Plays a campaign for years on end, through its own commands and without a server."""

import time
from random import Random

from benchmarks.prose import names, prose
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.core import catalogue
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.time import PLACES
from kolvir.core.views import EVERYONE, TRUTH, gm_view
from kolvir.features.talk.scenes import scene_with
from kolvir.table.campaigns import Campaigns
from kolvir.table.registry import commands_of, parts_of, shelves_of
from kolvir.table.transaction import Transaction
from tests.picture_files import plain

PLAYERS = 6
_KINDS = ("shadow", "thing", "faction", "plot", "handout")
_BETWEEN_EVENINGS = 7 * 24 * 3600


class Grower:
    def __init__(self, store, evenings):
        """The last of so many `evenings` will have ended by the present time."""
        self.now = self.began = time.time() - (evenings + 1) * _BETWEEN_EVENINGS
        self.store, self.book = store, catalogue.rulebook("diceless")
        campaigns = Campaigns(store, lambda: self.now)
        self.table = campaigns.create("The long road", self.book, self.book.demo().settings)
        self.random, self.names = Random(1970), names()
        self.evenings = self.sent = 0
        self.players, self.npcs, self.places, self.titles, self.kin = [], [], [], [], []

    def play(self, evenings):
        """Five evenings bring 3 characters, 5 secrets, 2 places, 10 fights and 200 tellings."""
        while self.evenings < evenings:
            colour = f"#{self.random.getrandbits(24):06x}"
            portraits = [
                self.table.pictures.add(plain(colour, (100 + n, 150)), TRUTH) for n in (0, 1)
            ]
            # One transaction for them all, since committing is most of a small ruling's cost.
            with self.store.writing(self.table.campaign.id) as repo:
                repo.advance()
                self.tx = Transaction(repo, self.table.state, self.now)
                self._prepare(portraits)
                for _ in range(5):
                    self._evening()
                self.table.state = self.tx.written()

    def do(self, verb, actor="", **fields):
        """Rules at once, as if the GM accepted every draft as it stood."""
        tx, command = self.tx, commands_of(self.book)[verb].model_validate(fields)
        self.sent += 1
        tx.now = self.now = self.now + 30
        intent = tx.intent(command, f"{self.sent:024}", actor, by_gm=not actor)
        draft = Draft(
            self.book,
            tx.world,
            seed=intent.key,
            now=self.now,
            actor=actor,
            by_gm=intent.by_gm,
            shelves=shelves_of(self.book),
        )
        command.decide(draft)
        for part in parts_of(self.book):
            part.follow_up(draft, gm_view(tx.world, self.now))
        draft.headline = draft.headline or command.label
        tx.rule_at_once(intent, draft.ruling())

    def added(self, shelf, verb, **fields):
        """The keys of the facts that a command adds."""
        before = self.tx.world[TRUTH].all(shelf)
        self.do(verb, **fields)
        return [key for key in self.tx.world[TRUTH].all(shelf) if key not in before]

    def words(self, letters):
        return prose(self.random, letters)

    def some(self, among, most):
        return self.random.sample(among, self.random.randint(1, min(most, len(among))))

    def _prepare(self, portraits):
        demo, pick = self.book.demo(), self.random.choice
        if not self.players:
            # The first two have pledged work for each evening, and the second never hands it in.
            rest = (pick(demo.players).but(contributions=()) for _ in range(PLAYERS - 2))
            sheets = [sheet.but(name=next(self.names)) for sheet in (*demo.players[:2], *rest)]
            for sheet in sheets:
                self.players += self.added(CAST, "add-character", sheet=sheet, played=True)
        while PLAYERS + len(self.npcs) < max(PLAYERS + 3, (self.evenings + 5) * 3 // 5):
            sheet, hidden = pick(demo.npcs).but(name=next(self.names)), len(self.npcs) % 6 == 5
            self.npcs += self.added(CAST, "add-character", sheet=sheet, hidden=hidden)
            parents = " and ".join(self.some(self.kin, 2)) if self.kin else ""
            known_to = [] if hidden else [EVERYONE]
            self.do("write-page", title=sheet.name, parents=parents, known_to=known_to)
            self.kin.append(sheet.name)
        for portrait in portraits:
            self.do("set-look", who=pick(self.players + self.npcs), picture=portrait)
        for _ in range(2):
            speed = pick((0.1, 0.5, 1, 2.5, 10))
            self.places += self.added(PLACES, "add-place", name=next(self.names), speed=speed)
        for _ in range(5):
            knowing = self.some(self.players, 4) + self.some(self.npcs, 3)
            self.random.shuffle(knowing)
            lie = {"lie": self.words(200), "lied_to": knowing[:1]}
            topic = f"The matter of {next(self.names)}"
            self.do("record-secret", topic=topic, truth=self.words(200), told=knowing[1:], **lie)
        self.do("give-trump", of=pick(self.npcs), to=self.some(self.players, 3))

    def _evening(self):
        self.evenings += 1
        self.now = self.began + self.evenings * _BETWEEN_EVENINGS
        evening, pick = str(self.evenings), self.random.choice
        self.do("begin-evening", number=self.evenings)
        travellers = self.some(self.players, 3) + self.some(self.npcs, 2)
        self.do("let-time-pass", who=travellers, amount=3, where=pick(self.places))
        for number in range(40):
            # Three tellings in four are for the whole table.
            to = () if number % 4 else self.some(self.players, 3)
            self.do("narrate", words=self.words(1500), to=to)
        for _ in range(2):
            self._scene()
            self._fight()
        for _ in range(4):
            self._page()
        self.do("end-evening", evening=evening)
        diary = {"evening": evening, "text": self.words(1500), "shared": self.evenings % 2}
        self.do("hand-in-diary", self.players[0], work=diary)
        self.do("save-recap", evening=evening, text=self.words(1500))
        self.do("publish-recap", evening=evening)

    def _scene(self):
        present, npc = self.some(self.players, PLAYERS), self.random.choice(self.npcs)
        title, public = f"At {next(self.names)}", not self.evenings % 3
        self.do("open-scene", title=title, who=[*present, npc], public=public)
        scene, _ = scene_with(self.tx.world[TRUTH], npc)
        for _ in range(4):
            self.do("say", self.random.choice(present), words=self.words(150), scene=scene)
            self.do("speak-as", who=npc, words=self.words(150), scene=scene)
        self.do("whisper", present[0], to=[npc], words=self.words(100))
        self.do("close-scene", scene=scene)

    def _fight(self):
        first, second = self.random.choice(self.players), self.random.choice(self.npcs)
        (duel,) = self.added(DUELS, "start-duel", first=first, second=second)
        self.do("run-clock", duel=duel, until="someone tires further")
        if self.tx.world[TRUTH].get(DUELS, duel):
            self.do("end-duel", duel=duel)
        self.do("set-condition", who=first, heal=True, level=0, fate="standing")

    def _page(self):
        """Of every five pages, two are known to all, two to some players, and one to none."""
        number, title = len(self.titles), next(self.names)
        self.titles.append(title)
        links = " ".join(f"See [[{other}]]." for other in self.some(self.titles, 3))
        known_to = ([EVERYONE], self.some(self.players, 5), [])[number % 5 // 2]
        page = {"kind": self.random.choice(_KINDS), "text": f"{self.words(600)} {links}"}
        self.do("write-page", title=title, gm_text=self.words(200), known_to=known_to, **page)
