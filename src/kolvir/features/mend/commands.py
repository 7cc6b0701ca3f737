"""Mending an older mistake by a new ruling, unless something since has come to rest on it."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from pydantic import ValidationError

from kolvir.base.words import listed
from kolvir.core.beliefs import BELIEFS, HELD, Belief, Held, forget
from kolvir.core.blocks import Block, Points
from kolvir.core.cast import CAST, Member
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible, Shelf
from kolvir.core.rulings import Change, Entry, Ruling
from kolvir.core.values import Value, memoised
from kolvir.core.views import EVERYONE, TRUTH, View
from kolvir.features.cast.merge import merge
from kolvir.features.mend.dependants import (
    Later,
    added_ids,
    is_used_up,
    later_changes,
    mentions,
    pickable_ids,
    referring,
)
from kolvir.features.mend.followers import COPIED, bring_into_step

_MOST_NAMED = 6

_Reversals = dict[Change, tuple[str | None, bool]]
"""For each change: the fact without it, and whether a later change is in the way."""


class Mended(Value):
    put_back: bool
    """What it changed was put back. Otherwise only its words were taken back."""
    removed: tuple[str, ...] = ()
    """The ids of what it had added, which no other mend may bring back into use."""


MENDED = Shelf("mended", Mended)
"""By the ruling's number. It is a fact, so that undoing the mend takes the mark away."""


class Retracted(Value):
    audience: str
    words: str


