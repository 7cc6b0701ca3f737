"""Gifts that are made or found in play, as they join a sheet and leave it."""

from itertools import count

from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.settings import SETTINGS
from kolvir.books.nobles.sheet import SHEETS, Noble
from kolvir.core.drafts import Draft
from kolvir.core.values import LINE_LIMIT
from kolvir.core.views import TRUTH

MOST_BUDGET = 9999


def gain_gift(draft: Draft, who: str, gift: Gift) -> Gift:
    """Puts it on the true sheet and on its owner's copy, under a name that both have free."""
    copies = {
        holder: sheet for holder in (TRUTH, who) if (sheet := _copy_of_sheet(draft, holder, who))
    }
    taken = {name for sheet in copies.values() for name in sheet.levels()}
    taken |= {other.name for sheet in copies.values() for other in sheet.gifts}
    numbered = (f"{gift.name[: LINE_LIMIT - 8]} ({number})" for number in count(2))
    if gift.name in taken:
        gift = gift.but(name=next(name for name in numbered if name not in taken))
    for holder, sheet in copies.items():
        _save_sheet(draft, holder, who, sheet.but(gifts=(*sheet.gifts, gift)), gift.cost)
    draft.reason(f"{draft.name(who)}’s sheet gains {gift.name}: {gift.terms()}.")
    return gift


def lose_gift(draft: Draft, holder: str, who: str, name: str) -> None:
    """From the true sheet or from its owner's copy, unless it has been edited away already."""
    sheet = _copy_of_sheet(draft, holder, who)
    if sheet and (lost := next((gift for gift in sheet.gifts if gift.name == name), None)):
        gifts = tuple(gift for gift in sheet.gifts if gift is not lost)
        foci = tuple(f.but(gifts=tuple(g for g in f.gifts if g != name)) for f in sheet.foci)
        _save_sheet(draft, holder, who, sheet.but(gifts=gifts, foci=foci), -lost.cost)


def _copy_of_sheet(draft: Draft, holder: str, who: str) -> Noble | None:
    return (draft.truth if holder == TRUTH else draft.seen_by(holder)).get(SHEETS, who)


def _save_sheet(draft: Draft, holder: str, who: str, sheet: Noble, cost: int) -> None:
    """Work paid for the Gift, so the budget moves with it and no creation point does."""
    budget = sheet.budget_in(draft.truth.one(SETTINGS))
    draft.show(holder, SHEETS, sheet.but(budget=min(max(budget + cost, 0), MOST_BUDGET)), who)
