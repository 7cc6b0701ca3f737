"""Outside a duel: whether something works, and whether a shot hits."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.books.diceless.costs import stuff
from kolvir.books.diceless.play.condition import (
    CONDITIONS,
    able,
    change,
    helpless,
    sheet_of,
    yardstick,
)
from kolvir.books.diceless.play.falling import strike
from kolvir.books.diceless.play.showing import tell
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import ATTRIBUTES, Attribute, stuff_words
from kolvir.books.diceless.wounds import Harm
from kolvir.core.cast import Other, Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Words
from kolvir.core.views import View

ILL_LUCK_STRIKES = 20
"""Ours: each attempt piles up the character's Bad Stuff, and at this much it strikes."""

ABILITY = {
    "able": "Has the skill",
    "untried": "Is trying it for the first time",
    "unskilled": "Never had a chance to learn it",
    "overreaching": "Is overreaching",
}

Fire = Literal["Human", "Chaos", "Amber", "ranked"]
FIRE: tuple[Fire, ...] = ("Human", "Chaos", "Amber", "ranked")


class Attempt(Command):
    """Almost everything works. Only Bad Stuff, inability or opposition can stop it."""

    label = "Does it work?"
    by = By.CHARACTER
    drafted = True
    reveals = True

    words: Annotated[Words, Field(min_length=1)] = Field(title="What do you try?")
    against: Other = Field(default="", title="Against anyone?")

    @classmethod
    def offered(cls, view: View) -> bool:
        return able(view)

    def summary(self, view: View) -> str:
        return f"“{self.words}”" + (f" Against {view.name(self.against)}." if self.against else "")

    def decide(self, draft: Draft) -> None:
        me, name = draft.actor, draft.name(draft.actor)
        ability = draft.call("ability", f"Can {name} do it?", "able", ABILITY)
        if ability == "able":
            draft.otherwise(
                f"{name} could fail for want of the skill. Give the benefit of the doubt."
            )
        else:
            draft.reason(f"{name} {ABILITY[ability].lower()}.")
        opponent = self._opponent(draft)
        unlucky = _ill_luck(draft, me)
        works = ability == "able" and not opponent and not unlucky
        if works:
            draft.reason("Nothing stands in the way.")
        works = draft.call_flag("works", "It works", works)
        draft.headline = f"It {'works' if works else 'does not work'} for {name}."
        draft.tell(me, f"You try: “{self.words}” It {'works' if works else 'does not work'}.")
        if opponent and not works:
            if draft.call_flag("seen", f"{name} sees who did it", opponent == self.against):
                tell(draft, me, "{foe} stops you.", foe=opponent)
            else:
                draft.cue(f"To {name} it looks like bad luck, or a lack of skill.")

    def _opponent(self, draft: Draft) -> str:
        """Whoever opposes it and prevails."""
        cast = {"nobody": "Nobody"} | draft.view.cast()
        cast.pop(draft.actor, None)
        who = draft.call("opposed", "Opposed by", self.against or "nobody", cast)
        if who == "nobody":
            return ""
        if helpless(draft.view, who):
            draft.reason(f"{draft.name(who)} is helpless.")
            return ""
        attribute = draft.call(
            "attribute", "Decided by", "warfare", {a: a.title() for a in ATTRIBUTES}
        )
        sheets = sheet_of(draft.view, draft.actor), sheet_of(draft.view, who)
        lead = yardstick(draft.view).lead(*sheets, attribute)
        draft.reason(lead.why, "Against opposition, it takes the better attribute.")
        return "" if lead.steps > 0 else who


def _stuff(draft: Draft, who: str) -> int:
    return stuff(sheet_of(draft.view, who), draft.truth.one(SETTINGS)) or 0


def _ill_luck(draft: Draft, who: str) -> bool:
    bad = -_stuff(draft, who)
    if bad <= 0:
        return False
    # Never twice running: it comes and goes, however much there is.
    piled = draft.truth.one(CONDITIONS, who).ill_luck + min(bad, ILL_LUCK_STRIKES // 2)
    due = piled >= ILL_LUCK_STRIKES
    draft.reason(f"With {bad} Bad Stuff, ill luck is {'due' if due else 'not due yet'}.")
    strikes = draft.call_flag("luck", "Bad Stuff strikes", due)
    change(draft, who, told=False, ill_luck=0 if strikes else piled)
    return strikes


def fire_of(warfare: Attribute) -> Fire:
    return "ranked" if warfare.ranked else next(each for each in FIRE if each == warfare.level)


class _Shot(Command):
    drafted = True
    reveals = True

    massed: bool = Field(default=False, title="Massed fire")
    automatic: bool = Field(default=False, title="Automatic fire")

    def rule(self, draft: Draft, target: str, aim: Fire) -> bool:
        """Says whether it hits."""
        name, held = draft.name(target), _stuff(draft, target)
        fire = FIRE[min(len(FIRE) - 1, FIRE.index(aim) + self.massed + self.automatic)]
        most: int = getattr(draft.truth.one(SETTINGS).hits, fire.lower())
        draft.reason(
            f"It counts as {fire} fire, which hits anyone with {stuff_words(most)} Stuff or worse.",
            f"{name} has {stuff_words(held)} Stuff. Warfare is no defence.",
        )
        draft.otherwise("Cover, a plan or good intelligence would save them.")
        hit = Harm.SERIOUS if self.massed or self.automatic else Harm.WOUND
        draft.tell(target, "You come under fire.")
        harm = strike(draft, target, hit if held <= most else Harm.NONE)
        if not harm:
            draft.headline = f"The shot misses {name}."
            draft.tell(target, "It misses.")
        return bool(harm)


class _AtOther(Command):
    target: Other = Field(title="At whom")


class Shoot(_Shot, _AtOther):
    """With a crossbow, a gun or anything else that strikes from afar."""

    label = "Shoot at someone"
    by = By.CHARACTER

    @classmethod
    def offered(cls, view: View) -> bool:
        return able(view)

    def summary(self, view: View) -> str:
        return f"Shoot at {view.name(self.target)}."

    def decide(self, draft: Draft) -> None:
        hits = self.rule(draft, self.target, fire_of(sheet_of(draft.view, draft.actor).warfare))
        tell(draft, draft.actor, "You hit {foe}." if hits else "You miss {foe}.", foe=self.target)


class _FromAfar(Command):
    target: Who = Field(title="At whom")
    aim: Fire = Field(default="Human", title="The shooters’ Warfare")


class OpenFire(_Shot, _FromAfar):
    """Fire from people who have no sheet."""

    label = "Open fire on someone"

    def summary(self, view: View) -> str:
        return f"Fire on {view.name(self.target)}."

    def decide(self, draft: Draft) -> None:
        self.rule(draft, self.target, self.aim)
