"""The RGB System: live-action Amber, played with coloured bands and playing cards."""

from kolvir.core.covers import Cover, book_when_asked

COVER = Cover(
    title="The RGB System",
    keys=(
        "kind",
        "psyche",
        "strength",
        "endurance",
        "warfare",
        "skills",
        "powers",
        "items",
        "trumps",
        "spells",
        "words",
        "wounds",
        "badge",
    ),
    duel_options={
        "arena": "word",
        "skill_a": "flag",
        "skill_b": "flag",
        "mind_a": "word",
        "mind_b": "word",
    },
    tools={
        "deal": "Deal ratings to an RGB cast, within the bands that it has.",
        "grid": "Show who beats whom in an RGB cast, and who can never win.",
    },
)

__getattr__ = book_when_asked(__name__)
