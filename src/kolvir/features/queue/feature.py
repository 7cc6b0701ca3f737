"""What the queue for a GM brings to a table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.screens import Screen
from kolvir.core.views import Role, View
from kolvir.features.queue.commands import (
    TICKETS,
    AnswerCall,
    CallGm,
    CloseCall,
    LeaveQueue,
    tickets,
)

COMMANDS = (CallGm, LeaveQueue, AnswerCall, CloseCall)
ONE_TABLE = 8
"""So many players can catch a GM's eye without a queue."""


class QueueFeature(Feature):
    name = "queue"

    @cached_property
    def _is_on(self) -> bool:
        """A plug-in that uses one of these names keeps it, and half a queue would be no use."""
        verbs = {command.verb() for command in self.book.commands()}
        shelves = {shelf.name for shelf in self.book.shelves()}
        return TICKETS.name not in shelves and verbs.isdisjoint(one.verb() for one in COMMANDS)

    def commands(self) -> Sequence[type[Command]]:
        return COMMANDS if self._is_on else ()

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [TICKETS] if self._is_on else []

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return _PROMPTS if self._is_on else {}

    def screens(self) -> Sequence[Screen]:
        queue = Screen(
            "queue",
            "Waiting for a GM",
            "queue/queue.html",
            lambda view, _: {"queue": tickets(view)},
            home=True,
            shown=lambda view: bool(view.facts.all(TICKETS)),
        )
        own = Screen(
            "need-a-gm",
            "Need a GM?",
            "queue/need-a-gm.html",
            lambda view, _: {"ticket": view.facts.get(TICKETS, view.me)},
            (Role.PLAYER,),
            home=True,
            shown=self._is_needed,
            asks=(),
        )
        return (queue, own) if self._is_on else ()

    def _is_needed(self, view: View) -> bool:
        is_waiting = view.facts.get(TICKETS, view.me) is not None
        return self.book.live_action or is_waiting or len(view.players()) > ONE_TABLE


def _leave(view: View) -> Iterator[Prompt]:
    if ticket := view.facts.get(TICKETS, view.me):
        words = "A GM is on her way" if ticket.answered else "You are in the queue for a GM"
        yield Prompt(LeaveQueue, words=words)


def _for_each_ticket(kind: type[AnswerCall | CloseCall], view: View) -> Iterator[Prompt]:
    for who, ticket in tickets(view):
        command = kind(who=who)
        seen = {"seen": command.stamp_in(view)} if isinstance(command, CloseCall) else {}
        words = f"{view.name(who)} needs a GM. {ticket.about}".strip()
        if not command.refusal(view):
            yield Prompt(kind, words=words, asked=not ticket.answered, settled={"who": who} | seen)


_PROMPTS: Mapping[type[Command], Prompter] = {
    LeaveQueue: _leave,
    **{kind: partial(_for_each_ticket, kind) for kind in (AnswerCall, CloseCall)},
}
