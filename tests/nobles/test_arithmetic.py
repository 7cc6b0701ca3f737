import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.books.nobles.rules.actions import (
    Means,
    Split,
    Task,
    cooperation,
    hastened,
    past_fortune,
    split_as_declared,
    split_by_care,
)
from kolvir.books.nobles.rules.durations import ProjectPace
from kolvir.books.nobles.rules.effect_search import find, guess
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.rules.scales import SCALES
from kolvir.books.nobles.rules.tarot import TAROT
from kolvir.books.nobles.rules.wounds import suffer, wound_at
from kolvir.core.time import DAY, HOUR, WEEK

SPENDS = st.sampled_from([0, 1, 2, 4, 8])
CARES = st.sampled_from(
    ["getting it done", "whatever is in the way", "being hard to counter", "speed"]
)
MOUNTAIN = Task(difficulty=1, resistance=2)


@pytest.mark.parametrize(
    ("level", "against_traps", "outcome"),
    [(3, 2, "both"), (3, 0, "difficulty"), (3, 3, "resistance"), (1, 1, "neither")],
)
def test_the_trapped_mountain(level, against_traps, outcome):
    split = split_as_declared(Means("Aspect", level), 0, Split(penetration=against_traps))
    assert split.outcome(MOUNTAIN) == outcome


def test_trapping_the_mountain_by_pattern_or_by_gift():
    gift = Gift(name="Traps", attribute="Pattern", level=3, resistance=2)
    for means in (Means("Pattern", 5), Means.of(gift)):
        assert split_by_care(means, 0, Task(3), "being hard to counter") == Split(3, imposed=2)


def test_merlin_cannot_run_past_the_record_but_can_hinder_luke():
    merlin = Means("Aspect", 1)
    assert split_by_care(merlin, 4, Task(4), "getting it done").outcome(Task(4)) == "neither"
    assert split_by_care(merlin, 4, Task(3), "being hard to counter") == Split(3, imposed=2)


def test_swordplay_needs_feat_points_to_pierce_fortune():
    sword = Means.of(Gift(name="Swordplay", level=6))
    assert [past_fortune(sword, spend, fortune=3) for spend in (0, 2, 4)] == [0, 0, 6]
    assert split_by_care(sword, 4, Task(7), "getting it done").outcome(Task(7)) == "neither"


@given(st.integers(0, 9), SPENDS, st.integers(0, 9), st.integers(0, 9), CARES, st.booleans())
def test_a_split_succeeds_whenever_any_split_could(level, spend, hard, resisted, care, aspect):
    task = Task(hard, resisted)
    split = split_by_care(Means("Aspect" if aspect else "Pattern", level), spend, task, care)
    assert split.difficulty + split.penetration + split.imposed + split.speed <= level + spend
    possible = level + spend >= hard + resisted and (not aspect or hard <= level + 2)
    assert (split.outcome(task) == "both") == possible


def test_cooperation():
    bonuses = [cooperation(3, [3] * (people - 1)) for people in range(1, 11)]
    assert bonuses == [0, 1, 2, 2, 4, 4, 4, 4, 8, 8]
    assert cooperation(3, [2, 2, 4]) == 1


def test_speed():
    assert [hastened(WEEK, levels) for levels in range(4)] == [7 * DAY, 4 * DAY, 2 * DAY, DAY]
    assert hastened(4 * HOUR, 2) == HOUR


def test_the_flower_spell_takes_four_days():
    assert ProjectPace(level=2, spend=2, difficulty=4, recovery=WEEK).stint(1) is None
    assert ProjectPace(level=2, spend=4, difficulty=4, recovery=WEEK, base=DAY).work(1) == 4 * DAY


def test_merlins_search():
    search = ProjectPace(level=2, spend=2, difficulty=3, recovery=WEEK)
    assert (search.with_rests(12, 1), search.with_rests(12, 2)) == (24 * WEEK, 36 * WEEK)


def test_corwin_finds_an_army_for_four_points_or_a_shadow_for_one():
    assert [s.points for s in ProjectPace(3, 4, 3, WEEK).stints(4)] == [4]
    assert [s.points for s in ProjectPace(3, 1, 3, WEEK).stints(1)] == [1]


def test_the_weapon_table():
    wounds = [None, "light", "heavy", "heavy", "fatal", "fatal", "fatal", "fatal"]
    assert [wound_at(level) for level in range(8)] == wounds


@pytest.mark.parametrize(
    ("marked", "wound", "result"),
    [
        ({}, "heavy", "scratch"),
        ({}, "fatal", "marked"),
        ({"fatal": 1}, "fatal", "death"),
        ({"fatal": 1}, "light", "scratch"),
        ({"fatal": 1}, "heavy", "marked"),
        ({"fatal": 1, "heavy": 1}, "heavy", "death"),
        ({"fatal": 1, "heavy": 1, "light": 1}, "light", "marked"),
        ({"fatal": 1, "heavy": 1, "light": 2}, "light", "death"),
    ],
)
def test_wounds_at_aspect_nought(marked, wound, result):
    assert suffer(0, marked, wound) == result


@pytest.mark.parametrize(
    ("typed", "level", "minutes"),
    [("Major Research", 6, 3 * DAY), ("draw a Trump", 4, WEEK), ("maj res", 6, 3 * DAY)],
)
def test_finding_an_effect(typed, level, minutes):
    row = find(typed)[0].row
    assert (row.level, row.minutes) == (level, minutes)


def test_every_table_has_every_level_and_the_deck_78_cards():
    assert all({row.level for row in rows} >= set(range(1, 10)) for rows in SCALES.values())
    assert len(TAROT) == len(set(TAROT.values())) == 78


@pytest.mark.parametrize(
    ("said", "scale", "level"),
    [
        ("I am climbing Kolvir", "Aspect", 1),
        ("I get ready for anything, or pet the horse", "Aspect", None),
        ("I find a horse", "Pattern", 3),
        ("A Major Path Mastery, please", "Pattern", 8),
        ("I draw a Trump of Bleys", "Trump", 4),
    ],
)
def test_guessing_an_effect_from_a_players_words(said, scale, level):
    effect = guess(said, scale)
    assert (effect and effect.row.level) == level
