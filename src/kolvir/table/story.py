"""A seat's story: what it has been told, numbered for that seat alone."""

from collections.abc import Sequence
from typing import NamedTuple

from kolvir.store.records import Telling
from kolvir.table.state import REMEMBERED


class Told(NamedTuple):
    number: int
    at: float
    words: str
    private: bool


def woven(public: Sequence[Telling], own: Sequence[Telling], limit: int | None) -> list[Told]:
    """Two lists of tellings, each latest first, as one. The log's own numbers stay behind."""
    total = _count(public) + _count(own)
    both = [(one, False) for one in public[:limit]] + [(one, True) for one in own[:limit]]
    both.sort(key=lambda pair: (pair[0].ruling, pair[1]), reverse=True)
    return [
        Told(total - back, telling.at, telling.words, private)
        for back, (telling, private) in enumerate(both[:limit])
    ]


class Story(NamedTuple):
    """The latest of a story, with the tellings that it was woven from."""

    public: Sequence[Telling] = ()
    own: Sequence[Telling] = ()
    told: list[Told] = []  # noqa: RUF012

    def after(self, public: Sequence[Telling], own: Sequence[Telling]) -> "Story":
        """Weaves in only what is new, unless something has been undone."""
        if public is self.public and own is self.own:
            return self
        latest = max((side[0].ruling for side in (self.public, self.own) if side), default=0)
        new = _added(public, self.public, latest), _added(own, self.own, latest)
        if new[0] is None or new[1] is None:
            return Story(public, own, woven(public, own, REMEMBERED))
        return Story(public, own, (woven(public, own, new[0] + new[1]) + self.told)[:REMEMBERED])


def _count(tellings: Sequence[Telling]) -> int:
    return tellings[0].ordinal if tellings else 0


def _added(now: Sequence[Telling], before: Sequence[Telling], latest: int) -> int | None:
    """How many tellings are new, if all are later than that ruling and none before is undone."""
    new = _count(now) - _count(before)
    if not 0 <= new <= len(now) - bool(before) or (new and now[new - 1].ruling <= latest):
        return None
    # Undo takes the latest first, so while one telling stands, all before it do.
    return new if not before or now[new].ruling == before[0].ruling else None
