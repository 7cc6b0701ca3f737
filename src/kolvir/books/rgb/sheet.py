"""A character as written before the game."""

import hashlib
from typing import Annotated

from pydantic import Field, StringConstraints

from kolvir.base.words import plain
from kolvir.books.rgb.rules.cards import Attribute, Band, Card
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.powers import Power, Spell, Word
from kolvir.books.rgb.rules.wounds import HIT_POINTS, Kind, Track, Wounds
from kolvir.books.rgb.settings import Settings
from kolvir.core.sheets import Sheet
from kolvir.core.values import Name, Rare

FULL_DECK = "everyone"
CODE_LIMIT = 8
CODE_LENGTH = 4
CODE_SIGNS = "ACDEFGHJKMNPRTUVWXY34679"
"""No two of these are mistaken for each other on a badge across a dim room."""

_USUAL = Card(band=Band.BLUE, rating="5")
_OWN_LIST = "Leave this empty to use the game's list."


class Character(Sheet):
    kind: Kind = Field(default=Kind.AMBERITE, title="Kind", description="This sets the hit points.")
    psyche: Card = Field(default=_USUAL, title="Psyche ♦")
    strength: Card = Field(default=_USUAL, title="Strength ♠")
    endurance: Card = Field(default=_USUAL, title="Endurance ♥")
    warfare: Card = Field(default=_USUAL, title="Warfare ♣")
    skills: tuple[Name, ...] = Field(
        default=(), title="Skills", description="Broad ones, such as Hunting."
    )
    powers: tuple[Power, ...] = Field(default=(), title="Powers")
    items: tuple[Item, ...] = Field(default=(), title="Items and creatures")
    trumps: tuple[Name, ...] = Field(
        default=(),
        title="Trumps held",
        description="The name on each, or “everyone” for a full deck. Empty for the usual deck.",
    )
    spells: tuple[Spell, ...] = Field(default=(), title="Own spells", description=_OWN_LIST)
    words: tuple[Word, ...] = Field(default=(), title="Own Power Words", description=_OWN_LIST)
    wounds: Annotated[Wounds, Rare()] = Field(default=Wounds(), title="Wounds at the start")
    badge: Annotated[
        Annotated[str, StringConstraints(strip_whitespace=True, max_length=CODE_LIMIT)], Rare()
    ] = Field(
        default="", title="Badge code", description="Leave it empty for one made from the name."
    )

    def card(self, attribute: Attribute) -> Card:
        card: Card = getattr(self, attribute)
        return card

    @property
    def cards(self) -> dict[Attribute, Card]:
        return {attribute: self.card(attribute) for attribute in Attribute}

    @property
    def code(self) -> str:
        """Comes from the name alone, so badges printed from a file match those at the table."""
        digest = hashlib.sha256(plain(self.name).encode()).digest()[:CODE_LENGTH]
        return self.badge.upper() or "".join(CODE_SIGNS[b % len(CODE_SIGNS)] for b in digest)

    def has(self, power: Power) -> bool:
        included = power is Power.TRUMP and Power.ADVANCED_TRUMP in self.powers
        return included or power in self.powers

    def hit_points(self, track: Track) -> int:
        extra = track is Track.PHYSICAL and self.has(Power.SHAPE_SHIFTING)
        return HIT_POINTS[self.kind] + extra

    def known_spells(self, settings: Settings) -> tuple[Spell, ...]:
        return (self.spells or settings.spells) if self.has(Power.SORCERY) else ()

    def known_words(self, settings: Settings) -> tuple[Word, ...]:
        return (self.words or settings.words) if self.has(Power.POWER_WORDS) else ()
