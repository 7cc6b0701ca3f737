"""A Shadow on a sheet is one place, whose page only its owner knows."""

import pytest

from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.play.own_shadows import PlaceShadows
from kolvir.books.diceless.play.powers.journeys import Hellride
from kolvir.books.diceless.play.wish_lists import HandInWishList, Wish
from kolvir.core.known_pages import pages_in
from kolvir.core.time import CLOCKS, PLACES
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from kolvir.features.time.commands import EditPlace
from tests.diceless.fighters import place, sheet


def places(game):
    return {one.name: one.speed for one in game.truth.all(PLACES).values()}


def shadows_known(game, who):
    return [page.title for page in pages_in(game.view(who)).values() if page.kind == "shadow"]


def arrin(**shadows):
    return sheet("Arrin", powers=["Pattern"], shadows=shadows)


@pytest.fixture
def owner(game):
    return game.add(arrin(Avalon="Guarded, speed 2.5"))


def test_it_is_a_place_known_to_its_owner_alone(game, owner):
    other = game.add(sheet("Brede"))
    assert places(game) == {"Avalon": 2.5}
    assert (shadows_known(game, owner), shadows_known(game, other)) == (["Avalon"], [])


def test_it_stays_one_place_however_the_sheet_changes(game, owner):
    (key,) = game.truth.all(PLACES)
    game.act(owner, SubmitSheet(sheet=arrin(Avalon="Primal Plane, speed 4")))
    assert places(game) == {"Avalon": 4}
    game.act(owner, SubmitSheet(sheet=arrin(Lorraine="Primal Plane, speed 4")))
    assert (places(game), shadows_known(game, owner)) == ({"Lorraine": 4}, ["Lorraine"])
    game.act(owner, SubmitSheet(sheet=arrin()))
    game.act(owner, SubmitSheet(sheet=arrin(lorraine=1)))
    assert list(game.truth.all(PLACES)) == [key]


def test_the_gm_may_say_that_a_new_name_is_another_shadow(game, owner):
    game.act(owner, SubmitSheet(sheet=arrin(Texorami=1)), {f"renamed-{owner}-texorami": "no"})
    assert places(game) == {"Avalon": 2.5, "Texorami": 1}


def test_what_the_gm_makes_of_the_place_stands_and_a_hellride_finds_it(game, owner):
    (key,) = game.truth.all(PLACES)
    game.gm(EditPlace(place=key, name="The trap", speed=0.1))
    game.act(owner, SubmitSheet(sheet=arrin(Avalon="Guarded, speed 2.5").but(notes="More")))
    ruling = game.act(owner, Hellride(to="Avalon"))
    assert (places(game), game.truth.need(CLOCKS, owner).place) == ({"The trap": 0.1}, key)
    assert any("Guarded" in reason for reason in ruling.reasons)


def test_an_untold_shadow_is_unknown_until_the_sheet_is_told(game):
    who = game.add(arrin())
    game.gm(EditSheet(who=who, sheet=arrin(Avalon=1), tell="nothing"))
    assert (places(game), shadows_known(game, who)) == ({"Avalon": 1}, [])
    game.gm(EditSheet(who=who, sheet=arrin(Avalon=2), tell="the whole true sheet"))
    assert (places(game), shadows_known(game, who)) == ({"Avalon": 1}, ["Avalon"])


def test_the_gm_is_warned_before_a_place_of_hers_is_given_away(game):
    key, who = place(game, "Avalon"), game.add(arrin())
    ruling = game.act(who, SubmitSheet(sheet=arrin(Avalon="speed 9")))
    assert any("Avalon" in warning for warning in ruling.warnings)
    assert (list(game.truth.all(PLACES)), places(game)) == ([key], {"Avalon": 1})


@pytest.mark.parametrize(("told", "known"), [("gains", ["Avalon"]), ("advanced", [])])
def test_one_gained_by_advancement(game, told, known):
    who = game.add(arrin())
    game.act(who, HandInWishList(wishes=(Wish(name="Avalon", kind="Shadow", points=1),)))
    game.gm(AwardPoints(points=5), {f"{who}-told": told})
    assert (places(game), shadows_known(game, who)) == ({"Avalon": 1}, known)


def test_sheets_stored_without_their_places_get_them_on_request(game, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(type(game.book), "sheet_saved", lambda *given: None)
        who = game.add(arrin(Avalon=1))
    assert PlaceShadows.offered(game.view())
    game.gm(PlaceShadows())
    assert (places(game), shadows_known(game, who)) == ({"Avalon": 1}, ["Avalon"])
    assert not PlaceShadows.offered(game.view())
