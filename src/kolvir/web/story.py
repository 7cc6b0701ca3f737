"""The story as a page shows it: a window of lines in reading order, for any audience."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from kolvir.base.words import listed
from kolvir.core.events import Event
from kolvir.core.views import EVERYONE, View
from kolvir.table.counts import unread
from kolvir.web.page import Context
from kolvir.web.templating import BASE, macros
from kolvir.web.ui import Query, Ui
from kolvir.web.viewer import Viewer

WINDOW = 30
_PAUSE = 300
"""Seconds after which a speaker's next line has their name over it again."""
_ALOUD = ("say", "act", "ooc")
_UNNUMBERED = attrgetter(*(field.name for field in fields(Event)[1:]))
# Users' text is escaped, so it can hold none of these.
_LINES, _NUMBER, _ACTIONS = "<lines>", "<number>", "<actions>"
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
    """How one kind of reader's story is drawn."""

    actions: str = ""
    """A template whose macro `actions(one, base, extra)` ends each line that has them.

    Those are a player's own lines, and all of the GM's.
    """
    extra: Callable[[Viewer, Event], Hashable] | None = None
    """Whatever else that macro needs to know of a line."""
    select: Callable[[Viewer, Query, Sequence[Event]], Sequence[Event]] | None = None
    """Which of these events to show. Both lists have the latest first."""
    window: int = WINDOW
    earlier: str = "story"
    """The page that takes `?lines=N` and draws so many with `Story.context`, or "" for none."""

    def context(self, viewer: Viewer, query: Query, story: Sequence[Event], count: int) -> Context:
        """The last `count` lines of a story that has its latest first."""
        story = self.select(viewer, query, story) if self.select else story
        lines = self.lines(viewer, reading_order(story), count)
        return _context(self, viewer, lines, len(story), unread(story, viewer.seen))

    def lines(self, viewer: Viewer, events: Sequence[Event], count: int) -> list[str]:
        """List items for the last `count` events. Those before them say where talk last was."""
        return _Writer(self).start(viewer, events, count)


def _context(
    story: Story, viewer: Viewer, lines: list[str], total: int, news: int
) -> dict[str, Any]:
    unread = news if viewer.view.me else 0
    return {
        "lines": lines,
        "earlier": story.earlier if total > len(lines) else "",
        "base": viewer.base,
        "counts": (viewer.last_event, unread, viewer.seen),
        "can_mark": bool(unread and not viewer.return_to),
    }


def scroller(
    ui: Ui,
    view: View,
    lines: list[str],
    earlier: str,
    base: str,
    counts: tuple[int, int, int],
    can_mark: bool,
) -> str:
    """Draws a `Story.context`. Its parent's height bounds it, and it scrolls within that."""
    return str(ui.place(_scroller(bool(view.me), lines, earlier, base, counts, can_mark)))


def _scroller(
    is_player: bool,
    lines: list[str],
    earlier: str,
    base: str,
    counts: tuple[int, int, int],
    can_mark: bool,
) -> list[str]:
    before, after = _blank_scroller(base, earlier, is_player, not lines, can_mark)
    return [before.format(*counts), *lines, after.format(*counts)]


@lru_cache(maxsize=1024)
def _blank_scroller(*values: str | bool) -> list[str]:
    """Drawn once for a seat, since each line that it hears changes only the counts."""
    html = macros("story-panel.html").scroller(*values, "{0}", "{1}", "{2}", Markup(_LINES))
    return str(html).split(_LINES)


@dataclass
class _Writer:
    """Draws lines in their order, since each one's look depends on those before it."""

    story: Story
    scene: str = ""
    before: Event | None = None

    def start(self, viewer: Viewer, events: Sequence[Event], count: int) -> list[str]:
        first = max(0, len(events) - count)
        self.scene = next((one.scene for one in reversed(events[:first]) if _is_aloud(one)), "")
        self.before = events[first - 1] if first else None
        return [self.line(viewer, one) for one in events[first:]]

    def line(self, viewer: Viewer, one: Event) -> str:
        story, moved = self.story, one.scene != self.scene and _is_aloud(one)
        follows = _follows(one, self.before)
        self.scene, self.before = one.scene if moved else self.scene, one
        to = listed(map(viewer.view.name, one.to)) if one.to and EVERYONE not in one.to else ""
        if one.by or one.to:
            extra = story.extra and story.extra(viewer, one)
            return _with_actions(one, moved, follows, to, story.actions, viewer.base, extra)
        return _line(one, moved, follows, to, viewer.base, "")


@dataclass
class Window:
    """A player's story on one open page. While it only grows, just the new lines are drawn."""

    story: Story

    def __post_init__(self) -> None:
        self._writer = _Writer(self.story)
        self._lines: list[str] = []
        self._events: Sequence[Event] = ()
        self._last = self._seen = self._unread = 0

    def __call__(self, viewer: Viewer) -> list[str]:
        story, events, seen = self.story, viewer.recent_story, viewer.seen
        new = events[: viewer.last_event - self._last]
        if self._only_grew(events, new) and seen == self._seen:
            lines = self._lines + [self._writer.line(viewer, one) for one in reversed(new)]
            self._lines = lines[-story.window :]
            self._unread += unread(new, seen) - unread(self._events[len(events) - len(new) :], seen)
        else:
            self._lines = self._writer.start(viewer, reading_order(events), story.window)
            self._unread = unread(events, seen)
        self._events, self._last, self._seen = events, viewer.last_event, seen
        return _scroller(True, **_context(story, viewer, self._lines, len(events), self._unread))

    def _only_grew(self, events: Sequence[Event], new: Sequence[Event]) -> bool:
        """A retraction takes a number and adds no line, so what follows `new` would differ."""
        follows = events[len(new) : len(new) + 1]
        is_same = bool(follows and self._events) and follows[0] is self._events[0]
        return is_same and not any(one.is_corrected for one in new)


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
def _with_actions(
    one: Event, moved: bool, follows: bool, to: str, actions: str, base: str, extra: Hashable
) -> str:
    drawn = macros(actions).actions(one, base, extra) if actions else ""
    return _line(one, moved, follows, to, base, drawn)


def _line(one: Event, moved: bool, follows: bool, to: str, base: str, actions: str) -> str:
    html = _shared_line(_UNNUMBERED(one), moved, follows, to).replace(_NUMBER, str(one.number))
    return html.replace(_ACTIONS, actions).replace(BASE, base)


@lru_cache(maxsize=2048)
def _shared_line(values: tuple[Any, ...], moved: bool, follows: bool, to: str) -> str:
    """Drawn once for all who heard it, though each has their own number for it."""
    one, marks = Event(0, *values), (Markup(_NUMBER), Markup(_ACTIONS))
    line = macros("story-line.html").line(one, formatted(one.words), moved, follows, to, *marks)
    return str(line).strip()
