"""All that a draft shows each audience besides words, and the ruling with some of it withheld."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from kolvir.core.beliefs import BELIEFS, HELD, Belief, Held, held_key
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.fields import as_label
from kolvir.core.rulings import Change, Ruling
from kolvir.core.sheets import SETTINGS_SHELF, SHEET_SHELF
from kolvir.core.shown import Shown, Update, differ
from kolvir.core.values import Value
from kolvir.core.views import TRUTH, View
from kolvir.core.withheld import WITHHELD, Withheld
from kolvir.sheets.changes import sheet_changes
from kolvir.store.records import Amendment


@dataclass(frozen=True)
class Disclosure:
    """One line of a draft's list of what an audience will be shown."""

    id: str
    audience: str
    shelf: str
    key: str
    kind: type[Value]
    seen: str | None
    """The fact as they see it now."""
    words: str
    fields: tuple[str, ...]
    needed: bool
    worded: bool
    cumulative: bool
    takes_words: bool
    """A belief that the telling states. The GM's own words take its place."""
    mark: str | None
    """The stored `Withheld` of this fact."""
    withheld_before: bool

    def is_shown(self, advised: Mapping[str, str], amendment: Amendment) -> bool:
        """The GM's own switch. Without one, emptying or rewording the telling may withhold it."""
        if self.needed or self.id in amendment.shown:
            return self.needed or amendment.shown[self.id]
        original = advised.get(self.audience, "")
        words = amendment.words.get(self.audience, original)
        struck_out = words != original and (self.worded or not words)
        return not (struck_out or self.withheld_before)


def disclosures(draft: Draft, before: View, ruling: Ruling) -> tuple[Disclosure, ...]:
    """`before` is the GM's view without the ruling."""
    shown = (change for change in ruling.changes if change.holder != TRUTH)
    return tuple(line for change in shown for line in _lines(draft, before, ruling, change))


def picture_lines(ruling: Ruling) -> tuple[Disclosure, ...]:
    """A telling's picture has a switch as a fact has, though it is on no shelf."""
    return tuple(
        Disclosure(
            id=hashlib.sha256(f"{who}/picture".encode()).hexdigest()[:12],
            audience=who,
            shelf="",
            key=picture,
            kind=Value,
            seen=None,
            words="The picture, in their story",
            fields=(),
            needed=False,
            worded=False,
            cumulative=False,
            takes_words=False,
            mark=None,
            withheld_before=False,
        )
        for who, picture in ruling.pictures.items()
    )


def _lines(draft: Draft, before: View, ruling: Ruling, change: Change) -> Iterator[Disclosure]:
    who, key, shelf = change.holder, change.key, draft.shelf_named(change.shelf)
    saw = before.of(who).facts
    update = Update(who, key, saw.get(shelf, key), draft.seen_by(who).get(shelf, key), draft.view)
    if update.before == update.after:
        return
    mark = before.facts.get(WITHHELD, _mark_key(change))
    hidden = _still_hidden(mark, before.facts.get(shelf, key), update.before)
    quoted = _states(ruling.tellings.get(who, ""), update.after)
    parts = _parts(draft, shelf, update)
    for fields, part in parts.items():
        # A new fact that play needs cannot be shown without the fields that it must have.
        required = any(shelf.kind.model_fields[name].is_required() for name in fields)
        inseparable = update.after is None or (update.before is None and required)
        name = f"{_mark_key(change)}/{part.fields}"
        yield Disclosure(
            id=hashlib.sha256(name.encode()).hexdigest()[:12],
            audience=who,
            shelf=shelf.name,
            key=key,
            kind=shelf.kind,
            seen=saw.stored(shelf.name, key),
            words=part.words,
            fields=fields,
            needed=part.needed or (inseparable and any(one.needed for one in parts.values())),
            worded=part.worded and not quoted,
            cumulative=part.cumulative and not part.worded,
            takes_words=quoted,
            mark=before.facts.stored(WITHHELD.name, _mark_key(change)),
            withheld_before=not hidden.isdisjoint(fields),
        )


def _states(telling: str, fact: Value | None) -> bool:
    """Whether the telling is about a belief. An impression that it only mentions is not."""
    return isinstance(fact, Belief) and fact.topic in telling and fact.text in telling


def _parts(draft: Draft, shelf: Shelf[Any], update: Update[Any]) -> dict[tuple[str, ...], Shown]:
    """The shelf's lines, by the changed fields that each covers. No changed field is left out."""
    changed = [name for name in shelf.kind.model_fields if update.changed(name)]
    described = list(_described(draft, shelf, update))
    named = {name for part in described for name in part.fields}
    rest = tuple(name for name in changed if name not in named)
    parts: dict[tuple[str, ...], Shown] = {}
    for part in described:
        fields = tuple(name for name in changed if name in part.fields) if part.fields else rest
        # A fact that holds only defaults still comes or goes.
        if fields or not changed:
            parts[fields] = _joined(parts[fields], part) if fields in parts else part
    if (rest or not changed) and rest not in parts:
        parts[rest] = undescribed(shelf, update, rest)
    return parts


