"""The projector's first page: the public scene, the book's screens, and the latest talk."""

from kolvir.core.views import Role
from kolvir.features.talk.scenes import SEEN_SCENES
from kolvir.web.page import Context, Page
from kolvir.web.pages.home_screens import home_screens
from kolvir.web.panels.panel import Panel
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
    # By time, so that a corrected line stands where the first one did.
    story = sorted(viewer.recent_story, key=lambda event: (event.at, event.number))
    return {"lines": story[-LINES:]}


PAGES = (Page("home", "Table", "projector.html", _projector, (Role.PROJECTOR,), menu="main"),)
