"""How a character stands, and what a seat can print, from a view."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from kolvir.base.words import capitalised
from kolvir.books.rgb.describe import attribute_label, card_figures, wound_boxes
from kolvir.books.rgb.papers import gm_papers, kit
from kolvir.books.rgb.play.queries import belongings_of, card_holders, is_by_phone, timers_of
from kolvir.books.rgb.play.shelves import BADGES, FOCUSES, HANDS, SETTINGS, SHEETS
from kolvir.core.blocks import Block, Figures, Paper, Points
from kolvir.core.views import View


def condition(view: View, who: str) -> Iterator[Block]:
    sheet, hand = view.facts.get(SHEETS, who), view.facts.get(HANDS, who)
    if sheet is None or hand is None:
        if badge := view.facts.get(BADGES, who):
            bands = [(attribute_label(a), band.title()) for a, band in badge.bands.items()]
            yield Figures(bands, f"Badge {badge.code}")
        return
    yield card_figures(hand.cards, "Held now" if is_by_phone(view.facts) else "As last recorded")
    yield wound_boxes(sheet, hand.wounds)
    if notes := [f"{capitalised(note)}." for note in _notes(view, who)]:
        yield Points(notes)


def _notes(view: View, who: str) -> Iterator[str]:
    hand = view.facts.need(HANDS, who)
    if hand.fate:
        yield hand.fate
    if hand.shape:
        yield f"in the form of {hand.shape}"
    if focus := view.facts.get(FOCUSES, who):
        yield focus.progress(view)
    yield from (timer.activity for timer in timers_of(view.facts, who).values())
    for thing in belongings_of(view.facts, who).values():
        if thing.custody != "carried":
            yield f"{thing.item.name} is {thing.custody if view.is_gm else 'taken'}"
        elif thing.shadow:
            yield f"has conjured {thing.item}, which exists only in {thing.shadow}"


def papers(view: View) -> Mapping[str, Callable[[], Sequence[Paper]]]:
    settings, holders = view.facts.one(SETTINGS), card_holders(view)
    cast = [sheet for who in holders if (sheet := view.facts.get(SHEETS, who))]
    offered: dict[str, Callable[[], Sequence[Paper]]] = {
        "The rules on one page": lambda: [kit.rules_summary()]
    }
    if cast and view.is_gm:
        # What is handed out must not give away an edit that its owner was not told.
        told = [sheet for who in holders if (sheet := view.of(who).facts.get(SHEETS, who))]
        offered["Setting up, the GMs' roster and the desk's logs"] = lambda: [
            gm_papers.setting_up(cast, settings),
            gm_papers.roster(cast),
            gm_papers.logs(),
        ]
        offered["Badges"] = lambda: [kit.badges(told)]
        offered["Playing cards to pull"] = lambda: [gm_papers.decks(told)]
        offered["Attribute, item, spell and word cards"] = lambda: [
            kit.attribute_cards(told),
            *kit.power_cards(told, settings),
            kit.blank_cards(),
        ]
        offered["The packets' first pages"] = lambda: [kit.packet(one, settings) for one in told]
    elif cast:
        offered["My packet, badge and cards"] = lambda: [
            kit.packet(cast[0], settings),
            kit.badges(cast),
            kit.attribute_cards(cast),
            *kit.power_cards(cast, settings),
        ]
    return offered
