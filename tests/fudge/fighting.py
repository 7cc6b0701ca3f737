"""Sheets and fights set up in a line or two, with every die typed in."""

from kolvir.books.fudge import BOOK
from kolvir.books.fudge.play.bartering import TakeInitiative
from kolvir.books.fudge.play.rounds import NextRound, StartFight
from kolvir.books.fudge.play.shelves import combatant, order_in
from kolvir.reading.node import Node

EVERY_FACE = "+0--"
"""Acts on +, blank, − and −−, with precedence 6."""


def sheet(name="Someone", **keys):
    return BOOK.read(name, {key.replace("_", " "): Node.of(value) for key, value in keys.items()})


def swordsman(name, level="Average", **keys):
    return sheet(name, skills={"Fencing": level}, fights_with="Fencing", **keys)


def start(game, dice):
    """Starts a fight, with each fighter's initiative dice."""
    game.gm(StartFight(fighters=tuple(dice), by_hand=True))
    lock(game, dice)


def next_round(game, dice):
    game.gm(NextRound(by_hand=True))
    lock(game, dice)


def lock(game, dice):
    for who, faces in dice.items():
        game.act(who, TakeInitiative(dice=faces) if isinstance(faces, str) else faces)


def state(game, who):
    return combatant(game.truth, who)


def wounds(game, who):
    return [wound.level for wound in state(game, who).wounds.taken]


def turn(game, seen_by=None):
    order = order_in(game.view(seen_by).facts)
    return order.turn, order.phase
