"""What bidders and the auctioneer can do, during the auction and after it, as prompts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from kolvir.base.words import listed
from kolvir.books.diceless.play.auction import auctioneer, buy_ups
from kolvir.books.diceless.play.auction.bids import RaiseBid, SealBid, StandOnBid, why_not_bid
from kolvir.books.diceless.play.auction.sheet_checks import contradiction, same_but_for_rank
from kolvir.books.diceless.play.auction.shelves import (
    SEALED_BIDS,
    final_bids,
    in_public,
    players,
    public_ladders,
    running,
    waited_for,
)
from kolvir.books.diceless.play.condition import sheet_of
from kolvir.books.diceless.rules.ladders import title_of
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import MOST_POINTS, Attribute, Level
from kolvir.core.commands import Command
from kolvir.core.prompts import Prompt, Prompter, choices
from kolvir.core.views import View


def _seal_bid(view: View) -> Iterator[Prompt]:
    auction, own = running(view.facts), view.facts.get(SEALED_BIDS, view.me)
    if why_not_bid(view, auction):
        return
    words = f"Seal your opening bid for {title_of(auction.attribute)}."
    if own:
        words += f" You have sealed {own.words}, and can change it until the bids are opened."
    asked, lot = view.me not in auction.ready, {"attribute": auction.attribute}
    yield Prompt(SealBid, "", words, asked, lot)
    yield Prompt(SealBid, "No bid", words, asked, {**lot, "points": 0})


def _bidding_words(view: View) -> str:
    auction = running(view.facts)
    bids = listed(f"{view.name(who)} {points}" for who, points in auction.ladder.bids.items())
    return f"The bids for {title_of(auction.attribute)}: {bids or 'none yet'}."


def _raise_bid(view: View) -> Iterator[Prompt]:
    auction = running(view.facts)
    least = auction.highest_bids.get(view.me, 0) + 1
    if least <= MOST_POINTS and not why_not_bid(view, auction):
        yield Prompt(
            RaiseBid,
            words=f"{_bidding_words(view)} You may bid {least} or more.",
            asked=view.me not in auction.ready,
            settled={"attribute": auction.attribute},
            least={"points": least},
        )


def _stand_on_bid(view: View) -> Iterator[Prompt]:
    auction = running(view.facts)
    if view.me not in auction.ready and not why_not_bid(view, auction):
        settled = {"attribute": auction.attribute, "seen": auction.changes}
        yield Prompt(StandOnBid, words=_bidding_words(view), asked=True, settled=settled)


def _start_auction(view: View) -> Iterator[Prompt]:
    """It starts from the players, or with none from everyone who could bid."""
    if cast := in_public(view):
        yield Prompt(auctioneer.StartAuction, suggested={"bidders": tuple(players(view) or cast)})


def _open_bids(view: View) -> Iterator[Prompt]:
    auction = running(view.facts)
    missing, lot = listed(map(view.name, waited_for(view, auction))), auction.attribute
    words = f"{title_of(lot)}: {f'waiting for {missing}' if missing else 'every bid is sealed'}."
    yield Prompt(auctioneer.OpenBids, "", words, not missing, {"attribute": lot})


def _close_bidding(view: View) -> Iterator[Prompt]:
    auction = running(view.facts)
    yield Prompt(
        auctioneer.CloseBidding,
        words=_bidding_words(view),
        asked=not waited_for(view, auction),
        settled={"attribute": auction.attribute, "seen": auction.changes},
    )


def _call_going(view: View) -> Iterator[Prompt]:
    auction = running(view.facts)
    if auction.going < len(auctioneer.CALLS):
        label = auctioneer.CALLS[auction.going]
        settled = {"attribute": auction.attribute, "called": auction.going}
        yield Prompt(auctioneer.CallGoing, label, _bidding_words(view), settled=settled)


def _strike_bid(view: View) -> Iterator[Prompt]:
    yield Prompt(auctioneer.StrikeBid, choices={"bid": choices(auctioneer.strikable(view))})


def _set_deadline(view: View) -> Iterator[Prompt]:
    yield Prompt(auctioneer.SetAuctionDeadline, suggested={"hours": running(view.facts).hours})


def _hold_round(view: View) -> Iterator[Prompt]:
    if running(view.facts).deadline:
        yield Prompt(auctioneer.HoldRound)


def _call_off(view: View) -> Iterator[Prompt]:
    yield Prompt(auctioneer.CallOffAuction, settled={"attribute": running(view.facts).attribute})


def _secret_move(
    view: View, command: type[Command], name: str, field: str, places: Mapping[Any, Attribute]
) -> Prompt:
    """`places` are where each value of the field would put that attribute."""
    settings, ladder = view.facts.one(SETTINGS), public_ladders(view)[name]
    held, labels = sheet_of(view, view.me).attribute(name), {}
    for value, place in places.items():
        if not (same_but_for_rank(place, held) or contradiction(name, place, ladder, view.me)):
            cost = settings.cost(place) - settings.cost(held)
            labels[value] = f"{place} ({f'costs {cost}' if cost >= 0 else f'{-cost} back'})"
    words = f"Your {name.title()} is {held}. Only the GM will know of a change."
    return Prompt(command, "", words, settled={"attribute": name}, choices={field: choices(labels)})


def _buy_up(view: View) -> Iterator[Prompt]:
    for name, ladder in public_ladders(view).items():
        rungs = {at: ladder.ranked(view.me, Attribute(points=at)) for at in ladder.heights}
        yield _secret_move(view, buy_ups.BuyUp, name, "points", rungs)


def _sell_down(view: View) -> Iterator[Prompt]:
    for name in public_ladders(view):
        levels = {level: Attribute(level=level) for level in Level}
        yield _secret_move(view, buy_ups.SellDown, name, "level", levels)


def _on_a_ladder(command: type[Command], sold: Callable[[View], Iterable[str]]) -> Prompter:
    return lambda view: [
        Prompt(command, choices={"attribute": choices({n: title_of(n) for n in sold(view)})})
    ]


PROMPTS: Mapping[type[Command], Prompter] = {
    SealBid: _seal_bid,
    RaiseBid: _raise_bid,
    StandOnBid: _stand_on_bid,
    auctioneer.StartAuction: _start_auction,
    auctioneer.OpenBids: _open_bids,
    auctioneer.CloseBidding: _close_bidding,
    auctioneer.CallGoing: _call_going,
    auctioneer.StrikeBid: _strike_bid,
    auctioneer.SetAuctionDeadline: _set_deadline,
    auctioneer.HoldRound: _hold_round,
    auctioneer.CallOffAuction: _call_off,
    buy_ups.BuyUp: _buy_up,
    buy_ups.SellDown: _sell_down,
    buy_ups.PlaceOnLadder: _on_a_ladder(buy_ups.PlaceOnLadder, public_ladders),
    buy_ups.CorrectBid: _on_a_ladder(buy_ups.CorrectBid, final_bids),
}
