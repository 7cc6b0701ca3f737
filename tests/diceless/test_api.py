"""A whole fight and a whole auction through the JSON API, choosing only from what it offers."""

from kolvir.features.cast.commands import InvitePlayer
from tests.api.client import Client, options
from tests.diceless.fighters import sheet


def asked(client, actor=""):
    return {action["verb"] for action in client.asked(actor)}


def take(client, label, actor="", **fields):
    (action,) = (one for one in client.actions(actor=actor) if one["label"] == label)
    return client.take(action, actor=actor, **fields)["state"]


def story(client):
    return " ".join(event["text"] for event in client.story())


def test_a_duel_from_the_first_move_to_the_last_blow(game):
    # 78 conflict points against 58 is a clear lead.
    a = game.add(sheet("Arrin", warfare=73, endurance=20))
    b = game.add(sheet("Brede", warfare=53, endurance=20))
    gm, arrin, brede = Client(game), Client(game, a), Client(game, b)
    assert asked(arrin) == asked(brede) == set()
    take(gm, "Start a duel", first=a, second=b)
    assert asked(arrin) == asked(brede) == {"declare"}
    assert not gm.actions("start-duel")

    take(gm, "Change the fight", public=False)
    take(gm, "Change the fight", contact="eye to eye")
    assert gm.actions("change-duel")[0]["schema"]["properties"]["public"]["default"] is False

    take(arrin, "Declare", move="advance")
    assert (asked(arrin), asked(brede)) == (set(), {"declare"})
    take(arrin, "Change your mind", move="feint", words="High, then low.")
    take(brede, "Declare", move="fight")
    assert (asked(arrin), asked(brede), asked(gm, b)) == (set(), {"answer"}, {"answer"})
    assert take(brede, "Meet the blow") == "waiting"
    assert asked(arrin) == asked(brede) == asked(gm, b) == set()
    assert gm.accept()["headline"] == "Brede takes a serious wound."

    take(gm, "Declare", actor=a, move="all-out attack")
    take(brede, "Declare", words="I hold my ground.")
    gm.accept()
    take(brede, "Go for it")
    gm.accept()
    # A grave wound on a serious one weighs the 10 that fell a fighter.
    assert "You are beaten." in story(brede)
    assert "High, then low" not in story(brede)
    assert not (arrin.actions("declare") or brede.actions("attack") or gm.actions("end-duel"))
    take(gm, "Back on their feet")
    assert options(brede.actions("attack")[0], "target") == {"Arrin": a}


def test_an_auction_from_sealed_bids_to_a_buy_up_and_a_wish(game):
    for name in ("Ansel", "Brisa"):
        game.gm(InvitePlayer(name=name))
    gm = Client(game)
    ansel, brisa = (Client(game, gm.cast()[name]) for name in ("Ansel", "Brisa"))
    take(gm, "Start the auction")
    for lot in ("Psyche", "Strength", "Endurance", "Warfare"):
        assert (asked(ansel), asked(gm)) == ({"seal-bid"}, set())
        assert lot in ansel.asked()[0]["words"]
        take(ansel, "Seal the bid", points=10)
        assert (asked(ansel), asked(gm)) == (set(), set())
        take(brisa, "No bid")
        assert asked(gm) == {"open-bids"}
        take(gm, "Open the sealed bids")
        take(ansel, "I stand")
        assert (asked(ansel), asked(brisa)) == (set(), {"raise-bid", "stand-on-bid"})
        if lot == "Warfare":
            take(brisa, "Bid", points=30)
            (bid,) = ansel.actions("raise-bid")
            assert (bid["asked"], bid["schema"]["properties"]["points"]["minimum"]) == (True, 11)
            ansel.take(bid)
            take(ansel, "I stand")
        take(gm, "Going once")
        assert not asked(gm)
        take(brisa, "I stand")
        assert asked(gm) == {"close-bidding"}
        take(gm, "Sold")
    assert "Warfare is sold: 1st Brisa, 30; 2nd Ansel, 11." in story(brisa)

    # Ansel bid for everything, and only in Warfare is there a rung above him.
    (buy_up,) = ansel.actions("buy-up")
    assert options(buy_up, "points") == {"30, rank 1.5 (costs 19)": 30}
    assert (len(ansel.actions("sell-down")), len(brisa.actions("sell-down"))) == (0, 3)
    heard = story(brisa)
    ansel.take(buy_up)
    gm.accept()
    assert story(brisa) == heard
    # He may still go back to his own bid, and no lower.
    assert [options(one, "points") for one in ansel.actions("buy-up")] == [
        {"11, 2nd (19 back)": 11}
    ]
    take(gm, "End the buy-ups")

    take(gm, "Ask for wish lists")
    assert asked(ansel) == {"hand-in-wish-list"}
    take(ansel, "Hand in a wish list", wishes=[{"name": "Sorcery"}])
    assert not asked(ansel)
    take(gm, "Award points", points=15)
    gm.accept_all()
    assert "gain Sorcery" in story(ansel)
