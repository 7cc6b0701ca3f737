"""The queue of players who need a GM: its facts and its commands."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Line, Pick, Value
from kolvir.core.views import View


class Ticket(Value):
    """A place in the queue for a GM."""

    since: float
    about: str = ""
    where: str = ""
    answered: bool = False


def _describe(update: Update[Ticket]) -> Iterator[Shown]:
    if update.after is None:
        yield Shown("They have left the queue for a GM", needed=True)
    else:
        words = "A GM is on her way" if update.after.answered else "They are in the queue for a GM"
        yield Shown(words, needed=True)


TICKETS = Shelf("ticket", Ticket, _describe)
InQueue = Annotated[
    str, Pick(lambda view: {who: view.name(who) for who in view.facts.all(TICKETS)})
]


class CallGm(Command, verb="call-gm"):
    """Joins the queue. Go on playing until a GM comes."""

    label = "Call a GM"
    by = By.CHARACTER
    paperwork = True

    about: Line = Field(default="", title="What about")
    where: Line = Field(default="", title="Where you are")

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        earlier = draft.truth.get(TICKETS, who)
        since = earlier.since if earlier else draft.now
        draft.keep_own(TICKETS, Ticket(since=since, about=self.about, where=self.where), who)
        where = f", from {self.where}" if self.where else ""
        draft.headline = f"{draft.name(who)} calls for a GM{where}. {self.about}".strip()


class LeaveQueue(Command, verb="leave-queue"):
    label = "I no longer need a GM"
    by = By.CHARACTER
    listed = False
    paperwork = True

    def decide(self, draft: Draft) -> None:
        draft.keep_own(TICKETS, None, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} leaves the queue."


class AnswerCall(Command, verb="answer-call"):
    """Tells the player, and any other GM, that one of you is coming."""

    label = "On my way"
    listed = False

    who: InQueue = Field(title="Who")

    def refusal(self, view: View) -> str | None:
        taken = view.facts.need(TICKETS, self.who).answered
        return f"A GM is on her way to {view.name(self.who)} already." if taken else None

    def decide(self, draft: Draft) -> None:
        ticket = draft.truth.need(TICKETS, self.who)
        draft.keep_own(TICKETS, ticket.but(answered=True), self.who)
        draft.tell(self.who, "A GM is on her way.")
        draft.headline = f"A GM is on her way to {draft.name(self.who)}."


class CloseCall(Stamped, verb="close-call"):
    label = "Done"
    listed = False

    who: InQueue = Field(title="Who")

    def stamp_in(self, view: View) -> str:
        ticket = view.facts.need(TICKETS, self.who)
        return stamp(ticket.since, ticket.about, ticket.where)

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view, f"{draft.name(self.who)}’s request has changed.")
        draft.keep_own(TICKETS, None, self.who)
        draft.headline = f"{draft.name(self.who)} has been helped."


def tickets(view: View) -> list[tuple[str, Ticket]]:
    """Whoever has waited longest is first."""
    return sorted(view.facts.all(TICKETS).items(), key=lambda pair: pair[1].since)


def unanswered(view: View) -> int:
    """How many players wait with no GM on her way."""
    return sum(not ticket.answered for ticket in view.facts.all(TICKETS).values())
