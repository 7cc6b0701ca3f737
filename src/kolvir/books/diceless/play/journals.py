"""Contributions: what a sheet has pledged for each evening, and points for work beyond that."""

import re
from collections.abc import Mapping

from kolvir.base.words import counted, plain
from kolvir.books.diceless.check import has_bare_rank
from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.play.wish_lists import AskForWishLists
from kolvir.books.diceless.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.journals import JournalRules, PieceKind, call_reward
from kolvir.core.views import View

_KINDS: Mapping[PieceKind, str] = {
    "diary": r"\b(diar(y|ies)|journals?|logs?|quotes?|poe(m|ms|try)|stor(y|ies)|letters?|notes)\b",
    "art": r"\b(trumps?|portraits?|drawings?|paintings?|sketch(es)?|art(work)?)\b",
}
"""How contributions are named. Any other, such as hosting, is nothing to hand in."""


def _kind_of(name: str) -> PieceKind | None:
    return next((kind for kind, words in _KINDS.items() if re.search(words, plain(name))), None)


class DicelessJournals(JournalRules):
    source = (
        "A contribution on a sheet has returned its points already, so work that it pledges earns "
        "no more. The texts give nothing for other work."
    )
    unit = "Advancement points"
    awards = (AskForWishLists.verb(), AwardPoints.verb())

    def pledges(self, view: View) -> Mapping[str, PieceKind]:
        sheet = view.facts.get(SHEETS, view.me)
        names = (given.name for given in (sheet.contributions if sheet else ()))
        return {name: kind for name in names if (kind := _kind_of(name))}

    def reward(self, draft: Draft, who: str, advised: int) -> str:
        sheet = draft.truth.get(SHEETS, who)
        if sheet is None or has_bare_rank(sheet):
            draft.reason(f"{draft.name(who)} has no sheet with points, so it earns none.")
            return ""
        points = call_reward(draft, "points", self.unit, advised)
        if not points:
            return ""
        AwardPoints(points=points, to=(who,)).decide(draft)
        draft.reason(draft.headline)
        return counted(points, "advancement point")
