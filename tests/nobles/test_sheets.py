import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.duel import DuelOptions
from kolvir.books.nobles.files.gift_terms import read_gift
from kolvir.books.nobles.rules import gifts, pools
from kolvir.books.nobles.settings import Settings
from kolvir.books.nobles.tools import gift
from kolvir.reading.node import Node
from kolvir.sheets.load import load_bytes, read_sheet
from tests.nobles.nobility import noble, printed


def check(**keys):
    return BOOK.check(noble(**{"budget": 200, **keys}), Settings())


def severities(**keys):
    return [problem.severity for problem in check(**keys).problems]


@pytest.mark.parametrize(
    ("terms", "cost"),
    [
        ("Aspect 6, permanent, local, limited", 4),  # Swordplay
        ("Aspect 8, permanent, self-bounded, trick, rare", 4),  # Grayswandir
        ("Aspect 7, penetration 9, voluntary, local, adaptable, rare", 14),  # Gunpowder
        ("Aspect 6, permanent, self-bounded, adaptable, rare", 4),  # Survival
        ("Sorcery 6, voluntary, limitless, adaptable", 5),  # Storing spells
        ("Sorcery 6, voluntary, shadow-bounded, adaptable", 4),
        ("Aspect 6, impractical, self-bounded, limited", 1),  # Shape-shifting
        ("Aspect 3, voluntary, targetted, adaptable", 1),  # Demon Form
        ("Aspect 1, permanent, limitless, adaptable", 2),  # Frakir's intelligence
        ("Aspect 3, voluntary, targeted, limited", 1),  # Frakir's fighting
        ("Aspect 6, resistance 1, permanent, targeted, trick", 3),  # Frakir's invisibility
        ("Conjuration 6, voluntary, limitless, limited, rare", 5),  # The Power Source
        ("Pattern 6, resistance 2, voluntary, Shadow Bounded, limited", 5),  # The protected Shadow
        ("Trump 1, hard, self-bounded, trick, several powers", 1 * 2),
        ("Logrus 4, speed 1, permanent, flexible, all_powers", (4 + 1 + 1 + 1) * 3),
        ("Aspect 4, permanent, flexible, all powers", 4 + 1 + 1),
        ("Aspect 1, voluntary, local, limited, adjustment +7", 4),
        ("Aspect 3, voluntary, flexible, adjustment -1", 2),
        ("Aspect 1, trivial", 0),
        ("price 4", 4),
    ],
)
def test_the_price_of_a_gift(terms, cost):
    answer = gift(terms).data
    assert answer["cost"] == cost == sum(line["cost"] for line in answer["lines"])


@pytest.mark.parametrize(
    ("name", "spent", "legal"), [("corwin", 67, False), ("julia", 29, True), ("merlin", 67, True)]
)
def test_the_printed_characters(name, spent, legal):
    sheet = printed(name)
    audit = BOOK.check(sheet, Settings())
    assert (audit.spent, audit.legal) == (spent, legal)
    assert noble(sheet.name, **BOOK.write(sheet)) == sheet


def test_what_foci_and_limitations_add():
    corwin, merlin = printed("corwin"), printed("merlin")
    assert pools.yielded(corwin, corwin.foci[0]) == {"Pattern": 1}
    assert pools.invested(merlin, merlin.foci[0]) == 9
    assert pools.focus_pools(merlin, merlin.foci[0]) == {"Fortune": 6}
    assert pools.full_pools(printed("julia"))["Broken Pattern"] == 6


@pytest.mark.parametrize(
    ("aspect", "boxes"), [(0, (2, 1, 1)), (1, (2, 2, 1)), (2, (2, 2, 2)), (7, (2, 2, 2))]
)
def test_health(aspect, boxes):
    assert tuple(check(prince="no", aspect=aspect).details["health"].values()) == boxes


@pytest.mark.parametrize(
    ("keys", "spent", "problems"),
    [
        ({"ways": "Sorcery 2, Trump 4, Glamour 4"}, 12 + 4 + 2, []),
        ({"feat points": "Aspect 2"}, -3, ["warning"]),
        ({"feat points": "Wizardry 0"}, -5, ["warning"]),
        ({"pillars": "Pattern 2, Logrus 1", "feat points": "Logrus 2"}, 9, []),
        ({"pillars": "Pattern 2, Logrus 1", "feat points": "Logrus 7"}, 11, []),
        ({"pillars": "Pattern 2", "feat points": "Pattern 3"}, 4, ["warning"]),
        ({"feat points": "Fortune 11"}, 6, ["error"]),
        ({"feat points": "Aspect 10", "limitations": "Blind: 3 Aspect"}, 5, []),
        ({"limitations": "Blind: 4 Aspect"}, 0, ["error"]),
        ({"aspect": 3}, 9, ["error"]),
        ({"fortune": 6}, 18, ["error"]),
        ({"pillars": "Pattern 6"}, 18, ["warning"]),
        ({"prince": "no", "aspect": 9}, 27, []),
        ({"prince": "no", "aspect": 10}, 30, ["error"]),
        ({"ways": "Mirrors 2", "feat points": "mirrors 6"}, 7, ["warning"]),
        ({"pillars": "Trump 2"}, 6, ["error"]),
        ({"foci": {"Ring": {"gifts": ["Nothing"]}}}, 0, ["error"]),
        ({"fortune": 1, "foci": {"Ring": "levels Fortune 1"}}, 3, ["error"]),
        ({"fortune": 1, "foci": {"Ring": "logrus-given, levels Fortune 2"}}, 3, ["error"]),
        ({"creature": "yes", "feat points": "Aspect 2", "gifts": "Bite: price 3"}, 5, ["warning"]),
    ],
)
def test_costs_and_caps(keys, spent, problems):
    assert (check(**keys).spent, severities(**keys)) == (spent, problems)


