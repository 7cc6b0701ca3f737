"""Who believes what. A character sees the belief; only the GM sees whether it is true."""

import hashlib

from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.time import CLOCKS
from kolvir.core.values import Value


class Belief(Value):
    topic: str
    text: str
    source: str
    learned: float
    """By the wall clock."""


class Held(Value):
    """The GM's record of a belief."""

    who: str
    belief: Belief
    truth: str | None
    """What is really so, where the belief is false."""
    lived: int
    """The believer's own clock when they learned it."""


BELIEFS = Shelf("belief", Belief)
HELD = Shelf("held-belief", Held)


def learn(
    draft: Draft, who: str, topic: str, text: str, *, source: str, truth: str | None = None
) -> None:
    """Gives a character a belief, in place of the one from that source on that topic."""
    key = hashlib.sha256(f"{topic}\n{source}".encode()).hexdigest()[:12]
    known = draft.seen_by(who).get(BELIEFS, key)
    belief = Belief(topic=topic, text=text, source=source, learned=draft.now)
    lived = draft.truth.one(CLOCKS, who).lived
    if known and known.text == text:
        belief, lived = known, draft.truth.need(HELD, f"{who}/{key}").lived
    draft.show(who, BELIEFS, belief, key)
    false = truth if truth != text else None
    draft.put(HELD, Held(who=who, belief=belief, truth=false, lived=lived), f"{who}/{key}")
