import re

import pytest

from kolvir.base.errors import Refused
from kolvir.books.fudge import BOOK
from kolvir.books.fudge.play.advancement import AllowDebt, AwardPoints, SpendAntiFudge, anti_fudge
from kolvir.books.fudge.play.rolls import OTHER_COLOUR, OTHER_VITAL, InvokeStory, RollSkill
from kolvir.books.fudge.play.wound_commands import GiveWound
from kolvir.books.fudge.rules.levels import LEVELS
from kolvir.books.fudge.settings import Settings
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from kolvir.features.post.commands import OpenTurn, SendOrders
from kolvir.features.talk.commands import SayWhatYouTry
from tests.fudge.fighting import called, mentions, sheet, state

ADA = sheet(
    "Ada",
    vocations={"Sailor": "Great, Sailing, Climbing, Fencing"},
    intrinsics={"Strength": "Good, broad"},
    flaws={"Vertigo": "Fair, narrow"},
    resources={"Grapnel": "Fair, narrow"},
    fudge_points=2,
)


def levels_in(words):
    return re.findall("|".join(LEVELS), words)


@pytest.fixture
def table(sitting):
    game = sitting("fudge")
    return game, game.add(ADA)


@pytest.mark.parametrize(
    ("roll", "level", "outcome"),
    [
        ({"skill": "Climbing", "dice": "0000"}, "Great", "succeeds"),
        ({"skill": "Climbing", "dice": "-000"}, "Good", "fails"),
        ({"skill": "Climbing", "dice": "-000", "fudge_points": 1}, "Great", "succeeds"),
        ({"skill": "Climbing", "dice": "-000+1"}, "Great", "succeeds"),
        ({"skill": "A minor skill of Sailor", "dice": "0000"}, "Good", "fails"),
        ({"skill": OTHER_COLOUR, "dice": "0000"}, "Mediocre", "fails"),
        ({"skill": OTHER_VITAL, "dice": "0000"}, "Poor", "fails"),
    ],
)
def test_a_roll_against_great(table, roll, level, outcome):
    game, ada = table
    ruling = game.act(ada, RollSkill(**roll), {"level": "Great"})
    assert (levels_in(ruling.headline), called(ruling, "outcome")) == ([level, "Great"], outcome)
    assert all(gift in " ".join(ruling.cues) for gift in ("Strength", "Vertigo", "Grapnel"))
    assert state(game, ada).fudge_points == 2 - roll.get("fudge_points", 0)


@pytest.mark.parametrize(("dice", "told"), [("--00", "succeed"), ("-000", "tie"), ("0000", "fail")])
def test_an_opposed_roll_tells_nothing_of_the_rival(table, dice, told):
    game, ada = table
    bo = game.add(sheet("Bo", skills={"Climbing": "Superb"}), played=False)
    game.act(ada, RollSkill(skill="Climbing", against=bo, dice="0000"), {"rival-dice": dice})
    words = game.story(ada)[-1]
    assert (told in words, levels_in(words), "Bo" in words) == (True, ["Great"], False)
    # Her own dice and total are its only figures and faces.
    assert re.findall(r"[+−]?\d+|[+−]", words) == ["0", "0", "0", "0", "+3"]


def test_wounds_bear_on_every_roll(table):
    game, ada = table
    game.gm(GiveWound(who=ada, level="Incapacitated"), {"soften": "0"})
    assert levels_in(game.act(ada, RollSkill(skill="Sailing", dice="0000")).headline)[0] == "Fair"
    assert state(game, ada).fudge_points == 2
    game.act(ada, RollSkill(skill="Fencing"))
    assert state(game, ada).fudge_points == 1
    game.gm(GiveWound(who=ada, level="Near Death"), {"soften": "0"})
    with pytest.raises(Refused, match="cannot act"):
        game.act(ada, RollSkill(skill="Sailing"))


def test_a_story_element_costs_a_point_only_if_granted(table):
    game, ada = table
    game.act(ada, InvokeStory(words="A chandelier"), {"granted": "no"})
    game.act(ada, InvokeStory(words="A curtain"))
    game.gm(EditSheet(who=ada, sheet=ADA.but(weapon=1)))
    assert state(game, ada).fudge_points == 1


def test_debt_is_paid_first_and_its_flaw_shrinks(sitting):
    game = sitting("fudge", Settings(budget=0))
    ada = game.add(sheet("Ada"))
    game.gm(AwardPoints(to=(ada,), character_points=3, fudge_points=2))
    walked = sheet("Ada", earned=3, earned_fudge_points=2, opportunities=["Pattern Attunement"])
    game.gm(EditSheet(who=ada, sheet=walked))
    ruling = game.gm(AllowDebt(who=ada, flaw="an enemy at court"))
    assert mentions(ruling.headline, "7", "Good, middling", "4 anti-FUDGE")
    assert "enemy" not in str(BOOK.condition(game.view(ada), ada))
    game.gm(SpendAntiFudge(who=ada))
    ruling = game.act(ada, RollSkill(skill=OTHER_COLOUR, dice="0000"), {"anti-fudge": "yes"})
    assert (levels_in(ruling.headline)[0], anti_fudge(game.truth, ada)) == ("Poor", 2)

    game.gm(AwardPoints(to=(ada,), character_points=4))
    assert mentions(game.story(ada)[-1], "3", "Fair, middling")
    game.gm(AwardPoints(to=(ada,), character_points=5))
    audit = BOOK.check(state(game, ada).sheet, Settings(budget=0))
    assert (audit.budget - audit.spent, audit.problems) == (2, [])
    assert state(game, ada).fudge_points == 2


def test_a_spent_fudge_point_cannot_be_sold_back(table):
    game, ada = table
    game.act(ada, InvokeStory(words="A chandelier"))
    game.act(ada, SubmitSheet(sheet=ADA.but(fudge_points=1)))
    with pytest.raises(Refused, match="at least 1"):
        game.act(ada, SubmitSheet(sheet=ADA.but(fudge_points=0)))


@pytest.mark.parametrize("command", [SayWhatYouTry, SendOrders])
@pytest.mark.parametrize(("points", "outcome"), [(0, "fails"), (1, "succeeds")])
def test_the_gm_rolls_a_skill_for_plain_words(table, command, points, outcome):
    """Great, with dice of −1, is Good. A FUDGE point makes it Great again."""
    game, ada = table
    game.gm(OpenTurn())
    calls = {"roll": "Climbing", "roll-dice": "-000", "roll-points": str(points), "level": "Great"}
    ruling = game.accept(game.send(ada, command(words="I scale the mast")), calls)
    assert called(ruling, "outcome") == outcome
    assert "I scale the mast" in game.story(ada)[-1]
    assert state(game, ada).fudge_points == 2 - points


def test_plain_words_take_no_dice_unless_the_gm_asks(table):
    game, ada = table
    ruling = game.act(ada, SayWhatYouTry(words="I open the door"))
    assert called(ruling, "works") == "yes"
    assert not levels_in(game.story(ada)[-1])
