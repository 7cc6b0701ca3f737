"""Brings a table of final bids into a campaign."""

from collections.abc import Iterable

from pydantic import Field

from kolvir.base.errors import Unusable
from kolvir.base.words import nearest
from kolvir.books.diceless.files.final_bids import read_bids
from kolvir.books.diceless.play.auction.sales import announce, open_buying, read_out, sell
from kolvir.books.diceless.play.auction.sheet_checks import contradiction
from kolvir.books.diceless.play.auction.sheet_ranks import sell_attribute, true_sheet
from kolvir.books.diceless.play.auction.shelves import (
    AUCTION,
    in_public,
    players,
    public_ladders,
    unsold,
)
from kolvir.books.diceless.rules.ladders import Ladder
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import ATTRIBUTES, Attribute
from kolvir.core.cast import CAST, Member
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.names import check_name, name_key
from kolvir.core.pages import key_for
from kolvir.core.values import Words
from kolvir.core.views import View

_NEW = "new"


class RecordBids(Command, verb="record-bids"):
    """For an auction held on paper or by e-mail. Anyone not yet in the cast is given a seat."""

    label = "Enter a table of final bids"
    drafted = True

    table: Words = Field(
        min_length=1,
        title="Final bids",
        description="Paste it from a spreadsheet, or type it with commas. The first line is: "
        "Name, Psyche, Strength, Endurance, Warfare, and any lots that you have named. "
        "Empty or 0 is no bid.",
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(AUCTION) is None and bool(unsold(view))

    def decide(self, draft: Draft) -> None:
        if draft.truth.get(AUCTION):
            raise Impossible("An auction is under way. Call it off first.")
        lots = unsold(draft.view, only_lots=True)
        try:
            final = read_bids(self.table.encode(errors="replace"), "The table", lots=lots)
        except Unusable as error:
            raise Impossible(str(error)) from None
        draft.warn(*final.warnings(draft.truth.one(SETTINGS).budget))
        cast = _bidders(draft, final.bids)
        draft.headline = "The final bids become the ladders."
        for name in ATTRIBUTES:
            if final.ladder(name).rungs:
                bids = {cast[typed]: row[name] for typed, row in final.bids.items()}
                _record_attribute(draft, name, bids)
        for name in lots:
            if bids := {cast[typed]: bid for typed, bid in final.ladder(name).bids.items()}:
                announce(draft, f"{name}: {read_out(draft, Ladder.of(bids))}.")
                sell(draft, name, bids, afresh=True)
        if any(final.ladder(name).rungs for name in ATTRIBUTES):
            open_buying(draft)


def _record_attribute(draft: Draft, name: str, bids: dict[str, int]) -> None:
    what, ladder = name.title(), Ladder.of(bids)
    if name in public_ladders(draft.view):
        draft.warn(f"This replaces the ladder that {what} has.")
    before = {who: true_sheet(draft, who).attribute(name) for who in bids}
    sell_attribute(draft, name, bids, afresh=False)
    announce(draft, f"{what}: {read_out(draft, ladder)}.")
    for who in dict.fromkeys([*bids, *players(draft.view)]):
        held, earlier = true_sheet(draft, who).attribute(name), before.get(who, Attribute())
        whose = f"{draft.name(who)}’s {what}"
        if contradiction(name, held, ladder, who):
            draft.warn(f"{whose} stays at {held}, which is no rung.")
        elif held.points > bids.get(who, 0):
            draft.reason(f"{whose} stays at {held}, as a secret buy-up.")
        elif earlier != Attribute() and earlier.points != held.points:
            draft.warn(f"{whose} was {earlier}, and becomes {held}.")


def _bidders(draft: Draft, names: Iterable[str]) -> dict[str, str]:
    """The character that each name stands for. The GM says who is meant by one not in the cast."""
    free, found = in_public(draft.view), {}
    for spelt in (str, name_key):
        for name in names:
            who = next((who for who in free if spelt(free[who]) == spelt(name)), None)
            if who and name not in found:
                found[name] = who
                del free[who]
    for row, name in enumerate(names):
        if name not in found:
            options = {_NEW: "A new player", **free}
            who = draft.call(f"bidder-{row}", f"“{name}” is", _NEW, options) if free else _NEW
            found[name] = _seat(draft, name, free.values()) if who == _NEW else who
            free.pop(who, None)
    return found


def _seat(draft: Draft, name: str, others: Iterable[str]) -> str:
    if near := nearest(name, others, likeness=80):
        draft.warn(f"“{name}” is not in the cast. Is it {near}? If so, choose them below.")
    check_name(draft, name)
    who = key_for(draft, name, "character")
    draft.publish(CAST, Member(name=name, played=True), who)
    draft.reason(f"{name} is new, and gets a seat.")
    return who
