"""Sheets and duels for these tests, in few words."""

from pathlib import Path

from kolvir.books.diceless import BOOK
from kolvir.books.diceless.play.condition import CONDITIONS
from kolvir.books.diceless.play.fighting import Declare
from kolvir.books.diceless.play.refereeing import StartDuel
from kolvir.books.diceless.play.state import DUELS
from kolvir.books.loading import load_one
from kolvir.reading.node import Node

SHEETS = Path(__file__).parent.parent / "sheets" / "diceless"


def loaded(name):
    return load_one(next(SHEETS.rglob(f"{name}.yaml"))).sheet


def sheet(name="Somebody", **keys):
    return BOOK.read(name, {key: Node.of(value, line=7) for key, value in keys.items()})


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
        self.game.act(self.a, first)
        return self.game.act(self.b, second, calls)

    def condition(self, who):
        return self.game.truth.one(CONDITIONS, who)

    def harms(self, who):
        return [wound.harm.name.lower() for wound in self.condition(who).wounds]
