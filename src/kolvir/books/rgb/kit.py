"""Everything that a live game needs on paper."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kolvir.books.rgb import pages
from kolvir.books.rgb.cards import LEVELS, SUITS, Attribute, Band, Card
from kolvir.books.rgb.checks import check_cast
from kolvir.books.rgb.sheet import Character, Settings
from kolvir.books.rgb.wounds import HEALING_MINUTES, Track
from kolvir.core import blocks
from kolvir.core.blocks import Block, Cards, Grid, Mark, Paper, Points, Text
from kolvir.reading.words import counted, listed, plain

INKS = {
    Band.RED: "#b3261e",
    Band.GREEN: "#1b6e36",
    Band.BLUE: "#1f4fa8",
    Band.BLACK: "#1a1a1a",
    Band.WHITE: "#ffffff",
}
JOKERS_IN_A_DECK = 2


def whole_kit(sheets: Sequence[Character], settings: Settings) -> list[Paper]:
    cast = sorted(sheets, key=lambda sheet: plain(sheet.name))
    return [
        roster(cast),
        decks(cast),
        rules_summary(),
        badges(cast),
        attribute_cards(cast),
        *power_cards(cast, settings),
        *(packet(sheet, settings) for sheet in cast),
    ]


def rules_summary() -> Paper:
    return Paper("The rules on one page", list(pages.summary()), "The RGB System", dense=True)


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
            f"{attribute.title()} · {SUITS[attribute][0]}",
            corner=f"{_index(card)} {SUITS[attribute][1]}".strip(),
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
            lines=[spell.effect],
        )
        for sheet in cast
        for spell in sheet.known_spells(settings)
    ]
    words = [
        blocks.Card(
            word.name,
            f"Power Word of {sheet.name}",
            corner=f"+1 {SUITS[word.attribute][1]}" if word.attribute else "",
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


def decks(cast: Sequence[Character]) -> Paper:
    """Which playing cards to pull, for a game that uses real ones."""
    advice = (
        "The colour of a card's back is its band, and its suit is the attribute. An Ace is a 1. "
        "Write its suit on each Joker."
    )
    tables = [table for band in Band if (table := _deck(cast, band))]
    return Paper("Playing cards to pull", [Text(advice), *tables])


def decks_needed(cast: Sequence[Character], band: Band) -> int:
    wanted = Counter(
        (attribute, card.rating)
        for sheet in cast
        for attribute, card in sheet.cards.items()
        if card.band is band and card.rating
    )
    jokers = sum(number for (_, rating), number in wanted.items() if rating == "Joker")
    others = [number for (_, rating), number in wanted.items() if rating != "Joker"]
    return max(-(-jokers // JOKERS_IN_A_DECK), *others, 0)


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
        f"One wound on each track heals every {minutes} minutes. Note the time of each.",
        "Find a GM before you kill anyone, take an item, or leave for Shadow.",
    )
    log = Grid(("Wound taken at", "Physical or mental", "Heals at"), [("", "", "")] * 6, "Healing")
    parts: list[Block] = [Points(contents, "In this packet"), Points(reminders, "Remember"), log]
    for_whom = f"Player's packet, for {sheet.player}" if sheet.player else "Player's packet"
    return Paper(sheet.name, parts, for_whom)


def roster(cast: Sequence[Character]) -> Paper:
    cards = [
        (
            f"{sheet.name} ({sheet.player})" if sheet.player else sheet.name,
            sheet.code,
            *map(str, sheet.cards.values()),
            "/".join(str(sheet.hit_points(track)) for track in Track),
        )
        for sheet in cast
    ]
    headers = ("Character", "Badge", *map(pages.attribute_label, Attribute), "Hit points")
    means = [
        (s.name, ", ".join(s.skills), ", ".join(s.powers), "; ".join(map(str, s.items)))
        for s in cast
    ]
    parts: list[Block] = [
        Grid(headers, cards, "Cards as dealt", "Hit points are physical, then mental."),
        Grid(("Character", "Skills", "Powers", "Items"), means, "Skills, powers and items"),
    ]
    if problems := [problem.message for problem in check_cast(cast)]:
        parts.append(Points(problems, "Check before the game"))
    return Paper("The GMs' roster", parts, "For the GMs' eyes only")


def _deck(cast: Sequence[Character], band: Band) -> Grid | None:
    rows = []
    for attribute in Attribute:
        held = [sheet.card(attribute) for sheet in cast]
        cards = sorted((c for c in held if c.band is band and c.rating), key=lambda c: c.number)
        pulls = [_rank(c) + (f" ×{n}" if n > 1 else "") for c, n in Counter(cards).items()]
        if pulls:
            suit = f"{' '.join(SUITS[attribute])} ({attribute.title()})"
            rows.append((suit, ", ".join(pulls), str(len(cards))))
    title = f"{band.title()} backs: {counted(decks_needed(cast, band), 'deck')}"
    return Grid(("Suit", "Pull", "Cards"), rows, title) if rows else None


def _mark(attribute: Attribute, card: Card) -> Mark:
    return Mark(attribute.title(), card.band.title(), INKS[card.band])


def _rank(card: Card) -> str:
    return "Ace" if card.rating == "1" else card.rating or ""


def _index(card: Card) -> str:
    return "K" if card.rating == "King" else card.rating or ""


def _playing_card(attribute: Attribute, card: Card) -> str:
    if card.rating is None:
        return "with a rating still to be dealt"
    of = "marked" if card.rating == "Joker" else "of"
    return f"the {_rank(card)} {of} {SUITS[attribute][0]} with a {card.band} back"


def _reminder(card: Card) -> str:
    if card.rating == "King":
        return "Unwounded, beats any one opponent. Never swapped."
    if card.rating == "Joker":
        return "Counts as 0. Never swapped."
    return "Swap it after a contest won or lost within its band."
