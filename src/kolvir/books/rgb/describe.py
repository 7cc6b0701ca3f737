"""A character's sheet, as things to read."""

from collections.abc import Iterator, Mapping

from kolvir.books.rgb.rules.cards import SUITS, Attribute, Card
from kolvir.books.rgb.rules.powers import POWER_CARDS, USES, Power, Spell, Word
from kolvir.books.rgb.rules.wounds import HEALING_MINUTES, Track, Wounds
from kolvir.books.rgb.settings import Settings
from kolvir.books.rgb.sheet import Character
from kolvir.core import blocks
from kolvir.core.blocks import Block, Boxes, Figures, Grid, Text

ATTRIBUTE_CHIPS = {a: f"{SUITS[a].sign} {a.title()}" for a in Attribute}


def attribute_label(attribute: Attribute) -> str:
    return f"{attribute.title()} {SUITS[attribute].sign}"


def card_figures(cards: Mapping[Attribute, Card], title: str) -> Figures:
    return Figures([(attribute_label(a), str(card)) for a, card in cards.items()], title)


def describe(sheet: Character, settings: Settings) -> Iterator[Block]:
    # The first figures go on the character's card, where the cards as dealt would soon mislead.
    yield Figures([("Kind", sheet.kind.value), ("Badge code", sheet.code)])
    yield card_figures(sheet.cards, "As dealt")
    points = ", ".join(f"{sheet.hit_points(track)} {track}" for track in Track)
    heals = f"a wound in {HEALING_MINUTES[sheet.endurance.band]} minutes"
    yield Figures([("Hit points", points), ("Heals", heals)])
    if sheet.wounds.worst:
        yield Text(f"Starts with {sheet.wounds}.", "Wounds")
    if sheet.skills:
        yield Text(", ".join(sheet.skills), "Skills")
    if sheet.powers:
        yield powers_table(sheet.powers)
    if sheet.items:
        rows = [(item.name, item.effect or "None") for item in sheet.items]
        yield Grid(("Item", "Bonus"), rows, "Items and creatures")
    if sheet.trumps:
        yield Text(", ".join(sheet.trumps), "Trumps held")
    if spells := sheet.known_spells(settings):
        yield spells_table(spells)
    if words := sheet.known_words(settings):
        yield power_words_table(words)


def wound_boxes(sheet: Character, wounds: Wounds) -> Boxes:
    tracks = [
        blocks.Track(track.title(), sheet.hit_points(track), wounds.on(track)) for track in Track
    ]
    return Boxes(tracks, "Wounds")


def powers_table(powers: tuple[Power, ...], note: str = "") -> Grid:
    rows = [(f"{power} ({POWER_CARDS[power]})", USES[power]) for power in powers]
    return Grid(("Power", "What it does"), rows, "Powers", note)


def spells_table(spells: tuple[Spell, ...]) -> Grid:
    rows = [(spell.name, str(spell.rounds), spell.does) for spell in spells]
    return Grid(("Spell", "Rounds", "What it does"), rows, "Spells")


def power_words_table(words: tuple[Word, ...]) -> Grid:
    return Grid(("Word", "What it does"), [(w.name, w.does) for w in words], "Power Words")
