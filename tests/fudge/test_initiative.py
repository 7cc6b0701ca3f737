import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Refused
from kolvir.books.fudge.play.actions import Hold
from kolvir.books.fudge.play.initiative import RollExtraDie, TakeInitiative
from kolvir.books.fudge.play.rounds import BreakTie, NextRound, StartFight
from kolvir.books.fudge.rules.dice import parse
from kolvir.books.fudge.rules.initiative import BARTERS, PHASES, best_barters, pool, settle
from kolvir.books.fudge.settings import Settings
from kolvir.core.facts import Impossible
from tests.fudge.fighting import EVERY_FACE, lock, next_round, start, state, swordsman, turn

faces = st.lists(st.integers(-1, 1), min_size=4, max_size=4)


@pytest.mark.parametrize(
    ("dice", "plusses", "choices", "phases", "precedence"),
    [
        ("++0-", 1, {"barters": ["+ to ++"]}, "++ + blank − −−", 8),
        ("0000", 0, {}, "blank −−", 2),
        ("0000", 1, {}, "+ blank −−", 3),
        ("0000", 2, {"barters": ["blank to −"]}, "+ blank − −−", 5),
        ("0000", 0, {"given_up": ["−−"]}, "blank", 0),
        ("0000", 0, {"hurried": True}, "blank −−", 1),
        ("+000", 0, {"cashed": 1}, "blank −−", 3),
        ("++++", 0, {"barters": ["+ to ++", "+ to blank"]}, "++ blank −−", 6),
    ],
)
def test_phases_and_precedence(dice, plusses, choices, phases, precedence):
    settled = settle(pool(parse(dice).faces, plusses), **choices)
    assert (settled.phases, settled.precedence) == (tuple(phases.split()), precedence)


@given(faces)
def test_with_no_barter_precedence_is_twice_the_distinct_faces(rolled):
    assert settle(pool(rolled)).precedence == 2 * len(set(rolled))


@given(faces, st.integers(0, 3), st.lists(st.sampled_from(list(BARTERS)), max_size=3))
def test_each_barter_costs_one_die_and_none_beats_the_best(rolled, plusses, barters):
    dice = pool(rolled, plusses)
    try:
        settled = settle(dice, barters)
    except Impossible:
        assert barters
        return
    assert settled.dice.total() == 4 + plusses + 1 - len(barters)
    assert len(settled.phases) <= len(settle(dice, best_barters(dice)).phases)


@pytest.fixture
def pair(sitting):
    def sit(settings=None, **keys):
        game = sitting("fudge", settings)
        ada, bo = game.add(swordsman("Ada", **keys)), game.add(swordsman("Bo"), played=False)
        game.gm(StartFight(fighters=(ada, bo), by_hand=True))
        return game, ada, bo

    return sit


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ({"dice": "+000", "barters": ["+ to ++"]}, "costs a plus besides"),
        ({"dice": "++--", "barters": ["blank to +"]}, "no blank die"),
        ({"dice": "+++-", "barters": ["− to blank", "blank to +"]}, "moves only once"),
        ({"dice": "++00", "barters": ["+ to ++"], "cashed": 1}, "0 plusses to exchange"),
        ({"dice": "0000", "given_up": ["blank", "−−"]}, "One phase must remain"),
        ({"dice": "0000", "given_up": ["+"]}, r"\+ phase"),
        ({"dice": "+000", "cashed": 1, "buy_plus": True}, "1 FUDGE point.*0"),
        ({"hurry": True}, "1 FUDGE point.*0"),
    ],
)
def test_an_impossible_barter_is_refused_and_changes_nothing(pair, plan, reason):
    game, ada, _ = pair()
    before = state(game, ada)
    with pytest.raises(Refused, match=reason):
        game.act(ada, TakeInitiative(**plan))
    assert state(game, ada) == before


def test_all_three_extra_plusses(pair):
    game, ada, _ = pair(fudge_points=1, extra_plus="yes")
    plan = TakeInitiative(dice="00--", buy_plus=True, strain_plus=True, barters=("+ to ++",))
    game.act(ada, plan)
    # Five actions, with a spare blank and a spare minus.
    assert (state(game, ada).fighter.phases, state(game, ada).fighter.precedence) == (PHASES, 6)
    assert state(game, ada).fudge_points == 0


def test_temporary_points_are_spent_first_and_end_with_the_round(pair):
    game, ada, bo = pair(fudge_points=1)
    lock(game, {ada: TakeInitiative(dice="+++0", cashed=3, hurry=True), bo: "0000"})
    assert (state(game, ada).fudge_points, state(game, ada).fighter.precedence) == (3, 4)
    game.gm(NextRound())
    assert state(game, ada).fudge_points == 1


def test_the_variant_without_barter(pair):
    game, ada, _ = pair(Settings(barter=False), fudge_points=2, extra_plus="yes")
    assert len(state(game, ada).tactics.faces) == 5
    with pytest.raises(Refused, match="no barter"):
        game.act(ada, TakeInitiative(strain_plus=True))
    game.act(ada, RollExtraDie(pay="a FUDGE point", face="+"))
    with pytest.raises(Refused, match="once in a round"):
        game.act(ada, RollExtraDie(pay="a FUDGE point"))
    game.act(ada, TakeInitiative(dice="00--"))
    # Seven dice with the free one: four actions and three to spare.
    assert (state(game, ada).fighter.phases, state(game, ada).fighter.precedence) == (PHASES[1:], 4)
    assert state(game, ada).fudge_points == 1


def test_real_dice_can_be_kept_to_the_gm(pair):
    game, ada, _ = pair(Settings(own_dice=False))
    with pytest.raises(Refused, match="Kolvir rolls"):
        game.act(ada, TakeInitiative(dice="++++"))
    game.gm(TakeInitiative(dice="++++"), actor=ada)
    assert state(game, ada).fighter.phases == ("+", "−−")


def test_one_tap_settles_every_npc_and_no_player(sitting):
    game = sitting("fudge")
    cast = [game.add(swordsman(name), played=name == "Ada") for name in ("Ada", "Bo", "Cy")]
    game.gm(StartFight(fighters=tuple(cast)))
    assert [bool(state(game, who).fighter.phases) for who in cast] == [False, True, True]


def test_phases_come_first_then_precedence(sitting):
    game = sitting("fudge")
    ada, bo, cy = (game.add(swordsman(name)) for name in ("Ada", "Bo", "Cy"))
    start(game, {ada: EVERY_FACE, bo: "0000", cy: "++--"})
    with pytest.raises(Refused, match=r"Cy.*turn"):
        game.act(ada, Hold())
    played = []
    while turn(game)[0]:
        played.append(turn(game))
        game.act(played[-1][0], Hold())
    assert played == [
        *[(cy, "+"), (ada, "+"), (bo, "blank"), (ada, "blank"), (cy, "−"), (ada, "−")],
        *[(bo, "−−"), (cy, "−−"), (ada, "−−")],
    ]


def test_a_tie_is_a_fair_coin_unless_the_gm_orders_it(pair):
    game, ada, bo = pair()
    firsts = set()
    for _ in range(40):
        next_round(game, {ada: EVERY_FACE, bo: EVERY_FACE})
        firsts.add(turn(game)[0])
        if len(firsts) == 2:
            break
    assert firsts == {ada, bo}
    for who in (ada, bo, ada):
        game.gm(BreakTie(who=who))
        assert turn(game)[0] == who
