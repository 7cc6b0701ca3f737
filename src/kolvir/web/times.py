"""Moments in a page. The browser shows each in its reader's own time zone."""

from datetime import UTC, datetime
from functools import lru_cache

from markupsafe import Markup


def date(moment: float) -> Markup:
    return _time("data-date", moment)


def countdown(moment: float) -> Markup:
    """Ticks in the browser, so that the page itself need not change."""
    return _time("data-countdown", moment)


@lru_cache(maxsize=4096)
def _time(kind: str, moment: float) -> Markup:
    at = datetime.fromtimestamp(moment, UTC)
    exactly = at.isoformat(timespec="seconds")
    return Markup(f'<time {kind} datetime="{exactly}">{at:%d %b %Y, %H:%M} UTC</time>')
