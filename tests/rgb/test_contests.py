"""The examples of the rule text and the rulings, and every pairing of cards."""

from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import contest, free_shot, opening_attribute
from kolvir.books.rgb.rules.modifiers import play, play_together
from kolvir.books.rgb.rules.pairings import pair_off
from kolvir.books.rgb.rules.powers import Power, clash
from tests.rgb.casting import ENDURANCE, EVERY_CARD, PSYCHE, STRENGTH, WARFARE, one

BANDS = ["Red", "Green", "Blue", "Black", "White"]
DAMAGE_TABLE = [
    [None, 1, 2, 3, 4],
    [0, None, 1, 2, 3],
    [0, 0, None, 1, 2],
    [0, 0, 0, None, 1],
    [0, 0, 0, 0, None],
]


def result(first, second, attribute=WARFARE):
    """Winner, damage, and whether each pair of cards shown was swapped."""
    sides = [side if isinstance(side, list) else [side] for side in (first, second)]
    outcome = contest(attribute, *sides)
    return outcome.winner, outcome.damage, [showing.swaps for showing in outcome.comparisons]


@pytest.mark.parametrize(
    ("row", "column"), [p for p in product(range(5), repeat=2) if p[0] != p[1]]
)
def test_the_damage_table(row, column):
    winner, damage, swaps = result(one(f"{BANDS[row]} 1"), one(f"{BANDS[column]} 9"))
    assert (damage if winner == 0 else 0) == DAMAGE_TABLE[row][column]
    assert (damage if winner == 1 else 0) == DAMAGE_TABLE[column][row]
    assert swaps == [False]


EXAMPLES = {
    "Green 8 beats Green 5, and they swap": (one("Green 8"), one("Green 5"), (0, 1, [True])),
    "a sum of ten goes to Endurance": (
        one("Blue 3", "Red 2"),
        one("Blue 7", "Green 8"),
        (0, 1, [False, False]),
    ),
    "the Endurance test deals one wound, whatever the gap": (
        one("Blue 4", "White 2"),
        one("Blue 4", "Red 8"),
        (1, 1, [False, False]),
    ),
    "its cards swap, and its own sum of ten goes to the higher": (
        one("Blue 4", "Green 3"),
        one("Blue 4", "Green 7"),
        (1, 1, [False, True]),
    ),
    "two ties are a stand-off": (
        one("Blue 4", "Green 3"),
        one("Blue 6", "Green 3"),
        (None, 0, [False, False]),
    ),
    "ties are judged on adjusted ratings": (
        one("Green 5", "Blue 1", item="Warfare +2"),
        one("Green 3", "Green 1"),
        (1, 1, [False, False]),
    ),
    "a printed sum of ten is nothing once adjusted": (
        one("Green 7", item="Warfare +2"),
        one("Green 3"),
        (0, 1, [True]),
    ),
    "the test counts Endurance items": (
        one("Blue 4", "Green 3", item="Endurance +1 band"),
        one("Blue 4", "Green 9"),
        (0, 1, [False, False]),
    ),
    "the test counts wounds": (
        one("Blue 9", "Green 8", wounds=1),
        one("Blue 4", "Green 4"),
        (1, 1, [False, True]),
    ),
    "the test counts no skill": (
        one("Blue 4", "Blue 8", skill="Fencing"),
        one("Green 4", "Blue 9"),
        (1, 1, [False, True]),
    ),
    "no swap when only the adjusted bands match": (
        one("Blue 8", skill="Fencing"),
        one("Green 5"),
        (0, 1, [False]),
    ),
    "no swap when only the printed bands match": (
        one("Green 2", skill="Fencing"),
        one("Green 5"),
        (0, 1, [False]),
    ),
    "a King beats any modifiers": (
        one("Red King"),
        one("Red 9", skill="Fencing", item="Warfare +3"),
        (0, 1, [False]),
    ),
    "a King deals the gap in bands": (one("Red King"), one("Blue 9"), (0, 2, [False])),
    "a King knows no sum of ten": (one("Red King"), one("Red 2", wounds=1), (0, 1, [False])),
    "a wounded King loses to Red 7": (one("Red King", wounds=1), one("Red 7"), (1, 1, [False])),
    "against a group a King is Red 10": (
        one("Red King"),
        [one("Red 7"), one("Red 1")],
        (1, 1, [False]),
    ),
    "and as Red 10 he beats a small group": (
        one("Red King"),
        [one("Red 7"), one("Blue 1")],
        (0, 1, [False]),
    ),
    "a Joker loses in its band": (
        one("Blue Joker", item="Warfare +5"),
        one("Blue 1"),
        (1, 1, [False]),
    ),
    "a Joker beats a lower band": (one("Blue Joker"), one("White 9"), (0, 2, [False])),
    "a skilled Joker beats any Blue": (
        one("Blue Joker", skill="Law"),
        one("Blue 9"),
        (0, 1, [False]),
    ),
    "a wounded Blue 3 ties a Joker": (
        one("Blue Joker", "Green 8"),
        one("Blue 3", "Blue 9", wounds=1),
        (0, 1, [False, False]),
    ),
    "the main cards of groups swap": (
        [one("Green 2"), one("Blue 9")],
        [one("Green 6"), one("White 1")],
        (1, 1, [False, True]),
    ),
}


@pytest.mark.parametrize("example", EXAMPLES)
def test_example(example):
    first, second, expected = EXAMPLES[example]
    assert result(first, second) == expected


