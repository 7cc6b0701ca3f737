"""Diceless Amber: conflict points say who lasts, and Design for Living what each move does."""

from kolvir.core.covers import Cover, book_when_asked

COVER = Cover(
    title="Diceless Amber",
    keys=(
        "psyche",
        "strength",
        "endurance",
        "warfare",
        "powers",
        "items",
        "shadows",
        "allies",
        "contributions",
        "stuff",
        "budget",
        "lot bids",
    ),
    ticks=(
        "Pattern",
        "Advanced Pattern",
        "Logrus",
        "Advanced Logrus",
        "Trump",
        "Advanced Trump",
        "Shape Shifting",
        "Advanced Shape Shifting",
        "Sorcery",
        "Conjuration",
        "Power Words",
    ),
    duel_options={
        "arena": "word",
        "by": "word",
        "factors": "word",
        "deadlier": "word",
        "stance_a": "word",
        "stance_b": "word",
        "unrested_a": "flag",
        "unrested_b": "flag",
    },
    tools={"auction": "Turn final bids into the four ladders, and say what each player spent."},
)

__getattr__ = book_when_asked(__name__)
