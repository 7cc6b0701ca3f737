"""What every deed has in common: who does it, how long it takes, how it tires, and its danger."""

from collections.abc import Collection, Sequence

from kolvir.base.words import counted, listed
from kolvir.books.diceless.play.condition import (
    CONDITIONS,
    PREPARED,
    SHAPES,
    Fate,
    body_of,
    clock_of,
    sheet_of,
)
from kolvir.books.diceless.play.condition_changes import TOIL, fights_on, hurt, tire
from kolvir.books.diceless.play.hindrances import ill_luck, pinned
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.deeds import QUICK, Deed
from kolvir.books.diceless.rules.wounds import HARMS, Harm, wound_words
from kolvir.books.diceless.settings import SETTINGS
from kolvir.core.drafts import Draft
from kolvir.core.time import DAY, HOUR, MONTH, WEEK, Place, pass_time, span

_SPANS = (0, 1, 5, 10, 30, HOUR, 2 * HOUR, 4 * HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, WEEK, MONTH)
"""The times that the GM is offered, beside the advised one."""
NO_LEISURE = "That takes time and full attention, which a fight does not leave."


def brief_gm(draft: Draft) -> None:
    """Puts the actor's powers, Endurance and state before the GM, once in a draft."""
    body = body_of(draft.truth, draft.actor)
    sheet, condition = sheet_of(draft.view, body), draft.truth.one(CONDITIONS, body)
    state = [clock_of(draft.view, body).level.word, wound_words(condition.wounds)]
    if condition.fate is not Fate.STANDING:
        state.append(condition.fate)
    if form := draft.truth.one(SHAPES, body).form:
        state.append(f"in the shape of {form}")
    ready = listed(power.name for power in draft.truth.one(PREPARED, body).powers)
    line = (
        f"{draft.name(body)}’s powers: {listed(power.name for power in sheet.powers) or 'none'}. "
        f"Endurance: {sheet.endurance}. State: {', '.join(state)}."
    ) + (f" Ready: {ready}." if ready else "")
    if line not in draft.ruling().reasons:
        draft.reason(line)


def lacks(draft: Draft, powers: Collection[str]) -> bool:
    """Warns if the body with which the actor acts is without any of these."""
    body = body_of(draft.truth, draft.actor)
    missing = sorted(set(powers) - sheet_of(draft.view, body).known_powers)
    if missing:
        draft.warn(f"{draft.name(body)} does not have {listed(missing, 'or')}.")
    return bool(missing)


def is_able(draft: Draft, deed: Deed) -> bool:
    brief_gm(draft)
    label = f"{draft.name(draft.actor)} can do it without {deed.power}"
    able = not lacks(draft, [deed.power]) or draft.call_flag("able", label, False)
    return able and not is_kept_busy(draft, deed)


def is_kept_busy(draft: Draft, deed: Deed) -> bool:
    """A player who was attacked while their deed waited for the GM gets no free escape by it."""
    if busy := deed not in QUICK and fights_on(draft, draft.actor, ends=draft.by_gm):
        draft.reason(NO_LEISURE)
    return busy


def perform(draft: Draft, deed: Deed, hindered: bool = False) -> bool:
    """Spends a deed's time and tiring where the actor is, and says whether it works."""
    return is_able(draft, deed) and succeeds(draft, deed, exert(draft, deed), hindered)


def exert(draft: Draft, deed: Deed, company: Sequence[str] = (), road: Place | None = None) -> bool:
    """Spends a deed's time and tiring. Says whether the actor's Endurance lasts to its end."""
    me, name, settings = draft.actor, draft.name(draft.actor), draft.truth.one(SETTINGS)
    usual = deed.minutes(settings, sheet_of(draft.view, me).known_powers)
    spans = {str(one): span(one).capitalize() for one in sorted({*_SPANS, usual})}
    minutes = int(draft.call("minutes", "It takes", str(usual), spans))
    tiring = max(
        0, draft.call_number("tiring", "Effort, in minutes of fighting", deed.tiring(settings))
    )
    draft.tell(me, deed.begins)
    if minutes:
        # Work that lasts for days leaves room to sleep.
        pastimes = {me: TOIL if minutes < DAY else "busy", **dict.fromkeys(company, "busy")}
        pass_time(draft, dict.fromkeys(pastimes, minutes), pastimes, road=road)
    before = clock_of(draft.view, me)
    left = before.until(Exertion.COLLAPSING)
    tire(draft, me, min(tiring, left))
    after = clock_of(draft.view, me).level
    goes = "stays" if after is before.level else f"goes from {before.level.word} to"
    draft.reason(
        f"It is as tiring as {counted(tiring, 'minute')} of fighting: "
        f"{name} {goes} {after.word}. The time and the effort are Kolvir’s own figures."
    )
    lasts = not tiring or tiring < left
    if not lasts:
        danger = f": {name} {deed.danger}" if deed.danger else ""
        draft.warn(f"{name}’s Endurance gives out before the end{danger}.")
    elif deed.danger:
        draft.reason(
            f"Anyone who collapses before the end {deed.danger}. "
            f"{name} has {counted(left - tiring, 'minute')} of exertion to spare."
        )
    return lasts


def succeeds(draft: Draft, deed: Deed, lasts: bool, hindered: bool = False) -> bool:
    """The GM's call on a deed that was begun, with the harm that a collapse does."""
    me = draft.actor
    stopped = any([hindered, pinned(draft, me), ill_luck(draft, me)])
    works = draft.call_flag("works", "It works", lasts and not stopped)
    if deed.wound and not (lasts or works):
        harm = Harm[draft.call("harm", f"{draft.name(me)} takes", deed.wound.harm.name, HARMS)]
        if harm:
            hurt(draft, me, deed.wound.but(harm=harm))
    return works


def conclude(draft: Draft, works: bool, does: str, fails: str, told: str) -> None:
    """`does` and `fails` follow the actor's name in the headline: "hangs Frost", "hang Frost"."""
    name, level = draft.name(draft.actor), clock_of(draft.view, draft.actor).level
    result = does if works else f"fails to {fails}"
    draft.headline = f"{name} {result}" + (f", and is {level.word}." if level else ".")
    draft.tell(draft.actor, told if works else "It does not work.")
