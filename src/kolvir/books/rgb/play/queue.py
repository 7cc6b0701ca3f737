"""The queue of players who need a GM, and announcements to the whole hall."""

from typing import Annotated

from pydantic import Field

from kolvir.books.rgb.play.shelves import ANNOUNCEMENT, TICKETS, Announcement, Ticket
from kolvir.books.rgb.play.stamps import Stamped, stamp
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Line, Pick, Unasked
from kolvir.core.views import EVERYONE, View

Queuing = Annotated[
    str, Pick(lambda view: {who: view.name(who) for who in view.facts.all(TICKETS)})
]


def ticket_stamp(ticket: Ticket) -> int:
    return stamp(ticket.since, ticket.about, ticket.where)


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

    who: Queuing = Field(title="Who")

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

    who: Queuing = Field(title="Who")

    def stamp_in(self, facts: Facts) -> int:
        return ticket_stamp(facts.need(TICKETS, self.who))

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.truth, f"{draft.name(self.who)}'s call")
        draft.keep_own(TICKETS, None, self.who)
        draft.headline = f"{draft.name(self.who)} has been seen to."


class Announce(Command, verb="announce"):
    """Stays on every phone and on the projector until the next one."""

    label = "Announce"

    text: Line = Field(default="", title="To everyone")
    typed: Annotated[bool, Unasked(lambda _: True)] = False
    """Set by the GM's forms, where an empty box is a slip. Otherwise no text takes it down."""

    def decide(self, draft: Draft) -> None:
        if self.text:
            draft.publish(ANNOUNCEMENT, Announcement(text=self.text))
            draft.tell(EVERYONE, self.text)
            draft.headline = f"Announced: {self.text}"
        elif self.typed:
            raise Impossible("Type the announcement first. “Take it down” removes the last one.")
        else:
            draft.publish(ANNOUNCEMENT, None)
            draft.headline = "The announcement is down."


class TakeDownAnnouncement(Stamped, verb="take-down-announcement"):
    label = "Take it down"
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(ANNOUNCEMENT) is not None

    def stamp_in(self, facts: Facts) -> int:
        announcement = facts.get(ANNOUNCEMENT)
        return stamp(announcement.text if announcement else "")

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.truth, "The announcement")
        draft.headline = f"Taken down: {draft.truth.need(ANNOUNCEMENT).text}"
        draft.publish(ANNOUNCEMENT, None)


COMMANDS = (CallGm, LeaveQueue, AnswerCall, CloseCall, Announce, TakeDownAnnouncement)
