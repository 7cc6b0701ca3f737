"""The projector: announcements, and the badges that anyone could read anyway."""

from collections.abc import Mapping

from kolvir.books.rgb.play.shelves import BADGES
from kolvir.books.rgb.screens import parts
from kolvir.core.views import View

CROWD = 12
"""With more than this, the badges are drawn small."""


def context(view: View, query: Mapping[str, str]) -> dict[str, object]:
    badges = view.facts.all(BADGES)
    worn = [(name, badges[who]) for who, name in view.cast().items() if who in badges]
    return parts.news(view) | {"badges": worn, "crowded": len(worn) > CROWD}
