"""Puts a page together from its panels, and keeps them for the next time."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

from kolvir.table.faults import spared
from kolvir.web.kit import Kit, Query
from kolvir.web.look import Look
from kolvir.web.panels import MARK, Panel
from kolvir.web.reads import Reads, Views

Paint = Callable[[Look, Kit], str]


@dataclass
class _Place:
    """Where a panel goes, and what was last drawn there."""

    path: str
    panel: Panel
    reads: Reads | None = None
    """None while it is yet to be drawn from these values."""
    pieces: list["list[str] | _Place | None"] = field(default_factory=list)
    """None stands for the seat's turn."""


class Canvas:
    def __init__(self, query: Query, after: str, paint: Paint) -> None:
        """`paint` draws the outermost panel."""
        self.unfinished = False
        """A slow panel was passed over."""
        self._query = query
        self._after = after
        self._paint = paint
        self._page = _Place("", Panel(""))

    def pieces(self, look: Look, hurried: bool = False) -> list[str]:
        """The page's HTML. In a hurry, a slow panel stays as it was, marked as out of date."""
        self.unfinished = False
        pieces: list[str] = []
        self._gather(self._page, Views(look), hurried, pieces)
        return pieces

    def _gather(self, place: _Place, views: Views, hurried: bool, pieces: list[str]) -> None:
        if place.reads is None or not place.reads.hold_for(views):
            if hurried and place.panel.slow:
                self.unfinished = True
                last = (piece for run in place.pieces if isinstance(run, list) for piece in run)
                pieces += ['<div aria-busy="true">', *last, "</div>"]
                return
            self._draw(place, views)
        for piece in place.pieces:
            if isinstance(piece, list):
                pieces += piece
            elif piece is None:
                pieces.append(str(views.look.turn))
            else:
                self._gather(piece, views, hurried, pieces)

    def _draw(self, place: _Place, views: Views) -> None:
        reads = Reads(views)
        look = reads.look()
        kit = Kit(look, self._query, self._after, f"{zlib.crc32(place.path.encode()):x}")
        html = self._paint(look, kit) if place is self._page else self._spared(place, look, kit)
        reads.close()
        earlier = {piece.path: piece for piece in place.pieces if isinstance(piece, _Place)}
        first, *marked = str(html).split(MARK)
        place.reads, place.pieces = reads, [[first]]
        for text in marked:
            mark, _, rest = text.partition(">")
            inner = kit.panels[int(mark)] if mark.isdecimal() else None
            placed = _placed(inner, place.path, earlier) if isinstance(inner, Panel) else inner
            place.pieces += [placed, [rest]] if rest else [placed]

    def _spared(self, place: _Place, look: Look, kit: Kit) -> str:
        def paint() -> str:
            panel = place.panel
            if not isinstance(panel.template, str):
                return panel.template(kit, look.view, **panel.values)
            more = panel.fill(look, self._query) if panel.fill else {}
            return "" if more is None else kit.render(panel.template, {**panel.values, **more})

        html = spared(paint, None)
        return kit.render("broken.html", {}) if html is None else html


def _placed(panel: Panel, within: str, earlier: dict[str, _Place]) -> _Place:
    path = f"{within}/{panel.name}"
    place = earlier.pop(path, None) or _Place(path, panel)
    if place.panel != panel:
        place.panel, place.reads = panel, None
    return place
