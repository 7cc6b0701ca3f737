"""The text's scenes, and the rules of action, played at a table."""

import re

import pytest
from pydantic import ValidationError

from kolvir.base.errors import Refused
from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.attempts import Attempt, Judge
from kolvir.books.nobles.play.character import whereabouts
from kolvir.books.nobles.play.consequences import FAILURE, SUCCESS, TRAPPED
from kolvir.books.nobles.play.cooperation import OfferHelp
from kolvir.books.nobles.play.dangers import Imperil
from kolvir.books.nobles.play.deed import AS_NEEDED, GmNumbers
from kolvir.books.nobles.play.fights import EndFight
from kolvir.books.nobles.play.gm_commands import AdjustPoints, DealWound, Heal, LowerFortune
from kolvir.books.nobles.play.ordeals import CrossLogrus, WalkPattern
from kolvir.books.nobles.play.surroundings import SetEffect, SetScene
from kolvir.books.nobles.rules.actions import OUTCOMES
from kolvir.books.nobles.rules.realms import Ground
from kolvir.core.time import WHEREABOUTS, YEAR, place_of
from tests.nobles.nobility import (
    call,
    contest_went,
    in_shadow,
    left,
    marked,
    names_all,
    noble,
    printed,
    told,
)

SPYING = {"Spying": "Trump 6, penetration 1, voluntary, limitless, trick"}


def strengths(game):
    return {e.kind: e.strength for e in game.truth.all(shelves.STANDING).values()}


def test_merlin_at_the_olympics_tops_up_to_beat_luke(sitting):
    game, merlin, luke = in_shadow(sitting, printed("merlin"), noble("Luke", aspect=1))
    run = game.act(merlin, Attempt(words="I run at Olympic level", effort=AS_NEEDED, lasting=True))
    assert told(run, merlin).startswith(SUCCESS)
    assert left(game, merlin, "Aspect") == 4

    race = Attempt(aim="outdo someone", target=luke, lasting=True)
    assert contest_went(game.act(merlin, race, {"rival/spend": "1"}), luke) == "even"
    assert game.act(merlin, race.but(spend=2)).tellings[merlin].startswith(SUCCESS)
    assert (left(game, merlin, "Aspect"), left(game, luke, "Aspect")) == (3, 4)

    game.gm(EndFight())
    assert "even" in game.act(merlin, race).tellings[merlin]


def test_julia_learns_magic_for_two_points(sitting):
    game, julia = in_shadow(sitting, printed("julia"))
    ruling = game.act(julia, Attempt(effort=AS_NEEDED), {"difficulty": "2"})
    assert ruling.tellings[julia].startswith(SUCCESS)
    assert left(game, julia, "Aspect") == 3


def test_jasras_ambush(sitting):
    game, jasra, merlin = in_shadow(sitting, noble("Jasra", aspect=1), printed("merlin"))
    ambush = Attempt(aim="harm someone", target=merlin, effort="as hard as I can")
    ruling = game.act(jasra, ambush, {"crossed": "no"})
    assert (call(ruling, "spend"), call(ruling, "outcome")) == ("4", "resistance")
    assert (ruling.tellings.keys(), ruling.tellings[jasra]) == ({jasra, merlin}, FAILURE)
    assert "no harm" in ruling.tellings[merlin]
    assert not re.search(r"Jasra|Fortune|\d", ruling.tellings[merlin])
    assert marked(game, merlin) == {}
    assert (left(game, jasra, "Aspect"), left(game, merlin, "Fortune")) == (5, 8)


@pytest.mark.parametrize(("realm", "wounds"), [("Shadow", {}), ("Chaos", {"fatal": 1})])
def test_fortune_is_spent_on_a_blow_except_where_it_fails(sitting, realm, wounds):
    sheets = noble("Borel", aspect=2), noble("Random", aspect=1, fortune=2)
    game, borel, random = in_shadow(sitting, *sheets, ground=Ground(realm=realm))
    game.act(borel, Attempt(aim="harm someone", target=random, spend=4))
    assert marked(game, random) == wounds
    # Six levels less Fortune 2 leave 4, and it takes 3 more (so a spend of 4) to leave only 1.
    assert left(game, random, "Fortune") == (1 if realm == "Shadow" else 5)
    assert "Fortune" not in " ".join(game.story(random))


