"""What a GM chooses for the whole game."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.books.rgb.rules.powers import STARTER_SPELLS, STARTER_WORDS, Spell, Word
from kolvir.core.values import Rare, Value


class Settings(Value):
    play: Literal["cards", "phones"] = Field(
        default="cards",
        title="Contests are played with",
        description="With cards, the ones in people's hands are the truth. With phones, "
        "players challenge each other here and Kolvir swaps the cards.",
    )
    shadow_minutes: int = Field(default=15, ge=1, le=600, title="Minutes in the Shadow box")
    conjuring_minutes: int = Field(default=10, ge=1, le=600, title="Minutes to conjure")
    drawing_minutes: int = Field(
        default=30,
        ge=1,
        le=600,
        title="Minutes to draw a Trump",
        description="A sketch takes a third.",
    )
    spells: Annotated[tuple[Spell, ...], Rare()] = Field(
        default=STARTER_SPELLS, title="The game's spells"
    )
    words: Annotated[tuple[Word, ...], Rare()] = Field(
        default=STARTER_WORDS, title="The game's Power Words"
    )
