from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.fudge import BOOK
from kolvir.books.fudge import sheet as model
from kolvir.books.fudge.rules import costs, skills
from kolvir.books.fudge.rules.levels import LEVELS
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.tools import sizing
from kolvir.reading.node import Node
from kolvir.sheets.changes import sheet_changes
from kolvir.sheets.load import load_bytes, load_one
from tests.fudge.fighting import mentions, sheet

SHEETS = Path(__file__).parent.parent / "sheets" / "fudge"
MONGOL = "Swordfighting, Archery, Riding"
CHIEFTAIN = "Leadership, Strategy, Wilderness Lore"
SPY = "Knife Fighting (vital), Disguise, Intrigue"


def check(**keys):
    return BOOK.check(sheet(**keys), Settings())


def test_the_eleven_levels():
    names = "Awful Terrible Poor Mediocre Average Fair Good Great Superb Epic Legendary"
    assert dict(zip(names.split(), range(-4, 7), strict=True)) == LEVELS


@pytest.mark.parametrize(("file", "spent"), [("standard", 35), ("giant", 35), ("guildmaster", 14)])
def test_the_sample_sheets(file, spent):
    audit = load_one(SHEETS / f"{file}.yaml").check()
    assert (audit.spent, audit.budget, list(audit.problems)) == (spent, 35, [])


@pytest.mark.parametrize(
    ("keys", "spent"),
    [
        ({"vocations": {"Mongol": f"Legendary, {MONGOL}"}, "fudge_points": 4}, 35),
        ({"vocations": {"Mongol": f"Epic, {MONGOL}"}}, 34 - 13),
        ({"vocations": {"Mongol": f"Epic, {MONGOL}", "Chief": f"Superb, {CHIEFTAIN}"}}, 34),
        (
            {
                "vocations": {
                    "Mongol": f"Superb, {MONGOL}",
                    "Chief": f"Superb, {CHIEFTAIN}",
                    "Spy": f"Great, {SPY}",
                }
            },
            34,
        ),
        ({"vocations": {"Courtier": "Superb, Dancing, Gossip, Dress"}}, 7),
        ({"resources": {"Greyswandir": "Legendary, universal"}}, 40),
        ({"flaws": {"Heel": "Epic, narrow"}}, -12),
        ({"resources": {"Guild": "Good, universal"}}, 6),
        ({"resources": {"Guild": "Good, broad"}}, 3),
        ({"resources": {"Guild": "Good, middling"}}, 2),
        ({"resources": {"Guild": "Good, narrow"}}, 1),
        ({"resources": {"Ring": {"warm": "Fair, narrow", "pretty": "Fair, narrow"}}}, 1),
        ({"resources": {"Ring": "Fair, narrow", "Cup": "Fair, narrow"}}, 2),
        ({"opportunities": {"Kung Fu": "plentiful, arduous"}}, 6),
        ({"opportunities": ["Pattern Attunement"]}, 10),
        ({"opportunities": {"Trump Training": "easy, rare"}}, 4),
        ({"opportunities": {"The Jewel": "unique, difficult"}}, 16),
        ({"opportunities": {"The Fount": "unique, arduous"}}, 26),
        ({"fudge_points": 3}, Fraction(3, 4)),
        ({"earned_fudge_points": 3}, 0),
        ({"skills": {"Drumming": "Good"}}, 2),
        ({"skills": {"fencing": "Good"}}, 3),
        ({"skills": {"Iron Palm": "Good, needs Monk"}, "opportunities": {"Monk": "easy rare"}}, 7),
        ({"intrinsics": {"Voice": "narrow"}}, 2),
    ],
)
def test_the_figures_of_the_text(keys, spent):
    assert check(**keys).spent == spent


