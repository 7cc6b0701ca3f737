"""A live game on paper: what the players wear and hold, and the whole kit in order."""

from collections.abc import Iterator, Sequence

from kolvir.base.words import counted, listed, plain
from kolvir.books.rgb.papers import gm_papers
from kolvir.books.rgb.reference import one_page_rules
from kolvir.books.rgb.rules.cards import LEVELS, SUITS, Attribute, Band, Card
from kolvir.books.rgb.rules.wounds import HEALING_MINUTES
from kolvir.books.rgb.settings import Settings
from kolvir.books.rgb.sheet import Character
from kolvir.core import blocks
from kolvir.core.blocks import Block, Cards, Grid, Mark, Paper, Points

INKS = {
    Band.RED: "#b3261e",
    Band.GREEN: "#1b6e36",
    Band.BLUE: "#1f4fa8",
    Band.BLACK: "#1a1a1a",
    Band.WHITE: "#ffffff",
}
BLANK_CARDS = 9
"""One page of them."""


def whole_kit(sheets: Sequence[Character], settings: Settings) -> list[Paper]:
    cast = sorted(sheets, key=lambda sheet: plain(sheet.name))
    return [
        gm_papers.setting_up(cast, settings),
        gm_papers.roster(cast),
        gm_papers.decks(cast),
        gm_papers.logs(),
        rules_summary(),
        badges(cast),
        attribute_cards(cast),
        *power_cards(cast, settings),
        blank_cards(),
        *(packet(sheet, settings) for sheet in cast),
    ]


def rules_summary() -> Paper:
    return Paper("The rules on one page", list(one_page_rules()), "The RGB System", dense=True)


def badges(cast: Sequence[Character]) -> Paper:
    cards = [
        blocks.Card(
            sheet.name,
            corner=sheet.code,
            marks=[_mark(attribute, card) for attribute, card in sheet.cards.items()],
        )
        for sheet in cast
    ]
    return Paper("Badges", [Cards(cards, size="badge")])


def attribute_cards(cast: Sequence[Character]) -> Paper:
    """They bear no name, since they change hands. Each character's four are printed together."""
    cards = [
        blocks.Card(
            str(card),
            f"{attribute.title()} · {SUITS[attribute].name}",
            corner=f"{_corner_rank(card)} {SUITS[attribute].sign}".strip(),
            marks=[_mark(attribute, card)],
            lines=[LEVELS[card.band], _reminder(card)],
        )
        for sheet in cast
        for attribute, card in sheet.cards.items()
    ]
    return Paper("Attribute cards", [Cards(cards)], "Four to a character, in the roster's order")


def power_cards(cast: Sequence[Character], settings: Settings) -> Iterator[Paper]:
    """Items, spells and Power Words, each with its owner's name."""
    items = [
        blocks.Card(
            item.name,
            f"Item of {sheet.name}",
            lines=[
                item.effect or "No bonus.",
                "Only its owner can use it. If taken, it goes to a GM.",
            ],
        )
        for sheet in cast
        for item in sheet.items
    ]
    spells = [
        blocks.Card(
            spell.name,
            f"Spell of {sheet.name}",
            corner=counted(spell.rounds, "round"),
            lines=[spell.does],
        )
        for sheet in cast
        for spell in sheet.known_spells(settings)
    ]
    words = [
        blocks.Card(
            word.name,
            f"Power Word of {sheet.name}",
            corner=f"+1 {SUITS[word.attribute].sign}" if word.attribute else "",
            lines=[word.does, "It works once on each opponent. Note their names on the back."],
        )
        for sheet in cast
        for word in sheet.known_words(settings)
    ]
    for title, cards in (
        ("Item cards", items),
        ("Spell cards", spells),
        ("Power Word cards", words),
    ):
        if cards:
            yield Paper(title, [Cards(cards)])


def blank_cards() -> Paper:
    """For what is conjured or found during the game."""
    lines = [f"{label}: ____________" for label in ("What", "Owner", "Bonus", "Only in")]
    return Paper("Blank item cards", [Cards([blocks.Card("Item", lines=lines)] * BLANK_CARDS)])


def packet(sheet: Character, settings: Settings) -> Paper:
    """The cover of one player's envelope. The printer puts their sheet behind it."""
    contents = [
        f"Your badge, with the code {sheet.code}. Wear it where all can read it.",
        *(f"{a.title()}: {card}, {_playing_card(a, card)}." for a, card in sheet.cards.items()),
    ]
    for kind, things in (
        ("item card", sheet.items),
        ("spell card", sheet.known_spells(settings)),
        ("Power Word card", sheet.known_words(settings)),
    ):
        if things:
            contents.append(f"{counted(len(things), kind)}: {listed(t.name for t in things)}.")
    contents.append("Your character sheet, and the rules on one page.")
    minutes = HEALING_MINUTES[sheet.endurance.band]
    reminders = (
        "Keep your cards hidden until a contest calls for one. When you swap, keep the new card.",
        "Mark wounds on your sheet. One costs 5 from every rating, and two cost a band instead.",
        f"One wound on each track heals every {minutes} minutes. Note the times below.",
        "Find a GM before you kill anyone, take an item, or leave for Shadow.",
    )
    log = Grid(("Wound taken at", "Physical or mental", "Heals at"), [("", "", "")] * 6, "Healing")
    page: list[Block] = [Points(contents, "In this packet"), Points(reminders, "Remember"), log]
    for_whom = f"Player's packet, for {sheet.player}" if sheet.player else "Player's packet"
    return Paper(sheet.name, page, for_whom)


def _mark(attribute: Attribute, card: Card) -> Mark:
    return Mark(attribute.title(), card.band.title(), INKS[card.band])


def _corner_rank(card: Card) -> str:
    return "K" if card.rating == "King" else card.rating or ""


def _playing_card(attribute: Attribute, card: Card) -> str:
    if card.rating is None:
        return "with a rating still to be dealt"
    of = "marked" if card.rating == "Joker" else "of"
    return f"the {card.rank} {of} {SUITS[attribute].name} with a {card.band} back"


def _reminder(card: Card) -> str:
    if card.rating == "King":
        return "Unwounded, beats any one opponent. Never swapped."
    if card.rating == "Joker":
        return "Counts as 0. Never swapped."
    return "Swap it after a contest won or lost within its band."
