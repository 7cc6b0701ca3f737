"""Paintings of places, and which of them each seat is shown."""

import re
from xml.etree import ElementTree

import pytest

from kolvir.core.time import PLACES
from kolvir.features.cast.colours import NAMED
from kolvir.features.cast.vistas import LANDSCAPES, Vista, vista_of, vista_svg
from kolvir.features.talk.faces import face_key
from tests.picture_files import plain


def painted(visitor):
    return re.findall(r'<img class="vista" src="([^"]+)"', visitor.get().text)


@pytest.mark.parametrize(
    ("name", "landscape"),
    [
        ("Amber", "kolvir"),
        ("Castle Amber", "kolvir"),
        ("the library of Castle Amber", "hall"),
        ("The dungeons of Amber", "cave"),
        ("Moire’s throne room, REBMA", "undersea"),
        ("The Pattern room", "pattern"),
        ("The Courts of Chaos", "chaos"),
        ("Tir-na Nog'th", "moonlit"),
        ("Forêt d’Arden", "forest"),
        ("the docks", "sea"),
        ("Seabright", "hills"),
        ("", "hills"),
        ("\ud800 <svg>", "hills"),
    ],
)
def test_a_name_gives_the_landscape(name, landscape):
    assert vista_of(name).landscape == landscape


@pytest.mark.parametrize(
    ("name", "colours", "sky"),
    [
        ("The Black Road", "", "black"),
        ("The Black Road", "gold, red", "gold"),
        ("Amber", "", "blue"),
    ],
)
def test_the_sky_is_as_typed_or_named(name, colours, sky):
    assert vista_of(name, colours).sky == NAMED[sky]


def test_every_landscape_is_drawn_and_no_two_alike():
    drawn = {vista_svg(Vista(one, "2050a8", seed)) for one in LANDSCAPES for seed in (0, 999)}
    assert len(drawn) == 2 * len(LANDSCAPES)
    assert all(len(ElementTree.fromstring(one)) > 2 for one in drawn)


def test_a_vista_is_served_only_by_a_whole_address(court):
    client, code = court.visit().client, vista_of("Arden").code
    assert client.get(f"/vistas/{code}.svg").headers["content-type"] == "image/svg+xml"
    for wrong in (f"{code}0000", "moon-2050a8-1", "sea-%22%3E-1"):
        assert client.get(f"/vistas/{wrong}.svg").status_code == 404


@pytest.mark.parametrize("field", ["picture", "colours"])
def test_a_scene_has_its_places_look_only_for_those_who_have_the_page(court, field):
    ada, bram = court.visit(court.ada), court.visit(court.bram)
    court.scene(court.ada, court.bram, place="avalon")
    by_name = painted(ada)
    picture = court.seat(None).add_picture(plain("red"))
    typed, sign = (picture, picture) if field == "picture" else ("pink", NAMED["pink"])
    court.do(None, "write-page", title="Avalon", kind="shadow", **{field: typed})
    court.do(None, "add-place", name="Avalon")
    assert painted(ada) == by_name == [f"/vistas/{vista_of('Avalon').code}.svg"]
    assert sign in painted(court.visit())[0]
    (place,) = court.game.truth.all(PLACES)
    court.do(None, "reveal-page", page=place, to=[court.ada])
    assert sign in painted(ada)[0]
    assert painted(bram) == by_name


def test_a_masks_words_are_in_the_colour_of_the_name_that_it_wears(court):
    court.do(None, "set-look", who=court.brand, colours="#123456")
    court.do(None, "set-look", who=court.flora, colours="#abcdef")
    scene, ada = court.scene(court.ada), court.visit(court.ada)
    court.do(None, "bring-in", scene=scene, who=[court.brand], alias="Flora")
    court.do(court.brand, "say", words="Good evening.")
    page, styles = ada.get().text, ada.get("/faces.css").text
    assert f"livery-{face_key('Flora')}" in page
    assert f"livery-{face_key('Flora')}{{color:#abcdef}}" in styles
    assert "123456" not in page + styles
    assert face_key("Brand") not in page + styles
