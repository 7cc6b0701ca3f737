"""Ranged fire, against which Stuff is the only defence."""

from typing import Literal

from pydantic import Field

from kolvir.books.diceless.play.appearances import Target, meant
from kolvir.books.diceless.play.attacks import attacking_body
from kolvir.books.diceless.play.condition import AWAKE, fate_of, mind_of, sheet_of, why_not_fight
from kolvir.books.diceless.play.disclosures import tell
from kolvir.books.diceless.play.harm import land_blow
from kolvir.books.diceless.play.hindrances import stuff_of
from kolvir.books.diceless.play.shelves import BOUTS, HELPLESS_MARKS, name_of
from kolvir.books.diceless.play.sides import warn_if_apart
from kolvir.books.diceless.rules.wounds import Harm
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import Attribute, stuff_words
from kolvir.core.cast import Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.views import View

Fire = Literal["Human", "Chaos", "Amber", "ranked"]
FIRE: tuple[Fire, ...] = ("Human", "Chaos", "Amber", "ranked")


def _fire_of(warfare: Attribute) -> Fire:
    return "ranked" if warfare.ranked else next(each for each in FIRE if each == warfare.level)


class _Shot(Command):
    drafted = True
    reveals = True

    massed: bool = Field(default=False, title="Massed fire, from many shooters")
    automatic: bool = Field(default=False, title="Automatic fire")

    def fire_at(self, draft: Draft, target: str, aim: Fire) -> bool:
        """Drafts the shot and its harm, and says whether it hits."""
        name, held = draft.name(target), stuff_of(draft, target)
        fire = FIRE[min(len(FIRE) - 1, FIRE.index(aim) + self.massed + self.automatic)]
        most: int = getattr(draft.truth.one(SETTINGS).hits, fire.lower())
        draft.reason(
            f"It counts as a shot with {fire} Warfare, "
            f"which hits anyone with {stuff_words(most)} Stuff or worse.",
            f"{name} has {stuff_words(held)} Stuff. Warfare is no defence.",
        )
        draft.otherwise("Cover, a plan or good intelligence would save them.")
        hit = Harm.SERIOUS if self.massed or self.automatic else Harm.WOUND
        aware = fate_of(draft.view, mind_of(draft.truth, target)) in AWAKE
        tell(draft, target, "You come under fire." if aware else "")
        harm = land_blow(draft, target, hit if held <= most else Harm.NONE)
        if not harm:
            draft.headline = f"The shot misses {name}."
            tell(draft, target, "It misses." if aware else "")
        return bool(harm)


class _AtOther(Command):
    """A class of its own, like `_FromAfar`, so that the form asks for the target first."""

    target: Target = Field(title="At whom")


class Shoot(_Shot, _AtOther, verb="shoot"):
    """With a crossbow, a gun or anything else that strikes from afar."""

    label = "Shoot at someone"
    by = By.CHARACTER

    @classmethod
    def offered(cls, view: View) -> bool:
        bout = view.facts.get(BOUTS)
        caught = bout and HELPLESS_MARKS & set(bout.marks)
        return not (caught or why_not_fight(view, view.me))

    def summary(self, view: View) -> str:
        return f"Shoot at {name_of(view, self.target)}."

    def decide(self, draft: Draft) -> None:
        target = meant(draft, self.target)
        me = attacking_body(draft, target)
        warn_if_apart(draft, me, target)
        hits = self.fire_at(draft, target, _fire_of(sheet_of(draft.view, me).warfare))
        tell(draft, draft.actor, "You hit {foe}." if hits else "You miss {foe}.", foe=target)


class _FromAfar(Command):
    target: Who = Field(title="At whom")
    aim: Fire = Field(default="Human", title="The shooters’ Warfare")


class OpenFire(_Shot, _FromAfar, verb="open-fire"):
    """For archers, guards or other shooters who have no sheet."""

    label = "Open fire on someone"

    def summary(self, view: View) -> str:
        return f"Fire on {view.name(self.target)}."

    def decide(self, draft: Draft) -> None:
        self.fire_at(draft, self.target, self.aim)
