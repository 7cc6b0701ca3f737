"""Every command of advancement."""

from kolvir.books.diceless.play.advancement.awards import AwardPoints
from kolvir.books.diceless.play.advancement.wish_lists import AskForWishLists, HandInWishList
from kolvir.core.commands import Command

COMMANDS: tuple[type[Command], ...] = (AskForWishLists, HandInWishList, AwardPoints)
