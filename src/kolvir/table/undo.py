"""Undo: which rulings go together, and what comes back when they are taken back."""

from collections.abc import Iterator, Sequence

from kolvir.base.errors import Refused
from kolvir.core.rulebook import AnyBook
from kolvir.core.rulings import Entry
from kolvir.features.post.commands import EndTurn
from kolvir.store.records import Intent
from kolvir.store.repository import Repository
from kolvir.table.queue import hand_back
from kolvir.table.registry import commands_of
from kolvir.table.transaction import Transaction

FOUNDING = 1
"""The number of the ruling that begins a campaign."""
MOST_UNDONE = 200

Ruled = tuple[Entry, Intent | None]

_PAGE = 50


def undoable(book: AnyBook, repo: Repository, latest: int, back_to: int | None) -> list[Ruled]:
    """The standing rulings from that one on, or with None the last. Latest first.

    Talk is left out, and a released turn is taken whole.
    """
    if back_to is not None and back_to <= FOUNDING:
        raise Refused("The start of the campaign cannot be undone.")
    if back_to is not None and latest - back_to >= MOST_UNDONE:
        raise Refused(f"Undo reaches back {MOST_UNDONE} rulings. Mend this one instead.")
    found: list[Ruled] = []
    for entry, intent in _standing(repo, latest):
        wanted = not found if back_to is None else entry.number >= back_to
        if not (wanted or (found and _released_with((entry, intent), found[-1]))):
            break
        if not (intent and commands_of(book)[intent.verb].talk):
            found.append((entry, intent))
    return found


def take_back(book: AnyBook, tx: Transaction, rulings: Sequence[Ruled]) -> None:
    """The queue comes back as it stood, and what players wrote since goes back to them."""
    first = rulings[-1][0]
    for entry, intent in rulings:
        tx.undo(entry)
        if intent is None:
            continue
        if intent.drafted and (entry is first or intent.at < first.at or intent.amendment.kept):
            tx.repo.change_intent(intent.key, "waiting", intent.amendment)
        elif not intent.by_gm:
            hand_back(book, tx, intent)


def _standing(repo: Repository, latest: int) -> Iterator[Ruled]:
    for before in range(latest + 1, max(FOUNDING, latest - 2 * MOST_UNDONE), -_PAGE):
        for entry in repo.entries(_PAGE, before):
            if not entry.undone and entry.number > FOUNDING:
                yield entry, repo.intent(entry.intent)


def _released_with(earlier: Ruled, later: Ruled) -> bool:
    """Whether both were in one release. Nothing else rules on a draft that is marked as kept."""
    (entry, intent), (next_entry, next_intent) = earlier, later
    if not (intent and next_intent and intent.state == "ruled" and entry.at == next_entry.at):
        return False
    ends_turn = next_intent.verb == EndTurn.verb()
    return intent.amendment.kept and (next_intent.amendment.kept or ends_turn)
