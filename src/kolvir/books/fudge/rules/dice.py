"""FUDGE dice: rolled by Kolvir, or rolled on the table and typed in."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Annotated

from pydantic import AfterValidator

from kolvir.books.fudge.rules.levels import signed
from kolvir.core.values import Line

FACES = {1: "+", 0: "0", -1: "−"}
DICE = 4
MOST_DICE = 100

WAYS = Counter(sum(faces) for faces in product(FACES, repeat=DICE))
"""How many of the 81 throws of four dice give each total."""
THROWS = WAYS.total()

_SIGNS = str.maketrans("−–—‑＋", "----+")
_TYPED_FACES = {"+": 1, "-": -1, "0": 0, "o": 0, "b": 0, "_": 0}
_NOTATION = re.compile(r"([0-9]{0,3})(?:df|d?f(?:ate|udge)(?:dice)?)((?:[+-]{1,2}[0-9]{1,3})*)")
_FACES = re.compile(r"([-+0ob_]+?)([+-][1-9][0-9]?)?")
_NUMBERED = re.compile(r"(?:(?:[+-]?1|0)[ ,]+){3}(?:[+-]?1|0)")


@dataclass(frozen=True)
class Throw:
    faces: tuple[int, ...]
    modifier: int = 0
    typed: bool = False

    @property
    def total(self) -> int:
        """The sum of the faces, without the modifier."""
        return sum(self.faces)

    def __str__(self) -> str:
        return " ".join(FACES[face] for face in self.faces)

    def noted(self, name: str) -> str:
        return f"{name}: {self} ({signed(self.total)}){', typed in' if self.typed else ''}"


@dataclass(frozen=True)
class DiceRequest:
    """What was typed: dice to roll, or with `faces` dice that have been."""

    count: int = DICE
    modifier: int = 0
    faces: tuple[int, ...] | None = None

    def throw(self, dice: Random) -> Throw:
        if self.faces is not None:
            return Throw(self.faces, self.modifier, typed=True)
        return Throw(tuple(dice.randint(-1, 1) for _ in range(self.count)), self.modifier)


def parse(text: str) -> DiceRequest:
    """Reads `4dF`, `4dFate+1`, `4dF+-1`, or faces such as `++0-`. Nothing at all is `4dF`."""
    plain = text.translate(_SIGNS).casefold().replace("blank", "0").strip()
    if _NUMBERED.fullmatch(plain):
        return DiceRequest(faces=tuple(int(face) for face in re.split("[ ,]+", plain)))
    packed = re.sub(r"[\s,]", "", plain) or "df"
    if found := _NOTATION.fullmatch(packed):
        count = int(found[1] or DICE)
        if not 1 <= count <= MOST_DICE:
            raise ValueError(f"Roll from 1 to {MOST_DICE} dice.")
        terms = re.findall(r"([+-]+)([0-9]+)", found[2])
        return DiceRequest(
            count, sum(int(size) * (-1) ** signs.count("-") for signs, size in terms)
        )
    if found := _FACES.fullmatch(packed):
        faces = tuple(_TYPED_FACES[face] for face in found[1])
        if len(faces) < DICE and len(faces) + text.count("—") == DICE:
            # An iPhone turns two hyphens into one long dash.
            return parse(text.replace("—", "--"))
        if len(faces) != DICE:
            raise ValueError(f"Type four faces, such as ++0-. “{text}” has {len(faces)}.")
        return DiceRequest(DICE, int(found[2] or 0), faces)
    raise ValueError(f"“{text}” is not a roll. Type 4dF, 4dF+1, or four faces such as ++0-.")


def four_dice(text: str) -> str:
    if parse(text).count != DICE:
        raise ValueError("A roll at the table is four dice: 4dF.")
    return text


Dice = Annotated[Line, AfterValidator(four_dice)]


def chance_of_at_least(total: int) -> float:
    return sum(ways for rolled, ways in WAYS.items() if rolled >= total) / THROWS


def percent(chance: float) -> str:
    """Never rounds a possibility to nothing, or a doubt to certainty."""
    if 1e-12 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return "over 99.9%"
    return f"{abs(chance):.1%}".replace(".0%", "%")
