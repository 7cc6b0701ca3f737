"""Reading, writing and checking characters, and the commands that take their files."""

import json
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.books.rgb import BOOK, tools
from kolvir.books.rgb.duel import DuelOptions
from kolvir.books.rgb.rules.cards import Attribute, Card
from kolvir.books.rgb.rules.deal import deal
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.powers import Power, Spell, Word
from kolvir.books.rgb.rules.wounds import Kind, Track, Wounds
from kolvir.books.rgb.settings import Settings
from kolvir.books.rgb.sheet import Character
from kolvir.reading.node import Node
from kolvir.sheets.load import load, load_bytes, load_one
from tests.rgb.casting import EVERY_CARD, SHEETS, STRENGTH, character
from tests.visiting import Visitor

ROW = {"psyche": "Blue 1", "strength": "Blue 2", "endurance": "Blue 3", "warfare": "Blue 4"}


def row(**cells):
    return BOOK.read("Ansel", {key: Node(text, 7) for key, text in (ROW | cells).items()})


def sample(name):
    return load_one(SHEETS / f"{name}.yaml").sheet


def test_the_sample_cast():
    fiona, _, dara, bill = (loaded.sheet for loaded in load(SHEETS / "cast.csv"))
    assert (str(fiona.psyche), fiona.powers) == ("Red King", ("Pattern", "Sorcery"))
    points = [[sheet.hit_points(track) for track in Track] for sheet in (fiona, dara, bill)]
    assert points == [[3, 3], [3, 2], [1, 1]]


@pytest.mark.parametrize("typed", ["Green 4", "green-4", "GREEN4", " Green – 4 ", "Green 4.0"])
def test_a_card_as_people_type_it(typed):
    assert str(row(psyche=typed).psyche) == "Green 4"


@pytest.mark.parametrize(
    ("cells", "says"),
    [
        ({"psyche": "Green 12"}, "Ansel.*Psyche.*Green 12.*1 to 9"),
        ({"psyche": "Green King"}, "Green King.*Red"),
        ({"psyche": "Red Joker"}, "Red Joker.*Blue"),
        ({"psyche": "Red 10"}, "1 to 9"),
        ({"psyche": "Blue 0"}, "1 to 9"),
        ({"psyche": "Gren 4"}, "Did you mean “Green”"),
        ({"psyche": "52"}, "is not a card"),
        ({"powers": "Patern"}, "Did you mean “Pattern”"),
        ({"kind": "Elf"}, "not a known kind"),
        ({"items": "Axe: Warfar +2"}, "Did you mean “Warfare”"),
        ({"items": "Axe: sharp"}, "is not a bonus"),
        ({"spells": "Sleep"}, "Sleep.*rounds"),
        ({"spells": "Mix: 2 rounds, wounding, healing"}, "wounding.*healing"),
        ({"words": "Oth: Warfare +2"}, "Oth.*Power Word.*1"),
        ({"items": "Axe: Warfare +2, Strenght +1"}, "is not a bonus"),
        ({"wounds": "2"}, "by their track"),
        ({"wounds": "physical: 40"}, "Wounds"),
        ({"skills": "x" * 201}, "200 letters"),
    ],
)
def test_bad_cells_are_explained(cells, says):
    with pytest.raises(Unusable, match=says) as refused:
        row(**cells)
    assert refused.value.line == 7


@pytest.mark.parametrize(
    "cell",
    [
        "Axe: Warfare +2; Mail: Endurance +1 band",
        "Axe: +2 warfare, Mail: +1 band to Endurance",
        "Axe (Warfare +2), Mail (Endurance +1 band)",
        "Axe Warfare +2; Mail – Endurance +1 band",
    ],
)
def test_items_in_one_cell(cell):
    assert list(map(str, row(items=cell).items)) == ["Axe (Warfare +2)", "Mail (Endurance +1 band)"]


@pytest.mark.parametrize("cell", ["physical: 1; mental: 2", "1 physical, 2 mental wounds"])
def test_wounds_in_one_cell(cell):
    assert row(wounds=cell).wounds == Wounds(physical=1, mental=2)


def test_items_with_two_bonuses_or_none():
    expected = ["Horse", "Axe (Warfare +2, Strength +1)"]
    assert list(map(str, row(items="Horse, Axe: Warfare +2, Strength +1").items)) == expected
    listed = {key: Node.of(value) for key, value in ROW.items()} | {"items": Node.of(expected)}
    assert list(map(str, BOOK.read("Ansel", listed).items)) == expected


