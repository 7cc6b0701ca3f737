"""Notes what one part of a page reads, so that it is drawn again only when that has changed.

A part is handed a viewer that stops answering once the part is drawn. So nothing can be read on a
part's behalf without being noted.
"""

from dataclasses import dataclass
from typing import Any

from kolvir.core.facts import ONLY, Derivation, Facts, Shelf
from kolvir.core.values import T, V
from kolvir.core.views import View
from kolvir.web.viewer import Viewer

ViewPath = tuple[str, ...]
"""From a seat's own view to another: nothing, or a method of `View` and its argument."""

Noted = dict[str, set[str] | None]
"""The keys that were read of each shelf, or None for all of it."""
Derived = dict[Derivation[Any], object]


class Views(dict[ViewPath, View]):
    """The views that one viewer leads to, each built when it is first wanted."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__({(): viewer.view})
        self.viewer = viewer

    def __missing__(self, way: ViewPath) -> View:
        view: View = getattr(self[way[:-2]], way[-2])(way[-1])
        self[way] = view
        return view


@dataclass
class _Read:
    way: ViewPath
    facts: Facts
    """The latest that are known to give these answers."""
    noted: Noted
    derived: Derived

    def holds_for(self, now: Facts) -> bool:
        for shelf, keys in self.noted.items():
            if not now.agrees(self.facts, shelf, keys):
                return False
        try:
            for derivation, value in self.derived.items():
                if (again := now.derived(derivation)) is not value and again != value:
                    return False
        except Exception:
            # The panel meets the same fault as it is drawn, and there it spares the page.
            return False
        return True


class Reads:
    def __init__(self, views: Views) -> None:
        self._views: Views | None = views
        self._fields: dict[tuple[ViewPath | None, str], object] = {}
        self._watched: dict[ViewPath, _View] = {}
        self._shelves: list[_Read] = []

    def viewer(self) -> Viewer:
        return _Viewer(self)

    def close(self) -> None:
        self._shelves = [_Read(way, *view.noted.close()) for way, view in self._watched.items()]
        self._views, self._watched = None, {}

    def hold_for(self, views: Views) -> bool:
        """Whether another viewer would give the same answers."""
        for (way, name), value in self._fields.items():
            if getattr(views.viewer if way is None else views[way], name) != value:
                return False
        for read in self._shelves:
            now = views[read.way].facts
            if now is not read.facts:
                if not read.holds_for(now):
                    return False
                read.facts = now
        return True

    def view(self, way: ViewPath) -> View:
        if way not in self._watched:
            self._watched[way] = _View(self, way, self._open[way])
        return self._watched[way]

    def field(self, way: ViewPath | None, name: str) -> Any:
        value = getattr(self._open.viewer if way is None else self._open[way], name)
        self._fields[way, name] = value
        return value

    @property
    def _open(self) -> Views:
        if self._views is None:
            raise RuntimeError("One part of a page was handed another's viewer or view.")
        return self._views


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

    def derived(self, derivation: Derivation[T]) -> T:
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
    _way: ViewPath

    def __init__(self, reads: Reads, way: ViewPath, view: View) -> None:
        facts = _Facts(view.facts)
        same = {"role": view.role, "me": view.me, "by_gm": view.by_gm}
        vars(self).update(same, facts=facts, noted=facts, _reads=reads, _way=way)

    __eq__, __hash__ = object.__eq__, object.__hash__

    @property
    def now(self) -> Any:
        return self._reads.field(self._way, "now")

    @property
    def waiting(self) -> Any:
        return self._reads.field(self._way, "waiting")

    def of(self, audience: str) -> View:
        return self._reads.view((*self._way, "of", audience))

    def acting_for(self, who: str) -> View:
        return self._reads.view((*self._way, "acting_for", who))

    def seat_view(self) -> View:
        return self._reads.view(self._way[:-2]) if self.by_gm else self


class _Viewer(Viewer):
    _reads: Reads

    def __init__(self, reads: Reads) -> None:
        vars(self).update(_reads=reads, view=reads.view(()))

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        value = vars(self)[name] = self._reads.field(None, name)
        return value
