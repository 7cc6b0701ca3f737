"""Facts: typed values on named shelves. The truth is one set of them, and each view another."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from kolvir.core.shown import Describe
from kolvir.core.values import T, V, Value

if TYPE_CHECKING:
    from kolvir.core.views import View

ONLY = ""
"""The key of a shelf that holds a single fact."""

T_co = TypeVar("T_co", covariant=True)


class Impossible(Exception):
    """A command that cannot be decided at all, such as a blow in a fight that is over."""


@dataclass(frozen=True)
class Shelf(Generic[V]):
    """A kind of fact. The name and the kind's fields are stored, so they are a file format."""

    name: str
    kind: type[V]
    describe: Describe[V] | None = field(default=None, compare=False)
    """For a shelf that audiences are shown: the lines that a draft lists for each change."""
    as_drawn: "Callable[[View], Mapping[str, V]] | None" = field(default=None, compare=False)
    """Where an audience's copies hold more than its pages draw: what a program gets instead."""

    @cached_property
    def default(self) -> V:
        return self.kind()


class Fact:
    """A value as stored, parsed when it is first read."""

    __slots__ = ("_value", "json")

    def __init__(self, json: str) -> None:
        self.json = json
        self._value: Value | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fact) and self.json == other.json

    def __hash__(self) -> int:
        return hash(self.json)

    def read(self, kind: type[V]) -> V:
        value = self._value
        if not isinstance(value, kind):
            value = self._value = kind.model_validate_json(self.json)
        return value


class Row(dict[str, Fact]):
    """The facts on one shelf, by key. It never changes once filled, so views share it."""

    __slots__ = ("__weakref__", "_laid", "_read", "indexed", "lineage")
    __hash__ = object.__hash__  # type: ignore[assignment]
    _read: tuple[type[Value], dict[str, Any]]
    _laid: tuple["Row", "Row | None"]

    def __init__(
        self, facts: Mapping[str, Fact] | None = None, made_from: "Row | None" = None
    ) -> None:
        super().__init__(facts or {})
        self.indexed: dict[object, Any] = {}
        """What each `Index` has made of this row."""
        self.lineage: dict[object, Any] = made_from.lineage if made_from else {}
        """Shared with the rows before and after it, so that an index starts from its last work."""

    def over(self, base: "Row") -> "Row":
        """These facts laid over `base`. One pair gives one object, so its derivations are kept."""
        if not (self and base):
            return self or base
        laid = getattr(self, "_laid", None)
        if laid is None or laid[0] is not base:
            laid = self._laid = base, self._merged(base)
        return laid[1] or self

    def _merged(self, base: "Row") -> "Row | None":
        """None for this row itself. Seats whose own copies add nothing share the base."""
        if self.items() <= base.items():
            return base
        return None if base.keys() <= self.keys() else Row(base | self, self)

    def read(self, kind: type[V]) -> dict[str, V]:
        read = getattr(self, "_read", None)
        if read is None or read[0] is not kind:
            read = self._read = kind, {key: self[key].read(kind) for key in sorted(self)}
        return read[1].copy()


_EMPTY = Row()


class FromShelves(Protocol[T_co]):
    """Something that depends on a few shelves alone."""

    @property
    def shelves(self) -> Sequence[str]: ...

    def of(self, *rows: Row) -> T_co: ...


