"""What the GM does as auctioneer, and what the deadlines do for her."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.diceless.play.auction.lots import put_up
from kolvir.books.diceless.play.auction.sales import announce, open_buying, read_out, sell
from kolvir.books.diceless.play.auction.shelves import (
    AUCTION,
    BUYING,
    SEALED_BIDS,
    Auction,
    Bid,
    Bidder,
    BidsSeen,
    Stage,
    in_public,
    players,
    running,
    running_at,
    unsold,
    waited_for,
)
from kolvir.books.diceless.rules.ladders import OnSale, title_of
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.time import HOUR, span
from kolvir.core.values import Name, Pick, Rare, Unasked
from kolvir.core.views import EVERYONE, View

MOST_HOURS = 24 * 90
CALLS = ("Going once", "Going twice")


class StartAuction(Command, verb="start-auction"):
    """One attribute at a time: sealed opening bids, then open bidding. Sheets can come later."""

    label = "Start the auction"

    bidders: tuple[Bidder, ...] = Field((), title="Who bids")
    """With nobody, every player."""
    hours: float | None = Field(
        None,
        ge=0.01,
        le=MOST_HOURS,
        title="Hours for each round",
        description="For an auction over days. Leave it empty to call the auction yourself.",
    )
    grace: float | None = Field(
        None,
        ge=0,
        le=MOST_HOURS,
        title="Hours to answer a late bid",
        description="The deadline moves to leave this long. Empty is a quarter of a round.",
    )
    lots: tuple[Name, ...] = Field(
        (),
        title="Offices and other lots",
        description="For a throne war. They are sold after the attributes.",
    )
    only_lots: Annotated[bool, Rare()] = Field(False, title="Auction only the lots")

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(AUCTION) is None and bool(unsold(view))

    def decide(self, draft: Draft) -> None:
        put_up(draft, self.lots)
        on_sale = unsold(draft.view, self.only_lots)
        bidders = tuple(dict.fromkeys(self.bidders or players(draft.view)))
        if not self.offered(draft.view):
            raise Impossible(
                "The auction is under way." if unsold(draft.view) else "The auction is over."
            )
        if not on_sale:
            raise Impossible("There is no lot to sell. Name one under “Offices and other lots”.")
        if not bidders:
            raise Impossible("There is nobody to bid. Invite your players first.")
        _warn_of_points(draft, bidders, self.only_lots)
        grace = (self.hours or 0) / 4 if self.grace is None else self.grace
        names = listed(draft.name_for(EVERYONE, who) for who in bidders)
        announce(draft, f"The auction begins, for {names}.")
        auction = Auction(
            bidders=bidders,
            attribute=on_sale[0],
            hours=self.hours,
            grace=grace,
            only_lots=self.only_lots,
            then_buying=on_sale[0] in ATTRIBUTES or draft.truth.get(BUYING) is not None,
        )
        draft.publish(BUYING, None)
        _call_for_bids(draft, auction)


class AuctioneerCommand(Command):
    listed = False
    stage: ClassVar[Stage | None] = None
    """The only one at which it is offered, if any."""

    @classmethod
    def offered(cls, view: View) -> bool:
        auction = view.facts.get(AUCTION)
        return auction is not None and cls.stage in (None, auction.stage)


def _latecomers(view: View) -> dict[str, str]:
    auction = view.facts.get(AUCTION)
    if auction is None:
        return {}
    return {who: name for who, name in in_public(view).items() if who not in auction.bidders}


class AdmitBidder(AuctioneerCommand, verb="admit-bidder"):
    """A latecomer bids from here on, and can buy up afterwards in what is already sold."""

    label = "Add a bidder"

    who: Annotated[str, Pick(_latecomers)] = Field(title="Latecomer")

    def decide(self, draft: Draft) -> None:
        auction = running(draft.truth)
        if self.who in auction.bidders:
            raise Impossible(f"{draft.name(self.who)} is in the auction already.")
        _warn_of_points(draft, [self.who], auction.only_lots)
        draft.publish(AUCTION, auction.but(bidders=(*auction.bidders, self.who)))
        announce(draft, f"{draft.name_for(EVERYONE, self.who)} joins the auction.")


class HoldRound(AuctioneerCommand, verb="hold-round"):
    """This round lasts until the GM ends it. The next has its deadline again."""

    label = "Hold this round open"

    def decide(self, draft: Draft) -> None:
        draft.publish(AUCTION, running(draft.truth).but(deadline=None))
        announce(draft, "This round of the auction stays open until the GM ends it.")


class EndingRound(AuctioneerCommand):
    attribute: OnSale = Field(title="Attribute")

    def reprieve(self) -> Command:
        return HoldRound()


class OpenBids(EndingRound, verb="open-bids"):
    label = "Open the sealed bids"
    stage = "sealed"
    reveals = True

    def decide(self, draft: Draft) -> None:
        auction = running_at(draft.truth, self.attribute, "sealed")
        if missing := waited_for(draft.view, auction):
            draft.reason(f"Nothing came from {listed(map(draft.name, missing))}: that is no bid.")
        sealed = _collect_sealed_bids(draft)
        bids = tuple(Bid(who=who, points=sealed[who]) for who in auction.bidders if sealed.get(who))
        auction = auction.but(stage="open", bids=bids, ready=()).timed_from(draft.now)
        draft.publish(AUCTION, auction)
        opening = read_out(draft, auction.ladder)
        announce(draft, f"Opening bids for {title_of(self.attribute)}: {opening}.")
        announce(draft, f"The bidding is open{_time_allowed(auction, 'for')}.")


class CallGoing(AuctioneerCommand, verb="call-going"):
    label = "Going…"
    stage = "open"

    attribute: OnSale = Field(title="Attribute")
    called: Annotated[int | None, Unasked()] = None
    """How many calls its sender had heard."""

    def decide(self, draft: Draft) -> None:
        auction = running_at(draft.truth, self.attribute, "open")
        if self.called not in (None, auction.going):
            raise Impossible("The count has moved on. Look once more.")
        going = min(auction.going + 1, len(CALLS))
        draft.publish(AUCTION, auction.but(going=going))
        draft.headline = f"{CALLS[going - 1]}, for {title_of(self.attribute)}."


class CloseBidding(EndingRound, verb="close-bidding"):
    label = "Sold"
    stage = "open"

    seen: BidsSeen = None

    def decide(self, draft: Draft) -> None:
        auction = running_at(draft.truth, self.attribute, "open")
        if why := auction.why_stale(self.seen):
            raise Impossible(why)
        bids = auction.highest_bids
        bids |= {who: 0 for who in auction.bidders if who not in bids}
        announce(draft, f"{title_of(self.attribute)} is sold: {read_out(draft, auction.ladder)}.")
        sell(draft, self.attribute, bids, afresh=True)
        if left := unsold(draft.view, auction.only_lots):
            following = auction.but(attribute=left[0], stage="sealed", bids=(), ready=(), going=0)
            _call_for_bids(draft, following)
        else:
            draft.publish(AUCTION, None)
            announce(draft, "The auction is over.")
            if auction.then_buying:
                open_buying(draft)


def strikable(view: View) -> dict[str, str]:
    """The bids that stand. A bid's key holds its attribute, so a stale page strikes no other."""
    auction = view.facts.get(AUCTION)
    if auction is None:
        return {}
    return {
        f"{auction.attribute} {number}": f"{view.name(bid.who)}, {bid.points}"
        for number, bid in enumerate(auction.bids)
        if not bid.struck
    }


