"""Every command of the auction."""

from kolvir.books.diceless.auction import afterwards, auctioneer, bidding, recording
from kolvir.core.commands import Command

COMMANDS: tuple[type[Command], ...] = (
    *auctioneer.COMMANDS,
    recording.RecordBids,
    *bidding.COMMANDS,
    *afterwards.COMMANDS,
)
