"""A rulebook's functions become commands."""

from fractions import Fraction

import pytest

from kolvir.cli import app, tools
from kolvir.cli.app import COMMANDS, build
from kolvir.core import catalogue
from kolvir.core.blocks import Report, Text
from kolvir.core.covers import Cover
from kolvir.core.values import Value


class Campaigns(Value):
    bonus: int = 0


def add_up(first: int, campaigns: Campaigns, *more: int, times: int = 1) -> Report:
    """Adds numbers, and the house's bonus."""
    total = (first + sum(more)) * times + campaigns.bonus
    return Report({"half": Fraction(total, 2)}, [Text(f"It makes {total}.")], ["Check it."])


def check() -> Report:
    """Has a name that is taken."""
    raise ZeroDivisionError("division by zero")


class Toy:
    name, title, settings = "toy", "A Toy", Campaigns
    keys, ticks, duel_options = (), (), Value

    def tools(self):
        return [add_up, check]


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setattr(app, "covers", lambda: [("toy", Cover.of(Toy()))])
    monkeypatch.setattr(tools, "rulebook", {"toy": Toy()}.get)


def test_a_tool_answers_a_person_or_a_script(kolvir, toy):
    assert kolvir("add-up", 1, 2, "--times", 3).out == "It makes 9.\n"
    run = kolvir("add-up", 1, 2, "--json")
    assert (run.code, run.data, run.err) == (0, {"half": 1.5}, "Warning: Check it.\n")


def test_a_tool_is_given_the_settings_from_a_file(kolvir, toy, write):
    run = kolvir("add-up", 1, 2, "--settings", write("house.yaml", "Bonus: 10"))
    assert run.out == "It makes 13.\n"
    shown = kolvir("add-up", "--help").out
    assert "Adds numbers" in shown
    assert "--house" not in shown


def test_a_fault_of_ours_is_no_traceback(kolvir, toy):
    run = kolvir("toy-check")
    assert run.code == 2
    assert "fault of its own" in run.err
    assert "Traceback" not in run.err


def test_every_command_is_in_the_help_and_has_its_own(kolvir):
    overview = kolvir("--help").out
    for name in [*COMMANDS, *(tool.command for tool in app.tools())]:
        assert f" {name} " in overview
        run = kolvir(name, "--help")
        assert run.code == 0
        assert f"kolvir {name}" in run.out


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_knows_the_commands_and_the_books_options(shell):
    script = build().generate_completion(shell=shell)
    assert all(word in script for word in ("check", "odds", "spend-a"))


@pytest.mark.parametrize("name", catalogue.names())
def test_a_cover_says_what_its_book_does(name):
    assert dict(catalogue.covers())[name] == Cover.of(catalogue.rulebook(name))


def test_the_quick_listing_is_that_of_the_commands_themselves(kolvir, capsys):
    build()(["--help"])
    whole = capsys.readouterr().out
    assert "exact odds" in whole
    assert kolvir("--help").out == kolvir().out == whole
