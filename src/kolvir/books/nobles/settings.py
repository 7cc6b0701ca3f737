"""The settings of a campaign."""

from typing import Literal

from pydantic import Field

from kolvir.core.facts import Shelf
from kolvir.core.sheets import SETTINGS_SHELF
from kolvir.core.values import Line, Name, Value


class AddedCard(Value):
    name: Name = Field(title="Card")
    meaning: Line = Field(default="", title="What it brings")


class Settings(Value):
    budget: int = Field(
        default=30, ge=0, le=9999, title="Creation points", description="Elders have 50 to 65."
    )
    speech: Literal["words", "numbers"] = Field(
        default="words",
        title="Players declare in",
        description="“I try hard, and quietly”, or “2 Feat Points, 3 levels of Resistance”.",
    )
    open_pools: bool = Field(
        default=False,
        title="Players see their Feat Points",
        description="Otherwise they only feel how tired they are. Fortune's stay hidden.",
    )
    tarot: bool = Field(
        default=False,
        title="Tarot piles",
        description="Each Feat Point is a card, chosen by its player.",
    )
    trumps: tuple[AddedCard, ...] = Field(default=(), title="Trumps added to the deck")
    cards_removed: tuple[Name, ...] = Field(default=(), title="Cards taken out of the deck")

    @property
    def pools_in_numbers(self) -> bool:
        """Whether players know their Feat Points exactly, as they do by counting their cards."""
        return self.open_pools or self.tarot


SETTINGS = Shelf(SETTINGS_SHELF, Settings)
