"""Every command of the book, in the order of its menus."""

from kolvir.books.rgb.play import (
    challenges,
    gm_commands,
    item_commands,
    mercy,
    powers,
    queue,
    reversal,
    sorcery,
    stop_commands,
    timers,
    trumps,
)

COMMANDS = (
    *challenges.COMMANDS,
    *mercy.COMMANDS,
    *queue.COMMANDS,
    *gm_commands.COMMANDS,
    reversal.ReverseContest,
    *stop_commands.COMMANDS,
    *trumps.COMMANDS,
    *sorcery.COMMANDS,
    *powers.COMMANDS,
    *item_commands.COMMANDS,
    *timers.COMMANDS,
)
