"""Rungs as a GM posts them."""

import pytest

from kolvir.base.errors import Unusable
from kolvir.books.diceless.files.final_bids import read_bids
from kolvir.books.diceless.tools import auction


def ladders(tmp_path, text):
    (tmp_path / "post.txt").write_text(text, "utf-8")
    return auction(tmp_path / "post.txt").data


@pytest.mark.parametrize(
    "post",
    [
        "Psyche rungs: 4 / 7 / 10\nWarfare rungs: 30 / 2",
        "Hi all, the results!\n\n**Psyche:** 10, 7, 4\nStrength: none\n**Warfare:** 2, 30",
        "PSY 4/7/10\nWAR 2/30",
        "Psyche ladder - 1st 10 pts; 2nd 7 pts; 3rd 4 pts\nWarfare ladder - 30 2",
        "Psyche\n1. 10\n2. 7\n3. 4\n\nWarfare:\n- 30\n- 2\n\nSee you on the 14th.",
        "Psyche rungs: Amber / 4 / 7 / 10.\nWarfare rungs: 0 / 2 / 30",
    ],
)
def test_rungs_with_no_names(tmp_path, post):
    data = ladders(tmp_path, post)
    rungs = {name: [tuple(r.values()) for r in each] for name, each in data["ladders"].items()}
    assert rungs == {
        "psyche": [(1, 10, []), (2, 7, []), (3, 4, [])],
        "strength": [],
        "endurance": [],
        "warfare": [(1, 30, []), (2, 2, [])],
    }
    assert data["spent"] == {}


@pytest.mark.parametrize(
    "post",
    [
        "Psyche rungs: 4 (Cy) / 10 (Ann, Bob)\nWarfare rungs: 3 (ann)",
        "Psyche: Ann and Bob 10, Cy 4\nWarfare: Ann 3",
        "Psyche: 10 Ann, Bob, 4 Cy\nWarfare: 3 Ann",
        "Psyche\n1st: Ann, Bob - 10\n2nd: Cy - 4\nWarfare\n1st: Ann - 3",
    ],
)
def test_rungs_with_their_holders(tmp_path, post):
    data = ladders(tmp_path, post)
    assert data["ladders"]["psyche"][0] == {"rank": 1, "points": 10, "names": ["Ann", "Bob"]}
    assert data["spent"] == {"Ann": 13, "Bob": 10, "Cy": 4}


@pytest.mark.parametrize("second", ["Warfare: 4 / 7.5", "Psyche: 9", "Warfare: Ann 3, Ann 5"])
def test_a_faulty_rung_is_refused_with_its_line(tmp_path, second):
    with pytest.raises(Unusable, match=r"post.txt, line 2"):
        ladders(tmp_path, f"Psyche rungs: 4 / 7\n{second}")


def test_a_campaign_needs_each_rungs_holder():
    with pytest.raises(Unusable, match=r"line 1.*who holds 7"):
        read_bids(b"Psyche rungs: 4 (Ann) / 7", "The table")
