"""Who beats whom, with the cards as they are held now."""

from dataclasses import replace

from kolvir.books.rgb.check import check_cast
from kolvir.books.rgb.describe import ATTRIBUTE_CHIPS
from kolvir.books.rgb.play.queries import card_holders, fighter
from kolvir.books.rgb.play.shelves import SHEETS, Entry
from kolvir.books.rgb.rules.cards import Attribute, lacks_a_rating
from kolvir.books.rgb.rules.pairings import LARGEST_GRID, LETTERS, pair_off, tally
from kolvir.core.listing import listing
from kolvir.core.screens import Context, Query
from kolvir.core.views import View

MOST_CELLS = 4900
"""The most that are drawn at once. A cast of over seventy has its rows on several pages."""


def context(view: View, query: Query) -> Context:
    cast = card_holders(view)
    attribute = next((a for a in Attribute if a == query.get("attribute")), Attribute.WARFARE)
    sheets = [view.facts.need(SHEETS, who) for who in cast]
    fighters = [fighter(view, Entry(who=who)) for who in list(cast)[:LARGEST_GRID]]
    pairings = pair_off(fighters)
    names = {str(row): one.name for row, one in enumerate(fighters)}
    shown = listing(names, query, MOST_CELLS // max(1, len(names)), str)
    rows, counts = [*map(int, shown.shown)], tally(pairings)
    return {
        "names": names.values(),
        "shown": shown,
        "attributes": ATTRIBUTE_CHIPS,
        "attribute": attribute,
        "problems": list(check_cast(sheets)),
        "undealt": [f.name for f in fighters if lacks_a_rating(f.cards)],
        "left_out": len(cast) - len(fighters),
        "rows": [
            (fighters[row].name, fighters[row].cards[attribute], pairings.results[attribute][row])
            for row in rows
        ],
        "letters": LETTERS,
        "never_win": pairings.never_win,
        "tally": replace(counts, rows=[counts.rows[row] for row in rows], note=""),
    }
