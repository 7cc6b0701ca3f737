"""What a bidder does. The GM sends the same commands for an absent player."""

from typing import ClassVar

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.diceless.play.auction.shelves import (
    AUCTION,
    SEALED_BIDS,
    Auction,
    Bid,
    BidsSeen,
    SealedBid,
    Stage,
    running_at,
    spent_and_budget,
)
from kolvir.books.diceless.rules.ladders import OnSale, title_of
from kolvir.books.diceless.sheet import MOST_POINTS, ordinal
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE, View

_NOT_BIDDING = "Only those in the auction can bid. The GM can bring in a latecomer."


def why_not_bid(view: View, auction: Auction) -> str | None:
    if view.me not in auction.bidders:
        return _NOT_BIDDING
    return "The deadline has passed." if auction.is_late(view) else None


class Bidding(Command):
    by = By.CHARACTER
    listed = False
    paperwork = True
    stage: ClassVar[Stage]

    attribute: OnSale = Field(title="Attribute")

    @classmethod
    def offered(cls, view: View) -> bool:
        auction = view.facts.get(AUCTION)
        return auction is not None and auction.stage == cls.stage

    def refusal(self, view: View) -> str | None:
        return why_not_bid(view, running_at(view.facts, self.attribute, self.stage))

    def auction(self, draft: Draft) -> Auction:
        auction = running_at(draft.truth, self.attribute, self.stage)
        if draft.actor not in auction.bidders:
            raise Impossible(_NOT_BIDDING)
        return auction


class SealBid(Bidding, verb="seal-bid"):
    """Only you and the GM see it, and you can change it until the bids are opened."""

    label = "Seal the bid"
    stage = "sealed"

    points: int = Field(ge=0, le=MOST_POINTS, title="Opening bid", description="0 is no bid.")

    def summary(self, view: View) -> str:
        return f"A sealed bid of {self.points} for {title_of(self.attribute)}"

    def decide(self, draft: Draft) -> None:
        who, sealed = draft.actor, SealedBid(points=self.points)
        draft.publish(AUCTION, _with_ready(self.auction(draft), who))
        draft.keep_own(SEALED_BIDS, sealed, who)
        what = f"{self.points or 'no bid'} for {title_of(self.attribute)}"
        draft.tell(who, f"{'The GM has' if draft.by_gm else 'You have'} sealed your bid: {what}.")
        _tell_if_overspent(draft, self.points)
        draft.headline = f"{draft.name(who)} seals a bid for {title_of(self.attribute)}."


class RaiseBid(Bidding, verb="raise-bid"):
    """Every bid is spent, whether or not it wins. You may bid for any rung, not only the top."""

    label = "Bid"
    stage = "open"

    points: int = Field(ge=0, le=MOST_POINTS, title="New bid")

    def summary(self, view: View) -> str:
        return f"A bid of {self.points} for {title_of(self.attribute)}"

    def refusal(self, view: View) -> str | None:
        auction = running_at(view.facts, self.attribute, self.stage)
        return super().refusal(view) or self._too_low(auction, view.me)

    def decide(self, draft: Draft) -> None:
        who, auction = draft.actor, self.auction(draft)
        if why := self._too_low(auction, who):
            raise Impossible(why)
        auction = auction.with_bids((*auction.bids, Bid(who=who, points=self.points)), draft.now)
        draft.publish(AUCTION, auction)
        level = [
            draft.name_for(EVERYONE, other)
            for other, points in auction.highest_bids.items()
            if points == self.points and other != who
        ]
        draft.headline = (
            f"{draft.name_for(EVERYONE, who)} bids {self.points} for {title_of(self.attribute)}: "
            f"{ordinal(auction.ladder.rank(who, self.points))}"
            f"{f', level with {listed(level)}' if level else ''}."
        )
        draft.tell(EVERYONE, draft.headline)
        _tell_if_overspent(draft, self.points)

    def _too_low(self, auction: Auction, who: str) -> str | None:
        standing = auction.highest_bids.get(who, 0)
        if self.points > standing:
            return None
        stands = f": a bid of {standing} already stands, and is spent" if standing else ""
        return f"{self.points} is too low{stands}. Bid {standing + 1} or more."


class StandOnBid(Bidding, verb="stand-on-bid"):
    """Says that you will go no higher, unless someone else bids."""

    label = "I pass"
    stage = "open"

    seen: BidsSeen = None

    def refusal(self, view: View) -> str | None:
        auction = running_at(view.facts, self.attribute, self.stage)
        return super().refusal(view) or auction.why_stale(self.seen)

    def decide(self, draft: Draft) -> None:
        auction = self.auction(draft)
        if why := auction.why_stale(self.seen):
            raise Impossible(why)
        draft.publish(AUCTION, _with_ready(auction, draft.actor))
        draft.headline = f"{draft.name(draft.actor)} passes on {title_of(self.attribute)}."


def _with_ready(auction: Auction, who: str) -> Auction:
    return auction.but(ready=tuple(sorted({*auction.ready, who})))


def _tell_if_overspent(draft: Draft, points: int) -> None:
    """Overspending is allowed, as Bad Stuff, but it may be a slip of the thumb."""
    spent, budget = spent_and_budget(draft.view.of(draft.actor), draft.actor)
    if points and spent + points > budget:
        over = counted(spent + points - budget, "point")
        draft.tell(draft.actor, f"Your bids come to {over} more than the {budget} that you have.")
