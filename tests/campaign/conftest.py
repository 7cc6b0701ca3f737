import pytest

from kolvir.core import catalogue
from kolvir.features.cast.additions import QuickNpc


@pytest.fixture
def game(sitting):
    """A campaign with three players, and a hidden NPC called Dworkin."""
    game = sitting("fudge")
    book = catalogue.rulebook("fudge")
    game.ada, game.bram, game.cleo = (
        game.add(book.npc(name, book.npc_number.usual, book.settings()))
        for name in ("Ada", "Bram", "Cleo")
    )
    game.gm(QuickNpc(name="Dworkin", number=book.npc_number.usual, hidden=True))
    game.dworkin = game.view().named("Dworkin")
    return game
