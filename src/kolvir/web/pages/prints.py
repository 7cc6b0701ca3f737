"""Printing from the table. A print holds only what its seat may see."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal
from urllib.parse import urlencode

from kolvir.base.errors import NotFound
from kolvir.core.blocks import Paper
from kolvir.core.listing import listing
from kolvir.core.sheets import Sheet
from kolvir.core.views import Role
from kolvir.printing.papers import character_sheet, gm_screen, seat_cards, whole_kit
from kolvir.printing.pdf import PaperSize, of_papers
from kolvir.printing.print_run import Manuscript
from kolvir.web.page import PLAYING, Context, Page
from kolvir.web.pages.chronicle import Chronicle, chronicles
from kolvir.web.pages.printed_decks import PrintedDeck, deck_held_by, own_deck
from kolvir.web.pages.seats import local_only
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

SIZES = {"a4": "A4", "letter": "Letter"}
_AT_ONCE = 24


@dataclass(frozen=True)
class Print:
    key: str
    """In its address."""
    title: str
    papers: Callable[[], Sequence[Paper]]
    hint: str = ""

    def manuscripts(self, size: PaperSize, picture: Callable[[str], bytes]) -> Iterator[Manuscript]:
        yield from of_papers(self.papers(), size)


def print_named(viewer: Viewer, key: str) -> Print | PrintedDeck:
    """Raises `NotFound` unless this seat can print it."""
    kind, _, who = key.partition("-")
    offered: Iterable[Print | PrintedDeck]
    if kind == "trumps":
        offered = deck_held_by(viewer, who) if who else own_deck(viewer)
    else:
        offered = _sheets(viewer) if kind == "sheet" else _for_the_game(viewer)
    if found := next((one for one in offered if one.key == key), None):
        return found
    raise NotFound


def address_of(base: str, route: Literal["print", "printing"], size: str, key: str) -> str:
    """Where a browser starts a print, or watches it."""
    watch = "&watch=yes" if route == "print" else ""
    return f"{base}/{route}/{size}?{urlencode({'what': key})}{watch}"


def _sheets_in_play(viewer: Viewer, as_told: bool = False) -> dict[str, Sheet]:
    """By character, A to Z. With `as_told`, the GM gets each as its owner was last told it."""
    book, view = viewer.book, viewer.view
    return {
        who: book.as_read(view, who, sheet)
        for who in view.cast()
        if (sheet := (view.of(who) if as_told else view).facts.get(book.sheet_shelf, who))
    }


def _papers(viewer: Viewer, sheets: Sequence[Sheet]) -> Callable[[], list[Paper]]:
    book, settings = viewer.book, viewer.view.facts.one(viewer.book.settings_shelf)
    return lambda: [character_sheet(book, sheet, settings) for sheet in sheets]


def _sheets(viewer: Viewer) -> list[Print]:
    sheets, name = _sheets_in_play(viewer).items(), viewer.view.name
    return [Print(f"sheet-{who}", name(who), _papers(viewer, [sheet])) for who, sheet in sheets]


def _for_the_game(viewer: Viewer) -> Iterator[Print]:
    if viewer.view.is_gm:
        yield from _for_the_gm(viewer)
    for title, papers in viewer.book.papers(viewer.view).items():
        yield Print(f"book-{title}", title, papers)
    for volume in chronicles(viewer):
        hint = f"{volume.hint} Set as a book."
        yield Print(f"chronicle-{volume.key}", volume.title, partial(_as_book, volume), hint)


def _as_book(volume: Chronicle) -> list[Paper]:
    return [replace(volume.paper(), bound=True)]


def _for_the_gm(viewer: Viewer) -> Iterator[Print]:
    book, view, state = viewer.book, viewer.view, viewer.desk.state
    settings = view.facts.one(book.settings_shelf)
    sheets = list(_sheets_in_play(viewer).values())
    # The GM's own link is left out: it must not lie on a table.
    players = [seat for seat in state.open_seats() if seat.role is Role.PLAYER]
    seats = [(state.seat_name(seat), viewer.link(seat)) for seat in players]
    # What is handed out must not hold a change that its player was never told.
    told = _sheets_in_play(viewer, as_told=True)
    handouts = [told[seat.character] for seat in players if seat.character in told]
    hint = "The tables of the rules, with this campaign’s settings."
    yield Print("screen", "The GM’s screen", lambda: [gm_screen(book, settings)], hint)
    if seats:
        hint = "A card for each player, with a QR code that opens their seat."
        if local_only(viewer):
            hint += " For the codes to work on phones, first let phones in, from Seats."
        yield Print("seats", "Seat cards", lambda: [seat_cards(viewer.title, seats)], hint)
    if handouts:
        hint = "To hand out: each sheet as its player was last told it."
        yield Print("handouts", "The players’ sheets", _papers(viewer, handouts), hint)
    if sheets:
        hint = "For you alone: with all that their players have not been told."
        yield Print("sheets", "Every true sheet", _papers(viewer, sheets), hint)
        hint = (
            "All that this rulebook needs on paper, for the whole cast, hidden ones too. "
            "Your own pages hold the truth. What you hand out is as its owner was last told it."
        )
        kit = partial(whole_kit, book, [*told.values()], settings, true=sheets)
        yield Print("kit", "The whole kit", kit, hint)


def _page(viewer: Viewer, query: Query) -> Context:
    by_holder = {one.key.removeprefix("sheet-"): one for one in _sheets(viewer)}
    sheets = listing(by_holder, query, _AT_ONCE, lambda one: one.title, "sheets")
    return {
        "address": partial(address_of, viewer.base, "print"),
        "general": [*own_deck(viewer), *_for_the_game(viewer)],
        "sheets": sheets,
        "decks": [deck for who in sheets.shown for deck in deck_held_by(viewer, who)],
        "sizes": SIZES,
        "doubt": None,
    }


PAGES = (Page("print", "Print", "print.html", _page, PLAYING, menu="more", live=False),)
