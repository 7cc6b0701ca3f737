"""Attributes, colour bands and the cards that carry a rating."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from kolvir.base.words import match, unknown
from kolvir.core.values import Value


class Attribute(StrEnum):
    PSYCHE = "psyche"
    STRENGTH = "strength"
    ENDURANCE = "endurance"
    WARFARE = "warfare"


class Suit(NamedTuple):
    name: str
    sign: str


SUITS = {
    Attribute.PSYCHE: Suit("Diamonds", "♦"),
    Attribute.STRENGTH: Suit("Spades", "♠"),
    Attribute.ENDURANCE: Suit("Hearts", "♥"),
    Attribute.WARFARE: Suit("Clubs", "♣"),
}


class Band(StrEnum):
    RED = "red"
    GREEN = "green"
    BLUE = "blue"
    BLACK = "black"
    WHITE = "white"

    @property
    def height(self) -> int:
        """White is 0 and Red is 4."""
        return LOW_TO_HIGH.index(self)

    def moved(self, steps: int) -> "Band":
        """So many bands higher or lower, stopping at Red and at White."""
        return LOW_TO_HIGH[max(0, min(self.height + steps, len(LOW_TO_HIGH) - 1))]


LOW_TO_HIGH = tuple(reversed(Band))
LEVELS = {
    Band.RED: "Amber High",
    Band.GREEN: "Amber Medium",
    Band.BLUE: "Amber Low",
    Band.BLACK: "Chaos",
    Band.WHITE: "Human",
}

Rating = Literal["1", "2", "3", "4", "5", "6", "7", "8", "9", "King", "Joker"]
RATINGS: tuple[Rating, ...] = get_args(Rating)
NUMBERS = RATINGS[:9]
FACES: dict[Rating, tuple[Band, int]] = {"King": (Band.RED, 10), "Joker": (Band.BLUE, 0)}
"""The one band in which each is found, and what it counts as."""
UNDEALT = 5
"""What a card counts as until it has been dealt a rating."""

_TYPED = re.compile(r"([^\W\d_]+)[\s_:,-]*(\S.*)?")
_OTHER_SPELLINGS = {"k": "King", "j": "Joker", "a": "1", "ace": "1"}


class Card(Value):
    band: Band = Field(default=Band.BLUE, title="Band")
    rating: Rating | None = Field(default=None, title="Rating")

    @model_validator(mode="after")
    def _faces_keep_to_their_band(self) -> Self:
        if fault := _misplaced_face(self.band, self.rating):
            raise ValueError(fault)
        return self

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Reads `Green 4`, `green-4`, `Red King`, `Joker` or a bare band. Raises ValueError."""
        typed = _TYPED.fullmatch(text.replace("–", "-").replace("−", "-").strip())
        if not typed:
            raise ValueError(f"“{text}” is not a card. Give a band and a rating, such as Green 4.")
        for face, (home, _) in FACES.items():
            if match(text, [face]):
                return cls(band=home, rating=face)
        colour = match(typed[1], Band)
        if colour is None:
            raise ValueError(unknown(typed[1], "band", [band.title() for band in Band]))
        band, rating = Band(colour), _rating(typed[2], text) if typed[2] else None
        if fault := _misplaced_face(band, rating):
            raise ValueError(fault)
        return cls(band=band, rating=rating)

    @property
    def is_face(self) -> bool:
        return self.rating in FACES

    @property
    def number(self) -> int:
        if self.rating is None:
            return UNDEALT
        return FACES[self.rating][1] if self.rating in FACES else int(self.rating)

    @property
    def rank(self) -> str:
        """What the playing card is called."""
        return "Ace" if self.rating == "1" else self.rating or ""

    def __str__(self) -> str:
        return f"{self.band.title()} {self.rating or ''}".strip()


def lacks_a_rating(cards: Mapping[Attribute, Card]) -> bool:
    return any(card.rating is None for card in cards.values())


def _rating(typed: str, card: str) -> Rating:
    word = typed.lower().removesuffix(".0")
    word = _OTHER_SPELLINGS.get(word, word.title())
    for rating in RATINGS:
        if rating == word:
            return rating
    raise ValueError(
        f"There is no “{card}”. Ratings run from 1 to 9, apart from the Red King and the "
        "Blue Joker."
    )


def _misplaced_face(band: Band, rating: Rating | None) -> str | None:
    if rating not in FACES or FACES[rating][0] is band:
        return None
    return (
        f"There is no {band.title()} {rating}: a {rating} is always {FACES[rating][0].title()}. "
        f"Use {FACES[rating][0].title()} {rating}, or {band.title()} with a rating from 1 to 9."
    )
