"""Whether a character can act. Every command and screen asks here."""

from typing import TYPE_CHECKING

from kolvir.core.cast import CAST
from kolvir.core.views import View

if TYPE_CHECKING:
    from kolvir.core.rulebook import AnyBook


def cannot_act(book: "AnyBook", view: View, who: str) -> str | None:
    """Why not, as far as this view knows, in words that follow "is": "retired", "dead"."""
    member = view.facts.get(CAST, who)
    return "retired" if member and member.retired else book.why_not_act(view, who)
