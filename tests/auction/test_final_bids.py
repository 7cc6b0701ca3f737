import json
from pathlib import Path

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.sheet import Attribute, Character
from kolvir.cli import main
from tests.auction.looking import known, public, true
from tests.diceless.fighters import mentions

BIDS = Path(__file__).parents[1] / "sheets/auction/bids.csv"
HEAD = "Name,Psyche,Strength,Endurance,Warfare\n"


@pytest.fixture
def auction(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")

    def run(text):
        (tmp_path / "bids.csv").write_text(text, encoding="utf-8")
        code = main(["auction", str(tmp_path / "bids.csv"), "--json"])
        out, err = capsys.readouterr()
        return code, json.loads(out) if code == 0 else None, " ".join(err.split())

    return run


def test_the_ladders_and_what_each_spent(auction):
    code, data, _ = auction(BIDS.read_text(encoding="utf-8"))
    assert code == 0
    assert list(data["ladders"]) == ["psyche", "strength", "endurance", "warfare"]
    assert data["ladders"]["psyche"] == [
        {"rank": 1, "points": 52, "names": ["Ansel"]},
        {"rank": 2, "points": 30, "names": ["Brisa", "Cormac"]},
        {"rank": 3, "points": 11, "names": ["Delphine"]},
    ]
    assert data["spent"] == {"Ansel": 71, "Brisa": 89, "Cormac": 55, "Delphine": 64, "Émile": 37}


@pytest.mark.parametrize("cell", ["", "0", "-", "pass", "No bid", "Amber", "n/a"])
def test_ways_to_write_no_bid(auction, cell):
    _, data, err = auction(f"{HEAD}Ansel,{cell},3 pts,,\nBrisa,,,,\n")
    assert data["ladders"]["psyche"] == []
    assert data["spent"] == {"Ansel": 3, "Brisa": 0}
    assert "no bid for Psyche" in err


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Brisa,lots,,,", "Brisa’s bid for Psyche"),
        ("Brisa,2.5,,,", "not “2.5”"),
        ("Brisa,?,,,", "not “?”"),
        ("Brisa,,-10,,", "selling down"),
        ("Brisa,,Chaos,,", "selling down"),
        ("ansel,1,,,", "twice"),
        (",4,,,", "no name"),
    ],
)
def test_a_bad_row_is_named_by_its_line(auction, row, message):
    code, _, err = auction(f"{HEAD}Ansel,1,2,3,4\n{row}\n")
    assert code == 2
    assert "bids.csv, line 3" in err
    assert message in err


def test_overspending_is_a_warning(auction):
    code, data, err = auction(f"{HEAD}Ansel,50,50,3,4\n")
    assert (code, data["spent"]) == (0, {"Ansel": 107})
    assert mentions(err, "Ansel", 107, 7, 100)


def test_a_pasted_table_seats_the_newcomers_and_fills_their_sheets(sold):
    game, cast = sold
    assert len([seat for seat in game.table.state.open_seats() if seat.character]) == 5
    assert public(game, "strength") == [(25, "Cormac", "Émile"), (18, "Brisa")]
    assert known(game, cast.Brisa, "strength") == "18, 2nd"


def test_pasted_names_find_the_cast_and_the_gm_says_who_a_stranger_is(invited):
    game, cast = invited
    table = "Name\tWarfare\nANSEL\t9\nBrissa\t20\n"
    game.gm(RecordBids(table=table), {"bidder-1": cast.Brisa})
    assert public(game, "warfare") == [(20, "Brisa"), (9, "Ansel")]
    assert len(game.view().cast()) == 3


def test_a_loaded_sheet_keeps_its_buy_up(sitting):
    game = sitting("diceless")
    ansel = game.add(Character(name="Ansel", warfare=Attribute(points=20)))
    game.gm(RecordBids(table="Name,Warfare\nAnsel,9\nBrisa,20\n"))
    assert public(game, "warfare") == [(20, "Brisa"), (9, "Ansel")]
    assert true(game, ansel, "warfare") == "20, rank 1.5"


def test_a_bad_paste_changes_nothing(invited):
    game, _ = invited
    with pytest.raises(Refused, match="line 2: Ansel’s bid for Psyche"):
        game.gm(RecordBids(table=f"{HEAD}Ansel,x,,,\n"))
    assert not game.table.state.waiting
