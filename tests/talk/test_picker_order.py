"""Pickers of characters list those in the scene first, and players before the rest."""

from kolvir.web.pickers import likeliest_first
from tests.visiting import Visitor, parsed


def offered(court, who, verb, field):
    page = Visitor(court.game, court.game.seat(who)).get("/page/form", _verb=verb)
    (form,) = (one for one in parsed(page.text).forms if one.action.endswith(verb))
    ids = form.choices.get(field) or [value for name, value in form.ticks if name == field]
    return [court.game.view().name(one) for one in ids if one]


def test_the_gm_gets_players_first_and_then_whoever_is_in_a_scene(court):
    players = ["Ada", "Bram", "Cleo", "Dov"]
    assert offered(court, None, "narrate", "to") == [*players, "Brand", "Flora"]
    court.scene(court.flora, court.dov)
    in_order = ["Dov", "Flora", "Ada", "Bram", "Cleo", "Brand"]
    assert offered(court, None, "narrate", "to") == in_order
    assert offered(court, None, "speak-as", "who") == in_order


def test_a_players_order_gives_away_nobody_who_is_unseen_disguised_or_elsewhere(court):
    court.scene(court.flora, title="The library")
    scene = court.scene(court.ada, unseen=(court.dov,))
    assert offered(court, court.ada, "send-letter", "to") == ["Bram", "Cleo", "Dov", "Flora"]
    court.do(None, "bring-in", scene=scene, who=(court.cleo,), alias="Flora")
    assert offered(court, court.ada, "send-letter", "to") == ["Flora", "Bram", "Cleo", "Dov"]


def test_a_choice_that_is_no_character_keeps_its_place(court):
    labels = {"": "Nobody", court.flora: "Flora", court.dov: "Dov", "all": "Everyone"}
    ordered = likeliest_first(court.game.view(), labels)
    assert list(ordered.values()) == ["Nobody", "Dov", "Flora", "Everyone"]