def test_spells_words_and_dashes_in_cells():
    sheet = row(
        spells="Sleep: 3 rounds, they doze", words="Oth: Warfare +1; Ka: a flash", items="—"
    )
    assert sheet.spells == (Spell(name="Sleep", rounds=3, effect="they doze"),)
    assert sheet.words == (Word(name="Oth", attribute="warfare"), Word(name="Ka", effect="a flash"))
    assert sheet.items == ()


@pytest.mark.parametrize(
    ("typed", "mental", "result", "effect"),
    [
        ("mental, they doze", True, None, "they doze"),
        ("Mental and wounding", True, "wounding", ""),
        ("healing. A cut closes", False, "healing", "A cut closes"),
        ("healing light fills the room", False, None, "healing light fills the room"),
    ],
)
def test_a_spell_may_be_mental_wounding_or_healing(typed, mental, result, effect):
    (spell,) = row(spells=f"Sleep: 3 rounds, {typed}").spells
    assert (spell.mental, spell.result, spell.effect) == (mental, result, effect)


@pytest.mark.parametrize(
    ("cells", "points"),
    [({}, 1), ({"psyche": "Black 2"}, 2), ({"psyche": "Blue 2"}, 3), ({"kind": "Amberite"}, 3)],
)
def test_with_no_kind_the_best_band_sets_the_hit_points(cells, points):
    sheet = row(**dict.fromkeys(ROW, "White 3") | cells)
    assert [sheet.hit_points(track) for track in Track] == [points, points]


def test_a_missing_attribute_is_named():
    with pytest.raises(Unusable, match=r"Ansel.*Strength, Endurance or Warfare"):
        load_bytes(b"rulebook: rgb\nname: Ansel\npsyche: Red 2\n", "ansel.yaml")


names = st.text("abcé ,:;+12()", min_size=1, max_size=8).map(str.strip).filter(bool)
effects = st.sampled_from(
    ["", "a flash", "Warfare", "Psyche, mostly", "3 rounds", "none", "mental, a fog"]
)
cards = st.sampled_from([*EVERY_CARD, "Green"]).map(Card.parse)
bonuses = st.sampled_from(["", "Warfare +2", "Psyche -1, Strength +2 bands"])
words = st.builds(
    Word, name=names, attribute=st.none() | st.sampled_from(Attribute), effect=effects
)
spells = st.builds(
    Spell,
    name=names,
    rounds=st.integers(1, 99),
    effect=effects,
    mental=st.booleans(),
    result=st.sampled_from([None, "wounding", "healing"]),
)


def some(things):
    return st.lists(things, max_size=3).map(tuple)


@given(
    st.builds(
        Character,
        name=st.just("Ansel"),
        kind=st.sampled_from(Kind),
        **{attribute.value: cards for attribute in Attribute},
        skills=some(names),
        trumps=some(names),
        powers=some(st.sampled_from(Power)),
        items=some(st.builds(Item, name=names, effect=bonuses)),
        spells=some(spells),
        words=some(words),
        wounds=st.builds(Wounds, physical=st.integers(0, 3), mental=st.integers(0, 3)),
        badge=st.sampled_from(["", "7", "ab12", "none"]),
    )
)
def test_a_sheet_reads_back_the_same(sheet):
    assert BOOK.read("Ansel", Node.of(BOOK.write(sheet)).fields("a sheet", BOOK.keys)) == sheet


@pytest.mark.parametrize(
    ("fields", "severity", "says"),
    [
        ({"card": "Green"}, "warning", "Psyche, Strength, Endurance and Warfare"),
        ({"card": "White 4"}, "warning", "Human"),
        ({"card": "White 4", "psyche": "Black 1"}, "warning", "Chaosite"),
        ({"kind": "Human", "wounds": Wounds(mental=2)}, "error", "2 mental"),
        ({"powers": ["Logrus"]}, "warning", "Logrus"),
        ({"spells": [Spell(name="Sleep")]}, "error", "Sorcery"),
        ({"skills": ["Law", "Law"]}, "warning", "Law"),
    ],
)
def test_check(fields, severity, says):
    (problem,) = BOOK.check(character("Ansel", **fields), Settings()).problems
    assert problem.severity == severity
    assert says in problem.message


