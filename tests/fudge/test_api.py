"""Fights through the JSON API alone, by programs that choose only from what they are offered."""

from random import Random

import pytest

from kolvir.books.fudge.settings import Settings
from tests.api.client import Client, fill, options
from tests.fudge.fighting import called, mentions, swordsman, wounds


def first(actions, verb):
    return next(action for action in actions if action["verb"] == verb)


def verbs(actions):
    return {action["verb"] for action in actions}


def test_a_whole_fight(sitting):
    game = sitting("fudge")
    ada = game.add(swordsman("Ada", "Good", fudge_points=2))
    bo = game.add(swordsman("Bo", "Good"), played=False)
    game.add(swordsman("Shade"), played=False, hidden=True)
    gm, player = Client(game), Client(game, ada)

    def asked():
        """Of the GM, of Ada's player, and of the GM as Bo."""
        return verbs(gm.asked()), verbs(player.asked()), verbs(gm.asked(bo))

    nobody, turn = set(), {"attack", "study", "fortify", "move", "hold", "prepare-power"}
    assert asked() == (nobody, nobody, nobody)
    gm.take(first(gm.actions(), "start-fight"), fighters=[ada, bo], by_hand=True)
    assert asked() == ({"settle-initiative"}, {"take-initiative"}, {"take-initiative"})
    # Ada acts on blank and −− with precedence 2, and Bo on + and −−.
    player.take(player.asked()[0], dice="0000")
    gm.take(gm.asked(bo)[0], actor=bo, dice="++++")
    assert asked() == (nobody, nobody, turn)
    (lunge,) = player.actions("attack")
    assert ("Lunge" in lunge["label"], lunge["asked"]) == (True, False)

    attack = first(gm.asked(bo), "attack")
    assert options(attack, "target") == {"Ada": ada}
    gm.take(attack, actor=bo, dice="+++0")
    assert asked() == (nobody, nobody, nobody)
    gm.accept_all()
    assert asked() == (nobody, {"defend"}, nobody)
    # Good +2 and dice +3 against Good is a margin of 3, which is Hurt.
    stand = first(player.asked(), "defend")
    assert "Good (+2)" in stand["label"]
    player.take(stand)
    left = zip(player.asked(), [["Hurt"], ["1", "Scratch"], ["2", "no wound"]], strict=True)
    assert all(mentions(action["label"], *words) for action, words in left)
    player.take(player.asked()[1])
    assert asked() == (nobody, turn, nobody)

    attack = first(player.asked(), "attack")
    assert list(options(attack, "fudge_points").values()) == [0, 1]
    # Good +2, all-out +2, a FUDGE point and dice +4 is a margin of 7, which is Incapacitated.
    player.take(attack, stance="all-out attack", fudge_points=1, dice="++++")
    assert asked() == (nobody, nobody, nobody)
    assert mentions(gm.accept()["headline"], "Bo", "Incapacitated")
    assert (wounds(game, ada), wounds(game, bo)) == (["Scratch"], ["Incapacitated"])
    assert verbs(gm.asked()) == {"end-fight"}
    player.take(first(player.asked(), "hold"))
    gm.accept_all()
    assert asked() == ({"next-round", "end-fight"}, nobody, nobody)
    gm.take(first(gm.asked(), "end-fight"))
    assert asked() == (nobody, nobody, nobody)
    assert player.story()[-1]["text"] == game.table.state.log[0].ruling.headline

    gm.take(gm.actions("roll-skill", bo)[0], actor=bo, against=ada, dice="0000")
    gm.accept_all()
    assert asked() == (nobody, {"oppose"}, nobody)
    player.take(first(player.asked(), "oppose"), skill="Fencing", dice="0000")
    assert called(game.table.state.log[0].ruling, "outcome") == "fails"
    assert mentions(player.story()[-1]["text"], "Good (+2)", "better of Bo")


def test_a_hidden_fighter_is_asked_first_and_no_player_can_tell(sitting):
    game = sitting("fudge")
    ada = game.add(swordsman("Ada"))
    bo = game.add(swordsman("Bo"), played=False)
    shade = game.add(swordsman("Shade"), played=False, hidden=True)
    gm, player = Client(game), Client(game, ada)
    gm.take(gm.actions("start-fight")[0], fighters=[ada, bo], by_hand=True)
    player.take(player.asked()[0], dice="0000")
    gm.take(gm.asked(bo)[0], actor=bo, dice="----")
    before = player.actions()
    gm.take(gm.actions("start-fight")[0], fighters=[shade], by_hand=True)
    gm.take(gm.asked(shade)[0], actor=shade, dice="++++")
    assert player.actions() == before
    assert "attack" in verbs(gm.asked(shade))
    assert not gm.asked(ada)
    assert set(options(gm.actions("attack", ada)[0], "target")) == {"Bo", "Shade"}


@pytest.mark.parametrize("settings", [Settings(), Settings(barter=False, own_dice=False)])
def test_whatever_is_asked_is_accepted_and_someone_is_always_asked(sitting, settings):
    game, random = sitting("fudge", settings), Random(16)
    # In this armour every hit is a Scratch, so both are on their feet when the round ends.
    ada = game.add(swordsman("Ada", armour=9, fudge_points=3))
    bo = game.add(swordsman("Bo", armour=9, fudge_points=1), played=False)
    gm = Client(game)
    seats = [(gm, ""), (Client(game, ada), ""), (gm, bo)]
    gm.take(gm.actions("start-fight")[0], fighters=[ada, bo])
    for _ in range(60):
        asked = [(seat, actor, action) for seat, actor in seats for action in seat.asked(actor)]
        seat, actor, action = random.choice(asked)
        # One field is changed at a time, since each choice is open as the prompt stands.
        fields = action["schema"]["properties"]
        wanted = [{name: value} for name in fields for value in fields[name].get("enum", ())]
        lists = {name: field["items"]["enum"] for name, field in fields.items() if "items" in field}
        wanted += [{name: [value]} for name in lists for value in lists[name]]
        seat.do(action["verb"], actor, **fill(action["schema"], random.choice([{}, *wanted])))
        assert [draft["warnings"] for draft in gm.accept_all() if draft["warnings"]] == []
        if action["verb"] == "next-round":
            break
    assert any(event["text"].startswith("Round 2") for event in seats[1][0].story())
