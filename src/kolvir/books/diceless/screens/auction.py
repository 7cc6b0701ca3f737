"""The auction room, the buying after it, and the ladders."""

from dataclasses import dataclass

from kolvir.books.diceless.check import stuff
from kolvir.books.diceless.ladder_grids import lots_grid
from kolvir.books.diceless.play.auction.auctioneer import CALLS, StartAuction
from kolvir.books.diceless.play.auction.ladder_tables import true_ladder_grid
from kolvir.books.diceless.play.auction.shelves import (
    AUCTION,
    BUYING,
    SEALED_BIDS,
    lots_in,
    players,
    public_ladders,
    running,
    spent_and_budget,
    waited_for,
)
from kolvir.books.diceless.rules.ladders import Ladder, title_of
from kolvir.books.diceless.screens.ladder_chart import chart
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS, Character, ordinal, stuff_words
from kolvir.core.blocks import Grid
from kolvir.core.screens import Context, Query
from kolvir.core.views import View
from kolvir.features.talk.scenes import SCENES


@dataclass(frozen=True)
class RungRow:
    """A rung as the screens show it."""

    rank: str
    points: int
    names: tuple[str, ...]
    mine: bool
    share: int
    """Its points as a percentage of the top rung's."""


def _rows(view: View, ladder: Ladder) -> list[RungRow]:
    return [
        RungRow(
            ordinal(rank),
            rung.points,
            tuple(map(view.name, rung.holders)),
            view.me in rung.holders,
            round(100 * rung.points / ladder.heights[0]),
        )
        for rank, rung in enumerate(ladder.rungs, 1)
    ]


def _sold(view: View) -> dict[str, list[RungRow]]:
    return {name: _rows(view, ladder) for name, ladder in public_ladders(view).items()}


def _lots(view: View) -> list[Grid]:
    lots = lots_in(view).values()
    return [lots_grid(lots, view.name)] if lots else []


def invitation(view: View, query: Query) -> Context:
    return {"names": [view.name(who) for who in players(view)]}


def bidding(view: View, query: Query) -> Context:
    auction = running(view.facts)
    bidders = [who for who in view.cast() if who in auction.bidders]
    return {
        "auction": auction,
        "on_sale": title_of(auction.attribute),
        "is_lot": auction.attribute not in ATTRIBUTES,
        "bidders": bidders,
        "waited_for": [
            "you" if who == view.me else view.name(who) for who in waited_for(view, auction)
        ],
        "sealed": view.facts.all(SEALED_BIDS),
        "purses": {who: spent_and_budget(view, who) for who in bidders},
        "rows": _rows(view, auction.ladder),
        "sold": _sold(view),
        "lots": _lots(view),
        "called": CALLS[auction.going - 1] if auction.going else "",
    }


def buying(view: View, query: Query) -> Context:
    """For the GM, the choices of the player whom she has picked, as that player knows them."""
    cast = {who: view.name(who) for who in players(view)} if view.is_gm else {}
    actor = query.get("buyer", "") if query.get("buyer") in cast else ""
    own = view.of(actor) if actor else view
    sheet = own.facts.get(SHEETS, own.me) or Character(name=own.name(own.me))
    left = stuff(sheet, own.facts.one(SETTINGS))
    return {
        "sold": _sold(view),
        "lots": _lots(view),
        "buyers": cast,
        "actor": actor,
        "stuff": "" if left is None else stuff_words(left),
        "held": {name: sheet.attribute(name) for name in public_ladders(own) if own.me},
    }


def ladders(view: View, query: Query) -> Context:
    if not view.is_gm:
        return {"sold": _sold(view), "lots": _lots(view), "sheet": view.facts.get(SHEETS, view.me)}
    drawn = ATTRIBUTES if view.facts.all(SHEETS) else ()
    return {
        "sold": _sold(view),
        "lots": _lots(view),
        "is_running": view.facts.get(AUCTION) is not None,
        "pictures": {name: chart(view, name) for name in drawn},
        "grids": [true_ladder_grid(view, name) for name in drawn],
    }


def is_awaited(view: View) -> bool:
    """Several players have seats, and none of them has a rank yet, and no scene is being played."""
    if view.facts.all(SCENES):
        return False
    sheets = [view.facts.get(SHEETS, who) for who in players(view)]
    ranked = any(sheet.attribute(name).ranked for sheet in sheets if sheet for name in ATTRIBUTES)
    return len(sheets) > 1 and not ranked and StartAuction.offered(view)


def has_ladders_page(view: View) -> bool:
    """Until the buying is over, everyone but the GM has the ladders on their first page."""
    if view.is_gm:
        return bool(view.cast())
    is_held = public_ladders(view) or lots_in(view)
    return bool(is_held) and not (view.facts.get(AUCTION) or view.facts.get(BUYING))
