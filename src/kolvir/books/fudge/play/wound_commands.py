"""Wounds that the GM gives or heals."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.books.fudge.play import actions, blows
from kolvir.books.fudge.play.changes import change_wounds
from kolvir.books.fudge.play.shelves import WOUNDS, Blow, combatant, sheet_of
from kolvir.books.fudge.play.tellings import tell_player
from kolvir.books.fudge.rules.wounds import SEVERITIES, Severity, Wounds, a_wound
from kolvir.books.fudge.sheet import WoundBoxes
from kolvir.core.cast import Who
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Unasked
from kolvir.core.views import View

Cure = Literal["every wound", "every wound by one level", "stun damage", Severity]


class GiveWound(Command, verb="give-wound"):
    """For a fall, a spell or a shot from cover. A player may first spend FUDGE points on it."""

    label = "Give a wound"
    drafted = True
    reveals = True

    who: Who = Field(title="To")
    level: Severity = Field(default="Scratch", title="Level")
    stun: bool = Field(
        default=False, title="Stun damage", description="It clears when a fight ends."
    )

    def summary(self, view: View) -> str:
        return f"Give {view.name(self.who)} {a_wound(self.level)}."

    def decide(self, draft: Draft) -> None:
        if draft.truth.one(WOUNDS, self.who).dead:
            raise Impossible(f"{draft.name(self.who)} is dead already.")
        draft.headline = f"{draft.name(self.who)} is struck."
        blows.threaten_wound(draft, self.who, Blow(wound=self.level, stun=self.stun))
        blows.say_who_is_awaited(draft, self.who)


def _wounds_stamp(view: View, who: str) -> str:
    wounds = view.facts.get(WOUNDS, who)
    return stamp(wounds and (who, wounds.model_dump()))


def _wounds_stamps(view: View) -> str:
    """All who were never hurt share one, so that a large cast does not lengthen a link."""
    return " ".join(_wounds_stamp(view, who) for who in ("", *view.facts.all(WOUNDS)))


class Heal(Stamped, verb="heal"):
    """The rules set no pace for healing, so it is yours to give."""

    label = "Heal wounds"
    reveals = True
    moved_on = "Their wounds have changed since. Look at them again."

    who: Who = Field(title="Who")
    what: Cure = Field(
        default="every wound", title="Heal", description="A level clears one box of that level."
    )
    seen: Annotated[str, Unasked(lambda view: view.worked_out(_wounds_stamps))] = ""

    def stamp_in(self, view: View) -> str:
        return _wounds_stamp(view, self.who)

    @classmethod
    def offered(cls, view: View) -> bool:
        return any(wounds.taken or wounds.dead for wounds in view.facts.all(WOUNDS).values())

    def summary(self, view: View) -> str:
        return f"Heal {view.name(self.who)}: {self.what}."

    def refusal(self, view: View) -> str | None:
        wounds = view.facts.one(WOUNDS, self.who)
        if wounds.dead:
            return f"{view.name(self.who)} is dead."
        healed = self._healed(wounds, sheet_of(view.facts, self.who).boxes)
        return "There is no such wound." if healed == wounds else None

    def _healed(self, wounds: Wounds, boxes: WoundBoxes) -> Wounds:
        healed = Wounds()
        if self.what == "stun damage":
            healed = wounds.without_stun().but(dead=False)
        elif self.what == "every wound by one level":
            for wound in sorted(wounds.taken, key=lambda w: SEVERITIES.index(w.level)):
                if rung := SEVERITIES.index(wound.level):
                    box = healed.box_for(SEVERITIES[rung - 1], boxes)
                    healed = healed.marked(box or wound.level, stun=wound.stun)
        elif self.what != "every wound":
            # A real wound goes before stun damage, which will clear by itself.
            kept = list(wounds.taken)
            if such := [wound for wound in kept if wound.level == self.what]:
                kept.remove(min(such, key=lambda wound: wound.stun))
            healed = Wounds(taken=tuple(kept))
        return healed

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        name, boxes = draft.name(self.who), sheet_of(draft.truth, self.who).boxes
        dead = draft.truth.one(WOUNDS, self.who).dead
        if dead and not draft.call_flag("revives", f"{name} comes back to life", False):
            draft.headline = f"{name} stays dead."
            return
        if draft.seen_by(self.who).one(WOUNDS, self.who).dead:
            tell_player(draft, self.who, "You come back to life.")
        change_wounds(draft, self.who, lambda wounds: self._healed(wounds, boxes))
        healed, known = (f.one(WOUNDS, self.who) for f in (draft.truth, draft.seen_by(self.who)))
        draft.headline = (
            f"{name} {'comes back to life' if dead else 'heals'}: {_worst_left(healed)}."
        )
        tell_player(draft, self.who, f"You heal: {_worst_left(known)}.")
        if combatant(draft.truth, self.who).fighter.down and not healed.down:
            actions.rejoin_order(draft, self.who)


def _worst_left(wounds: Wounds) -> str:
    return f"the worst left is {a_wound(wounds.worst)}" if wounds.worst else "no wound is left"


class ShowWounds(Command, verb="show-wounds"):
    """Shows a player the wounds that you withheld."""

    label = "Show the true wounds"
    reveals = True
    listed = False

    who: Who = Field(title="To")

    def decide(self, draft: Draft) -> None:
        wounds = draft.truth.one(WOUNDS, self.who)
        draft.show(self.who, WOUNDS, wounds, self.who)
        tell_player(draft, self.who, f"You take stock of your wounds: {wounds.state}.")
        draft.headline = f"{draft.name(self.who)} is shown their true wounds: {wounds.state}."
