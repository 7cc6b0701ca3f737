import pytest

from kolvir.core.catalogue import rulebooks

NOBLES = ("duel", "nobles/corwin.yaml", "nobles/julia.yaml")
ELDERS = ("duel", "diceless/elders/benedict.yaml", "diceless/elders/julian.yaml")


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ((*ELDERS, "--by", "rank"), {"gap", "favours"}),
        (
            ("duel", "diceless/ansel.yaml", "diceless/mirelle.yaml"),
            {"advantage", "favours", "minutes"},
        ),
        (("duel", "fudge/standard.yaml", "fudge/giant.yaml", "--seed", 2**40), {"rounds"}),
        (NOBLES, {"totals"}),
        (("duel", "rgb/benedict.yaml", "rgb/julian.yaml", "--skill-a"), {"damage", "swapped"}),
    ],
)
def test_each_rulebook_answers_with_its_keys_and_tells_a_person_the_same(kolvir, words, keys):
    data = kolvir(*words, "--json").data
    assert data.keys() >= {"winner", "why", *keys}
    out = kolvir(*words).out
    assert data["why"]
    assert all(sentence in out for sentence in data["why"])
    assert (f"{data['winner']} wins." if data["winner"] else "A draw.") in out


def test_a_spend_is_added_to_its_own_side(kolvir):
    a, b = kolvir(*NOBLES, "--json").data["totals"]
    assert kolvir(*NOBLES, "--spend-b", 2, "--json").data["totals"] == [a, b + 2]


def test_a_spend_that_cannot_be_paid_exits_with_2(kolvir):
    assert kolvir(*NOBLES, "--spend-b", 8).code == 2


def test_factors_may_be_negative(kolvir):
    same = ("duel", "diceless/ansel.yaml", "diceless/ansel.yaml", "--json")
    assert kolvir(*same).data["favours"] is None
    assert kolvir(*same, "--factors", -2).data["favours"] == "Ansel"


def test_words_are_read_in_any_case_and_spelling(kolvir):
    pair = ("duel", "diceless/ansel.yaml", "diceless/mirelle.yaml", "--json")
    assert kolvir(*pair, "--stance-a", "OFFENSE").data == kolvir(*pair, "--stance-a=offence").data


def test_another_rulebooks_option_is_refused(kolvir):
    run = kolvir(*NOBLES, "--skill-a")
    assert run.code == 2
    assert "--skill-a" in run.err and "Nobles" in run.err


def test_both_sheets_must_share_a_rulebook(kolvir):
    run = kolvir("duel", "nobles/julia.yaml", "fudge/giant.yaml")
    assert run.code == 2
    assert "julia.yaml" in run.err
    assert "giant.yaml" in run.err


def test_a_broken_rule_is_a_warning_and_the_duel_goes_on(kolvir, write):
    greedy = write("greedy.yaml", "rulebook: nobles\nname: Brand\nbudget: 1\naspect: 3")
    run = kolvir("duel", greedy, greedy, "--json")
    assert (run.code, run.data["winner"]) == (0, None)
    assert run.err.startswith("Warning: ")


def test_help_lists_the_options_of_every_rulebook(kolvir):
    out = kolvir("duel", "--help").out
    for book in rulebooks():
        assert book.title in out
        for name in book.duel_options.model_fields:
            assert f"--{name.replace('_', '-')}" in out


@pytest.mark.parametrize("command", ["duel", "convert"])
def test_an_attribute_that_was_not_understood_is_not_used_as_amber(kolvir, tmp_path, command):
    sheet, saved = tmp_path / "ann.txt", tmp_path / "ann.yaml"
    sheet.write_text("Name: Ann\nPsyche 20\nWarfare: superb\n")
    rest = ["diceless/ansel.yaml"] if command == "duel" else ["--out", saved]
    ran = kolvir(command, sheet, *rest)
    assert (ran.code, ran.out, saved.exists()) == (2, "", False)
    assert "line 3: Warfare" in " ".join(ran.err.split())
