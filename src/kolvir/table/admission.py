"""From a command as a seat sent it to an intent, or else a refusal."""

from kolvir.base.errors import Refused
from kolvir.core.acting import cannot_act
from kolvir.core.cast import CAST
from kolvir.core.commands import By, Command
from kolvir.core.fields import unoffered_picks
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import Role
from kolvir.features.post.commands import why_closed
from kolvir.store.records import Intent, SeatRecord
from kolvir.table.referee import command_of, is_deed, objection, sender_view, stray
from kolvir.table.registry import commands_of
from kolvir.table.transaction import Transaction

MOST_WAITING = 20


def may_send(role: Role, command: type[Command]) -> bool:
    return role is Role.GM or (role is Role.PLAYER and command.by is By.CHARACTER)


def admit(
    book: AnyBook, tx: Transaction, seat: SeatRecord | None, command: Command, key: str, actor: str
) -> Intent:
    """Checks a command against its sender's own view. With no seat, Kolvir sends it as the GM."""
    by_gm = seat is None or seat.role is Role.GM
    if seat and not may_send(seat.role, type(command)):
        raise Refused("This seat cannot do that.")
    if seat and not by_gm:
        actor = seat.character
    if command.verb() not in commands_of(book):
        raise Refused(f"“{command.label}” is not part of this rulebook.")
    if command.by is By.GM:
        actor = ""
    elif tx.state.truth.get(CAST, actor) is None:
        raise Refused("Choose the character who does this.")
    # Read back as the book's own class, whose fields may be narrower.
    command = command_of(book, tx.intent(command, key, actor, by_gm))
    waiting = () if by_gm else tuple(command_of(book, i) for i in tx.state.sent_by(actor))
    view = sender_view(tx.world, tx.now, actor, by_gm, waiting)
    if why := stray(command, view):
        raise Refused(why, next(unoffered_picks(command, view)).name)
    command = command.as_sent(view)
    intent = tx.intent(command, key, actor, by_gm)
    if by_gm:
        return intent
    if is_deed(command) and (why := cannot_act(book, view, actor)):
        raise Refused(f"You are {why}, and cannot act. You can still send the GM a note.")
    if why := why_closed(command, view) or command.too_late(view) or objection(command, view):
        raise Refused(why)
    if len(waiting) >= MOST_WAITING:
        raise Refused(f"{MOST_WAITING} things of yours wait for the GM. Take one back first.")
    return intent
