"""How often a player may begin a call or a private talk, since each disturbs someone else."""

import math
from typing import Literal

from kolvir.base.words import counted
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.shown import Shown
from kolvir.core.values import Value
from kolvir.core.views import View

MOST_STARTS, IN_SECONDS = 12, 120

Started = Literal["call", "talk"]


class RecentStarts(Value):
    times: tuple[float, ...] = ()
    """The latest few, the earliest first."""


RECENT_STARTS = Shelf(
    "talk-knocks",
    RecentStarts,
    lambda _: [Shown("That they started a call or a private talk", needed=True)],
)
"""By kind, in the player's own view alone, so that the limit tells them nothing."""


def count_start(draft: Draft, kind: Started) -> None:
    if not draft.by_gm:
        times = (*draft.seen_by(draft.actor).one(RECENT_STARTS, kind).times, draft.now)
        draft.show(draft.actor, RECENT_STARTS, RecentStarts(times=times[-MOST_STARTS:]), kind)


def why_wait(view: View, kind: Started) -> str | None:
    times = view.facts.one(RECENT_STARTS, kind).times
    if view.by_gm or len(times) < MOST_STARTS:
        return None
    wait = math.ceil(times[0] + IN_SECONDS - view.now)
    words = f"That is a lot of {kind}s at once. Try again in {counted(wait, 'second')}."
    return words if wait > 0 else None
