"""The defender's part, Fortune's, and what the place brings to an action."""

import pytest

from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.attempts import Attempt, Judge
from kolvir.books.nobles.play.character import awaiting_a_place
from kolvir.books.nobles.play.consequences import FAILURE, SUCCESS
from kolvir.books.nobles.play.cooperation import OfferHelp
from kolvir.books.nobles.play.dangers import Imperil
from kolvir.books.nobles.play.fights import AskDefence, Defend, EndFight
from kolvir.books.nobles.play.gm_commands import DealWound
from kolvir.books.nobles.play.surroundings import SetScene
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.screens.home import in_the_fight
from tests.nobles.nobility import (
    call,
    contest_went,
    in_shadow,
    left,
    marked,
    names_all,
    noble,
    offered,
    printed,
    told,
)

AMBER = Ground(realm="Amber")


def duellists(sitting):
    return in_shadow(sitting, noble("Eric", aspect=2), noble("Luke", aspect=1), ground=AMBER)


def test_a_waiting_draft_takes_in_the_defenders_answer(sitting):
    game, eric, luke = duellists(sitting)
    key = game.send(eric, Attempt(aim="harm someone", target=luke, effort="a little"))
    assert in_the_fight(game.view()) == [luke]
    assert not game.view(luke).facts.all(shelves.GUARDS)

    asked = game.gm(AskDefence(who=luke))
    assert list(asked.tellings) == [luke]
    assert "Eric" not in asked.tellings[luke]
    assert "Luke" in game.table.drafts()[key].ruling.warnings[0]

    assert list(game.act(luke, Defend(effort="hard")).tellings) == [luke]
    assert left(game, luke, "Aspect") == 5
    # Aspect 2 + 1 against Aspect 1 + 2.
    ruling = game.accept(key)
    assert (ruling.warnings, marked(game, luke), left(game, luke, "Aspect")) == ((), {}, 3)
    assert "even" in ruling.headline.lower()
    assert ruling.tellings[eric].startswith(FAILURE)
    assert not game.view(eric).facts.all(shelves.GUARDS)


def test_a_defence_is_the_least_that_holds_and_lasts_the_fight(sitting):
    game, eric, luke = duellists(sitting)
    game.act(luke, Defend())
    blow, after = Attempt(aim="harm someone", target=luke), []
    for spend in (0, 0, 1):
        assert game.act(eric, blow.but(spend=spend)).tellings[eric].startswith(FAILURE)
        after.append(left(game, luke, "Aspect"))
    assert after == [4, 4, 3]
    game.gm(EndFight())
    assert game.act(eric, blow).tellings[eric] == SUCCESS


def test_the_gm_is_offered_the_next_blow_for_both_sides(sitting):
    game, eric, luke = duellists(sitting)
    game.gm(Judge(who=eric, aim="harm someone", target=luke))
    blows = {one.about: one.settled["target"] for one in offered(game, "judge") if one.about}
    assert blows == {eric: luke, luke: eric}
    assert not game.view(luke).facts.all(shelves.FIGHTS)
    assert not game.gm(EndFight()).tellings
    assert not in_the_fight(game.view())


@pytest.mark.parametrize(("victim", "met_with"), [("corwin", "Swordplay"), ("merlin", "Aspect")])
def test_swordplay_is_always_ready_but_not_every_permanent_gift_parries(sitting, victim, met_with):
    game, eric, who = in_shadow(sitting, noble("Eric", aspect=2), printed(victim), ground=AMBER)
    ruling = game.act(eric, Attempt(aim="harm someone", target=who, spend=2))
    assert (call(ruling, "rival/using"), call(ruling, "rival/spend")) == (met_with, "0")


def test_the_gms_corwin_strikes_with_his_sword_and_she_can_break_a_tie(sitting):
    game, corwin, eric = in_shadow(
        sitting, printed("corwin"), noble("Eric", aspect=2), ground=AMBER
    )
    game.gm(Judge(who=corwin, aim="harm someone", target=eric))
    assert marked(game, eric) == {"fatal": 1}
    chess = Judge(who=corwin, aim="outdo someone", target=eric)
    assert contest_went(game.gm(chess), eric) == "even"
    assert contest_went(game.gm(chess, {"outcome": "resistance"}), eric) == "won"


def test_fortune_softens_a_blow_that_it_cannot_turn(sitting):
    beast = noble("Beast", creature="yes", aspect=9)
    game, beast, who = in_shadow(sitting, beast, noble("Random", fortune=2))
    game.act(beast, Attempt(aim="harm someone", target=who))
    # 9 less Fortune 2 + 4 leaves 3: a Heavy Wound, which is a scratch while a Fatal box is free.
    assert (left(game, who, "Fortune"), marked(game, who)) == (1, {})


def test_fortune_softens_a_danger_that_it_cannot_turn(sitting):
    game, who = in_shadow(sitting, noble(fortune=2))
    game.gm(Imperil(who=who, level=7))
    assert (left(game, who, "Fortune"), marked(game, who)) == (3, {})


