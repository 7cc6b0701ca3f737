"""Finds facts on a long shelf by a label, such as the pages that link to a title."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import Any, Generic, NamedTuple

from kolvir.core.facts import Fact, Facts, Row, Shelf
from kolvir.core.values import V

Groups = Mapping[str, frozenset[str]]
"""The keys under each label."""

_NONE: frozenset[str] = frozenset()


class Index(Generic[V]):
    """After a change it labels only the facts that differ. A panel notes only what it looked up."""

    def __init__(self, shelf: Shelf[V], labels: Callable[[V], Iterable[str]]) -> None:
        self.shelves = (shelf.name,)
        self._shelf, self._labels = shelf, labels

    def keys(self, facts: Facts, label: str) -> frozenset[str]:
        return facts.derived(_Lookup(self, label))

    def under(self, facts: Facts, label: str) -> dict[str, V]:
        """Ordered by key, as a whole shelf is."""
        return {key: facts.need(self._shelf, key) for key in sorted(self.keys(facts, label))}

    def counts(self, facts: Facts) -> Counter[str]:
        return Counter({label: len(keys) for label, keys in facts.derived(self).items()})

    def of(self, *rows: Row) -> Groups:
        (row,) = rows
        if not row:
            return {}
        if self not in row.indexed:
            was, groups = row.lineage.get(self, ({}, {}))
            row.indexed[self] = groups = self._mended(groups, was, row)
            # A copy, since the row itself would outlive its last view here.
            row.lineage[self] = dict(row), groups
        found: Groups = row.indexed[self]
        return found

    def _mended(self, groups: Groups, was: Mapping[str, Fact], now: Row) -> Groups:
        new = list(compress(now, map(is_not, now.values(), map(was.get, now))))
        old = (was.keys() & new) | (was.keys() - now.keys())
        touched: dict[str, set[str]] = {}
        for facts, differing, change in ((was, old, set[str].discard), (now, new, set[str].add)):
            for key in differing:
                for label in self._labels(facts[key].read(self._shelf.kind)):
                    if label not in touched:
                        touched[label] = set(groups.get(label, ()))
                    change(touched[label], key)
        mended = {**groups, **{label: frozenset(keys) for label, keys in touched.items()}}
        for label, keys in touched.items():
            if not keys:
                del mended[label]
        return mended


class _Lookup(NamedTuple):
    within: Index[Any]
    label: str

    @property
    def shelves(self) -> tuple[str, ...]:
        return self.within.shelves

    def of(self, *rows: Row) -> frozenset[str]:
        return self.within.of(*rows).get(self.label, _NONE)
