"""The defender's two answers: to an attack, and to its wound."""

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.fudge.play import blows, defence, fields, throws
from kolvir.books.fudge.play.shelves import KNOWN_BLOWS, myself
from kolvir.books.fudge.rules.combat import Defence
from kolvir.books.fudge.rules.wounds import SEVERITIES, a_wound, points_to_turn
from kolvir.core.cast import CAST
from kolvir.core.commands import By
from kolvir.core.drafts import Draft
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.views import View

_DEFENCES: dict[Defence, str] = {
    "stand": "Defend without rolling",
    "roll": "Roll the defence",
    "riposte": "Riposte",
}


class Answer(Stamped):
    """An answer to a blow. It is ruled at once, unless the GM asked to see it or it may kill."""

    by = By.CHARACTER
    reveals = True
    listed = False
    while_helpless = True
    moved_on = "That blow no longer waits for an answer."

    @classmethod
    def stamp_in(cls, view: View) -> str:
        known = view.facts.one(KNOWN_BLOWS, view.me)
        return stamp(view.me, (known.id, known.wound))

    def too_late(self, view: View) -> str | None:
        waits = "Your answer already waits for the GM." if is_answered(view) else None
        return waits or super().too_late(view)


def is_answered(view: View) -> bool:
    return any(isinstance(command, Answer) for command in view.waiting)


def _spending(points: int) -> str:
    return f", spending {counted(points, 'FUDGE point')}." if points else "."


class Defend(Answer, verb="defend"):
    """Use your skill with no roll, or roll. A riposte, at −1 and your next phase, can hit back."""

    label = "Defend"

    how: Defence = Field(default="stand", title="How")
    dice: fields.OwnDice = ""
    fudge_points: fields.PointsOnRoll = 0

    @classmethod
    def offered(cls, view: View) -> bool:
        known = view.facts.get(KNOWN_BLOWS, view.me)
        return known is not None and known.wound is None

    def refusal(self, view: View) -> str | None:
        me = myself(view)
        if not self.offered(view):
            return "No attack waits for an answer."
        if self.how == "stand":
            rolled = self.dice or self.fudge_points
            return "A defence with no roll takes no dice and no FUDGE points." if rolled else None
        if why := me.wounds.why_not_act:
            return f"{me.sheet.name} is {why}, and cannot roll."
        if self.how == "riposte" and (refused := riposte_refusal(view)):
            return refused
        return fields.roll_refusal(view, me.defence_skill, self.dice, self.fudge_points)

    def summary(self, view: View) -> str:
        return _DEFENCES[self.how] + _spending(self.fudge_points)

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view.of(draft.actor))
        who, seen = draft.actor, draft.seen_by(draft.actor)
        blows.hold_if_another_waits(draft, who)
        known, blow = seen.one(KNOWN_BLOWS, who), blows.take_waiting(draft, who, wound=False)
        # The words would name an attacker whom the GM has kept back.
        draft.held |= blow.drafted or bool(not known.attacker and seen.get(CAST, blow.attacker))
        if self.how == "stand" or draft.cannot_act(who):
            defence.defend(draft, who, blow, "stand", None, 0, [])
        else:
            thrown = throws.throw(draft, who, self.dice, "defence")
            told = [("the situation", known.modifier)]
            defence.defend(draft, who, blow, self.how, thrown, self.fudge_points, told)
        blows.say_who_is_awaited(draft, who, blow.attacker)


def riposte_refusal(view: View) -> str | None:
    fighter = myself(view).fighter
    spent = not fighter.left or fighter.down
    none = "A riposte costs your next phase, and you have none left in this round."
    return fields.stunt_refusal(view, "riposte") or (none if spent else None)


class TakeWound(Answer, verb="take-wound"):
    """Each FUDGE point lowers the wound by a level. It cannot be done afterwards."""

    label = "Take the wound"

    fudge_points: int = Field(default=0, ge=0, le=len(SEVERITIES), title="FUDGE points")

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.one(KNOWN_BLOWS, view.me).wound is not None

    def refusal(self, view: View) -> str | None:
        wound = view.facts.one(KNOWN_BLOWS, view.me).wound
        if wound is None:
            return "No wound is incoming, and one that has landed cannot be bought down."
        if self.fudge_points and (why := myself(view).wounds.why_not_act):
            return f"{view.name(view.me)} is {why}, and cannot turn a wound."
        enough = points_to_turn(wound)
        if self.fudge_points > enough:
            return f"It takes only {counted(enough, 'FUDGE point')} to turn {a_wound(wound)}."
        return fields.points_refusal(myself(view), self.fudge_points)

    def summary(self, view: View) -> str:
        return self.label + _spending(self.fudge_points)

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view.of(draft.actor))
        blows.hold_if_another_waits(draft, draft.actor)
        blow = blows.take_waiting(draft, draft.actor, wound=True)
        blows.land(draft, draft.actor, blow, self.fudge_points)
        blows.say_who_is_awaited(draft, draft.actor)
