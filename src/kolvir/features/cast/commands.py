"""The cast's commands, bound to one rulebook's sheets."""

from typing import Annotated

from pydantic import Field

from kolvir.core.commands import Command
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Unasked
from kolvir.features.cast.additions import AddCast, AddCharacter, QuickNpc
from kolvir.features.cast.invitations import InvitePlayer, InvitePlayers
from kolvir.features.cast.recasting import Introduce, Recast
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet


def commands(book: AnyBook) -> list[type[Command]]:
    sheet = (book.sheet, Field(title="Sheet"))
    seen = (Annotated[book.sheet | None, Unasked()], None)
    asked = book.npc_number
    number = Field(
        asked.usual, title=asked.label, description=asked.hint, ge=asked.least, le=asked.most
    )
    return [
        QuickNpc.bound(book, number=(int, number)),
        InvitePlayer,
        InvitePlayers,
        AddCharacter.bound(book, sheet=sheet),
        AddCast.bound(book, sheets=(tuple[book.sheet, ...], Field(min_length=1))),  # type: ignore[name-defined]
        EditSheet.bound(book, sheet=sheet, seen=seen),
        SubmitSheet.bound(book, sheet=sheet, seen=seen, follows=seen),
        Recast,
        Introduce,
    ]
