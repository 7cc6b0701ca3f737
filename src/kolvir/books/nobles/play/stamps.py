"""Keeps a command from counting twice, when two GMs send it or one sends it from an old screen."""

from typing import Annotated

from pydantic import Field

from kolvir.books.nobles.play.character import Somebody, character, nobles
from kolvir.books.nobles.play.shelves import HEALTH
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Unasked
from kolvir.core.views import View

OLD_STAMP_LENGTH = 12


class GmStamped(Stamped):
    def is_stale(self, view: View) -> bool:
        """A draft stored by the first release has a stamp of another kind, which is not checked."""
        return len(self.seen.partition(" ")[0]) != OLD_STAMP_LENGTH and super().is_stale(view)


def _ledger_stamp(view: View, who: str) -> str:
    me = character(view.facts, who)
    return stamp(who, view.facts.one(HEALTH, who), [me.left(view.facts, n) for n in me.pools()])


def _ledger_stamps(view: View) -> str:
    return " ".join(_ledger_stamp(view, who) for who in nobles(view))


class LedgerCommand(GmStamped):
    """One that adds to a character's wounds or Feat Points, or takes from them."""

    moved_on = "Their wounds or Feat Points have changed since you saw them. Look again."

    seen: Annotated[str, Unasked(_ledger_stamps)] = ""
    who: Somebody = Field(title="Who")

    def stamp_in(self, view: View) -> str:
        return _ledger_stamp(view, self.who)
