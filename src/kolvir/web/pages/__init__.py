"""Every page, in the order of the menus."""

from collections.abc import Iterable, Mapping

from kolvir.core.views import View
from kolvir.table.registry import screens_of
from kolvir.web.page import Page
from kolvir.web.pages import (
    actions,
    builder,
    cast,
    chronicle,
    device,
    email,
    gm_table,
    home,
    journal,
    load,
    log,
    move_in,
    post,
    prints,
    projector,
    search,
    seats,
    versions,
)
from kolvir.web.pages.home_screens import is_shown
from kolvir.web.viewer import Viewer

_MODULES = (
    gm_table,
    home,
    projector,
    cast,
    actions,
    post,
    search,
    log,
    journal,
    chronicle,
    builder,
    load,
    move_in,
    seats,
    email,
    prints,
    versions,
    device,
)
PAGES: list[Page] = [page for module in _MODULES for page in module.PAGES]
_UNDER_MORE = {
    "The world": (),
    "The record": ("story", "log", "undo", "evenings", "chronicle"),
    "The table": ("seats", "settings", "rules", "post", "print", "device"),
}
"""Pages by heading. Any that is not named goes under the first."""


def pages_for(viewer: Viewer) -> Mapping[str, Page]:
    """The pages that this seat has now, in the order of its menus."""
    view = viewer.view
    first, *shared = (page for page in PAGES if view.role in page.roles)
    screens = (one for one in screens_of(viewer.book) if not one.home and is_shown(one, view))
    return {page.name: page for page in (first, *map(Page.of, screens), *shared)}


def menus(view: View, pages: Iterable[Page]) -> tuple[list[Page], dict[str, list[Page]]]:
    """The main menu, and what is under each heading of More."""
    listed = [(page.menu_for(view), page) for page in pages]
    rest = {page.name: page for menu, page in listed if menu == "more"}
    more = {
        heading: [rest.pop(name) for name in names if name in rest]
        for heading, names in _UNDER_MORE.items()
    }
    more[next(iter(more))] += rest.values()
    return [page for menu, page in listed if menu == "main"], more