def _joined(first: Shown, second: Shown) -> Shown:
    return Shown(
        f"{first.words.rstrip('.')}. {second.words}",
        first.fields,
        first.needed or second.needed,
        first.worded or second.worded,
        first.cumulative or second.cumulative,
    )


def _described(draft: Draft, shelf: Shelf[Any], update: Update[Any]) -> Iterable[Shown]:
    if shelf.name == SETTINGS_SHELF:
        return [Shown("The campaign’s settings", needed=True)]
    if shelf.name != SHEET_SHELF:
        return shelf.describe(update) if shelf.describe else ()
    whose = "Their" if update.key == update.audience else f"{draft.name(update.key)}’s"
    if update.before is None or update.after is None:
        words = f"{whose} whole sheet" if update.after else f"{whose} sheet is taken away"
    else:
        settings = draft.truth.one(draft.book.settings_shelf)
        read = (
            draft.book.as_read(draft.view, update.key, s) for s in (update.before, update.after)
        )
        changes = sheet_changes(draft.book, settings, *read)
        words = f"{whose} sheet. {'; '.join(changes)}"
    # A sheet as told is always changed from the one that they saw, never from the true one.
    return [Shown(words, cumulative=False)]


def undescribed(shelf: Shelf[Any], update: Update[Any], fields: Sequence[str]) -> Shown:
    """For a rulebook that gives no words of its own: the values as they are stored."""
    title = as_label(shelf.name.replace("-", " "))
    if update.after is None:
        return Shown(f"{title}: no more")
    values = update.after.model_dump(mode="json")
    return Shown("; ".join([title, *(f"{as_label(name)}: {values[name]}" for name in fields)]))


def _mark_key(change: Change) -> str:
    return f"{change.holder}/{change.shelf}/{change.key}"


def _still_hidden(mark: Withheld | None, true: Value | None, seen: Value | None) -> set[str]:
    """Those of the withheld fields in which the truth has not come back to what they saw."""
    if mark is None or true is None:
        return set(mark.fields if mark else ())
    return {name for name in mark.fields if differ(seen, true, name)}


def as_accepted(
    advised: Ruling, lines: Sequence[Disclosure], amendment: Amendment
) -> tuple[Change, ...]:
    """The draft's changes, less what the GM withholds, and with her words in its beliefs."""
    changes = {(c.holder, c.shelf, c.key): c for c in advised.changes}
    facts: dict[tuple[str, str, str], list[Disclosure]] = {}
    for line in lines:
        facts.setdefault((line.audience, line.shelf, line.key), []).append(line)
    marks = []
    for fact, own in facts.items():
        change, first = changes[fact], own[0]
        off = [line for line in own if not line.is_shown(advised.tellings, amendment)]
        marks.append(_marked(change, own, off))
        record = (TRUTH, HELD.name, held_key(first.audience, first.key))
        if off:
            changes[fact] = change.but(after=_without(change, off, whole=len(off) == len(own)))
            if first.shelf == BELIEFS.name:
                changes.pop(record, None)
        elif first.takes_words and amendment.words.get(first.audience) and record in changes:
            original, words = advised.tellings[first.audience], amendment.words[first.audience]
            held = _reworded(Held.model_validate_json(changes[record].after or ""), original, words)
            changes[record] = changes[record].but(after=held.model_dump_json())
            changes[fact] = change.but(after=held.belief.model_dump_json())
    changes |= {(m.holder, m.shelf, m.key): m for m in marks if m.before != m.after}
    return tuple(change for change in changes.values() if change.before != change.after)


def _without(change: Change, off: Sequence[Disclosure], whole: bool) -> str | None:
    """The fact with those lines' fields as they were. If that is no valid value, all of it is."""
    if whole or change.after is None:
        return change.before
    seen, fields = json.loads(off[0].seen or "{}"), {name for line in off for name in line.fields}
    value = {name: held for name, held in json.loads(change.after).items() if name not in fields}
    value |= {name: held for name, held in seen.items() if name in fields}
    try:
        return off[0].kind.model_validate_json(json.dumps(value)).model_dump_json()
    except ValidationError:
        return change.before


def _marked(change: Change, lines: Sequence[Disclosure], off: Sequence[Disclosure]) -> Change:
    before = lines[0].mark
    fields = set(Withheld.model_validate_json(before).fields if before else ())
    fields -= {name for line in lines for name in line.fields}
    fields |= {name for line in off if line.cumulative for name in line.fields}
    after = Withheld(fields=tuple(sorted(fields))).model_dump_json() if fields else None
    key = _mark_key(change)
    return Change(holder=TRUTH, shelf=WITHHELD.name, key=key, before=before, after=after)


def _reworded(held: Held, original: str, words: str) -> Held:
    """The belief in the GM's words. Unless they hold the original text, it counts as a lie."""
    lead, said, tail = original.partition(held.belief.text)
    text = words.removeprefix(lead).removesuffix(tail).strip() or words
    truth = held.truth if said in text else held.truth or said
    return held.but(belief=held.belief.reworded(text), truth=None if truth == text else truth)
