"""Play by post: a turn with a deadline, and sealed orders.

An order waits as a draft, like anything else that a player tries. `Table.release` rules on all
the kept drafts at one moment, and ends the turn.
"""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible, Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Value, Words
from kolvir.core.views import EVERYONE, View
from kolvir.features.talk.commands import rule_on_attempt

_SECONDS = {"minutes": 60, "hours": 3600, "days": 24 * 3600}
_NO_TURN = "No turn is open."


class Turn(Value):
    number: int
    words: str = ""
    opened: float
    deadline: float | None
    """None once the GM has undone the closing of the orders."""
    stage: Literal["open", "closed", "over"] = "open"
    """A closed turn takes no more orders, and waits for the GM."""

    def is_closed(self, view: View) -> bool:
        is_late = self.deadline is not None and view.has_come(self.deadline)
        return self.stage == "closed" or is_late


class Answer(Value):
    """The latest turn in which a character's orders were ruled on."""

    turn: int = 0


def _describe_turn(update: Update[Turn]) -> list[Shown]:
    turn = update.after
    if turn is None:
        return [Shown("That no turn is open", needed=True)]
    scene = f": {turn.words}" if turn.words and update.changed("words") else ""
    return [
        Shown(f"The scene of turn {turn.number}{scene}", ("words",), worded=True),
        Shown(f"That turn {turn.number} is {turn.stage}, and its deadline", needed=True),
    ]


TURN = Shelf("postal-turn", Turn, _describe_turn)
ANSWERS = Shelf(
    "postal-answer", Answer, lambda _: [Shown("That their orders are answered", needed=True)]
)


def running(facts: Facts) -> Turn | None:
    """The turn under way, whether or not it still takes orders."""
    turn = facts.get(TURN)
    return turn if turn and turn.stage != "over" else None


def closed_turn(view: View) -> Turn | None:
    turn = running(view.facts)
    return turn if turn and turn.is_closed(view) else None


def why_closed(command: Command | type[Command], view: View) -> str | None:
    """Why a player cannot send this: once the orders are closed, so is every other move."""
    if not command.paperwork and (turn := closed_turn(view)):
        return f"Orders for turn {turn.number} are closed. You can still send the GM a note."
    return None


def is_order(command: Command | type[Command]) -> bool:
    """Any move of a character's answers a turn, as written orders do."""
    return command.by is By.CHARACTER and not command.paperwork


def count_as_answer(command: Command, sent: float, draft: Draft) -> None:
    """Marks its sender as having answered the turn, unless it was sent before the turn."""
    turn = running(draft.truth)
    if turn and sent >= turn.opened and is_order(command):
        # A player knows nothing of what else the GM does in their name.
        own = not draft.by_gm or isinstance(command, SendOrders)
        draft.confide(ANSWERS, Answer(turn=turn.number), draft.actor, to=[draft.actor] * own)


def _turn(draft: Draft) -> Turn:
    turn = running(draft.truth)
    if turn is None:
        raise Impossible(_NO_TURN)
    return turn


def due_by(deadline: float) -> str:
    """The deadline spelled out, since these words may go into an e-mail."""
    at = datetime.fromtimestamp(deadline, UTC)
    return f"Orders are due by {at:%A} {at.day} {at:%B %Y, %H:%M} UTC."


class _SetsDeadline(Command):
    listed = False

    amount: int = Field(3, title="Orders are due in", ge=1, le=999)
    unit: Literal["minutes", "hours", "days"] = Field("days", title="Counted in")

    def deadline(self, draft: Draft) -> float:
        return draft.now + self.amount * _SECONDS[self.unit]


class _DuringTurn(Command):
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return running(view.facts) is not None


class OpenTurn(_SetsDeadline, verb="open-turn"):
    """Asks every player for sealed orders by a deadline."""

    label = "Open the turn"

    words: Words = Field("", title="Everyone is told", description="Set the scene, or leave it.")

    def refusal(self, view: View) -> str | None:
        turn = running(view.facts)
        return f"Turn {turn.number} is not over. This would end it." if turn else None

    def decide(self, draft: Draft) -> None:
        last = draft.truth.get(TURN)
        number, deadline = last.number + 1 if last else 1, self.deadline(draft)
        turn = Turn(number=number, words=self.words, opened=draft.now, deadline=deadline)
        draft.publish(TURN, turn)
        parts = [f"Turn {number} begins.", self.words, due_by(deadline)]
        draft.tell(EVERYONE, "\n".join(filter(None, parts)))
        draft.headline = f"Turn {number} begins."


class MoveDeadline(_SetsDeadline, _DuringTurn, verb="move-deadline"):
    """Counted from now. It opens a closed turn again."""

    label = "Move the deadline"

    def decide(self, draft: Draft) -> None:
        deadline = self.deadline(draft)
        turn = _turn(draft).but(deadline=deadline, stage="open")
        draft.publish(TURN, turn)
        draft.headline = f"Turn {turn.number} has a new deadline."
        draft.tell(EVERYONE, f"{draft.headline} {due_by(deadline)}")


class LiftDeadline(_DuringTurn, verb="lift-deadline"):
    """The orders stay open until the GM closes them."""

    label = "Remove the deadline"

    def decide(self, draft: Draft) -> None:
        turn = _turn(draft).but(deadline=None)
        draft.publish(TURN, turn)
        draft.headline = f"Turn {turn.number} has no deadline now."


class CloseOrders(_DuringTurn, verb="close-orders"):
    """Kolvir does this at the deadline."""

    label = "Close the orders now"

    def reprieve(self) -> Command:
        return LiftDeadline()

    def decide(self, draft: Draft) -> None:
        turn = _turn(draft)
        draft.publish(TURN, turn.but(stage="closed"))
        draft.headline = f"Orders for turn {turn.number} are closed."


class EndTurn(_DuringTurn, verb="end-turn"):
    """“Release the whole turn” does this too."""

    label = "End the turn"

    def decide(self, draft: Draft) -> None:
        turn = _turn(draft)
        draft.publish(TURN, turn.but(stage="over"))
        draft.headline = f"Turn {turn.number} is over."
        for who in draft.view.players():
            if draft.seen_by(who).one(ANSWERS, who).turn != turn.number:
                draft.tell(who, draft.headline)


class SendOrders(Command, verb="send-orders"):
    """What you do this turn, in your own words. Only the GM reads it."""

    label = "Send sealed orders"
    by = By.CHARACTER
    drafted = True
    listed = False

    words: Words = Field(title="Orders", min_length=1)

    def too_late(self, view: View) -> str | None:
        return None if running(view.facts) else _NO_TURN

    def summary(self, view: View) -> str:
        return f"Orders: “{self.words}”"

    def decide(self, draft: Draft) -> None:
        rule_on_attempt(draft, self.words, f"{draft.name(draft.actor)}’s orders:", "Your orders:")


COMMANDS = (OpenTurn, MoveDeadline, LiftDeadline, CloseOrders, EndTurn, SendOrders)
