"""Draws a page for a look, and frames it with that seat's menus."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from urllib.parse import urlencode

from markupsafe import Markup

from kolvir.core.rulebook import AnyBook
from kolvir.core.screens import Screen
from kolvir.table.faults import spared
from kolvir.table.repertoire import screens_of
from kolvir.table.story import Told
from kolvir.web.kit import Kit, Query
from kolvir.web.look import Look, NotHere
from kolvir.web.page import Context, Page
from kolvir.web.pages import PAGES
from kolvir.web.pages.home import BROKEN, is_shown
from kolvir.web.templating import environment


@dataclass(frozen=True)
class Drawn:
    """The part of a page that live updates replace."""

    page: Page
    heading: str
    html: Markup

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.html.encode()).hexdigest()[:16]


def pages_for(look: Look) -> Mapping[str, Page]:
    """The pages that this seat has now, in the order of its menus."""
    view = look.view
    home, *shared = (page for page in PAGES if view.role in page.roles)
    screens = [
        _as_page(screen)
        for screen in screens_of(look.book)
        if not screen.home and is_shown(screen, view)
    ]
    return {page.name: page for page in (home, *screens, *shared)}


def after(look: Look, wanted: str) -> str:
    """Where a form may send its seat next: one of that seat's own pages."""
    own = wanted.startswith(f"{look.base}/") and wanted.isascii() and wanted.isprintable()
    return wanted if own else f"{look.base}/"


def draw(
    look: Look, name: str, query: Query, address: Query | None = None, extra: Context | None = None
) -> Drawn:
    """`query` is what the page is asked, and `address` the part of that which is in its URL."""
    pages = pages_for(look)
    if name not in pages:
        raise NotHere
    page = pages[name]
    kept = urlencode((query if address is None else address).multi_items())
    here = Kit(look, query, "").url(name) + (f"?{kept}" if kept else "")
    kit = Kit(look, query, after(look, query.get("_next", "")) if page.passing else here)
    jinja = environment(look.book)
    common = {"look": look, "view": look.view, "kit": kit, "query": query}

    def fragment(template: str, context: Context) -> Markup:
        return Markup(jinja.get_template(template).render({**common, **context}))

    def part(template: str, context: Context) -> Markup:
        drawn = spared(lambda: fragment(template, context), None)
        return fragment(BROKEN, {}) if drawn is None else drawn

    context = {"error": "", **page.context(look, query), **(extra or {})}
    heading = str(context.get("heading", page.title)) if page in PAGES else page.title
    frame = {"page": page, "pages": pages.values(), "title": heading, "error": context["error"]}
    body = fragment(page.template, {**context, "fragment": part})
    return Drawn(page, heading, fragment("frame.html", {**frame, "body": body}))


def draw_news(look: Look, story: list[Told], new: int, with_page: bool) -> Mapping[str, str]:
    """For a first page that holds its story already: the `new` tellings, and what else changed."""
    told = Kit(look, Query(), "").told(story[:new], look.seen if look.view.me else None)
    if with_page:
        brief = replace(look, story=lambda limit: story)
        return {"told": told, "page": draw(brief, "home", Query(), extra={"kept_story": True}).html}
    heading = environment().get_template("story-heading.html").render(look=look, story=story)
    return {"told": told, "heading": heading}


def document(look: Look, drawn: Drawn, address: Query) -> str:
    """The whole page."""
    kept = address.multi_items()
    stream = f"{look.base}/live/{drawn.page.name}?{urlencode(kept)}" if drawn.page.live else ""
    here = Kit(look, address, "").url(drawn.page.name) + (f"?{urlencode(kept)}" if kept else "")
    return (
        environment()
        .get_template("seat-document.html")
        .render(look=look, drawn=drawn, stream=stream, here=here, assets=book_assets(look.book))
    )


@cache
def book_assets(book: AnyBook) -> list[str]:
    return [name for name in ("screen.css", "screen.js") if (book.folder / name).is_file()]


def _as_page(screen: Screen) -> Page:
    return Page(
        screen.name,
        screen.title,
        screen.template,
        lambda look, query: screen.context(look.view, query),
        screen.roles,
        menu="main",
    )
