"""Which skills are Vital, which one a character fights with, and what a suggestion costs."""

import pytest

from kolvir.books.fudge import BOOK
from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.sheet import FudgeSheet
from kolvir.core.forms import read_form, to_form_fields
from tests.fudge.fighting import sheet


def warned_of(character):
    problems = BOOK.check(character, Settings()).problems
    assert all(problem.severity == "warning" for problem in problems)
    return [problem.message for problem in problems]


def test_a_duellist_at_the_colour_price_is_warned_of_and_does_not_fight_at_legendary():
    cheap = sheet(vocations={"Duellist": "Legendary, Swordplay, Knife Fighting, Wrestling"})
    assert BOOK.check(cheap, Settings()).spent == 17
    suspects = zip(("Swordplay", "Knife Fighting", "Wrestling"), warned_of(cheap), strict=True)
    assert all(name in message for name, message in suspects)
    for named in ("", "Swordplay", "Duellist"):
        claimed = cheap.but(fights_with=named, defends_with=named)
        assert skills.attack_skill(claimed).level == skills.defence_skill(claimed).level == "Poor"
        assert "Poor" in skills.assumption(claimed)
        assert len(warned_of(claimed)) == 3 + 2 * bool(named)

    marked = sheet(vocations={"Duellist": "Legendary, Swordplay (vital), Riding, Dancing"})
    assert BOOK.check(marked, Settings()).spent == 34
    assert (warned_of(marked), skills.attack_skill(marked).level) == ([], "Legendary")


@pytest.mark.parametrize(
    "name", ["Swordplay", "Brawling", "Logrus Use", "Pattern Walking", "Battle Axe", "Hellriding"]
)
def test_a_skill_that_reads_as_vital_is_warned_of_wherever_it_stands(name):
    for keys in (
        {"skills": {name: "Good"}},
        {"vocations": {"Rover": f"Good, {name}, Riding, Law"}},
        {"vocations": {"Rover": f"Good, Maps, Riding, Law, {name} (minor)"}},
    ):
        (message,) = warned_of(sheet(**keys))
        assert "probably Vital" in message
    assert not warned_of(sheet(skills={name: "Good, vital"}))


@pytest.mark.parametrize(
    "name", ["Swordsmithing", "Sword Swallowing", "Trumpet", "Spelling", "Firefighting", "Bowling"]
)
def test_a_skill_that_only_shares_some_letters_is_colour(name):
    character = sheet(skills={name: "Legendary", "Fencing": "Fair"})
    assert (warned_of(character), skills.attack_skill(character).name) == ([], "Fencing")


@pytest.mark.parametrize(
    "keys",
    [
        {"skills": {"Swordsmithing": "Epic", "Fencing": "Fair"}, "fights_with": "Swordsmithing"},
        {"skills": {"Swordsmithing": "Epic, vital", "Fencing": "Fair"}},
    ],
)
def test_swordsmithing_is_never_the_fighting_skill(keys):
    assert skills.attack_skill(sheet(**keys)).name == "Fencing"


@pytest.mark.parametrize(
    ("name", "chosen", "cost", "warnings"),
    [
        ("Trump Training", {}, 4, 0),
        ("Blood of Amber", {}, 4, 0),
        ("Pattern Attunement", {}, 10, 0),
        ("Jewel Attunement", {}, 16, 0),
        ("Trump Training", {"availability": "rare", "effort": "difficult"}, 10, 1),
        ("Kung Fu", {"availability": "plentiful", "effort": "arduous"}, 6, 0),
    ],
)
def test_an_opportunity_named_in_the_builder_costs_what_the_rules_say(name, chosen, cost, warnings):
    fields = to_form_fields(
        FudgeSheet, {"name": "Ada", "opportunities": [{"name": name, **chosen}]}
    )
    built = read_form(FudgeSheet, fields)
    assert (BOOK.check(built, Settings()).spent, len(warned_of(built))) == (cost, warnings)