def test_caine_spies_on_fiona_and_is_not_told_why_he_fails(sitting):
    caine_sheet = noble("Caine", ways="Trump 1", gifts=SPYING)
    game, caine, fiona = in_shadow(sitting, caine_sheet, noble("Fiona", aspect=1))
    game.act(fiona, Attempt(words="I hide to read", aim="hide", effort="as hard as I can"))
    assert strengths(game) == {"hiding": 5}
    assert [e.strength for e in game.view(fiona).facts.all(shelves.STANDING).values()] == [0]

    spy = Attempt(aim="spy or search", using="Spying", target=fiona)
    hidden = game.act(caine, spy)
    too_hard = game.act(caine, spy.but(target=""), {"difficulty": "9"})
    assert hidden.tellings == too_hard.tellings == {caine: FAILURE}
    assert game.act(caine, spy.but(spend=1)).tellings[caine].startswith(FAILURE)
    assert game.act(caine, spy.but(spend=4)).tellings[caine].startswith(SUCCESS)
    assert not game.view(caine).facts.all(shelves.STANDING)
    for shelf in (shelves.SPENT, shelves.FATE, shelves.GROUNDS):
        assert not game.view(caine).facts.all(shelf)
    assert not any(letter.isdigit() for letter in " ".join(game.story(caine)))


