"""The GMs' own papers: how to set up, who is who, which cards to pull, and the desk's logs."""

from collections import Counter
from collections.abc import Sequence

from kolvir.base.words import counted
from kolvir.books.rgb import describe
from kolvir.books.rgb.check import check_cast
from kolvir.books.rgb.rules.cards import SUITS, Attribute, Band, lacks_a_rating
from kolvir.books.rgb.rules.wounds import Track
from kolvir.books.rgb.settings import Settings
from kolvir.books.rgb.sheet import Character
from kolvir.core.blocks import Block, Grid, Paper, Points, Text

JOKERS_IN_A_DECK = 2
LOGS = (
    ("The Shadow box", ("Who travels together", "Where they are bound", "Went in", "Call out"), 6),
    ("Powers that take time", ("Who is at it", "What they are doing", "Began", "Done"), 4),
    ("Items handed in", ("The item", "Its owner", "Taken by", "Where it is, or destroyed"), 4),
    ("The dead and the insane", ("Who has fallen", "At whose hand", "Dead or insane", "When"), 2),
)
"""Each with its title, its headings and how many empty rows it has."""


def setting_up(cast: Sequence[Character], settings: Settings) -> Paper:
    copies = counted(len(cast), "copy", "copies")
    before = [
        f"Make {copies} of “The rules on one page”, one for each packet.",
        "Cut out the badges and the cards. For attributes, use either the printed cards, which "
        "come four to a character in the roster's order, or real ones from “Playing cards to "
        "pull”.",
        "Fill an envelope for each character. Their packet's first page lists what goes in it.",
        "Mark off a corner as the Shadow box, and choose a place where a GM can always be found.",
        "Keep the roster, the GM's screen, the blank cards and the desk's logs there, with a clock "
        "and pencils.",
    ]
    if undealt := sum(lacks_a_rating(sheet.cards) for sheet in cast):
        before.insert(0, f"Deal the ratings and print again: {undealt} of the cast have none yet.")
    during = (
        ("A dispute", "Have both show their cards, and follow “A contest” step by step."),
        ("A last wound", "The victor chooses what it does. Nobody dies until you agree."),
        (
            "Walking in Shadow",
            f"It needs Pattern. Log the party, and call them out after "
            f"{counted(settings.shadow_minutes, 'minute')} or more. The way back takes as long. "
            "Collect whatever they conjured here.",
        ),
        ("A Trump gate", "Those who step through arrive at once, while its maker holds it open."),
        (
            "Conjuring",
            f"They sit for {counted(settings.conjuring_minutes, 'minute')}. Then fill in a blank "
            "card, with its bonus and its Shadow.",
        ),
        (
            "Drawing a Trump",
            f"They sit for {counted(settings.drawing_minutes, 'minute')}, or a third of that for "
            "a sketch. Then add it to their sheet.",
        ),
        ("A spell", "Count its rounds aloud, then rule on it. A wound breaks it."),
        ("Auto-Shift", "Say how the body escapes. Keep them out of play, and do not say how long."),
        ("An item is taken", "Keep its card, and log where it is. Only its owner can use it."),
    )
    contents: list[Block] = [
        Points(before, "Before the game"),
        Grid(("For", "What a GM does"), during, "During the game"),
    ]
    return Paper("Setting up", contents, "All that the game needs is in this kit", for_gm=True)


def logs() -> Paper:
    grids = [Grid(heads, [("",) * len(heads)] * rows, title) for title, heads, rows in LOGS]
    return Paper("The desk's logs", grids, "Copy this page for a long evening")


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
    headers = ("Character", "Badge", *map(describe.attribute_label, Attribute), "Hit points")
    means = [
        (s.name, ", ".join(s.skills), ", ".join(s.powers), "; ".join(map(str, s.items)))
        for s in cast
    ]
    problems = [problem.message for problem in check_cast(cast)]
    contents: list[Block] = [Points(problems, "Check before the game")] if problems else []
    contents += [
        Grid(headers, cards, "Cards as dealt", "Hit points are physical, then mental."),
        Grid(("Character", "Skills", "Powers", "Items"), means, "Skills, powers and items"),
    ]
    if trumps := [(s.name, ", ".join(s.trumps)) for s in cast if s.trumps]:
        contents.append(Grid(("Character", "Has the Trumps of"), trumps, "Trumps"))
    return Paper("The GMs' roster", contents, "For the GMs' eyes only", for_gm=True)


def _deck(cast: Sequence[Character], band: Band) -> Grid | None:
    rows = []
    for attribute in Attribute:
        held = [sheet.card(attribute) for sheet in cast]
        cards = sorted((c for c in held if c.band is band and c.rating), key=lambda c: c.number)
        pulls = [c.rank + (f" ×{n}" if n > 1 else "") for c, n in Counter(cards).items()]
        if pulls:
            suit = f"{' '.join(SUITS[attribute])} ({attribute.title()})"
            rows.append((suit, ", ".join(pulls), str(len(cards))))
    title = f"{band.title()} backs: {counted(decks_needed(cast, band), 'deck')}"
    return Grid(("Suit", "Pull", "Cards"), rows, title) if rows else None
