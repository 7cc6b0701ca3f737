"""Whole files as people send them. Each expected figure is added up from the file itself."""

from pathlib import Path

import pytest

from kolvir.base.errors import Unusable
from kolvir.books.diceless.files.final_bids import read_bids
from kolvir.sheets.load import load, load_bytes, load_one
from tests.reading.test_typed import paste, warnings, with_line

SHEETS = Path(__file__).parent.parent / "sheets"


def summary(loaded):
    sheet, audit = loaded.sheet, loaded.check()
    attributes = (sheet.psyche, sheet.strength, sheet.endurance, sheet.warfare)
    return sheet.name, " / ".join(map(str, attributes)), audit.spent, sheet.stuff


POSTED = {
    "advanced": ("Thessaly", "25 / Amber / 10 / 15", 125, 0),
    "chat": ("Finnegan", "12 / Amber / 8 / 25", 98, 2),
    "columns": ("Aurélien d'Ambre", "30 / Amber / Chaos / 25", 105, -5),
    "email": ("Lucan, son of Caine", "18, 3rd / Amber / 7, 4th / 32, 2nd", 107, -7),
    "forum": ("Dagny Barimen", "Amber / 21, 2nd / 30, 1st / Chaos", 99, 1),
    "html": ("Brannoch", "Human / 60, 1st / 12, 2nd / Amber", 99, 1),
    "ledger": ("CORVIN THE YOUNGER", "35, 2nd / 10, 4th / 20, 3rd / Amber", 160, -10),
    "letters": ("RAFE", "5 / Amber / Chaos / 48, 1st", 97, 3),
    "markdown": ("Severine of House Hendrake", "Chaos / 6 / Amber / 27", 97, 3),
    "oneline": ("Marek", "10 / 5 / 15 / 20", 100, 0),
    "prose": ("Odile", "30 / Chaos / Amber / 10", 95, 5),
    "ranks": ("Princess Yseult", "52, 1st / Amber / 9, 3rd / Chaos", 105, -5),
    "wiki": ("Isaude of Rebma", "44, 1st / Chaos / 3, 5th / Amber", 102, -2),
}


@pytest.mark.parametrize("name", POSTED)
def test_a_posted_sheet(name):
    assert summary(load_one(SHEETS / "posted" / f"{name}.txt")) == POSTED[name]


@pytest.mark.parametrize(
    "line",
    [
        "I decided against Sorcery (15 points).",
        "Maybe Trump later (40)",
        "Couldn't afford a horse (4)",
        "Advancement points: 7",
        "Wish list: Advanced Pattern (25), Trump (40)",
        "Future plans\n------\n1. Trump (40)\n2. A horse (4)",
        "Warfare 20 (+5)",
        "Warfare 12 + 3 = 16",
    ],
)
def test_what_was_not_bought_is_pointed_out_and_not_counted(line):
    loaded = with_line(line)
    assert loaded.check().spent in (0, 20)
    assert loaded.sheet.warfare.rank is None
    assert 2 in [at for at, _ in warnings(loaded)]


def test_a_name_with_and_in_it_is_one_thing():
    sheet = with_line("Pattern (50), Hound and hawk (2), Sorcery and Conjuration").sheet
    assert [(item.name, item.cost) for item in sheet.items] == [("Hound and hawk", 2)]
    assert len(sheet.powers) == 3


def test_a_reply_that_only_remarks_on_a_quoted_sheet_does_not_replace_it():
    loaded = paste("Looks fine.\n> Name: Ann\n> Psyche 5\n> Strength 6\n> Endurance 7\nWarfare 8")
    assert summary(loaded)[:2] == ("Ann", "5 / 6 / 7 / 8")


@pytest.mark.parametrize("suffix", ["ods", "xlsx"])
def test_a_workbook_that_libreoffice_wrote(suffix):
    """It has a merged title, formulas, comments on cells, totals and a second tab."""
    path = SHEETS / "libreoffice" / f"bids.{suffix}"
    final = read_bids(path.read_bytes(), path.name)
    assert final.spent == {"Ansel": 53, "Gérard": 40, "Jiří the Red": 66}
    assert final.remarks == []
    assert [loaded.check().spent for loaded in load(path, "diceless")] == [53, 40, 66]


