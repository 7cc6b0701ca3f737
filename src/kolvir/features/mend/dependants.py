"""What rests on a ruling: the facts, later rulings and waiting drafts that Mend must reckon with.

Facts refer to one another by id, so searching their stored text serves every rulebook.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from kolvir.core.beliefs import BELIEFS, HELD
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts
from kolvir.core.pages import PAGES
from kolvir.core.rulings import Change, Ruling
from kolvir.core.time import PLACES
from kolvir.core.values import Value
from kolvir.core.views import TRUTH

_ID = re.compile(r"[0-9a-f]{12}")


class Later(Value):
    """The latest ruling to have changed a fact, since the one that is to be mended."""

    shelf: str
    key: str
    headline: str
    again: bool = False
    """A later ruling made the same change anew, so the fact only looks untouched."""


def added_ids(changes: Sequence[Change], truth: Facts) -> set[str]:
    """The ids of the things that these changes brought into the campaign."""
    added = {(c.shelf, c.key) for c in changes if c.holder == TRUTH and c.before is None}
    # Many facts are kept under the id of a character or a place that was there before them.
    owners = {CAST.name: truth.all(CAST).keys(), PLACES.name: truth.all(PLACES).keys()}
    older = {key for shelf, keys in owners.items() for key in keys if (shelf, key) not in added}
    # So are a page's secret text and its picture, though it may have no owner.
    owned = owners[CAST.name] | owners[PLACES.name]
    older |= {key for key in truth.all(PAGES).keys() - owned if (PAGES.name, key) not in added}
    return {key for _, key in added if _ID.fullmatch(key)} - older


def pickable_ids(changes: Sequence[Change], truth: Facts) -> set[str]:
    """The ids that these changes added, with new beliefs, which a draft may be passing on."""
    beliefs = {c.key for c in changes if c.shelf == BELIEFS.name and c.before is None}
    return added_ids(changes, truth) | beliefs


def mentions(ids: Collection[str], *texts: str) -> bool:
    return any(one in text for one in ids for text in texts)


def referring(truth: Facts, ids: Collection[str]) -> list[tuple[str, str]]:
    """The shelf and key of each fact that is kept under one of these ids, or holds one."""
    return sorted((shelf, key) for shelf, key, value in truth.each() if mentions(ids, key, value))


def is_used_up(change: Change, truth: Facts) -> bool:
    """Whether something since has ended a true change, as a defence ends the wait for one."""
    # Nothing follows from forgetting a belief.
    if change.holder != TRUTH or change.shelf == HELD.name:
        return False
    now = truth.stored(change.shelf, change.key)
    if None in (now, change.before, change.after):
        return now == change.before
    undoing = change.but(before=change.after, after=change.before)
    return not set(_set_by(undoing)).isdisjoint(_set_by(undoing.but(after=now)))


def later_changes(ruling: Ruling, since: Iterable[Ruling], truth: Facts) -> tuple[Later, ...]:
    """Which of the rulings since, the earliest first, changed its facts or used what it added."""
    own = {(c.shelf, c.key): c for c in ruling.changes if c.holder == TRUTH}
    ids = added_ids(ruling.changes, truth)
    found: dict[tuple[str, str], Later] = {}
    shown = {(c.holder, c.shelf, c.key) for c in ruling.changes if c.holder != TRUTH}
    copies: dict[tuple[str, str], Later] = {}
    for later in since:
        for change in (c for c in later.changes if c.holder == TRUTH):
            fact = change.shelf, change.key
            takes_up = mentions(ids, change.key, change.after or "") and not (
                change.before and mentions(ids, change.key, change.before)
            )
            if fact in own or takes_up:
                again = fact in own and not set(_set_by(own[fact])).isdisjoint(_set_by(change))
                found[fact] = Later(
                    shelf=change.shelf,
                    key=change.key,
                    headline=later.headline,
                    again=again or (fact in found and found[fact].again),
                )
        # Some facts are only ever shown, and have no true one behind them.
        for change in later.changes:
            if (change.holder, change.shelf, change.key) in shown:
                copies[change.shelf, change.key] = Later(
                    shelf=change.shelf, key=change.key, headline=later.headline
                )
    return tuple((copies | found).values())


def _set_by(change: Change) -> Iterator[tuple[str, str]]:
    """Each field that it changed, with the new value. Adding or removing the fact is field ""."""
    if change.before is None or change.after is None:
        yield "", "added" if change.after else "removed"
    before, after = (json.loads(value or "{}") for value in (change.before, change.after))
    yield from ((name, repr(value)) for name, value in after.items() if before.get(name) != value)
