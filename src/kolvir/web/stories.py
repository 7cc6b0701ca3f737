"""A story as pieces of HTML. Each telling reaches many seats, so it is drawn once for all."""

from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import escape

from kolvir.table.state import RECENT, REMEMBERED
from kolvir.table.story import Told
from kolvir.web.templating import macros
from kolvir.web.times import date
from kolvir.web.viewer import Viewer

_RUN = 16
"""So many older entries make one piece, or a long story would take long to list."""


def recent_story(viewer: Viewer) -> list[str]:
    """The recent story, or more if more is unread, since leaving marks it all as read."""
    story = viewer.story(REMEMBERED)
    latest = story[0].number if story else 0
    unread = max(0, latest - viewer.seen) if viewer.view.me else 0
    story = story[: max(unread, RECENT)]
    opening = _opening(bool(story), bool(unread), not viewer.return_to)
    return [
        opening.format(latest=latest, unread=unread, base=escape(viewer.base)),
        *entries(story[:unread], is_new=True),
        *entries(story[unread:]),
        _closing(viewer.base, bool(story)),
    ]


def entries(story: Sequence[Told], is_new: bool = False) -> list[str]:
    """Runs start at fixed numbers, so that one more telling leaves the other pieces as they are."""
    start = min(story[0].number % _RUN, len(story)) if story else 0
    end = len(story) - (len(story) - start) % _RUN
    return [
        *[_entry(told, is_new) for told in story[:start]],
        *[_run(tuple(story[at : at + _RUN]), is_new) for at in range(start, end, _RUN)],
        *[_entry(told, is_new) for told in story[end:]],
    ]


@lru_cache(maxsize=1024)
def _run(run: tuple[Told, ...], is_new: bool) -> str:
    return "".join([_entry(told, is_new) for told in run])


@lru_cache(maxsize=8192)
def _entry(told: Told, is_new: bool) -> str:
    return str(macros("story-parts.html").entry(told, is_new, date(told.at)))


@cache
def _opening(is_told: bool, has_news: bool, may_mark: bool) -> str:
    return str(macros("story-parts.html").opening(is_told, has_news, may_mark))


@lru_cache(maxsize=1024)
def _closing(base: str, is_told: bool) -> str:
    return str(macros("story-parts.html").closing(base, is_told))
