"""What the auction stores, and the ladders that it leaves."""

from collections.abc import Iterator
from typing import Annotated, Literal

from kolvir.base.words import counted, listed
from kolvir.books.diceless.check import budget
from kolvir.books.diceless.rules.ladders import Ladder, Lot, spent, title_of
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, Impossible, Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Pick, Unasked, Value
from kolvir.core.views import EVERYONE, View

SECONDS_AN_HOUR = 3600

Stage = Literal["sealed", "open"]


class Bid(Value):
    who: str
    points: int
    struck: bool = False
    """Undone by the GM. It keeps its place, so that the bids after it keep their numbers."""


class Auction(Value):
    """One under way. All of it is public."""

    bidders: tuple[str, ...]
    attribute: str
    """What is on sale: an attribute, or the name of a lot."""
    stage: Stage = "sealed"
    bids: tuple[Bid, ...] = ()
    """For this attribute, in the order in which they landed."""
    ready: tuple[str, ...] = ()
    """Who has sealed a bid or, in open bidding, has said since the last one that they stand."""
    going: int = 0
    """How many times the auctioneer has called since the last bid."""
    hours: float | None = None
    """How long each stage lasts. With None, the GM ends it."""
    grace: float = 0
    """The hours that a late bid leaves the others to answer it."""
    deadline: float | None = None
    only_lots: bool = False
    """It passes over any attribute that is unsold."""
    then_buying: bool = True
    """Buy-ups open when it ends. Lots that are sold in the midst of a campaign open none."""

    @property
    def highest_bids(self) -> dict[str, int]:
        """Each bidder's highest bid, the earliest first."""
        highest: dict[str, int] = {}
        for bid in self.bids:
            if not bid.struck:
                highest[bid.who] = max(bid.points, highest.pop(bid.who, 0))
        return highest

    @property
    def ladder(self) -> Ladder:
        return Ladder.of(self.highest_bids)

    @property
    def changes(self) -> int:
        """Rises with each bid, and each that is struck."""
        return sum(1 + bid.struck for bid in self.bids)

    def why_stale(self, seen: int | None) -> str | None:
        return None if seen in (None, self.changes) else "The bids have changed. Look once more."

    def timed_from(self, now: float) -> "Auction":
        return self.but(deadline=now + self.hours * SECONDS_AN_HOUR if self.hours else None)

    def with_bids(self, bids: tuple[Bid, ...], now: float) -> "Auction":
        """With changed bids. Nobody stands any more, and everyone has time to answer."""
        deadline = self.deadline and max(self.deadline, now + self.grace * SECONDS_AN_HOUR)
        return self.but(bids=bids, ready=(), going=0, deadline=deadline)

    def is_late(self, view: View) -> bool:
        return self.deadline is not None and view.has_come(self.deadline)


class SealedBid(Value):
    points: int

    @property
    def words(self) -> str:
        return f"a bid of {self.points}" if self.points else "no bid"


class Lots(Value):
    lots: tuple[Lot, ...] = ()


class Buying(Value):
    """Present while players may buy up and sell down."""


def _describe_auction(update: Update[Auction]) -> Iterator[Shown]:
    auction, name = update.after, update.view.of(update.audience).name
    if auction is None:
        yield Shown("That the auction is over", needed=True)
        return
    bids = [f"{name(who)} {points}" for who, points in auction.highest_bids.items()]
    parts = [
        f"The auction of {title_of(auction.attribute)}, with {auction.stage} bids",
        f"for {listed(map(name, auction.bidders))}",
        *([f"bids: {listed(bids)}"] if bids else []),
        *([f"answered: {listed(map(name, auction.ready))}"] if auction.ready else []),
        *([f"called {counted(auction.going, 'time')}"] if auction.going else []),
        *(["the deadline"] if auction.deadline else []),
    ]
    yield Shown("; ".join(parts), needed=True)


def _describe_sealed_bid(update: Update[SealedBid]) -> Iterator[Shown]:
    bid = update.after
    yield Shown(
        f"Their sealed bid: {bid.points}" if bid else "That their bid is no longer sealed",
        needed=True,
    )


def _describe_buying(update: Update[Buying]) -> Iterator[Shown]:
    yield Shown(f"That buy-ups are {'closed' if update.after is None else 'open'}", needed=True)


def _describe_ladder(update: Update[Ladder]) -> Iterator[Shown]:
    name = update.view.of(update.audience).name
    rungs = (update.after or Ladder()).rungs
    words = "; ".join(f"{listed(map(name, rung.holders))} {rung.points}" for rung in rungs)
    yield Shown(f"The ladder of {update.key.title()}: {words or 'nobody bid'}", needed=True)


