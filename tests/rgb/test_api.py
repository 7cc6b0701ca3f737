"""A whole fight through the JSON API, by a program that sends only what `/actions` offers."""

from tests.api.client import Client, options
from tests.rgb.casting import character, fate, held, wounds


def asked(client, actor=""):
    return {action["verb"]: action for action in client.asked(actor)}


def challenge(client, attribute, foe, **fields):
    (action,) = (
        action
        for action in client.actions("challenge")
        if action["schema"]["properties"]["attribute"]["const"] == attribute
    )
    return client.take(action, who=options(action, "who")[foe], **fields)


def test_a_fight_from_the_challenge_to_the_gms_word_on_a_death(game):
    ada = game.add(character("Ada", "Green 8", powers=["Power Words"]))
    bran = game.add(character("Bran", "Green 5", strength="Blue 4"))
    cleo = game.add(character("Cleo", "Blue 2"))
    gm, first, second, helper = (Client(game, who) for who in (None, ada, bran, cleo))
    assert not any(client.asked() for client in (gm, first, second, helper))

    challenge(first, "warfare", "Bran", word="Vaylo")
    assert not asked(first)
    assert asked(second).keys() == {"accept", "switch-attribute", "break-off"}
    second.take(asked(second)["accept"], wait=True)
    (join,) = helper.actions("join")
    helper.take(join, who=options(join, "who")["Bran"])
    assert not asked(helper)
    stale = asked(second)["show-card"]
    second.take(stale)

    # Green 8 and a word beat Green 5 and a Blue helper, 9 to 6, and the two cards are swapped.
    assert (held(game, ada), held(game, bran), wounds(game, bran)) == ("Green 5", "Green 8", (1, 0))
    assert "Vaylo" not in options(asked(first)["show-card"], "word").values()
    settled = {name: field["const"] for name, field in stale["schema"]["properties"].items()}
    assert second.post("/do/show-card", settled).status_code == 422

    # Switching costs Ada a free shot, and then there is no way out of Strength.
    first.take(asked(first)["switch-attribute"], to="strength")
    assert wounds(game, ada) == (1, 0)
    assert asked(first).keys() == asked(second).keys() == {"show-card", "break-off"}
    (stop_helping,) = helper.actions("break-off")
    helper.take(stop_helping)

    # Green is one band above Blue, and two above the Black that a second wound makes of it.
    for taken in (2, 3):
        first.take(asked(first)["show-card"])
        assert not asked(first)
        second.take(asked(second)["show-card"])
        assert wounds(game, bran) == (taken, 0)

    assert asked(first).keys() == {"pull-blow", "choose-fate"}
    assert not asked(second) and not second.actions("challenge")
    choice = asked(first)["choose-fate"]
    assert list(options(choice, "fate").values()) == ["unconscious", "dead"]
    assert first.take(choice, fate="dead")["state"] == "waiting"
    assert not asked(first) and fate(game, bran) == "helpless"
    gm.accept()
    assert fate(game, bran) == "dead"
    assert "dead" in second.story()[-1]["text"]
    assert not any(client.asked() for client in (gm, first, second, helper))


def test_the_gm_answers_for_an_npc_and_for_the_queue(game):
    ada = game.add(character("Ada", "Blue 1"))
    guard = game.add(character("Guard", "Red 3"), played=False)
    gm, player = Client(game), Client(game, ada)
    challenge(player, "psyche", "Guard")
    gm.take(asked(gm, guard)["accept"], actor=guard)
    assert wounds(game, ada) == (0, 2)
    (hold_back,) = gm.actions("pull-blow", guard)
    assert list(options(hold_back, "wounds").values()) == [0, 1]
    gm.take(hold_back, actor=guard, wounds=1)
    assert wounds(game, ada) == (0, 1)

    player.take(player.actions("call-gm")[0], about="A ruling")
    gm.take(asked(gm)["answer-call"])
    assert not asked(gm) and not gm.actions("answer-call")
    gm.take(gm.actions("close-call")[0])
    assert not player.actions("leave-queue")
