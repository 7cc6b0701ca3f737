"""What the wall clock calls for. It is ruled unasked, unless its draft has a warning."""

from collections.abc import Collection, Sequence

from kolvir.core.commands import Command
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import World, gm_view
from kolvir.store.records import Intent, new_id
from kolvir.table.queue import rule_unasked
from kolvir.table.referee import Referee, command_of
from kolvir.table.registry import due, reprieves
from kolvir.table.transaction import Transaction

_BY_THE_CLOCK = "clock-"
"""Begins the key of a draft that the clock left for the GM."""


def is_the_clocks(intent: Intent) -> bool:
    return intent.key.startswith(_BY_THE_CLOCK)


def pending(
    book: AnyBook, world: World, waiting: Sequence[Intent], now: float
) -> list[Command | Intent]:
    """The commands that are due and do not wait, and the clock's drafts that are due no more."""
    commands = due(book, gm_view(world, now))
    drafts = [(one, command_of(book, one)) for one in waiting if is_the_clocks(one)]
    asked = [command for _, command in drafts]
    lapsed = [intent for intent, command in drafts if command not in commands]
    return [*lapsed, *(command for command in commands if command not in asked)]


def settle(referee: Referee, tx: Transaction, what: Command | Intent) -> None:
    if isinstance(what, Intent):
        tx.drop(what)
        return
    intent = tx.intent(what, _BY_THE_CLOCK + new_id(), "", by_gm=True)
    proposal = referee.propose(tx.world, intent, tx.now)
    if proposal.held:
        tx.repo.add_intent(intent)
    elif proposal.ruling.changes:
        tx.rule_at_once(intent, proposal.ruling)
    else:
        raise RuntimeError(f"{intent.verb} is due but changes nothing")


def lift(referee: Referee, tx: Transaction, verbs: Collection[str]) -> None:
    """Keeps a deadline from at once doing again what the GM has undone or dropped."""
    for command in reprieves(referee.book, gm_view(tx.world, tx.now), verbs):
        rule_unasked(referee, tx, command)
