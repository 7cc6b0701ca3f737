"""How a character stands, and what a seat can print, from a view."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from kolvir.books.rgb import kit
from kolvir.books.rgb.pages import attribute_label, wound_boxes
from kolvir.books.rgb.play.standing import belongings_of, doing, players, timers_of
from kolvir.books.rgb.play.state import BADGES, FOCUSES, HANDS, SETTINGS, SHEETS
from kolvir.books.rgb.play.timers import about
from kolvir.core.blocks import Block, Figures, Paper, Points
from kolvir.core.views import View


def condition(view: View, who: str) -> Iterator[Block]:
    sheet, hand = view.facts.get(SHEETS, who), view.facts.get(HANDS, who)
    if sheet is None or hand is None:
        if badge := view.facts.get(BADGES, who):
            bands = [(attribute_label(a), band.title()) for a, band in badge.bands.items()]
            yield Figures(bands, f"Badge {badge.code}")
        return
    if hand.cards != sheet.cards:
        yield Figures(
            [(attribute_label(a), str(card)) for a, card in hand.cards.items()], "Held now"
        )
    yield wound_boxes(sheet, hand.wounds)
    if notes := [f"{note[0].upper()}{note[1:]}." for note in _notes(view, who)]:
        yield Points(notes)


def _notes(view: View, who: str) -> Iterator[str]:
    hand = view.facts.need(HANDS, who)
    if hand.fate:
        yield hand.fate
    if hand.shape:
        yield f"in the form of {hand.shape}"
    if focus := view.facts.get(FOCUSES, who):
        yield doing(view, focus)
    yield from map(about, timers_of(view.facts, who).values())
    for thing in belongings_of(view.facts, who).values():
        if thing.custody != "carried":
            yield f"{thing.item.name} is {thing.custody if view.is_gm else 'taken'}"
        elif thing.shadow:
            yield f"has conjured {thing.item}, which exists only in {thing.shadow}"


def papers(view: View) -> Mapping[str, Callable[[], Sequence[Paper]]]:
    settings = view.facts.one(SETTINGS)
    cast = [view.facts.need(SHEETS, who) for who in players(view)]
    offered: dict[str, Callable[[], Sequence[Paper]]] = {
        "The rules on one page": lambda: [kit.rules_summary()]
    }
    if cast and view.is_gm:
        offered["The GMs' roster"] = lambda: [kit.roster(cast)]
        offered["Badges"] = lambda: [kit.badges(cast)]
        offered["Playing cards to pull"] = lambda: [kit.decks(cast)]
        offered["Attribute, item, spell and word cards"] = lambda: [
            kit.attribute_cards(cast),
            *kit.power_cards(cast, settings),
        ]
        offered["The players' packets"] = lambda: [kit.packet(sheet, settings) for sheet in cast]
    elif cast:
        offered["My packet, badge and cards"] = lambda: [
            kit.packet(cast[0], settings),
            kit.badges(cast),
            kit.attribute_cards(cast),
            *kit.power_cards(cast, settings),
        ]
    return offered
