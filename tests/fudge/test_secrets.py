import pytest

from kolvir.base.errors import Refused
from kolvir.books.fudge.play.actions import Hold
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend
from kolvir.books.fudge.play.initiative import TakeInitiative
from kolvir.books.fudge.play.rounds import BreakTie, NextRound, StartFight
from kolvir.books.fudge.play.shelves import order_in
from kolvir.books.fudge.settings import Settings
from kolvir.core.views import EVERYONE
from kolvir.features.cast.recasting import Introduce, Recast
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.talk.scene_commands import BringIn, OpenScene
from kolvir.features.talk.scenes import SCENES
from tests.fudge.fighting import EVERY_FACE, mentions, start, swordsman, turn


@pytest.fixture
def worlds(sitting, tmp_path):
    """Two copies of one fight, in which Ada is about to act."""
    game = sitting("fudge")
    ada, cy = game.add(swordsman("Ada", "Superb")), game.add(swordsman("Cy"))
    bo = game.add(swordsman("Bo"), played=False)
    start(game, {ada: "++00", bo: EVERY_FACE, cy: "----"})
    return game, game.twin(tmp_path), ada, bo, cy


def seen(game, who):
    return sorted(game.view(who).facts.each()), game.story(who)


def lurk(game):
    """Brings in someone hidden, who acts before anyone."""
    shade = game.add(swordsman("Shade"), played=False, hidden=True)
    game.gm(StartFight(fighters=(shade,), by_hand=True))
    game.act(shade, TakeInitiative(dice="++++", barters=("+ to ++",), given_up=("−−",)))
    return shade


def test_no_margin_shows_through_a_feint_or_a_hit(worlds):
    game, twin, ada, bo, _ = worlds
    twin.gm(EditSheet(who=bo, sheet=swordsman("Bo", "Good", armour=2, fudge_points=3)))
    for world in (game, twin):
        world.act(ada, Attack(target=bo, dice="0000", feint=True))
        world.act(bo, Hold())
        world.act(ada, Attack(target=bo, dice="---0"))
    assert mentions(game.story(ada)[-2], "Ada", "hit", "Bo")
    assert seen(game, ada) == seen(twin, ada)


def test_a_hidden_fighter_leaves_no_trace(worlds):
    game, twin, ada, bo, _ = worlds
    shade = lurk(twin)
    twin.gm(BreakTie(who=shade))
    twin.act(shade, Hold())
    assert (turn(twin), turn(twin, ada)) == ((shade, "+"), (ada, "+"))
    refusals = []
    for world, target in ((game, "nonsense"), (twin, shade)):
        with pytest.raises(Refused) as raised:
            world.act(ada, Attack(target=target))
        refusals.append(str(raised.value))
    assert refusals[0] == refusals[1]
    assert not game.act(ada, Hold()).warnings
    assert "Shade" in twin.act(ada, Hold()).warnings[0]
    twin.act(shade, Attack(target=bo, dice="++00"))
    assert seen(game, ada) == seen(twin, ada)


def test_a_blow_from_hiding_reaches_only_its_victim(worlds):
    game, twin, ada, _, cy = worlds
    shade = lurk(twin)
    twin.act(shade, Attack(target=cy, dice="++00"))
    assert seen(game, ada) == seen(twin, ada)
    twin.act(cy, Defend())
    assert seen(game, ada) == seen(twin, ada)
    assert mentions(twin.story(cy)[-1], "hit", "Cy")
    assert "Shade" not in str(twin.story(cy))
    assert shade not in str(seen(twin, cy))


def test_a_fight_in_secret_is_no_fight_to_the_players(sitting):
    game = sitting("fudge")
    ada = game.add(swordsman("Ada"))
    before = seen(game, ada)
    lurk(game)
    game.gm(NextRound())
    assert seen(game, ada) == before
    game.gm(StartFight(fighters=(ada,)))
    assert order_in(game.view(ada).facts).round == 1


def test_whoever_comes_to_know_a_hidden_fighter_sees_them_in_the_order(worlds):
    _, game, ada, _, cy = worlds
    shade = lurk(game)
    game.gm(Introduce(who=shade, to=(cy,)))
    assert (turn(game, cy)[0], turn(game, ada)[0]) == (shade, ada)
    game.gm(Recast(who=shade, hidden=False))
    assert turn(game, ada)[0] == shade
    game.gm(Recast(who=shade, hidden=True))
    assert shade not in str(sorted(game.view(ada).facts.each()))


@pytest.mark.parametrize("openly", [False, True])
def test_wounds_are_told_to_all_only_by_choice(sitting, openly):
    game = sitting("fudge", Settings(open_wounds=openly))
    ada, bo = game.add(swordsman("Ada")), game.add(swordsman("Bo"), played=False)
    start(game, {ada: "++++", bo: "0000"})
    told = game.act(ada, Attack(target=bo, dice="+++0")).tellings[EVERYONE]
    assert ("Hurt" in told) == openly


def in_a_scene(sitting, guise, hidden=False):
    game = sitting("fudge")
    ada, bo = game.add(swordsman("Ada")), game.add(swordsman("Bo"), played=False, hidden=hidden)
    game.gm(OpenScene(title="The landing", who=(ada,)))
    (scene,) = game.truth.all(SCENES)
    game.gm(BringIn(scene=scene, who=(bo,), **guise))
    return game, ada, bo


@pytest.mark.parametrize("guise", [{"alias": "A masked man"}, {"unseen": True}])
def test_a_fight_that_would_unmask_someone_waits_for_the_gm(sitting, guise):
    game, ada, bo = in_a_scene(sitting, guise)
    before = seen(game, ada)
    key = game.send(None, StartFight(fighters=(ada, bo)))
    assert seen(game, ada) == before
    assert game.accept(key).warnings


@pytest.mark.parametrize(
    ("guise", "hidden", "warned"),
    [({"alias": "Cy"}, False, True), ({}, False, False), ({"alias": "Cy"}, True, False)],
)
def test_the_gm_is_warned_only_where_a_true_name_would_be_told(sitting, guise, hidden, warned):
    game, ada, bo = in_a_scene(sitting, guise, hidden)
    assert bool(game.gm(StartFight(fighters=(ada, bo))).warnings) == warned
