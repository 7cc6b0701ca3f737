"""Notes what one part of a page reads, so that it is drawn again only when that has changed.

A part is handed a viewer that stops answering once the part is drawn. So nothing can be read on a
part's behalf without being noted.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields
from typing import Any

from kolvir.core.facts import ONLY, Facts, FromShelves, Shelf
from kolvir.core.values import T, V
from kolvir.core.views import View
from kolvir.web.panels.sources import Field, Source, Sources, ViewPath
from kolvir.web.viewer import Viewer

Noted = dict[str, set[str] | None]
"""The keys that were read of each shelf, or None for all of it."""
Derived = dict[FromShelves[Any], object]


@dataclass
class _Read:
    path: ViewPath
    facts: Facts
    """The latest that are known to give these answers."""
    noted: Noted
    derived: Derived

    def holds_for(self, now: Facts, changed: set[Source]) -> bool:
        for shelf, keys in self.noted.items():
            if (self.path, shelf) in changed and not now.agrees(self.facts, shelf, keys):
                return False
        for derivation, value in self.derived.items():
            if (again := now.derived(derivation)) is not value and again != value:
                return False
        self.facts = now
        return True


class Reads:
    def __init__(self, page: Sources) -> None:
        self.sources: set[Source] = set()
        """While none of these changes, all that was read holds."""
        self._page = page
        self._held_at = page.update
        self._is_open = True
        self._watched: dict[ViewPath, _View] = {}
        self._fields: set[Source] = set()
        self._shelves: list[_Read] = []
        self._results: dict[_Result, object] = {}

    def viewer(self) -> Viewer:
        return _Viewer(self)

    def close(self) -> None:
        self.sources.update(self._fields, *[result.reads.sources for result in self._results])
        for path, view in self._watched.items():
            read = _Read(path, *view.noted.close())
            if shelves := set(read.noted).union(*[one.shelves for one in read.derived]):
                self.sources.update([(path, shelf) for shelf in shelves])
                self._shelves.append(read)
        self._is_open, self._watched = False, {}

    def hold(self, hurried: bool = False) -> bool:
        """Whether the page's latest viewer gives the same answers. A hurry works nothing out."""
        changed = self._page.changed_since(self._held_at)
        try:
            if not changed.isdisjoint(self.sources) and not self._survive(changed, hurried):
                return False
        except Exception:
            # The panel meets the same fault as it is drawn, and there it spares the page.
            return False
        self._held_at = self._page.update
        return True

    def _survive(self, changed: set[Source], hurried: bool) -> bool:
        if not changed.isdisjoint(self._fields):
            return False
        for read in self._shelves:
            if not read.holds_for(self._page.views[read.path].facts, changed):
                return False
        for result, value in self._results.items():
            if (hurried and not result.reads.hold(hurried)) or result.current() is not value:
                return False
            self.sources |= result.reads.sources
        return True

    def view(self, path: ViewPath) -> View:
        self._check_open()
        if path not in self._watched:
            self._watched[path] = _View(self, path, self._page.views[path])
        return self._watched[path]

    def field(self, field: Field) -> Any:
        self._check_open()
        self._fields.add(field)
        return self._page.field(field)

    def result(self, path: ViewPath, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        self._check_open()
        result = self._page.results.get(key := (path, work, arguments))
        if result is None:
            result = self._page.results[key] = _Result(self._page, *key)
        try:
            return result.current()
        finally:
            self._results[result] = result.value

    def _check_open(self) -> None:
        if not self._is_open:
            raise RuntimeError("One part of a page was handed another's viewer or view.")


_UNKNOWN = object()


class _Result:
    """What a function of a view gives. It stays the same object for as long as it is equal."""

    reads: Reads

    def __init__(
        self, page: Sources, path: ViewPath, work: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> None:
        self.value: object = _UNKNOWN
        self._page, self._path, self._work, self._arguments = page, path, work, arguments

    def current(self) -> object:
        if self.value is _UNKNOWN or not self.reads.hold():
            was, self.value, self.reads = self.value, _UNKNOWN, Reads(self._page)
            try:
                value = self._work(self.reads.view(self._path), *self._arguments)
            finally:
                self.reads.close()
            self.value = was if value == was else value
        return self.value


class _Facts(Facts):
    """It holds no shelves of its own, so any way of reading that is not noted fails."""

    __slots__ = ("_derived", "_facts", "_noted")

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._noted: Noted = {}
        self._derived: Derived = {}

    def close(self) -> tuple[Facts, Noted, Derived]:
        read = self._facts, self._noted, self._derived
        del self._facts, self._noted, self._derived
        return read

    def derived(self, derivation: FromShelves[T]) -> T:
        try:
            value = self._derived[derivation] = self._facts.derived(derivation)
        except Exception:
            self._noted |= dict.fromkeys(derivation.shelves)
            raise
        return value

    def get(self, shelf: Shelf[V], key: str = ONLY) -> V | None:
        self._note(shelf.name, key)
        return self._facts.get(shelf, key)

    def stored(self, shelf: str, key: str) -> str | None:
        self._note(shelf, key)
        return self._facts.stored(shelf, key)

    def all(self, shelf: Shelf[V]) -> dict[str, V]:
        self._noted[shelf.name] = None
        return self._facts.all(shelf)

    def _note(self, shelf: str, key: str) -> None:
        keys = self._noted.setdefault(shelf, set())
        if keys is not None:
            keys.add(key)


class _View(View):
    noted: _Facts
    _reads: Reads
    _path: ViewPath

    def __init__(self, reads: Reads, path: ViewPath, view: View) -> None:
        facts = _Facts(view.facts)
        same = {"role": view.role, "me": view.me, "by_gm": view.by_gm}
        vars(self).update(same, facts=facts, noted=facts, _reads=reads, _path=path)

    __eq__, __hash__ = object.__eq__, object.__hash__

    @property
    def now(self) -> Any:
        return self._reads.field((self._path, "now", ()))

    @property
    def waiting(self) -> Any:
        return self._reads.field((self._path, "waiting", ()))

    def has_come(self, moment: float) -> Any:
        return self._reads.field((self._path, "has_come", (moment,)))

    def shown_to(self, shelf: str, key: str) -> Any:
        return self._reads.field((self._path, "shown_to", (shelf, key)))

    def worked_out(self, work: Callable[..., T], *arguments: Hashable) -> Any:
        return self._reads.result(self._path, work, arguments)

    def of(self, audience: str) -> View:
        return self._reads.view((*self._path, "of", audience))

    def acting_for(self, who: str) -> View:
        return self._reads.view((*self._path, "acting_for", who))

    def seat_view(self) -> View:
        return self._reads.view(self._path[:-2]) if self.by_gm else self


class _Viewer(Viewer):
    _reads: Reads

    def __init__(self, reads: Reads) -> None:
        vars(self).update(_reads=reads, view=reads.view(()))

    __eq__, __hash__ = object.__eq__, object.__hash__


class _NotedField:
    """Stands for a field of `_Viewer` until it is first read. `__getattr__` would be far slower."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._field: Field = (None, name, ())

    def __get__(self, viewer: _Viewer, owner: type) -> Any:
        value = vars(viewer)[self._name] = viewer._reads.field(self._field)
        return value


for _one in fields(Viewer):
    setattr(_Viewer, _one.name, _NotedField(_one.name))
