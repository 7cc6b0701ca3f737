"""Where a GM sets up a contest with the cards on record."""

from collections.abc import Mapping

from kolvir.books.rgb.play.queries import card_holders
from kolvir.books.rgb.play.shelves import SETTINGS
from kolvir.books.rgb.screens import parts
from kolvir.core.views import View


def context(view: View, query: Mapping[str, str]) -> dict[str, object]:
    return {
        "attributes": parts.ATTRIBUTES,
        "enough": len(card_holders(view)) > 1,
        "by_phone": view.facts.one(SETTINGS).play == "phones",
        "attacker": query.get("first"),
    }
