"""The typed reader is sure, or asks. The sheets here are model-written and -labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.diceless.files.typed import read_typed
from kolvir.books.diceless.settings import Prices, Settings
from kolvir.sheets.load import Hints, load, load_bytes, load_one, load_text
from tests.reading.test_typed import PIECES, asked, paste, warnings

SHEETS = Path(__file__).parent.parent / "sheets"
FIFTY = "Name: Ann\nPsyche 20\nStrength 5\nEndurance 10\nWarfare 15\n"


def samples(folder):
    expected = json.loads((SHEETS / folder / "expected.json").read_text("utf-8"))
    cases = [(SHEETS / folder / name, right) for name, right in expected.items()]
    return pytest.mark.parametrize(("file", "right"), cases, ids=list(expected))


def figures(loaded):
    audit = loaded.check()
    points = [held["points"] for held in audit.details["attributes"].values()]
    stuff = audit.details["stuff"]
    return {"name": loaded.sheet.name, "points": points, "spent": audit.spent, "stuff": stuff}


def tapped(text, *taps):
    """After saying, of the line that holds each text, what its label says."""
    answers = {}
    for typed, label in taps:
        (loaded,) = load_text(text, "pasted", hints=Hints(answers=answers))
        (line,) = (line for line in loaded.lines if typed in line.typed)
        offered = [(key, said) for group in line.choices() for key, said in group.items()]
        answers[line.key] = next(key for key, said in offered if said.startswith(label))
    return load_text(text, "pasted", hints=Hints(answers=answers))[0]


@samples("found")
def test_each_kind_of_found_sheet_is_read_right_with_no_question(file, right):
    loaded = load_one(file)
    assert (figures(loaded), asked(loaded)) == (right, [])


TAPS = {
    "larp-handout.txt": [("CONFIDENTIAL", "Story"), ("Idris", "Name")],
    "running-total.txt": [("Falcon", "Item")],
}


@samples("styles")
def test_a_sheet_in_another_style_is_right_or_asks_about_the_line_in_doubt(file, right):
    loaded, taps = load_one(file), TAPS.get(file.name, [])
    assert len(asked(loaded)) <= 4
    for typed, _ in taps[:1]:
        assert any(typed in line.typed and line.question for line in loaded.lines)
    assert figures(tapped(file.read_text("utf-8"), *taps)) == right


@pytest.mark.parametrize("file", sorted((SHEETS / "documents").iterdir()), ids=lambda f: f.name)
def test_one_sheet_in_each_kind_of_document(file):
    loaded = load_one(file)
    right = {"name": "Séverine", "points": [20, -10, 10, 25], "spent": 99, "stuff": 1}
    assert (figures(loaded), asked(loaded)) == (right, [])


@pytest.mark.parametrize(
    ("file", "taps", "spent", "stuff"),
    [
        ("counted-knives", {"Throwing knives": "Story"}, 100, 0),
        ("earned-points", {"built on": "Points to spend: 135"}, 135, 0),
        ("flat-qualities", {}, 99, 1),
        ("old-version", {"Sword": "Story", "Power Words": "Story"}, 107, -7),
        ("ruled-subtotals", {"on magic": "Story"}, 100, 0),
        ("skills-in-points", {"Sabre": "Story"}, 100, 0),
        ("talk-of-points", {"You gave": "Story", "Next time": "Story"}, 120, -20),
        ("year-of-a-feud", {}, 196, 4),
    ],
)
def test_every_line_that_needs_a_tap_is_asked_about(file, taps, spent, stuff):
    text = (SHEETS / "doubtful" / f"{file}.txt").read_text("utf-8")
    questions = [line.typed for line in paste(text).lines if line.question]
    assert [typed for typed in taps if not any(typed in line for line in questions)] == []
    read = figures(tapped(text, *taps.items()))
    assert (read["spent"], read["stuff"]) == (spent, stuff)


def test_any_other_number_is_a_question_and_no_cost():
    loaded = paste(f"{FIFTY}Trump 40\nWibble 7")
    assert (loaded.check().spent, asked(loaded)) == (90, [7])


@pytest.mark.parametrize(
    ("checksum", "spent"),
    [("Good Stuff 3", 97), ("Good Stuff 10", 90), ("Total: 92", 92), ("Total 99", 99)],
)
def test_the_reading_that_balances_is_taken(checksum, spent):
    loaded = paste(f"{FIFTY}Trump 40\nWibble 7\nWobble 2\n{checksum}")
    assert (loaded.check().spent, asked(loaded)) == (spent, [])


def test_where_two_readings_balance_only_what_they_dispute_is_asked():
    loaded = paste(f"{FIFTY}Trump 40\nWibble 3\nWobble 3\nWubble 5\nGood Stuff 2")
    assert (loaded.check().spent, asked(loaded)) == (98, [7, 8])


@pytest.mark.parametrize("checksum", ["Total: 95", "Good Stuff 5"])
def test_it_is_said_when_no_reading_balances(checksum):
    loaded = paste(f"{FIFTY}Trump 40\nWibble 7\n{checksum}")
    assert (loaded.check().spent, [at for at, _ in warnings(loaded)]) == (90, [7, 8])


def test_a_sheet_balances_at_the_campaigns_own_prices():
    text = f"{FIFTY}Pattern\nWibble 7\nGood Stuff 33"
    settings = Settings(budget=120, prices=Prices(pattern=30))
    (loaded,) = load_text(text, "pasted", hints=Hints(lambda _: settings))
    assert loaded.check(settings).spent == 87
    assert not loaded.check(settings).problems


def test_an_attribute_that_is_not_understood_is_not_amber():
    text = "Name: Ann\nPsyche 20\nStrength 5\nEndurance 10\nWarfare: superb\nGood Stuff 65"
    loaded = paste(text)
    assert (figures(loaded)["points"], asked(loaded)) == ([20, 5, 10, None], [5])
    assert not loaded.typed.is_whole
    answered = tapped(text, ("superb", "Warfare: Chaos"))
    assert (figures(answered)["points"][3], asked(answered)) == (-10, [])
    assert answered.typed.is_whole


@pytest.mark.parametrize(
    "top", ["555-0142", "Throne War\nAnn", "The Long Night", "Ann - Throne War", "see below"]
)
def test_a_name_that_is_not_labelled_or_clear_is_a_question(top):
    loaded = paste(FIFTY.replace("Name: Ann", top))
    assert len(asked(loaded)) == 1
    hints = Hints(answers={loaded.typed.name_key: " Bea  Bold "})
    (named,) = load_text(FIFTY.replace("Name: Ann", top), "pasted", hints=hints)
    assert (named.sheet.name, asked(named)) == ("Bea Bold", [])


@pytest.mark.parametrize(
    ("typed", "label", "change"),
    [
        ("Wibble", "Item", {"spent": 101, "stuff": -1}),
        ("Wibble", "Power", {"spent": 101, "stuff": -1}),
        ("Wibble", "Contribution", {"spent": 87, "stuff": 13}),
        ("Wibble", "Name", {"name": "Wibble"}),
        ("Wibble", "Strength", {"points": [20, 7, 10, 15], "spent": 96, "stuff": 4}),
        ("Wibble", "7 Bad Stuff", {"stuff": -7}),
        ("Sword", "Story", {"spent": 90, "stuff": 10}),
        ("Trump", "Nothing", {"spent": 54, "stuff": 46}),
    ],
)
def test_one_tap_says_what_a_line_is_and_the_total_follows(typed, label, change):
    text = f"{FIFTY}Trump 40\nSword 4\nWibble 7"
    before = {"name": "Ann", "points": [20, 5, 10, 15], "spent": 94, "stuff": 6}
    assert figures(tapped(text, (typed, label))) == before | change


@pytest.mark.parametrize(("item", "cost"), [("Moth 4", 4), ("Moth", 1)])
def test_a_part_is_within_its_items_cost_or_else_makes_it(item, cost):
    loaded = tapped(f"{FIFTY}Items:\n{item}\nGlows 1", ("Glows", "Part of"))
    assert [(held.name, held.cost) for held in loaded.sheet.items] == [("Moth", cost)]


@pytest.mark.parametrize(("label", "stuff"), [("Total: 125 points, 125", 0), ("Story", -25)])
def test_a_total_far_over_the_budget_may_be_the_budget(label, stuff):
    text = f"{FIFTY}Advanced Pattern 75\nTotal: 125"
    assert asked(paste(text)) == [7]
    loaded = tapped(text, ("Total", label))
    assert (figures(loaded)["stuff"], asked(loaded)) == (stuff, [])


def test_an_answer_lets_the_checksum_settle_the_rest():
    text = f"{FIFTY}Trump 40\nWibble 3\nWobble 3\nGood Stuff 7"
    loaded = tapped(text, ("Wibble", "Story"))
    assert ([item.name for item in loaded.sheet.items], asked(loaded)) == (["Wobble"], [])


@pytest.mark.parametrize(
    ("lines", "cost", "sure"),
    [
        ("Wolves\n  Combat Training 1\n  Double Speed 2\n  Horde x3", 9, True),
        ("Wolves (9)\nCombat Training (1)\nDouble Speed (2)\nHorde (x3)", 9, True),
        ("Daggers\n  Deadly Damage 4\n  Named & Numbered", 8, True),
        ("Wolves (4 points)\nHorde x3", 12, False),
        ("Wolves, 4 points, horde x3", 12, False),
        ("Wolves, horde x3 (9)", 9, False),
        ("Moth (4)\n  Sings (3)\n  Glows (2)", 9, False),
    ],
)
def test_qualities_and_numbers_are_paid_for_once(lines, cost, sure):
    loaded = paste(f"{FIFTY}Items:\n{lines}")
    assert ([item.cost for item in loaded.sheet.items], not asked(loaded)) == ([cost], sure)


@pytest.mark.parametrize("points", [24, 3])
def test_points_that_are_given_twice_are_no_rank(points):
    held = paste(f"Name: Ann\nPsyche {points} ({points} Points)").sheet.psyche
    assert (held.points, held.rank) == (points, None)


@pytest.mark.parametrize(
    "rest", ["Psyche: 20 points: second\nWarfare: 5", "Psyche: 20\n\t* brave\nWarfare: [5"]
)
def test_typed_text_that_starts_with_a_name_is_not_refused_as_yaml(rest):
    assert figures(paste(f"Name: Ann\n{rest}"))["spent"] == 25


def test_text_with_only_a_name_is_not_blamed_for_its_yaml():
    with pytest.raises(Unusable, match="No character sheet"):
        paste("Name: Ann\nShe is tall: very: tall\n* and brave")


@pytest.mark.parametrize("second", ["Name: Bob", "Bob\n===", "Player: Jo\nName: Bob"])
def test_a_text_with_two_characters_gives_both(second):
    text = f"{FIFTY}Pattern 50\n\n{second}\nPsyche 1\nWarfare 2\nItems:\nMoth 4"
    cast = load_bytes(text.encode(), "pasted")
    assert [(one.sheet.name, one.check().spent) for one in cast] == [("Ann", 100), ("Bob", 7)]


def test_an_unknown_column_can_be_kept_in_the_notes(tmp_path):
    file = tmp_path / "cast.csv"
    file.write_text("Name,Psyche,Warfare,Parent,Notes,Phone\nAnn,1,2,Bleys,Late,555\nBob,3,4,,,7")
    ann, bob = load(file, "diceless", Hints(as_notes=["parent"]))
    assert (ann.sheet.notes, bob.sheet.notes) == ("Late\nParent: Bleys", "")
    assert (ann.unknown_columns, len(ann.remarks)) == (["Parent", "Phone"], 1)


@given(st.lists(st.sampled_from([*PIECES, "x3", "Horde", "300", "Damage"]), max_size=25), st.data())
def test_whatever_is_offered_can_be_chosen(pieces, data):
    text, answers = f"Psyche 5\n{' '.join(pieces)}", {}
    for _ in range(3):
        lines = [line for one in read_typed(text, Settings(), answers) for line in one.lines]
        if lines:
            line = data.draw(st.sampled_from(lines))
            key = data.draw(st.sampled_from([key for group in line.choices() for key in group]))
            answers[line.key] = key
            after = [each for one in read_typed(text, Settings(), answers) for each in one.lines]
            (same,) = (each for each in after if each.key == line.key)
            assert same.answer or same.question


def test_an_earlier_value_that_fits_the_starting_budget_is_not_taken_unasked():
    rest = "Strength 0\nEndurance 10\nWarfare 15\nPattern 50\nZero Stuff"
    assert asked(paste(f"Name: Liesl\nPsyche 35 (was 25)\n{rest}")) == [2]


def test_a_cost_before_a_label_is_charged():
    loaded = paste(f"{FIFTY}40 Trump\n6 Ally: Court Devotee\n3 Shadow: Port Lantern")
    assert loaded.check().spent == 50 + 40 + 6 + 3
