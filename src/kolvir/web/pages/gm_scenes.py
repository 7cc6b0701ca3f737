"""For the GM: who is where, and who waits for whom."""

from dataclasses import dataclass
from typing import NamedTuple

from kolvir.core.time import place_of
from kolvir.core.views import View
from kolvir.features.talk.scenes import SCENES, Presence, Scene
from kolvir.table.prompts import questions_for
from kolvir.web.page import Context
from kolvir.web.panels.panel import Panel
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


class Person(NamedTuple):
    who: str
    name: str
    guise: str = ""
    """“unseen”, “as A guard”, or nothing."""


def person(view: View, presence: Presence) -> Person:
    name = view.name(presence.who)
    alias = f"as {presence.name}" if presence.name != name else ""
    return Person(presence.who, name, "unseen" if presence.unseen else alias)


def people_in(view: View, scene: Scene) -> list[Person]:
    """A to Z."""
    return sorted((person(view, one) for one in scene.present), key=lambda p: p.name.casefold())


def running(view: View) -> dict[str, Scene]:
    """The scenes by title, and then the calls and the private talks."""
    order = ("scene", "call", "talk")
    pairs = view.facts.all(SCENES).items()
    return dict(sorted(pairs, key=lambda p: (order.index(p[1].kind), p[1].title.casefold(), p[0])))


@dataclass(frozen=True)
class _Waiting:
    """Whether a character waits for the GM."""

    who: str

    def __call__(self, viewer: Viewer, query: Query) -> Context:
        # The desk changes with every tap, so it is read only for those who have sent something.
        has_sent = viewer.view.acting_for(self.who).waiting
        sent = viewer.desk.state.sent_by(self.who) if has_sent else ()
        return {
            "for_ruling": any(not intent.amendment.kept for intent in sent),
            "for_reading": any(note.by == self.who for note in viewer.unread_notes),
            "asked": Panel("gm-asked.html", fill=_Asked(self.who), slow=True),
        }


@dataclass(frozen=True)
class _Asked:
    """Whether the game waits for a character."""

    who: str

    def __call__(self, viewer: Viewer, query: Query) -> Context | None:
        asked = questions_for(viewer.book, viewer.view.acting_for(self.who))
        return {"words": asked[0].words or asked[0].label} if asked else None


def _waiting(who: str) -> Panel:
    return Panel("gm-waiting.html", fill=_Waiting(who), key=who)


def context(viewer: Viewer, query: Query) -> Context:
    view, scenes = viewer.view, running(viewer.view)
    placed = {one.who for s in scenes.values() if s.kind == "scene" for one in s.present}
    elsewhere = [
        (Person(who, name), place_of(view.facts, who).name)
        for who, name in view.players().items()
        if who not in placed
    ]
    return {
        "scenes": [(key, scene, people_in(view, scene)) for key, scene in scenes.items()],
        "elsewhere": elsewhere,
        "waiting": _waiting,
    }
