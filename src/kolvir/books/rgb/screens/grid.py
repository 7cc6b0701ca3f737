"""Who beats whom, with the cards as they are held now."""

from kolvir.books.rgb.check import check_cast
from kolvir.books.rgb.describe import ATTRIBUTE_CHIPS
from kolvir.books.rgb.play.queries import card_holders, fighter
from kolvir.books.rgb.play.shelves import SHEETS, Entry
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.pairings import LARGEST_GRID, LETTERS, pair_off, tally
from kolvir.core.screens import Context, Query
from kolvir.core.views import View


def context(view: View, query: Query) -> Context:
    cast = card_holders(view)
    attribute = next((a for a in Attribute if a == query.get("attribute")), Attribute.WARFARE)
    sheets = [view.facts.need(SHEETS, who) for who in cast]
    fighters = [fighter(view, Entry(who=who)) for who in list(cast)[:LARGEST_GRID]]
    pairings = pair_off(fighters)
    return {
        "attributes": ATTRIBUTE_CHIPS,
        "attribute": attribute,
        "problems": list(check_cast(sheets)),
        "undealt": [f.name for f in fighters if not all(c.rating for c in f.cards.values())],
        "left_out": len(cast) - len(fighters),
        "rows": [
            (one.name, one.cards[attribute], results)
            for one, results in zip(fighters, pairings.results[attribute], strict=True)
        ],
        "letters": LETTERS,
        "never_win": pairings.never_win,
        "tally": tally(pairings),
    }
