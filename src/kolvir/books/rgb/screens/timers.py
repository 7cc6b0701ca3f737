"""Timers as the phone and the desk list them."""

import math
from dataclasses import dataclass

from kolvir.base.words import counted
from kolvir.books.rgb.play.queries import AWAY, MINUTE
from kolvir.books.rgb.play.shelves import GAME_CLOCK, TIMERS, Timer
from kolvir.core.views import View


@dataclass(frozen=True)
class TimerRow:
    key: str
    timer: Timer
    people: tuple[str, ...]
    """Their names."""
    ends: float | None
    """By the wall clock, while it runs and this seat may know."""
    note: str
    """Stands in place of a countdown."""


def timer_rows(view: View) -> list[TimerRow]:
    """The soonest first."""
    clock, rows = view.facts.one(GAME_CLOCK), []
    for key, timer in sorted(view.facts.all(TIMERS).items(), key=lambda pair: pair[1].ends or 0):
        ends, note = None, ""
        if timer.rung:
            note = "time is up"
        elif timer.ends is None:
            note = "until a GM calls you" if timer.kind in AWAY else "under way"
        elif clock.paused_at is None:
            ends = timer.ends + clock.lost
        else:
            left = math.ceil((timer.ends - clock.reads(view.now)) / MINUTE)
            note = f"paused, {counted(max(0, left), 'minute')} left"
        rows.append(TimerRow(key, timer, tuple(map(view.name, timer.who)), ends, note))
    return rows
