"""A player's phone: their hand, their condition and their fights."""

from kolvir.books.rgb.book import BOOK
from kolvir.books.rgb.describe import wound_boxes
from kolvir.books.rgb.play.prompts import fight_statuses
from kolvir.books.rgb.play.queries import belongings_of, why_busy
from kolvir.books.rgb.play.shelves import FOCUSES, HANDS, SHEETS, VICTORIES
from kolvir.books.rgb.screens.hall import public_context
from kolvir.books.rgb.screens.timers import timer_rows
from kolvir.core.acting import cannot_act
from kolvir.core.screens import Context, Query
from kolvir.core.views import View


def context(view: View, query: Query) -> Context:
    facts, me = view.facts, view.me
    sheet, hand = facts.get(SHEETS, me), facts.get(HANDS, me)
    shared = public_context(view) | {"hand": sheet and hand}
    if sheet is None or hand is None:
        return shared
    return shared | {
        "code": sheet.code,
        "unable": cannot_act(BOOK, view, me),
        "boxes": wound_boxes(sheet, hand.wounds),
        "fights": list(fight_statuses(view)),
        "victories": list(facts.all(VICTORIES)),
        "timers": timer_rows(view),
        "focus": facts.get(FOCUSES, me),
        "busy": why_busy(view),
        "things": list(belongings_of(facts, me).values()),
    }
