"""Puts a page together from its panels, and keeps them for the next time."""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from kolvir.table.faults import or_default
from kolvir.web.panels.panel import MARK, Gap, Panel
from kolvir.web.panels.reads import Reads, Views
from kolvir.web.ui import Query, Ui
from kolvir.web.viewer import Viewer

Paint = Callable[[Viewer, Ui], str]


class _Place(NamedTuple):
    path: str
    panel: Panel


_OUTERMOST = _Place("", Panel(""))
_Piece = list[str] | _Place | Gap | None
"""None stands for the seat's turn."""


@dataclass
class _Drawn:
    panel: Panel
    reads: Reads
    pieces: list[_Piece]

    def serves(self, panel: Panel, views: Views) -> bool:
        if panel is not self.panel and panel != self.panel:
            return False
        self.panel = panel
        return self.reads.hold_for(views)


@dataclass
class _Page:
    turn: int
    unfinished: bool = False
    drawn: dict[str, _Drawn] = field(default_factory=dict)
    runs: list[list[str]] = field(default_factory=lambda: [[]])
    gaps: list[Gap] = field(default_factory=list)
    """One between each two runs."""

    def serves(self, views: Views) -> bool:
        if self.unfinished or self.turn != views.viewer.turn:
            return False
        return all(drawn.reads.hold_for(views) for drawn in self.drawn.values())

    def pieces(self, viewer: Viewer) -> list[str]:
        pieces = self.runs[0].copy()
        for gap, run in zip(self.gaps, self.runs[1:], strict=True):
            pieces += gap(viewer) + run
        return pieces


_BLANK = _Page(0, unfinished=True)


class PanelCache:
    def __init__(self, query: Query, after: str, paint: Paint) -> None:
        """`paint` draws the outermost panel."""
        self._query = query
        self._after = after
        self._paint = paint
        self._shown = self._prepared = _BLANK

    @property
    def unfinished(self) -> bool:
        """A slow panel was passed over."""
        return self._shown.unfinished

    def pieces(self, viewer: Viewer, hurried: bool = False) -> list[str]:
        """The page's HTML. In a hurry, a slow panel stays as it was, marked as out of date."""
        self._shown = self._page(Views(viewer), hurried)
        if self._shown is self._prepared:
            self._prepared = _BLANK
        return self._shown.pieces(viewer)

    def prepare(self, viewer: Viewer) -> None:
        """Draws for a viewer that may come. As ever, a panel is shown only where its reads hold."""
        self._prepared = self._page(Views(viewer), hurried=True)

    def _page(self, views: Views, hurried: bool) -> _Page:
        for page in (self._prepared, self._shown):
            if page.serves(views):
                return page
        page = _Page(views.viewer.turn)
        self._gather(_OUTERMOST, page, views, hurried)
        return page

    def _gather(self, place: _Place, page: _Page, views: Views, hurried: bool) -> None:
        drawn = self._kept(place, views)
        if drawn is None and hurried and place.panel.slow:
            self._pass_over(place, page)
            return
        drawn = page.drawn[place.path] = drawn or self._draw(place, views)
        for piece in drawn.pieces:
            if isinstance(piece, list):
                page.runs[-1] += piece
            elif piece is None:
                page.runs[-1].append(str(page.turn))
            elif isinstance(piece, _Place):
                self._gather(piece, page, views, hurried)
            else:
                page.gaps.append(piece)
                page.runs.append([])

    def _kept(self, place: _Place, views: Views) -> _Drawn | None:
        for page in (self._prepared, self._shown):
            drawn = page.drawn.get(place.path)
            if drawn and drawn.serves(place.panel, views):
                return drawn
        return None

    def _pass_over(self, place: _Place, page: _Page) -> None:
        last: list[str] = []
        if shown := self._shown.drawn.get(place.path):
            page.drawn[place.path] = shown
            last = [piece for run in shown.pieces if isinstance(run, list) for piece in run]
        page.unfinished = True
        page.runs[-1] += ['<div aria-busy="true">', *last, "</div>"]

    def _draw(self, place: _Place, views: Views) -> _Drawn:
        reads = Reads(views)
        viewer = reads.viewer()
        ui = Ui(viewer, self._query, self._after, f"{zlib.crc32(place.path.encode()):x}")
        html = (
            self._paint(viewer, ui)
            if place is _OUTERMOST
            else self._paint_or_apologise(place.panel, viewer, ui)
        )
        reads.close()
        first, *marked = str(html).split(MARK)
        drawn = _Drawn(place.panel, reads, [[first]])
        twins: Counter[str] = Counter()
        for text in marked:
            mark, _, rest = text.partition(">")
            placed: _Piece | Panel = ui.parts[int(mark)] if mark.isdecimal() else None
            if isinstance(placed, Panel):
                twins[placed.name] += 1
                placed = _Place(f"{place.path}/{placed.name}#{twins[placed.name]}", placed)
            drawn.pieces += [placed, [rest]] if rest else [placed]
        return drawn

    def _paint_or_apologise(self, panel: Panel, viewer: Viewer, ui: Ui) -> str:
        def paint() -> str:
            if not isinstance(panel.template, str):
                return panel.template(ui, viewer.view, **panel.values)
            more = panel.fill(viewer, self._query) if panel.fill else {}
            return "" if more is None else ui.render(panel.template, {**panel.values, **more})

        html = or_default(paint, None)
        return ui.render("broken.html", {}) if html is None else html
