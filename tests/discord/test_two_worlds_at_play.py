"""Questions, forms, menus, refusals and completions are the same where only secrets differ."""

import json
import re
import secrets
from itertools import count
from random import Random

from tests.discord.tapping import Person
from tests.sitting import seed_ids
from tests.trumping import call, do


class World:
    def __init__(self, game, simulated, monkeypatch, ann):
        monkeypatch.setattr(secrets, "choice", Random(1).choice)
        self.game, self.discord = game, simulated(game)
        self.ann = Person(self.discord, ann)
        self.begun = len(self.discord.env.http_requests)

    def requests(self):
        """All that the bot has asked of Discord, with Discord's own ids in order of appearance."""
        self.discord.settle()
        asked, ids = self.discord.env.http_requests[self.begun :], {}
        # A tap's answer and the story that it causes leave side by side, in either order.
        asked = sorted(asked, key=lambda one: one.path.startswith("/channels/"))
        asked = [[one.method, one.path, {**(one.json or {}), "nonce": None}] for one in asked]
        text = re.sub(r"(interactions|webhooks)/(\d+)/[^/\"]+", r"\1/\2", json.dumps(asked))
        return json.loads(re.sub(r"\d{17,}", lambda m: str(ids.setdefault(m[0], len(ids))), text))


def test_a_secret_changes_no_question_form_or_answer(sitting, simulated, monkeypatch, tmp_path):
    game = sitting("diceless")
    demo = game.book.demo()
    ann, bob = map(game.add, demo.players[:2])
    do(game, "", "give-trump", to=[bob], of=ann)
    games = game, game.twin(tmp_path)
    plain, secret = worlds = [World(one, simulated, monkeypatch, ann) for one in games]
    spy, hidden = demo.hidden[0], secret.game

    def answer_and_hang_up(world):
        call(world.game, bob, ann)
        world.ann.tap("Answer")
        do(world.game, bob, "end-trump")

    def look_around(world):
        for name, option in (("whisper", "to"), ("trump", "to"), ("sheet", "who")):
            world.ann.complete(name, option)
        world.ann.slash("whisper", to=spy.name, words="Is that you?")
        world.ann.slash("sheet")
        world.ann.slash("moves")
        world.ann.pick("Send a letter")

    def declare(world):
        world.ann.tap("Declare")
        world.ann.fill({"Move": "Advance"})

    steps = [
        (lambda: hidden.add(spy, played=False, hidden=True), look_around),
        (lambda: do(hidden, "", "narrate", words="Kill her.", to=[bob]), answer_and_hang_up),
        (
            lambda: do(hidden, bob, "note-to-gm", words="I poison my blade."),
            lambda world: do(world.game, "", "start-duel", first=ann, second=bob),
        ),
        (lambda: (do(hidden, "", "narrate", words="Now.", to=[bob]), hidden.undo()), declare),
    ]
    for number, (keep_secret, play) in enumerate(steps):
        before = secret.requests()
        keep_secret()
        assert secret.requests() == before
        for world in worlds:
            seed_ids(monkeypatch, number)
            world.game._keys = map(f"step-{number}-{{}}".format, count())
            play(world)
        assert secret.requests() == plain.requests()
        assert secret.requests() != before
    assert "PATCH" in {method for method, *_ in plain.requests()}
