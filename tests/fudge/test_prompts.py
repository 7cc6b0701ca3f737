"""The choices that a prompt narrows, against what the rules allow."""

import pytest

from kolvir.books.fudge.play.actions import FightOn, Hold, Study
from kolvir.books.fudge.play.powers import PreparePower
from kolvir.books.fudge.play.rounds import SetModifier
from kolvir.books.fudge.play.wound_commands import GiveWound
from tests.fudge.fighting import offered, state


def values(prompt, field):
    return [choice.value for choice in prompt.choices[field]]


def test_a_vital_skill_leaves_the_incapacitated_one_point_fewer_to_add(fight):
    game, ada, _ = fight({"fudge_points": 2, "skills": {"Riding": "Fair"}})
    game.gm(GiveWound(who=ada, level="Incapacitated"), {"soften": "0"})
    colour, vital = offered(game, ada, "roll-skill")
    assert values(colour, "skill") == ["Riding", "Another Colour skill"]
    assert values(vital, "skill") == ["Fencing", "Another Vital skill"]
    assert (values(colour, "fudge_points"), values(vital, "fudge_points")) == ([0, 1, 2], [0, 1])
    game.act(ada, FightOn())
    assert values(offered(game, ada, "attack")[0], "fudge_points") == [0, 1]


def test_the_last_phase_is_not_offered_for_sacrifice(fight):
    game, ada, bo = fight(dice=("++++", "----"))
    assert values(offered(game, ada, "fortify")[0], "phases") == ["+", "−−"]
    game.act(ada, Study(target=bo, phases=("−−",)))
    assert offered(game, ada, "fortify") == []


def test_a_power_is_offered_once_it_is_ready(fight):
    game, ada, bo = fight(dice=("++00", "----"))
    game.act(ada, PreparePower(power="Trump"), {"phases": "2"})
    assert offered(game, ada, "use-power") == []
    assert offered(game, ada, "prepare-power")[0].suggested == {"power": "Trump"}
    game.act(ada, PreparePower(power="Trump"))
    for _ in range(2):
        game.act(bo, Hold())
    plain, rolled = offered(game, ada, "use-power")
    assert ("target" in plain.only, "target" in rolled.only) == (False, True)


@pytest.mark.parametrize(("power", "skill"), [("Fireball", "Sorcery"), ("trump", "Trump Use")])
def test_a_power_is_rolled_with_a_power_skill_unless_another_is_chosen(fight, power, skill):
    known = {"Sorcery": "Good", "Trump Use": "Fair"}
    game, ada, bo = fight({"skills": known}, dice=("++00", "----"))
    game.act(ada, PreparePower(power=power), {"phases": "2"})
    game.act(ada, PreparePower(power=power))
    for _ in range(2):
        game.act(bo, Hold())
    _, rolled = offered(game, ada, "use-power")
    assert rolled.suggested == {"skill": skill}
    labels = [choice.label for choice in rolled.choices["skill"]]
    assert labels == ["Fencing (Average)", "Sorcery (Good)", "Trump Use (Fair)"]


def test_the_gm_is_offered_only_the_wounds_and_modifiers_that_exist(fight):
    game, _, bo = fight()
    assert offered(game, None, "heal") == []
    game.gm(GiveWound(who=bo, level="Hurt"))
    (heal,) = offered(game, None, "heal")
    assert values(heal, "what") == ["every wound", "every wound by one level", "Hurt"]
    game.gm(SetModifier(who=bo, why="Cover", defence=1))
    _, lift = offered(game, None, "set-modifier")
    game.gm(SetModifier(**lift.settled))
    assert state(game, bo).secret.modifiers == ()