@pytest.mark.parametrize(
    ("keys", "severity", "words"),
    [
        ({"vocations": {"Scout": "Good, Riding, Tracking"}}, "error", "three different skills"),
        ({"vocations": {"Scout": "Good, Riding, Law, Lore, Maps"}}, "error", "has 4"),
        ({"vocations": {"Mage": "Good, Sorcery, Lore, Latin"}}, "error", "Sorcerous Training"),
        ({"vocations": {"Seer": "Good, Scrying (needs Sight), Lore, Latin"}}, "error", "Sight"),
        ({"vocations": {"Killer": "Good, Fencing, Kung Fu, Archery"}}, "warning", "is Vital"),
        ({"resources": {"Army": {"big": "Great, broad", "loyal": "Great, broad"}}}, "warning", "9"),
        ({"intrinsics": {"Strength": "Epic, broad"}}, "error", "Overspent by 1"),
        ({"skills": {"Flight": "Good, needs Wings"}}, "error", "needs Wings"),
        (
            {"skills": {"Trump Use": "Good", "Spying": "Fair, needs Trump Use at Great"}},
            "error",
            "",
        ),
        ({"skills": {"Pattern Use": "Good"}}, "warning", "Pattern Attunement"),
        ({"skills": {"Fencing": "Good"}, "fights_with": "Fensing"}, "warning", "“Fencing”"),
        ({"flaws": [{"Weak": "broad"}, {"Weak": "narrow"}]}, "warning", "taken 2 times"),
        ({"boxes": {"hurt": 4}}, "warning", "Intrinsic"),
    ],
)
def test_a_broken_rule_is_found(keys, severity, words):
    (problem,) = check(**keys).problems
    assert problem.severity == severity
    assert words in problem.message


def test_what_only_looks_like_a_broken_rule():
    army = {"big": "Good, broad", "loyal": "Good, broad"}
    spying = {"Trump Use": "Great", "Spying": "Fair, needs Trump Use at Great"}
    assert not check(resources={"Army": army}, skills=spying).problems


def test_a_debt_of_seven():
    keys = {"budget": 0, "earned": 3, "opportunities": ["Pattern Attunement"]}
    assert not check(**keys).legal
    audit = check(**keys, debt=7)
    assert audit.legal
    assert mentions(audit.remark, "Good, middling", "4 anti-FUDGE")
    assert not check(**keys, debt=7, skills={"Riding": "Fair"}).legal


@given(st.integers(1, 400))
def test_a_debt_is_wholly_accounted_for(quarters):
    owed = costs.debt_penalty(Fraction(quarters, 4))
    assert 4 * (costs.trait_cost(owed.flaw) if owed.flaw else 0) + owed.anti_fudge == quarters


def test_defaults_and_minor_skills():
    sailor = sheet(vocations={"Sailor": "Great, Sailing, Climbing, Fencing, Knots (minor)"})
    levels = [skills.ability(sailor, name).level for name in ("Sailing", "Knots", "Law", "Archery")]
    assert levels == ["Great", "Good", "Mediocre", "Poor"]


def test_with_no_fighting_skill_named_the_best_is_used_and_said():
    mage = sheet(skills={"Sorcery": "Epic", "Law": "Epic", "Fencing": "Fair", "Axe": "Good, vital"})
    assert "Axe, Good" in skills.assumption(mage)
    assert skills.attack_skill(sheet(skills={"Law": "Epic"})).level == "Poor"
    assert "Poor" in skills.assumption(sheet())


