"""A campaign's settings."""

from typing import Literal, get_args

from pydantic import Field

from kolvir.books.fudge.sheet import CharacterPoints, PenalisedStunt
from kolvir.core.facts import Shelf
from kolvir.core.sheets import SETTINGS_SHELF
from kolvir.core.values import Value

Stunt = Literal[PenalisedStunt, "fortify", "study"]
Answerer = Literal["the player", "the player, then the GM", "the GM"]


class Settings(Value):
    budget: CharacterPoints = Field(default=35, title="Points for a new character")
    barter: bool = Field(
        default=True,
        title="Barter at initiative",
        description="Without it, each extra plus becomes one more die to roll.",
    )
    stunts: tuple[Stunt, ...] = Field(default=get_args(Stunt), title="Stunts in use")
    answered_by: Answerer = Field(
        default="the player",
        title="Who chooses a player’s defence",
        description="“Then the GM” shows you each result first. With no phones, “The GM” is "
        "quickest: the defence and the wound are in the attack’s draft.",
    )
    own_dice: bool = Field(
        default=True, title="Players may type their own dice", description="The GM always may."
    )
    open_wounds: bool = Field(
        default=False,
        title="Tell everyone how bad each wound is",
        description="Otherwise onlookers learn only of a hit, a miss or a fall.",
    )


SETTINGS = Shelf(SETTINGS_SHELF, Settings)
