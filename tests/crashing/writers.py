"""Seats that write through the API, and remember what each audience should then have."""

import itertools
import re
from typing import NamedTuple

from PIL import Image

from kolvir.core.views import EVERYONE
from tests.crashing.victim import VERBS
from tests.picture_files import saved

MARK = re.compile(r"\b[A-Z][a-z]+No\d+\b")
"""Every act's words are one of these, and no two are the same."""


class Act(NamedTuple):
    verb: str
    words: str
    fields: dict
    to: tuple[str, ...] = ()
    """The audiences that must have it, and besides the GM no other."""
    replaces: str = ""


class Writer:
    """Like a browser, it sends an unanswered act again under the same key."""

    def __init__(self, name, seat, others, page, client, random):
        self.name, self.who, self.token = name, seat.character, seat.token
        self.unanswered = None
        self.acknowledged = []
        self.pictures = {}
        """The size of each that was acknowledged, by its id."""
        self.read = []
        """Its events, as they were first given to it."""
        self.client, self._others, self._random = client, others, random
        self._page, self._numbers = page, itertools.count()

    def write(self, kind):
        """Raises `TransportError` if the server dies."""
        if self.unanswered is None and kind == "picture":
            size = self._random.randint(20, 200), self._random.randint(20, 200)
            noise = Image.frombytes("L", size, self._random.randbytes(size[0] * size[1]))
            self.pictures[self._ask("POST", "pictures", content=saved(noise))["picture"]] = size
            return
        act = self.unanswered = self.unanswered or self._new(self._random.choice(VERBS[kind]))
        answer = self._ask("POST", f"do/{act.verb}", act.verb + act.words, json=act.fields)
        assert answer["state"] == "done"
        self.acknowledged.append(act)
        self.unanswered = None

    def tell_everyone(self):
        words = f"{self.name}No{next(self._numbers)}"
        self.unanswered = Act("narrate", words, {"words": words}, (EVERYONE,))
        self.write("ruling")
        return words

    def marks(self):
        """Those in its story."""
        self._catch_up()
        return {mark for event in self.read for mark in MARK.findall(event["text"])}

    def _catch_up(self):
        self.read += self._ask("GET", f"story?after={len(self.read)}")["events"]

    def _new(self, verb):
        words, random = f"{self.name}No{next(self._numbers)}", self._random
        some = random.sample(self._others, random.randint(1, len(self._others)))
        self._catch_up()
        for last in (act for act in self.acknowledged[-1:] if act.verb == "write-page"):
            return Act("reveal-page", last.words, {"page": self._page, "to": some}, (*some,))
        match verb:
            case "invite-player":
                return Act(verb, words, {"name": words})
            case "write-page" | "reveal-page":
                page = {"page": self._page, "title": words, "picture": ["", *self.pictures][-1]}
                return Act("write-page", words, page)
            case "narrate":
                to = random.choice([some, []])
                return Act(verb, words, {"words": words, "to": to}, (*to,) or (EVERYONE,))
            case "note-to-gm":
                return Act(verb, words, {"words": words}, (self.who,))
            case "whisper":
                return Act(verb, words, {"words": words, "to": some}, (self.who, *some))
            case "correct-line" if own := self._standing():
                old = random.choice(own[-3:])
                (number,) = (one["n"] for one in self.read if one["text"] == old.words)
                return Act(verb, words, {"line": number, "words": words}, old.to, old.words)
        return Act("say", words, {"words": words}, (EVERYONE,))

    def _standing(self):
        replaced = {act.replaces for act in self.acknowledged}
        return [act for act in self.acknowledged if act.words not in replaced]

    def _ask(self, method, path, key="", **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        headers |= {"Idempotency-Key": key} if key else {}
        answer = self.client.request(method, path, headers=headers, **body)
        assert answer.is_success, answer.text
        return answer.json()
