"""What a page of the web table is."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from kolvir.core.screens import Context as Context
from kolvir.core.screens import Screen
from kolvir.core.views import Role, View
from kolvir.web.panels.cache import Feed
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

GM = (Role.GM,)
PLAYING = (Role.GM, Role.PLAYER)
ALL = tuple(Role)


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    template: str
    context: Callable[[Viewer, Query], Context]
    roles: Collection[Role] = GM
    menu: str = ""
    """Where it is listed: `main`, `more`, or nowhere."""
    key: str = ""
    """Its keyboard shortcut."""
    live: bool = True
    """It is kept up to date while it is open."""
    passing: bool = False
    """Once its form is sent, the seat goes back to where it came from."""
    story: Callable[[], Feed] | None = None
    """For each opening of the page, makes what draws its story."""
    in_use: Callable[[View], bool] | None = None

    def menu_for(self, view: View) -> str:
        """A page that the campaign has yet to use stands a step further from sight."""
        if self.in_use is None or view.worked_out(self.in_use):
            return self.menu
        return "more" if self.menu == "main" else ""

    @classmethod
    def of(cls, screen: Screen) -> "Page":
        """The page for a screen of a book or a feature, which is given only the view."""

        def context(viewer: Viewer, query: Query) -> Context:
            return screen.context(viewer.view, query)

        page = cls(screen.name, screen.title, screen.template, context, screen.roles, screen.menu)
        return replace(
            page, key=screen.key, passing=screen.passing, live=screen.live, in_use=screen.in_use
        )
