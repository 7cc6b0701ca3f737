"""How much is new for a seat, worked out from its own story and view alone."""

from collections.abc import Iterable, Sequence

from kolvir.core.cast import CAST
from kolvir.core.events import Event
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import View
from kolvir.features.queue.commands import unanswered
from kolvir.features.trumps.contacts import CONTACTS
from kolvir.table.prompts import questions_for


def unread(story: Iterable[Event], seen: int) -> int:
    """How many events after `seen` are new to a player: not their own lines, nor corrections."""
    return sum(one.number > seen and not (one.by or one.is_corrected) for one in story)


def questions(book: AnyBook, view: View) -> int:
    """How many questions wait for this seat. Answer and Block, say, are two prompts of one."""
    return len({prompt.words for prompt in questions_for(book, view)})


def for_gm(view: View, notes: Sequence[Event]) -> int:
    """Drafts, unread notes, calls for a GM, and Trump calls that she must answer for an NPC."""
    ringing = (one.called for one in view.facts.all(CONTACTS).values() if one.stage == "felt")
    hers = [who for who in ringing if (member := view.facts.get(CAST, who)) and not member.played]
    return len(view.waiting) + len(notes) + unanswered(view) + len(hers)
