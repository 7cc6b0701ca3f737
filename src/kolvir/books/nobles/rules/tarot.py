"""The 78 cards of the Tarot variant, each with a hint for the GM."""

from kolvir.base.words import fold
from kolvir.books.nobles.settings import Settings

MAJOR_ARCANA = {
    "The Fool": "a leap taken blind",
    "The Magician": "skill, and the right tool",
    "The High Priestess": "something known and not said",
    "The Empress": "plenty; a mother's hand",
    "The Emperor": "authority; a father's hand",
    "The Hierophant": "custom has its say",
    "The Lovers": "a choice of the heart",
    "The Chariot": "victory, driven hard",
    "Strength": "gentleness masters force",
    "The Hermit": "an answer found alone",
    "Wheel of Fortune": "high and low change places",
    "Justice": "a debt is weighed",
    "The Hanged Man": "a wait, and a new angle",
    "Death": "one thing ends so another can start",
    "Temperance": "opposites are blended",
    "The Devil": "a bargain that binds",
    "The Tower": "sudden ruin",
    "The Star": "hope, far off",
    "The Moon": "nothing is what it seems",
    "The Sun": "all is plain and glad",
    "Judgement": "the past calls",
    "The World": "a circle closes",
}

RANKS = "Ace Two Three Four Five Six Seven Eight Nine Ten Page Knight Queen King"

# fmt: off
SUITS = {
    "Wands": (
        "a spark", "a plan on the map", "ships sent out", "a homecoming", "a scuffle of rivals",
        "public triumph", "ground held alone", "things move fast", "one more assault to bear",
        "too much to carry", "eager news", "a rash charge", "a warm, proud ally", "a bold leader",
    ),
    "Cups": (
        "a feeling wells up", "a pledge between two", "friends make merry", "an offer ignored",
        "grief for what is spilt", "childhood returns", "too many dreams", "walking away",
        "a wish granted", "peace in the family", "a shy message", "a suitor arrives",
        "someone who understands", "calm over deep water",
    ),
    "Swords": (
        "a sharp truth", "an uneasy truce", "a wound to the heart", "a forced rest",
        "a win without honour", "a quiet crossing", "theft by stealth", "bonds of one's own making",
        "a sleepless night", "knives in the back", "a young spy", "a headlong attack",
        "a cold, clear eye", "a stern judge",
    ),
    "Pentacles": (
        "a solid chance", "two things juggled", "good work, shared", "a tight fist",
        "left out in the cold", "a gift with strings", "a slow harvest", "patient practice",
        "comfort, hard earned", "an inheritance", "a keen pupil", "a slow, sure servant",
        "a generous host", "a wealthy patron",
    ),
}
# fmt: on

TAROT = MAJOR_ARCANA | {
    f"{rank} of {suit}": meaning
    for suit, meanings in SUITS.items()
    for rank, meaning in zip(RANKS.split(), meanings, strict=True)
}


def deck(settings: Settings) -> dict[str, str]:
    """A table's cards and their meanings."""
    removed = {fold(name) for name in settings.cards_removed}
    cards = {name: meaning for name, meaning in TAROT.items() if fold(name) not in removed}
    cards |= {t.name: t.meaning or f"{t.name} has a hand in it" for t in settings.trumps}
    return cards or TAROT