def test_a_contest_that_begins_in_endurance_has_no_second_test():
    assert result(one("Blue 3"), one("Blue 7"), ENDURANCE) == (1, 1, [True])
    assert result(one("Blue 3"), one("Blue 3"), ENDURANCE) == (None, 0, [False])


def test_psyche_wounds_the_mind_even_through_an_endurance_test():
    tracks = [contest(a, [one("Blue 3")], [one("Blue 7")]).track for a in Attribute]
    assert tracks == ["mental", "physical", "physical", "physical"]


@pytest.mark.parametrize(
    ("fighter", "plays"),
    [
        (one("Green 8", wounds=1), "Green 3"),
        (one("Green 3", wounds=1), "Green 0"),
        (one("Green 6", wounds=2), "Blue 6"),
        (one("Green 6", wounds=3), "Blue 6"),
        (one("White 6", wounds=2), "White 6"),
        (one("Blue 6", skill="Law"), "Green 6"),
        (one("Red 6", skill="Law"), "Red 11"),
        (one("Red 6", wounds=2, skill="Law"), "Red 6"),
        (one("White 6", wounds=2, skill="Law"), "Black 6"),
        (one("Green 3", wounds=1, item="Warfare +2"), "Green 2"),
        (one("Green 3", item="Warfare +2, Warfare +1 band, Psyche +4"), "Red 5"),
        (one("Green 3", skill="Law", item="Warfare +1 band"), "Red 8"),
        (one("Green 3", word="Skerrin"), "Green 4"),
        (one("Red King", wounds=1), "Red 5"),
    ],
)
def test_modifiers(fighter, plays):
    assert str(play(fighter, WARFARE)) == plays


@pytest.mark.parametrize(
    ("cards", "plays"),
    [
        (["Blue 5", "Blue Joker", "Blue 8"], "Green 13"),
        (["Blue 9", "Green 2", "White 9"], "Green 4"),
        (["Red 3", "Red 2"], "Red 8"),
        (["Red 3", "Red 2", "Red 1", "Green 9"], "Red 14"),
        (["Red King", "Green 1"], "Red 11"),
    ],
)
def test_groups(cards, plays):
    assert str(play_together([one(c) for c in cards], WARFARE, against_one=False)) == plays


@pytest.mark.parametrize(
    ("switcher", "other", "damage"),
    [("Blue 9", "Red 1", 2), ("Green 9", "Green 1", 1), ("Red King", "White 1", 1)],
)
def test_a_free_shot(switcher, other, damage):
    shot = free_shot(WARFARE, [one(switcher)], [one(other)], switcher=0)
    assert (shot.winner, shot.damage, shot.last.swaps) == (1, damage, False)


@pytest.mark.parametrize(
    ("wants_psyche", "has_missile", "starts"),
    [
        ((True, False), (False, False), PSYCHE),
        ((True, False), (True, False), PSYCHE),
        ((True, False), (False, True), WARFARE),
        ((False, True), (True, False), WARFARE),
        ((False, True), (False, True), PSYCHE),
        ((False, False), (False, False), WARFARE),
    ],
)
def test_out_of_arms_reach(wants_psyche, has_missile, starts):
    assert opening_attribute(wants_psyche, has_missile) is starts


def test_power_against_power():
    order = (
        "Pattern, Logrus, Advanced Trump, Trump, Shape-Shifting, Sorcery, Conjuration, Power Words"
    )
    ranked = [Power(name) for name in order.split(", ")]
    for (high, first), (low, second) in product(enumerate(ranked), repeat=2):
        assert clash(first, second).winner == (None if high == low else int(high > low))


def mirrored(first, second, attribute):
    winner, damage, swaps = result(second, first, attribute)
    return None if winner is None else 1 - winner, damage, swaps


@pytest.mark.parametrize("attribute", [STRENGTH, ENDURANCE])
@pytest.mark.parametrize("hurt", [(0, 0), (0, 1), (1, 1), (2, 0)])
def test_every_pairing_is_symmetric(attribute, hurt):
    firsts, seconds = ([one(card, wounds=number) for card in EVERY_CARD] for number in hurt)
    for first, second in product(firsts, seconds):
        assert result(first, second, attribute) == mirrored(first, second, attribute)


fighters = st.builds(
    one,
    st.sampled_from(EVERY_CARD),
    st.sampled_from(EVERY_CARD),
    st.sampled_from(["", "Warfare +2", "Warfare +1 band", "Endurance +3"]),
    wounds=st.integers(0, 3),
    skill=st.sampled_from(["", "Law"]),
    word=st.sampled_from(["", "Skerrin"]),
)
sides = st.lists(fighters, min_size=1, max_size=4)


@given(sides, sides, st.sampled_from(Attribute))
def test_groups_with_any_modifiers_are_symmetric(first, second, attribute):
    assert result(first, second, attribute) == mirrored(first, second, attribute)


@pytest.mark.parametrize("attribute", [ENDURANCE, WARFARE])
def test_the_grid_agrees_with_single_contests(attribute):
    cards = ("Red King", "Red 5", "Red 9", "Green 3", "Blue 3", "Blue 5", "Blue 7", "Blue Joker")
    cast = [one(card, cards[n - 3], wounds=w) for n, card in enumerate(cards) for w in range(3)]
    cast += [one("Red 5", item="Warfare +5"), one("Blue 5", "Blue 1")]
    results = pair_off(cast).results[attribute]
    for row, column in permutations(range(len(cast)), 2):
        winner = contest(attribute, [cast[row]], [cast[column]]).winner
        assert results[row][column] == {0: "wins", 1: "loses", None: "stand-off"}[winner]
