"""Forms, which are made from the fields of commands, sheets and settings."""

from random import Random
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field, ValidationError

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.wish_lists import HandInWishList
from kolvir.core import catalogue
from kolvir.core.forms import read_form, to_form_fields
from kolvir.core.time import PLACES
from kolvir.core.values import Name, Value
from kolvir.features.cast.recasting import Recast
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.web.inputs import inputs
from kolvir.web.ui import Query, posted_fields
from tests.monkey import Monkey
from tests.trumping import do
from tests.visiting import Parsed, Visitor


class Item(Value):
    name: Name = Field(title="Item")
    size: Literal["small", "large"] = "small"
    cost: int = Field(1, title="Cost", ge=0)


class Pack(Value):
    weight: float | None = Field(2, title="Weight")
    locked: bool = True
    items: tuple[Item, ...] = Field((), title="Items")
    marks: tuple[str, ...] = ("none",)


def test_numbers_are_read_as_people_type_them():
    assert [read_form(Pack, {"weight": [w]}).weight for w in ("3,5", "−2", " +4 ", "3½")] == [
        3.5,
        -2,
        4,
        3.5,
    ]


def test_a_field_left_out_keeps_its_default_and_one_emptied_is_empty():
    assert read_form(Pack, {}) == Pack()
    emptied = read_form(Pack, {"weight": [""], "locked": ["no"], "marks": [""]})
    assert emptied == Pack(weight=None, locked=False, marks=())


def test_untouched_rows_are_dropped_and_a_blank_one_is_always_offered():
    fields = to_form_fields(Pack, {"items": [Item(name="Rope")]}) | to_form_fields(
        Item, {}, "items.1."
    )
    assert read_form(Pack, fields).items == (Item(name="Rope"),)
    assert len(inputs(Pack, fields, None)[2].rows) == 2
    assert len(inputs(Pack, fields | {"items.1.name": ["Lamp"]}, None)[2].rows) == 3


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"items.0.cost": ["4"]}, "Items, number 1, Item: this is needed."),
        (
            {"items.0.name": ["Rope"], "items.0.cost": ["-1"]},
            "Cost: this is too low. The least is 0.",
        ),
        ({"items.0.name": ["Rope"], "items.0.cost": ["1.5"]}, "Cost: “1.5” is not a whole number."),
        ({"weight": ["nan"]}, "Weight: “nan” is not a number."),
    ],
)
def test_a_slip_is_named_by_its_label(fields, says):
    with pytest.raises(Refused, match=says):
        read_form(Pack, fields)


@pytest.mark.parametrize("name", catalogue.names())
@given(seed=st.integers(0, 10_000))
def test_any_sheet_that_has_been_through_the_builder_goes_through_again_unchanged(name, seed):
    book = catalogue.rulebook(name)
    try:
        sheet = Monkey(book, Random(seed)).value(book.sheet, None, afresh=True)
        once = read_form(book.sheet, to_form_fields(book.sheet, dict(sheet)))
    except (ValidationError, Refused):
        once = book.demo().players[0]
    assert read_form(book.sheet, to_form_fields(book.sheet, dict(once))) == once


@pytest.mark.parametrize("name", catalogue.names())
def test_saving_the_builder_or_the_settings_untouched_changes_nothing(sitting, name):
    game = sitting(name, demo=True)
    gm, before = Visitor(game, game.seat()), sorted(game.truth.each())
    pages = [gm.get("/page/builder", who=who) for who in game.view().cast()]
    for page in [*pages, gm.get("/page/settings")]:
        form = next(form for form in Parsed(page.text).forms if "/do/" in form.action)
        answer = gm.post(form.action.removeprefix(gm.base), form.untouched)
        assert answer.json().get("said") == "Done.", answer.text
    assert sorted(game.truth.each()) == before


