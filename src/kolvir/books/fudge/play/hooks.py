"""What the shared table asks of this book: a character's condition, sheet edits and time."""

from fractions import Fraction

from kolvir.base.words import counted, listed
from kolvir.books.fudge.check import audit, overspent
from kolvir.books.fudge.describe import wound_track
from kolvir.books.fudge.play import advancement
from kolvir.books.fudge.play.changes import put_fighter
from kolvir.books.fudge.play.shelves import FIGHTERS, SPENT, WOUNDS, combatant
from kolvir.books.fudge.play.tellings import onlookers, tell_player
from kolvir.books.fudge.rules import costs
from kolvir.books.fudge.rules.initiative import acts_in
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.order import Fighter
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.fudge.sheet import SHEETS, FudgeSheet
from kolvir.core.blocks import Block, Figures, Points
from kolvir.core.drafts import Draft
from kolvir.core.sheets import Problem, figure
from kolvir.core.views import View

_GRANTED = ("earned_fudge_points", "extra_plus", "softened", "boxes")


def condition(view: View, who: str) -> list[Block]:
    return view.worked_out(_condition, who)


def _condition(view: View, who: str) -> list[Block]:
    if view.facts.get(SHEETS, who) is None:
        return []
    character = combatant(view.facts, who)
    wounds, temporary = character.wounds, character.tactics.temporary
    state = f"{wounds.state}, {signed(wounds.penalty)}" if wounds.penalty else wounds.state
    points = f"{character.kept_points}" + (f", and {temporary} for this round" if temporary else "")
    blocks: list[Block] = [Figures([("Wounds", state), ("FUDGE points", points)])]
    if wounds.taken:
        blocks.append(wound_track(character.sheet.boxes, wounds))
    notes = []
    if stunned := sum(wound.stun for wound in wounds.taken):
        notes.append(f"Stun damage fills {counted(stunned, 'box', 'boxes')}.")
    if debt := character.sheet.debt:
        flaw = advancement.debt_flaw(view.facts, who)
        notes.append(f"In debt by {figure(debt)}{flaw}: {costs.debt_penalty(debt).a_flaw}.")
        if view.is_gm:
            notes.append(f"Anti-FUDGE points left: {advancement.anti_fudge(view.facts, who)}.")
    return [*blocks, Points(notes)] if notes else blocks


def refund_problems(sheet: FudgeSheet, view: View) -> list[Problem]:
    """An error if a sheet sells back FUDGE points that have been spent."""
    spent = view.facts.one(SPENT, view.me).fudge_points
    least = spent - sheet.earned_fudge_points
    if sheet.fudge_points >= least:
        return []
    message = f"Spent FUDGE points are gone, so at least {least} must stay bought."
    return [Problem("error", message, ("fudge points",))]


def debt_hint(sheet: FudgeSheet, view: View) -> list[Problem]:
    """Tells a player whose sheet is in play, and overspent, how to ask for a debt."""
    over = overspent(sheet, view.facts.one(SETTINGS))
    known = view.facts.get(SHEETS, view.me)
    if known is None or sheet.debt or over <= 0:
        return []
    message = f"Or ask the GM to let you go into debt: enter {figure(over)} as your Debt."
    return [Problem("error", message, ("debt",))]


def needs_granting(before: FudgeSheet, after: FudgeSheet, view: View) -> list[str]:
    warnings = [
        f"This sheet changes “{FudgeSheet.model_fields[field].title}”, which is yours to grant."
        for field in _GRANTED
        if getattr(before, field) != getattr(after, field)
    ]
    if before.debt != after.debt:
        owed = f"from {figure(before.debt)} to {figure(after.debt)}"
        warnings.append(f"The Debt goes {owed}, which is yours to grant.")
    if before.debt and (bought := _purchases(before, after, view)):
        warnings.append(
            f"This buys {listed(bought)} while {figure(before.debt)} is owed. "
            "Points go to a debt before anything else."
        )
    return warnings


def _purchases(before: FudgeSheet, after: FudgeSheet, view: View) -> list[str]:
    """What is new or dearer, whatever was dropped to pay for it."""

    def prices(sheet: FudgeSheet) -> dict[str, Fraction | int]:
        lines = audit(sheet.but(fudge_points=0), view.facts.one(SETTINGS)).lines
        return {line.item.rpartition(": ")[0]: line.cost for line in lines if line.cost > 0}

    old = prices(before)
    dearer = [name for name, cost in prices(after).items() if cost > old.get(name, 0)]
    return dearer + ["FUDGE points"] * (after.fudge_points > before.fudge_points)


def sheet_saved(draft: Draft, who: str, before: FudgeSheet | None, told: bool) -> None:
    sheet = draft.truth.need(SHEETS, who)
    if told and (fighter := draft.truth.get(FIGHTERS, who)):
        _show_afresh(draft, who, fighter)
    advancement.follow_debt(draft, who, before.debt if before else 0)
    if before not in (None, sheet) and draft.view.is_played(who):
        advancement.offer_debt(draft, who, told)


def _show_afresh(draft: Draft, who: str, fighter: Fighter) -> None:
    """Someone who is hidden or revealed leaves or enters the players' order of play."""
    surprised = [one for one in onlookers(draft, who) if not draft.seen_by(one).get(FIGHTERS, who)]
    put_fighter(draft, who, fighter)
    words = f"{draft.name(who)} is in the fight"
    if fighter.down:
        words += ", but down"
    elif fighter.precedence is not None:
        words += f", and {acts_in(fighter.phases, fighter.precedence)}"
    for audience in surprised:
        tell_player(draft, audience, f"{words}.")


def time_passes(draft: Draft, who: str) -> None:
    if draft.truth.get(FIGHTERS, who):
        draft.cue(f"{draft.name(who)} is still in a fight. “End the fight” if it is over.")
    wounds = draft.truth.one(WOUNDS, who)
    if wounds.taken and not wounds.dead:
        draft.cue(f"{draft.name(who)} is {wounds.state}. “Heal wounds” if this is time enough.")
