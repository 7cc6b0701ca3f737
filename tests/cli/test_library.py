from pathlib import Path

import pytest

import kolvir
import kolvir.library

SHEETS = Path(__file__).parents[1] / "sheets"
JULIA = SHEETS / "nobles/julia.yaml"


def test_the_public_names_are_these():
    functions = {"load", "load_cast", "check", "check_cast", "duel"}
    types = {"Character", "Audit", "Problem", "Verdict", "Unusable"}
    assert set(kolvir.__all__) == set(kolvir.library.__all__) == functions | types
    assert all(callable(getattr(kolvir, name)) for name in kolvir.__all__)
    assert not hasattr(kolvir, "read_settings")


def test_a_check_follows_the_settings(tmp_path):
    file = tmp_path / "julia.yaml"
    file.write_text(JULIA.read_text().replace("budget: 30", ""))
    julia = kolvir.load(str(file))
    assert (julia.name, julia.rulebook, kolvir.check(julia).spent) == ("Julia", "nobles", 29)
    assert kolvir.check(julia, settings={"budget": 29}).legal
    assert not kolvir.check(julia, settings={"Creation points": 28}).legal


def test_a_cast_is_checked_as_a_whole():
    cast = kolvir.load_cast(SHEETS / "rgb/cast.csv")
    assert [each.name for each in cast] == ["Fiona", "Random", "Dara", "Bill Roth"]
    assert len(kolvir.check_cast(cast * 2)) > len(kolvir.check_cast(cast))
    assert kolvir.check_cast([]) == []


def test_a_duel_takes_the_commands_options():
    julia = kolvir.load(JULIA)
    assert kolvir.duel(julia, julia).winner is None
    a, b = kolvir.duel(julia, julia, spend_a=1, cap=False).details["totals"]
    assert a == b + 1


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: kolvir.load(SHEETS / "nowhere.yaml"),
        lambda: kolvir.load(SHEETS / "rgb/cast.csv"),
        lambda: kolvir.check(kolvir.load(JULIA), settings={"budgit": 3}),
        lambda: kolvir.duel(kolvir.load(JULIA), kolvir.load(JULIA), spend_c=1),
        lambda: kolvir.duel(kolvir.load(JULIA), kolvir.load(SHEETS / "fudge/giant.yaml")),
    ],
)
def test_bad_input_raises_the_one_error(mistake):
    with pytest.raises(kolvir.Unusable):
        mistake()
