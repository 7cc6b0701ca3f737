from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.odds import icepool_duel
from kolvir.base.errors import Unusable
from kolvir.books.fudge import BOOK, duel
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.initiative import TakeInitiative
from kolvir.books.fudge.play.rounds import NextRound, StartFight
from kolvir.books.fudge.play.shelves import order_in
from kolvir.books.fudge.rules import combat, forecasts
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.duellist import Duellist
from kolvir.books.fudge.rules.order import STANCES
from kolvir.books.fudge.rules.solver import attack_orders, endings, solve
from kolvir.books.fudge.rules.wounds import Wounds
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.sheet import WoundBoxes
from kolvir.books.fudge.tools import odds
from kolvir.core.drafts import Draft
from kolvir.core.rulings import changed
from tests.fudge.fighting import sheet, swordsman

SHEETS = Path(__file__).parent.parent / "sheets"
DACEY, HROLF = SHEETS / "fudge" / "standard.yaml", SHEETS / "fudge" / "giant.yaml"
SHORT = {"scratch": 1, "hurt": 1, "very_hurt": 1}


def plain(skill, weapon=0, armour=0, **more):
    return Duellist(skill, skill, weapon, armour, **more)


@pytest.mark.parametrize(
    ("a", "b", "wins", "rounds"),
    [
        ((0, 0, 0), (0, 0, 0), 0.500000000, 4.881165556),
        ((1, 0, 0), (0, 0, 0), 0.992212884, 3.983745357),
        ((0, 1, 0), (0, 0, 0), 0.719314196, 4.365457306),
        ((3, 4, 0), (4, 0, 1), 0.396391728, 3.612943693),
    ],
)
def test_the_reference_duels(a, b, wins, rounds):
    found = solve(plain(*a), plain(*b))
    assert (found.a, found.b, found.rounds) == pytest.approx((wins, 1 - wins, rounds), abs=1e-9)
    assert len(attack_orders()) == 34


@pytest.mark.parametrize(
    ("a", "b", "stances", "boxes", "hurt"),
    [
        ((1, 1, 0, 0), (0, 0, 0, 0), (0, 0), ((2, 1, 1), (2, 1, 1)), 0),
        ((3, 2, 4, 0), (4, 4, -1, 1), (0, 0), ((1, 2, 1), (2, 0, 1)), 0),
        ((2, 2, 1, 0), (1, 1, 0, 2), (2, -1), ((1, 2, 1), (1, 1, 1)), 1),
    ],
)
@pytest.mark.slow
def test_icepool_agrees_on_a_short_track(a, b, stances, boxes, hurt):
    named = {shift: stance for stance, shift in STANCES.items()}
    ours = [
        Duellist(*side, named[shift], boxes=WoundBoxes(**dict(zip(SHORT, track, strict=True))))
        for side, shift, track in zip((a, b), stances, boxes, strict=True)
    ]
    if hurt:
        ours[0] = replace(ours[0], wounds=Wounds().marked("Hurt"))
    theirs = [(s[0] + n, s[1] - n, *s[2:]) for s, n in zip((a, b), stances, strict=True)]
    exact = icepool_duel(*theirs, boxes, ((0, hurt, 0), (0, 0, 0)))
    assert solve(*ours).a == pytest.approx(float(exact), abs=1e-12)


def agree(results, found):
    """Within four standard errors, in both the winner and the length."""
    for sample, expected in zip(zip(*results, strict=True), (found.a, found.rounds), strict=True):
        assert abs(fmean(sample) - expected) < 4 * stdev(sample) / len(sample) ** 0.5


@pytest.mark.slow
def test_seeded_duels_agree():
    a = Combatant("a", swordsman("Ada", "Great", weapon=4)).in_stance("aggressive")
    b = Combatant("b", swordsman("Bo", "Superb", armour=1), Wounds().marked("Scratch"))
    results = []
    for seed in range(1000):
        events = list(duel.play(a, b, Random(seed)))
        rounds = sum(isinstance(event, duel.RoundStart) for event in events)
        results.append((events[-1].attacker.who == "a", rounds))
    agree(results, solve(Duellist.of(a, "aggressive"), Duellist.of(b)))


@pytest.mark.slow
def test_duels_played_with_the_tables_own_commands_agree(sitting):
    game = sitting("fudge")
    ada = game.add(swordsman("Ada", weapon=2, boxes=SHORT), played=False)
    bo = game.add(swordsman("Bo", boxes=SHORT), played=False)

    def play(seed):
        world, dice = game.table.state.world, Random(seed)

        def rule(command, actor=""):
            nonlocal world
            draft = Draft(BOOK, world, seed=str(dice.random()), now=0, actor=actor)
            command.decide(draft)
            world = changed(world, draft.ruling().changes)
            return order_in(draft.truth)

        order = rule(StartFight(fighters=(ada, bo), by_hand=True))
        while len(order.on_their_feet) == 2:
            if order.unsettled:
                order = rule(TakeInitiative(), order.unsettled[0])
            elif order.turn:
                order = rule(Attack(target=bo if order.turn == ada else ada), order.turn)
            else:
                order = rule(NextRound(by_hand=True))
        return order.on_their_feet == [ada], order.round

    boxes = WoundBoxes(**SHORT)
    agree(
        [play(seed) for seed in range(200)], solve(plain(0, 2, boxes=boxes), plain(0, boxes=boxes))
    )


