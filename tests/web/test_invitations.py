"""Inviting a whole table at once."""

import re

import pytest

from kolvir.core import catalogue
from tests.visiting import Visitor, parsed

TWELVE = ["Ada", "Bram", "Cleo", "Dov", "Émile", "Fay", "Gus", "Hal", "Ida", "Jo Ann", "Kit", "Lev"]


@pytest.fixture
def gm(sitting):
    game = sitting(catalogue.names()[0])
    return Visitor(game, game.seat())


def invite(gm, names):
    return gm.post("/do/invite-players", {"names": names, "_turn": 0})


def cast(gm):
    return list(gm.game.view().cast().values())


def test_twelve_get_seats_in_one_ruling_and_each_link_opens_its_own(gm):
    rulings = len(gm.game.table.state.log)
    for _ in ("a tap", "a second tap"):
        invite(gm, "\r\n".join(TWELVE))
    assert len(gm.game.table.state.log) == rulings + 1
    page = gm.get("/page/seats").text
    lines = re.search(r"<textarea readonly[^>]*>(.*?)</textarea>", page, re.S)[1].splitlines()
    links = dict(line.split(": ") for line in lines)
    assert sorted(links) == sorted(TWELVE)
    for name, link in links.items():
        assert gm.game.campaigns.seat(link.rpartition("/")[2]).name == name
    assert f"{gm.base}/print/a4?what=seats&watch=yes" in parsed(page).links
    gm.game.undo()
    assert cast(gm) == []


@pytest.mark.parametrize(
    "typed",
    ["Ada, Bram,Cleo,", "Ada, Bram, and Cleo", "1. Ada\n\n2) Bram \n- Cleo\n", "Ada\tBram; Cleo"],
)
def test_a_list_is_read_as_people_type_it(gm, typed):
    invite(gm, typed)
    assert cast(gm) == ["Ada", "Bram", "Cleo"]


@pytest.mark.parametrize(
    ("typed", "named"), [(" , ,", "name"), ("Ada\n" + "x" * 201, "Line 2"), ("A," * 101, "101")]
)
def test_a_bad_list_is_refused_whole(gm, typed, named):
    assert named in invite(gm, typed).json()["error"]
    assert cast(gm) == []


def test_a_name_given_twice_waits_for_her_word(gm):
    invite(gm, "Ada, Bram, ada")
    assert cast(gm) == []
    assert len(gm.game.accept().warnings) == 1
