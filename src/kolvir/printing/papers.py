"""The papers that every rulebook has, put together from what the book supplies."""

from collections.abc import Sequence

from kolvir.core.blocks import Card, Cards, Paper, Text
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet
from kolvir.core.values import Value


def character_sheet(book: AnyBook, sheet: Sheet, settings: Value) -> Paper:
    described = book.describe(sheet, settings)
    blocks = [*described, *book.blank_boxes(sheet, settings)]
    has_notes = any(isinstance(block, Text) and block.text == sheet.notes for block in described)
    if sheet.notes and not has_notes:
        blocks.append(Text(sheet.notes, "Story and notes"))
    subtitle = f"{book.title} · played by {sheet.player}" if sheet.player else book.title
    return Paper(sheet.name, blocks, subtitle, ruled=True)


def gm_screen(book: AnyBook, settings: Value) -> Paper:
    return Paper("The GM’s screen", book.reference(settings), book.title, dense=True)


def whole_kit(
    book: AnyBook, sheets: Sequence[Sheet], settings: Value, true: Sequence[Sheet] | None = None
) -> list[Paper]:
    """Everything that a game of this cast needs on paper.

    With `true`, the GM's own papers are made from those sheets, and what is handed out is not.
    """
    for_gm_only = {p.title: p for p in book.kit(true, settings) if p.for_gm} if true else {}
    unplaced = [character_sheet(book, sheet, settings) for sheet in sheets]
    kit = [gm_screen(book, settings)]
    for paper in book.kit(sheets, settings):
        kit.append(for_gm_only.pop(paper.title, paper) if paper.for_gm else paper)
        # A sheet goes behind any packet that bears its name, which saves sorting sixty by hand.
        if own := next((sheet for sheet in unplaced if sheet.title == paper.title), None):
            unplaced.remove(own)
            kit.append(own)
    return [*unplaced, *kit, *for_gm_only.values()]


def seat_cards(campaign_title: str, seats: Sequence[tuple[str, str]]) -> Paper:
    """A card to hand to each player, from each seat's name and address."""
    advice = "Scan this to take your seat. Keep it secret: whoever has it sees what you see."
    cards = [Card(name, campaign_title, lines=[advice, url], qr=url) for name, url in seats]
    return Paper("Seat cards", [Cards(cards)], campaign_title)
