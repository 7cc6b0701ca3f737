"""The list of evenings, one evening, one piece of work, and what is owed."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import shorten

from kolvir.base.errors import NotFound
from kolvir.core.journals import PieceKind
from kolvir.core.listing import listing
from kolvir.core.rulebook import AnyBook
from kolvir.core.screens import Context, Query, Screen
from kolvir.core.values import memoised
from kolvir.core.views import Role, View
from kolvir.features.journal import shelves
from kolvir.features.journal.debts import debts_in, duties
from kolvir.features.journal.pieces import HandIn, keeps_journals
from kolvir.features.journal.recaps import is_unpublished, to_publish
from kolvir.features.journal.shelves import DEBTS, EVENINGS, RECAPS, SAVED_RECAPS, Debt
from kolvir.features.pages.prose import passages, plain_text

AT_ONCE = 20

_PLAYER, _ALL = (Role.PLAYER,), tuple(Role)


@dataclass(frozen=True)
class Account:
    """How one player stands."""

    who: str
    duties: Sequence[Debt]
    debts: Sequence[tuple[Debt, bool]]
    """Each with whether something for it waits for the GM."""


def _account(book: AnyBook, view: View) -> Account:
    waiting = [(one.kind, one.work.evening) for one in view.waiting if isinstance(one, HandIn)]
    debts = []
    for debt in debts_in(view):
        if is_in := (debt.kind, debt.evening) in waiting:
            waiting.remove((debt.kind, debt.evening))
        debts.append((debt, is_in))
    return Account(view.me, duties(book, view), debts)


def _titled(view: View, evenings: Container[str]) -> Mapping[str, tuple[str, shelves.Piece]]:
    pieces = shelves.pieces_in(view).items()
    return {k: (shelves.credited(view, one), one) for k, one in pieces if one.evening in evenings}


@memoised
def _opening(recap: shelves.Recap) -> str:
    body = (text for text, is_heading in passages(recap.text) if not is_heading)
    return shorten(plain_text("\n\n".join(body)), 140, placeholder="…")


def _evenings(book: AnyBook, view: View, query: Query) -> Context:
    seats = list(map(view.acting_for, view.players())) if view.is_gm else [view] * bool(view.me)
    accounts = [_account(book, one) for one in seats]
    headings = listing(shelves.headings(view), query, AT_ONCE, str)
    recaps = {key: view.facts.get(RECAPS, key) for key in headings.shown}
    played = view.facts.all(EVENINGS)
    loose = {key: one for key, one in shelves.pieces_in(view).items() if one.evening not in played}
    titled = {key: (shelves.credited(view, one), one) for key, one in loose.items()}
    return {
        "evenings": {key: played[key] for key in headings.shown},
        "headings": headings,
        "openings": {key: _opening(recap) for key, recap in recaps.items() if recap},
        "unpublished": [key for key in headings.shown if is_unpublished(view, key)],
        "pieces": _titled(view, headings.shown),
        "loose": listing(titled, query, AT_ONCE, lambda one: one[0], "loose"),
        "accounts": [one for one in accounts if one.duties or one.debts],
        "requests": view.facts.all(shelves.REQUESTS),
        "rules": book.journals(),
    }


def _evening(book: AnyBook, view: View, query: Query) -> Context:
    key = query.get("evening", "")
    evening = view.facts.get(EVENINGS, key)
    if evening is None:
        raise NotFound
    saved, readers = view.facts.one(SAVED_RECAPS, key), view.players() if view.is_gm else {}
    return {
        "key": key,
        "evening": evening,
        "recap": view.facts.get(RECAPS, key),
        "asides": shelves.asides_of(view, key),
        "saved": saved,
        "to_publish": to_publish(view, key),
        "is_unpublished": is_unpublished(view, key),
        "others": {who: name for who, name in readers.items() if who not in saved.asides},
        "pieces": _titled(view, [key]),
        "awards": book.journals().awards,
        "page_title": shelves.heading(view, key),
    }


def _piece(view: View, query: Query) -> Context:
    key = query.get("piece", "")
    piece = view.facts.get(shelves.PIECES, key) or view.facts.get(shelves.SHARED_PIECES, key)
    if piece is None:
        raise NotFound
    return {
        "key": key,
        "piece": piece,
        "is_shared": key in shelves.shared_pieces(view),
        "page_title": shelves.credited(view, piece),
    }


def _hand_in(book: AnyBook, kind: PieceKind, view: View, query: Query) -> Context:
    """It starts at the oldest evening that is owed, or else at the latest."""
    debts = _account(book, view).debts
    owed = (debt.evening for debt, is_in in debts if debt.kind == kind and not is_in)
    return {"kind": kind, "evening": next(owed, next(iter(shelves.evenings_in(view)), ""))}


def _tonight(view: View, query: Query) -> Context:
    key = shelves.under_way(view) or next(iter(shelves.evenings_in(view)))
    return {
        "key": key,
        "is_over": view.facts.need(EVENINGS, key).ended is not None,
        "has_recap": view.facts.get(RECAPS, key) is not None,
    }


def _owing(book: AnyBook, view: View, query: Query) -> Context:
    account = _account(book, view)
    kinds = {debt.kind for debt, is_in in account.debts if not is_in}
    return {"account": account, "verbs": [f"hand-in-{kind}" for kind in sorted(kinds)]}


def screens(book: AnyBook) -> list[Screen]:
    def is_used(view: View) -> bool:
        return view.is_gm or keeps_journals(book, view)

    page = partial(Screen, roles=_ALL, shown=is_used, menu="")
    form = partial(page, template="journal/hand-in.html", roles=_PLAYER, passing=True)
    return [
        page(
            "evenings", "Evenings", "journal/evenings.html", partial(_evenings, book), menu="more"
        ),
        page("evening", "Evening", "journal/evening.html", partial(_evening, book)),
        page("handed-in", "Handed in", "journal/piece.html", _piece),
        form("hand-in-diary", "Hand in a diary", context=partial(_hand_in, book, "diary")),
        form("hand-in-art", "Hand in Trump art", context=partial(_hand_in, book, "art")),
        Screen(
            "tonight",
            "The evening",
            "journal/tonight.html",
            _tonight,
            home=True,
            shown=lambda view: bool(view.facts.all(EVENINGS)),
        ),
        Screen(
            "owing",
            "To hand in",
            "journal/owing.html",
            partial(_owing, book),
            _PLAYER,
            home=True,
            shown=lambda view: bool(view.facts.all(DEBTS)),
            asks=(),
        ),
    ]
