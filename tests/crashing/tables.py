"""A campaign whose seats write while one server after another is killed under them."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random
from unittest.mock import patch

import httpx2 as httpx

from kolvir.core.pages import PAGES
from kolvir.core.views import TRUTH
from kolvir.features.pages.writing import WritePage
from tests.crashing import checks
from tests.crashing.victim import Victim
from tests.crashing.writers import Writer
from tests.mail.servers import free_port
from tests.sitting import Sitting

NAMES = "Arrin", "Brede", "Cael"
"""The last never writes through the API. A channel has that seat."""
PATIENCE = 60


class WebTable(ExitStack):
    aims = ("ruling", "line", "whisper", "correction", "picture", "indexing")
    prepare = None
    is_whispered_to = True

    def __init__(self, folder, gauges, random):
        super().__init__()
        self.folder, self.gauges, self.random, self.port = folder, gauges, random, free_port()
        self.incoming, self.hits = [], []
        with patch("tests.sitting.EVENING", time.time()):
            game = Sitting(folder / "data", "diceless")
        with closing(game.campaigns.store):
            self.ids = [game.add(game.book.demo().players[0].but(name=name)) for name in NAMES]
            game.gm(WritePage(title="A map", kind="thing"))
            (page,) = (key for key, one in game.truth.all(PAGES).items() if one.title == "A map")
            self.set_up(game, game.seat(self.ids[-1]))
        address = f"http://127.0.0.1:{self.port}/api/v1/"
        client = httpx.Client(base_url=address, trust_env=False, verify=False, timeout=PATIENCE)
        self.enter_context(client)
        self.writers = []
        for name, who in [("Gm", None), *zip(NAMES[:2], self.ids, strict=False)]:
            others = [one for one in self.ids[: 2 + self.is_whispered_to] if one != who]
            own = Random(random.random())
            self.writers.append(Writer(name, game.seat(who), others, page, client, own))

    def set_up(self, game, seat):
        """For a channel."""

    def kill_during(self, kind):
        """Gives the kinds of work that the server died in."""
        victim = self.start((kind, self.random.randrange(2), self.random.random()))
        try:
            self.keep_busy(victim.dead, kind)
        finally:
            hit = victim.kill()
        self.hits += hit
        self.check()
        return hit

    def start(self, aim=None):
        victim = Victim(self.folder, self.gauges, self.port, aim, self.prepare)
        victim.wait_until_listening()
        return victim

    def keep_busy(self, dead, aim):
        deadline, failed = time.monotonic() + PATIENCE, threading.Event()

        def write(writer):
            kinds = ["line", "whisper", "correction"] if writer.who else ["ruling"]
            kinds.append("picture")
            kinds += [aim] * 3 * (aim in kinds)
            random = Random(f"{writer.name}{len(writer.acknowledged)}")
            with suppress(httpx.TransportError):
                while not failed.is_set():
                    assert time.monotonic() < deadline, f"No {aim} was begun."
                    writer.write(random.choice(kinds))

        with ThreadPoolExecutor() as pool:
            writing = [pool.submit(write, writer) for writer in self.writers]
            for one in writing:
                one.add_done_callback(lambda done: done.exception() and failed.set())
        for one in writing:
            one.result()
        assert dead.wait(PATIENCE)

    def check(self):
        with checks.opened_copy(self.folder / "data") as campaigns:
            (table,) = campaigns.tables()
            checks.check_talk(campaigns, table, self.writers, self.ids, self.incoming)
            checks.check_pictures(campaigns, table, self.writers)
            checks.check_index(table, self.writers, self.ids)
            checks.check_log(campaigns, table)
            return checks.marks_in(table.story(TRUTH, None))

    def finish(self):
        """After the last kill."""


class ChannelTable(WebTable):
    """A channel is slower than the web, so it is given a little work at a time."""

    def keep_busy(self, dead, aim):
        deadline, gm, *players = time.monotonic() + PATIENCE, *self.writers
        with suppress(httpx.TransportError):
            for turn in itertools.count():
                assert time.monotonic() < deadline, f"No {aim} was begun."
                self.incoming.append(f"{NAMES[-1]}No{len(self.incoming)}")
                self.send_in(self.incoming[-1])
                gm.write("ruling")
                kind = self.random.choice(["line", "whisper", "correction"])
                self.random.choice(players).write(kind)
                if dead.wait(0.1 * turn):
                    break
        assert dead.wait(PATIENCE)

    def finish(self):
        """A server that is left alone must then deliver all that waits, both ways."""
        victim, gm = self.start(), self.writers[0]
        try:
            for writer in self.writers:
                if writer.unanswered:
                    writer.write("")
            self.wait_for(lambda: {*self.incoming} <= gm.marks(), "Something sent in was missed.")
            last = gm.tell_everyone()
            self.wait_for(lambda: last in self.shown(), "The last words were never sent.")
        finally:
            victim.kill()
        assert {*self.incoming} <= {*self.check()}
        acts = [act for writer in self.writers for act in writer.acknowledged]
        self.check_sent(checks.heard(acts, self.ids[-1]), {act.words for act in acts if act.to})

    def wait_for(self, condition, otherwise):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, otherwise
            time.sleep(0.1)
