"""Foci that are lost, stolen and found."""

from typing import Annotated

from pydantic import Field

from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.character import Somebody, character, focus_key, nobles
from kolvir.books.nobles.play.disclosures import contents
from kolvir.books.nobles.play.shelves import STRAYS, Stray
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.sheet import SHEETS, Focus, Noble
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View


def _foci(facts: Facts) -> dict[str, tuple[str, Noble, Focus]]:
    return {
        focus_key(owner, focus.name): (owner, sheet, focus)
        for owner, sheet in facts.all(SHEETS).items()
        for focus in sheet.foci
    }


def _focus_names(view: View) -> dict[str, str]:
    found = {key: f"{s.name}’s {focus.name}" for key, (_, s, focus) in _foci(view.facts).items()}
    return {key: stray.name for key, stray in view.facts.all(STRAYS).items()} | found


class MoveFocus(Command, verb="move-focus"):
    """Its Gifts, its Feat Points and any levels lodged in it go where it goes."""

    label = "A Focus is lost, stolen or returned"
    reveals = True

    focus: Annotated[str, Pick(_focus_names)] = Field(title="Focus")
    to: Somebody = Field(default="", title="Now held by", description="Nobody, if it is lost.")
    missed: bool = Field(default=True, title="Whoever had it knows that it is gone")
    understood: bool = Field(default=True, title="Whoever has it knows what it can do")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_focus_names(view))

    def decide(self, draft: Draft) -> None:
        key, was = self.focus, draft.truth.get(STRAYS, self.focus)
        stray = _contents(*found) if (found := _foci(draft.truth).get(key)) else was
        if stray is None:
            raise Impossible("There is no such Focus now.")
        home = self.to == stray.owner
        draft.put(STRAYS, None if home else stray.but(holder=self.to), key)
        for who in nobles(draft.view):
            if self.missed and who != self.to and key in character(draft.seen_by(who), who).purses:
                lost = Stray(name=stray.name, owner=who) if who == stray.owner else None
                draft.show(who, STRAYS, lost, key)
                draft.tell(who, f"You no longer have {stray.name}.")
                feat_points.feel(draft, who)
        if self.to and (home or self.understood):
            draft.show(self.to, STRAYS, None if home else stray.but(owner="", holder=self.to), key)
            holds = "" if home else f" It holds {contents(stray)}."
            draft.tell(self.to, f"You have {stray.name}.{holds}")
            feat_points.feel(draft, self.to)
        where = f"with {draft.name(self.to)}" if self.to else "lost"
        draft.headline = f"{draft.name(stray.owner)}’s {stray.name} is {where}."
        draft.reason(f"It holds {contents(stray)}.")


def _contents(owner: str, sheet: Noble, focus: Focus) -> Stray:
    return Stray(
        name=focus.name,
        owner=owner,
        gifts=sheet.gifts_in(focus),
        levels={each.attribute: each.levels for each in focus.lodged if each.levels},
        points=dict(pools.focus_pools(sheet, focus)),
    )
