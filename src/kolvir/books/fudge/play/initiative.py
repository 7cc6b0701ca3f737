"""A fighter's initiative: the pool, the barter and the precedence."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from kolvir.base.words import counted
from kolvir.books.fudge.play import fields
from kolvir.books.fudge.play.changes import change_fighter, change_tactics, in_the_fight, spend
from kolvir.books.fudge.play.shelves import combatant, myself, order_in, roster_in
from kolvir.books.fudge.play.tellings import announce, tell_player
from kolvir.books.fudge.rules.combat import Combatant, Payment
from kolvir.books.fudge.rules.dice import DICE, FACES, DiceRequest, Throw, parse
from kolvir.books.fudge.rules.initiative import (
    Barter,
    Initiative,
    Phase,
    best_barters,
    pool,
    settle,
)
from kolvir.books.fudge.settings import SETTINGS, Settings
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Pick, Value
from kolvir.core.views import View

MOST_CASHED = 9
_ONCE_EACH = "Each way to an extra die works once in a round."


def is_unsettled(view: View) -> bool:
    return view.me in roster_in(view.facts).unsettled


def roll_pool(draft: Draft, who: str) -> tuple[int, ...]:
    """Rolls a fighter's pool for a new round."""
    fighter = combatant(draft.seen_by(who), who)
    extra = fighter.sheet.extra_plus and not draft.truth.one(SETTINGS).barter
    thrown = DiceRequest(DICE + extra).throw(draft.dice(f"initiative/{who}"))
    draft.rolled(thrown.noted(draft.name(who)))
    if not fighter.wounds.helpless:
        tell_player(draft, who, f"Your initiative dice: {thrown}.")
    return thrown.faces


class InitiativePlan(Value):
    """What a fighter does with their dice."""

    dice: fields.OwnDice = ""
    buy_plus: bool = Field(default=False, title="Spend a FUDGE point for an extra plus")
    strain_plus: bool = Field(
        default=False, title="Take −1 on this round’s rolls for an extra plus"
    )
    barters: tuple[Barter, ...] = Field(
        default=(), title="Barter", description="Each costs a plus, and moves a die by one phase."
    )
    cashed: int = Field(
        default=0, ge=0, le=MOST_CASHED, title="Plusses exchanged for temporary FUDGE points"
    )
    given_up: tuple[Phase, ...] = Field(
        default=(), title="Phases given up", description="Each lowers precedence by 2."
    )
    hurry: bool = Field(default=False, title="Spend a FUDGE point to lower precedence by 1")
    defends_with: Annotated[str, Pick(lambda view: fields.vital_skills(myself(view).sheet))] = (
        Field(default="", title="Defend this round with", description="If not your usual skill.")
    )

    @field_validator("dice")
    @classmethod
    def _faces_alone(cls, dice: str) -> str:
        if parse(dice).modifier:
            raise ValueError("Initiative takes no modifier. Type the four faces alone.")
        return dice

    def faces(self, fighter: Combatant) -> tuple[int, ...]:
        typed = parse(self.dice).faces
        return typed + fighter.tactics.faces[DICE:] if typed else fighter.tactics.faces

    def plusses(self, fighter: Combatant, settings: Settings) -> int:
        return self.buy_plus + self.strain_plus + (fighter.sheet.extra_plus and settings.barter)

    def outcome(self, fighter: Combatant, settings: Settings) -> Initiative:
        if not settings.barter and (self.barters or self.buy_plus or self.strain_plus):
            raise Impossible("This campaign has no barter: roll an extra die in place of a plus.")
        rolled = pool(self.faces(fighter), self.plusses(fighter, settings))
        return settle(
            rolled, self.barters, cashed=self.cashed, given_up=self.given_up, hurried=self.hurry
        )

    def fault(self, fighter: Combatant, settings: Settings) -> str | None:
        """Why the dice or the FUDGE points do not allow it."""
        try:
            self.outcome(fighter, settings)
        except Impossible as impossible:
            return str(impossible)
        return self.points_refusal(fighter)

    def points_refusal(self, fighter: Combatant) -> str | None:
        # A temporary point comes too late to buy a plus, but in time for precedence.
        return fields.points_refusal(fighter, self.buy_plus + (self.hurry and not self.cashed))

    def lock(self, draft: Draft, who: str) -> str:
        """Gives the words in which it is announced."""
        fighter = combatant(draft.seen_by(who), who)
        outcome = self.outcome(fighter, draft.truth.one(SETTINGS))
        bought: dict[Payment, bool] = {
            "a FUDGE point": self.buy_plus,
            "−1 on this round’s rolls": self.strain_plus,
        }
        paid = (*fighter.tactics.paid, *(payment for payment in bought if bought[payment]))
        spend(draft, who, self.buy_plus)
        change_tactics(draft, who, faces=self.faces(fighter), paid=paid, temporary=self.cashed)
        spend(draft, who, self.hurry)
        if self.defends_with:
            change_tactics(draft, who, defends_with=self.defends_with)
            tell_player(draft, who, f"This round you defend with {self.defends_with}.")
        # Someone who joins in the middle of a round has missed its earlier phases.
        left = order_in(draft.seen_by(who)).still_to_come(outcome.phases)
        change_fighter(draft, who, phases=outcome.phases, precedence=outcome.precedence, left=left)
        if parse(self.dice).faces:
            real = Throw(self.faces(fighter), typed=True)
            draft.rolled(real.noted(draft.name(who)))
            tell_player(draft, who, f"You use real dice instead: {real}.")
        draft.reason(*(f"{draft.name(who)} barters a plus: {move}." for move in self.barters))
        draft.reason(*(f"{draft.name(who)} pays {payment}." for payment in paid))
        draft.reason(f"{draft.name(who)} {outcome}.")
        words = f"{draft.name(who)} has {counted(len(left), 'action')} this round"
        words += f", starting in the {left[0]} phase." if left else "."
        announce(draft, words, who)
        if self.cashed:
            tell_player(draft, who, f"You gain {counted(self.cashed, 'temporary FUDGE point')}.")
        return words


