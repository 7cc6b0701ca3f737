"""Sheets and fights set up in a line or two, with every die typed in."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.fudge import BOOK
from kolvir.books.fudge.play.initiative import TakeInitiative
from kolvir.books.fudge.play.rounds import NextRound, StartFight
from kolvir.books.fudge.play.shelves import combatant, order_in
from kolvir.reading.node import Node
from kolvir.table.prompts import prompts_for
from tests.visiting import Parsed, Visitor

EVERY_FACE = "+0--"
"""Acts on +, blank, − and −−, with precedence 6."""
BO_FIRST = ("----", EVERY_FACE)
"""Initiative dice for the `fight` fixture."""


def sheet(name="Someone", **keys):
    return BOOK.read(name, {key.replace("_", " "): Node.of(value) for key, value in keys.items()})


def swordsman(name, level="Average", skills=(), **keys):
    return sheet(name, skills={"Fencing": level, **dict(skills)}, fights_with="Fencing", **keys)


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


def margin(ruling):
    said = next(reason for reason in ruling.reasons if "so the margin is" in reason)
    return int(said.split()[-1].rstrip(".").replace("−", "-"))


def called(ruling, key):
    """The value of one of the GM's calls, as it was accepted."""
    (value,) = (call.value for call in ruling.calls if call.key == key)
    return value


def mentions(text, *words):
    return all(word in text for word in words)


def offered(game, who, verb):
    return prompts_for(BOOK, game.view(who), [verb])


def standing_defence(game, who):
    """The label of the unrolled defence, which gives its level, as it is on a player's page."""
    (stand,) = (one for one in offered(game, who, "defend") if one.settled["how"] == "stand")
    assert stand.label in Visitor(game, game.seat(who)).get().text
    return stand.label


def refused(game, who, command, reason):
    before = sorted(game.truth.each())
    with pytest.raises(Refused, match=reason):
        game.act(who, command)
    assert sorted(game.truth.each()) == before


def forms(game, who, verb, **fields):
    """That command's forms on a seat's first page, each as it would be sent untouched."""
    page = Parsed(Visitor(game, game.seat(who)).get().raise_for_status().text)
    found = [form.untouched for form in page.forms if form.action.endswith(f"/do/{verb}")]
    return [form for form in found if all(form.get(k) == [v] for k, v in fields.items())]
