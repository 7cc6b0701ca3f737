"""Nobles of Amber: the rules of Nobilis, adapted to Amber by Yoric, Quisar and Awen."""

from kolvir.core.covers import Cover, book_when_asked

COVER = Cover(
    title="Nobles of Amber",
    keys=(
        "budget",
        "prince",
        "creature",
        "aspect",
        "fortune",
        "pillars",
        "ways",
        "feat points",
        "gifts",
        "foci",
        "limitations",
        "codes",
    ),
    duel_options={
        "arena": "word",
        "spend_a": "word",
        "spend_b": "word",
        "gift_a": "word",
        "gift_b": "word",
        "cap": "flag",
        "fortune": "flag",
    },
    tools={"gift": "Price a Gift in Nobles of Amber, and show the working."},
)

__getattr__ = book_when_asked(__name__)
