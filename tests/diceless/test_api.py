"""A whole fight and a whole auction through the JSON API, choosing only from what it offers."""

from kolvir.features.cast.invitations import InvitePlayer
from tests.api.client import Client, options
from tests.diceless.fighters import felt, mentions, sheet


def asked(client, actor=""):
    return {action["verb"] for action in client.asked(actor)}


def take(client, verb, actor="", **fields):
    """Of several actions for one verb, takes the one that has these fields settled."""

    def settled(action):
        properties = action["schema"]["properties"]
        return {name: one["const"] for name, one in properties.items() if "const" in one}

    offered = client.actions(verb, actor)
    fitting = [
        one for one in offered if all(settled(one).get(k, v) == v for k, v in fields.items())
    ]
    action = max(fitting, key=lambda one: len(settled(one)))
    return client.take(action, actor=actor, **fields)["state"]


def story(client):
    return " ".join(event["text"] for event in client.story())


def test_a_duel_from_the_first_move_to_the_last_blow(game):
    # 78 conflict points against 58 is a clear lead.
    a = game.add(sheet("Arrin", warfare=73, endurance=20))
    b = game.add(sheet("Brede", warfare=53, endurance=20))
    gm, arrin, brede = Client(game), Client(game, a), Client(game, b)
    assert asked(arrin) == asked(brede) == set()
    take(gm, "start-duel", first=a, second=b)
    assert asked(arrin) == asked(brede) == {"declare"}
    assert not gm.actions("start-duel")

    take(gm, "change-duel", public=False)
    take(gm, "change-duel", contact="eye to eye")
    assert gm.actions("change-duel")[0]["schema"]["properties"]["public"]["default"] is False

    take(arrin, "declare", move="advance")
    assert (asked(arrin), asked(brede)) == (set(), {"declare"})
    take(arrin, "declare", move="feint", words="High, then low.")
    take(brede, "declare", move="fight")
    assert (asked(arrin), asked(brede), asked(gm, b)) == (set(), {"answer"}, {"answer"})
    assert take(brede, "answer", bites=True) == "waiting"
    assert asked(arrin) == asked(brede) == asked(gm, b) == set()
    assert mentions(gm.accept()["headline"], "Brede", "serious")

    take(gm, "declare", actor=a, move="all-out attack")
    take(brede, "declare", words="I hold my ground.")
    gm.accept()
    take(brede, "answer", bites=True)
    gm.accept()
    # A grave wound on a serious one weighs the 10 that fell a fighter.
    assert felt(game, b).fate == "beaten" and "beaten" in story(brede)
    assert "High, then low" not in story(brede)
    assert not (arrin.actions("declare") or brede.actions("attack") or gm.actions("end-duel"))
    take(gm, "rally")
    assert options(brede.actions("attack")[0], "target") == {"Arrin": a}


def test_an_auction_from_sealed_bids_to_a_buy_up_and_a_wish(game):
    for name in ("Ansel", "Brisa"):
        game.gm(InvitePlayer(name=name))
    gm = Client(game)
    ansel, brisa = (Client(game, gm.cast()[name]) for name in ("Ansel", "Brisa"))
    take(gm, "start-auction")
    for lot in ("Psyche", "Strength", "Endurance", "Warfare"):
        assert (asked(ansel), asked(gm)) == ({"seal-bid"}, set())
        assert lot in ansel.asked()[0]["words"]
        take(ansel, "seal-bid", points=10)
        assert (asked(ansel), asked(gm)) == (set(), set())
        take(brisa, "seal-bid", points=0)
        assert asked(gm) == {"open-bids"}
        take(gm, "open-bids")
        take(ansel, "stand-on-bid")
        assert (asked(ansel), asked(brisa)) == (set(), {"raise-bid", "stand-on-bid"})
        if lot == "Warfare":
            take(brisa, "raise-bid", points=30)
            (bid,) = ansel.actions("raise-bid")
            assert (bid["asked"], bid["schema"]["properties"]["points"]["minimum"]) == (True, 11)
            ansel.take(bid)
            take(ansel, "stand-on-bid")
        take(gm, "call-going")
        assert not asked(gm)
        take(brisa, "stand-on-bid")
        assert asked(gm) == {"close-bidding"}
        take(gm, "close-bidding")
    assert any(
        mentions(told, "Warfare", "1st", "Brisa", 30, "2nd", "Ansel", 11) for told in brisa.texts()
    )

    # Ansel bid for everything, and only in Warfare is there a rung above him.
    (buy_up,) = ansel.actions("buy-up")
    ((label, points),) = options(buy_up, "points").items()
    assert points == 30 and mentions(label, 1.5, "costs", 19)
    assert (len(ansel.actions("sell-down")), len(brisa.actions("sell-down"))) == (0, 3)
    heard = story(brisa)
    ansel.take(buy_up)
    gm.accept()
    assert story(brisa) == heard
    # He may still go back to his own bid, and no lower.
    (going_back,) = ansel.actions("buy-up")
    ((label, points),) = options(going_back, "points").items()
    assert points == 11 and mentions(label, "2nd", 19, "back")
    take(gm, "close-buying")

    take(gm, "ask-for-wish-lists")
    assert asked(ansel) == {"hand-in-wish-list"}
    take(ansel, "hand-in-wish-list", wishes=[{"name": "Sorcery"}])
    assert not asked(ansel)
    take(gm, "award-points", points=15)
    gm.accept_all()
    assert "Sorcery" in ansel.texts()[-1]
