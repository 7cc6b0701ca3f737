"""Ending a possession, and getting the beaten back on their feet."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from kolvir.books.diceless.play.condition import BORROWED, CONDITIONS, Fate, body_of
from kolvir.books.diceless.play.condition_changes import change, end_possession
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View


def with_fate(view: View, fate: Fate) -> Mapping[str, str]:
    conditions = view.facts.all(CONDITIONS)
    return {w: n for w, n in view.cast().items() if w in conditions and conditions[w].fate is fate}


class LeaveBody(Command, verb="leave-body"):
    """Go back to your own body. The contact ends, and your victim is free."""

    label = "Leave this body"
    by = By.CHARACTER

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(BORROWED) is not None

    def decide(self, draft: Draft) -> None:
        victim = body_of(draft.truth, draft.actor)
        if victim == draft.actor:
            raise Impossible(f"{draft.name(draft.actor)} possesses nobody.")
        end_possession(draft, victim)
        draft.headline = f"{draft.name(draft.actor)} leaves {draft.name(victim)}’s body."


class SeverContact(Command, verb="sever-contact"):
    """The possessor goes back to their own body, and the victim is free."""

    label = "Sever the contact"
    reveals = True
    listed = False

    who: Annotated[str, Pick(lambda view: with_fate(view, Fate.POSSESSED))] = Field(title="Victim")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(with_fate(view, Fate.POSSESSED))

    def decide(self, draft: Draft) -> None:
        if self.who not in with_fate(draft.view, Fate.POSSESSED):
            raise Impossible(f"{draft.name(self.who)} is not possessed now.")
        end_possession(draft, self.who)
        draft.headline = f"The contact is severed, and {draft.name(self.who)} is free."


class Rally(Command, verb="rally"):
    """Someone who was beaten can fight again, with no time passing."""

    label = "Back on their feet"
    reveals = True
    listed = False

    who: Annotated[str, Pick(lambda view: with_fate(view, Fate.BEATEN))] = Field(title="Who")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(with_fate(view, Fate.BEATEN))

    def decide(self, draft: Draft) -> None:
        if self.who not in with_fate(draft.view, Fate.BEATEN):
            raise Impossible(f"{draft.name(self.who)} is not beaten now.")
        change(draft, self.who, fate=Fate.STANDING)
        draft.headline = f"{draft.name(self.who)} can fight again."
