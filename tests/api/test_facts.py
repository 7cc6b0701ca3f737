"""`/facts` gives a seat nothing that its pages keep from it."""

import pytest

from kolvir.books.fudge.play.rounds import BreakTie
from kolvir.books.nobles.play.character import focus_key
from kolvir.books.nobles.play.gm_commands import MoveFocus
from kolvir.books.rgb.settings import Settings
from tests.api.client import Client
from tests.fudge.fighting import swordsman
from tests.nobles.nobility import in_shadow, noble, printed
from tests.rgb.casting import character
from tests.rgb.test_api import challenge


def facts(game, who, kind):
    return Client(game, who).read("/facts")["facts"][kind]


def test_a_player_cannot_tell_who_would_win_a_tie(sitting):
    game = sitting("fudge")
    ada, bo = game.add(swordsman("Ada")), game.add(swordsman("Bo"), played=False)
    Client(game).do("start-fight", fighters=[ada, bo])
    seen = []
    for first in (ada, bo):
        game.gm(BreakTie(who=first))
        true = facts(game, None, "fighter")
        assert min(true, key=lambda who: true[who]["coin"]) == first
        seen.append(facts(game, ada, "fighter"))
    assert seen[0] == seen[1]
    assert (seen[0][bo]["coin"], seen[0][ada]["coin"]) == (0, 1)


@pytest.mark.parametrize("missile", [True, False])
def test_the_challenged_is_not_told_of_a_missile_weapon(sitting, missile):
    game = sitting("rgb", Settings(play="phones"))
    ada, bran = (game.add(character(name, "Green 8")) for name in ("Ada", "Bran"))
    challenge(Client(game, ada), "warfare", "Bran", apart=True, missile=missile)
    told = [f["missile"] for who in (None, ada, bran) for f in facts(game, who, "fight").values()]
    assert told == [missile, missile, False]


def test_a_finder_cannot_work_out_whose_focus_it_is(sitting):
    game, merlin, finder = in_shadow(sitting, printed("merlin"), noble("Finder"))
    frakir = focus_key(merlin, "Frakir")
    game.gm(MoveFocus(focus=frakir, to=finder))
    assert [stray["name"] for stray in facts(game, finder, "stray-focus").values()] == ["Frakir"]
    assert frakir not in Client(game, finder).get("/facts").text
    assert frakir in facts(game, None, "stray-focus")
