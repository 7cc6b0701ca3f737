"""What a rulebook says of evenings of play, and of the diaries and Trump art that are handed in."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

if TYPE_CHECKING:
    from kolvir.core.drafts import Draft
    from kolvir.core.views import View

PieceKind = Literal["diary", "art"]
"""Any writing counts as a diary."""

MOST_REWARD = 99


class JournalRules:
    """The defaults suit a game that has no points to give."""

    source: ClassVar[str] = "This rulebook has no points to give for a diary or for art."
    """For the GM: what the text says of them."""
    unit: ClassVar[str] = ""
    """What `reward` gives, in the plural."""
    awards: ClassVar[Sequence[str]] = ()
    """The verbs of the GM's commands that an evening's page links to."""

    def pledges(self, view: "View") -> Mapping[str, PieceKind]:
        """What a character's sheet, as they know it, promises for each evening, by name."""
        return {}

    def reward(self, draft: "Draft", who: str, advised: int) -> str:
        """Gives the points, as the GM calls them. Returns what was given in words, if any.

        It must not raise `Impossible`, since the work is accepted whatever it earns.
        """
        return ""

    def evening_ends(self, draft: "Draft") -> None:
        """Closes whatever these rules count by the session."""


def call_reward(draft: "Draft", key: str, label: str, advised: int) -> int:
    called = draft.call_number(key, label, advised)
    given = max(0, min(called, MOST_REWARD))
    if given != called:
        draft.warn(f"{label}: that must be from 0 to {MOST_REWARD}, so it counts as {given}.")
    return given
