"""The hand-made screens. Each is drawn from one seat's view alone."""

from kolvir.books.fudge.play.commands import COMMANDS
from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.shelves import KNOWN_BLOWS
from kolvir.books.fudge.screens import fight, odds
from kolvir.core.screens import Screen
from kolvir.core.views import Role

_IN_A_FIGHT = tuple(command.verb() for command in COMMANDS if command is not Oppose)

SCREENS = (
    Screen("fight", "The fight", "fudge/gm.html", fight.for_gm, (Role.GM,), home=True),
    Screen(
        "my-fight",
        "The fight",
        "fudge/player.html",
        fight.for_anyone,
        (Role.PLAYER,),
        home=True,
        shown=lambda view: fight.is_on(view.facts) or bool(view.facts.get(KNOWN_BLOWS, view.me)),
        asks=_IN_A_FIGHT,
    ),
    Screen(
        "turn",
        "Whose turn",
        "fudge/turn.html",
        fight.for_waiting_fighter,
        (Role.PLAYER,),
        home=True,
        shown=fight.is_fighting,
        pinned=True,
    ),
    Screen(
        "dice",
        "Roll the dice",
        "fudge/roll.html",
        fight.for_roller,
        (Role.PLAYER,),
        home=True,
        asks=("oppose",),
    ),
    Screen(
        "order",
        "Order of play",
        "fudge/projector.html",
        fight.for_anyone,
        (Role.PROJECTOR,),
        home=True,
        shown=lambda view: fight.is_on(view.facts),
    ),
    Screen("odds", "Odds", "fudge/odds.html", odds.for_gm, (Role.GM,)),
)
