"""Advancement, and the debt of a character who runs ahead of it."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.fudge.check import overspent
from kolvir.books.fudge.play.shelves import DEBTS, sheet_of
from kolvir.books.fudge.play.tellings import tell_player
from kolvir.books.fudge.rules import costs
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.fudge.sheet import MOST_POINTS, SHEETS, CharacterPoints, FudgeSheet
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.sheets import figure
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Line, Pick, Unasked, Words
from kolvir.core.views import View

A_STORY_ARC = 13
"""From an Epic to a Legendary Vital Vocation, which the text rates at a whole arc."""


def awarded(sheet: FudgeSheet, character_points: float, fudge_points: int) -> FudgeSheet:
    """The sheet with an award. Character points go to any debt first."""
    return sheet.but(
        earned=min(sheet.earned + character_points, MOST_POINTS),
        earned_fudge_points=min(sheet.earned_fudge_points + fudge_points, MOST_POINTS),
        debt=max(0, sheet.debt - character_points),
    )


def anti_fudge(facts: Facts, who: str) -> int:
    sheet = facts.get(SHEETS, who)
    return _anti_fudge_left(facts, who, sheet.debt if sheet else 0)


def _anti_fudge_left(facts: Facts, who: str, debt: float) -> int:
    record = facts.one(DEBTS, who)
    left = costs.debt_penalty(debt).anti_fudge - record.anti_fudge_spent if debt else 0
    return max(0, left if record.anti_fudge_limit is None else min(left, record.anti_fudge_limit))


def follow_debt(draft: Draft, who: str, before: float) -> None:
    """Brings the anti-FUDGE points in line with a changed debt. Paying it never adds any."""
    debt, record = draft.truth.need(SHEETS, who).debt, draft.truth.one(DEBTS, who)
    if not debt:
        draft.put(DEBTS, None, who)
    elif debt != before:
        limit = _anti_fudge_left(draft.truth, who, before) if debt < before else None
        draft.put(DEBTS, record.but(anti_fudge_limit=limit), who)


def debt_flaw(facts: Facts, who: str) -> str:
    flaw = facts.one(DEBTS, who).flaw
    return f" ({flaw})" if flaw else ""


def call_anti_fudge(draft: Draft, debtor: Combatant, prefix: str = "") -> tuple[str, int]:
    """A term of a debtor's roll or defence. `prefix` tells two debtors' calls apart."""
    left = anti_fudge(draft.truth, debtor.who)
    label = f"An anti-FUDGE point: −1 for {debtor.sheet.name} ({left} left)"
    used = bool(left) and draft.call_flag(f"{prefix}anti-fudge", label, False)
    if used:
        _use_anti_fudge(draft, debtor.who)
    return "an anti-FUDGE point", -used


def _use_anti_fudge(draft: Draft, who: str) -> None:
    debt, left = draft.truth.one(DEBTS, who), anti_fudge(draft.truth, who)
    if not left:
        raise Impossible(f"No anti-FUDGE point is left against {draft.name(who)}.")
    spent = debt.but(anti_fudge_spent=debt.anti_fudge_spent + 1, anti_fudge_limit=left - 1)
    draft.put(DEBTS, spent, who)


def _overspenders(view: View) -> dict[str, str]:
    settings, sheets = view.facts.one(SETTINGS), view.facts.all(SHEETS)
    cast = view.cast_with(SHEETS)
    return {who: name for who, name in cast.items() if overspent(sheets[who], settings) > 0}


def _with_anti_fudge(view: View) -> dict[str, str]:
    left = {who: anti_fudge(view.facts, who) for who in view.cast()}
    return {who: f"{view.name(who)} ({left[who]} left)" for who in left if left[who]}


def _award_stamps(view: View, whose: Iterable[str]) -> str:
    sheets = {who: sheet_of(view.facts, who) for who in whose}
    return " ".join(stamp(who, one.earned, one.earned_fudge_points) for who, one in sheets.items())


def _anti_fudge_stamp(view: View, who: str) -> str:
    return stamp(who, view.facts.one(DEBTS, who).anti_fudge_spent)


def _all_award_stamps(view: View) -> str:
    return _award_stamps(view, view.cast_with(SHEETS))


def _anti_fudge_stamps(view: View) -> str:
    return " ".join(_anti_fudge_stamp(view, who) for who in _with_anti_fudge(view))


class AwardPoints(Stamped, verb="award-points"):
    """Be free with FUDGE points, and sparing with character points."""

    label = "Award points"
    moved_on = "Points have been awarded since. Look at the log, and award again if you meant to."

    to: tuple[Annotated[str, Pick(lambda view: view.cast_with(SHEETS))], ...] = Field(
        title="To", min_length=1
    )
    fudge_points: int = Field(default=0, ge=0, le=100, title="FUDGE points each")
    character_points: CharacterPoints = Field(default=0, title="Character points each")
    seen: Annotated[str, Unasked(_all_award_stamps)] = ""

    def stamp_in(self, view: View) -> str:
        return _award_stamps(view, self.to)

    def refusal(self, view: View) -> str | None:
        if self.character_points > A_STORY_ARC:
            return f"That is more than a whole story arc is worth: about {A_STORY_ARC} points."
        return None

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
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
                    tell_player(draft, who, f"Your debt {_debt_words(shown)}")
            if true.debt and points:
                follow_debt(draft, who, true.debt)
                draft.reason(_true_debt_words(draft, who))
        draft.headline = f"{listed(parts)} for {listed(map(draft.name, chosen))}."


def _debt_words(sheet: FudgeSheet) -> str:
    if not sheet.debt:
        return "is paid, and its Flaw is gone."
    return f"is now {figure(sheet.debt)}: {costs.debt_penalty(sheet.debt).a_flaw}."


def _true_debt_words(draft: Draft, who: str) -> str:
    sheet = draft.truth.need(SHEETS, who)
    words = f"{sheet.name}’s debt {_debt_words(sheet)}"
    left = anti_fudge(draft.truth, who)
    return f"{words.removesuffix('.')} and {counted(left, 'anti-FUDGE point')}." if left else words


def _owed(draft: Draft, sheet: FudgeSheet) -> float:
    return min(overspent(sheet, draft.truth.one(SETTINGS)), MOST_POINTS)


def _put_in_debt(draft: Draft, who: str, flaw: str) -> None:
    sheet = draft.truth.need(SHEETS, who)
    draft.put(SHEETS, sheet.but(debt=_owed(draft, sheet)), who)
    draft.put(DEBTS, draft.truth.one(DEBTS, who).but(flaw=flaw), who)
    follow_debt(draft, who, sheet.debt)


def _show_debt(draft: Draft, who: str, debt: float) -> None:
    if known := draft.seen_by(who).get(SHEETS, who):
        draft.show(who, SHEETS, known.but(debt=debt), who)
        tell_player(draft, who, f"Your debt {_debt_words(known.but(debt=debt))}")


def offer_debt(draft: Draft, who: str, told: bool) -> None:
    """Asks the GM whether what a player's changed sheet overspends becomes a debt."""
    sheet = draft.truth.need(SHEETS, who)
    owed = _owed(draft, sheet)
    if owed <= sheet.debt:
        return
    draft.warn(f"This leaves {sheet.name} overspent by {figure(owed)}.")
    if not draft.call_flag("debt", "It becomes a debt", True):
        return
    flaw = draft.call_text("flaw", "The temporary Flaw", draft.truth.one(DEBTS, who).flaw)
    _put_in_debt(draft, who, flaw)
    draft.reason(_true_debt_words(draft, who))
    # The true debt could give away a purchase that was never told.
    known = draft.seen_by(who).get(SHEETS, who)
    if told and known and _owed(draft, known) > known.debt:
        _show_debt(draft, who, _owed(draft, known))


