"""Characters and cards, briefly."""

import re
from collections import Counter
from pathlib import Path

from kolvir.books.rgb.play.challenges import Accept, Challenge
from kolvir.books.rgb.play.reversal import unreversed_contests
from kolvir.books.rgb.play.shelves import FIGHTS, HANDS, VICTORIES
from kolvir.books.rgb.rules.cards import Attribute, Card
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.modifiers import Fighter
from kolvir.books.rgb.sheet import Character
from kolvir.table.prompts import prompts_for

SHEETS = Path(__file__).parents[1] / "sheets" / "rgb"
PSYCHE, STRENGTH, ENDURANCE, WARFARE = Attribute
EVERY_CARD = [
    "Red King",
    "Blue Joker",
    *(f"{band} {n}" for band in ("Red", "Green", "Blue", "Black", "White") for n in range(1, 10)),
]


def one(card, endurance=None, item="", **modifiers):
    """A fighter with that card in every attribute."""
    cards = dict.fromkeys(Attribute, Card.parse(card))
    cards[ENDURANCE] = Card.parse(endurance or card)
    items = [Item(name="a thing", effect=item)] if item else []
    return Fighter(card, cards, items=items, **modifiers)


def character(name, card="Blue 4", **fields):
    cards = {a.value: Card.parse(fields.pop(a.value, card)) for a in Attribute}
    return Character(name=name, **cards, **fields)


def seat(game, *cards, **fields):
    return [game.add(character("ABCDEF"[n], card, **fields)) for n, card in enumerate(cards)]


def known(game, who):
    """Everything that has reached a player."""
    return f"{sorted(game.view(who).facts.each())} {game.story(who)}"


def cards_named(words):
    """Each card in some words, or its band where no rating is given, in order."""
    return re.findall(r"\b(?:Red|Green|Blue|Black|White)\b(?: \d+)?", words)


def all_cards(game):
    """Every card that anyone holds."""
    hands = game.truth.all(HANDS).values()
    return Counter((a, str(card)) for hand in hands for a, card in hand.cards.items())


def victory(game, who):
    (key,) = game.view(who).facts.all(VICTORIES)
    return key


def prompts(game, who, *verbs):
    """A player's, or with None the GM's."""
    return prompts_for(game.book, game.view(who), verbs or None)


def fates_asked(game):
    """Those whose last wound is left to the GM, each with what it may do."""
    asked = (prompt for prompt in prompts(game, None, "set-fate") if prompt.asked)
    return [(one.settled["who"], [fate.value for fate in one.choices["fate"]]) for one in asked]


def contests(game):
    """The oldest first."""
    return list(unreversed_contests(game.truth))[::-1]


def held(game, who, attribute=WARFARE):
    return str(game.truth.need(HANDS, who).cards[attribute])


def wounds(game, who):
    hurt = game.truth.need(HANDS, who).wounds
    return hurt.physical, hurt.mental


def fate(game, who):
    return game.truth.need(HANDS, who).fate


def fight_between(game, first, second):
    (key,) = (k for k, f in game.truth.all(FIGHTS).items() if set(f.captains) == {first, second})
    return key


def duel(game, first, second, attribute=WARFARE, **challenge):
    """A challenge, accepted at once. Gives the ruling that resolves it."""
    game.act(first, Challenge(who=second, attribute=attribute, **challenge))
    return game.act(second, Accept(fight=fight_between(game, first, second)))
