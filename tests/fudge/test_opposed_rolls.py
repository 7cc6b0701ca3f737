"""Ada and Cy are players', and each is a Good climber."""

import pytest

from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.rolls import OTHER_VITAL, RollSkill
from kolvir.books.fudge.play.shelves import CHALLENGES, OPPOSED_ROLLS
from kolvir.books.fudge.play.wound_commands import GiveWound
from kolvir.books.fudge.settings import Settings
from kolvir.core.facts import Impossible
from kolvir.features.cast.additions import QuickNpc
from tests.fudge.fighting import called, forms, mentions, offered, refused, state, swordsman
from tests.visiting import Visitor


@pytest.fixture
def pair(sitting):
    def sit(settings=None):
        game, keys = sitting("fudge", settings), {"skills": {"Climbing": "Good"}, "fudge_points": 2}
        return game, game.add(swordsman("Ada", **keys)), game.add(swordsman("Cy", **keys))

    return sit


def waiting_roll(game):
    (key,) = game.truth.all(OPPOSED_ROLLS)
    return key


@pytest.mark.parametrize(
    ("skill", "met", "outcome"),
    [
        ("Fencing", "Fighting", "fails"),
        ("Climbing", "Another Colour skill", "succeeds"),
        (OTHER_VITAL, OTHER_VITAL, "ties"),
    ],
)
def test_a_quick_npc_opposes_fighting_with_what_he_fights_with(pair, skill, met, outcome):
    game, ada, _ = pair()
    game.gm(QuickNpc(name="Guard", number=2))
    roll = RollSkill(skill=skill, against=game.view().named("Guard"), dice="0000")
    ruling = game.act(ada, roll, {"rival-dice": "0000"})
    assert (called(ruling, "skill"), called(ruling, "outcome")) == (met, outcome)


def test_an_opposed_player_is_asked_on_their_screen_and_both_are_told(pair):
    game, ada, cy = pair()
    game.act(ada, RollSkill(skill="Climbing", against=cy, dice="+000", words="to the secret door"))
    assert mentions(game.story(cy)[-1], "Ada", "Climbing")
    assert not any(word in game.story(ada)[-1] for word in ("succeed", "fail"))
    assert forms(game, None, "oppose", _actor=cy)
    assert not forms(game, ada, "oppose")

    answer = {**forms(game, cy, "oppose")[0], "skill": "Climbing", "dice": "0000"}
    phone = Visitor(game, game.seat(cy))
    phone.post("/do/oppose", {**answer, "fudge_points": "2"}).raise_for_status()
    # Good and +1 on the dice, against Good and two FUDGE points.
    assert "fail" in game.story(ada)[-1]
    assert "Superb (+4)" in game.story(cy)[-1]
    assert "better of Ada" in game.story(cy)[-1]
    assert "Superb" not in str(game.story(ada))
    assert not any(secret in str(game.story(cy)) for secret in ("Great", "secret door"))
    assert (state(game, cy).fudge_points, forms(game, cy, "oppose")) == (0, [])
    assert not phone.post("/do/oppose", answer).is_success


def test_the_gm_can_roll_for_the_rival_who_is_still_told(pair):
    game, ada, cy = pair(Settings(answered_by="the GM"))
    game.act(ada, RollSkill(skill="Climbing", against=cy, dice="+000"), {"rival-dice": "0000"})
    assert "succeed" in game.story(ada)[-1]
    assert mentions(game.story(cy)[-1], "Ada", "better of you")
    assert not game.view(cy).facts.all(CHALLENGES)


def test_an_answer_that_the_gm_has_given_meanwhile_counts_once(pair):
    game, ada, cy = pair(Settings(answered_by="the player, then the GM"))
    game.act(ada, RollSkill(skill="Climbing", against=cy, dice="----"))
    roll = waiting_roll(game)
    key = game.send(cy, Oppose(roll=roll, skill="Climbing", fudge_points=2))
    refused(game, cy, Oppose(roll=roll), "already waits")
    assert called(game.gm(Oppose(roll=roll), actor=cy), "outcome") == "succeeds"
    with pytest.raises(Impossible):
        game.accept(key)
    assert state(game, cy).fudge_points == 2


def test_a_rival_from_hiding_or_kept_back_is_not_named(pair):
    game, ada, cy = pair()
    shade = game.add(swordsman("Shade"), played=False, hidden=True)
    game.act(shade, RollSkill(skill="Fencing", against=cy))
    game.act(cy, Oppose(roll=waiting_roll(game)))
    game.accept(game.send(ada, RollSkill(skill="Climbing", against=cy)), words={cy: "A tug."})
    asked = offered(game, cy, "oppose")[0].words
    assert asked in Visitor(game, game.seat(cy)).get().text
    assert not any(word in asked for word in ("Ada", "Climbing"))
    game.act(cy, Oppose(roll=waiting_roll(game), skill="Fencing"))
    assert not any(word in str(game.story(cy)) for word in ("Shade", "Ada", "Climbing"))


@pytest.mark.parametrize("played", [False, True])
def test_a_rival_at_near_death_opposes_nothing(pair, played):
    game, ada, _ = pair()
    bo = game.add(swordsman("Bo", "Legendary"), played=played)
    game.gm(GiveWound(who=bo, level="Near Death"))
    ruling = game.act(ada, RollSkill(skill="Fencing", against=bo, dice="----"))
    assert (called(ruling, "outcome"), len(ruling.dice)) == ("succeeds", 1)
    assert not game.truth.all(OPPOSED_ROLLS)


def test_a_rival_who_falls_before_answering_can_only_give_way(pair):
    game, ada, cy = pair()
    game.act(ada, RollSkill(skill="Climbing", against=cy, dice="----"))
    game.gm(GiveWound(who=cy, level="Near Death"), {"soften": "0"})
    answer = Oppose(roll=waiting_roll(game), skill="Climbing", dice="++++")
    refused(game, cy, answer, "cannot oppose")
    assert [form["skill"] for form in forms(game, cy, "oppose")] == [[""]]
    assert called(game.gm(answer, actor=cy), "outcome") == "succeeds"


def test_an_incapacitated_rival_pays_for_each_vital_roll_until_he_cannot(pair):
    game, ada, _ = pair()
    bo = game.add(swordsman("Bo", "Legendary", fudge_points=1), played=False)
    game.gm(GiveWound(who=bo, level="Incapacitated"))
    roll = RollSkill(skill="Fencing", against=bo, dice="0000")
    outcomes = [called(game.act(ada, roll, {"rival-dice": "0000"}), "outcome") for _ in range(2)]
    assert (outcomes, state(game, bo).fudge_points) == (["fails", "succeeds"], 0)


@pytest.mark.parametrize("skill", ["Climbing", "Fencing"])
def test_the_skill_that_was_tried_is_offered_first(pair, skill):
    game, ada, cy = pair()
    game.act(ada, RollSkill(skill=skill, against=cy))
    assert offered(game, cy, "oppose")[0].choices["skill"][0].value == skill
