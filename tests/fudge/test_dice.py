import json
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.fudge.rules.dice import WAYS, DiceRequest, parse, percent
from kolvir.books.fudge.tools import roll


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("4dF", DiceRequest()),
        ("", DiceRequest()),
        ("4df+1", DiceRequest(4, 1)),
        ("4dF+-1", DiceRequest(4, -1)),
        ("4 dF − 2 + 1", DiceRequest(4, -1)),
        ("6dF", DiceRequest(6)),
        ("4dFate", DiceRequest()),
        ("4DFudge", DiceRequest()),
        ("4d Fate", DiceRequest()),
        ("dFUDGE−1", DiceRequest(4, -1)),
        ("3dfate + 2", DiceRequest(3, 2)),
        ("4 Fate dice +1", DiceRequest(4, 1)),
        ("++0-", DiceRequest(faces=(1, 1, 0, -1))),
        ("+, blank, −, 0", DiceRequest(faces=(1, 0, -1, 0))),
        ("1 0 -1 +1", DiceRequest(faces=(1, 0, -1, 1))),
        ("++—", DiceRequest(faces=(1, 1, -1, -1))),
        ("——", DiceRequest(faces=(-1, -1, -1, -1))),
        ("++0—", DiceRequest(faces=(1, 1, 0, -1))),
        ("0000", DiceRequest(faces=(0, 0, 0, 0))),
        ("---- +2", DiceRequest(4, 2, (-1, -1, -1, -1))),
        ("+++--1", DiceRequest(4, -1, (1, 1, 1, -1))),
    ],
)
def test_rolls_are_read(typed, asked):
    assert parse(typed) == asked


@pytest.mark.parametrize(
    "typed", ["1 2 3 1", "++0", "+++++", "+2", "4d6", "0dF", "999dF", "4dF+", "4dFat", "4dFate2"]
)
def test_what_is_no_roll_is_refused(typed):
    with pytest.raises(Unusable):
        roll(typed)


@given(st.text("+-0 dF14b,−", max_size=12))
def test_any_text_is_a_roll_or_a_clear_error(typed):
    try:
        asked = parse(typed)
    except ValueError as error:
        assert str(error).endswith((".", "”"))
    else:
        assert set(asked.throw(Random(0)).faces) <= {-1, 0, 1}


def test_four_fair_dice():
    assert [WAYS[total] for total in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]
    dice = Random(1)
    faces = Counter(face for _ in range(1500) for face in DiceRequest().throw(dice).faces)
    assert all(abs(faces[face] - 2000) < 150 for face in (-1, 0, 1))


def test_a_roll_against_a_level():
    data = roll("++0-", skill="good", against="Great").data
    assert (data["total"], data["level"], data["success"]) == (3, "Great", True)
    assert roll(seed=7) == roll(seed=7)


def test_faces_that_look_like_an_option_need_no_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "kolvir", "roll", "--0+", "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert json.loads(done.stdout)["total"] == -1
    assert "numpy" not in done.stderr


def test_a_chance_is_never_rounded_to_a_certainty():
    shown = [percent(chance) for chance in (0, 1e-5, 0.5, 0.99999, 1)]
    assert shown == ["0%", "under 0.1%", "50%", "over 99.9%", "100%"]


def test_every_roll_reaches_awful_which_is_minus_four_or_worse():
    worst = {level: roll("----", skill="Poor", against=level).data for level in ("Awful", "-4")}
    assert [one["total"] for one in worst.values()] == [-6, -6]
    assert [one["success"] for one in worst.values()] == [True, False]
