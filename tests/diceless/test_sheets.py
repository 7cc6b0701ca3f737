import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.diceless import BOOK
from kolvir.books.diceless.rules.qualities import Quantity
from kolvir.books.diceless.settings import Prices, Ratios, Settings
from kolvir.books.diceless.sheet import (
    Attribute,
    Character,
    Contribution,
    Item,
    Level,
    LotBid,
    Power,
    Quality,
    Shadow,
    ShadowQuality,
)
from kolvir.reading.node import Node
from tests.diceless.fighters import loaded, mentions, sheet


def check(character, **settings):
    return BOOK.check(character, Settings(**settings))


@pytest.mark.parametrize(("name", "spent", "stuff"), [("ansel", 89, 11), ("mirelle", 106, -6)])
def test_the_sample_sheets_add_up_as_their_comments_say(name, spent, stuff):
    audit = check(loaded(name))
    assert (audit.spent, audit.details["stuff"], list(audit.problems)) == (spent, stuff, [])


def test_attributes_are_reported_with_points_and_rank():
    attributes = check(loaded("ansel")).details["attributes"]
    assert attributes["psyche"] == {"points": 12, "rank": 3.5}
    assert attributes["endurance"] == {"points": -10, "rank": None}


def test_ranks_alone_have_no_balance_and_no_stuff():
    audit = check(loaded("benedict"))
    assert (audit.spent, audit.budget, audit.details["stuff"]) == (None, None, None)
    assert audit.legal


def test_stated_stuff_that_does_not_balance_is_an_error_and_is_kept():
    audit = check(sheet(warfare=90, stuff="3 good"))
    assert not audit.legal
    assert mentions(audit.problems[0].message, 3, 10, 7)
    assert audit.details["stuff"] == 3


@pytest.mark.parametrize(
    ("powers", "cost"),
    [
        (["Pattern"], 50),
        (["Advanced Pattern"], 75),
        (["Pattern", "Advanced Pattern"], 75),
        ({"Pattern": 50, "Advanced Pattern": 25}, 75),
        (["Logrus", "Shape Shifting"], 80),
        (["Advanced Logrus", "advanced shapeshifting"], 135),
        (["Trump Artistry"], 40),
        (["Advanced Trump"], 60),
        (["Sorcery", "Conjuration", "power-words"], 45),
        ({"Weather sense": 5}, 5),
    ],
)
def test_powers_cost_their_prices(powers, cost):
    audit = check(sheet(powers=powers))
    assert (audit.spent, list(audit.problems)) == (cost, [])


@pytest.mark.parametrize(
    ("powers", "severity", "words"),
    [
        (["Logrus"], "error", "Shape Shifting"),
        (["Advanced Logrus"], "error", "Shape Shifting"),
        (["Patern"], "error", "“Pattern”"),
        (["Trump", "Trump Artistry"], "error", "twice"),
        ({"Pattern": 40}, "warning", "50"),
    ],
)
def test_a_fault_in_the_powers_is_named(powers, severity, words):
    (problem,) = check(sheet(powers=powers)).problems
    assert problem.severity == severity
    assert words in problem.message


def test_every_price_is_a_setting():
    character = sheet(psyche="Chaos", strength="Human", powers=["Pattern"], contributions=["Diary"])
    audit = check(
        character, budget=150, chaos=5, human=20, contribution=2, prices=Prices(pattern=30)
    )
    assert (audit.spent, audit.budget) == (30 - 5 - 20 - 2, 150)


