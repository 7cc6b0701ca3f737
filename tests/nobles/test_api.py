"""A fight played by programs that know only what /actions offers."""

import pytest

from kolvir.books.nobles.play.shelves import HEALTH
from tests.api.client import Client, options
from tests.nobles.nobility import call, in_shadow, left, marked, noble, printed


def only(actions):
    (action,) = actions
    return action


def settling(client, verb, **fields):
    """The actions of that verb in which these fields are settled so."""

    def settled(action):
        return {name: one.get("const") for name, one in action["schema"]["properties"].items()}

    return [action for action in client.actions(verb) if fields.items() <= settled(action).items()]


def with_aspect_cards(client):
    defences = (one for one in client.actions("defend") if "cards" in one["schema"]["properties"])
    return only(one for one in defences if "Aspect" in options(one, "using").values())


def test_a_fight_to_the_death(sitting):
    game = sitting("nobles")
    game.add(printed("corwin"))
    game.add(noble("Luke", aspect=1))
    gm = Client(game)
    ids = gm.cast()
    corwin, luke = Client(game, ids["Corwin"]), Client(game, ids["Luke"])
    assert not gm.actions("end-fight")
    assert not luke.asked()

    attempt = only(corwin.actions("attempt"))
    sword = next(v for label, v in options(attempt, "using").items() if "Swordplay" in label)
    target = options(attempt, "target")["Luke"]
    assert (
        corwin.take(attempt, aim="harm someone", using=sword, target=target)["state"] == "waiting"
    )
    heard = len(luke.texts())
    gm.take(only(settling(gm, "ask-defence", who=target)))
    assert gm.actions("ask-defence") == [only(settling(gm, "ask-defence", who=corwin.id))]
    assert not corwin.asked()
    defence = only(luke.asked())
    luke.take(defence, effort="hard")
    assert "as hard as I can" in options(attempt, "effort").values()
    assert not luke.asked()

    # Amber has no Fortune. Swordplay 6 beats Aspect 1 + 2, and a level of 6 is a Fatal Wound.
    gm.accept()
    assert (marked(game, ids["Luke"]), left(game, ids["Luke"], "Aspect")) == ({"fatal": 1}, 3)
    assert luke.texts()[heard:]
    assert "Corwin" not in " ".join(luke.texts()[heard:])

    # Luke's Aspect stops at 3, short of the sword. The spend that he keeps up is not paid again.
    gm.take(only(settling(gm, "judge", target=corwin.id, using="Aspect", aim="harm someone")))
    gm.accept()
    assert marked(game, ids["Corwin"]) == {}

    # Aspect 1 has one Fatal box, so the next such wound kills.
    gm.take(only(settling(gm, "judge", target=luke.id, using=sword, aim="harm someone")))
    assert gm.accept()["warnings"]
    assert game.view(luke.id).facts.need(HEALTH, luke.id).dead
    assert "die" in luke.texts()[-1]
    assert not {"attempt", "defend"} & {action["verb"] for action in luke.actions()}
    assert not settling(gm, "judge", aim="harm someone")
    assert list(options(only(gm.actions("deal-wound")), "who")) == ["Corwin"]

    gm.take(only(gm.actions("end-fight")))
    assert not gm.actions("end-fight")
    assert not corwin.actions("ease-off")


@pytest.mark.parametrize(
    ("settings", "asked_for"),
    [
        ({}, {"effort", "care"}),
        ({"speech": "numbers"}, {"spend", "speed"}),
        ({"tarot": True}, {"cards", "care"}),
    ],
)
def test_the_settings_say_how_effort_is_asked_for(sitting, settings, asked_for):
    game, who = in_shadow(sitting, noble(aspect=1, **{"feat points": "Pillars 0"}), **settings)
    fields = Client(game, who).actions("attempt")[0]["schema"]["properties"]
    assert fields.keys() & {"effort", "spend", "cards", "care", "speed"} == asked_for


def test_a_defence_with_cards_plays_from_the_pile_of_its_means(sitting):
    game, corwin, _ = in_shadow(sitting, printed("corwin"), noble("Eric", aspect=2), tarot=True)
    gm, player = Client(game), Client(game, corwin)
    gm.take(only(settling(gm, "ask-defence", who=corwin)))
    defence = with_aspect_cards(player)
    assert defence["asked"]
    pile = list(options(defence, "cards").values())
    assert len(pile) == 10
    assert "Pattern" not in options(defence, "using").values()
    player.take(defence, cards=pile[-2:])
    gm.take(gm.actions("judge")[0], who=gm.cast()["Eric"], target=corwin, aim="harm someone")
    gm.accept()
    after = with_aspect_cards(player)
    assert list(options(after, "cards").values()) == pile[:-2]
    # Two are kept up, and the next spends are 4 and 8.
    assert "2 or 6" in after["words"]


def test_a_spell_is_hung_tended_and_released_by_taps(sitting):
    game, merlin = in_shadow(sitting, printed("merlin"))
    gm, player = Client(game), Client(game, merlin)
    assert not player.actions("release-spell")
    gm.take(only(gm.actions("start-project")), who=merlin, name="Flowers", attribute="Sorcery")
    gm.take(only(gm.actions("work-on-project")))
    gm.accept()
    assert not gm.actions("work-on-project")
    assert not player.actions("tend-spell")
    player.take(only(settling(player, "attempt", using="Logrus")))
    gm.accept()
    player.take(only(settling(player, "tend-spell", daily=True)))
    assert player.actions("tend-spell") == [only(settling(player, "tend-spell", daily=False))]
    player.take(only(player.actions("release-spell")))
    gm.accept()
    assert call(game.table.state.log[0].ruling, "works") == "yes"
    assert "Flowers" in player.texts()[-1]
    assert not player.actions("release-spell")
