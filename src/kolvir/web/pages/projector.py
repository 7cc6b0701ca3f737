"""The projector's first page: the public scene, the book's screens, and the latest talk."""

from kolvir.core.views import Role
from kolvir.features.talk.scenes import SEEN_SCENES
from kolvir.web.page import Context, Page
from kolvir.web.pages.home_screens import home_screens
from kolvir.web.panels.panel import Panel
from kolvir.web.story import formatted, reading_order
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

LINES = 12
"""More than a screen holds at this size of type."""


def _projector(viewer: Viewer, query: Query) -> Context:
    return {
        "scenes": list(viewer.view.facts.all(SEEN_SCENES).values()),
        "screens": home_screens(viewer),
        "talk": Panel("projector-talk.html", fill=_talk),
    }


def _talk(viewer: Viewer, query: Query) -> Context:
    events = reading_order(viewer.recent_story)[-LINES:]
    return {
        "lines": [(one, formatted(one.words)) for one in events],
        "is_split": len(viewer.view.facts.all(SEEN_SCENES)) > 1,
    }


PAGES = (Page("home", "Table", "projector.html", _projector, (Role.PROJECTOR,), menu="main"),)
