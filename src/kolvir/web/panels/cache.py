"""Puts a page together from its panels, and keeps them for the next time."""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from kolvir.table.faults import or_default
from kolvir.web.panels.panel import MARK, Panel
from kolvir.web.panels.reads import Reads, Views
from kolvir.web.templating import macros
from kolvir.web.ui import Query, Ui
from kolvir.web.viewer import Viewer

Paint = Callable[[Viewer, Ui], str]


class _Place(NamedTuple):
    path: str
    panel: Panel


_OUTERMOST = _Place("", Panel(""))


@dataclass
class _Drawn:
    panel: Panel
    reads: Reads
    pieces: list[str | _Place | None]
    """None stands for the seat's count of commands sent."""

    def serves(self, panel: Panel, views: Views) -> bool:
        if panel is not self.panel and panel != self.panel:
            return False
        self.panel = panel
        return self.reads.hold_for(views)


@dataclass
class _Page:
    unfinished: bool = False
    drawn: dict[str, _Drawn] = field(default_factory=dict)
    pieces: list[str] = field(default_factory=list)


class PanelCache:
    """The panels of one open page."""

    def __init__(self, query: Query, after: str, paint: Paint) -> None:
        """`paint` draws the outermost panel."""
        self._query = query
        self._after = after
        self._paint = paint
        self._shown = _Page()

    @property
    def unfinished(self) -> bool:
        """A slow panel was passed over."""
        return self._shown.unfinished

    def pieces(self, viewer: Viewer, hurried: bool = False) -> list[str]:
        """The page's HTML. In a hurry, a slow panel stays as it was, marked as out of date."""
        page = _Page()
        self._gather(_OUTERMOST, page, Views(viewer), hurried)
        self._shown = page
        return page.pieces

    def _gather(self, place: _Place, page: _Page, views: Views, hurried: bool) -> None:
        drawn = self._shown.drawn.get(place.path)
        if not (drawn and drawn.serves(place.panel, views)):
            if hurried and place.panel.slow:
                self._pass_over(place.path, drawn, page)
                return
            drawn = self._draw(place, views)
        page.drawn[place.path] = drawn
        for piece in drawn.pieces:
            if isinstance(piece, _Place):
                self._gather(piece, page, views, hurried)
            else:
                page.pieces.append(str(views.viewer.sends) if piece is None else piece)

    def _pass_over(self, path: str, last: _Drawn | None, page: _Page) -> None:
        if last:
            page.drawn[path] = last
        html = "".join(piece for piece in (last.pieces if last else ()) if isinstance(piece, str))
        page.unfinished = True
        page.pieces.append(str(macros("ui.html").out_of_date(html)))

    def _draw(self, place: _Place, views: Views) -> _Drawn:
        reads = Reads(views)
        viewer = reads.viewer()
        ui = Ui(viewer, self._query, self._after, f"{zlib.crc32(place.path.encode()):x}")
        outermost = place is _OUTERMOST
        html = self._paint(viewer, ui) if outermost else self._paint_panel(place.panel, viewer, ui)
        reads.close()
        first, *marked = str(html).split(MARK)
        drawn = _Drawn(place.panel, reads, [first])
        twins: Counter[str] = Counter()
        for text in marked:
            mark, _, rest = text.partition(">")
            part = ui.parts[int(mark)] if mark.isdecimal() else None
            if isinstance(part, Panel):
                twins[part.name] += 1
                drawn.pieces.append(_Place(f"{place.path}/{part.name}#{twins[part.name]}", part))
            else:
                drawn.pieces += [None] if part is None else part
            if rest:
                drawn.pieces.append(rest)
        return drawn

    def _paint_panel(self, panel: Panel, viewer: Viewer, ui: Ui) -> str:
        def paint() -> str:
            if not isinstance(panel.template, str):
                return panel.template(ui, viewer.view, **panel.values)
            more = panel.fill(viewer, self._query) if panel.fill else {}
            return "" if more is None else ui.render(panel.template, {**panel.values, **more})

        html = or_default(paint, None)
        return ui.render("panel-failed.html", {}) if html is None else html