class Mend(Command, verb="mend"):
    """Made by the table from an entry in the log, never from a form."""

    label = "Mend a ruling"
    drafted = True
    listed = False
    internal = True
    reveals = True

    headline: str
    changes: tuple[Change, ...] = ()
    told: tuple[Retracted, ...] = ()
    number: int = 0
    """The ruling's number in the log, or 0 in a draft that was stored without it."""
    at: float | None = None
    later: tuple[Later, ...] = ()

    @classmethod
    def of(cls, ruling: Ruling) -> "Mend":
        told = tuple(Retracted(audience=to, words=words) for to, words in ruling.tellings.items())
        return cls(headline=ruling.headline, changes=ruling.changes, told=told)

    @classmethod
    def of_entry(cls, entry: Entry, since: Iterable[Entry], view: View) -> "Mend":
        """`since` is the log after it, the earliest first."""
        standing = (one.ruling for one in since if _counts(one, view))
        later = later_changes(entry.ruling, standing, view.facts)
        return cls.of(entry.ruling).but(number=entry.number, at=entry.at, later=later)

    @property
    def marks(self) -> list[str]:
        """The keys that its mark may have. Without a number, a ruling is known by what it holds."""
        holds = self.model_dump_json(include={"headline", "changes", "told"})
        return [str(self.number)] * bool(self.number) + [hashlib.sha256(holds.encode()).hexdigest()]

    def exhibit(self, view: View) -> Sequence[Block]:
        ids = pickable_ids(self.changes, view.facts)
        others = (one for one in view.waiting if not isinstance(one, Mend))
        labels = [one.label for one in others if mentions(ids, one.model_dump_json())]
        return [Points(labels, "These waiting drafts need what it takes away")] if labels else []

    def decide(self, draft: Draft) -> None:
        if any(draft.truth.get(MENDED, key) for key in self.marks):
            raise Impossible("That ruling has been mended already.")
        reversals = {change: _reversed(draft, change) for change in self.changes}
        hearsay = self._hearsay(draft)
        put_back = False
        if obstacles := self._obstacles(draft, reversals, hearsay):
            if not self.told:
                raise Impossible(f"This cannot be mended as things stand. {obstacles}")
            draft.warn(f"Only its words can be taken back, and what it did stands. {obstacles}")
        elif self.changes:
            put_back = draft.call_flag("reverse", "Put back what it changed?", True)
        removed = tuple(sorted(added_ids(self.changes, draft.truth))) if put_back else ()
        if put_back:
            self._put_back(draft, reversals, hearsay)
        is_public = any(told.audience == EVERYONE for told in self.told)
        for told in self.told:
            name = "Everyone" if told.audience == EVERYONE else draft.name(told.audience)
            draft.reason(f"{name} was told: {told.words}")
            words = self._retraction(told.audience)
            if told.audience == EVERYONE or not is_public or words != self._retraction(EVERYONE):
                draft.tell(told.audience, words)
        whole, done = put_back or not self.changes, "Left as it is"
        if whole or self.told:
            draft.put(MENDED, Mended(put_back=whole, removed=removed), self.marks[0])
            done = "Mended" if whole else "Only the words are taken back"
        draft.headline = f"{done}: {self.headline}"

    def _put_back(self, draft: Draft, reversals: _Reversals, hearsay: dict[str, Held]) -> None:
        for name in self._closed_seats(draft, reversals):
            draft.warn(f"This closes {name}’s seat, and their player’s link stops working.")
        if hearsay:
            names = listed(dict.fromkeys(draft.name(held.who) for held in hearsay.values()))
            draft.warn(f"It has since reached {names}. This mend takes it from them as well.")
        for change, (value, _) in reversals.items():
            draft.store(change.holder, change.shelf, change.key, value)
        for key in hearsay:
            forget(draft, key)
        bring_into_step(draft, self.changes)
        hearers = {held.who: held.belief.topic for held in hearsay.values()}
        for who, topic in hearers.items():
            if all(told.audience != who for told in self.told):
                draft.tell(who, _taken_back(f"about “{topic}”"))
        draft.reason("All that it changed is put back.")

    def _obstacles(self, draft: Draft, reversals: _Reversals, hearsay: dict[str, Held]) -> str:
        """Why what it changed cannot be put back, if it cannot."""
        ids = added_ids(self.changes, draft.truth)
        for who in sorted(ids):
            if (member := draft.truth.get(CAST, who)) and member.played:
                return (
                    f"{member.name} has a player, who would lose their seat. "
                    "To take them out of the story, retire them on their card."
                )
        true = {(c.shelf, c.key): value for c, (value, _) in reversals.items() if c.holder == TRUTH}
        afterwards = draft.truth.changed(true | {(HELD.name, key): None for key in hearsay})
        removed = {one for mark in afterwards.all(MENDED).values() for one in mark.removed}
        if any(mentions(removed, key, value) for (_, key), value in true.items() if value):
            return "It needs something that you have since taken back."
        # A seat's copy is kept under the same key as the true fact.
        tangled = [(c.shelf, c.key) for c, (_, clash) in reversals.items() if clash]
        tangled += [(c.shelf, c.key) for c in self.changes if is_used_up(c, draft.truth)]
        tangled += [(later.shelf, later.key) for later in self.later if later.again]
        resting = [fact for fact in referring(afterwards, ids) if fact not in tangled]
        sentences = [
            f"{lead}: {self._named(draft, facts)}."
            for lead, facts in (
                ("These depend on it", resting),
                ("These changed it since", tangled),
            )
            if facts
        ]
        return " ".join([*sentences, "Mend or change those first."]) if sentences else ""

    def _named(self, draft: Draft, facts: Iterable[tuple[str, str]]) -> str:
        """Each by the ruling that made it so, or else by whose it is."""
        rulings = {(one.shelf, one.key): f"“{one.headline.rstrip('.')}”" for one in self.later}
        cast = draft.truth.all(CAST)
        names: dict[str, None] = {}
        for shelf, key in facts:
            owner = cast.get(key.partition("/")[0])
            thing = f"what has happened to {owner.name}" if owner else "what has happened in play"
            names[rulings.get((shelf, key), thing)] = None
        more = len(names) - _MOST_NAMED
        return listed([*list(names)[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])

    def _hearsay(self, draft: Draft) -> dict[str, Held]:
        """Later beliefs about a secret that it recorded, or passed on from one that it gave."""
        ids, everyone = added_ids(self.changes, draft.truth), draft.truth.all(HELD)
        own = [c for c in self.changes if (c.holder, c.shelf) == (TRUTH, HELD.name)]
        others = {key: held for key, held in everyone.items() if all(c.key != key for c in own)}
        found = {key: held for key, held in others.items() if held.secret in ids}
        tellers = [everyone[c.key] for c in own if c.before is None and c.key in everyone]
        for teller in tellers:
            heard = {
                key: held
                for key, held in others.items()
                if key not in found and _passed_on(draft, teller, held)
            }
            found |= heard
            tellers += heard.values()
        return found

    def _closed_seats(self, draft: Draft, reversals: _Reversals) -> Iterable[str]:
        for change, (value, _) in reversals.items():
            if (change.holder, change.shelf) == (TRUTH, CAST.name) and value:
                member = draft.truth.need(CAST, change.key)
                if member.played and not Member.model_validate_json(value).played:
                    yield member.name

    def _retraction(self, audience: str) -> str:
        """It says which words without repeating them, since they may have been the mistake."""
        beliefs = (c.after for c in self.changes if (c.holder, c.shelf) == (audience, BELIEFS.name))
        if topics := [f"“{Belief.model_validate_json(one).topic}”" for one in beliefs if one]:
            return _taken_back(f"about {listed(dict.fromkeys(topics))}")
        if self.at is None:
            return "The GM takes back something that you were told earlier."
        at = datetime.fromtimestamp(self.at, UTC)
        return _taken_back(f"on {at.day} {at:%B} at {at:%H:%M} UTC")


def mended(entry: Entry, view: View) -> Mended | None:
    """For the GM: the mark on a ruling that has been mended."""
    marks = [str(entry.number), *_unnumbered_marks(entry.ruling)]
    return next(filter(None, (view.facts.get(MENDED, key) for key in marks)), None)


@memoised
def _unnumbered_marks(ruling: Ruling) -> list[str]:
    """Kept, since one ruling may hold a whole folder of pages."""
    return Mend.of(ruling).marks


def _counts(entry: Entry, view: View) -> bool:
    """Whether a ruling still has effect. One that was put back, and its mend, have none."""
    if entry.undone or any(change.shelf == MENDED.name for change in entry.ruling.changes):
        return False
    mark = mended(entry, view)
    return not (mark and mark.put_back)


def _taken_back(which: str) -> str:
    return f"The GM takes back what you were told {which}."


def _passed_on(draft: Draft, teller: Held, hearer: Held) -> bool:
    told, heard = teller.belief, hearer.belief
    source = draft.name_for(hearer.who, teller.who)
    return (heard.topic, heard.source) == (told.topic, source) and heard.learned >= told.learned


def _reversed(draft: Draft, change: Change) -> tuple[str | None, bool]:
    now = draft.stored(change.holder, change.shelf, change.key)
    if now == change.after:
        return change.before, False
    if change.holder != TRUTH and change.shelf in COPIED:
        # Only who has it matters here. It is then copied afresh from the truth.
        return (now if change.after else now or change.before) if change.before else None, False
    if now is None or change.before is None or change.after is None:
        return now, now != change.before
    value, clash = merge(json.loads(change.after), json.loads(change.before), json.loads(now))
    merged = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    try:
        draft.shelf_named(change.shelf).kind.model_validate_json(merged)
    except ValidationError:
        clash = True
    return merged, clash
