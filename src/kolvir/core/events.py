"""Events: what each seat has been told or has heard, in a list that only ever grows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from kolvir.core.rulings import Entry
from kolvir.core.views import EVERYONE


@dataclass(frozen=True)
class Event:
    number: int
    """Its place in its reader's own list, from 1. No number is used twice."""
    at: float
    kind: Literal["told", "said", "retracted"]
    words: str = ""
    speaker: str = ""
    """The name that its hearers know them by."""
    scene: str = ""
    picture: str = ""
    retracts: int | None = None
    is_retracted: bool = False
    """A later event takes it back, and its words are gone."""
    private: bool = False
    to: tuple[str, ...] = ()
    """The audiences that have it. Only the GM's list, which holds every event, says."""
    ruling: int = 0
    """Its entry in the log. Only the GM's list says."""

    @property
    def stands(self) -> bool:
        return self.kind != "retracted" and not self.is_retracted

    def numbered(self, number: int, retracts: int | None = None) -> "Event":
        """One of the GM's, as it stands in another seat's list."""
        return replace(self, number=number, retracts=retracts, to=(), ruling=0)


def events_of(entry: Entry, last: int) -> list[Event]:
    """A ruling's speech and tellings, numbered on from the GM's last event."""
    return [
        replace(event, number=number, private=EVERYONE not in event.to, ruling=entry.number)
        for number, event in enumerate(_unnumbered(entry), last + 1)
    ]


def _unnumbered(entry: Entry) -> Iterator[Event]:
    for one in entry.ruling.speech:
        to = (EVERYONE,) if EVERYONE in one.to else tuple(sorted(set(one.to)))
        yield Event(0, entry.at, "said", one.words, one.speaker, one.scene, one.picture, to=to)
    own = dict(entry.ruling.tellings)
    if EVERYONE in own:
        yield Event(0, entry.at, "told", own.pop(EVERYONE), to=(EVERYONE,))
    hearers: dict[str, list[str]] = {}
    for who in sorted(own):
        hearers.setdefault(own[who], []).append(who)
    for words, those in hearers.items():
        yield Event(0, entry.at, "told", words, to=tuple(those))
