"""Puts a page together from its panels, and keeps them for the next time."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from kolvir.table.faults import or_default
from kolvir.web.panels.panel import MARK, STORY, Panel
from kolvir.web.panels.reads import Reads
from kolvir.web.panels.sources import Field, Source, Sources
from kolvir.web.templating import macros
from kolvir.web.ui import Query, Ui
from kolvir.web.viewer import Viewer

Paint = Callable[[Viewer, Ui], str]
Feed = Callable[[Viewer], list[str]]

_SPARE = 12
"""So many panels that have left another are kept, in case they come back."""
_SENDS: Field = (None, "sends", ())


@dataclass(slots=True)
class _Place:
    """One place of the page, and what is drawn there with all the panels within it."""

    path: str
    panel: Panel
    reads: Reads | None = None
    """None until this panel is drawn."""
    layout: list["list[str] | _Place | None"] = field(default_factory=list)
    """Runs of HTML, inner places, and None for the seat's count of commands sent."""
    inner: dict[str, "_Place"] = field(default_factory=dict)
    pieces: list[str] = field(default_factory=list)
    sources: set[Source] = field(default_factory=set)
    """All that it and those within it have ever read."""
    update: int = 0
    """The page's update at which `pieces` were last brought up to date."""
    unfinished: bool = False


class PanelCache:
    """The panels of one open page."""

    _sources: Sources

    def __init__(self, query: Query, after: str, paint: Paint, story: Feed | None = None) -> None:
        """`paint` draws the outermost panel, and `story` what goes in place of `STORY`."""
        self._story = story
        self._query = query
        self._after = after
        self._paint = paint
        self._page = _Place("", Panel(""))

    @property
    def unfinished(self) -> bool:
        """A slow panel was passed over."""
        return self._page.unfinished

    def pieces(self, viewer: Viewer, hurried: bool = False) -> list[str]:
        """The page's HTML. In a hurry, a slow panel stays as it was, marked as out of date."""
        if not self._page.reads:
            self._sources = Sources(viewer)
            self._keep_up(self._page, hurried)
        elif self._sources.advance(viewer) or self.unfinished:
            self._keep_up(self._page, hurried)
        pieces = self._page.pieces
        if not self._story or STORY not in pieces:
            return pieces
        at = pieces.index(STORY)
        return [*pieces[:at], *self._story(viewer), *pieces[at + 1 :]]

    def _keep_up(self, place: _Place, hurried: bool) -> None:
        reads, waits = place.reads, hurried and place.panel.slow
        if reads and reads.hold(waits):
            changed = self._sources.changed_since(place.update)
        elif waits:
            html = "".join("".join(run) for run in place.layout if isinstance(run, list))
            place.pieces, place.unfinished = [_dimmed(html)], True
            return
        else:
            reads, changed = self._draw(place), None
        place.sources |= reads.sources
        place.update = self._sources.update
        self._gather(place, changed, hurried)

    def _gather(self, place: _Place, changed: set[Source] | None, hurried: bool) -> None:
        """Looks only at the inner places that a change touches, or with None at them all."""
        pieces: list[str] = []
        place.pieces, place.unfinished = pieces, False
        for one in place.layout:
            if isinstance(one, list):
                pieces += one
            elif one is None:
                pieces.append(str(self._sources.field(_SENDS)))
                place.sources.add(_SENDS)
            else:
                if changed is None or one.unfinished or not changed.isdisjoint(one.sources):
                    known = len(one.sources)
                    self._keep_up(one, hurried)
                    place.unfinished |= one.unfinished
                    if len(one.sources) > known:
                        place.sources |= one.sources
                pieces += one.pieces

    def _draw(self, place: _Place) -> Reads:
        reads = Reads(self._sources)
        viewer = reads.viewer()
        ui = Ui(viewer, self._query, self._after, f"{zlib.crc32(place.path.encode()):x}")
        html = self._paint_panel(place.panel, viewer, ui) if place.path else self._paint(viewer, ui)
        reads.close()
        place.reads = reads
        _lay_out(place, str(html), ui.parts)
        return reads

    def _paint_panel(self, panel: Panel, viewer: Viewer, ui: Ui) -> str:
        def paint() -> str:
            more = panel.fill(viewer, self._query) if panel.fill else {}
            if more is None:
                return ""
            if isinstance(panel.template, str):
                return ui.render(panel.template, {**panel.values, **more})
            return ui.at_seat(panel.template(ui, viewer.view, **panel.values, **more))

        html = or_default(paint, None)
        return ui.render("panel-failed.html", {}) if html is None else html


def _lay_out(place: _Place, html: str, parts: list[Panel | list[str]]) -> None:
    first, *marked = html.split(MARK)
    last, place.inner, place.layout = place.inner, {}, [[first]]
    twins: dict[str, int] = {}
    for text in marked:
        mark, _, rest = text.partition(">")
        part = parts[int(mark)] if mark.isdecimal() else None
        if isinstance(part, Panel):
            name = part.name
            twin = twins[name] = twins.get(name, 0) + 1
            path = f"{place.path}/{name}#{twin}"
            inner = place.inner[path] = last.pop(path) if path in last else _Place(path, part)
            if inner.panel is not part and inner.panel != part:
                inner.reads = None
            inner.panel = part
            place.layout.append(inner)
        else:
            place.layout.append([STORY] if mark == "story" else part)
        if rest:
            place.layout.append([rest])
    # Forms leave a page while a draft waits, and most come back as they were.
    place.inner.update(islice(last.items(), _SPARE))


@lru_cache(maxsize=64)
def _dimmed(html: str) -> str:
    return str(macros("ui.html").out_of_date(html))
