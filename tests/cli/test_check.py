from pathlib import Path

import pytest

SHEETS = Path(__file__).parents[1] / "sheets"
JULIA = "nobles/julia.yaml"


def test_one_sheet_has_the_promised_keys(kolvir):
    run = kolvir("check", JULIA, "--json")
    promised = {"name": "Julia", "rulebook": "nobles", "spent": 29, "budget": 30, "legal": True}
    assert run.code == 0
    assert promised.items() <= run.data.items()


@pytest.mark.parametrize("file", sorted(SHEETS.glob("*/*.yaml")), ids=lambda file: file.stem)
def test_lines_add_up_and_the_exit_code_follows_the_verdict(kolvir, file):
    run = kolvir("check", file, "--json")
    assert sum(line["cost"] for line in run.data["lines"]) == (run.data["spent"] or 0)
    errors = [problem for problem in run.data["problems"] if problem["severity"] == "error"]
    assert (run.data["legal"], run.code) == ((False, 1) if errors else (True, 0))
    plain = kolvir("check", file)
    assert plain.code == run.code
    assert run.data["name"] in plain.out
    assert "\x1b" not in plain.out


def test_a_person_gets_each_cost_and_the_total(kolvir):
    out = kolvir("check", "diceless/ansel.yaml").out
    assert ["Warfare", "41"] in [line.split() for line in out.splitlines()]
    assert "89 of 100" in out


def test_several_files_are_a_cast(kolvir):
    data = kolvir("check", JULIA, "diceless/ansel.yaml", "--json").data
    assert [sheet["name"] for sheet in data["sheets"]] == ["Julia", "Ansel"]
    assert data["problems"] == []


def test_a_cast_list_of_one_is_still_a_cast(kolvir, write):
    one = "".join((SHEETS / "rgb/cast.csv").read_text().splitlines(keepends=True)[:2])
    (sheet,) = kolvir("check", write("one.csv", one), "--json").data["sheets"]
    assert (sheet["name"], sheet["spent"], sheet["budget"]) == ("Fiona", None, None)


def test_the_problems_of_a_whole_cast_are_shown(kolvir):
    twice = ("check", "rgb/cast.csv", "rgb/cast.csv")
    problems = kolvir(*twice, "--json").data["problems"]
    assert any("Fiona" in problem["message"] for problem in problems)
    assert problems[0]["message"] in kolvir(*twice).out


def test_free_text_is_shown_beside_what_was_understood(kolvir):
    out = kolvir("check", "typed/one.txt").out
    assert "As typed" in out
    assert "Understood as" in out
    for line in (SHEETS / "typed/one.txt").read_text(encoding="utf-8").splitlines():
        assert line.strip() in out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.yaml", "budget: 20"),
        ("s.yaml", "\ufeffCREATION_POINTS: 20.0\nTarot: no"),
        ("s.json", '{"Creation points": 20}'),
    ],
)
def test_settings_can_make_a_sheet_illegal(kolvir, write, name, text):
    julia = write("julia.yaml", (SHEETS / JULIA).read_text().replace("budget: 30", ""))
    run = kolvir("check", julia, "--settings", write(name, text), "--json")
    assert (run.code, run.data["budget"], run.data["legal"]) == (1, 20, False)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("tarot: no\nbudgit: 20", "Did you mean “budget”?"),
        ("tarot: no\nbudget: -1", "The least is 0"),
        ("tarot: no\nbudget: lots", "is not a whole number"),
        ("budget: 5\nCreation points: 6", "given twice"),
    ],
)
def test_a_bad_setting_is_placed_and_explained(kolvir, write, text, complaint):
    run = kolvir("check", JULIA, "--settings", write("s.yaml", text))
    assert run.code == 2
    assert "s.yaml, line 2" in run.err
    assert complaint in run.err


def test_an_unusable_sheet_is_one_json_object_too(kolvir, write):
    file = write("bad.yaml", "rulebook: nobles\nname: Julia\naspcet: 2\n")
    run = kolvir("check", file, "--json")
    assert (run.code, run.data["file"], run.data["line"]) == (2, str(file), 3)
    assert "aspect" in run.err


@pytest.mark.parametrize(
    "words",
    [
        ["check"],
        ["check", "nowhere.yaml"],
        ["check", "rgb"],
        ["check", JULIA, "--jsn"],
        ["check", JULIA, "--settings", "nowhere.yaml"],
        ["check", "rgb/cast.csv", "--rulebook", "chess"],
        ["chekc", JULIA],
        ["duel", JULIA],
        ["print", JULIA],
    ],
    ids=" ".join,
)
def test_a_mistake_exits_with_2_and_says_so_on_standard_error(kolvir, words):
    run = kolvir(*words)
    assert (run.code, run.out) == (2, "")
    assert run.err.startswith("Error: ")
    assert "fault of its own" not in run.err


def test_a_sheet_with_a_question_open_is_not_called_legal(kolvir, write):
    file = write("ann.txt", "Name: Ann\nPsyche 1\nStrength 2\nEndurance 3\nWarfare 4\nWibble 7")
    run = kolvir("check", file)
    assert run.code == 0
    assert "Legal" not in run.out
    assert "1 question" in run.out
    (problem,) = kolvir("check", file, "--json").data["problems"]
    assert (problem["severity"], problem["line"], problem["question"]) == ("warning", 6, True)
    assert "unsure" in kolvir("check", file, "typed/one.txt").out


def test_a_typed_sheet_is_balanced_with_the_settings(kolvir, write):
    file = write("ann.txt", "Name: Ann\nPsyche 1\nWibble 7\nGood Stuff 12")
    run = kolvir("check", file, "--settings", write("s.yaml", "budget: 20"), "--json")
    assert (run.code, run.data["spent"]) == (0, 8)
