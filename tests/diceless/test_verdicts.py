from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.diceless import BOOK
from kolvir.books.diceless.duel import DuelOptions
from kolvir.books.diceless.rules.clock import ExertionClock, Stance, level_starts, race
from kolvir.books.diceless.rules.contest import Contest, flips
from kolvir.books.diceless.rules.measure import Arena, Yardstick, gap_name
from kolvir.books.diceless.settings import Ratios, Settings
from tests.diceless.fighters import loaded, mentions, sheet


def duel(a, b, settings=None, **options):
    a, b = (sheet(n, **s) if isinstance(s, dict) else s for n, s in (("A", a), ("B", b)))
    return BOOK.duel(a, b, DuelOptions(**options), settings or Settings())


def outcome(verdict):
    return verdict.winner, verdict.details["advantage"], verdict.details["minutes"]


@pytest.mark.parametrize(
    ("endurance", "minutes"),
    [
        (1, (1, 10, 15, 20)),
        (2, (2, 20, 45, 60)),
        (4, (4, 60, 180, 240)),
        (25, (25, 375, 1125, 1500)),
    ],
)
def test_the_exertion_table(endurance, minutes):
    assert level_starts(endurance)[1:] == minutes


# B has 95 points, which is 100 conflict points, and both have Amber Endurance.
@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (104, (None, "dead even", 240)),
        (105, ("A", "minimal", 180)),
        (119, ("A", "minimal", 180)),
        (120, ("A", "definite", 60)),
        (144, ("A", "definite", 60)),
        (145, ("A", "superior", 4)),
        (194, ("A", "superior", 4)),
        (195, ("A", "overwhelming", 0)),
    ],
)
def test_each_advantage_begins_exactly_at_its_ratio(points, expected):
    assert outcome(duel({"warfare": points}, {"warfare": 95})) == expected


def test_the_ratios_are_a_setting():
    settings = Settings(ratios=Ratios(minimal=1.01))
    assert duel({"warfare": 97}, {"warfare": 95}, settings).details["advantage"] == "minimal"


def test_mirelle_is_worse_and_outlasts_ansel():
    verdict = duel(loaded("ansel"), loaded("mirelle"))
    assert outcome(verdict) == ("Mirelle", "definite", 60)
    assert verdict.details["favours"] == "Ansel"


def test_fiona_fells_brand_when_he_is_tired_and_falls_when_she_is_strained():
    assert [level.word for level in race(1, ExertionClock(4), ExertionClock(4), 2).falls] == [
        "Strained",
        "Tired",
    ]


def test_corwin_tires_out_eric_by_defending():
    corwin, eric = {"warfare": 45, "endurance": 60}, {"warfare": 75, "endurance": 10}
    assert duel(corwin, eric).winner == "B"
    assert outcome(duel(corwin, eric, stance_a="defence")) == ("A", "minimal", 900)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"factors": -1}, ("A", "definite", 60)),
        ({"factors": -3}, (None, "dead even", 240)),
        ({"factors": -4}, ("B", "minimal", 180)),
        ({"factors": 5, "stance_b": "defence"}, ("A", "overwhelming", 0)),
        ({"stance_a": "defence", "stance_b": "defence"}, ("A", "superior", 4)),
        ({"factors": -1, "stance_b": "offence"}, ("A", "definite", 4)),
        ({"factors": -1, "stance_a": "offence", "stance_b": "offence"}, ("A", "definite", 4)),
        ({"factors": -1, "unrested_b": True}, ("A", "definite", 56)),
        ({"unrested_b": True}, ("A", "superior", 0)),
        ({"deadlier": 9}, ("A", "superior", 0)),
    ],
)
def test_shifts_to_a_superior_advantage(options, expected):
    assert outcome(duel({"warfare": 25}, {"warfare": 15}, **options)) == expected


def test_the_same_minute_goes_to_the_advantage():
    a, b = {"warfare": 21, "endurance": "Chaos"}, {"warfare": 15}
    assert outcome(duel(a, b)) == ("A", "definite", 60)


BEATS = {
    "benedict": {"bleys", "corwin", "gerard", "julian"},
    "bleys": {"corwin", "gerard", "julian"},
    "gerard": {"corwin", "julian"},
    "corwin": {"julian"},
    "julian": set(),
}


@pytest.mark.parametrize(("a", "b"), list(combinations(BEATS, 2)))
def test_the_ten_match_ups_follow_from_ranks_and_not_from_names(a, b):
    assert b in BEATS[a]
    winner, loser = loaded(a).but(name="W"), loaded(b).but(name="L")
    assert (duel(winner, loser).winner, duel(loser, winner).winner) == ("W", "W")


