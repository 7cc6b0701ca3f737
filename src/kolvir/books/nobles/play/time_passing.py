"""What a character's own time brings: Feat Points, progress, and the end of what was standing."""

from dataclasses import replace
from math import lcm

from kolvir.base.words import counted
from kolvir.books.nobles.play import feat_points, project_progress, standing_effects
from kolvir.books.nobles.play.character import (
    Character,
    character,
    ground_of,
    is_dead,
    power_source,
)
from kolvir.books.nobles.play.fights import count_lull
from kolvir.books.nobles.play.shelves import FATE, RECOVERY
from kolvir.books.nobles.rules import durations
from kolvir.books.nobles.rules.attributes import ASPECT
from kolvir.books.nobles.rules.pools import is_pillar, is_way
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.time import CLOCKS, DAY, HOUR, Interval

SLEEP = 8 * HOUR
WHOLE_POINT = lcm(
    durations.NIGHT, durations.BESIDE_A_PILLAR, durations.BY_A_POWER_SOURCE, durations.BY_STUDY
)
"""Progress is counted in these parts, so that time at different rates adds up exactly."""


def time_passes(draft: Draft, who: str, interval: Interval) -> None:
    if draft.truth.get(SHEETS, who) is not None and not is_dead(draft.truth, who):
        count_lull(draft, who, interval.minutes)
        _work_and_recover(draft, who, interval)
        _recover_from_logrus(draft, character(draft.truth, who), interval.minutes)
        feat_points.show_pools(draft, who)
    standing_effects.expire(draft, who)


def _work_and_recover(draft: Draft, who: str, interval: Interval) -> None:
    """One project after another, while the pools that it does not draw on recover."""
    left = interval.minutes
    while left and not is_dead(draft.truth, who):
        busy, minutes = "", left
        if interval.pastime in ("project", project_progress.IN_HAND):
            first = left == interval.minutes and interval.pastime == "project"
            busy, minutes = project_progress.work_on_project(
                draft, who, left, interval.company, first
            )
        me, stretch = character(draft.truth, who), replace(interval, minutes=minutes)
        if busy != ASPECT and interval.pastime != "busy":
            _sleep(draft, me, stretch, draft.truth.one(CLOCKS, who).lived - left)
        for attribute, (given, rate) in _recoveries(draft, me, stretch, busy).items():
            progress = draft.truth.one(RECOVERY, who).progress.get(attribute, 0)
            earned, over = divmod(progress + given * WHOLE_POINT // rate, WHOLE_POINT)
            _regain(draft, me, attribute, earned, over)
        left -= minutes


def _sleep(draft: Draft, me: Character, interval: Interval, start: int) -> None:
    """A point takes eight hours of rest or a day of anything else, and comes once in a day."""
    missing = me.pools().get(ASPECT, 0) - me.left(draft.truth, ASPECT)
    if missing <= 0:
        return
    rest, now, end = draft.truth.one(RECOVERY, me.who), start, start + interval.minutes
    pace = WHOLE_POINT // (SLEEP if interval.pastime == "rest" else durations.NIGHT)
    slept, woke, earned = rest.progress.get(ASPECT, 0), rest.woke, 0
    while earned < missing:
        due = now - (slept - WHOLE_POINT) // pace
        # A clock that was set back must not hold the next point up.
        if woke is not None and woke <= now:
            due = max(due, woke + DAY)
        if due > end:
            break
        now, woke, slept, earned = due, due, 0, earned + 1
    draft.put(RECOVERY, rest.but(woke=woke), me.who)
    _regain(draft, me, ASPECT, earned, min(slept + (end - now) * pace, WHOLE_POINT))


def _recoveries(
    draft: Draft, me: Character, interval: Interval, busy: str
) -> dict[str, tuple[int, int]]:
    """For each Pillar or Way that can recover: the minutes that count, and those a point takes."""
    ground, minutes = ground_of(draft.truth, interval.place), interval.minutes
    tired = [
        name
        for name, size in me.pools().items()
        if name != busy and me.left(draft.truth, name) < size
    ]
    found = {}
    for name in tired:
        if is_pillar(me.sheet, name) and name in ground.pillars:
            found[name] = (minutes, durations.BESIDE_A_PILLAR)
            draft.cue(f"Beside the {name}, {me.name} is without Fortune.")
    ways = [name for name in tired if is_way(me.sheet, name)]
    if ways and (source := power_source(draft.truth, me, interval.company)):
        draft.reason(f"{source} is a Power Source to {me.name}.")
        found |= dict.fromkeys(ways, (minutes, durations.BY_A_POWER_SOURCE))
    elif ways and interval.pastime == "study":
        found |= _studies(draft, me, ways, minutes)
    return found


def _studies(
    draft: Draft, me: Character, ways: list[str], minutes: int
) -> dict[str, tuple[int, int]]:
    """One Way at a time, each until it is full."""
    if len(ways) > 1:
        options = {way: way for way in ways}
        first = draft.call(f"study/{me.who}", f"{me.name} first studies", ways[0], options)
        ways = sorted(ways, key=lambda way: way != first)
    progress, studies = draft.truth.one(RECOVERY, me.who).progress, {}
    for way in ways:
        missing = (me.pools()[way] - me.left(draft.truth, way)) * WHOLE_POINT - progress.get(way, 0)
        given = min(minutes, -(-missing * durations.BY_STUDY // WHOLE_POINT))
        studies[way], minutes = (given, durations.BY_STUDY), minutes - given
    return studies


def _regain(draft: Draft, me: Character, attribute: str, earned: int, over: int) -> None:
    if regained := feat_points.restore(draft, me.who, attribute, earned):
        account = feat_points.say_left(draft, me.who, attribute)
        draft.reason(f"{counted(regained, 'point')} regained: {account}")
    rest = draft.truth.one(RECOVERY, me.who)
    full = me.left(draft.truth, attribute) >= me.pools()[attribute]
    draft.put(RECOVERY, rest.but(progress=rest.progress | {attribute: 0 if full else over}), me.who)


def _recover_from_logrus(draft: Draft, me: Character, minutes: int) -> None:
    fate = draft.truth.one(FATE, me.who)
    if fate.madness:
        draft.put(FATE, fate.but(madness=max(fate.madness - minutes, 0)), me.who)
        if minutes >= fate.madness:
            draft.cue(f"{me.name} has recovered from the Logrus.")
            draft.tell(me.who, "Your mind is your own again.")
