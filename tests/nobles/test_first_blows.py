"""How a fight begins: from the GM's button, from a player's words, and under a disguise."""

import re

import pytest

from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.attempts import Attempt
from kolvir.books.nobles.play.character import whereabouts
from kolvir.books.nobles.play.cooperation import OfferHelp
from kolvir.books.nobles.play.fights import AskDefence, Defend
from kolvir.books.nobles.play.surroundings import SetEffect
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.screens.home import in_the_fight, scenes_elsewhere
from kolvir.core.time import place_of
from kolvir.features.talk.scene_commands import BringIn, OpenScene
from kolvir.features.talk.scenes import scene_with
from kolvir.features.time.commands import MoveCharacters
from tests.nobles.nobility import call, in_shadow, left, marked, move, noble, offered, printed
from tests.visiting import Parsed, Visitor

AMBER = Ground(realm="Amber")


def court(sitting):
    others = noble("Eric", aspect=2), noble("Flora")
    return in_shadow(sitting, printed("corwin"), *others, ground=AMBER)


def bring_in(game, who, company, **how):
    game.gm(OpenScene(title="The ball", who=company))
    game.gm(BringIn(scene=scene_with(game.truth, company[0])[0], who=(who,), **how))


def test_the_gms_button_strikes_whoever_is_in_the_same_place(sitting):
    game, corwin, eric, flora = court(sitting)
    move(game, corwin, "Avalon")
    gm = Visitor(game, game.seat())
    page = gm.get(who=eric)
    (form,) = (one for one in Parsed(page.text).forms if one.action.endswith("/judge"))
    assert form.buttons == [("attacks", flora)]
    gm.post("/do/judge", form.untouched | {"attacks": flora})
    game.accept()
    # Aspect 2 beats her 0 with no effort, and is a Heavy Wound, so only a scratch.
    assert (left(game, eric, "Aspect"), marked(game, flora)) == (5, {})
    clash = game.truth.need(shelves.FIGHTS, eric)
    assert (clash.target, clash.deadly) == (flora, True)


@pytest.mark.parametrize(
    ("words", "calls", "wounds"),
    [
        ("I attack Eric with my sword", {}, {"fatal": 1}),
        ("I attack Eric with my sword", {"using": "Aspect"}, {}),
        ("I punch Eric", {}, {}),
        ("I punch Eric", {"using": "Swordplay"}, {"fatal": 1}),
    ],
)
def test_the_words_or_the_gm_choose_the_weapon(sitting, words, calls, wounds):
    game, corwin, eric, _ = court(sitting)
    game.act(corwin, Attempt(words=words), calls)
    assert marked(game, eric) == wounds


def test_the_manuals_blow(sitting):
    luckless = noble("Julia", fortune=3, **{"feat points": "Fortune 0"})
    game, eric, julia = in_shadow(sitting, noble("Eric", aspect=2), luckless)
    ruling = game.act(eric, Attempt(words="I stab Julia", spend=4))
    assert (call(ruling, "wound"), marked(game, julia)) == ("heavy", {})


@pytest.mark.parametrize(("points", "turned_by"), [(5, ["4"]), (3, [])])
def test_a_stronger_blow_is_forecast_with_fortunes_answer(sitting, points, turned_by):
    """Aspect 2 and 4 Feat Points make 6. Fortune 3 needs 3 more to match it, and so spends 4."""
    lucky = noble("Julia", fortune=3, **{"feat points": f"Fortune {points}"})
    game, eric, _ = in_shadow(sitting, noble("Eric", aspect=2), lucky)
    ruling = game.act(eric, Attempt(words="I stab Julia", spend=2))
    (stronger,) = (line for line in ruling.otherwise if line.startswith("With 4"))
    assert re.findall(r"Fortune \D*(\d)", stronger) == turned_by


def placing_forms(gm):
    forms = Parsed(gm.get().text).forms
    return [one for one in forms if one.action.endswith(("/move-characters", "/set-scene"))]


@pytest.mark.parametrize("where", ["Avalon", "The Forest of Arden"])
def test_one_tap_puts_a_scenes_company_where_it_is(sitting, where):
    game, corwin, eric, flora = court(sitting)
    move(game, flora, "Avalon")
    game.gm(OpenScene(title="The duel", place=where, who=(corwin, eric)))
    blow = Attempt(aim="harm someone", target=corwin)
    assert any(where in warning for warning in game.act(eric, blow).warnings)
    gm = Visitor(game, game.seat())
    (form,) = placing_forms(gm)
    gm.post(f"/do/{form.action.rpartition('/')[2]}", form.untouched)
    assert {place_of(game.truth, who).name for who in (corwin, eric)} == {where}
    assert not placing_forms(gm)
    assert not game.act(eric, blow).warnings


@pytest.mark.parametrize("where", ["", "The library", "The hills of Avalon", "Lorraine"])
def test_a_room_a_part_of_the_place_or_its_false_name_moves_nobody(sitting, where):
    game, corwin, *_ = court(sitting)
    move(game, corwin, "Avalon")
    there = whereabouts(game.truth, corwin)
    game.gm(MoveCharacters(who=(corwin,), where=there, taken_for="Lorraine"))
    game.gm(OpenScene(title="Waking", place=where, who=(corwin,)))
    assert not scenes_elsewhere(game.view())


def test_the_plainest_answer_defends_as_well_as_silence(sitting):
    game, corwin, eric, _ = court(sitting)
    game.gm(AskDefence(who=corwin))
    game.act(corwin, Defend(**offered(game, "defend", corwin)[0].suggested))
    ruling = game.act(eric, Attempt(aim="harm someone", target=corwin, spend=2))
    assert call(ruling, "rival/using") == "Swordplay"
    assert left(game, corwin, "Aspect") == 10


def test_one_who_is_attacked_in_words_alone_can_be_asked_for_a_defence(sitting):
    game, corwin, eric, _ = court(sitting)
    game.send(corwin, Attempt(words="I greet Flora"))
    game.send(eric, Attempt(words="I stab Corwin"))
    assert in_the_fight(game.view()) == [corwin]


@pytest.mark.parametrize("alias", ["Flora", "Masked Man"])
def test_a_blow_at_a_mask_falls_on_its_wearer(sitting, alias):
    game, corwin, eric, _ = court(sitting)
    bring_in(game, eric, (corwin,), alias=alias)
    game.act(corwin, Attempt(words=f"I stab {alias}", using="Swordplay"))
    assert marked(game, eric) == {"fatal": 1}
    assert "Eric" not in " ".join(game.story(corwin))


def test_the_gm_is_warned_when_the_chosen_target_has_an_impostor(sitting):
    game, corwin, eric, flora = court(sitting)
    blow = Attempt(aim="harm someone", target=flora)
    assert not game.act(corwin, blow).warnings
    bring_in(game, eric, (corwin,), alias="Flora")
    (warning,) = game.act(corwin, blow).warnings
    assert "Eric" in warning


@pytest.mark.parametrize("how", [{"alias": "Masked Man"}, {"unseen": True}])
def test_neither_help_nor_a_watch_names_one_in_disguise(sitting, how):
    game, corwin, eric, _ = court(sitting)
    bring_in(game, eric, (corwin,), **how)
    game.gm(SetEffect(name="Spies", kind="watch", owner=corwin, subject=eric))
    offer = game.act(eric, OfferHelp(leader=corwin)).tellings.get(corwin, "")
    report = game.act(eric, Attempt(words="I pick the lock")).tellings[corwin]
    assert "Eric" not in offer + report
    assert ("Masked Man" in offer) == ("Masked Man" in report) == ("alias" in how)