def test_a_second_king_is_an_error_and_a_missing_one_a_warning():
    cast = [character("A", "Red King"), character("B", "Blue Joker")]
    assert BOOK.check_cast(cast, Settings()) == []
    (twice,) = BOOK.check_cast([*cast, character("C", warfare="Red King")], Settings())
    assert twice.severity == "error"
    assert all(name in twice.message for name in ("A and C", "Red King", "Warfare"))
    assert [p.severity for p in BOOK.check_cast(cast[1:], Settings())] == ["warning"] * 4


def test_a_shared_badge_code_is_reported():
    cast = [character("A", "Red King", badge="x1"), character("B", "Blue Joker", badge="X1")]
    assert "X1" in BOOK.check_cast(cast, Settings())[0].message


@pytest.mark.parametrize(
    ("first", "second", "options", "winner", "damage", "swapped"),
    [
        ("gerard", "julian", {}, "Julian", 1, True),
        ("gerard", "julian", {"skill_a": True}, "Gérard", 1, False),
        ("benedict", "julian", {"skill_b": True}, "Benedict", 1, False),
        ("gerard", "julian", {"arena": "psyche"}, "Julian", 1, False),
        # Green 6 and Green 4 make ten. Then Red 2 meets Green 3, which armour makes Red 3.
        ("benedict", "julian", {"arena": STRENGTH}, "Julian", 1, False),
    ],
)
def test_duels_of_the_samples(first, second, options, winner, damage, swapped):
    verdict = BOOK.duel(sample(first), sample(second), DuelOptions(**options), Settings())
    assert (verdict.winner, verdict.details) == (winner, {"damage": damage, "swapped": swapped})


def test_a_duel_reports_damage_beyond_the_hit_points():
    bill = character("Bill", "White 1", kind="Human")
    assert BOOK.duel(sample("benedict"), bill, DuelOptions(), Settings()).details["damage"] == 4


@given(st.integers(), st.integers(1, 25))
def test_a_deal_keeps_bands_and_faces_and_spreads_the_ratings(seed, size):
    cast = [character(f"Guest {n}", "Green", psyche="Blue") for n in range(size)]
    cast.append(character("King", "Red King", psyche="Blue Joker"))
    dealt = deal(cast, seed)
    assert dealt[-1] == cast[-1]
    assert {(s.psyche.band, s.warfare.band) for s in dealt[:-1]} == {("blue", "green")}
    times = Counter(sheet.warfare.rating for sheet in dealt[:-1])
    assert {times[str(n)] for n in range(1, 10)} <= {size // 9, size // 9 + 1}
    assert deal(cast[::-1], seed)[::-1] == dealt


def test_seeds_differ_and_keep_leaves_written_ratings():
    cast = [character(f"Guest {n}", f"Green {n}") for n in range(1, 9)]
    assert deal(cast, 1) != deal(cast, 2)
    *kept, last = deal([*cast, character("Late", "Green")], 5, keep=True)
    assert (kept, last) == (cast, character("Late", "Green 9"))


def test_a_deal_is_saved_but_never_over_another_file(tmp_path):
    out = tmp_path / "dealt.csv"
    report = tools.deal(SHEETS / "cast.csv", seed=7, out=out)
    assert [str(x.sheet.warfare) for x in load(out)] == [c["warfare"] for c in report.data["cast"]]
    with pytest.raises(Unusable, match="there already"):
        tools.deal(SHEETS / "cast.csv", out=out)


def test_the_grid_shows_who_can_never_win():
    command = [sys.executable, "-m", "kolvir", "grid", str(SHEETS / "cast.csv"), "--json"]
    grid = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert grid["never_wins"] == ["Bill Roth"]
    assert grid["beats"]["warfare"]["Dara"] == ["Fiona", "Bill Roth"]
    # Blue 2 and Blue 8 make ten, and Random has the better Endurance.
    assert grid["beats"]["strength"]["Fiona"] == ["Dara", "Bill Roth"]


def test_the_builder_asks_about_an_all_white_amberite_by_name(game):
    who = game.add(character("Ansel", "White 4"))
    page = Visitor(game, game.seat()).get("/page/builder", who=who)
    assert "Ansel has an Amberite" in page.text
