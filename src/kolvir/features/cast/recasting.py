"""Who plays a character, and who knows of them."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.core.cast import CAST, Anyone, Who
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.pages import spread_look
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.features.cast.sheet_updates import (
    enrol,
)


class Recast(Command, verb="recast"):
    """Hide or reveal a character, give them to a player, or retire them from the menus."""

    label = "Save their place at the table"
    reveals = True
    listed = False

    who: Anyone = Field(title="Character")
    played: bool = Field(False, title="Has a player", description="They get a seat and a link.")
    hidden: bool = Field(False, title="Hidden", description="The others do not know of them.")
    retired: bool = Field(False, title="Retired", description="Out of the story, and of menus.")

    def decide(self, draft: Draft) -> None:
        member = draft.truth.need(CAST, self.who)
        enrol(draft, self.who, member.but(**self.model_dump(exclude={"who"})))
        sheet = draft.truth.get(draft.book.sheet_shelf, self.who)
        if sheet and self.hidden != member.hidden:
            draft.book.sheet_saved(draft, self.who, sheet, True)
        standing = [
            "a player character" if self.played else "an NPC",
            "hidden" if self.hidden else "known to all",
            *(["retired"] if self.retired else []),
        ]
        draft.headline = f"{member.name} is {listed(standing)}."


class Introduce(Command, verb="introduce"):
    """Lets some characters know of a hidden one, so that they can name them in what they do."""

    label = "Introduce a hidden character"
    reveals = True

    who: Annotated[
        str, Pick(lambda view: {k: m.name for k, m in view.facts.all(CAST).items() if m.hidden})
    ] = Field(title="Who")
    to: tuple[Who, ...] = Field(title="To whom", min_length=1)

    @classmethod
    def offered(cls, view: View) -> bool:
        return any(member.hidden for member in view.facts.all(CAST).values())

    def decide(self, draft: Draft) -> None:
        member = draft.truth.need(CAST, self.who)
        for other in self.to:
            draft.show(other, CAST, member.but(hidden=False), self.who)
            draft.tell(other, f"You know of {member.name} now.")
        spread_look(draft, self.who)
        if sheet := draft.truth.get(draft.book.sheet_shelf, self.who):
            draft.book.sheet_saved(draft, self.who, sheet, True)
        draft.headline = f"{member.name} is known to {listed(map(draft.name, self.to))}."
