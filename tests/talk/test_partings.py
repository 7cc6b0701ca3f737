"""Who goes on hearing a scene when some of those in it move to another place."""

import pytest

from kolvir.core.time import PLACES
from kolvir.features.talk.scenes import scene_with
from kolvir.features.time.commands import AddPlace, MoveCharacters


@pytest.fixture
def avalon(court):
    court.game.gm(AddPlace(name="Avalon"))
    (key,) = court.game.truth.all(PLACES)
    return key


@pytest.mark.parametrize("leaves", [True, False])
def test_one_who_is_moved_away_stops_hearing_unless_she_says_otherwise(court, avalon, leaves):
    game, dinner = court.game, court.scene(court.ada, court.bram)
    key = game.send(None, MoveCharacters(who=(court.bram,), where=avalon))
    game.accept(key, calls={} if leaves else {f"leave-{dinner}": "no"})
    court.do(court.ada, "say", words="Good riddance.")
    assert bool(court.heard(court.bram)) != leaves


def test_a_scene_that_moves_together_or_is_joined_stays_whole(court, avalon):
    game = court.game
    court.scene(court.ada, court.bram)
    assert court.do(None, "move-characters", who=[court.ada, court.bram], where=avalon).is_done
    together = court.scene(court.ada, court.cleo, court.dov)
    assert court.do(None, "move-characters", who=[court.cleo], where=avalon).is_done
    assert scene_with(game.truth, court.cleo)[0] == together
