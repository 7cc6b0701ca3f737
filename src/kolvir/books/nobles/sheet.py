"""A Noble's sheet."""

from typing import Annotated

from pydantic import Field, field_validator

from kolvir.base.words import fold
from kolvir.books.nobles.rules.attributes import (
    ASPECT,
    ATTRIBUTES,
    FLAWED_PILLARS,
    FORTUNE,
    Attribute,
    PillarName,
    WayName,
)
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.settings import Settings
from kolvir.core.facts import Shelf
from kolvir.core.sheets import SHEET_SHELF, Sheet
from kolvir.core.values import Name, Rare, Suggest, Value

CODES = ("Hero", "Amber's Defenders", "Artist", "Snake", "Light-Headed", "Gambler")
CIRCLES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Pillar(Value):
    name: PillarName = Field(title="Pillar")
    level: int = Field(default=0, ge=0, le=99, title="Level")
    circle: int | None = Field(
        default=None, ge=1, le=9, title="Circle", description="Only for a broken one: its danger."
    )


class Way(Value):
    name: WayName = Field(title="Way")
    level: int = Field(default=0, ge=0, le=99, title="Level")


class Pool(Value):
    attribute: Attribute = Field(title="For")
    points: int = Field(default=5, ge=0, le=99, title="Feat Points in all")


class Lodged(Value):
    attribute: Attribute = Field(title="Attribute")
    levels: int = Field(default=0, ge=0, le=99, title="Levels")
    feat_points: int = Field(default=0, ge=0, le=99, title="Feat Points")


class Focus(Value):
    name: Name = Field(title="Focus")
    gifts: tuple[Name, ...] = Field(default=(), title="The Gifts in it")
    yields: Attribute | None = Field(
        default=None,
        title="Its Feat Points are for",
        description="It holds one for every 3 points in it.",
    )
    logrus_given: bool = Field(default=False, title="Given by the Logrus")
    lodged: tuple[Lodged, ...] = Field(
        default=(),
        title="Your own levels and points held in it",
        description="Only in a Logrus-given Focus.",
    )

    @field_validator("lodged")
    @classmethod
    def _lodged_once(cls, lodged: tuple[Lodged, ...]) -> tuple[Lodged, ...]:
        if len({each.attribute for each in lodged}) < len(lodged):
            raise ValueError("An Attribute is lodged twice in this Focus. Add the two together.")
        return lodged


class Limitation(Value):
    name: Name = Field(title="Limitation")
    points: int = Field(
        default=1, ge=0, le=99, title="Feat Points it grants", description="1 to 3."
    )
    attribute: Attribute = Field(default=ASPECT, title="For")


class Code(Value):
    name: Annotated[Name, Suggest(CODES)] = Field(title="Code")
    rules: tuple[Name, ...] = Field(default=(), title="Its rules", description="Usually three.")


class Noble(Sheet):
    aspect: int = Field(
        default=0,
        ge=0,
        le=99,
        title="Aspect",
        description="All that a human can do. 3 points a level.",
    )
    fortune: int = Field(
        default=0, ge=0, le=99, title="Fortune", description="Luck against harm. 3 points a level."
    )
    prince: bool = Field(
        default=True,
        title="A Prince of Amber or Chaos",
        description="A Prince has Aspect 2 and Fortune 5 at most.",
    )
    pillars: tuple[Pillar, ...] = Field(
        default=(), title="Pillars", description="The Pattern or the Logrus. 3 points a level."
    )
    ways: tuple[Way, ...] = Field(
        default=(),
        title="Ways of Wizardry",
        description="Trump, Conjuration, Sorcery or Glamour. "
        "3 points a level for the highest, 1 for others.",
    )
    feat_points: tuple[Pool, ...] = Field(
        default=(),
        title="Feat Points",
        description="Aspect, Fortune, the Pillars together and the Ways together have 5 each. "
        "List a pool only to buy, sell or split them.",
    )
    gifts: tuple[Gift, ...] = Field(default=(), title="Gifts")
    foci: tuple[Focus, ...] = Field(
        default=(), title="Foci", description="Gifts that can be taken away."
    )
    limitations: tuple[Limitation, ...] = Field(default=(), title="Limitations")
    codes: tuple[Code, ...] = Field(default=(), title="Codes")
    creature: Annotated[bool, Rare()] = Field(
        default=False, title="A creature built as Gifts", description="It has no free Feat Points."
    )
    budget: Annotated[int | None, Rare()] = Field(
        default=None, ge=0, le=9999, title="Creation points", description="If not the campaign's."
    )

    def budget_in(self, settings: Settings) -> int:
        return settings.budget if self.budget is None else self.budget

    def levels(self) -> dict[str, int]:
        return {ASPECT: self.aspect, FORTUNE: self.fortune} | self.pillar_levels | self.way_levels

    def known_attributes(self) -> list[str]:
        """The usual ones, and any Pillar or Way of this sheet's own."""
        return list(dict.fromkeys([*ATTRIBUTES, *self.levels()]))

    @property
    def pillar_levels(self) -> dict[str, int]:
        return {pillar.name: pillar.level for pillar in self.pillars}

    @property
    def way_levels(self) -> dict[str, int]:
        return {way.name: way.level for way in self.ways}

    @property
    def primary_way(self) -> str | None:
        return max(self.ways, key=lambda way: way.level).name if self.ways else None

    def gifts_in(self, focus: Focus) -> tuple[Gift, ...]:
        names = {fold(name) for name in focus.gifts}
        return tuple(gift for gift in self.gifts if fold(gift.name) in names)

    def circle(self, pillar: str) -> int:
        """The danger of each use: as given, or as a Limitation names it. 0 for a whole Pillar."""
        given = next((p.circle for p in self.pillars if p.name == pillar), None)
        if given or pillar not in FLAWED_PILLARS:
            return given or 0
        named = (circle_in(each.name) for each in self.limitations)
        return next(filter(None, named), 1)


def circle_in(text: str) -> int | None:
    """The circle that words such as `of the second circle` or `circle 2` name."""
    words = fold(text)
    for number, ordinal in enumerate(CIRCLES, 1):
        forms = (f"{ordinal}circle", f"{number}{ordinal[-2:]}circle", f"circle{number}")
        if any(form in words for form in forms):
            return number
    return None


SHEETS = Shelf(SHEET_SHELF, Noble)