@pytest.mark.parametrize(
    ("arena", "a", "b", "gap"),
    [
        ("warfare", "2nd", "2nd", "even"),
        ("warfare", "1st", "1st", "even"),
        ("warfare", "3rd", "rank 3.5", "slight"),
        ("warfare", "2nd", "3rd", "slight"),
        ("warfare", "1st", "2nd", "clear"),
        ("strength", "1st", "2nd", "slight"),
        ("strength", "1st", "rank 3.5", "clear"),
        ("strength", "1st", "4th", "vast"),
        ("warfare", "1st", "3rd", "vast"),
        ("psyche", "Amber", "Chaos", "vast"),
        ("psyche", "Chaos", "Human", "vast"),
        ("psyche", "9th", "Chaos", "vast"),
        ("psyche", "Human", "Human", "even"),
        ("warfare", "41, 1st", "30", "clear"),
    ],
)
def test_gaps_by_rank(arena, a, b, gap):
    details = duel({arena: a}, {arena: b}, arena=arena, by="rank").details
    assert details == {"gap": gap, "favours": None if gap == "even" else "A"}


def test_a_factor_moves_the_gap_and_can_keep_a_wrestler_off():
    verdict = duel(loaded("corwin"), loaded("gerard"), factors=1)
    assert (verdict.winner, verdict.details["gap"]) == ("Corwin", "clear")


def test_on_a_ladder_amber_is_one_rung_under_the_lowest_ranked():
    cast = [sheet(strength=f"{points}, rank {rank}") for points, rank in ((9, 1), (8, 2), (7, 3))]
    ladder = Yardstick("rank", Ratios(), cast)
    gaps = [gap_name(ladder.lead(one, sheet(), "strength").steps) for one in cast]
    assert gaps == ["vast", "clear", "slight"]


def test_a_duel_by_points_needs_points():
    with pytest.raises(Unusable, match=r"Benedict.*Warfare.*points"):
        duel(loaded("benedict"), loaded("ansel"), by="points")


def test_the_smallest_changes_that_flip_ansel_against_mirelle():
    sheets = loaded("ansel"), loaded("mirelle")
    found = list(flips(Contest(Yardstick("points", Ratios()), Arena.WARFARE, sheets)))
    assert any(mentions(line, "Ansel", 1, "factor") for line in found)
    # Superior needs 1.5 × 35 = 52.5 conflict points, and 375 minutes need 7 of Endurance.
    assert any(mentions(line, "Ansel", 48, "Warfare") for line in found)
    assert any(mentions(line, "Ansel", 2, "Endurance") for line in found)
    assert not any(line.startswith("Mirelle") for line in found)


def test_no_price_is_put_on_passing_a_bare_rank_in_a_campaign():
    """One point would rank below every bid of the auction, and the sheets may not show them all."""
    sheets = sheet("Flora"), loaded("gerard")
    yardstick = Yardstick("points", Ratios(), (*sheets, loaded("ansel")))
    found = list(flips(Contest(yardstick, Arena.WARFARE, sheets)))
    assert found
    assert not any(mentions(line, 1, "Warfare") for line in found)


runners = st.builds(ExertionClock, st.integers(1, 80), st.integers(0, 500), st.sampled_from(Stance))


@given(st.integers(-8, 8), runners, runners, st.integers(0, 5))
def test_the_clock_is_fair_and_a_step_never_hurts(steps, a, b, deadlier):
    there, back = race(steps, a, b, deadlier), race(-steps, b, a, deadlier)
    assert (there.minutes, there.winner) == (back.minutes, {0: 1, 1: 0, None: None}[back.winner])
    assert there.winner != 0 or race(steps + 1, a, b, deadlier).winner == 0


def test_endurance_with_a_rank_alone_counts_five_points_a_rung_above_amber():
    """Amber is fourth under three ranks, and anyone ranked has 5 more in conflict points."""
    cast = [sheet(endurance=f"rank {rank}") for rank in (1, 2, 3)]
    ladder = Yardstick("points", Ratios(), cast)
    assert [ladder.endurance(one) for one in cast] == [20, 15, 10]


def test_by_rank_an_even_match_goes_to_the_better_endurance():
    hardy = sheet(warfare="rank 2", endurance="rank 1").but(name="Hardy")
    frail = sheet(warfare="rank 2", endurance="rank 2").but(name="Frail")
    assert duel(frail, hardy).winner == duel(hardy, frail).winner == "Hardy"