RANKED = [
    "Name,Psyche,Psyche Rank,Warfare,Rank\nAnn,30,1,0,\nBob,10,2nd,20,1",
    "Name,Psyche,,Warfare,\n,Pts,Rank,Pts,Rank\nAnn,30,1,,-\nBob,10,2,20,1",
    "Name,Ann,Bob\nPsyche,30,10\nPsyche (rank),1,2\nWarfare,,20\nWarfare (rank),,1",
    "Here they are:\n\nName  Psyche    Warfare\nAnn   30 (1st)  -\nBob   10 (2nd)  20 (1st)\nSue",
]


@pytest.mark.parametrize("table", RANKED)
def test_ranks_beside_points(table):
    assert [summary(loaded)[:2] for loaded in load_bytes(table.encode(), "pasted")] == [
        ("Ann", "30, 1st / Amber / Amber / Amber"),
        ("Bob", "10, 2nd / Amber / Amber / 20, 1st"),
    ]
    assert read_bids(table.encode(), "bids").spent == {"Ann": 30, "Bob": 30}


def test_a_gap_in_a_table_of_spaces_is_not_guessed_at():
    with pytest.raises(Unusable, match=r"line 2.*a dash"):
        read_bids(b"Name  Psyche  Warfare\nAnn           30\n", "bids")


def test_a_row_of_highest_bids_is_no_bidder():
    assert read_bids(b"Name,Psyche\nMax,3\nAnn,5\nHighest,5", "bids").spent == {"Max": 3, "Ann": 5}


def test_a_column_for_each_power_and_each_kind_of_stuff():
    table = (
        "Name,Psyche,Strength,Pattern,Trump,Powers,Items,Good Stuff,Bad Stuff\n"
        'Ann,30,C,50,no,Sorcery,"Ring 2, Horse - 1, Key #3",12,0\n'
        "Bob,40,H,x,yes,,Axe 4 pts,,9\n"
    )
    assert list(map(summary, load_bytes(table.encode(), "cast.csv"))) == [
        ("Ann", "30 / Chaos / Amber / Amber", 30 - 10 + 50 + 15 + 2 + 1, 12),
        ("Bob", "40 / Human / Amber / Amber", 40 - 25 + 50 + 40 + 4, -9),
    ]


def test_keys_under_a_heading_and_stuff_named_by_its_kind():
    text = b"name: Ann\nattributes:\n  psyche: 30\n  warfare: 10\npattern: yes\nbad_stuff: 4\n"
    (loaded,) = load_bytes(text, "ann.yaml")
    assert summary(loaded) == ("Ann", "30 / Amber / Amber / 10", 90, -4)
    assert [at for at, _ in warnings(loaded)] == [6]


@pytest.mark.parametrize(
    "keys", ["psyche: 3\nstats: {Psyche: 4}", "good stuff: 1\nbad stuff: 2", "pattern: maybe"]
)
def test_regrouped_keys_that_clash_are_refused(keys):
    with pytest.raises(Unusable, match=r"line [34]"):
        load_bytes(f"rulebook: diceless\nname: Ann\n{keys}".encode(), "ann.yaml")


def test_a_number_that_may_be_part_of_a_name_is_asked_about():
    with pytest.raises(Unusable, match=r"line 3.*Is 45 the cost of “Colt”"):
        load_bytes(b"rulebook: diceless\nname: Ann\nitems: [Colt 45]", "ann.yaml")


def test_a_lone_rank_column_is_not_given_to_its_neighbour():
    (loaded,) = load_bytes(b"Name,Psyche,Warfare,Rank\nAnn,3,5,2", "cast.csv", "diceless")
    assert loaded.sheet.warfare.rank is None
    assert (loaded.unknown_columns, [line for line, _ in warnings(loaded)]) == (["Rank"], [1])


def test_words_of_doubt_in_a_name_do_not_hide_a_purchase():
    line = "Items: Sword of might (4), Ring of hope (2)\nAllies: a friend who would die for her (2)"
    assert with_line(line).check().spent == 8


def test_a_label_in_bold_needs_no_colon():
    assert paste("**Name** Tobin\n**Psyche** 5\n**Warfare** 9").sheet.name == "Tobin"
