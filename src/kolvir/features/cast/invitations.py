"""Seats for players who have no sheet yet."""

import re

from pydantic import Field

from kolvir.base.words import listed
from kolvir.core.cast import Member
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.names import check_name, name_key
from kolvir.core.pages import key_for
from kolvir.core.values import LINE_LIMIT, Name, Words
from kolvir.features.cast.sheet_updates import enrol

MOST_AT_ONCE = 100
_BETWEEN = re.compile(r"[,;\t，、]")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


def _seat(draft: Draft, name: str, purpose: str = "character") -> None:
    check_name(draft, name)
    enrol(draft, key_for(draft, name, purpose), Member(name=name, played=True))


class InvitePlayer(Command, verb="invite-player"):
    """Makes a seat with its own link. The player writes a sheet there, for you to approve."""

    label = "Invite a player"

    name: Name = Field(title="Name", description="The character's, or for now the player's.")

    def decide(self, draft: Draft) -> None:
        _seat(draft, self.name)
        draft.headline = f"{self.name} has a seat."


class InvitePlayers(Command, verb="invite-players"):
    """Makes a seat for each, with its own link."""

    label = "Invite several players"
    listed = False

    names: Words = Field(
        title="Who is playing", description="One name to a line, or with commas.", min_length=1
    )

    def decide(self, draft: Draft) -> None:
        names = _names_in(self.names)
        for place, name in enumerate(names):
            _seat(draft, name, f"character {place}")
        draft.headline = f"{listed(names)} {'has a seat' if len(names) == 1 else 'have seats'}."


def _names_in(text: str) -> list[str]:
    names = []
    for number, line in enumerate(text.splitlines(), 1):
        found = [name.strip() for name in _BETWEEN.split(_BULLET.sub("", line)) if name_key(name)]
        if len(found) > 1:
            found[-1] = found[-1].removeprefix("and ")
        if any(len(name) > LINE_LIMIT for name in found):
            raise Impossible(f"Line {number} has a name of more than {LINE_LIMIT} characters.")
        names += found
    if not names:
        raise Impossible("Give at least one name.")
    if len(names) > MOST_AT_ONCE:
        raise Impossible(f"That is {len(names)} names. Invite up to {MOST_AT_ONCE} at once.")
    return names