def test_unlisted_points_go_to_the_highest_that_lists_none():
    sheet = noble(ways="Trump 4, Sorcery 1, Glamour 2", **{"feat points": "Trump 2"})
    assert pools.groups(sheet)[-1].pools == {"Trump": 2, "Sorcery": 0, "Glamour": 3}


@pytest.mark.parametrize(
    "keys",
    [
        {"pillars": {"Broken Pattern (second circle)": 3}},
        {"pillars": {"Broken Pattern": {"level": 3, "circle": 2}}},
        {"pillars": "Broken Pattern 3", "limitations": "Of the 2nd circle: 2 Broken Pattern"},
    ],
)
def test_a_broken_patterns_circle(keys):
    assert noble(**keys).circle("Broken Pattern") == 2


def test_a_row_of_a_spreadsheet():
    row = {
        "Name": "Corwin",
        "Budget": "65.0",
        "Aspect": "2",
        "Fortune": "3",
        "Pillars": "pattern: 3",
        "Ways": "Conjuration 4",
        "Feat_Points": "10 Aspect",
        "Gifts": "; ".join(f"{g.name}: {g.terms()}" for g in printed("corwin").gifts),
        "Foci": "Grayswandir: Grayswandir's robustness, yields Pattern",
        "Codes": "Code of the Hero, amber's defenders",
    }
    assert read_sheet(BOOK, Node.of(row)).sheet == printed("corwin")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Sword: Aspect 6, permanant, local", "Did you mean “permanent”?"),
        ("Sword: Aspekt 6, permanent", "Did you mean “Aspect”?"),
        ("Sword: Aspect 6, penetraton 2", "Did you mean “penetration”?"),
        ("Sword: Aspect 6, local, limitless", "both “local” and “limitless”"),
        ("Sword: permanent, local", "needs an Attribute and a level"),
        ("Sword: Aspect 2.5", "whole number"),
        ("Sword: Aspect -1", "from 0 to 99"),
    ],
)
def test_a_slip_in_a_gift_is_named_with_its_line(line, said):
    with pytest.raises(Unusable) as refused:
        load_bytes(f"rulebook: nobles\nname: A\ngifts:\n  {line}\n".encode(), "a.yaml")
    assert said in str(refused.value)
    assert refused.value.line == 4


@given(
    st.builds(
        gifts.Gift,
        name=st.just("It"),
        attribute=st.sampled_from(["Aspect", "Broken Pattern", "Mirrors"]),
        level=st.integers(0, 9),
        speed=st.integers(0, 3),
        adjustment=st.integers(-5, 5),
        activation=st.sampled_from([None, *gifts.ACTIVATION]),
        reach=st.sampled_from(list(gifts.REACH)),
        flexibility=st.sampled_from(list(gifts.FLEXIBILITY)),
        powers=st.sampled_from(list(gifts.MULTIPLIER)),
    )
)
def test_a_gift_is_never_free_and_reads_back(one):
    assert one.cost >= 1
    assert read_gift("It", Node(one.terms())) == one


@pytest.mark.parametrize("number", range(10))
def test_a_quick_npc_is_legal(number):
    assert BOOK.check(BOOK.npc("Guard", number, Settings()), Settings()).legal


def fight(**options):
    return BOOK.duel(printed("corwin"), printed("merlin"), DuelOptions(**options), Settings())


@pytest.mark.parametrize(
    ("options", "totals", "winner"),
    [
        ({}, [2, 1], "Corwin"),
        ({"spend_b": 1}, [2, 2], None),
        ({"spend_b": 4}, [2, 5], "Merlin"),
        ({"spend_a": 8, "spend_b": 4, "cap": True}, [4, 3], "Corwin"),
        ({"arena": "logrus"}, [0, 4], "Merlin"),
        ({"gift_a": "swordplay", "spend_b": 4}, [6, 5], "Corwin"),
        ({"gift_a": "swordplay", "fortune": True}, [6, 1], None),
    ],
)
def test_a_duel(options, totals, winner):
    verdict = fight(**options)
    assert (verdict.details["totals"], verdict.winner) == (totals, winner)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"spend_a": 3}, "2 or 4"),
        ({"spend_b": 8}, "Merlin.* 5 Aspect"),
        ({"arena": "Fortune"}, "not a known arena"),
    ],
)
def test_a_duel_that_cannot_be_fought(options, said):
    with pytest.raises(Unusable, match=said):
        fight(**options)