class StrikeBid(AuctioneerCommand, verb="strike-bid"):
    """Undoes one mistaken bid. Its bidder falls back to their last, and all other bids stand."""

    label = "Cancel this bid"
    stage = "open"

    bid: Annotated[str, Pick(strikable)] = Field(title="Bid")

    def decide(self, draft: Draft) -> None:
        if self.bid not in strikable(draft.view):
            raise Impossible("That bid no longer stands.")
        auction, number = running(draft.truth), int(self.bid.split()[-1])
        struck = auction.bids[number].but(struck=True)
        bids = (*auction.bids[:number], struck, *auction.bids[number + 1 :])
        auction = auction.with_bids(bids, draft.now)
        draft.publish(AUCTION, auction)
        name, left = draft.name_for(EVERYONE, struck.who), auction.highest_bids.get(struck.who)
        announce(
            draft,
            f"{name}’s bid of {struck.points} is cancelled, "
            f"which leaves {name} {f'at {left}' if left else 'with no bid'}.",
        )


class SetAuctionDeadline(AuctioneerCommand, verb="set-auction-deadline"):
    """For this round, from now, and for each round after it."""

    label = "Set the deadline"

    hours: float | None = Field(
        None,
        ge=0.01,
        le=MOST_HOURS,
        title="Hours for each round",
        description="This round starts again from now. Leave it empty for no deadlines.",
    )

    def decide(self, draft: Draft) -> None:
        auction = running(draft.truth)
        grace = auction.grace if auction.hours else (self.hours or 0) / 4
        auction = auction.but(hours=self.hours, grace=grace).timed_from(draft.now)
        draft.publish(AUCTION, auction)
        ends = _time_allowed(auction, "in") or " when the GM says"
        announce(draft, f"This round of the auction ends{ends}.")


