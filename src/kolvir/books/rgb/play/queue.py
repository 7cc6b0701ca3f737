"""The queue of players who need a GM, and announcements to the whole hall."""

from typing import Annotated

from pydantic import Field

from kolvir.books.rgb.play.state import ANNOUNCEMENT, TICKETS, Announcement, Ticket
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Line, Pick
from kolvir.core.views import EVERYONE, View

Queuing = Annotated[
    str, Pick(lambda view: {who: view.name(who) for who in view.facts.all(TICKETS)})
]


class CallGm(Command):
    """Joins the queue. Go on playing until a GM comes."""

    label = "Call a GM"
    by = By.CHARACTER

    about: Line = Field(default="", title="What about")
    where: Line = Field(default="", title="Where you are")

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        earlier = draft.truth.get(TICKETS, who)
        since = earlier.since if earlier else draft.now
        draft.keep_own(TICKETS, Ticket(since=since, about=self.about, where=self.where), who)
        draft.headline = f"{draft.name(who)} calls for a GM. {self.about}".strip()


class LeaveQueue(Command):
    label = "I no longer need a GM"
    by = By.CHARACTER
    listed = False

    def decide(self, draft: Draft) -> None:
        draft.keep_own(TICKETS, None, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} leaves the queue."


class AnswerCall(Command):
    """Tells the player, and any other GM, that one of you is coming."""

    label = "On my way"
    listed = False

    who: Queuing = Field(title="Who")

    def refusal(self, view: View) -> str | None:
        taken = view.facts.need(TICKETS, self.who).answered
        return f"A GM is on her way to {view.name(self.who)} already." if taken else None

    def decide(self, draft: Draft) -> None:
        ticket = draft.truth.need(TICKETS, self.who)
        draft.keep_own(TICKETS, ticket.but(answered=True), self.who)
        draft.tell(self.who, "A GM is on her way.")
        draft.headline = f"A GM is on her way to {draft.name(self.who)}."


class CloseCall(Command):
    label = "Done"
    listed = False

    who: Queuing = Field(title="Who")

    def decide(self, draft: Draft) -> None:
        draft.keep_own(TICKETS, None, self.who)
        draft.headline = f"{draft.name(self.who)} has been seen to."


class Announce(Command):
    """Stays on every phone and on the projector until the next one."""

    label = "Announce"

    text: Line = Field(
        default="", title="To everyone", description="Empty takes the last one down."
    )

    def decide(self, draft: Draft) -> None:
        draft.publish(ANNOUNCEMENT, Announcement(text=self.text) if self.text else None)
        if self.text:
            draft.tell(EVERYONE, self.text)
        draft.headline = f"Announced: {self.text}" if self.text else "The announcement is down."


COMMANDS = (CallGm, LeaveQueue, AnswerCall, CloseCall, Announce)
