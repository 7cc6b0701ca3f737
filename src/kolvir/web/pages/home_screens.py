"""The screens of a book or a feature that are part of a seat's first page."""

from dataclasses import dataclass

from kolvir.core.rulebook import AnyBook
from kolvir.core.screens import Screen
from kolvir.core.views import View
from kolvir.table.faults import or_default
from kolvir.table.registry import screens_of
from kolvir.web.page import Context
from kolvir.web.panels.panel import Panel
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


def is_shown(screen: Screen, view: View) -> bool:
    return view.role in screen.roles and or_default(lambda: screen.shown(view), False)


def home_screens(viewer: Viewer) -> list[tuple[Screen, Panel]]:
    return [
        (screen, Panel(screen.template, fill=_ScreenContext(screen), key=screen.name))
        for screen in viewer.view.worked_out(_shown_at_home, viewer.book)
    ]


def _shown_at_home(view: View, book: AnyBook) -> list[Screen]:
    return [screen for screen in screens_of(book) if screen.home and is_shown(screen, view)]


@dataclass(frozen=True)
class _ScreenContext:
    screen: Screen

    def __call__(self, viewer: Viewer, query: Query) -> Context:
        return self.screen.context(viewer.view, query)
