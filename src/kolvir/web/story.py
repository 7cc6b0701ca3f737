"""The story as a page shows it: a window of lines in reading order, for any audience."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from markdown_it import MarkdownIt
from markupsafe import Markup

from kolvir.base.words import listed
from kolvir.core.events import Event
from kolvir.core.views import EVERYONE
from kolvir.web.page import Context
from kolvir.web.panels.panel import Panel
from kolvir.web.templating import macros
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

WINDOW = 30
_PAUSE = 300
"""Seconds after which a speaker's next line has their name over it again."""
_ALOUD = ("say", "act", "ooc")
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "strikethrough", "backticks"])


@lru_cache(maxsize=1024)
def formatted(words: str) -> Markup:
    """Bold, italics, strikes and code. Any other markup stays text."""
    return Markup(_MARKDOWN.renderInline(words))


def reading_order(latest_first: Sequence[Event]) -> list[Event]:
    """The earliest first, with each corrected line in its original's place."""
    events = [one for one in reversed(latest_first) if not one.is_corrected]
    if len(events) < len(latest_first):
        for one in reversed(latest_first):
            if one.is_corrected:
                events.insert(bisect_right(events, one.at, key=attrgetter("at")), one)
    return events


@dataclass(frozen=True)
class Story:
    """Fills `story-panel.html`. Its parent's height bounds it, and it scrolls within that."""

    actions: str = ""
    """A template whose macro `actions(one, base, extra)` is drawn at the end of each line."""
    extra: Callable[[Viewer, Event], Hashable] | None = None
    """Whatever else that macro needs to know of a line."""
    select: Callable[[Viewer, Query, Sequence[Event]], Sequence[Event]] | None = None
    """Which of these events to show. Both lists have the latest first."""
    window: int = WINDOW
    earlier: str = "story"
    """The page that takes `?lines=N` and draws so many with `Story.context`, or "" for none."""

    @property
    def panel(self) -> Panel:
        return Panel("story-panel.html", fill=self)

    def __call__(self, viewer: Viewer, query: Query) -> Context:
        return self.context(viewer, query, viewer.recent_story, self.window)

    def context(self, viewer: Viewer, query: Query, story: Sequence[Event], count: int) -> Context:
        """The last `count` lines of a story that has its latest first."""
        story = self.select(viewer, query, story) if self.select else story
        events, seen = reading_order(story), viewer.seen
        unread = 0
        for one in story if viewer.view.me else ():
            if one.number <= seen:
                break
            unread += not (one.by or one.is_corrected)
        return {
            "lines": self.lines(viewer, events, count),
            "earlier": self.earlier if len(events) > count else "",
            "unread": unread,
        }

    def lines(self, viewer: Viewer, events: Sequence[Event], count: int) -> list[str]:
        """List items for the last `count` events. Those before them say where talk last was."""
        start, view, base = max(0, len(events) - count), viewer.view, viewer.base
        spoken = (events[n] for n in range(start - 1, -1, -1) if _is_aloud(events[n]))
        scene = next((one.scene for one in spoken), "")
        before, items = events[start - 1] if start else None, []
        for one in events[start:]:
            moved = one.scene != scene and _is_aloud(one)
            scene = one.scene if moved else scene
            to = listed(map(view.name, one.to)) if one.to and EVERYONE not in one.to else ""
            extra = self.extra and self.extra(viewer, one)
            items.append(_line(one, moved, _follows(one, before), to, self.actions, base, extra))
            before = one
        return items


def _is_aloud(one: Event) -> bool:
    return one.kind == "said" and one.manner in _ALOUD


def _follows(one: Event, before: Event | None) -> bool:
    """The same speaker goes on, in the same way and to the same hearers."""
    return (
        before is not None
        and one.speaker == before.speaker
        and one.manner == before.manner == "say"
        and one.kind == before.kind == "said"
        and (one.scene, one.by, one.to) == (before.scene, before.by, before.to)
        and one.at - before.at < _PAUSE
    )


@lru_cache(maxsize=8192)
def _line(
    one: Event, moved: bool, follows: bool, to: str, actions: str, base: str, extra: Hashable
) -> str:
    tools = macros(actions).actions(one, base, extra) if actions else ""
    html = macros("story-line.html").line(one, formatted(one.words), moved, follows, to, tools)
    return str(html).strip()
