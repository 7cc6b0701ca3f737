"""A page's earlier versions, and the pages that are gone."""

from kolvir.base.errors import NotFound
from kolvir.core.known_pages import page_in
from kolvir.core.listing import listing
from kolvir.core.pages import PAGES as WRITTEN
from kolvir.features.pages.screens import known_to
from kolvir.features.pages.versions import gone, versions
from kolvir.features.pages.writing import Written
from kolvir.web.page import Context, Page
from kolvir.web.pages.log import whole_number
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

AT_ONCE = 10


def _versions(viewer: Viewer, query: Query) -> Context:
    view, key, skip = viewer.view, query.get("key", ""), whole_number(query, "skip")
    if not key.isalnum() and key:
        raise NotFound
    log = viewer.desk.table.changing("key" if key else "shelf", key or WRITTEN.name)
    found, page = [*versions(log, key)][::-1], page_in(view, key)
    if key and not found:
        raise NotFound
    return {
        "page_title": f"Versions of “{found[0][1].title}”" if key else "Deleted pages",
        "key": key,
        "is_there": page is not None,
        "now": page and Written.of(page, view.facts, key),
        "readers": known_to(view, key),
        "versions": found[skip : skip + AT_ONCE],
        "earlier": skip + AT_ONCE if found[skip + AT_ONCE :] else 0,
        "gone": listing({} if key else gone(log, view.facts), query, AT_ONCE * 6, str),
    }


# Not live, since drawing it reads the whole log.
PAGES = (Page("versions", "Versions", "pages/versions.html", _versions, live=False),)
