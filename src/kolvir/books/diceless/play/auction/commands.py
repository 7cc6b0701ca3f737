"""Every command of the auction."""

from kolvir.books.diceless.play.auction import auctioneer, bids, buy_ups, record_bids
from kolvir.core.commands import Command

COMMANDS: tuple[type[Command], ...] = (
    *auctioneer.COMMANDS,
    record_bids.RecordBids,
    *bids.COMMANDS,
    *buy_ups.COMMANDS,
)
