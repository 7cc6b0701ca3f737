"""The characters, as cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from kolvir.core.blocks import Block, Figures
from kolvir.core.cast import CAST, Member
from kolvir.core.sheets import Problem, Sheet
from kolvir.table.faults import spared
from kolvir.web.page import ALL, Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Look, NotHere


@dataclass(frozen=True)
class Trump:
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


def trump(look: Look, who: str) -> Trump:
    book, facts = look.book, look.view.facts
    member, sheet = facts.get(CAST, who), facts.get(book.sheet_shelf, who)
    if member is None:
        raise NotHere
    sheet = book.as_read(look.view, who, sheet) if sheet else None
    described = book.describe(sheet, facts.one(book.settings_shelf)) if sheet else ()
    return Trump(who, member, sheet, described, spared(lambda: book.condition(look.view, who), ()))


def _cast(look: Look, query: Query) -> Context:
    retired = {who: m.name for who, m in look.view.facts.all(CAST).items() if m.retired}
    trumps = [trump(look, who) for who in look.view.cast()]
    problems: Sequence[Problem] = ()
    if look.view.is_gm:
        settings = look.view.facts.one(look.book.settings_shelf)
        problems = look.book.check_cast([t.sheet for t in trumps if t.sheet], settings)
    return {
        "trumps": sorted(trumps, key=lambda t: (t.who != look.view.me, not t.member.played)),
        "retired": retired,
        "problems": problems,
    }


def _character(look: Look, query: Query) -> Context:
    shown = trump(look, query.get("who") or look.view.me)
    book, view = look.book, look.view
    audit = book.check(shown.sheet, view.facts.one(book.settings_shelf)) if shown.sheet else None
    stored = view.facts.get(book.sheet_shelf, shown.who)
    untold = view.is_gm and view.of(shown.who).facts.get(book.sheet_shelf, shown.who) != stored
    return {"trump": shown, "audit": audit, "untold": untold, "heading": shown.member.name}


PAGES = (
    Page("cast", "Cast", "cast.html", _cast, ALL, menu="main", key="c"),
    Page("character", "Character", "character.html", _character, ALL),
)