def test_ratios_must_rise():
    with pytest.raises(ValueError, match="higher ratio"):
        Ratios(minimal=1.3)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("41, 1st", Attribute(points=41, rank=1)),
        ("41,1st", Attribute(points=41, rank=1)),
        ("12, rank 3.5", Attribute(points=12, rank=3.5)),
        ("12,rank 3,5", Attribute(points=12, rank=3.5)),
        ("25 points, rank 3 1/2", Attribute(points=25, rank=3.5)),
        ("2nd place (23 pts)", Attribute(points=23, rank=2)),
        ("First", Attribute(rank=1)),
        ("30.0", Attribute(points=30)),
        ({"points": 8, "rank": 4}, Attribute(points=8, rank=4)),
        ({"points": -10, "rank": None}, Attribute(level=Level.CHAOS)),
        ([8, "4th"], Attribute(points=8, rank=4)),
        ("0", Attribute()),
        ("Real", Attribute()),
        ("−10", Attribute(level=Level.CHAOS)),
        ("CHAOS rank (+10)", Attribute(level=Level.CHAOS)),
        ("Partial", Attribute(level=Level.CHAOS)),
        ("-25", Attribute(level=Level.HUMAN)),
        ("shadow", Attribute(level=Level.HUMAN)),
    ],
)
def test_an_attribute_is_read_as_people_write_it(typed, expected):
    assert sheet(warfare=typed).warfare == expected


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"warfare": "Choas"}, "“Chaos”"),
        ({"warfare": "41 1"}, "is not points, a rank or a level"),
        ({"warfare": "Chaos, 2nd"}, "is not points, a rank or a level"),
        ({"warfare": "Amber 5"}, "both Amber and ranked"),
        ({"warfare": "3.5"}, "whole number"),
        ({"warfare": "-7"}, "Chaos or Human"),
        ({"warfare": "rank 0"}, "rank should be from 1"),
        ({"stuff": "plenty"}, "like 3 good"),
        ({"items": {"Axe": "sharp"}}, "should be a number"),
        ({"powers": {"Pattern": -5}}, "The least is 0"),
    ],
)
def test_what_cannot_be_read_gives_its_line_and_cause(keys, words):
    with pytest.raises(Unusable, match=words) as raised:
        sheet(**keys)
    assert raised.value.line == 7


@pytest.mark.parametrize(
    ("typed", "stuff"), [("Bad 3", -3), ("-3 bad", -3), ("+2", 2), ("zero", 0)]
)
def test_stuff_trusts_the_word_over_the_sign(typed, stuff):
    assert sheet(stuff=typed).stuff == stuff


@pytest.mark.parametrize(
    ("number", "warfare"), [(30, "30"), (0, "Amber"), (-10, "Chaos"), (-25, "Human")]
)
def test_a_quick_npc_is_legal_and_has_no_stuff(number, warfare):
    npc = BOOK.npc("Guard", number, Settings())
    assert (str(npc.warfare), str(npc.psyche)) == (warfare, warfare)
    assert (check(npc).legal, check(npc).details["stuff"]) == (True, 0)


names = st.sampled_from(["Pattern", "Axe (2)", "Horse, fast", "a: b", "Éowyn", "7"])
costs = st.none() | st.integers(0, 99)
attributes = st.builds(Attribute, level=st.sampled_from(Level)) | st.builds(
    Attribute, points=st.integers(0, 200), rank=st.none() | st.integers(2, 60).map(lambda n: n / 2)
)


def several(kind, **fields):
    return st.lists(st.builds(kind, **fields), max_size=3).map(tuple)


held = {"name": names, "cost": st.integers(-9, 99)}
quality = {"name": names | st.sampled_from(["Deadly Damage", "Horde", "cost"]), "cost": costs}


@given(
    st.builds(
        Character,
        name=st.just("Somebody"),
        psyche=attributes,
        warfare=attributes,
        powers=st.lists(st.builds(Power, name=names, cost=costs), max_size=3).map(tuple),
        items=several(
            Item, **held, quantity=st.sampled_from(Quantity), qualities=several(Quality, **quality)
        ),
        shadows=several(
            Shadow,
            **held,
            speed=st.sampled_from([1, 0.001, 2.5]),
            qualities=several(ShadowQuality, **quality),
        ),
        lots=several(LotBid, name=names, cost=st.integers(0, 99), outbid=st.booleans()),
        contributions=st.lists(st.builds(Contribution, name=names, returns=costs)).map(tuple),
        stuff=st.none() | st.integers(-20, 20),
        budget=st.none() | st.integers(-100, 300),
    )
)
def test_a_written_sheet_reads_back_the_same(character):
    written = {key: Node.of(value) for key, value in BOOK.write(character).items()}
    assert BOOK.read(character.name, written) == character
