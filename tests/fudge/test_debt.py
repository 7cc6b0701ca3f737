"""With a budget of 3 that is unspent, Ada walks the Pattern for 10: the text's debt of 7."""

import pytest

from kolvir.books.fudge import BOOK
from kolvir.books.fudge.play.actions import Hold
from kolvir.books.fudge.play.advancement import AwardPoints, SpendAntiFudge, anti_fudge
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.powers import PreparePower, UsePower
from kolvir.books.fudge.play.rolls import OTHER_COLOUR, RollSkill
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.sheet import SHEETS, Opportunity, Skill, Trait
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from tests.fudge.fighting import EVERY_FACE, called, margin, mentions, refused, sheet, start, state

PATTERN = (Opportunity(name="Pattern Attunement"),)


@pytest.fixture
def table(sitting):
    game = sitting("fudge", Settings(budget=3))
    return game, game.add(sheet("Ada"))


def change(game, who, calls=None, tell="this change only", **fields):
    edit = EditSheet(who=who, sheet=state(game, who).sheet.but(**fields), tell=tell)
    return game.gm(edit, calls)


def debts(game, who):
    """The true one, and the one that its player knows of."""
    return state(game, who).sheet.debt, game.view(who).facts.need(SHEETS, who).debt


def test_a_sheet_overspent_in_play_becomes_a_debt_unless_the_gm_says_not(table):
    game, ada = table
    assert change(game, ada, {"debt": "no"}, opportunities=PATTERN).warnings
    assert debts(game, ada) == (0, 0)
    game.undo()
    game.accept(calls={"flaw": "an enemy at court"})
    assert (debts(game, ada), anti_fudge(game.truth, ada)) == ((7, 7), 4)
    assert "enemy" in str(BOOK.condition(game.view(), ada))
    assert "enemy" not in str([BOOK.condition(game.view(ada), ada), game.story(ada)])
    assert not change(game, ada, weapon=1).warnings


def test_a_debt_does_not_give_away_an_untold_purchase(table):
    game, ada = table
    change(game, ada, tell="nothing", opportunities=PATTERN)
    assert debts(game, ada) == (7, 0)
    change(game, ada, skills=(Skill(name="Fencing", level="Great"),))
    assert debts(game, ada) == (11, 1)


def test_a_player_who_overspends_is_told_how_to_ask_for_a_debt(table):
    game, ada = table
    walked = sheet("Ada").but(opportunities=PATTERN)
    refused(game, ada, SubmitSheet(sheet=walked), r"\b7\b.*Debt")
    assert any("Debt" in w for w in game.act(ada, SubmitSheet(sheet=walked.but(debt=7))).warnings)
    assert (debts(game, ada), anti_fudge(game.truth, ada)) == ((7, 7), 4)


def test_a_purchase_while_in_debt_is_the_gms_to_grant_even_if_a_flaw_pays(table):
    game, ada = table
    change(game, ada, opportunities=PATTERN)
    owing = state(game, ada).sheet
    assert not game.act(ada, SubmitSheet(sheet=owing.but(notes="Born in Rebma."))).warnings
    bought = owing.but(skills=(Skill(name="Riding", level="Good"),), flaws=(Trait(name="Vain"),))
    warnings = game.act(ada, SubmitSheet(sheet=bought)).warnings
    assert any(mentions(warning, "Riding", "7", "owed") for warning in warnings)
    assert not BOOK.needs_granting(owing.but(debt=0), bought.but(debt=0), game.view())


@pytest.mark.parametrize("by_award", [True, False])
@pytest.mark.parametrize(("spent", "payment"), [(4, 5.25), (1, 5.25), (4, 0.25), (2, 1)])
def test_paying_a_debt_never_gives_the_gm_anti_fudge_points(table, spent, payment, by_award):
    game, ada = table
    change(game, ada, opportunities=PATTERN)
    for _ in range(spent):
        game.gm(SpendAntiFudge(who=ada))
    left = [anti_fudge(game.truth, ada)]
    for paid in (payment, 1):
        now = state(game, ada).sheet
        if by_award:
            game.gm(AwardPoints(to=(ada,), character_points=paid))
        else:
            change(game, ada, earned=now.earned + paid, debt=now.debt - paid)
        left.append(anti_fudge(game.truth, ada))
    assert 4 - spent == left[0] >= left[1] >= left[2]


def test_an_anti_fudge_point_is_offered_on_every_roll_and_defence_until_none_is_left(table):
    game, ada = table
    sorcery = (Skill(name="Sorcery", level="Average"),)
    change(game, ada, opportunities=PATTERN, skills=sorcery, budget=4)
    assert anti_fudge(game.truth, ada) == 4
    bo = game.add(sheet("Bo"), played=False)
    start(game, {ada: "+0--", bo: EVERY_FACE})
    # Both fight at Poor, and her Sorcery is Average.
    unlucky = {"anti-fudge": "yes", "defence-anti-fudge": "yes", "answer": "stand"}
    assert margin(game.gm(Attack(target=bo, dice="0000"), unlucky, ada)) == -1
    assert margin(game.gm(Attack(target=ada, dice="----"), unlucky, bo)) == -3
    game.gm(PreparePower(power="A spell"), actor=ada)
    game.gm(Hold(), actor=bo)
    spell = UsePower(skill="Sorcery", target=bo, dice="----")
    assert margin(game.gm(spell, unlucky, ada)) == -3
    rolled = {"rival-anti-fudge": "yes", "answer": "roll", "rival-dice": "0000"}
    ruling = game.gm(RollSkill(skill=OTHER_COLOUR, against=ada, dice="0000"), rolled, bo)
    assert called(ruling, "outcome") == "succeeds"
    assert anti_fudge(game.truth, ada) == 0
    assert margin(game.gm(Attack(target=bo, dice="0000"), unlucky, ada)) == 0


@pytest.mark.parametrize(("points", "warned"), [(13, False), (14, True)])
def test_an_award_beyond_a_story_arc_is_warned_of_and_given(table, points, warned):
    game, ada = table
    ruling = game.gm(AwardPoints(to=(ada,), character_points=points))
    assert (bool(ruling.warnings), state(game, ada).sheet.earned) == (warned, points)
