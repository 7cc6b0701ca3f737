"""What a place does to those in it: its Resistances, its Pillars, and whether Fortune holds."""

from typing import Literal

from pydantic import Field

from kolvir.base.words import fold
from kolvir.books.nobles.rules.attributes import LOGRUS, PATTERN, Attribute, PillarName, unflawed
from kolvir.core.values import Line, Value

Realm = Literal["Shadow", "near Amber", "a Shadow of Order", "a Shadow of Chaos", "Amber", "Chaos"]

RESISTANCES: dict[Realm, dict[str, int]] = {
    "Amber": {PATTERN: 10, LOGRUS: 20, "Trump": 0, "Conjuration": 0},
    "near Amber": {PATTERN: 0, LOGRUS: 5},
    "a Shadow of Order": {LOGRUS: 5},
    "a Shadow of Chaos": {PATTERN: 5},
    "Chaos": {PATTERN: 5},
}
DEEDS_RESISTED: dict[Realm, dict[str, int]] = {
    "Amber": {"Technology": 9, "Marching on Amber": 2},
    "near Amber": {"Marching on Amber": 2},
}
DEEDS_ASKED_AS = {
    "Technology": "technology, gun, gunpowder, firearm, rifle, pistol, revolver, cannon, "
    "bullet, grenade, bomb, explosive, dynamite, engine, motor, computer, radio, phone, laser",
    "Marching on Amber": "march Amber, attack Amber, storm Amber, assault Amber, "
    "march Kolvir, invade, invasion, besiege, siege",
}
"""The words, or the name of a Gift, from which an action is taken to be one of these."""


class LocalResistance(Value):
    level: int = Field(default=0, ge=0, le=99, title="Resistance")
    attribute: Attribute | None = Field(
        default=None, title="Against", description="Empty for anything."
    )
    why: Line = Field(default="", title="Because of")


class Ground(Value):
    realm: Realm = Field(
        default="Shadow", title="It is", description="Fortune fails in Amber and Chaos."
    )
    pillars: tuple[PillarName, ...] = Field(
        default=(), title="Pillars here", description="A week beside one restores a point of it."
    )
    power_source: bool = Field(
        default=False, title="A Power Source", description="Wizards regain a point a week."
    )
    resistances: tuple[LocalResistance, ...] = Field(default=(), title="Resistances of its own")

    @property
    def fortune_holds(self) -> bool:
        return self.realm not in ("Amber", "Chaos") and not self.pillars

    def resistance_to(self, attribute: str) -> int:
        return RESISTANCES.get(self.realm, {}).get(unflawed(attribute), 0)


_AMBER = Ground(realm="Amber", pillars=(PATTERN,), power_source=True)
_CHAOS = Ground(realm="Chaos", pillars=(LOGRUS,), power_source=True)
_FAMOUS = {
    "Amber": _AMBER,
    "Castle Amber": _AMBER,
    "Rebma": _AMBER,
    "Tir-na Nog'th": _AMBER,
    "Arden": Ground(realm="near Amber"),
    "Forest of Arden": Ground(realm="near Amber"),
    "Chaos": _CHAOS,
    "Courts of Chaos": _CHAOS,
}


def usual_ground(place_name: str) -> Ground:
    """What a place is taken to be until the GM describes it."""
    name = fold(place_name).removeprefix("the")
    return next((ground for known, ground in _FAMOUS.items() if fold(known) == name), Ground())
