"""A script that was written for the first release's library or command line still runs."""

import json
from pathlib import Path

import pytest

import kolvir
from tests import command_line
from tests.surface import RELEASED

SHEETS = Path(__file__).with_name("sheets")
RECORD = json.loads((RELEASED / "1" / "command_line.json").read_text())


def test_every_command_keeps_its_options():
    today = command_line.options()
    lost = {name: set(had) - set(today[name]) for name, had in RECORD["options"].items()}
    assert not any(lost.values()), lost


@pytest.mark.parametrize("words", RECORD["runs"])
def test_a_command_keeps_its_exit_code_and_the_keys_of_its_json(words):
    (code, places), (had_code, had_places) = command_line.answer(words), RECORD["runs"][words]
    assert code == had_code
    assert set(had_places) <= set(places)


def test_the_ten_names_of_the_library_work_as_documented():
    names = "load load_cast check check_cast duel Character Audit Problem Verdict Unusable"
    assert set(names.split()) <= set(kolvir.__all__)

    julia = kolvir.load(SHEETS / "nobles/julia.yaml", rulebook="nobles")
    assert isinstance(julia, kolvir.Character)
    assert (julia.name, julia.rulebook) == ("Julia", "nobles")

    audit = kolvir.check(julia, settings={"budget": 30})
    assert isinstance(audit, kolvir.Audit)
    assert (audit.spent, audit.budget, audit.legal) == (29, 30, True)
    assert (audit.lines[1].item, audit.lines[1].cost) == ("Fortune 3", 9)
    assert isinstance(audit.details, dict)
    assert "error" not in [problem.severity for problem in audit.problems]

    cast = kolvir.load_cast(SHEETS / "rgb/cast.csv", rulebook="rgb")
    problem = kolvir.check_cast(cast, settings=None)[0]
    assert isinstance(problem, kolvir.Problem)
    assert (problem.severity, problem.line) == ("warning", None) and "Joker" in problem.message

    verdict = kolvir.duel(julia, julia, settings=None, arena="Sorcery", spend_a=2)
    assert isinstance(verdict, kolvir.Verdict)
    assert (verdict.winner, verdict.details["totals"]) == ("Julia", [4, 2]) and verdict.why

    with pytest.raises(kolvir.Unusable) as raised:
        kolvir.load("nowhere.yaml")
    assert (raised.value.file, raised.value.line) == ("nowhere.yaml", None) and raised.value.cause
