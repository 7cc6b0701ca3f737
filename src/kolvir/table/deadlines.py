"""Commands that a deadline sends. Each is ruled at once, unless its draft has a warning."""

from collections.abc import Collection, Sequence

from kolvir.core.commands import Command
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import World, gm_view
from kolvir.store.records import Intent, new_id
from kolvir.table.queue import rule_unasked
from kolvir.table.referee import Referee, command_of
from kolvir.table.registry import due, reprieves
from kolvir.table.transaction import Transaction

_DEADLINE_KEY = "clock-"
"""Begins the key of a draft that the clock left for the GM."""


def is_from_deadline(intent: Intent) -> bool:
    return intent.key.startswith(_DEADLINE_KEY)


def pending(
    book: AnyBook, world: World, waiting: Sequence[Intent], now: float
) -> list[Command | Intent]:
    """Deadlines' drafts that are no longer due, then the due commands that have no draft yet."""
    commands = due(book, gm_view(world, now))
    drafts = [(one, command_of(book, one)) for one in waiting if is_from_deadline(one)]
    asked = [command for _, command in drafts]
    lapsed = [intent for intent, command in drafts if command not in commands]
    return [*lapsed, *(command for command in commands if command not in asked)]


def settle(referee: Referee, tx: Transaction, what: Command | Intent) -> None:
    """Takes one item of `pending`: drops a lapsed draft, or rules on or queues a due command."""
    if isinstance(what, Intent):
        tx.drop(what)
        return
    intent = tx.intent(what, _DEADLINE_KEY + new_id(), "", by_gm=True)
    proposal = referee.propose(tx.world, intent, tx.now)
    if proposal.held:
        tx.repo.add_intent(intent)
    elif proposal.ruling.changes:
        tx.rule_at_once(intent, proposal.ruling)
    else:
        raise RuntimeError(f"{intent.verb} is due but changes nothing")


def reprieve(referee: Referee, tx: Transaction, verbs: Collection[str]) -> None:
    """Keeps a deadline from at once doing again what the GM has undone or dropped."""
    for command in reprieves(referee.book, gm_view(tx.world, tx.now), verbs):
        rule_unasked(referee, tx, command)