class AllowDebt(Command, verb="allow-debt"):
    """Whatever their sheet overspends becomes their debt."""

    label = "Put a character in debt"
    reveals = True

    who: Annotated[str, Pick(_overspenders)] = Field(title="Who")
    flaw: Line = Field(
        default="", title="The temporary Flaw", description="Only you are shown this."
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_overspenders(view))

    def decide(self, draft: Draft) -> None:
        sheet = draft.truth.need(SHEETS, self.who)
        if _owed(draft, sheet) <= 0:
            raise Impossible(f"{sheet.name} is within budget.")
        _put_in_debt(draft, self.who, self.flaw)
        _show_debt(draft, self.who, _owed(draft, sheet))
        draft.headline = _true_debt_words(draft, self.who)


class SpendAntiFudge(Stamped, verb="spend-anti-fudge"):
    """A stroke of bad luck for a character in debt."""

    label = "Spend an anti-FUDGE point"
    moved_on = "One has been spent since. Look at the log, and spend another if you meant to."

    who: Annotated[str, Pick(_with_anti_fudge)] = Field(title="Against")
    words: Words = Field(default="", title="What they are told", description="If anything.")
    seen: Annotated[str, Unasked(_anti_fudge_stamps)] = ""

    def stamp_in(self, view: View) -> str:
        return _anti_fudge_stamp(view, self.who)

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_with_anti_fudge(view))

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        _use_anti_fudge(draft, self.who)
        tell_player(draft, self.who, self.words)
        left = anti_fudge(draft.truth, self.who)
        draft.headline = f"An anti-FUDGE point against {draft.name(self.who)}: {left} left."