def test_corwin_on_the_battlefield(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    game.gm(Imperil(who=corwin, level=6))
    assert (left(game, corwin, "Fortune"), marked(game, corwin)) == (1, {})


def test_lowered_fortune_no_longer_saves_him(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    assert not game.gm(LowerFortune(levels=3, feat_points=5)).tellings
    game.gm(Imperil(who=corwin, level=6))
    assert marked(game, corwin) == {"fatal": 1}


def test_the_messenger_bird(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    terms = GmNumbers(
        effect="Conjuration 4: Minor Conjuration", also="Pattern 3: Minor Research/Alteration"
    )
    ruling = game.gm(Judge(who=corwin, spend=2, terms=terms))
    assert ruling.tellings[corwin].startswith(FAILURE)
    assert any(names_all(line, "4", OUTCOMES["both"]) for line in ruling.otherwise)
    assert left(game, corwin, "Conjuration") == 3


@pytest.mark.parametrize(("pattern_spend", "resistance"), [(1, 3), (4, 4)])
def test_corwins_army_and_erics_spies(sitting, pattern_spend, resistance):
    game, corwin, eric = in_shadow(sitting, printed("corwin"), noble("Eric", aspect=2))
    game.gm(SetEffect(name="Agents", kind="watch", strength=4, owner=eric))
    march = Attempt(aim="hide", effort="hard", second="Pattern", second_spend=pattern_spend)
    ruling = game.act(corwin, march, {"difficulty": "1"})
    assert strengths(game)["hiding"] == resistance
    assert (left(game, corwin, "Aspect"), left(game, corwin, "Pattern")) == (8, 6 - pattern_spend)
    assert "Corwin" in ruling.tellings[eric] and not re.search(r"\d", ruling.tellings[eric])
    assert "Eric" not in ruling.tellings[corwin]


def test_the_jewel_works_in_amber_for_two_points_a_use(sitting):
    game = sitting("nobles")
    jewel = {"Jewel": "Pattern 6, penetration 11, hard, limited"}
    eric = game.add(noble("Eric", pillars="Pattern 5", gifts=jewel))
    storm = Attempt(using="Jewel")
    results = [game.act(eric, storm).tellings[eric].startswith(SUCCESS) for _ in range(3)]
    assert (results, left(game, eric, "Pattern")) == ([True, True, False], 1)
    assert told(game.act(eric, Attempt(words="I go", using="Pattern")), eric) == FAILURE


def test_corwin_is_hidden_from_agents_who_are_too_few(sitting):
    game, corwin, eric = in_shadow(sitting, printed("corwin"), noble("Eric", aspect=2))
    game.act(eric, Attempt(aim="keep watch"))
    assert strengths(game) == {"watch": 2}
    ruling = game.act(corwin, Attempt(aim="hide", effort="hard"), {"difficulty": "1"})
    assert eric not in ruling.tellings


def test_a_player_who_lacks_the_points_just_fails_and_they_stay_spent(sitting):
    game, who = in_shadow(sitting, noble(pillars="Pattern 1", **{"feat points": "Pattern 3"}))
    ruling = game.act(who, Attempt(using="Pattern", spend=4), {"difficulty": "5"})
    assert ruling.tellings[who].startswith(FAILURE)
    assert left(game, who, "Pattern") == 1


def test_a_spend_of_three_and_an_impossible_split_change_nothing(sitting):
    with pytest.raises(ValidationError, match=r"0, 1, 2, 4 or 8.*2 or 4"):
        Attempt(spend=3)
    game, corwin = in_shadow(sitting, printed("corwin"))
    with pytest.raises(Refused, match=r"3 levels.*4"):
        game.act(corwin, Attempt(spend=1, penetration=2, speed=2))
    assert left(game, corwin, "Aspect") == 10


def test_spending_eight_is_a_fatal_wound(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    game.act(corwin, Attempt(effort="past all limits"))
    assert (marked(game, corwin), left(game, corwin, "Aspect")) == ({"fatal": 1}, 2)


def test_a_death_waits_for_the_gm(sitting):
    game, julia = in_shadow(sitting, printed("julia"))
    game.gm(DealWound(who=julia, wound="fatal"))
    game.gm(DealWound(who=julia, wound="fatal"), {f"dies/{julia}": "no"})
    assert not game.truth.one(shelves.HEALTH, julia).dead
    game.gm(DealWound(who=julia, wound="fatal"))
    with pytest.raises(Refused):
        game.act(julia, Attempt())
    game.gm(Heal(who=julia, what="everything, even death"))
    assert game.truth.one(shelves.HEALTH, julia) == shelves.Health()


def test_a_trap_springs_on_someone_who_only_climbs(sitting):
    game, bleys, brand = in_shadow(sitting, noble("Bleys", aspect=1), noble("Brand", aspect=2))
    game.act(brand, Attempt(aim="set a trap"))
    (trap,) = game.truth.all(shelves.STANDING).values()
    assert (trap.strength, trap.place) == (2, whereabouts(game.truth, brand))
    still_set = {f"spent/{key}": "no" for key in game.truth.all(shelves.STANDING)}
    assert TRAPPED in told(game.act(bleys, Attempt(words="I climb"), still_set), bleys)
    assert told(game.act(bleys, Attempt(words="I climb", spend=2)), bleys).startswith(SUCCESS)


def test_a_saboteur_looks_just_like_a_helper(sitting):
    stories = {}
    for false in (False, True):
        game, leader, friend = in_shadow(sitting, noble("A", aspect=2), noble("B", aspect=1))
        offer = game.act(friend, OfferHelp(leader=leader, sabotage=false))
        ruling = game.act(leader, Attempt(), {"difficulty": "2" if false else "3"})
        assert not game.view(leader).facts.all(shelves.OFFERS)
        stories[false] = (
            offer.tellings[leader],
            ruling.tellings[leader],
            left(game, friend, "Aspect"),
        )
    promise = stories[False][0]
    assert "help" in promise
    assert stories == {False: (promise, SUCCESS, 4), True: (promise, FAILURE, 1)}


def test_nine_hands_bring_a_mishap(sitting):
    game, who = in_shadow(sitting, noble(aspect=1))
    ruling = game.gm(Judge(who=who, terms=GmNumbers(difficulty=9, crowd=8)))
    assert ruling.tellings[who] == SUCCESS
    assert any("goes wrong" in cue for cue in ruling.cues)


def test_major_protection_wounds_the_loser(sitting):
    sheets = noble("Fiona", pillars="Pattern 5"), noble("Rinaldo", ways="Trump 4")
    game, fiona, rinaldo = in_shadow(sitting, *sheets)
    game.act(fiona, Attempt(using="Pattern", spend=2), {"find": "major prot"})
    assert strengths(game) == {"protection": 7}
    game.act(rinaldo, Attempt(using="Trump", aim="work on a mind", target=fiona))
    assert marked(game, rinaldo) == {"fatal": 1}


@pytest.mark.parametrize(("level", "warned"), [(4, True), (5, False)])
def test_primal_chaos_needs_nine_in_level_and_points(sitting, level, warned):
    game, who = in_shadow(sitting, noble(pillars=f"Logrus {level}", **{"feat points": "Logrus 4"}))
    ruling = game.gm(Judge(who=who, spend=2, terms=GmNumbers(effect="Logrus 6: Minor Chaos")))
    assert any("catastrophe" in warning for warning in ruling.warnings) == warned


@pytest.mark.parametrize("using", ["Broken Pattern", "Sorcery"])
def test_each_use_of_a_broken_pattern_is_a_danger(sitting, using):
    game, julia = in_shadow(sitting, printed("julia").but(fortune=0), ground=Ground(realm="Amber"))
    game.act(julia, Attempt(using=using))
    assert left(game, julia, "Aspect") == 4


@pytest.mark.parametrize(
    ("level", "aspect_spent", "after", "dead"),
    [(3, 0, (5, 2), False), (3, 3, (4, 0), True), (4, 5, (2, 0), False)],
)
def test_walking_the_pattern_three_points_short(sitting, level, aspect_spent, after, dead):
    game, who = in_shadow(sitting, noble(pillars=f"Pattern {level}"))
    game.gm(AdjustPoints(who=who, attribute="Pattern", change=-3))
    game.gm(AdjustPoints(who=who, attribute="Aspect", change=-aspect_spent))
    game.act(who, WalkPattern())
    assert (left(game, who, "Pattern"), left(game, who, "Aspect")) == after
    assert game.truth.one(shelves.HEALTH, who).dead == dead


@pytest.mark.parametrize(("points", "dead"), [(1, False), (0, True)])
def test_a_first_walk_needs_a_pattern_point(sitting, points, dead):
    game, who = in_shadow(sitting, noble(**{"feat points": f"Pattern {points}"}))
    game.act(who, WalkPattern())
    assert game.truth.one(shelves.HEALTH, who).dead == dead


def test_each_point_halves_the_years_after_the_logrus(sitting):
    sheet = noble(gifts="Shape-shifting: Aspect 6", **{"feat points": "Logrus 5"})
    game, who = in_shadow(sitting, sheet)
    assert not game.act(who, CrossLogrus(spend=2)).warnings
    assert game.truth.one(shelves.FATE, who).madness == 10 * YEAR / 4
    assert "twice" in game.act(who, CrossLogrus()).warnings[0]


@pytest.mark.parametrize(("spend", "result"), [(2, FAILURE), (4, SUCCESS)])
def test_a_defenders_aspect_past_its_cap_is_a_resistance(sitting, spend, result):
    # Aspect 1 + 4 defends at 3 with a Resistance of 2. Beating that takes 4 + 2 levels.
    game, eric, luke = in_shadow(sitting, noble("Eric", aspect=2), noble("Luke", aspect=1))
    blow = Attempt(aim="harm someone", target=luke, spend=spend)
    ruling = game.act(eric, blow, {"rival/spend": "4", "fortune": "0"})
    assert ruling.tellings[eric].startswith(result)


@pytest.mark.parametrize(
    ("words", "level", "ends_in"),
    [
        ("I shift Shadow until I reach Avalon", 2, "Avalon"),
        ("I shift Shadow until I reach Avalon", 1, "A Shadow"),
        ("I ride home to Amber", 2, "Amber"),
        ("I shift Shadow at random", 2, "A Shadow"),
    ],
)
def test_a_walk_through_shadow_ends_where_the_words_say(sitting, words, level, ends_in):
    game, random = in_shadow(sitting, noble("Random", pillars=f"Pattern {level}"))
    game.gm(SetScene(name="Avalon"))
    game.act(random, Attempt(words=words, using="Pattern"))
    assert place_of(game.truth, random).name == ends_in
    assert game.view(random).facts.one(WHEREABOUTS).place == ends_in
