"""FUDGE Amber: the rules of "Born to be Kings"."""

from kolvir.core.covers import Cover, book_when_asked

COVER = Cover(
    title="FUDGE Amber",
    keys=(
        "budget",
        "vocations",
        "skills",
        "intrinsics",
        "resources",
        "opportunities",
        "flaws",
        "fudge points",
        "fights with",
        "defends with",
        "weapon",
        "armour",
        "weapon penalty",
        "armour penalty",
        "extra plus",
        "softened",
        "boxes",
        "earned",
        "earned fudge points",
        "debt",
    ),
    duel_options={"seed": "word"},
    tools={
        "odds": "Give the exact odds of a plain FUDGE duel, its length, and what would even it.",
        "roll": "Roll FUDGE dice, or read the faces of your own.",
        "sizing": "Size a FUDGE Amber game: show the most extreme characters that a budget buys.",
    },
)

__getattr__ = book_when_asked(__name__)