def test_survival_can_meet_a_danger_where_fortune_fails(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"), ground=AMBER)
    game.gm(Imperil(who=corwin, level=6), {f"danger/{corwin}/with": "Survival"})
    assert marked(game, corwin) == {}


def test_a_gift_of_fortune_protects(sitting):
    charmed = noble("Dara", fortune=1, gifts="Charm: Fortune 6, permanent, self-bounded, limited")
    game, eric, dara = in_shadow(sitting, noble("Eric", aspect=2), charmed)
    ruling = game.act(eric, Attempt(aim="harm someone", target=dara, spend=4))
    assert ruling.tellings[eric].startswith(FAILURE)
    assert left(game, dara, "Fortune") == 5


@pytest.mark.parametrize(
    ("words", "using", "resistance", "result"),
    [
        ("I fire my pistol", "Aspect", "Resistance 9", FAILURE),
        ("We open fire", "Gunpowder", "Resistance 9", SUCCESS),
        ("We are marching on Amber", "Aspect", "Resistance 2", FAILURE),
        ("We march on Amber with rifles", "Gunpowder", "Resistance 11", FAILURE),
        ("I play cards", "Aspect", "no Resistance", SUCCESS),
    ],
)
def test_amber_resists_technology_and_armies(sitting, words, using, resistance, result):
    game, corwin = in_shadow(sitting, printed("corwin"), ground=AMBER)
    ruling = game.act(corwin, Attempt(words=words, using=using), {"difficulty": "1"})
    assert any("Difficulty 1" in line and resistance in line for line in ruling.reasons)
    assert told(ruling, corwin) == result


def test_the_gm_is_warned_when_amber_counts_only_by_default(sitting):
    game = sitting("nobles")
    corwin, eric = game.add(printed("corwin")), game.add(noble("Eric"))
    assert not game.act(corwin, Attempt()).warnings
    assert names_all(game.act(corwin, Attempt(using="Pattern")).warnings[0], "Corwin", "Amber")
    game.gm(SetScene(name="Avalon", who=(corwin,)))
    assert awaiting_a_place(game.view()) == [eric]
    unsaid, apart = game.act(corwin, Attempt(aim="harm someone", target=eric)).warnings
    assert names_all(unsaid, "Eric", "Amber") and "Corwin" not in unsaid
    assert names_all(apart, "Corwin", "Avalon", "Eric", "Amber")


def test_feat_points_alone_do_not_make_an_initiate(sitting):
    game, who = in_shadow(sitting, noble())
    assert "initiate" in game.act(who, Attempt(using="Pattern", spend=2)).warnings[0]


def test_helping_with_a_broken_pattern_is_a_danger_too(sitting):
    sheets = noble("Brand", pillars="Pattern 3"), printed("julia").but(fortune=0)
    game, brand, julia = in_shadow(sitting, *sheets)
    game.act(julia, OfferHelp(leader=brand, using="Broken Pattern"))
    game.act(brand, Attempt(using="Pattern"))
    assert left(game, julia, "Fortune") == 4


@pytest.mark.parametrize(("erics_spend", "result"), [(0, SUCCESS), (4, FAILURE)])
def test_corwin_gets_his_army_out_of_erics_storms(sitting, erics_spend, result):
    game, corwin, eric = in_shadow(sitting, printed("corwin"), noble("Eric", aspect=2))
    game.act(eric, Defend(spend=erics_spend))
    ruling = game.act(corwin, Attempt(aim="outdo someone", target=eric, spend=1))
    assert ruling.tellings[corwin].startswith(result)
    assert (left(game, corwin, "Aspect"), left(game, eric, "Aspect")) == (9, 5 - erics_spend)


def test_a_death_that_was_withheld_does_not_show_in_how_a_guard_is_taken(sitting):
    game, who = in_shadow(sitting, noble(), ground=Ground(realm="Amber"))
    game.gm(DealWound(who=who, wound="fatal"))
    game.accept(game.send(None, Imperil(who=who, level=9)), words={who: ""})
    assert (
        game.truth.one(shelves.HEALTH, who).dead
        and not game.view(who).facts.one(shelves.HEALTH, who).dead
    )
    assert game.seat_object(game.seat(who)).send(Defend()).is_done


@pytest.mark.parametrize(
    ("level", "realm", "fortune", "after", "wounds"),
    [
        (6, "Shadow", 5, (5, 1), {}),
        (6, "Shadow", 1, (5, 1), {}),
        (7, "Shadow", 0, (5, 0), {"fatal": 1}),
        (3, "Amber", 5, (3, 5), {}),
        (5, "Amber", 5, (5, 5), {"fatal": 1}),
    ],
)
def test_the_manuals_dangers(sitting, level, realm, fortune, after, wounds):
    sheet = noble("Rinaldo", aspect=1, fortune=3, **{"feat points": f"Fortune {fortune}"})
    game, rinaldo = in_shadow(sitting, sheet, ground=Ground(realm=realm))
    game.gm(Imperil(who=rinaldo, level=level))
    assert (left(game, rinaldo, "Aspect"), left(game, rinaldo, "Fortune")) == after
    assert marked(game, rinaldo) == wounds
