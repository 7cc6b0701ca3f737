"""What a fight waits for."""

from kolvir.base.words import listed
from kolvir.books.fudge.play.actions import Action
from kolvir.books.fudge.play.defence_commands import Answer, is_answered
from kolvir.books.fudge.play.shelves import KNOWN_BLOWS, order_in, unanswered
from kolvir.core.views import View


def is_drafting(view: View) -> bool:
    """Whether an action or an answer waits for the GM's word."""
    return any(isinstance(command, Action | Answer) for command in view.waiting)


def is_at_rest(view: View) -> bool:
    """For the GM: whether no blow waits for an answer, and no action for her word."""
    return not unanswered(view) and not is_drafting(view)


def fight_status(view: View) -> str:
    """Whom or what play waits for, as far as this view knows."""
    order = order_in(view.facts)
    if view.facts.get(KNOWN_BLOWS, view.me):
        return (
            "Your answer waits for the GM." if is_answered(view) else "Play waits for your answer."
        )
    if answering := unanswered(view) if view.is_gm else order.answering:
        return f"Waiting for {listed(map(view.name, answering))} to defend or take a wound."
    if order.unsettled:
        return f"Initiative: waiting for {listed(sorted(map(view.name, order.unsettled)))}."
    if order.turn is None:
        return "The round is over." + ("" if view.is_gm else " The GM starts the next.")
    whose = "Your" if order.turn == view.me else f"{view.name(order.turn)}’s"
    return f"{whose} turn, in the {order.phase} phase."
