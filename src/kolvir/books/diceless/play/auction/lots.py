"""Offices and other lots: naming them, and putting their bids on the sheets."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from kolvir.base.words import fold, listed
from kolvir.books.diceless.play.auction.sheet_ranks import (
    known_sheet,
    show_sheet,
    true_sheet,
    with_stuff_changed,
)
from kolvir.books.diceless.play.auction.shelves import AUCTION, LOTS, Lots, lots_in
from kolvir.books.diceless.rules.ladders import Ladder, Lot, lot_name_fault
from kolvir.books.diceless.sheet import SHEETS, Character, LotBid
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Name, Pick
from kolvir.core.views import EVERYONE, View

MOST_LOTS = 40
_SHARED = "shared"


def put_up(draft: Draft, names: Iterable[str]) -> None:
    """Adds those that are not listed already."""
    lots, added = list(lots_in(draft.view).values()), []
    for name in names:
        if fault := lot_name_fault(name):
            raise Impossible(fault)
        if all(fold(name) != fold(lot.name) for lot in lots):
            lots.append(Lot(name=name))
            added.append(name)
    if len(lots) > MOST_LOTS:
        raise Impossible(f"That makes {len(lots)} lots. The most is {MOST_LOTS}.")
    if added:
        draft.publish(LOTS, Lots(lots=tuple(lots)))
        draft.tell(EVERYONE, f"Up for auction: {listed(added)}.")


class OfferLots(Command, verb="offer-lots"):
    """For a throne war. They are sold after the attributes, and every bid for one is spent."""

    label = "Auction offices or other lots"
    listed = False

    lots: tuple[Name, ...] = Field(
        min_length=1, title="Lots", description="Such as Regent, or Warden of Arden."
    )

    def decide(self, draft: Draft) -> None:
        before = lots_in(draft.view)
        put_up(draft, self.lots)
        added = [name for name in lots_in(draft.view) if name not in before]
        if not added:
            raise Impossible(f"The lots include {listed(self.lots)} already.")
        draft.headline = f"Up for auction: {listed(added)}."


def _withdrawable(view: View) -> dict[str, str]:
    auction = view.facts.get(AUCTION)
    on_sale = auction.attribute if auction else ""
    lots = lots_in(view).items()
    return {name: name for name, lot in lots if lot.ladder is None and name != on_sale}


class WithdrawLot(Command, verb="withdraw-lot"):
    label = "Withdraw a lot"
    listed = False

    lot: Annotated[str, Pick(_withdrawable)] = Field(title="Lot")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_withdrawable(view))

    def decide(self, draft: Draft) -> None:
        if self.lot not in _withdrawable(draft.view):
            raise Impossible(f"The bidding for {self.lot} has begun, or it is withdrawn already.")
        kept = tuple(lot for name, lot in lots_in(draft.view).items() if name != self.lot)
        draft.publish(LOTS, Lots(lots=kept) if kept else None)
        draft.headline = f"{self.lot} is withdrawn from the auction."
        draft.tell(EVERYONE, draft.headline)


def sell_lot(draft: Draft, name: str, bids: Mapping[str, int]) -> str:
    """Gives it to the highest bidder, charges every bidder, and says who has it."""
    lots, ladder = lots_in(draft.view), Ladder.of(bids)
    earlier = lots[name].bids
    lot = lots[name] = Lot(name=name, ladder=ladder, winners=_winners(draft, name, ladder))
    draft.publish(LOTS, Lots(lots=tuple(lots.values())))
    for who in {**earlier, **lot.bids}:
        _charge(draft, who, lot, told=True)
    winners = listed(draft.name_for(EVERYONE, who) for who in lot.winners)
    return f"{name} goes to {winners or 'nobody'}."


def keep_bids(draft: Draft, who: str, before: Character | None, told: bool) -> None:
    """A sheet that was written before the hammer fell may be saved after it."""
    for lot in lots_in(draft.view).values():
        had = before.bid_for(lot.name) if before else None
        if had and who in lot.bids and not draft.truth.need(SHEETS, who).bid_for(lot.name):
            draft.warn(f"This sheet leaves out the bid for {lot.name}, and every bid is spent.")
            if draft.call_flag(f"keep-{who}-{lot.name}", f"Keep the bid for {lot.name}", True):
                _charge(draft, who, lot, told)


def _winners(draft: Draft, name: str, ladder: Ladder) -> tuple[str, ...]:
    top = ladder.leaders
    if len(top) < 2:
        return top
    draft.warn(f"{listed(map(draft.name, top))} are tied for {name}.")
    options = {_SHARED: "All of them, shared", **{who: draft.name(who) for who in top}}
    chosen = draft.call(f"tie-{name}", f"{name} goes to", _SHARED, options)
    return top if chosen == _SHARED else (chosen,)


def _charge(draft: Draft, who: str, lot: Lot, told: bool) -> None:
    points = lot.bids.get(who, 0)
    bid = LotBid(name=lot.name, cost=points, outbid=who not in lot.winners)

    def charged(sheet: Character) -> Character:
        held = sheet.bid_for(lot.name)
        others = tuple(one for one in sheet.lots if one is not held)
        sheet = sheet.but(lots=(*others, bid) if points else others)
        back = (held.cost if held else 0) - points
        return with_stuff_changed(sheet, back) if draft.view.is_played(who) else sheet

    draft.put(SHEETS, charged(true_sheet(draft, who)), who)
    if told:
        show_sheet(draft, who, charged(known_sheet(draft, who)))
