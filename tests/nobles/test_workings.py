"""Spells, Trumps and conjured things, from project to hanging to release or ruin."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.attempts import Attempt, Judge, ReleaseSpell
from kolvir.books.nobles.play.consequences import FAILURE, SUCCESS
from kolvir.books.nobles.play.deed import AS_NEEDED, GmNumbers
from kolvir.books.nobles.play.fights import EndScene
from kolvir.books.nobles.play.projects import StartProject, WorkOnProject
from kolvir.books.nobles.play.surroundings import DropEffect, SetEffect
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.settings import Settings
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.rulings import Change, Ruling
from kolvir.core.time import CLOCKS, DAY, MONTH, WEEK
from kolvir.core.views import TRUTH
from tests.nobles.nobility import (
    call,
    finish,
    gifts,
    harm,
    in_shadow,
    left,
    let_pass,
    marked,
    move,
    noble,
    only,
    printed,
    project,
    standing,
    told,
)

SOURCE = Ground(power_source=True)
STORE = {"Storing spells": "Sorcery 6, voluntary, limitless, adaptable"}
VICTIM = noble("Victim", aspect=1, **{"feat points": "Fortune 0"})


def make(game, who, name, attribute, **more):
    game.gm(StartProject(who=who, name=name, attribute=attribute, **more))
    return finish(game, name)


@pytest.mark.parametrize("way", ["Sorcery", "Conjuration", "Trump", "Glamour", "Dreams"])
@pytest.mark.parametrize("level", [4, 5])
def test_a_way_deals_no_instant_wound(sitting, way, level):
    game, wizard, victim = in_shadow(sitting, noble("W", ways=f"{way} {level}"), VICTIM)
    for _ in range(2):
        assert victim not in game.act(wizard, harm(victim, way)).tellings
    assert (
        victim
        not in game.gm(Judge(who=wizard, aim="harm someone", using=way, target=victim)).tellings
    )
    assert marked(game, victim) == {}
    assert len(game.truth.all(shelves.PROJECTS)) == 3
    assert not game.truth.all(shelves.FIGHTS)


@pytest.mark.parametrize(("spend", "wounds"), [(0, {}), (4, {"fatal": 1})])
def test_a_working_that_the_gm_lets_off_its_time_strikes_with_the_levels_left(
    sitting, spend, wounds
):
    game, wizard, victim = in_shadow(sitting, noble("W", ways="Sorcery 4"), VICTIM)
    game.act(wizard, harm(victim, "Sorcery", spend=spend), {"slow": "no"})
    assert marked(game, victim) == wounds


def test_a_spell_goes_from_project_to_hanging_to_release(sitting):
    sheet = noble("Merlin", pillars="Logrus 4", ways="Sorcery 4")
    game, merlin, victim = in_shadow(sitting, sheet, VICTIM, ground=SOURCE)
    game.act(merlin, harm(victim, "Sorcery", words="Fire", spend=4))
    assert left(game, merlin, "Sorcery") == 1
    finish(game)
    _, spell = only(game, "spell")
    # Four levels over Minor Sorcery, at a week each by a Power Source.
    assert (spell.owner, spell.gift.level, spell.making) == (merlin, 4, 4 * WEEK)
    assert (left(game, merlin, "Sorcery"), gifts(game, merlin)) == (1, {})

    game.act(merlin, Attempt(words="I hang Fire", using="Logrus", effort=AS_NEEDED))
    key, hung = only(game, "hung spell")
    assert (hung.gift, left(game, merlin, "Logrus"), len(standing(game))) == (spell.gift, 4, 1)
    game.act(victim, harm(merlin, "Aspect"))
    game.act(merlin, ReleaseSpell(spell=key, words="I blast Victim"))
    assert marked(game, victim) == {"fatal": 1}
    assert not standing(game)
    with pytest.raises(Refused):
        game.act(merlin, ReleaseSpell(spell=key))


def test_the_flower_spell_works_at_its_own_level_and_meets_fortune(sitting):
    mask = noble("Mask", fortune=2, **{"feat points": "Fortune 0"})
    game, wizard, mask = in_shadow(sitting, noble("W", ways="Sorcery 5", gifts=STORE), mask)
    results = []
    for spend in (0, 2):
        make(game, wizard, f"Flowers {spend}", "Sorcery", cost=1)
        key, _ = only(game, "hung spell")
        cast = ReleaseSpell(spell=key, aim="harm someone", target=mask, spend=spend)
        ruling = game.act(wizard, cast)
        results.append(SUCCESS in ruling.tellings[wizard])
    assert (results, call(ruling, "wound")) == ([False, True], "light")


def test_a_spell_that_is_not_hung_is_no_use_in_a_fight_and_does_not_keep(sitting):
    game, wizard, victim = in_shadow(sitting, noble("W", aspect=2, ways="Sorcery 4"), VICTIM)
    make(game, wizard, "Fire", "Sorcery", cost=4, spend=4)
    key, _ = only(game, "spell")
    game.act(victim, harm(wizard, "Aspect"))
    game.act(wizard, ReleaseSpell(spell=key, aim="harm someone", target=victim))
    assert (marked(game, victim), list(standing(game))) == ({}, [key])
    let_pass(game, wizard, 1, "weeks")
    assert not standing(game)


def test_a_spell_cannot_be_drawn_from_the_sign_in_amber(sitting):
    game, merlin = in_shadow(sitting, printed("merlin"), ground=SOURCE)
    make(game, merlin, "Flowers", "Sorcery")
    game.act(merlin, Attempt(words="I hang it", using="Logrus", effort=AS_NEEDED))
    key, _ = only(game, "hung spell")
    move(game, merlin, "The great hall", realm="Amber")
    assert call(game.act(merlin, ReleaseSpell(spell=key)), "works") == "no"
    move(game, merlin, "Elsewhere")
    assert call(game.act(merlin, ReleaseSpell(spell=key)), "works") == "yes"


def test_a_gift_that_stores_one_spell_holds_one_and_casts_none(sitting):
    game, julia, victim = in_shadow(sitting, printed("julia"), VICTIM)
    hang = Attempt(words="I store a spell", using="Storing spells")
    outcomes = [call(game.act(julia, hang), "outcome") for _ in range(3)]
    assert (outcomes, len(standing(game))) == (["both", "neither", "neither"], 1)
    first, _ = only(game, "hung spell")
    game.act(julia, hang, {"replace": "yes"})
    assert only(game, "hung spell")[0] != first
    game.act(julia, harm(victim, "Storing spells"))
    assert marked(game, victim) == {}
    let_pass(game, julia, 1, "years")
    assert len(standing(game)) == 1


def test_a_second_finished_spell_does_not_fit_a_full_store(sitting):
    game, wizard = in_shadow(sitting, noble(ways="Sorcery 5", gifts=STORE))
    make(game, wizard, "One", "Sorcery")
    make(game, wizard, "Two", "Sorcery", cost=0)
    assert {e.name: e.kind for e in standing(game).values()} == {
        "One": "hung spell",
        "Two": "spell",
    }


def test_a_conjured_sword_is_on_the_sheet_until_it_is_let_go(sitting):
    sheet = noble("Corwin", ways="Conjuration 4", budget=12)
    game, corwin, victim = in_shadow(sitting, sheet, VICTIM)
    make(game, corwin, "A sword", "Conjuration", terms="Aspect 5, voluntary, local, limited")
    # 5 − 1 − 1 − 2 is one point, and so a month of work.
    assert game.truth.one(CLOCKS, corwin).lived == MONTH
    assert gifts(game, corwin)["A sword"] == gifts(game, corwin, corwin)["A sword"]
    assert BOOK.check(game.truth.need(SHEETS, corwin), Settings()).legal
    game.act(corwin, harm(victim, "A sword"))
    assert marked(game, victim) == {"fatal": 1}
    game.act(corwin, DropEffect(effect=only(game, "conjuration")[0]))
    assert game.truth.need(SHEETS, corwin) == game.view(corwin).facts.need(SHEETS, corwin) == sheet


def test_what_is_found_goes_on_the_sheet_under_a_name_of_its_own(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    make(game, corwin, "Survival", "Pattern", cost=4)
    assert gifts(game, corwin)["Survival (2)"].cost == 4
    with pytest.raises(Refused, match="Did you mean"):
        game.gm(StartProject(who=corwin, name="A horse", terms="Aspect 3, voluntery"))


@pytest.mark.parametrize(("begun", "worked", "days"), [(False, True, 7), (True, False, 30)])
def test_a_project_goes_at_the_rate_of_the_place_where_it_is_worked(sitting, begun, worked, days):
    game, brand = in_shadow(sitting, noble(ways="Trump 4"), ground=Ground(power_source=begun))
    game.gm(StartProject(who=brand, name="A Trump", attribute="Trump"))
    move(game, brand, "A studio", power_source=worked)
    let_pass(game, brand, 40, "days", "project")
    assert project(game, "A Trump")[1].minutes == days * DAY


def test_half_a_stint_in_shadow_leaves_half_of_it_for_amber(sitting):
    game, brand = in_shadow(sitting, noble(ways="Trump 4"))
    game.gm(StartProject(who=brand, name="A Trump", attribute="Trump"))
    game.gm(WorkOnProject(project=project(game)[0]), {"days": "15"})
    move(game, brand, "A studio", power_source=True)
    finish(game)
    assert game.truth.one(CLOCKS, brand).lived == 15 * DAY + WEEK / 2


@pytest.mark.parametrize("chosen", ["Bleys", "Fiona"])
def test_work_on_it_works_on_that_one(sitting, chosen):
    game, brand = in_shadow(sitting, noble(ways="Trump 5"))
    for name in ("Bleys", "Fiona"):
        game.gm(StartProject(who=brand, name=name, attribute="Trump"))
    let_pass(game, brand, 1, "days", "project")
    assert [each.key for each in finish(game, chosen).calls] == ["days"]
    assert list(gifts(game, brand)) == [chosen]


def test_starting_to_draw_a_trump_starts_a_project(sitting):
    game, brand, bleys = in_shadow(
        sitting, noble("Brand", ways="Trump 4"), noble("Bleys", fortune=5)
    )
    ruling = game.act(
        brand, Attempt(words="I start drawing a Trump of Bleys", using="Trump", spend=1)
    )
    assert SUCCESS not in ruling.tellings[brand]
    assert bleys not in ruling.tellings
    let_pass(game, brand, 3, "days", "project")
    assert not gifts(game, brand)
    let_pass(game, brand, 1, "days", "project")
    _, trump = only(game, "Trump")
    assert (trump.subject, trump.making, left(game, brand, "Trump")) == (bleys, 4 * DAY, 4)
    assert list(gifts(game, brand)) == ["A Trump of Bleys"]


@pytest.mark.parametrize("as_project", [False, True])
def test_a_sketch_lasts_its_hours_from_when_it_is_finished(sitting, as_project):
    game, brand = in_shadow(sitting, noble(ways="Trump 1"))
    if as_project:
        game.gm(
            StartProject(
                who=brand, name="Bleys", attribute="Trump", cost=0, effect="Trump 1: Trump Sketches"
            )
        )
    else:
        game.act(brand, Attempt(words="I draw a Trump sketch", using="Trump"))
    let_pass(game, brand, 7, "hours", "project")
    assert standing(game, "sketch")
    let_pass(game, brand, 1, "hours")
    assert not standing(game)


@pytest.mark.parametrize(("spend", "stands"), [(0, True), (2, True), (4, False)])
def test_disruption_must_match_a_sketchs_resistance_and_ends_it(sitting, spend, stands):
    game, brand, fiona = in_shadow(
        sitting, noble("Brand", ways="Trump 4"), noble("Fiona", ways="Trump 5")
    )
    game.act(brand, Attempt(words="I sketch", using="Trump", care="being hard to counter"))
    assert only(game, "sketch")[1].strength == 3
    ruling = game.act(fiona, Attempt(words="I disrupt Brand's sketch", using="Trump", spend=spend))
    assert told(ruling, fiona).startswith(FAILURE if stands else SUCCESS)
    assert bool(standing(game)) == bool(game.view(brand).facts.all(shelves.STANDING)) == stands


def test_anothers_trump_takes_major_disruption_and_its_gift_goes_with_it(sitting):
    artists = noble("Brand", ways="Trump 5"), noble("Fiona", ways="Trump 5")
    game, brand, fiona = in_shadow(sitting, *artists)
    make(game, brand, "Bleys", "Trump", cost=0, imposed=1)
    disrupt = Attempt(words="I disrupt it", using="Trump")
    assert call(game.act(fiona, disrupt), "difficulty") == "8"
    assert gifts(game, brand)
    game.act(fiona, disrupt.but(spend=4))
    assert not (standing(game) or gifts(game, brand) or gifts(game, brand, brand))


def test_minor_disruption_only_stills_anothers_conjuration(sitting):
    masters = noble("Corwin", ways="Conjuration 5"), noble("Mandor", ways="Conjuration 5")
    game, corwin, mandor = in_shadow(sitting, *masters)
    make(game, corwin, "Hound", "Conjuration")
    game.act(mandor, Attempt(words="I banish the hound", using="Conjuration"))
    assert told(game.act(corwin, Attempt(using="Hound")), corwin) == FAILURE
    game.gm(EndScene(who=(corwin,)))
    assert told(game.act(corwin, Attempt(using="Hound")), corwin) == SUCCESS


def test_a_glamour_lasts_until_it_is_lifted(sitting):
    game, flora, victim = in_shadow(sitting, noble("Flora", ways="Glamour 4"), VICTIM)
    game.act(flora, Attempt(words="I charm him", using="Glamour"))
    let_pass(game, (flora, victim), 10, "years")
    key, glamour = only(game, "glamour")
    assert glamour.subject == victim
    assert not game.view(victim).facts.all(shelves.STANDING)
    with pytest.raises(Refused):
        game.act(flora, DropEffect(effect=key))
    game.act(flora, Attempt(words="I lift the Glamour", using="Glamour", effort=AS_NEEDED))
    assert (standing(game), left(game, flora, "Glamour")) == ({}, 4)


@pytest.mark.parametrize(
    ("words", "kind", "sturdy"), [("I extend a tendril", "tendril", 3), ("I lay a road", "road", 5)]
)
def test_a_tendril_or_a_road_is_destroyed_by_force_that_matches_it(sitting, words, kind, sturdy):
    brutes = (noble(f"Brute {n}", creature="yes", aspect=n) for n in (sturdy - 1, sturdy))
    game, merlin, weak, strong = in_shadow(sitting, noble("Merlin", pillars="Logrus 5"), *brutes)
    game.act(merlin, Attempt(words=words, using="Logrus"))
    game.act(weak, Attempt(words=f"I cut the {kind}"))
    assert standing(game, kind)
    game.act(strong, Attempt(words=f"I cut Merlin's {kind}", aim="harm someone"))
    assert (standing(game), marked(game, merlin)) == ({}, {})


@pytest.mark.parametrize(
    ("prince", "using", "aimed", "collapses"),
    [
        ("no", "Aspect", True, False),
        ("yes", "Aspect", False, False),
        ("yes", "Aspect", True, True),
        ("no", "Pattern", False, True),
    ],
)
def test_a_grotesque_collapses_before_a_pillar_or_a_prince(
    sitting, prince, using, aimed, collapses
):
    other = noble("Other", aspect=1, prince=prince, pillars="Pattern 2")
    game, master, other = in_shadow(sitting, noble("Master", ways="Conjuration 1"), other)
    game.act(master, Attempt(words="I conjure a grotesque", using="Conjuration"))
    game.act(other, Attempt(using=using, target=master if aimed else ""))
    assert bool(standing(game, "grotesque")) != collapses


@pytest.mark.parametrize(("resistance", "holds"), [(0, False), (2, True)])
def test_a_sketch_bears_no_more_will_than_its_resistance(sitting, resistance, holds):
    game, brand, victim = in_shadow(sitting, noble("Brand", ways="Trump 2"), VICTIM)
    game.gm(
        SetEffect(name="Likeness", kind="sketch", strength=resistance, owner=brand, subject=victim)
    )
    ruling = game.act(
        brand, Attempt(words="I force contact with Victim through my sketch", using="Trump")
    )
    assert (call(ruling, "outcome") == "both", len(standing(game))) == (holds, int(holds))


def test_a_sketch_is_no_use_before_it_is_finished(sitting):
    game, brand, victim = in_shadow(sitting, noble("Brand", ways="Trump 1"), VICTIM)
    game.act(brand, Attempt(words="I sketch Victim", using="Trump"))
    look = Attempt(
        words="I look through my sketch", aim="spy or search", using="Trump", target=victim
    )
    assert call(game.act(brand, look), "outcome") == "neither"
    let_pass(game, brand, 4, "hours")
    assert call(game.act(brand, look), "outcome") == "both"


@pytest.mark.parametrize(("pillars", "able"), [("Logrus 1", False), ("Pattern 1", True)])
def test_a_scrying_deck_needs_the_pattern(sitting, pillars, able):
    game, artist = in_shadow(sitting, noble(prince="no", pillars=pillars, ways="Trump 8"))
    assert (
        told(game.act(artist, Attempt(words="I scry", using="Trump")), artist) == SUCCESS
    ) == able
    deck = StartProject(
        who=artist, name="A scrying deck", attribute="Trump", effect="Trump 7: Major Artistry"
    )
    assert bool(game.gm(deck).warnings) != able


@pytest.mark.parametrize(("spend", "caught"), [(0, True), (4, False)])
def test_the_logrus_misused_in_order_is_caught(sitting, spend, caught):
    game, merlin = in_shadow(sitting, noble(pillars="Logrus 4"))
    game.act(merlin, Attempt(words="I shield my mind", using="Logrus"))
    move(game, merlin, "Earth", realm="a Shadow of Order")
    ruling = game.act(merlin, Attempt(words="I grab it", using="Logrus", spend=spend))
    assert bool(ruling.warnings) == (not standing(game, "protection")) == caught


@pytest.mark.parametrize(("realm", "wounds"), [("Chaos", {"fatal": 1}), ("Amber", {})])
def test_the_pattern_misused_in_chaos_runs_wild(sitting, realm, wounds):
    game, who = in_shadow(sitting, noble(pillars="Pattern 4"), ground=Ground(realm=realm))
    game.gm(Judge(who=who, terms=GmNumbers(effect="Pattern 2: Minor Travel")))
    assert marked(game, who) == wounds


def test_a_project_and_a_spell_stored_without_the_new_fields_play_on(sitting):
    game, brand, victim = in_shadow(sitting, noble("Brand", ways="Trump 4"), VICTIM)
    game.gm(StartProject(who=brand, name="Old work", attribute="Trump"))
    game.gm(SetEffect(name="Old spell", kind="hung spell", strength=4, owner=brand))
    key, _ = project(game)
    old = shelves.Project(
        name="Old work",
        owner=brand,
        attribute="Trump",
        difficulty=4,
        cost=1,
        spend=1,
        base=WEEK,
        power_source=True,
        worked=3 * DAY,
        minutes=3 * DAY,
    )
    plant(game, shelves.PROJECTS, old, key)
    finish(game)
    assert (game.truth.one(CLOCKS, brand).lived, list(gifts(game, brand))) == (
        4 * DAY,
        ["Old work"],
    )
    game.act(brand, ReleaseSpell(spell=only(game, "hung spell")[0], words="I blast him"))
    assert marked(game, victim) == {"fatal": 1}


def plant(game, shelf, value, key):
    before, after = game.truth.stored(shelf.name, key), value.model_dump_json(exclude_defaults=True)
    change = Change(holder=TRUTH, shelf=shelf.name, key=key, before=before, after=after)
    with game.table._transaction() as tx:
        intent = tx.intent(EndScene(who=(value.owner,)), "planted", "", True)
        tx.rule(intent, Ruling(headline="As an earlier version stored it", changes=(change,)))
