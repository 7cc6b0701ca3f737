"""What a character's own time brings: Feat Points, progress, and the end of what was standing."""

from math import lcm

from kolvir.books.nobles import labour
from kolvir.books.nobles.attributes import ASPECT, FORTUNE
from kolvir.books.nobles.play import points, projects, standing
from kolvir.books.nobles.play.character import Character, character, ground_of
from kolvir.books.nobles.play.fighting import ease_off
from kolvir.books.nobles.play.shelves import FATE, HEALTH, REST, STANDING, Rest
from kolvir.books.nobles.pools import is_pillar, is_way
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.time import DAY, HOUR, Passage
from kolvir.reading.words import counted

SLEEP = 8 * HOUR
WHOLE_POINT = lcm(labour.NIGHT, labour.BESIDE_A_PILLAR, labour.BY_A_POWER_SOURCE, labour.BY_STUDY)
"""Progress is counted in these parts, so that time at different rates adds up exactly."""


def time_passes(draft: Draft, who: str, passage: Passage) -> None:
    _expire(draft, who)
    if draft.truth.get(SHEETS, who) is None or draft.truth.one(HEALTH, who).dead:
        return
    if passage.minutes >= SLEEP:
        ease_off(draft, who)
    busy = projects.work(draft, who, passage.minutes) if passage.pastime == "project" else {}
    me = character(draft.truth, who)
    for attribute, (minutes, rate) in _recoveries(draft, me, passage).items():
        idle = max(minutes - busy.get(attribute, 0), 0)
        _recover(draft, me, attribute, idle * WHOLE_POINT // rate)
    _calm(draft, me, passage.minutes)
    points.feel(draft, who)


def _recoveries(draft: Draft, me: Character, passage: Passage) -> dict[str, tuple[int, int]]:
    """For each pool that can recover: the minutes that count, and the minutes a point takes."""
    ground, minutes = ground_of(draft.truth, passage.place), passage.minutes
    tired = [
        name
        for name, size in me.pools().items()
        if name != FORTUNE and me.left(draft.truth, name) < size
    ]
    found = {}
    if ASPECT in tired and passage.pastime != "busy":
        slept_in = passage.pastime == "rest" and minutes % DAY >= SLEEP
        found[ASPECT] = ((minutes // DAY + 1) * DAY if slept_in else minutes, labour.NIGHT)
    for name in tired:
        if is_pillar(me.sheet, name) and name in ground.pillars:
            found[name] = (minutes, labour.BESIDE_A_PILLAR)
            draft.cue(f"Beside the {name}, {me.name} is without Fortune.")
    ways = [name for name in tired if is_way(me.sheet, name)]
    if ways and (source := _power_source(draft, me, passage)):
        draft.reason(f"{source} is a Power Source to {me.name}.")
        found |= dict.fromkeys(ways, (minutes, labour.BY_A_POWER_SOURCE))
    elif ways and passage.pastime == "study":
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
    progress, studies = draft.truth.one(REST, me.who).progress, {}
    for way in ways:
        missing = (me.pools()[way] - me.left(draft.truth, way)) * WHOLE_POINT - progress.get(way, 0)
        given = min(minutes, -(-missing * labour.BY_STUDY // WHOLE_POINT))
        studies[way], minutes = (given, labour.BY_STUDY), minutes - given
    return studies


def _power_source(draft: Draft, me: Character, passage: Passage) -> str | None:
    if ground_of(draft.truth, passage.place).power_source:
        return "The place"
    sources = [gift.name for gift in me.gifts if gift.form == "power source"]
    if not me.sheet.prince:
        company = (draft.truth.get(SHEETS, other) for other in passage.company)
        sources += [sheet.name for sheet in company if sheet and sheet.prince]
    return next(iter(sources), None)


def _recover(draft: Draft, me: Character, attribute: str, parts: int) -> None:
    progress = draft.truth.one(REST, me.who).progress
    earned, over = divmod(progress.get(attribute, 0) + parts, WHOLE_POINT)
    if regained := points.restore(draft, me.who, attribute, earned):
        account = points.account(draft, me.who, attribute)
        draft.reason(f"{counted(regained, 'point')} regained: {account}")
    full = me.left(draft.truth, attribute) >= me.pools()[attribute]
    draft.put(REST, Rest(progress=progress | {attribute: 0 if full else over}), me.who)


def _calm(draft: Draft, me: Character, minutes: int) -> None:
    fate = draft.truth.one(FATE, me.who)
    if fate.madness:
        draft.put(FATE, fate.but(madness=max(fate.madness - minutes, 0)), me.who)
        if minutes >= fate.madness:
            draft.cue(f"{me.name} has recovered from the Logrus.")
            draft.tell(me.who, "Your mind is your own again.")


def _expire(draft: Draft, who: str) -> None:
    for key, effect in draft.truth.all(STANDING).items():
        left = standing.time_left(draft.truth, effect)
        if effect.owner in (who, "") and left is not None and left <= 0:
            how = {"hung spell": "has decayed", "sketch": "has faded"}.get(effect.kind, "is over")
            draft.cue(f"{standing.titled(draft.view, effect)} {how}.")
            standing.end_effect(draft, key, how)