def _describe_lots(update: Update[Lots]) -> Iterator[Shown]:
    name, before = update.view.of(update.audience).name, (update.before or Lots()).lots
    lots = (update.after or Lots()).lots
    names, sold = [lot.name for lot in lots], [x for x in lots if x.ladder and x not in before]
    only_sold = sold and names == [lot.name for lot in before]
    parts = [] if only_sold else [f"The lots: {listed(names) or 'none'}"]
    for lot in sold:
        bids = listed(f"{name(who)} {points}" for who, points in lot.bids.items())
        winners = listed(map(name, lot.winners))
        parts.append(f"{lot.name} goes to {winners or 'nobody'}, on bids of {bids or 'nothing'}")
    yield Shown("; ".join(parts), needed=True)


LADDERS = Shelf("ladder", Ladder, describe=_describe_ladder)
"""By attribute. Everyone is shown what the auction left, and the truth holds the true one."""
AUCTION = Shelf("auction", Auction, describe=_describe_auction)
SEALED_BIDS = Shelf("sealed-bid", SealedBid, describe=_describe_sealed_bid)
"""By bidder, and shown to that bidder alone."""
BUYING = Shelf("buying", Buying, describe=_describe_buying)
LOTS = Shelf("lots", Lots, describe=_describe_lots)
"""All of it is public."""
SHELVES = (LADDERS, AUCTION, SEALED_BIDS, BUYING, LOTS)

BidsSeen = Annotated[int | None, Unasked()]
"""The auction's `changes` as its sender's screen had them. With None, they are not checked."""


def in_public(view: View) -> dict[str, str]:
    """The characters whom everyone knows of. Only they can stand on a public ladder."""
    known = (view.of(EVERYONE) if view.is_gm else view).facts.all(CAST)
    hidden = {who for who, member in view.facts.all(CAST).items() if member.hidden}
    return {who: name for who, name in view.cast().items() if who in known and who not in hidden}


Bidder = Annotated[str, Pick(in_public)]


def players(view: View) -> list[str]:
    """The players' characters who are `in_public`."""
    return [who for who in in_public(view) if view.is_played(who)]


def public_ladders(view: View) -> dict[str, Ladder]:
    """In the order of the auction."""
    facts = view.of(EVERYONE).facts if view.is_gm else view.facts
    return {name: ladder for name in ATTRIBUTES if (ladder := facts.get(LADDERS, name))}


def lots_in(view: View) -> dict[str, Lot]:
    return {lot.name: lot for lot in view.facts.one(LOTS).lots}


def final_bids(view: View) -> dict[str, Ladder]:
    """For all that is sold, attributes and lots."""
    return public_ladders(view) | {n: lot.ladder for n, lot in lots_in(view).items() if lot.ladder}


def unsold(view: View, only_lots: bool = False) -> list[str]:
    """In the order of the auction: the attributes, and then the lots."""
    attributes = [name for name in ATTRIBUTES if view.facts.get(LADDERS, name) is None]
    lots = [name for name, lot in lots_in(view).items() if lot.ladder is None]
    return lots if only_lots else attributes + lots


def waited_for(view: View, auction: Auction) -> list[str]:
    """The bidders in play who have yet to answer."""
    return [who for who in view.cast() if who in auction.bidders and who not in auction.ready]


def spent_and_budget(view: View, who: str) -> tuple[int, int]:
    """What a bidder has spent on what is already sold, and their budget."""
    settings, sheet = view.facts.one(SETTINGS), view.facts.get(SHEETS, who)
    whole = budget(sheet, settings) if sheet else settings.budget
    return spent(final_bids(view).values(), who), whole


def running(facts: Facts) -> Auction:
    auction = facts.get(AUCTION)
    if auction is None:
        raise Impossible("No auction is under way.")
    return auction


def running_at(facts: Facts, attribute: str, stage: Stage) -> Auction:
    """The auction, unless it has moved on from where the sender's page had it."""
    auction = running(facts)
    if auction.attribute != attribute:
        raise Impossible(
            f"The bidding is for {title_of(auction.attribute)}, not {title_of(attribute)}."
        )
    if auction.stage != stage:
        opened = "have been opened" if auction.stage == "open" else "are not yet opened"
        raise Impossible(f"The sealed bids for {title_of(attribute)} {opened}.")
    return auction
