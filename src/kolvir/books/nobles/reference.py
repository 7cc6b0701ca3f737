"""The open rules as tables, for the GM's screen and the search box."""

from kolvir.base.words import capitalised
from kolvir.books.nobles.rules import gifts, realms, wounds
from kolvir.books.nobles.rules.actions import COOPERATION
from kolvir.books.nobles.rules.scales import SCALES
from kolvir.books.nobles.rules.tarot import deck
from kolvir.books.nobles.settings import Settings
from kolvir.core.blocks import Block, Grid, Points
from kolvir.core.time import span

_ACTIONS = (
    "An Attribute's levels are split between the Difficulty, any Resistance, Resistance that you "
    "impose on others, and speed. Each level of speed halves the time.",
    "Spend 0, 1, 2, 4 or 8 Feat Points to add as many levels. Spending 8 deals a Fatal Wound. "
    "Points spent on a failure are gone.",
    "Aspect matches no Difficulty above its level + 2.",
    "A Gift works at its own level. Feat Points add to its Penetration, Resistance or speed.",
    "In a confrontation the higher total wins. A spend can last a whole fight, and be topped up.",
    "Fortune is a Resistance to harm, and what gets past it is the attack. It fails in Amber, in "
    "Chaos and beside a Pillar. It meets any Pillar, Way or Gift that is turned on the unwilling.",
    "A Way takes its time, in a fight too. Only a hung spell or a thing already made is quick, and "
    "it works at its own level as a Gift.",
    "An effect above its maker's own level ends with the scene, unless it is paid for again.",
)
_CREATION = (
    "A level costs 3 points, or 1 in any Way but the highest.",
    "A Prince has Aspect 2 and Fortune 5 at most.",
    "Aspect, Fortune, the Pillars together and the Ways together have 5 Feat Points each. "
    "More cost 1 each, up to 10 in a pool.",
    "A Focus holds a free Feat Point for every 3 points in it. A Limitation grants 1 to 3.",
    "Serving a Code restores a Fortune Feat Point, and breaking one costs a point.",
    "An Experience Point is one Fortune Feat Point for one use. Four make a creation point.",
)
_RECOVERY = (
    ("Aspect", "A night's sleep, once in a day"),
    ("A Pillar", "A week beside it, without Fortune"),
    ("A Way", "A month of study, or a week by a Power Source"),
    ("Fortune", "Serving a Code, or the GM's word"),
)


def reference(settings: Settings) -> list[Block]:
    blocks: list[Block] = [
        Points(_ACTIONS, "Actions"),
        *(_scale(name) for name in SCALES),
        _resistances(),
        Grid(
            ("People", "Levels added"),
            [(f"{least} or more", f"+{bonus}") for least, bonus in reversed(COOPERATION)],
            "Cooperation",
            "Each helper must match the leader's total. At +8 something goes wrong.",
        ),
        Grid(
            ("Level", "Like", "Wound"),
            [(level, like, (wound or "none").title()) for _, level, like, wound in wounds.WEAPONS],
            "Weapons",
        ),
        Grid(
            ("Aspect", "Light", "Heavy", "Fatal"),
            [(str(aspect), *map(str, boxes)) for aspect, boxes in wounds.HEALTH.items()],
            "Health Levels",
            "While a heavier box is free, a lighter wound is a scratch. One with no box kills.",
        ),
        Grid(("One Feat Point of", "Takes"), _RECOVERY, "Recovery"),
        _modifiers(),
        Points(_CREATION, "Characters"),
    ]
    if settings.tarot:
        blocks.append(Grid(("Card", "Brings"), list(deck(settings).items()), "Tarot"))
    return blocks


def _scale(name: str) -> Grid:
    rows = [
        (
            str(row.level),
            row.name,
            f"{row.summary} Takes {span(row.minutes)}." if row.minutes else row.summary,
        )
        for row in SCALES[name]
    ]
    return Grid(("Difficulty", "Effect", "In short"), rows, name)


def _resistances() -> Grid:
    rows = [
        (capitalised(realm), what, str(level))
        for table in (realms.RESISTANCES, realms.DEEDS_RESISTED)
        for realm, levels in table.items()
        for what, level in levels.items()
    ]
    return Grid(("Where", "Against", "Resistance"), rows, "Resistances of places")


def _modifiers() -> Grid:
    rows = [
        (word.capitalize(), gifts.MEANING[word], f"{n:+}") for word, n in gifts.MODIFIERS.items()
    ]
    return Grid(
        ("Modifier", "Meaning", "Cost"),
        [*rows, ("Rare", "few others have it", f"{gifts.RARITY:+}")],
        "The price of a Gift",
        "Start from its level, Penetration, Resistance and speed. The least is 1. "
        "Then double it if it affects several Powers, or treble it for all.",
    )
