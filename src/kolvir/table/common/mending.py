"""Mending an older mistake by a new ruling, which leaves all that came between as it is."""

import json

from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import may_replace
from kolvir.core.rulings import Change, Ruling
from kolvir.core.values import Value
from kolvir.table.common.carrying import carry


class Retracted(Value):
    audience: str
    words: str


class Mend(Command):
    """Made by the table from an entry in the log, never from a form."""

    label = "Mend a ruling"
    drafted = True
    listed = False
    reveals = True

    headline: str
    changes: tuple[Change, ...] = ()
    told: tuple[Retracted, ...] = ()

    @classmethod
    def of(cls, ruling: Ruling) -> "Mend":
        told = tuple(Retracted(audience=to, words=words) for to, words in ruling.tellings.items())
        return cls(headline=ruling.headline, changes=ruling.changes, told=told)

    def decide(self, draft: Draft) -> None:
        reversals = [(change, *_reversed(draft, change)) for change in self.changes]
        tangled = any(clash for _, _, clash in reversals)
        if tangled:
            draft.warn(
                "Later rulings changed the same things, so this one cannot be lifted out whole. "
                "Correct the words here, and then set things right by hand."
            )
        elif self.changes and draft.call_flag("reverse", "Put back what it changed?", True):
            for change, value, _ in reversals:
                draft.store(change.holder, change.shelf, change.key, value)
            draft.reason("All that it changed is put back. Later rulings stand.")
        for told in self.told:
            draft.tell(told.audience, f"The GM takes back this: {told.words}")
        draft.headline = f"Mended: {self.headline}"


def _reversed(draft: Draft, change: Change) -> tuple[str | None, bool]:
    now = draft.stored(change.holder, change.shelf, change.key)
    if now == change.after:
        return change.before, False
    if now is None or change.before is None or change.after is None:
        return now, now != change.before
    value, clash = carry(json.loads(change.after), json.loads(change.before), json.loads(now))
    merged = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return merged, clash or not may_replace(change.shelf, now, merged)
