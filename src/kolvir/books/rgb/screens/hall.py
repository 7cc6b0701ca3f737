"""The projector: announcements, and the badges that anyone could read anyway."""

from kolvir.books.rgb.describe import ATTRIBUTE_CHIPS
from kolvir.books.rgb.play.queries import is_by_phone, is_paused
from kolvir.books.rgb.play.shelves import ANNOUNCEMENT, BADGES
from kolvir.books.rgb.rules.cards import SUITS
from kolvir.core.screens import Context, Query
from kolvir.core.views import View

CROWD = 12
"""With more than this, the badges are drawn small."""
MOST_BADGES = 120
"""A wall holds no more. The players' come before the GM's."""


def public_context(view: View) -> dict[str, object]:
    """What the phones and the desk show too."""
    announcement = view.facts.get(ANNOUNCEMENT)
    return {
        "announcement": announcement.text if announcement else "",
        "paused": is_paused(view),
        "by_phone": is_by_phone(view.facts),
        "attributes": ATTRIBUTE_CHIPS,
        "suits": {attribute: suit.sign for attribute, suit in SUITS.items()},
    }


def context(view: View, query: Query) -> Context:
    names = view.cast_with(BADGES)
    kept = set(sorted(names, key=lambda who: not view.is_played(who))[:MOST_BADGES])
    worn = [(name, view.facts.need(BADGES, who)) for who, name in names.items() if who in kept]
    return public_context(view) | {"badges": worn, "crowded": len(worn) > CROWD}
