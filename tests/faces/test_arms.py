"""Colours and devices as people type them, and the arms that a name alone gives."""

from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from kolvir.features.cast.arms import DEVICES, Arms, arms_of, device_in, svg
from kolvir.features.cast.colours import NAMED, colours_in, contrast
from tests.faces.likeness import alike, share_of_casts


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("black and silver", "black silver"),
        ("Green, Brown & GOLD", "green brown gold"),
        ("red/black", "red black"),
        ("red white blue", "red white blue"),
        ("sky blue with forest-green trim", "sky green"),
        ("scarlet, red", "scarlet red"),
        ("gray and grey", "grey"),
        ("whatever she wore last", ""),
        ("<b>tartan</b> #12 #ggg", ""),
    ],
)
def test_colours_are_read_as_people_say_them(typed, meant):
    assert colours_in(typed) == [NAMED[word] for word in meant.split()]


def test_a_colour_may_be_a_number_or_a_shade():
    assert colours_in("#a33 and #00FF7f") == ["aa3333", "00ff7f"]
    dark, usual, pale = colours_in("dark blue, blue, pale blue")
    assert contrast(dark, "000000") < contrast(usual, "000000") < contrast(pale, "000000")
    assert contrast("000000", "ffffff") == pytest.approx(21)


@pytest.mark.parametrize(
    ("typed", "device", "colours"),
    [
        ("a silver rose", "rose", "silver"),
        ("Rose", "rose", ""),
        ("three crossed swords, gold", "sword", "gold"),
        ("a white unicorn on a green field", "unicorn", "white"),
        ("a flame-red lion", "lion", "flame"),
        ("a lion holding a red key", "lion", ""),
        ("fleur-de-lis", "lily", ""),
        ("an oak", "tree", ""),
        ("a purple teapot", "", "purple"),
    ],
)
def test_a_device_is_found_in_typed_words(typed, device, colours):
    assert device_in(typed) == (device, [NAMED[word] for word in colours.split()])


def test_the_family_wear_their_own_colours_until_others_are_typed():
    assert arms_of("corwin") == arms_of("Corwin", "black and silver", "a silver rose")
    assert arms_of("Gerard").field == NAMED["blue"]
    assert arms_of("Gerard", "red").field == NAMED["red"]


def test_what_is_typed_is_drawn_and_the_name_gives_the_rest():
    corwin = arms_of("Corwin", "black and silver", "a silver rose")
    assert (corwin.field, corwin.paint, corwin.device) == (NAMED["black"], NAMED["silver"], "rose")
    assert corwin.division == arms_of("Corwin").division
    assert [*arms_of("Benedict", "green, brown & gold")[:3]] == colours_in("green brown gold")
    assert arms_of("Corwin", "tartan", "a teapot") == arms_of("Corwin") == arms_of(" CORWÍN")
    assert [arms_of(name).device for name in ("Amber", "The Forest of Arden")] == [
        "unicorn",
        "tree",
    ]


def test_a_device_stands_out_from_any_colours():
    colours = sorted({f"#{colour}" for colour in NAMED.values()})
    for first, second in product(colours, ["", *colours]):
        arms = arms_of(first + second, f"{first} {second}")
        assert arms.field == first[1:]
        assert arms.second != arms.field
        assert contrast(arms.paint, arms.field) >= 2
    for number, colour in enumerate(colours):
        arms = arms_of(f"Name {number}", "", f"a {colour} rose")
        assert arms.paint == colour[1:]
        assert contrast(arms.paint, arms.field) >= 2


def test_few_casts_of_thirty_have_two_that_look_alike():
    # 55 pairs of colours, 15 divisions and 36 devices: 435 pairs of names meet in 1.5% of casts.
    assert share_of_casts(alike, 200, Random(1)) <= 0.04


@pytest.mark.parametrize("shape", ["face", "person", "place"])
def test_every_device_is_a_small_drawing_of_its_own(shape):
    drawn = {svg(arms_of("Ansel", "", device), shape) for device in DEVICES}
    assert len(drawn) == len(DEVICES)
    assert all(ElementTree.fromstring(one).tag.endswith("svg") and len(one) < 6000 for one in drawn)


def test_only_a_whole_code_is_arms():
    code = arms_of("Ansel", "", "rose").code
    assert Arms.from_code(code) == arms_of("Ansel", "", "rose")
    for wrong in ("", code + "s", code[1:], f'"{code[1:]}', code + "\n"):
        assert Arms.from_code(wrong) is None
