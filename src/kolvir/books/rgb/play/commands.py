"""Every command of the book, in the order of its menus."""

from kolvir.books.rgb.play import (
    belongings,
    challenges,
    errands,
    mending,
    mercy,
    queue,
    refereeing,
    sorcery,
    stopping,
    timers,
    trumps,
)

COMMANDS = (
    *challenges.COMMANDS,
    *mercy.COMMANDS,
    *queue.COMMANDS,
    *refereeing.COMMANDS,
    mending.ReverseContest,
    *stopping.COMMANDS,
    *trumps.COMMANDS,
    *sorcery.COMMANDS,
    *errands.COMMANDS,
    *belongings.COMMANDS,
    *timers.COMMANDS,
)
