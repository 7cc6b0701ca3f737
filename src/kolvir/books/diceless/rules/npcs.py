"""A passable NPC from one number."""

from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES, Attribute, Character, Level


def npc(name: str, points: int, settings: Settings) -> Character:
    """The same in every attribute, with no Stuff. Below Amber, the nearer of Chaos and Human."""
    if points >= 0:
        attribute = Attribute(points=points)
    else:
        nearer_human = -points > (settings.chaos + settings.human) / 2
        attribute = Attribute(level=Level.HUMAN if nearer_human else Level.CHAOS)
    budget = len(ATTRIBUTES) * settings.cost(attribute)
    return Character(name=name).but(budget=budget, **dict.fromkeys(ATTRIBUTES, attribute))
