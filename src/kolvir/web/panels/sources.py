"""All that one open page has read from, and at which of its updates each thing last changed."""

from typing import Any

from kolvir.core.views import View
from kolvir.web.viewer import Viewer

ViewPath = tuple[str, ...]
"""From a seat's own view to another: nothing, or a method of `View` and its argument."""

Field = tuple[ViewPath | None, str, tuple[object, ...]]
"""An attribute of a view or, with None, of the viewer. With arguments, it is a method's answer."""

Source = Field | tuple[ViewPath, str]
"""A field, or a shelf of a view."""


class _Views(dict[ViewPath, View]):
    """The views that one leads to, each built when it is first wanted."""

    def __missing__(self, path: ViewPath) -> View:
        view: View = getattr(self[path[:-2]], path[-2])(path[-1])
        self[path] = view
        return view


class Sources:
    def __init__(self, viewer: Viewer) -> None:
        self.update = 0
        self.views = _Views({(): viewer.view})
        self.results: dict[object, Any] = {}
        """What `View.worked_out` keeps for this page."""
        self._viewer = viewer
        self._fields: dict[Field, Any] = {}
        self._changed_at: dict[Source, int] = {}
        self._changed_since: dict[int, set[Source]] = {}

    def advance(self, viewer: Viewer) -> bool:
        """Moves on to a later viewer of the same seat, and says whether anything has changed."""
        before, self.views, self._viewer = self.views, _Views({(): viewer.view}), viewer
        changed: set[Source] = set()
        for path, view in before.items():
            if (facts := self.views[path].facts) is not view.facts:
                changed.update((path, shelf) for shelf in facts.shelves_unlike(view.facts))
        for field, was in self._fields.items():
            if (now := self._read(*field)) is not was and now != was:
                self._fields[field] = now
                changed.add(field)
        if changed:
            self._changed_since = {self.update: changed}
            self.update += 1
            self._changed_at.update(dict.fromkeys(changed, self.update))
        return bool(changed)

    def changed_since(self, update: int) -> set[Source]:
        if update not in self._changed_since:
            self._changed_since[update] = {s for s, at in self._changed_at.items() if at > update}
        return self._changed_since[update]

    def field(self, field: Field) -> Any:
        value = self._fields[field] = self._read(*field)
        return value

    def _read(self, path: ViewPath | None, name: str, arguments: tuple[object, ...]) -> Any:
        value = getattr(self._viewer if path is None else self.views[path], name)
        return value(*arguments) if arguments else value
