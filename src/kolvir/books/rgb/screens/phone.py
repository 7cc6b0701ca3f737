"""A player's phone. It reads only their own facts, so its cost does not grow with the cast."""

from collections.abc import Mapping

from kolvir.books.rgb import BOOK
from kolvir.books.rgb.describe import wound_boxes
from kolvir.books.rgb.play import concentration, items, sorcery, timed_powers, trumps
from kolvir.books.rgb.play.queries import (
    belongings_of,
    fights_of,
    has_power,
    power_words_of,
    why_busy,
)
from kolvir.books.rgb.play.queue import TICKETS
from kolvir.books.rgb.play.shelves import FOCUSES, HANDS, SETTINGS, SHEETS
from kolvir.books.rgb.rules.powers import GUARDS, Power
from kolvir.books.rgb.screens import parts
from kolvir.core.acting import cannot_act
from kolvir.core.views import View

LINKED = (
    trumps.CallByTrump,
    sorcery.CastSpell,
    timed_powers.WalkShadow,
    timed_powers.Conjure,
    timed_powers.DrawTrump,
    trumps.Spy,
    trumps.Jam,
    trumps.OpenGate,
    timed_powers.ShiftShape,
    items.TakeItems,
)


def context(view: View, query: Mapping[str, str]) -> dict[str, object]:
    facts, me = view.facts, view.me
    sheet, hand = facts.get(SHEETS, me), facts.get(HANDS, me)
    shared = parts.news(view) | {"hand": sheet and hand, "ticket": facts.get(TICKETS, me)}
    if sheet is None or hand is None:
        return shared
    focus = facts.get(FOCUSES, me)
    guards = [guard for guard in GUARDS if has_power(view, Power(guard))]
    return shared | {
        "code": sheet.code,
        "unable": cannot_act(BOOK, view, me),
        "by_phone": facts.one(SETTINGS).play == "phones",
        "boxes": wound_boxes(sheet, hand.wounds),
        "stands": [parts.stand(view, key, fight) for key, fight in fights_of(facts, me).items()],
        "choices": parts.choices(view),
        "timers": parts.running(view),
        "focus": focus.progress(view) if focus else "",
        "may_let_go": concentration.LetGo.offered(view),
        "busy": why_busy(view),
        "things": list(belongings_of(facts, me).values()),
        "skills": parts.skills(view),
        "has_words": bool(power_words_of(facts, me)),
        "guards": [guard for guard in guards if not focus or focus.kind != guard],
        "links": [command.verb() for command in LINKED if command.offered(view)],
        "may_auto_shift": timed_powers.AutoShift.offered(view)
        and not timed_powers.AutoShift().refusal(view),
    }
