from types import SimpleNamespace

import pytest

from kolvir.features.cast.invitations import InvitePlayer
from tests.api.client import Client


@pytest.fixture(scope="session")
def seated(sitting):
    """A new campaign with two players, and a program at each seat."""

    def seat(store=None):
        game = sitting("diceless", store=store)
        for name in ("Corwin", "Eric"):
            game.gm(InvitePlayer(name=name))
        ids = game.view().named
        return SimpleNamespace(
            game=game,
            gm=Client(game),
            corwin=Client(game, ids("Corwin")),
            eric=Client(game, ids("Eric")),
            projector=Client(game, seat=game.table.state.open_seats()[-1]),
        )

    return seat


@pytest.fixture
def table(seated):
    return seated()