class Facts:
    """An unchanging set of facts."""

    __slots__ = ("_laid", "_shelves")

    def __init__(self, shelves: Mapping[str, Row] | None = None) -> None:
        self._shelves = shelves or {}
        self._laid: tuple[Facts, Facts] | None = None

    def get(self, shelf: Shelf[V], key: str = ONLY) -> V | None:
        fact = self._shelves.get(shelf.name, _EMPTY).get(key)
        return fact.read(shelf.kind) if fact else None

    def need(self, shelf: Shelf[V], key: str = ONLY) -> V:
        """The fact. Raises `Impossible` if there is none."""
        value = self.get(shelf, key)
        if value is None:
            raise Impossible("That is no longer there. Look again.")
        return value

    def one(self, shelf: Shelf[V], key: str = ONLY) -> V:
        """The fact, or else its kind's defaults."""
        value = self.get(shelf, key)
        return shelf.default if value is None else value

    def all(self, shelf: Shelf[V]) -> dict[str, V]:
        """Ordered by key, since the order of arrival could betray a secret."""
        return self._shelves.get(shelf.name, _EMPTY).read(shelf.kind)

    def derived(self, derivation: FromShelves[T]) -> T:
        return derivation.of(*[self._shelves.get(name, _EMPTY) for name in derivation.shelves])

    def stored(self, shelf: str, key: str) -> str | None:
        fact = self._shelves.get(shelf, _EMPTY).get(key)
        return fact.json if fact else None

    def agrees(self, other: "Facts", shelf: str, keys: Iterable[str] | None) -> bool:
        """Whether both hold the same facts under those keys, or with None on all the shelf."""
        ours, theirs = self._shelves.get(shelf, _EMPTY), other._shelves.get(shelf, _EMPTY)
        if ours is theirs:
            return True
        return ours == theirs if keys is None else all(ours.get(k) == theirs.get(k) for k in keys)

    def shelves_unlike(self, other: "Facts") -> list[str]:
        """The names of the shelves on which the two may differ."""
        ours, theirs = self._shelves, other._shelves
        return [name for name in {*ours, *theirs} if ours.get(name) is not theirs.get(name)]

    def each(self) -> Iterator[tuple[str, str, str]]:
        """Every fact as stored: its shelf, its key and its JSON."""
        for shelf, facts in self._shelves.items():
            yield from ((shelf, key, fact.json) for key, fact in facts.items())

    def changed(self, changes: Mapping[tuple[str, str], str | None]) -> "Facts":
        """These facts with some (shelf, key) replaced by new JSON, or removed."""
        rows = {shelf: self._shelves.get(shelf, _EMPTY) for shelf, _ in changes}
        copies = {shelf: Row(row, row) for shelf, row in rows.items()}
        for (shelf, key), json in changes.items():
            if json is None:
                copies[shelf].pop(key, None)
            else:
                copies[shelf][key] = Fact(json)
        return Facts({**self._shelves, **copies})

    def over(self, base: "Facts") -> "Facts":
        """These facts laid over others."""
        if (laid := self._laid) and laid[0] is base:
            return laid[1]
        shelves = dict(base._shelves)
        for name, facts in self._shelves.items():
            shelves[name] = facts.over(shelves.get(name, _EMPTY))
        laid = self._laid = base, Facts(shelves)
        return laid[1]

    def under(self, other: "Facts", shelf: Shelf[V]) -> "Facts":
        """These facts with one shelf of others laid over them."""
        own = self._shelves.get(shelf.name, _EMPTY)
        row = other._shelves.get(shelf.name, _EMPTY).over(own)
        return self if row is own else Facts({**self._shelves, shelf.name: row})


class Derivation(Generic[T]):
    """A function of whole shelves, worked out once for all the views that share those shelves."""

    def __init__(self, work: Callable[[Facts], T], shelves: Sequence[str]) -> None:
        self.shelves = shelves
        self._work = work
        self._kept: dict[tuple[int, ...], tuple[T, object]] = {}

    def of(self, *rows: Row) -> T:
        """Kept only while all its rows live, or each edit of a long shelf would stay in memory."""
        key = tuple(map(id, rows))
        if kept := self._kept.get(key):
            return kept[0]
        value = self._work(Facts(_Declared(zip(self.shelves, rows, strict=True))))
        watches = [weakref.ref(row, lambda _: self._kept.pop(key, None)) for row in rows]
        self._kept[key] = value, watches
        return value

    def __call__(self, facts: Facts) -> T:
        """The result is shared, so it must not be changed."""
        return facts.derived(self)


class _Declared(dict[str, Row]):
    """Fails on a shelf that a derivation did not name, where other facts would have none."""

    def get(self, shelf: str, _otherwise: object = None) -> Row:
        return self[shelf]


def derived_from(*shelves: Shelf[Any]) -> Callable[[Callable[[Facts], T]], Derivation[T]]:
    """Caches a function of facts that reads only these shelves."""
    return lambda work: Derivation(work, [shelf.name for shelf in shelves])
