"""A character sheet."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from kolvir.base.words import match
from kolvir.books.fudge.rules.levels import GiftLevel, Level
from kolvir.core.facts import Shelf
from kolvir.core.sheets import SHEET_SHELF, Sheet
from kolvir.core.values import Line, Name, Rare, Suggest, Value

Scope = Literal["narrow", "middling", "broad"]
QualityScope = Literal[Scope, "universal"]
Availability = Literal["plentiful", "moderate", "rare", "unique"]
Effort = Literal["easy", "middling", "difficult", "arduous"]
Breadth = Literal["broad", "specific"]
PenalisedStunt = Literal["feint", "riposte", "lunge"]

MOST_POINTS = 10_000

PRICED_IN_THE_TEXT: dict[str, tuple[Availability, Effort]] = {
    "Pattern Attunement": ("rare", "difficult"),
    "Trump Training": ("rare", "easy"),
    "Blood of Amber": ("rare", "easy"),
    "Blood of Chaos": ("rare", "easy"),
    "Jewel Attunement": ("unique", "difficult"),
}
_BY_ITS_NAME: Any = None
"""A default that a form leaves blank, and that is filled in before the value is made."""


def _in_quarters(points: float) -> float:
    if points * 4 % 1:
        raise ValueError("Points come in wholes, halves and quarters.")
    return points


CharacterPoints = Annotated[float, Field(ge=0, le=MOST_POINTS), AfterValidator(_in_quarters)]
SkillName = Annotated[
    Name,
    Suggest(
        (
            *("Swordfighting", "Fencing", "Kung Fu", "Archery", "Strategy"),
            *("Pattern Use", "Trump Use", "Trump Draw", "Sorcery", "Shapeshifting"),
            *("Diplomacy", "Leadership", "Riding", "Wilderness Lore"),
        )
    ),
]
OpportunityName = Annotated[
    Name,
    Suggest(
        (
            *("Pattern Attunement", "Trump Training", "Trump Artistry Instruction"),
            *("Sorcerous Training", "Jewel Attunement", "Blood of Amber"),
        )
    ),
]


class Trait(Value):
    """An Intrinsic or a Flaw: one table prices both."""

    name: Name = Field(title="Name")
    level: GiftLevel = Field(default="Fair", title="Level")
    scope: Scope = Field(default="narrow", title="Scope")


class Quality(Value):
    name: Name = Field(title="Quality")
    level: GiftLevel = Field(default="Fair", title="Level")
    scope: QualityScope = Field(default="narrow", title="Scope")


class Resource(Value):
    name: Name = Field(title="Name")
    qualities: tuple[Quality, ...] = Field(default=(), title="Qualities")


class Opportunity(Value):
    name: OpportunityName = Field(title="Name")
    availability: Availability = Field(default=_BY_ITS_NAME, title="Availability")
    effort: Effort = Field(default=_BY_ITS_NAME, title="Effort")

    @model_validator(mode="before")
    @classmethod
    def _priced_by_name(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        named = match(str(given.get("name")), PRICED_IN_THE_TEXT)
        availability, effort = PRICED_IN_THE_TEXT[named or "Pattern Attunement"]
        return {"availability": availability, "effort": effort, **given}


class Skill(Value):
    name: SkillName = Field(title="Skill")
    level: Level = Field(default="Fair", title="Level")
    vital: bool = Field(default=False, title="Vital")
    breadth: Breadth | None = Field(default=None, title="Breadth")
    needs: Line = Field(default="", title="Needs")


class VocationSkill(Value):
    name: SkillName = Field(title="Skill")
    vital: bool = Field(default=False, title="Vital")
    needs: Line = Field(default="", title="Needs")


class Vocation(Value):
    name: Name = Field(title="Name")
    level: Level = Field(default="Good", title="Level")
    skills: tuple[VocationSkill, ...] = Field(default=(), title="Its three skills")
    minor: tuple[Name, ...] = Field(
        default=(), title="Implied minor skills", description="Free, and one level lower."
    )


class WoundBoxes(Value):
    scratch: int = Field(default=6, ge=0, le=12, title="Scratch")
    hurt: int = Field(default=3, ge=0, le=6, title="Hurt")
    very_hurt: int = Field(default=2, ge=0, le=4, title="Very Hurt")
    incapacitated: int = Field(default=1, ge=1, le=4, title="Incapacitated")
    near_death: int = Field(default=1, ge=1, le=4, title="Near Death")


class FudgeSheet(Sheet):
    vocations: tuple[Vocation, ...] = Field(
        default=(),
        title="Vocations",
        description="Three skills at one level, for the price of two. Tick Vital for combat. "
        "A skill that needs a Gift, such as Pattern Use, goes under Skills instead.",
    )
    skills: tuple[Skill, ...] = Field(
        default=(),
        title="Skills",
        description="Powers and combat are Vital; the rest are Colour, and cheaper. "
        "Under Needs, name any Gift or skill that opens this one.",
    )
    intrinsics: tuple[Trait, ...] = Field(
        default=(), title="Intrinsics", description="What is innate: great strength, shapeshifting."
    )
    resources: tuple[Resource, ...] = Field(
        default=(), title="Resources", description="Things, places and people that are truly yours."
    )
    opportunities: tuple[Opportunity, ...] = Field(
        default=(),
        title="Opportunities",
        description="Training and trials that open new skills. Left blank, the Pattern, the Jewel, "
        "Trump Training and the Blood are priced as in the rules, and any other as the Pattern is.",
    )
    flaws: tuple[Trait, ...] = Field(
        default=(), title="Flaws", description="These give points back."
    )
    fudge_points: int = Field(
        default=0,
        ge=0,
        le=MOST_POINTS,
        title="FUDGE points bought",
        description="Four for a point.",
    )
    fights_with: Line = Field(
        default="", title="Fights with", description="A Vital skill. If empty, the best for combat."
    )
    defends_with: Annotated[Line, Rare()] = Field(
        default="", title="Defends with", description="If it is another skill."
    )
    weapon: int = Field(
        default=0, ge=-1, le=9, title="Weapon", description="−1 unarmed, 0 light, 1 or 2 heavy."
    )
    armour: int = Field(
        default=0,
        ge=0,
        le=9,
        title="Armour",
        description="1 leather or chain, 2 plate, 3 or 4 seamless.",
    )
    weapon_penalty: Annotated[int, Rare()] = Field(
        default=0, ge=0, le=2, title="Defence penalty for a heavy weapon"
    )
    armour_penalty: Annotated[int, Rare()] = Field(
        default=0, ge=0, le=2, title="Attack penalty for heavy armour"
    )
    extra_plus: Annotated[bool, Rare()] = Field(
        default=False, title="An Intrinsic gives an extra plus at initiative"
    )
    softened: Annotated[tuple[PenalisedStunt, ...], Rare()] = Field(
        default=(), title="Stunts with no −1, thanks to a Gift"
    )
    boxes: Annotated[WoundBoxes, Rare()] = Field(
        default_factory=WoundBoxes,
        title="Wound boxes",
        description="Only an Intrinsic or a Flaw changes these.",
    )
    budget: Annotated[CharacterPoints | None, Rare()] = Field(
        default=None, title="Starting points", description="If empty, the campaign’s."
    )
    earned: Annotated[CharacterPoints, Rare()] = Field(
        default=0, title="Character points earned in play"
    )
    earned_fudge_points: Annotated[int, Rare()] = Field(
        default=0, ge=0, le=MOST_POINTS, title="FUDGE points earned in play"
    )
    debt: Annotated[CharacterPoints, Rare()] = Field(
        default=0, title="Debt", description="Points overspent, with the GM’s approval."
    )


SHEETS = Shelf(SHEET_SHELF, FudgeSheet)
