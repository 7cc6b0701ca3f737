"""What a character sets out to do, and what the GM makes of it."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.nobles.play.character import AnyMeans, has_sheet
from kolvir.books.nobles.play.shelves import StandingKind
from kolvir.books.nobles.rules.actions import (
    Care,
    Means,
    Split,
    Task,
    split_as_declared,
    split_by_care,
)
from kolvir.books.nobles.rules.aims import CLASHES, PLAIN, Aim
from kolvir.books.nobles.rules.attributes import Spend
from kolvir.books.nobles.rules.effect_search import EFFECTS
from kolvir.core.commands import By, Command
from kolvir.core.time import UNITS
from kolvir.core.values import Pick, Value, Words
from kolvir.core.views import View

LEFT_BY_AIM: dict[Aim, StandingKind] = {
    "hide": "hiding",
    "set a trap": "trap",
    "set a ward": "ward",
    "keep watch": "watch",
}
"""The aims that leave a standing effect, each with its kind."""

Effort = Literal[
    "without effort",
    "a little",
    "hard",
    "as hard as I can",
    "as much as it takes",
    "past all limits",
]
AS_NEEDED: Effort = "as much as it takes"
SPEND_FOR: dict[Effort, int | None] = {
    "without effort": 0,
    "a little": 1,
    "hard": 2,
    "as hard as I can": 4,
    "as much as it takes": None,
    "past all limits": 8,
}

Unit = Literal["hours", "days", "weeks", "months", "years"]
Levels = Annotated[int, Field(ge=0, le=99)]
AnEffect = Annotated[str, Pick(lambda view: {label: label for label in EFFECTS})]


def in_minutes(number: int, unit: Unit) -> int:
    return number * UNITS[unit.removesuffix("s")]


class CharacterCommand(Command):
    """One that any character with a sheet may send."""

    by = By.CHARACTER

    @classmethod
    def offered(cls, view: View) -> bool:
        return has_sheet(view)


class WithEffort(Command):
    """How hard someone tries, in words or as a number."""

    effort: Effort = Field(default="without effort", title="How hard")
    spend: Spend | None = Field(default=None, title="Feat Points", description="0, 1, 2, 4 or 8.")

    @property
    def wanted(self) -> int | None:
        """None leaves it to the GM."""
        return SPEND_FOR[self.effort] if self.spend is None else self.spend

    @property
    def how_hard(self) -> str:
        return self.effort if self.spend is None else counted(self.spend, "Feat Point")


class Deed(WithEffort):
    """The fields that a player's attempt and the GM's own have in common."""

    words: Words = Field(default="", title="What is tried")
    aim: Aim = Field(default=PLAIN, title="Trying to")
    care: Care = Field(default="getting it done", title="What matters most")
    penetration: Levels | None = Field(default=None, title="Levels against Resistance")
    imposed: Levels | None = Field(default=None, title="Levels of Resistance that you add")
    speed: Levels | None = Field(default=None, title="Levels for speed")
    lasting: bool = Field(default=False, title="Make this effort last the whole fight or task")
    second_spend: Spend = Field(default=0, title="Feat Points for the second Attribute")
    lasts: int | None = Field(
        default=None,
        ge=0,
        le=9999,
        title="Lasts",
        description="Empty for as long as it can.",
    )
    unit: Unit = Field(default="days", title="Counted in")

    @property
    def declared(self) -> Split | None:
        """The split, if it was given in numbers."""
        if self.penetration is None and self.imposed is None and self.speed is None:
            return None
        return Split(0, self.penetration or 0, self.imposed or 0, self.speed or 0)

    def split(self, means: Means, spend: int, task: Task) -> Split:
        if self.declared:
            return split_as_declared(means, spend, self.declared)
        care = self.care
        if self.aim in CLASHES:
            care = "whatever is in the way"
        elif self.aim in LEFT_BY_AIM and care == "getting it done":
            care = "being hard to counter"
        return split_by_care(means, spend, task, care)


class GmNumbers(Value):
    """The GM's numbers for an action. She can still change them in its draft."""

    effect: AnEffect = Field(default="", title="Effect")
    also: AnEffect = Field(
        default="", title="Together with", description="The Difficulties add up."
    )
    difficulty: Levels | None = Field(
        default=None, title="Difficulty", description="If not the effect's."
    )
    resistance: Levels = Field(default=0, title="Further Resistance")
    crowd: int = Field(default=0, ge=0, le=9999, title="Unnamed helpers, as good as the leader")
    rival_using: AnyMeans = Field(default="", title="The other side uses")
    rival_spend: Spend | None = Field(default=None, title="The other side spends")
