"""Sheets and duels for these tests, in few words."""

import re
from pathlib import Path

from kolvir.books.diceless import BOOK
from kolvir.books.diceless.play.condition import CONDITIONS, FELT, Fate, mind_of
from kolvir.books.diceless.play.factors import contest_of, moves_now
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.gm_commands import Backing, ChangeDuel, StartDuel
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.core.time import PLACES
from kolvir.features.time.commands import AddPlace
from kolvir.reading.node import Node
from kolvir.sheets.load import load_one

SHEETS = Path(__file__).parent.parent / "sheets" / "diceless"


def loaded(name):
    return load_one(next(SHEETS.rglob(f"{name}.yaml"))).sheet


def sheet(name="Somebody", **keys):
    return BOOK.read(name, {key: Node.of(value, line=7) for key, value in keys.items()})


def place(game, name):
    game.gm(AddPlace(name=name))
    return next(key for key, one in game.truth.all(PLACES).items() if one.name == name)


def mentions(text, *words):
    """Whether the text has each of these names, figures or key words, in this order."""
    return bool(re.search(".*".join(rf"\b{re.escape(str(word))}\b" for word in words), str(text)))


def advice(ruling):
    return {call.key: call.advised for call in ruling.calls}


def called(ruling):
    """What the GM's calls came to."""
    return {call.key: call.value for call in ruling.calls}


def works(ruling):
    return called(ruling)["works"] == "yes"


def felt(game, who):
    return game.view(who).facts.one(FELT, who)


def offered(game, who=None):
    return {prompt.verb for prompt in game.seat_object(game.seat(who)).prompts()}


class Fight:
    """Two played characters, A and B, in a duel."""

    def __init__(self, game, a, b, **terms):
        self.game = game
        self.a, self.b = game.add(sheet("Arrin", **a)), game.add(sheet("Brede", **b))
        game.gm(StartDuel(first=self.a, second=self.b, **terms))

    @property
    def key(self):
        return next(iter(self.game.truth.all(DUELS)))

    @property
    def duel(self):
        return next(iter(self.game.truth.all(DUELS).values()), None)

    def exchange(self, a, b, calls=None):
        """Each is a move's name, or a whole declaration."""
        first, second = (Declare(move=one) if isinstance(one, str) else one for one in (a, b))
        one, other = (mind_of(self.game.truth, side.who) for side in self.duel.sides)
        self.game.act(one, first)
        return self.game.act(other, second, calls)

    @property
    def steps(self):
        return contest_of(self.game.view(), self.duel, moves_now(self.duel)).steps

    def back(self, first=(), second=(), **terms):
        """Adds allies to either side, each given by the keys of a sheet. Gives their ids."""
        names = iter(("Cael", "Dara", "Eske", "Fenn"))
        added = [[self.game.add(sheet(next(names), **k)) for k in side] for side in (first, second)]
        sides = {
            field: Backing(allies=tuple(allies))
            for field, allies in zip(("first_side", "second_side"), added, strict=True)
        }
        self.game.gm(ChangeDuel(duel=self.key, arena=self.duel.arena, **sides, **terms))
        return [*added[0], *added[1]]

    def condition(self, who):
        return self.game.truth.one(CONDITIONS, who)

    def harms(self, who):
        return [wound.harm.name.lower() for wound in self.condition(who).wounds]

    @property
    def is_harmless(self):
        """So far, both are on their feet with no wound."""
        states = map(self.condition, (self.a, self.b))
        return all(not state.wounds and state.fate is Fate.STANDING for state in states)
