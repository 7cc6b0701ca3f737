"""After the hammer: secret buy-ups, selling down, and the GM's own changes to the ladders."""

from pydantic import Field

from kolvir.books.diceless.check import stuff
from kolvir.books.diceless.play.auction.sales import announce, open_buying, read_out, sell
from kolvir.books.diceless.play.auction.sheet_checks import contradiction
from kolvir.books.diceless.play.auction.sheet_ranks import (
    known_sheet,
    set_attribute,
    true_sheet,
)
from kolvir.books.diceless.play.auction.shelves import (
    AUCTION,
    BUYING,
    LADDERS,
    Bidder,
    final_bids,
    public_ladders,
)
from kolvir.books.diceless.rules.ladders import AttributeName, Ladder, OnSale, title_of
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import ATTRIBUTES, MOST_POINTS, Attribute, Level, stuff_words
from kolvir.core.cast import Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import View


def _sold_ladder(view: View, name: str) -> Ladder:
    """The final bids for an attribute or a lot. Raises `Impossible` if it is unsold."""
    ladder = final_bids(view).get(name)
    if ladder is None:
        raise Impossible(f"{title_of(name)} has no ladder until it is sold at the auction.")
    return ladder


class SecretMove(Command):
    by = By.CHARACTER
    drafted = True
    listed = False
    paperwork = True

    attribute: AttributeName = Field(title="Attribute")

    @property
    def wanted(self) -> Attribute:
        raise NotImplementedError

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(BUYING) is not None

    def refusal(self, view: View) -> str | None:
        ladder = _sold_ladder(view, self.attribute)
        return contradiction(self.attribute, self.wanted, ladder, view.me)

    def decide(self, draft: Draft) -> None:
        who, name = draft.actor, self.attribute
        true = true_sheet(draft, who).attribute(name)
        if true.but(rank=None) != known_sheet(draft, who).attribute(name).but(rank=None):
            draft.warn(
                f"This replaces their true {name.title()} ({true}), which they were never told."
            )
        set_attribute(draft, who, name, self.wanted, told=True)
        sheet = true_sheet(draft, who)
        draft.headline = f"{draft.name(who)}’s {name.title()} is now {sheet.attribute(name)}."
        draft.reason(f"It was {true}. The public ladder does not change.")
        left = stuff(sheet, draft.truth.one(SETTINGS))
        if left is not None and draft.view.is_played(who):
            draft.reason(f"The sheet now has {stuff_words(left)} Stuff.")
        known = known_sheet(draft, who).attribute(name)
        draft.tell(who, f"Your {name.title()} is now {known}. Only you and the GM know.")


class BuyUp(SecretMove, verb="buy-up"):
    """Pay for an existing rung, in secret, and rank just behind its holder."""

    label = "Buy up"

    points: int = Field(ge=1, le=MOST_POINTS, title="The rung’s points")

    @property
    def wanted(self) -> Attribute:
        return Attribute(points=self.points)

    def summary(self, view: View) -> str:
        return f"In secret, {self.attribute.title()} at the rung of {self.points}"


class SellDown(SecretMove, verb="sell-down"):
    """Take points back, in secret, for an attribute in which you did not bid."""

    label = "Sell down"

    level: Level = Field(title="Level")

    @property
    def wanted(self) -> Attribute:
        return Attribute(level=self.level)

    def summary(self, view: View) -> str:
        return f"In secret, {self.attribute.title()} at {self.level} level"


class OpenBuying(Command, verb="open-buying"):
    """The players may buy up and sell down in secret, until you end it."""

    label = "Allow buy-ups again"
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        busy = view.facts.get(BUYING) or view.facts.get(AUCTION)
        return bool(public_ladders(view)) and not busy

    def decide(self, draft: Draft) -> None:
        open_buying(draft)


class CloseBuying(Command, verb="close-buying"):
    """After this, a change to an attribute is yours to grant."""

    label = "End the buy-ups"
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(BUYING) is not None

    def decide(self, draft: Draft) -> None:
        draft.publish(BUYING, None)
        announce(draft, "The time for buying up and selling down is over.")


class LadderCommand(Command):
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(public_ladders(view))


class PlaceOnLadder(LadderCommand, verb="place-on-ladder"):
    """Puts an NPC, or anyone, on the true ladder. The public ladder does not change."""

    label = "Place on the ladder"

    who: Who = Field(title="Character")
    attribute: AttributeName = Field(title="Attribute")
    points: int = Field(
        ge=0, le=MOST_POINTS, title="Points", description="Above the top makes a new 1st."
    )
    level: bool = Field(
        False, title="Tie with whoever holds that rung", description="Otherwise just behind them."
    )
    told: bool = Field(False, title="Tell their player")

    def decide(self, draft: Draft) -> None:
        who, name = self.who, self.attribute
        _sold_ladder(draft.view, name)
        ladder = draft.truth.need(LADDERS, name)
        if self.level and self.points not in ladder.heights:
            raise Impossible(f"{name.title()} has no rung at {self.points} to tie with.")
        draft.put(LADDERS, ladder.with_holder(who, self.points if self.level else 0), name)
        told = self.told or not draft.view.is_played(who)
        set_attribute(draft, who, name, Attribute(points=self.points), told)
        true = true_sheet(draft, who).attribute(name)
        draft.headline = f"{draft.name(who)}’s {name.title()} is now {true}."
        if self.told:
            known = known_sheet(draft, who).attribute(name)
            draft.tell(who, f"Your {name.title()} is now {known}.")


class CorrectBid(LadderCommand, verb="correct-bid"):
    """For a mistake found after the hammer. It changes the public ladder, and everyone is told."""

    label = "Correct the bid"

    who: Bidder = Field(title="Bidder")
    attribute: OnSale = Field(title="Bid for")
    points: int = Field(ge=0, le=MOST_POINTS, title="Final bid", description="0 is no bid.")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(final_bids(view))

    def decide(self, draft: Draft) -> None:
        name = self.attribute
        bids = _sold_ladder(draft.view, name).bids | {self.who: self.points}
        ladder = Ladder.of(bids)
        announce(draft, f"{title_of(name)} is corrected: {read_out(draft, ladder)}.")
        sell(draft, name, bids, afresh=False)
        for who in draft.view.cast() if name in ATTRIBUTES else ():
            held = true_sheet(draft, who).attribute(name)
            if draft.view.is_played(who) and contradiction(name, held, ladder, who):
                draft.warn(f"{draft.name(who)} keeps {held} in {name.title()}, which is no rung.")