def settle_for(draft: Draft, who: str) -> None:
    """Barters for as many phases as the dice allow, and spends nothing."""
    fighter, settings = combatant(draft.seen_by(who), who), draft.truth.one(SETTINGS)
    rolled = pool(fighter.tactics.faces, InitiativePlan().plusses(fighter, settings))
    InitiativePlan(barters=best_barters(rolled) if settings.barter else ()).lock(draft, who)


def _still_to_settle(draft: Draft) -> Combatant:
    actor = in_the_fight(draft, draft.actor)
    if actor.fighter.precedence is not None:
        raise Impossible(f"{draft.name(actor.who)}’s initiative is already locked in.")
    return actor


class TakeInitiative(InitiativePlan, Stamped, verb="take-initiative"):
    """Fixes the phases that you act in, and your precedence: the lowest goes first in a phase."""

    label = "Lock in initiative"
    by = By.CHARACTER
    reveals = True
    listed = False
    moved_on = "Those are not the dice of this round. Look at the board again."

    @classmethod
    def stamp_in(cls, view: View) -> str:
        return stamp(view.me, (myself(view).fighter.round, myself(view).tactics.faces))

    @classmethod
    def offered(cls, view: View) -> bool:
        return is_unsettled(view)

    def refusal(self, view: View) -> str | None:
        if not is_unsettled(view):
            return "There is no initiative to lock in now."
        fault = self.fault(myself(view), view.facts.one(SETTINGS))
        return fault or fields.dice_refusal(view, self.dice)

    def decide(self, draft: Draft) -> None:
        who = _still_to_settle(draft).who
        self.need_unchanged(draft.view.of(draft.actor))
        draft.headline = self.lock(draft, who)


class RollExtraDie(Command, verb="roll-extra-die"):
    """Where there is no barter, each way to an extra plus gives one more die instead."""

    label = "Roll an extra die"
    by = By.CHARACTER
    listed = False

    pay: Payment = Field(title="Paid for with")
    face: Literal["+", "0", "−"] | None = Field(default=None, title="A real die")

    @classmethod
    def offered(cls, view: View) -> bool:
        return is_unsettled(view) and not view.facts.one(SETTINGS).barter

    def refusal(self, view: View) -> str | None:
        if self.pay in myself(view).tactics.paid:
            return _ONCE_EACH
        typed = fields.dice_refusal(view, self.face * DICE) if self.face else None
        return typed or fields.points_refusal(myself(view), self.pay == "a FUDGE point")

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        tactics = _still_to_settle(draft).tactics
        if self.pay in tactics.paid:
            raise Impossible(_ONCE_EACH)
        typed = tuple(face for face, shown in FACES.items() if shown == self.face)
        thrown = DiceRequest(1, faces=typed or None).throw(draft.dice("extra"))
        spend(draft, who, self.pay == "a FUDGE point")
        faces, paid = tactics.faces + thrown.faces, (*tactics.paid, self.pay)
        change_tactics(draft, who, faces=faces, paid=paid)
        draft.rolled(thrown.noted(draft.name(who)))
        tell_player(draft, who, f"For {self.pay}, your extra die shows {thrown}.")
        draft.headline = f"{draft.name(who)} pays {self.pay} for an extra die: {thrown}."