duellists = st.builds(
    Duellist,
    attack=st.integers(-3, 3),
    defence=st.integers(-3, 3),
    weapon=st.integers(-1, 4),
    armour=st.integers(0, 4),
    stance=st.sampled_from(list(STANCES)),
    wounds=st.sampled_from([Wounds(), Wounds().marked("Hurt"), Wounds().marked("Very Hurt")]),
    boxes=st.builds(WoundBoxes, **{box: st.integers(0, 2) for box in SHORT}),
)


@settings(max_examples=60)
@given(duellists, duellists)
def test_every_chance_is_accounted_for_from_either_side(a, b):
    found, mirrored = solve(a, b), solve(b, a)
    assert found.a + found.b + found.deadlock == pytest.approx(1, abs=1e-9)
    assert (found.a, found.b) == pytest.approx((mirrored.b, mirrored.a), abs=1e-9)


def test_the_chart_adds_up_to_the_reference_duel():
    rounds = endings(plain(0, 1), plain(0), 30)
    assert sum(a for a, _ in rounds) == pytest.approx(0.719314196, abs=0.001)
    mean = sum(number * sum(wins) for number, wins in enumerate(rounds, 1))
    assert mean == pytest.approx(4.365457306, abs=0.01)


def test_two_who_cannot_hit_each_other():
    assert solve(Duellist(0, 5), Duellist(0, 5)).deadlock == 1
    wall = swordsman("Wall", "Poor").but(defends_with="Fencing", fights_with="Axe")
    wall = wall.but(skills=(wall.skills[0].but(level="Epic"),))
    assert duel.verdict(wall, wall, 1).winner is None


def test_what_would_even_it_gives_back_what_is_missing():
    for stronger, change in [(plain(2), "2 levels more of skill"), (plain(0, 2), "A weapon of +2")]:
        found = {one.change: one.chance for one in forecasts.equalisers(plain(0), stronger)}
        assert found[change] == pytest.approx(0.5)


@pytest.mark.parametrize("stronger", [plain(3), plain(1), plain(0, 1), plain(2, 1, 2)])
def test_what_would_even_it_lists_only_what_makes_a_difference(stronger):
    gap = 0.5 - solve(plain(0), stronger).a
    found = forecasts.equalisers(plain(0), stronger)
    assert found
    assert all(abs(one.chance - 0.5) <= gap - 0.05 for one in found)


def test_the_chance_of_each_wound():
    # Totals of 0, 1 and 2 scratch, with 19, 16 and 10 ways. Totals of 3 and 4 hurt.
    chances = combat.wound_chances(0, 0, 0)
    assert [round(81 * chance) for chance in chances.values()] == [31, 45, 5, 0, 0, 0]
    assert combat.wound_chances(0, 0, 0, opposed=True)["Incapacitated"] == pytest.approx(9 / 81**2)


def test_the_odds_of_two_sheets():
    hurt = Wounds().marked("Scratch").marked("Scratch").marked("Very Hurt")
    expected = solve(plain(2, 0, 1, stance="all-out defence"), plain(3, 2, wounds=hurt))
    data = odds(DACEY, HROLF, wounds_b="2 scratches, very-hurt", stance_a="All out defense").data
    assert (data["a"], data["b"], data["rounds"]) == (expected.a, expected.b, expected.rounds)
    assert odds(DACEY, HROLF, wounds_b="incapacitated").data["a"] == 1


@pytest.mark.parametrize(
    ("b", "options", "words"),
    [
        (HROLF, {"wounds_a": "4 hurt"}, "no more than 3"),
        (HROLF, {"wounds_a": "scrach"}, "“Scratch”"),
        (HROLF, {"stance_b": "agressive"}, "“aggressive”"),
        (SHEETS / "nobles" / "julia.yaml", {}, "FUDGE"),
    ],
)
def test_odds_that_cannot_be_given(b, options, words):
    with pytest.raises(Unusable, match=words):
        odds(DACEY, b, **options)


def test_a_duel_is_told_the_same_way_for_a_seed():
    a, b = swordsman("Ada"), swordsman("Bo")
    told = [BOOK.duel(a, b, duel.DuelOptions(seed=seed), Settings()) for seed in (0, 0, 1)]
    assert told[0] == told[1]
    assert told[0].why != told[2].why
    assert told[0].details["rounds"] == sum(line.startswith("Round") for line in told[0].why)


def test_a_duel_tells_a_character_from_their_double():
    verdict = duel.verdict(swordsman("Ada", "Legendary"), swordsman("Ada"), seed=1)
    assert verdict.winner == "Ada"
    assert verdict.why[-2].startswith("Ada (B) is ")


@pytest.mark.parametrize(
    ("skill", "foes_weapon", "lost"), [("Fencing", 0, 1), ("Fencing", -1, 0), ("Kung Fu", 0, 0)]
)
def test_the_odds_and_the_duel_count_bare_hands_against_a_weapon(skill, foes_weapon, lost):
    a = Combatant("a", sheet("Ada", skills={skill: "Average"}, weapon="unarmed"))
    b = Combatant("b", swordsman("Bo", weapon=foes_weapon))
    expected = solve(plain(-lost, -1), plain(0, foes_weapon))
    assert solve(Duellist.of(a), Duellist.of(b)).a == pytest.approx(expected.a)
    first = next(e for e in duel.play(a, b, Random(1)) if isinstance(e, duel.DuelAttack))
    lead = first.attack - first.throw.total - first.defence
    assert lead == (-lost if first.attacker.who == "a" else lost)
