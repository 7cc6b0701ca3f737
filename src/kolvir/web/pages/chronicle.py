"""The chronicles that a seat can download. Listing them reads no story and no log."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kolvir.base.errors import NotFound
from kolvir.core.blocks import Paper
from kolvir.core.events import Event
from kolvir.features.chronicle.commands import EDITION
from kolvir.features.chronicle.papers import TALK_TITLE, TRUTH_TITLE, all_the_talk, story_so_far
from kolvir.features.journal.papers import EVENINGS_TITLE, has_journal, the_evenings
from kolvir.web.page import ALL, Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

_BATCH = 500


@dataclass(frozen=True)
class Chronicle:
    key: str
    """In its address."""
    title: str
    hint: str
    paper: Callable[[], Paper]


def chronicles(viewer: Viewer) -> list[Chronicle]:
    def standing() -> Iterator[Event]:
        for read in range(0, viewer.last_event, _BATCH):
            batch = viewer.events(read, min(_BATCH, viewer.last_event - read))
            yield from (event for event in batch if event.stands)

    def told() -> Iterator[Event]:
        # The GM's own list holds every seat's events.
        return (one for one in standing() if viewer.view.me or not one.private)

    def story() -> Paper:
        return story_so_far(viewer.title, viewer.view, told)

    def talk() -> Paper:
        return all_the_talk(viewer.title, viewer.view, standing)

    def evenings() -> Paper:
        return the_evenings(viewer.title, viewer.view)

    def published() -> Paper:
        paper = viewer.published_truth()
        if paper is None:
            raise NotFound
        return paper

    if viewer.view.me:
        found = [Chronicle("story", "Your story so far", "All that you were told or heard.", story)]
    else:
        found = [Chronicle("story", "The story so far", "All that everyone was told.", story)]
    if has_journal(viewer.view):
        hint = "Each recap as it stands, with the diaries that you can read."
        found.append(Chronicle("evenings", EVENINGS_TITLE, hint, evenings))
    if viewer.view.facts.get(EDITION):
        hint = "The truth with each lie beside it, up to the moment that it was published."
        found.append(Chronicle("truth", TRUTH_TITLE, hint, published))
    if viewer.view.is_gm:
        hint = "For you alone: what the players would get if you published it now."
        found.append(Chronicle("proof", "The truth so far", hint, viewer.desk.truth_so_far))
        hint = "For you alone: every line and note, with who truly spoke and who heard."
        found.append(Chronicle("talk", TALK_TITLE, hint, talk))
    return found


def _chronicle(viewer: Viewer, query: Query) -> Context:
    return {"chronicles": chronicles(viewer), "edition": viewer.view.facts.get(EDITION)}


PAGES = (Page("chronicle", "Chronicle", "chronicle/chronicle.html", _chronicle, ALL, menu="more"),)
