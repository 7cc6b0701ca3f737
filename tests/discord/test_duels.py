"""A duel in each book, in which the player and the GM use only Discord once it is set up."""

import pytest

from kolvir.books.diceless.play import shelves as diceless
from kolvir.books.diceless.play.condition import CONDITIONS
from kolvir.books.fudge.play import shelves as fudge
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.nobles.play import shelves as nobles
from kolvir.books.rgb.play import shelves as rgb
from kolvir.core.catalogue import rulebook
from kolvir.table.referee import command_of
from tests.discord.tapping import Person
from tests.trumping import do


class Duel:
    def __init__(self, game, simulated, hero, foe):
        self.game = game
        self.hero, self.foe = game.add(hero), game.add(foe, played=False)
        discord = simulated(game)
        self.player, self.gm = Person(discord, self.hero), Person(discord)

    def set_up(self, verb, **fields):
        do(self.game, "", verb, **fields)

    def accept_all(self):
        while "Accept" in self.gm.labels():
            self.gm.tap("Accept")

    def verbs(self, who):
        """Those of a fighter's that were ruled on."""
        sent = (self.game.table.intent(entry.intent) for entry in self.game.table.standing_log())
        return [one.verb for one in sent if one and one.actor == who]


@pytest.fixture
def duel(sitting, simulated):
    def start(book, settings=None):
        demo = rulebook(book).demo()
        return Duel(
            sitting(book, settings or demo.settings), simulated, demo.players[0], demo.npcs[0]
        )

    return start


def test_diceless(duel):
    duel = duel("diceless")
    game, player, gm = duel.game, duel.player, duel.gm
    duel.set_up("start-duel", first=duel.hero, second=duel.foe)
    for exchange in range(2):
        gm.tap("Declare")
        gm.fill({"Move": "Pure defensive"})
        duel.accept_all()
        player.tap("Declare")
        player.fill({"Move": "Advance", "What do you do?": f"I lunge, {exchange}."})
        assert f"I lunge, {exchange}." in gm.texts()[-1]
        if exchange:
            gm.tap("Change the outcome")
            gm.tap(next(one for one in gm.labels() if " is" in one))
            gm.fill({f"{game.view().name(duel.foe)} is": "Beaten"})
        duel.accept_all()
    assert duel.verbs(duel.hero) == duel.verbs(duel.foe) == ["declare"] * 2
    assert game.truth.one(CONDITIONS, duel.foe).fate == "beaten"
    assert not game.truth.all(diceless.DUELS)
    assert "Declare" not in player.labels() + gm.labels()


def test_fudge(duel):
    duel = duel("fudge")
    game, player, gm = duel.game, duel.player, duel.gm
    duel.set_up("start-fight", fighters=(duel.hero, duel.foe), by_hand=True)
    for person in (player, gm):
        person.fill() if person.tap("Lock in").modal else person.tap("Send")
    for _ in range(8):
        attacker = next(one for one in (player, gm) if "Attack" in one.labels())
        attacker.tap("Attack")
        attacker.tap("Send")
        while gm.has("Accept") or player.has("Defend at") or player.has("Take a"):
            if gm.has("Accept") and game.table.state.waiting[0].verb == "attack":
                gm.tap("Change the outcome")
                gm.fill({"Modifier to the attack": "20" if attacker is player else "-20"})
            duel.accept_all()
            for answer in filter(player.has, ("Defend at", "Take a")):
                player.tap(answer)
        if attacker is player:
            break
    assert duel.verbs(duel.hero)[0] == duel.verbs(duel.foe)[0] == "take-initiative"
    assert game.truth.one(fudge.WOUNDS, duel.foe).taken
    gm.tap("End the fight")
    duel.accept_all()
    assert not game.truth.all(fudge.FIGHTERS)


def test_a_lone_choice_is_a_menu_on_the_question(duel):
    duel = duel("fudge", SETTINGS.kind(own_dice=False))
    duel.set_up("start-fight", fighters=(duel.hero, duel.foe))
    do(duel.game, duel.hero, "take-initiative")
    do(duel.game, duel.foe, "attack", target=duel.hero, dice="++++")
    duel.player.pick("+1")
    table = duel.game.table
    sent = command_of(table.book, table.intent(table.state.log[0].intent))
    assert (sent.verb(), sent.fudge_points) == ("defend", 1)


def test_nobles(duel):
    duel = duel("nobles")
    game, player, gm = duel.game, duel.player, duel.gm
    hero, foe = (game.view().name(who) for who in (duel.hero, duel.foe))
    gm.slash("moves", search="defends")
    gm.pick(f"Ask how {hero} defends")
    player.tap("Defend yourself")
    player.fill({"How hard": "A little"})
    gm.slash("moves", who=foe)
    gm.pick("Try something")
    blow = {"What is tried": "A cut at the head.", "Trying to": "Harm someone"}
    gm.fill_pages({**blow, "Target": hero, "How hard": "Hard"})
    duel.accept_all()
    player.slash("moves")
    player.pick("Try something")
    player.fill_pages({**blow, "Target": foe, "How hard": "Hard"})
    duel.accept_all()
    assert duel.verbs(duel.hero) == ["defend", "attempt"]
    assert duel.verbs(duel.foe) == ["attempt"]
    assert any(game.truth.one(nobles.HEALTH, duel.hero).marked.values())
    gm.slash("moves", search="end the fight")
    gm.pick("End the fight")
    assert not game.truth.all(nobles.FIGHTS)


def test_rgb(duel):
    duel = duel("rgb")
    game, player, gm = duel.game, duel.player, duel.gm
    duel.set_up("deal-ratings")
    gm.slash("moves", who=game.view().name(duel.foe))
    gm.pick("Challenge in Warfare")
    gm.fill({"Or choose them": game.view().name(duel.hero)})
    duel.accept_all()
    player.tap("Accept")
    player.fill({"A skill that applies": "Fencing"})
    for _ in range(20):
        duel.accept_all()
        if not game.truth.all(rgb.FIGHTS):
            break
        for person in (player, gm):
            if person.has("Fight on") and person.tap("Fight on").modal:
                person.fill()
    assert not game.truth.all(rgb.FIGHTS)
    assert duel.verbs(duel.hero)[0] == "accept"
    assert game.truth.all(rgb.VICTORIES)
