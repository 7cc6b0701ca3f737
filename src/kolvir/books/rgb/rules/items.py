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
_ORDERS = (
    re.compile(rf"(?P<attribute>[^\W\d_]+):? *{_AMOUNT}(?: rating)?", re.IGNORECASE),
    re.compile(rf"{_AMOUNT} *(?:to |in |of )?(?P<attribute>[^\W\d_]+)", re.IGNORECASE),
)


@dataclass(frozen=True)
class Boost:
    attribute: Attribute
    size: int
    bands: bool = False
    """The size is in bands, not in rating."""

    def __str__(self) -> str:
        unit = (" band" if abs(self.size) == 1 else " bands") if self.bands else ""
        return f"{self.attribute.title()} {self.size:+}{unit}"


@lru_cache(maxsize=1024)
def boosts(effect: str) -> tuple[Boost, ...]:
    """Reads `Warfare +2, Endurance +1 band`. Raises ValueError."""
    parts = (part.strip() for part in re.split(r"[,;]| and ", effect))
    return tuple(_boost(part) for part in parts if part)


def _boost(text: str) -> Boost:
    typed = next(filter(None, (order.fullmatch(text) for order in _ORDERS)), None)
    if not typed:
        raise ValueError(
            f"“{text}” is not a bonus. Write it like “Warfare +2” or “Endurance +1 band”, "
            "or leave it out for an item that has none."
        )
    attribute = match(typed["attribute"], Attribute)
    if attribute is None:
        raise ValueError(unknown(typed["attribute"], "attribute", [a.title() for a in Attribute]))
    size = int(typed["size"]) if typed["sign"] in ("", "+") else -int(typed["size"])
    return Boost(Attribute(attribute), size, bool(typed["bands"]))


def is_bonus(text: str) -> bool:
    """Is a bonus and nothing else, with no item's name before it."""
    typed = next(filter(None, (order.fullmatch(text) for order in _ORDERS)), None)
    return bool(typed and match(typed["attribute"], Attribute))


def tidy(effect: str) -> str:
    return ", ".join(str(boost) for boost in boosts(effect))


Effect = Annotated[Line, AfterValidator(tidy)]
EFFECT_HINT = "Such as “Warfare +2” or “Endurance +1 band”. Leave it empty for no bonus."


class Item(Value):
    name: Name = Field(title="Item or creature")
    effect: Effect = Field(default="", title="Bonus", description=EFFECT_HINT)

    def __str__(self) -> str:
        return f"{self.name} ({self.effect})" if self.effect else self.name
