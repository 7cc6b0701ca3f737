"""Draws a page for a viewer, and frames it with that seat's menus."""

import hashlib
from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from markupsafe import Markup

from kolvir.base.errors import NotFound
from kolvir.web.assets import assets_of
from kolvir.web.page import Context, Page
from kolvir.web.pages import menus, pages_for
from kolvir.web.pages.gm_table import COUNT
from kolvir.web.panels.cache import PanelCache
from kolvir.web.templating import environment
from kolvir.web.ui import Query, Ui
from kolvir.web.viewer import Viewer


def safe_next(base: str, wanted: str) -> str:
    """Where a form may send its seat next: one of that seat's own pages."""
    own = wanted.startswith(f"{base}/") and wanted.isascii() and wanted.isprintable()
    return wanted if own else f"{base}/"


class PageRenderer:
    """One page of one seat, which can be drawn again for a later viewer."""

    def __init__(
        self,
        viewer: Viewer,
        name: str,
        query: Query,
        address: Query | None = None,
        extra: Context | None = None,
    ) -> None:
        """`query` is what the page is asked, and `address` the part of it that is in its URL."""
        self.page = _page(pages_for(viewer), name)
        self.heading = ""
        self.here = _here(viewer, name, query if address is None else address)
        self._query = query
        self._extra = extra or {}
        goes_to = safe_next(viewer.base, query.get("_next", "")) if self.page.passing else self.here
        story = self.page.story() if self.page.story else None
        self.panels = PanelCache(query, goes_to, self._framed, story)

    def _framed(self, viewer: Viewer, ui: Ui) -> str:
        pages = pages_for(viewer)
        page = _page(pages, self.page.name)
        context = {"error": "", **page.context(viewer, self._query), **self._extra}
        self.heading = str(context.get("page_title", page.title))
        frame = {"page": page, "pages": pages.values(), "title": self.heading, "count": COUNT}
        frame["main"], frame["more"] = menus(viewer.view, pages.values())
        body = ui.render(page.template, context)
        return ui.render("frame.html", {**frame, "error": context["error"], "body": body})


def digest(pieces: Iterable[str]) -> str:
    return hashlib.sha256("".join(pieces).encode()).hexdigest()[:16]


def document(viewer: Viewer, renderer: PageRenderer, address: Query, posted: bool = False) -> str:
    """The whole page. With `posted` it answers a form, so a reload would not draw it again."""
    page, pieces = renderer.page, renderer.panels.pieces(viewer)
    asked = f"{page.name}?{urlencode(address.multi_items())}"
    template = environment().get_template("seat-document.html")
    return template.render(
        viewer=viewer,
        renderer=renderer,
        html=Markup("".join(pieces)),
        posted=posted,
        had=digest(pieces),
        stream=f"{viewer.base}/live/{asked}" if page.live else "",
        poll=f"{viewer.base}/poll/{asked}",
        assets=assets_of(viewer.book),
    )


def _page(pages: Mapping[str, Page], name: str) -> Page:
    if name not in pages:
        raise NotFound
    return pages[name]


def _here(viewer: Viewer, name: str, address: Query) -> str:
    kept = urlencode(address.multi_items())
    return Ui(viewer, address, "").url(name) + (f"?{kept}" if kept else "")
