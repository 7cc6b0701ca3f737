"""What a page of the web table is."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from kolvir.core.views import Role
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

Context = Mapping[str, object]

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
    passing: bool = False
    """Once its form is sent, the seat goes back to where it came from."""
