"""Artefacts and creatures, and what they add to a card."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from kolvir.base.words import match, unknown
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.core.values import Line, Name, Value

_AMOUNT = r"(?P<sign>[+−–-]?) *(?P<size>\d{1,2}) *(?P<bands>(?:colou?r )?bands?)?"
_ATTRIBUTE_FIRST = re.compile(rf"(?P<attribute>[^\W\d_]+):? *{_AMOUNT}(?: rating)?", re.IGNORECASE)
_AMOUNT_FIRST = re.compile(rf"{_AMOUNT} *(?:to |in |of )?(?P<attribute>[^\W\d_]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Bonus:
    attribute: Attribute
    size: int
    bands: bool = False
    """The size is in bands, not in rating."""

    def __str__(self) -> str:
        unit = (" band" if abs(self.size) == 1 else " bands") if self.bands else ""
        return f"{self.attribute.title()} {self.size:+}{unit}"


@lru_cache(maxsize=1024)
def read_bonuses(effect: str) -> tuple[Bonus, ...]:
    """Reads `Warfare +2, Endurance +1 band`. Raises ValueError."""
    parts = (part.strip() for part in re.split(r"[,;]| and ", effect))
    return tuple(_read_bonus(part) for part in parts if part)


def _match(text: str) -> re.Match[str] | None:
    return _ATTRIBUTE_FIRST.fullmatch(text) or _AMOUNT_FIRST.fullmatch(text)


def _read_bonus(text: str) -> Bonus:
    typed = _match(text)
    if not typed:
        raise ValueError(
            f"“{text}” is not a bonus. Write it like “Warfare +2” or “Endurance +1 band”, "
            "or leave it out for an item that has none."
        )
    attribute = match(typed["attribute"], Attribute)
    if attribute is None:
        raise ValueError(unknown(typed["attribute"], "attribute", [a.title() for a in Attribute]))
    size = int(typed["size"]) if typed["sign"] in ("", "+") else -int(typed["size"])
    return Bonus(Attribute(attribute), size, bool(typed["bands"]))


def is_bonus(text: str) -> bool:
    """Whether it is a bonus and nothing else, with no item's name before it."""
    typed = _match(text)
    return bool(typed and match(typed["attribute"], Attribute))


def respelt(effect: str) -> str:
    """The same bonuses in their usual spelling. Raises ValueError."""
    return ", ".join(str(bonus) for bonus in read_bonuses(effect))


Effect = Annotated[Line, AfterValidator(respelt)]
EFFECT_HINT = "Such as “Warfare +2” or “Endurance +1 band”. Leave it empty for no bonus."


class Item(Value):
    name: Name = Field(title="Item or creature")
    effect: Effect = Field(default="", title="Bonus", description=EFFECT_HINT)

    def __str__(self) -> str:
        return f"{self.name} ({self.effect})" if self.effect else self.name
