"""Puts a page together from its panels, and keeps them for the next time."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from kolvir.table.faults import spared
from kolvir.web.kit import Kit, Query
from kolvir.web.look import Look
from kolvir.web.panels import MARK, Gap, Panel
from kolvir.web.reads import Reads, Views

Paint = Callable[[Look, Kit], str]


class _Place(NamedTuple):
    path: str
    panel: Panel


_PAGE = _Place("", Panel(""))


@dataclass
class _Drawn:
    panel: Panel
    reads: Reads
    pieces: list[list[str] | _Place | Gap]

    def serves(self, panel: Panel, views: Views) -> bool:
        if panel is not self.panel and panel != self.panel:
            return False
        self.panel = panel
        return self.reads.hold_for(views)


@dataclass
class _Gathering:
    views: Views
    hurried: bool
    unfinished: bool = False
    pieces: list[str] = field(default_factory=list)
    drawn: dict[str, _Drawn] = field(default_factory=dict)


class Canvas:
    def __init__(self, query: Query, after: str, paint: Paint) -> None:
        """`paint` draws the outermost panel."""
        self.unfinished = False
        """A slow panel was passed over."""
        self._query = query
        self._after = after
        self._paint = paint
        self._shown: dict[str, _Drawn] = {}
        self._prepared: dict[str, _Drawn] = {}

    def pieces(self, look: Look, hurried: bool = False) -> list[str]:
        """The page's HTML. In a hurry, a slow panel stays as it was, marked as out of date."""
        page = _Gathering(Views(look), hurried)
        self._gather(_PAGE, page)
        self._shown, self.unfinished = page.drawn, page.unfinished
        return page.pieces

    def prepare(self, look: Look) -> None:
        """Draws for a look that may come. As ever, a panel is shown only where its reads hold."""
        page = _Gathering(Views(look), hurried=True)
        self._gather(_PAGE, page)
        self._prepared = page.drawn

    def _gather(self, place: _Place, page: _Gathering) -> None:
        path, panel = place
        drawn, shown = self._prepared.get(path), self._shown.get(path)
        if not (drawn and drawn.serves(panel, page.views)):
            if shown and shown is not drawn and shown.serves(panel, page.views):
                drawn = shown
            elif page.hurried and panel.slow:
                return self._pass_over(path, page)
            else:
                drawn = self._draw(place, page.views)
        page.drawn[path] = drawn
        for piece in drawn.pieces:
            if isinstance(piece, list):
                page.pieces += piece
            elif isinstance(piece, _Place):
                self._gather(piece, page)
            else:
                page.pieces += piece(page.views.look)
        return None

    def _pass_over(self, path: str, page: _Gathering) -> None:
        page.unfinished = True
        page.pieces.append('<div aria-busy="true">')
        if shown := self._shown.get(path):
            page.drawn[path] = shown
            page.pieces += (piece for run in shown.pieces if isinstance(run, list) for piece in run)
        page.pieces.append("</div>")

    def _draw(self, place: _Place, views: Views) -> _Drawn:
        reads = Reads(views)
        look = reads.look()
        kit = Kit(look, self._query, self._after, f"{zlib.crc32(place.path.encode()):x}")
        html = self._paint(look, kit) if place is _PAGE else self._spared(place.panel, look, kit)
        reads.close()
        first, *marked = str(html).split(MARK)
        drawn = _Drawn(place.panel, reads, [[first]])
        for text in marked:
            mark, _, rest = text.partition(">")
            inner = kit.parts[int(mark)] if mark.isdecimal() else _turn
            placed = (
                _Place(f"{place.path}/{inner.name}", inner) if isinstance(inner, Panel) else inner
            )
            drawn.pieces += [placed, [rest]] if rest else [placed]
        return drawn

    def _spared(self, panel: Panel, look: Look, kit: Kit) -> str:
        def paint() -> str:
            if not isinstance(panel.template, str):
                return panel.template(kit, look.view, **panel.values)
            more = panel.fill(look, self._query) if panel.fill else {}
            return "" if more is None else kit.render(panel.template, {**panel.values, **more})

        html = spared(paint, None)
        return kit.render("broken.html", {}) if html is None else html


def _turn(look: Look) -> list[str]:
    return [str(look.turn)]
