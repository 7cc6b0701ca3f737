"""What items, creatures and Shadows are built from. docs/diceless.md names the sources."""

from dataclasses import dataclass
from enum import StrEnum

from kolvir.base.words import fold

_ROW_PRICES = (1, 2, 4)
"""What the first, second and third quality of a row usually cost."""

ITEM_TABLE = {
    "Vitality": ("Animal Vitality", "Double Vitality", "Immense Vitality"),
    "Movement": ("Mobility", "Double Speed", "Engine Speed"),
    "Stamina": ("Double Stamina", "Amber Stamina", "Tireless Stamina"),
    "Combat": ("Combat Training", "Combat Reflexes", "Combat Mastery"),
    "Armour": ("Resistant to Normal Weapons", "Resistant to Firearms", "Invulnerable Armour"),
    "Damage": ("Extra Hard", "Double Damage", "Deadly Damage"),
    "Speech": ("Able to Speak", "Speak and Sing", "Speak in Tongues"),
    "Psychic sense": ("Psychic Sensitivity", "Danger Sensitivity", "Extraordinary Psychic Sense"),
    "Psychic defence": ("Psychic Resistance", "Psychic Neutral", "Psychic Barrier"),
    "Shadow travel": ("Shadow Trail", "Shadow Path", "Shadow Seek"),
    "Shadow moulding": ("Mould Shadow Stuff", "Mould Shadow Creatures", "Mould Shadow Reality"),
    "Healing": ("Self Healing", "Rapid Healing", "Regeneration"),
    "Shape": ("Alternate Form", "Named and Numbered Forms", "Limited Shape Shift"),
    "Spells": ("Rack a Spell", "Rack Named and Numbered Spells", "Rack and Cast Spells"),
}
SHADOW_TABLE = {
    "Kind": ("Personal Shadow", "Shadow of the Realm", "Primal Plane"),
    "Barriers": ("Communication Barrier", "Restricted Access", "Guarded"),
    "Control": ("Control of Contents", "Control of Time Flow", "Control of Destiny"),
}
CONFERRING = {"Confer a Quality": 5, "Confer a Power": 10}
"""For an item that lends what it has to its owner."""

PLAIN_SHADOW = SHADOW_TABLE["Kind"][0]
STACKING = ("Barriers", "Conferring")
"""In any other row, a higher quality includes the lower ones."""

_OTHER_NAMES = {
    "Animal Vitality": ("Chaos Vitality",),
    "Double Vitality": ("Amber Vitality",),
    "Immense Vitality": ("Ranked Vitality",),
    "Mobility": ("Item Mobility",),
    "Double Stamina": ("Chaos Stamina",),
    "Tireless Stamina": ("Ranked Stamina", "Tireless"),
    "Resistant to Normal Weapons": ("Resist Normal Weapons",),
    "Invulnerable Armour": ("Invulnerable to Conventional Weapons", "Impervious Armour"),
    "Danger Sensitivity": ("Danger Sense",),
    "Shadow Seek": ("Seek in Shadow",),
    "Limited Shape Shift": ("Limited Shapeshifting",),
    "Personal Shadow": ("Personal",),
    "Shadow of the Realm": ("Of the Realm",),
    "Primal Plane": ("Primal",),
    "Control of Destiny": ("Control of Shadow Destiny",),
}


class Quantity(StrEnum):
    ONE = "One of a kind"
    SET = "Named and numbered"
    HORDE = "Horde"


@dataclass(frozen=True)
class KnownQuality:
    """A quality as the tables have it."""

    name: str
    row: str
    price: int


def _known_in(table: dict[str, tuple[str, str, str]]) -> list[KnownQuality]:
    return [
        KnownQuality(name, row, price)
        for row, names in table.items()
        for name, price in zip(names, _ROW_PRICES, strict=True)
    ]


def spelling(name: str) -> str:
    """The same for any way of writing one name, British or American."""
    return fold(name.replace("&", "and")).replace("mold", "mould").replace("armor", "armour")


OF_ITEMS = (
    *_known_in(ITEM_TABLE),
    *(KnownQuality(n, "Conferring", p) for n, p in CONFERRING.items()),
)
OF_SHADOWS = tuple(_known_in(SHADOW_TABLE))
_BY_SPELLING = {
    spelling(name): one
    for one in (*OF_ITEMS, *OF_SHADOWS)
    for name in (one.name, *_OTHER_NAMES.get(one.name, ()))
}
_QUANTITIES = {spelling(one): one for one in Quantity} | {"unique": Quantity.ONE}


def known_quality(name: str) -> KnownQuality | None:
    return _BY_SPELLING.get(spelling(name))


def known_quantity(name: str) -> Quantity | None:
    return _QUANTITIES.get(spelling(name))
