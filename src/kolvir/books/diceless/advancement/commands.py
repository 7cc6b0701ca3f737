"""Every command of advancement."""

from kolvir.books.diceless.advancement.awarding import AwardPoints
from kolvir.books.diceless.advancement.listing import AskForWishLists, HandInWishList
from kolvir.core.commands import Command

COMMANDS: tuple[type[Command], ...] = (AskForWishLists, HandInWishList, AwardPoints)
