"""The player who stands before a GM, found by the badge that they wear."""

from collections.abc import Sequence
from dataclasses import dataclass

from kolvir.books.rgb.describe import wound_boxes
from kolvir.books.rgb.play.queries import belongings_of, wearers
from kolvir.books.rgb.play.shelves import HANDS, SHEETS, Belonging, Hand
from kolvir.books.rgb.screens.parts import Running
from kolvir.books.rgb.sheet import Character
from kolvir.core.blocks import Boxes
from kolvir.core.views import View

MOST = 2


@dataclass(frozen=True)
class Wearer:
    who: str
    sheet: Character
    hand: Hand
    boxes: Boxes
    timers: Sequence[Running]
    carried: dict[str, Belonging]


@dataclass(frozen=True)
class Found:
    wearers: Sequence[Wearer]
    others: int
    """How many more answer to it."""


def find(view: View, typed: str, timers: Sequence[Running]) -> Found:
    named = [who for who in wearers(view, typed) if view.facts.get(HANDS, who)] if typed else []
    return Found([_wearer(view, who, timers) for who in named[:MOST]], len(named[MOST:]))


def _wearer(view: View, who: str, timers: Sequence[Running]) -> Wearer:
    sheet, hand = view.facts.need(SHEETS, who), view.facts.need(HANDS, who)
    things = belongings_of(view.facts, who).items()
    return Wearer(
        who=who,
        sheet=sheet,
        hand=hand,
        boxes=wound_boxes(sheet, hand.wounds),
        timers=[one for one in timers if one.timer.kind == "healing" and who in one.timer.who],
        carried={key: thing for key, thing in things if thing.custody == "carried"},
    )
