"""The names of the Attributes, and the spends of Feat Points that raise them."""

import re
import string
from typing import Annotated

from pydantic import AfterValidator, Field

from kolvir.base.words import match
from kolvir.core.values import Name, Suggest

ASPECT = "Aspect"
FORTUNE = "Fortune"
PATTERN = "Pattern"
LOGRUS = "Logrus"
TRUMP = "Trump"
CONJURATION = "Conjuration"
SORCERY = "Sorcery"
GLAMOUR = "Glamour"
PILLARS = (PATTERN, LOGRUS, "Broken Pattern", "Frozen Logrus")
WAYS = (TRUMP, CONJURATION, SORCERY, GLAMOUR)
ATTRIBUTES = (ASPECT, FORTUNE, *PILLARS, *WAYS)

ALL_PILLARS = "Pillars"
ALL_WAYS = "Ways"
"""In a list of Feat Points, these stand for the rest of their group."""

FLAWED_PILLARS = {"Broken Pattern": PATTERN, "Frozen Logrus": LOGRUS}
"""Each with the Pillar whose table it uses."""

_OTHER_NAMES = {
    "Trumps": "Trump",
    "Trump Artistry": "Trump",
    "Pillar": ALL_PILLARS,
    "Way": ALL_WAYS,
    "Wizardry": ALL_WAYS,
}

MISSPELT = 80
"""How like a known name another must be, out of 100, to be taken for a misspelling of it."""
TOP_LEVEL = 9
SPENDS = (0, 1, 2, 4, 8)
FATAL_SPEND = 8
SAFE_SPENDS = SPENDS[:-1]


def attribute_name(text: str) -> str:
    """One spelling for each Attribute, a table's own included."""
    known = match(text, [*ATTRIBUTES, ALL_PILLARS, ALL_WAYS, *_OTHER_NAMES])
    if known:
        return _OTHER_NAMES.get(known, known)
    return string.capwords(re.sub(r"[_-]", " ", text)) or text


def unflawed(attribute: str) -> str:
    """The Pattern for a Broken Pattern, the Logrus for a Frozen one, and any other as it is."""
    return FLAWED_PILLARS.get(attribute, attribute)


def legal_spend(points: int) -> int:
    if points not in SPENDS:
        below, above = spend_within(points), [spend for spend in SPENDS if spend > points]
        near = f"{below} or {above[0]}" if above and points > 0 else below
        raise ValueError(
            f"{points} Feat Points cannot be spent: a spend is 0, 1, 2, 4 or 8. Try {near}."
        )
    return points


def spend_within(points: int) -> int:
    """The largest spend that so many points can pay."""
    return max((spend for spend in SPENDS if spend <= points), default=0)


_Spelt = Annotated[Name, AfterValidator(attribute_name)]
Attribute = Annotated[_Spelt, Suggest(ATTRIBUTES)]
PillarName = Annotated[_Spelt, Suggest(PILLARS)]
WayName = Annotated[_Spelt, Suggest(WAYS)]
Spend = Annotated[int, Field(ge=0, le=99), AfterValidator(legal_spend)]
