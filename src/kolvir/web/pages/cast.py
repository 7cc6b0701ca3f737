"""The characters, as cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from kolvir.base.errors import NotFound
from kolvir.core.blocks import Block, Figures
from kolvir.core.cast import CAST, Member
from kolvir.core.listing import listing
from kolvir.core.pages import LOOKS
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Problem, Sheet
from kolvir.core.views import View
from kolvir.features.cast.arms import DEVICES, device_in
from kolvir.features.cast.looks import SubmitLook
from kolvir.table.faults import or_default
from kolvir.web.page import ALL, Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

AT_ONCE = 36


@dataclass(frozen=True)
class CharacterCard:
    """A character as far as one view knows them."""

    who: str
    member: Member
    sheet: Sheet | None
    described: Sequence[Block]
    condition: Sequence[Block]

    @property
    def face(self) -> Sequence[Block]:
        figures = [Figures(block.figures) for block in self.described if isinstance(block, Figures)]
        return [*figures[:1], *self.condition]


def card_of(viewer: Viewer, who: str) -> CharacterCard:
    book, facts = viewer.book, viewer.view.facts
    member, sheet = facts.get(CAST, who), facts.get(book.sheet_shelf, who)
    if member is None:
        raise NotFound
    sheet = book.as_read(viewer.view, who, sheet) if sheet else None
    described = book.describe(sheet, facts.one(book.settings_shelf)) if sheet else ()
    return CharacterCard(
        who, member, sheet, described, or_default(lambda: book.condition(viewer.view, who), ())
    )


def _cast(viewer: Viewer, query: Query) -> Context:
    view, members = viewer.view, viewer.view.facts.all(CAST)
    order = sorted(view.cast(), key=lambda who: (who != view.me, not members[who].played))
    retired = {who: member.name for who, member in members.items() if member.retired}
    names = listing({who: members[who].name for who in order} | retired, query, AT_ONCE, str)
    return {
        "names": names,
        "cards": [card_of(viewer, who) for who in names.shown if who not in retired],
        "retired": {who: name for who, name in names.shown.items() if who in retired},
        "problems": view.worked_out(_problems, viewer.book) if view.is_gm else (),
        "has_sheets": bool(view.cast_with(viewer.book.sheet_shelf)),
    }


def _problems(view: View, book: AnyBook) -> Sequence[Problem]:
    stored = view.facts.all(book.sheet_shelf)
    sheets = [book.as_read(view, who, stored[who]) for who in view.cast() if who in stored]
    return book.check_cast(sheets, view.facts.one(book.settings_shelf))


def _character(viewer: Viewer, query: Query) -> Context:
    shown = card_of(viewer, query.get("who") or viewer.view.me)
    book, view = viewer.book, viewer.view
    audit = book.check(shown.sheet, view.facts.one(book.settings_shelf)) if shown.sheet else None
    stored = view.facts.get(book.sheet_shelf, shown.who)
    untold = view.is_gm and view.of(shown.who).facts.get(book.sheet_shelf, shown.who) != stored
    look = view.facts.one(LOOKS, shown.who)
    return {
        "card": shown,
        "audit": audit,
        "untold": untold,
        "page_title": shown.member.name,
        "is_sent": any(isinstance(command, SubmitLook) for command in viewer.sent.values()),
        "undrawn": look.device and not (look.picture or device_in(look.device)[0]),
        "devices": [*DEVICES],
    }


PAGES = (
    Page("cast", "Cast", "cast/cast.html", _cast, ALL, menu="main", key="c"),
    Page("character", "Character", "cast/character.html", _character, ALL),
)