class CallOffAuction(AuctioneerCommand, verb="call-off-auction"):
    """What is sold stays sold. A new auction takes up what is left."""

    label = "Call off the auction"
    drafted = True

    attribute: Annotated[OnSale | None, Unasked()] = None
    """The one on sale when it was sent."""

    def as_sent(self, view: View) -> Command:
        auction = view.facts.get(AUCTION)
        return self.but(attribute=self.attribute or (auction and auction.attribute))

    def decide(self, draft: Draft) -> None:
        attribute = title_of(running(draft.truth).attribute)
        if self.attribute and title_of(self.attribute) != attribute:
            raise Impossible(f"{title_of(self.attribute)} has been sold since.")
        _collect_sealed_bids(draft)
        draft.publish(AUCTION, None)
        announce(draft, f"The auction is called off. No bid for {attribute} is spent.")


def due(view: View) -> Sequence[Command]:
    """A round with a deadline ends at that deadline, or as soon as everyone has answered."""
    auction = view.facts.get(AUCTION)
    if auction is None or auction.deadline is None:
        return ()
    if waited_for(view, auction) and not auction.is_late(view):
        return ()
    ending = OpenBids if auction.stage == "sealed" else CloseBidding
    return [ending.model_validate({"attribute": auction.attribute})]


def _call_for_bids(draft: Draft, auction: Auction) -> None:
    draft.publish(AUCTION, auction.timed_from(draft.now))
    within = _time_allowed(auction, "within")
    announce(draft, f"Seal your opening bid for {title_of(auction.attribute)}{within}.")


def _time_allowed(auction: Auction, word: str) -> str:
    return f" {word} {span(round(auction.hours * HOUR))}" if auction.hours else ""


def _collect_sealed_bids(draft: Draft) -> dict[str, int]:
    sealed = draft.truth.all(SEALED_BIDS)
    for who in sealed:
        draft.keep_own(SEALED_BIDS, None, who)
    return {who: bid.points for who, bid in sealed.items()}


def _warn_of_points(draft: Draft, bidders: Sequence[str], only_lots: bool) -> None:
    attributes = [name for name in unsold(draft.view, only_lots) if name in ATTRIBUTES]
    ranked = [
        draft.name(who)
        for who in bidders
        if (sheet := draft.truth.get(SHEETS, who))
        and any(sheet.attribute(name).ranked for name in attributes)
    ]
    if ranked:
        draft.warn(f"The bids will replace the points and ranks of {listed(ranked)}.")
