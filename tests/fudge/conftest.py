import pytest

from kolvir.books.fudge.play.rounds import BreakTie
from tests.fudge.fighting import EVERY_FACE, start, swordsman


@pytest.fixture
def fight(sitting):
    """Ada is a player's and Bo the GM's. Both are Average unless said, and Ada goes first."""

    def begin(ada=(), bo=(), dice=(EVERY_FACE, EVERY_FACE), settings=None):
        game = sitting("fudge", settings)
        first = game.add(swordsman("Ada", **dict(ada)))
        second = game.add(swordsman("Bo", **dict(bo)), played=False)
        start(game, {first: dice[0], second: dice[1]})
        game.gm(BreakTie(who=first))
        return game, first, second

    return begin
