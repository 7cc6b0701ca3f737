"""Who owes a diary or Trump art: by their sheet's pledges, or because the GM asks."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from kolvir.base.words import capitalised, listed
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.journals import PieceKind
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.features.journal.shelves import (
    DEBTS,
    NOUNS,
    PIECES,
    REQUESTS,
    Debt,
    for_evening,
    headings,
)

EVERY = "every"


def duties(book: AnyBook, view: View) -> list[Debt]:
    """What a character owes for each evening. A pledge meets a request of its kind."""
    pledges = book.journals().pledges(view)
    asked = (one for one in view.facts.all(REQUESTS).values() if one.kind not in pledges.values())
    return [*(Debt(who=view.me, kind=kind, name=name) for name, kind in pledges.items()), *asked]


def debts_in(view: View) -> list[Debt]:
    """Those of characters in play, the oldest first."""
    cast = view.cast()
    debts = (debt for debt in view.facts.all(DEBTS).values() if debt.who in cast)
    return sorted(debts, key=lambda debt: int(debt.evening))


def unpaid(draft: Draft, who: str, evening: str, owed: Iterable[Debt]) -> list[Debt]:
    """Those duties, as debts of one evening, less what has been accepted for it."""
    pieces = [p for p in draft.truth.all(PIECES).values() if (p.who, p.evening) == (who, evening)]
    owed = [duty.but(evening=evening) for duty in owed]
    names = {duty.name for duty in owed}
    spare = [piece.kind for piece in pieces if piece.settles not in names]
    left = []
    for debt in (one for one in owed if all(piece.settles != one.name for piece in pieces)):
        if debt.kind in spare:
            spare.remove(debt.kind)
        else:
            left.append(debt)
    return left


def charge(draft: Draft, who: str, evening: str, owed: Iterable[Debt]) -> bool:
    """Makes debts of those duties, and says whether any is new."""
    known = [d for d in draft.truth.all(DEBTS).values() if (d.who, d.evening) == (who, evening)]
    kinds = {debt.kind for debt in known}
    new = [debt for debt in unpaid(draft, who, evening, owed) if debt.kind not in kinds]
    for debt in new:
        draft.confide(DEBTS, debt, debt.key, to=[who])
    if new:
        names = listed(debt.name for debt in new)
        draft.tell(who, f"To hand in for evening {evening}, under Evenings: {names}.")
    return bool(new)


def _kinds(view: View) -> Mapping[str, str]:
    return {kind: capitalised(noun) for kind, noun in NOUNS.items()}


class AskForWork(Command, verb="ask-for-work"):
    """For one evening, or for each one that ends from now on."""

    label = "Ask for a diary or art"
    listed = False

    kind: Annotated[PieceKind, Pick(_kinds)] = Field("diary", title="What")
    who: tuple[Annotated[str, Pick(View.players)], ...] = Field(title="From", min_length=1)
    evening: Annotated[str, Pick(lambda view: {EVERY: "Every evening"} | headings(view))] = Field(
        EVERY, title="For"
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.players())

    def decide(self, draft: Draft) -> None:
        name, asked = capitalised(NOUNS[self.kind]), []
        for who in dict.fromkeys(self.who):
            duty = Debt(who=who, kind=self.kind, name=name)
            if self.evening != EVERY:
                asked += [who] * charge(draft, who, self.evening, [duty])
            elif all(one.kind != self.kind for one in duties(draft.book, draft.view.of(who))):
                draft.confide(REQUESTS, duty, duty.key, to=[who])
                draft.tell(who, f"To hand in for every evening, under Evenings: {name}.")
                asked.append(who)
        if not asked:
            raise Impossible("They owe that already, or have handed it in.")
        when = " for every evening" if self.evening == EVERY else for_evening(self.evening)
        draft.headline = f"Asked of {listed(map(draft.name, asked))}{when}: {name}."


def _owed(view: View) -> dict[str, str]:
    debts = [*debts_in(view), *view.facts.all(REQUESTS).values()]
    return {one.key: f"{view.name(one.who)}: {one.name}{for_evening(one.evening)}" for one in debts}


class Excuse(Command, verb="excuse-work"):
    """They no longer need to hand it in. This also ends a request for every evening."""

    label = "Excuse a diary or art"
    listed = False

    debt: Annotated[str, Pick(_owed)] = Field(title="What")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_owed(view))

    def decide(self, draft: Draft) -> None:
        shelf = REQUESTS if draft.truth.get(REQUESTS, self.debt) else DEBTS
        debt = draft.truth.get(shelf, self.debt)
        if debt is None:
            raise Impossible("That is no longer owed.")
        draft.confide(shelf, None, self.debt, to=[debt.who])
        what = f"{debt.name}{for_evening(debt.evening) or ' for the evenings to come'}"
        draft.tell(debt.who, f"You are excused: {what}.")
        draft.headline = f"{draft.name(debt.who)} is excused: {what}."
