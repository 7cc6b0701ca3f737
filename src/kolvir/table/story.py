"""A seat's story: what it has been told, numbered for that seat alone."""

from collections.abc import Sequence
from typing import NamedTuple

from kolvir.store.records import Telling


class Told(NamedTuple):
    number: int
    at: float
    words: str
    private: bool


def woven(public: Sequence[Telling], own: Sequence[Telling], limit: int | None) -> list[Told]:
    """Two lists of tellings, each latest first, as one. The log's own numbers stay behind."""
    total = sum(tellings[0].ordinal for tellings in (public, own) if tellings)
    both = [(telling, False) for telling in public] + [(telling, True) for telling in own]
    both.sort(key=lambda pair: (pair[0].ruling, pair[1]), reverse=True)
    return [
        Told(total - back, telling.at, telling.words, private)
        for back, (telling, private) in enumerate(both[:limit])
    ]
