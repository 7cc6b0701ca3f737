"""Advancement, and the debt of a character who runs ahead of it."""

from typing import Annotated

from pydantic import Field

from kolvir.books.fudge import costs
from kolvir.books.fudge.audit import overspent
from kolvir.books.fudge.combat import Combatant
from kolvir.books.fudge.play.shelves import DEBTS, tell_player
from kolvir.books.fudge.sheet import MOST_POINTS, SETTINGS, SHEETS, CharacterPoints, FudgeSheet
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.sheets import figure
from kolvir.core.values import Line, Pick, Words
from kolvir.core.views import View
from kolvir.reading.words import counted, listed

A_STORY_ARC = 13
"""From an Epic to a Legendary Vital Vocation, which the text rates at a whole arc."""


def awarded(sheet: FudgeSheet, character_points: float, fudge_points: int) -> FudgeSheet:
    """Character points go to any debt first."""
    return sheet.but(
        earned=min(sheet.earned + character_points, MOST_POINTS),
        earned_fudge_points=min(sheet.earned_fudge_points + fudge_points, MOST_POINTS),
        debt=max(0, sheet.debt - character_points),
    )


def anti_fudge(facts: Facts, who: str) -> int:
    sheet = facts.get(SHEETS, who)
    due = costs.reckoning(sheet.debt).anti_fudge if sheet and sheet.debt else 0
    return max(0, due - facts.one(DEBTS, who).anti_fudge_spent)


def debt_flaw(facts: Facts, who: str) -> str:
    flaw = facts.one(DEBTS, who).flaw
    return f" ({flaw})" if flaw else ""


def call_anti_fudge(draft: Draft, debtor: Combatant) -> bool:
    left = anti_fudge(draft.truth, debtor.who)
    if left and draft.call_flag("anti-fudge", f"An anti-FUDGE point for −1 ({left} left)", False):
        _use_anti_fudge(draft, debtor.who)
        return True
    return False


def _use_anti_fudge(draft: Draft, who: str) -> None:
    debt = draft.truth.one(DEBTS, who)
    draft.put(DEBTS, debt.but(anti_fudge_spent=debt.anti_fudge_spent + 1), who)


def _ahead(view: View) -> dict[str, str]:
    settings, sheets = view.facts.one(SETTINGS), view.facts.all(SHEETS)
    cast = view.cast_with(SHEETS)
    return {who: name for who, name in cast.items() if overspent(sheets[who], settings) > 0}


def _jinxed(view: View) -> dict[str, str]:
    left = {who: anti_fudge(view.facts, who) for who in view.cast()}
    return {who: f"{view.name(who)} ({left[who]} left)" for who in left if left[who]}


class AwardPoints(Command):
    """Be free with FUDGE points, and sparing with character points."""

    label = "Award points"

    to: tuple[Annotated[str, Pick(lambda view: view.cast_with(SHEETS))], ...] = Field(
        title="To", min_length=1
    )
    fudge_points: int = Field(default=0, ge=0, le=100, title="FUDGE points each")
    character_points: CharacterPoints = Field(default=0, title="Character points each")

    def refusal(self, view: View) -> str | None:
        if self.character_points > A_STORY_ARC:
            return f"That is more than a whole story arc is worth: about {A_STORY_ARC} points."
        return None

    def decide(self, draft: Draft) -> None:
        parts = [counted(self.fudge_points, "FUDGE point")] * bool(self.fudge_points)
        if points := figure(self.character_points):
            parts.append(counted(points, "character point"))
        if not parts:
            raise Impossible("Give some points of at least one kind.")
        chosen = dict.fromkeys(self.to)
        for who in chosen:
            true = draft.truth.need(SHEETS, who)
            draft.put(SHEETS, awarded(true, points, self.fudge_points), who)
            tell_player(draft, who, f"You are awarded {listed(parts)}.")
            # The player's copy is awarded apart, so that it gives away no untold change.
            if known := draft.seen_by(who).get(SHEETS, who):
                shown = awarded(known, points, self.fudge_points)
                draft.show(who, SHEETS, shown, who)
                if known.debt and points:
                    tell_player(draft, who, f"Your debt {_standing(shown)}")
            if true.debt and points:
                after = draft.truth.need(SHEETS, who)
                draft.reason(f"{true.name}’s debt {_standing(after)}")
                if not after.debt:
                    draft.put(DEBTS, None, who)
        draft.headline = f"{listed(parts)} for {listed(map(draft.name, chosen))}."


def _standing(sheet: FudgeSheet) -> str:
    if not sheet.debt:
        return "is paid, and its Flaw is gone."
    return f"is now {figure(sheet.debt)}: {costs.reckoning(sheet.debt)}."


class AllowDebt(Command):
    """First add what they gained to their sheet. Whatever it overspends becomes their debt."""

    label = "Put a character in debt"
    reveals = True

    who: Annotated[str, Pick(_ahead)] = Field(title="Who")
    flaw: Line = Field(
        default="", title="The temporary Flaw", description="Only you are shown this."
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_ahead(view))

    def decide(self, draft: Draft) -> None:
        sheet = draft.truth.need(SHEETS, self.who)
        debt = min(overspent(sheet, draft.truth.one(SETTINGS)), MOST_POINTS)
        if debt <= 0:
            raise Impossible(f"{sheet.name} is within budget.")
        draft.put(SHEETS, sheet.but(debt=debt), self.who)
        draft.put(DEBTS, draft.truth.one(DEBTS, self.who).but(flaw=self.flaw), self.who)
        if known := draft.seen_by(self.who).get(SHEETS, self.who):
            draft.show(self.who, SHEETS, known.but(debt=debt), self.who)
        tell_player(draft, self.who, f"Your debt {_standing(sheet.but(debt=debt))}")
        draft.headline = f"{sheet.name}’s debt {_standing(sheet.but(debt=debt))}"


class SpendAntiFudge(Command):
    """A stroke of bad luck for a character in debt."""

    label = "Spend an anti-FUDGE point"

    who: Annotated[str, Pick(_jinxed)] = Field(title="Against")
    words: Words = Field(default="", title="What they are told", description="If anything.")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_jinxed(view))

    def decide(self, draft: Draft) -> None:
        _use_anti_fudge(draft, self.who)
        tell_player(draft, self.who, self.words)
        left = anti_fudge(draft.truth, self.who)
        draft.headline = f"An anti-FUDGE point against {draft.name(self.who)}: {left} left."