def test_a_spreadsheet_row():
    table = (
        "Name,Vocations,Skills,Resources,Flaws,Weapon,Armor,Boxes\n"
        'Ada,"Spy: good, Knife Fighting (vital), Disguise, Intrigue",'
        '"Fencing (Great), Lore (Chaos) (Fair)",'
        '"Rapier: keen (Good, narrow), hidden (Fair, narrow); Guild: Good, universal",'
        '"Proud: fair middling",unarmed,chain,very hurt: 1\n'
    )
    (ada,) = load_bytes(table.encode(), "cast.csv", "fudge")
    assert ada.check().spent == 5 + 4 + 1 + 2 + 6 - 3
    assert (ada.sheet.weapon, ada.sheet.armour, ada.sheet.boxes.very_hurt) == (-1, 1, 1)


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("skills:\n  Riding: Good\n  Fencing: Graet", 5, "“Great”"),
        ("skills:\n  Fencing: vital", 4, "needs its level"),
        ("skills:\n  Fencing: Good, Great", 4, "both Good and Great"),
        ("intrinsics:\n  Strength: Good", 4, "narrow, middling or broad"),
        ("intrinsics:\n  Strength: Poor, broad", 4, "cannot be “Poor”"),
        ("opportunities:\n  Kung Fu: rare", 4, "needs its effort"),
        ("vocations:\n  Spy:\n    levle: Good", 5, "“level”"),
        ("fudge points: -1", 3, "(?i)fudge points.*low"),
        ("budget: 35.1", 3, "quarters"),
        ("weapon: a big one", 3, "number"),
    ],
)
def test_bad_input_is_named_with_its_line(lines, line, words):
    with pytest.raises(Unusable, match=words) as raised:
        load_bytes(f"rulebook: fudge\nname: Ada\n{lines}\n".encode(), "ada.yaml")
    assert raised.value.line == line


names = st.sampled_from(["Axe", "Lore (Chaos)", "Wine, women: song", "Vital", "Æsir", "A (vital)"])


def some(kind, **fields):
    built = st.builds(kind, name=names, **fields)
    return st.lists(built, max_size=3).map(tuple)


marks = {"vital": st.booleans(), "needs": st.just("") | names}
levels = st.sampled_from(list(LEVELS))


@given(
    st.builds(
        model.FudgeSheet,
        name=st.just("Ada"),
        skills=some(model.Skill, level=levels, breadth=st.sampled_from([None, "broad"]), **marks),
        vocations=some(
            model.Vocation,
            level=levels,
            skills=some(model.VocationSkill, **marks),
            minor=st.lists(names, max_size=2).map(tuple),
        ),
        flaws=some(model.Trait),
        resources=some(model.Resource, qualities=some(model.Quality)),
        opportunities=some(model.Opportunity),
        budget=st.sampled_from([None, 0, 12.25]),
        weapon=st.integers(-1, 4),
        softened=st.sampled_from([(), ("feint", "lunge")]),
        boxes=st.builds(model.WoundBoxes, scratch=st.integers(0, 12)),
    )
)
def test_what_is_written_reads_back(original):
    written = {key: Node.of(value) for key, value in BOOK.write(original).items()}
    assert BOOK.read("Ada", written) == original
    assert BOOK.describe(original, Settings())
    assert BOOK.check(original, Settings()).spent * 4 % 1 == 0


def test_sizing_finds_the_extremes_of_the_text():
    found = {one["kind"]: one for one in sizing(35).data["characters"]}
    assert [line["cost"] for line in found["The giant"]["lines"]] == [36, -5, 4]
    assert found["The Mongol"]["lines"][0] == {"item": "Legendary Vital Vocation", "cost": 34}
    assert found["The Khan"]["lines"][0]["item"].startswith("Epic and Superb")
    assert found["The giftless wonder"]["lines"][0]["item"].startswith("Superb, Superb and Great")
    assert sizing(35).data["spare"] == 6


@pytest.mark.parametrize("budget", [0, 2.5, 12, 60, 500])
def test_sizing_never_overspends(budget):
    assert all(one["spent"] <= budget for one in sizing(budget).data["characters"])


def test_a_skill_that_moves_up_the_sheet_reads_as_one_change():
    before = sheet(skills={"Fencing": "Great", "Riding": "Good", "Chess": "Fair"})
    after = sheet(skills={"Fencing": "Great", "Riding": "Superb", "Dancing": "Fair"})
    raised, gone, new = sheet_changes(BOOK, Settings(), before, after)
    assert raised.endswith("Riding · Level: Good (+2) → Superb (+4)")
    assert (gone.startswith("Gone:"), "Chess" in gone, "Dancing" in new) == (True, True, True)
