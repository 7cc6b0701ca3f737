"""A seat and the public channel get the same requests from campaigns that differ in secrets."""

import json
import re
import secrets
from random import Random

from tests.discord.court import Court
from tests.picture_files import plain
from tests.trumping import connect


class World:
    def __init__(self, game, simulated, monkeypatch):
        monkeypatch.setattr(secrets, "choice", Random(1).choice)
        self.court = court = Court(game, simulated(game))
        self.ann, self.bob, self.gm = (court.discord.sit(w) for w in (court.ann, court.bob, None))
        self.channel, _ = court.open_channel()

    def requests(self, where):
        """Reads too. Discord's ids are numbered in the order in which that channel meets them."""
        discord, ids = self.court.discord, {}
        messages = discord.messages(where)
        prefix = f"/channels/{messages[0].channel.id}/"
        asked = [
            [one.method, one.path, {**(one.json or {}), "nonce": None}]
            for one in discord.env.http_requests
            if one.path.startswith(prefix)
        ]
        text = re.sub(r"\d{17,}", lambda m: str(ids.setdefault(m[0], len(ids))), json.dumps(asked))
        files = [discord.env.backend.cdn.get(a.url) for one in messages for a in one.attachments]
        return json.loads(text), files

    def watched(self):
        return self.requests(self.ann), self.requests(self.channel)


def test_a_secret_sends_nothing_and_changes_nothing_later(court, simulated, monkeypatch, tmp_path):
    court.discord.stop()
    games = court.game, court.game.twin(tmp_path)
    plain_world, secret = worlds = [World(game, simulated, monkeypatch) for game in games]
    ann, bob, cat, hidden = court.ann, court.bob, court.cat, secret.court
    portrait = games[1].seat_object(games[1].seat()).add_picture(plain("red"))
    secrets_kept = [
        lambda: hidden.gm("narrate", words="You are the heir.", to=[bob]),
        lambda: (hidden.gm("narrate", words="A slip.", to=[bob]), games[1].undo()),
        lambda: hidden.web(bob, "whisper", words="Tonight.", to=[cat]),
        lambda: hidden.gm("write-page", title="A guard", kind="plot", picture=portrait),
        lambda: games[1].send(
            bob,
            games[1]
            .seat_object(games[1].seat(bob))
            .command("say-what-you-try")(words="I poison it."),
        ),
        lambda: connect(games[1], bob, cat),
        lambda: (
            hidden.type(secret.bob, "She suspects nothing."),
            hidden.choose(secret.bob, "A Trump call"),
        ),
    ]
    shared = [
        lambda w: w.court.gm("narrate", words="Dawn breaks."),
        lambda w: w.court.gm("speak-as", words="Halt!", name="A guard", scene="table"),
        lambda w: w.court.discord.do(w.ann.edit, w.court.type(w.ann, "Whoo?"), "Who?"),
        lambda w: w.court.web(cat, "whisper", words="Trust me.", to=[ann]),
        lambda w: w.court.type(w.ann, "Never."),
        lambda w: (w.court.gm("narrate", words="A mistake."), w.court.game.undo()),
        lambda w: w.court.gm("speak-as", words="Pass.", name="A guard", scene="table"),
    ]
    for keep_secret, play in zip(secrets_kept, shared, strict=True):
        before = secret.watched()
        keep_secret()
        assert secret.watched() == before
        for world in worlds:
            play(world)
        assert secret.watched() == plain_world.watched()
    assert hidden.hearers("She suspects nothing.") == {bob, cat}
    assert secret.requests(secret.bob) != plain_world.requests(plain_world.bob)
    assert {"POST", "DELETE"} <= {method for method, *_ in secret.requests(secret.channel)[0]}
