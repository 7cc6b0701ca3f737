"""Keeps a command from counting twice, when two GMs send it or one sends it from an old screen."""

import hashlib
from typing import Annotated

from pydantic import Field

from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.character import Somebody, character, nobles
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Unasked
from kolvir.core.views import View


def mark_of(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def ledger_mark(truth: Facts, who: str) -> str:
    """Changes with a character's wounds or Feat Points."""
    me = character(truth, who)
    return mark_of(who, truth.one(shelves.HEALTH, who), [me.left(truth, n) for n in me.pools()])


def _ledger_marks(view: View) -> str:
    return " ".join(ledger_mark(view.facts, who) for who in nobles(view))


class Marked(Command):
    """A command of the GM's that holds only for things as she saw them."""

    seen: Annotated[str, Unasked()] = ""
    """The marks of all that her screen could have sent it for."""

    def mark(self, truth: Facts) -> str:
        """Changes with whatever the command was meant for."""
        raise NotImplementedError

    def need_unchanged(self, draft: Draft, what: str) -> None:
        if self.seen and self.mark(draft.truth) not in self.seen.split():
            raise Impossible(f"{what} has changed since you saw it. Look again, and send it anew.")


class LedgerCommand(Marked):
    """One that adds to a character's wounds or Feat Points, or takes from them."""

    seen: Annotated[str, Unasked(_ledger_marks)] = ""
    who: Somebody = Field(title="Who")

    def mark(self, truth: Facts) -> str:
        return ledger_mark(truth, self.who)

    def need_as_seen(self, draft: Draft) -> None:
        self.need_unchanged(draft, f"The ledger of {draft.name(self.who)}")


def _experience_mark(truth: Facts) -> str:
    return mark_of(truth.all(shelves.EXPERIENCE))


class ExperienceCommand(Marked):
    seen: Annotated[str, Unasked(lambda view: _experience_mark(view.facts))] = ""

    def mark(self, truth: Facts) -> str:
        return _experience_mark(truth)