@pytest.mark.parametrize("name", catalogue.names())
def test_a_ruling_made_while_the_builder_is_open_is_not_written_over(sitting, name):
    game = sitting(name)
    who = game.add(game.book.demo().players[0])
    gm, shelf = Visitor(game, game.seat()), game.book.sheet_shelf

    def form(page):
        return next(form.untouched for form in Parsed(page.text).forms if "/do/" in form.action)

    typing = form(gm.get("/page/builder", who=who)) | {"sheet.player": ["Sam"]}
    game.gm(EditSheet(who=who, sheet=game.truth.need(shelf, who).but(notes="Ruled meanwhile.")))
    redrawn = form(gm.post(f"/page/builder?who={who}", typing, script=False))
    gm.post("/do/edit-sheet", redrawn).raise_for_status()
    saved = game.truth.need(shelf, who)
    assert (saved.player, saved.notes) == ("Sam", "Ruled meanwhile.")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10,000", 10_000),
        ("10 000", 10_000),
        ("−1,234,567.5", -1_234_567.5),
        ("2,5", 2.5),
        ("2,50", 2.5),
        ("0,125", 0.125),
        ("1,2345", 1.2345),
        ("1234,567", 1234.567),
    ],
)
def test_a_comma_marks_thousands_only_where_it_groups_them(typed, meant):
    assert read_form(Pack, {"weight": [typed]}).weight == meant


@given(st.integers(0, 999_999_999))
def test_any_whole_number_is_read_with_its_thousands_marked(cost):
    assert read_form(Item, {"name": ["Rope"], "cost": [f"{cost:,}"]}).cost == cost


def test_a_place_takes_a_speed_of_ten_thousand(sitting):
    game = sitting(catalogue.names()[0])
    gm = Visitor(game, game.seat())
    gm.post("/do/add-place", {"name": "Chaos", "speed": "10,000"}).raise_for_status()
    assert [p.speed for p in game.truth.all(PLACES).values() if p.name == "Chaos"] == [10_000]


def test_a_row_ticked_for_removal_is_left_out_and_its_namesakes_are_not():
    rows = [(f"items.{index}.name", f"Item {index}") for index in (1, 2, 10)]
    pack = read_form(Pack, posted_fields(Query([*rows, ("_remove", "items.1.")])))
    assert [item.name for item in pack.items] == ["Item 2", "Item 10"]


def test_a_stale_private_tell_is_refused_and_stays_private_however_often_it_is_sent(sitting):
    game = sitting(catalogue.names()[0], demo=True)
    gm, who = Visitor(game, game.seat()), game.table.state.open_seats()[1].character
    game.gm(Recast(who=who, retired=True))
    fields, latest = {"words": ["For you alone."], "to": ["", who]}, game.table.state.latest
    for _ in range(2):
        answer = gm.post("/do/narrate", fields, script=False)
        fields = next(f.untouched for f in Parsed(answer.text).forms if "/do/" in f.action)
        assert (answer.status_code, fields["words"]) == (422, ["For you alone."])
    assert gm.post("/do/narrate", fields).status_code == 422
    assert game.table.state.latest == latest


def test_a_list_counts_as_used_only_once_it_differs_from_its_default():
    class Spell(Value):
        name: str

    class Spells(Value):
        spells: tuple[Spell, ...] = (Spell(name="Fire"),)

    for values, is_used in (({}, False), ({"spells": [Spell(name="Ice")]}, True)):
        (listed,) = inputs(Spells, to_form_fields(Spells, values), None)
        assert listed.is_used == is_used


@pytest.mark.parametrize("by_gm", [False, True])
def test_the_form_for_a_list_starts_from_the_list_that_it_replaces(sitting, by_gm):
    game = sitting("diceless", demo=True)
    who = game.view().named("Ansel")
    do(game, who, "hand-in-wish-list", wishes=[{"name": "Trump"}, {"name": "Psyche"}], bad_stuff=2)
    visitor = Visitor(game, game.seat(None if by_gm else who))

    def drawn(**query):
        page = visitor.get("/page/form", **{"_verb": "hand-in-wish-list", "_actor": who, **query})
        (form,) = (one.untouched for one in Parsed(page.text).forms if "wish" in one.action)
        return form, read_form(HandInWishList, form, tick_boxes=True)

    form, sent = drawn()
    assert ([wish.name for wish in sent.wishes], sent.bad_stuff) == (["Trump", "Psyche"], 2)
    _, sent = drawn(**form, _remove=["wishes.0.", "wishes.1."])
    assert sent.wishes == ()
