import pytest

from kolvir.features.cast.additions import QuickNpc


@pytest.fixture
def table(sitting):
    """Seats Ada and Bram at a game of some book, with a hidden NPC called Dworkin."""

    def seat(name="fudge", **adas):
        game = sitting(name)
        book = game.book
        ada, bram = (book.npc(n, book.npc_number.usual, book.settings()) for n in ("Ada", "Bram"))
        game.ada, game.bram = game.add(ada.but(**adas)), game.add(bram)
        game.gm(QuickNpc(name="Dworkin", number=book.npc_number.usual, hidden=True))
        game.dworkin = game.view().named("Dworkin")
        return game

    return seat


@pytest.fixture
def game(table):
    return table()
