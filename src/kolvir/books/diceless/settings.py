"""What a campaign may change."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from kolvir.books.diceless.rules.qualities import (
    OF_ITEMS,
    OF_SHADOWS,
    Quantity,
    known_quality,
    spelling,
)
from kolvir.books.diceless.sheet import MOST_POINTS, Attribute, Level
from kolvir.core.facts import Shelf
from kolvir.core.sheets import SETTINGS_SHELF
from kolvir.core.values import Name, Rare, Suggest, Value

Measure = Literal["points", "rank"]


class Prices(Value):
    """A field for each of `POWERS`."""

    pattern: int = Field(default=50, ge=0, le=MOST_POINTS, title="Pattern")
    advanced_pattern: int = Field(default=75, ge=0, le=MOST_POINTS, title="Advanced Pattern")
    logrus: int = Field(default=45, ge=0, le=MOST_POINTS, title="Logrus")
    advanced_logrus: int = Field(default=70, ge=0, le=MOST_POINTS, title="Advanced Logrus")
    trump: int = Field(default=40, ge=0, le=MOST_POINTS, title="Trump")
    advanced_trump: int = Field(default=60, ge=0, le=MOST_POINTS, title="Advanced Trump")
    shape_shifting: int = Field(default=35, ge=0, le=MOST_POINTS, title="Shape Shifting")
    advanced_shape_shifting: int = Field(
        default=65, ge=0, le=MOST_POINTS, title="Advanced Shape Shifting"
    )
    sorcery: int = Field(default=15, ge=0, le=MOST_POINTS, title="Sorcery")
    conjuration: int = Field(default=20, ge=0, le=MOST_POINTS, title="Conjuration")
    power_words: int = Field(default=10, ge=0, le=MOST_POINTS, title="Power Words")

    def of(self, power: str) -> int:
        price: int = getattr(self, power.lower().replace(" ", "_"))
        return price


class QualityPrice(Value):
    name: Annotated[Name, Suggest(tuple(one.name for one in (*OF_ITEMS, *OF_SHADOWS)))] = Field(
        title="Quality"
    )
    cost: int = Field(ge=-MOST_POINTS, le=MOST_POINTS, title="Price")


class Quantities(Value):
    """How many times over the qualities are paid for."""

    named_and_numbered: int = Field(default=2, ge=1, le=100, title="Named and numbered, times")
    horde: int = Field(default=3, ge=1, le=100, title="A horde, times")

    def of(self, quantity: Quantity) -> int:
        return {Quantity.SET: self.named_and_numbered, Quantity.HORDE: self.horde}.get(quantity, 1)


class Ratios(Value):
    """Where each advantage begins: the stronger's conflict points over the weaker's."""

    minimal: float = Field(default=1.1, gt=1, le=100, title="Minimal from")
    definite: float = Field(default=1.25, gt=1, le=100, title="Definite from")
    superior: float = Field(default=1.5, gt=1, le=100, title="Superior from")
    overwhelming: float = Field(default=2, gt=1, le=100, title="Overwhelming from")

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if not self.minimal < self.definite < self.superior < self.overwhelming:
            raise ValueError("Each advantage must begin at a higher ratio than the one before.")
        return self


class Hits(Value):
    """The most Stuff at which a shot still hits. Bad Stuff is minus."""

    human: int = Field(default=-10, ge=-100, le=100, title="Human fire hits at")
    chaos: int = Field(default=-5, ge=-100, le=100, title="Chaos fire hits at")
    amber: int = Field(default=-1, ge=-100, le=100, title="Amber fire hits at")
    ranked: int = Field(default=4, ge=-100, le=100, title="Ranked fire hits at")


_Minutes = Annotated[int, Field(ge=0, le=1_000_000)]


class DeedMinutes(Value):
    """Ours. A field for each of `DEEDS`."""

    shift_shadow: _Minutes = Field(default=480, title="Shift Shadow")
    hellride: _Minutes = Field(default=120, title="Hellride")
    walk_pattern: _Minutes = Field(default=60, title="Walk the Pattern")
    call_pattern: _Minutes = Field(default=10, title="Call up the Pattern")
    summon_logrus: _Minutes = Field(default=5, title="Summon the Logrus")
    logrus_travel: _Minutes = Field(default=60, title="Travel by the Logrus")
    change_shape: _Minutes = Field(default=10, title="Change shape")
    conjure: _Minutes = Field(default=60, title="Conjure")
    draw_trump: _Minutes = Field(default=2880, title="Draw a Trump")
    hang_spell: _Minutes = Field(default=60, title="Hang a spell")
    cast_spell: _Minutes = Field(default=0, title="Cast a spell")
    cast_unhung: _Minutes = Field(default=30, title="Cast a spell that is not hung")
    power_word: _Minutes = Field(default=0, title="Speak a Power Word")


class DeedTiring(Value):
    """Ours. A field for each of `DEEDS`, in minutes on the exertion clock."""

    shift_shadow: _Minutes = Field(default=10, title="Shift Shadow")
    hellride: _Minutes = Field(default=45, title="Hellride")
    walk_pattern: _Minutes = Field(default=120, title="Walk the Pattern")
    call_pattern: _Minutes = Field(default=2, title="Call up the Pattern")
    summon_logrus: _Minutes = Field(default=2, title="Summon the Logrus")
    logrus_travel: _Minutes = Field(default=30, title="Travel by the Logrus")
    change_shape: _Minutes = Field(default=10, title="Change shape")
    conjure: _Minutes = Field(default=10, title="Conjure")
    draw_trump: _Minutes = Field(default=15, title="Draw a Trump")
    hang_spell: _Minutes = Field(default=3, title="Hang a spell")
    cast_spell: _Minutes = Field(default=1, title="Cast a spell")
    cast_unhung: _Minutes = Field(default=5, title="Cast a spell that is not hung")
    power_word: _Minutes = Field(default=1, title="Speak a Power Word")


class Settings(Value):
    measure: Measure = Field(
        default="points",
        title="Fighters are measured by",
        description="Choose once. Where a sheet lacks this measure, the other one is used.",
    )
    budget: int = Field(default=100, ge=0, le=MOST_POINTS, title="Points for a new character")
    chaos: int = Field(default=10, ge=0, le=MOST_POINTS, title="Points back for Chaos level")
    human: int = Field(default=25, ge=0, le=MOST_POINTS, title="Points back for Human level")
    contribution: int = Field(
        default=10, ge=0, le=MOST_POINTS, title="Points back for a contribution"
    )
    prices: Prices = Field(
        default=Prices(),
        title="Prices of powers",
        description="An advanced price includes the basic one.",
    )
    qualities: Annotated[tuple[QualityPrice, ...], Rare()] = Field(
        default=(),
        title="Prices of qualities",
        description="For items and Shadows: change a usual price, or add a quality of your own.",
    )
    quantities: Annotated[Quantities, Rare()] = Field(
        default=Quantities(),
        title="Items and creatures in numbers",
        description="What their cost is multiplied by.",
    )
    ratios: Ratios = Field(
        default=Ratios(),
        title="Ratios of advantage",
        description="The stronger fighter's conflict points divided by the weaker's. "
        "Those are 1 for Human, 2 for Chaos, 4 for Amber, and if ranked the points plus 5.",
    )
    hits: Hits = Field(
        default=Hits(),
        title="Ranged fire",
        description="By the shooter’s Warfare: a shot hits anyone with this much Stuff or less. "
        "Bad Stuff is minus.",
    )
    deed_minutes: Annotated[DeedMinutes, Rare()] = Field(
        default=DeedMinutes(),
        title="Minutes that a power takes",
        description="These figures are Kolvir’s own: the texts give none.",
    )
    deed_tiring: Annotated[DeedTiring, Rare()] = Field(
        default=DeedTiring(),
        title="How much a power tires",
        description="As so many minutes of fighting. These figures are Kolvir’s own too.",
    )
    advanced_time: Annotated[int, Rare()] = Field(
        default=50, ge=1, le=100, title="Percent of the time that an advanced power takes"
    )

    def price_of(self, quality: str) -> int | None:
        """The campaign's own price, or else the usual one, if either exists."""
        known = known_quality(quality)
        for own in reversed(self.qualities):
            if spelling(own.name) == spelling(quality) or (
                known and known_quality(own.name) == known
            ):
                return own.cost
        return known.price if known else None

    def cost(self, attribute: Attribute) -> int:
        """Negative for an attribute that was sold down."""
        back = {Level.AMBER: 0, Level.CHAOS: self.chaos, Level.HUMAN: self.human}
        return attribute.points - back[attribute.level]


SETTINGS = Shelf(SETTINGS_SHELF, Settings)
