"""Who believes what. A character sees the belief; only the GM sees whether it is true."""

import hashlib
from collections.abc import Iterator

from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.indexes import Index
from kolvir.core.pages import PageKind
from kolvir.core.pictures import Picture
from kolvir.core.shown import Shown, Update
from kolvir.core.time import CLOCKS
from kolvir.core.values import Value
from kolvir.core.views import View


class OnPage(Value):
    """Where a belief stands on a page."""

    page: str
    kind: PageKind
    marked_up: str = ""
    """The belief's text with its links, formatting and pictures, if it is still in those words."""
    pictures: tuple[Picture, ...] = ()
    parents: tuple[str, ...] = ()
    """Those whom it names as the parents of the page's person."""


class Belief(Value):
    topic: str
    text: str
    source: str
    learned: float
    """By the wall clock."""
    passage: OnPage | None = None

    def reworded(self, text: str) -> "Belief":
        """The belief as it is passed on, without the links and pictures of its passage."""
        first = self.passage
        parents = first.parents if first and text == self.text else ()
        passage = first and OnPage(page=first.page, kind=first.kind, parents=parents)
        return self.but(text=text, passage=passage)


class Held(Value):
    """The GM's record of a belief."""

    who: str
    belief: Belief
    truth: str | None
    """What is really so, where the belief is false."""
    lived: int
    """The believer's own clock when they learned it."""
    secret: str = ""
    """The key of the secret that it is about, if any."""


class Secret(Value):
    """Something that the GM has recorded as so. Characters get only beliefs about it."""

    topic: str
    truth: str


def _describe(update: Update[Belief]) -> Iterator[Shown]:
    if belief := update.after:
        source = f" ({belief.source})" if belief.source else ""
        yield Shown(f"Among what they know: {belief.topic}{source}. {belief.text}", worded=True)
    elif update.before:
        # With a switch, a mend without words would leave them the secret that it takes back.
        yield Shown(f"They no longer know of “{update.before.topic}”", needed=True)


def _as_drawn(view: View) -> dict[str, Belief]:
    # Imported here because it reads this shelf.
    from kolvir.core.known_pages import beliefs_as_read

    return beliefs_as_read(view.facts)


BELIEFS = Shelf("belief", Belief, _describe, _as_drawn)
HELD = Shelf("held-belief", Held)
SECRETS = Shelf("secret", Secret)


def learn(
    draft: Draft,
    who: str,
    topic: str,
    text: str,
    *,
    source: str,
    truth: str | None = None,
    secret: str = "",
    passage: OnPage | None = None,
) -> None:
    """Gives a character a belief, in place of the one from that source on that topic.

    A page's passages stand side by side.
    """
    about = [topic, source, text] if passage else [topic, source]
    key = hashlib.sha256("\n".join(about).encode()).hexdigest()[:12]
    record, false = held_key(who, key), truth if truth != text else None
    known = draft.truth.get(HELD, record)
    # Told again, a passage is the latest word on its page.
    if known and known.belief.text == text and not passage:
        draft.show(who, BELIEFS, known.belief, key)
        draft.put(HELD, known.but(truth=false, secret=secret), record)
        return
    lived = draft.truth.one(CLOCKS, who).lived
    belief = Belief(topic=topic, text=text, source=source, learned=draft.now, passage=passage)
    draft.show(who, BELIEFS, belief, key)
    draft.put(HELD, Held(who=who, belief=belief, truth=false, lived=lived, secret=secret), record)


def announcement(topic: str, text: str, source: str = "") -> str:
    """What someone is told as they learn it, in the same words for the truth and for a lie."""
    return f"You learn this{f' from {source}' if source else ''}. {topic}: {text}"


def forget(draft: Draft, key: str) -> None:
    """Takes away the belief that the GM's record has under that key."""
    who, _, own_key = key.partition("/")
    draft.put(HELD, None, key)
    draft.show(who, BELIEFS, None, own_key)


def held_key(who: str, key: str) -> str:
    """From a belief's key in its believer's view, its key in the GM's record."""
    return f"{who}/{key}"


def beliefs_in(facts: Facts) -> dict[str, Belief]:
    """A character's own beliefs, the latest first."""
    return dict(sorted(facts.all(BELIEFS).items(), key=lambda pair: -pair[1].learned))


def held_in(truth: Facts) -> dict[str, Held]:
    """Everyone's beliefs, the latest first."""
    return dict(sorted(truth.all(HELD).items(), key=lambda pair: -pair[1].belief.learned))


_BY_SECRET = Index(HELD, lambda held: [held.secret])


def held_about(truth: Facts, secret: str) -> list[Held]:
    """Everyone's beliefs about one secret, the latest first."""
    return sorted(_BY_SECRET.under(truth, secret).values(), key=lambda held: -held.belief.learned)
