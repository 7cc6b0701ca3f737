"""Scenes that reach every Nobles command: see `tests/scripted.py`."""

from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.advancement import AwardExperience, SpendExperience
from kolvir.books.nobles.play.attempts import Attempt, Judge, ReleaseSpell
from kolvir.books.nobles.play.character import focus_key
from kolvir.books.nobles.play.cooperation import OfferHelp
from kolvir.books.nobles.play.creations import TendSpell
from kolvir.books.nobles.play.fights import AskDefence, Defend, EaseOff, EndFight
from kolvir.books.nobles.play.gm_commands import DealWound, LayPile, MoveFocus
from kolvir.books.nobles.play.projects import StartProject, WorkOnProject
from kolvir.books.nobles.play.surroundings import DropEffect
from kolvir.books.nobles.settings import Settings
from kolvir.table.registry import commands_of


def _key(game, shelf, name):
    return next(key for key, fact in game.truth.all(shelf).items() if fact.name == name)


def _thing(game, name):
    return _key(game, shelves.STANDING, name)


def a_fight_with_cards(game):
    caine, fiona, jasra, merlin = game.named("Caine", "Fiona", "Jasra", "Merlin")
    game.gm(commands_of(game.book)["change-settings"](settings=Settings(tarot=True)))
    game.wait(1)
    game.gm(LayPile(who=merlin, attribute="Trump", cards=("The Tower",)))
    game.act(fiona, OfferHelp(leader=jasra, sabotage=True))
    game.gm(AskDefence(who=caine))
    game.act(caine, Defend(effort="a little"))
    game.act(jasra, Attempt(aim="harm someone", target=caine, spend=2, lasting=True))
    game.act(jasra, EaseOff())
    game.gm(EndFight())
    game.gm(MoveFocus(focus=focus_key(merlin, "Frakir"), to=jasra))
    game.gm(AwardExperience(to=(caine,), points=3))
    game.gm(SpendExperience(who=caine, buy="a stroke of Fortune", told=True))
    game.gm(DealWound(who=fiona, wound="fatal"))
    game.gm(
        Judge(who=jasra, using="Poisoned bite", aim="harm someone", target=fiona),
        {"outcome": "both"},
    )


def a_spell_and_a_trump(game):
    caine, merlin = game.named("Caine", "Merlin")
    game.gm(StartProject(who=merlin, name="Flowers", attribute="Sorcery"))
    game.gm(WorkOnProject(project=_key(game, shelves.PROJECTS, "Flowers")))
    game.act(merlin, Attempt(words="I hang Flowers", using="Logrus", spend=1))
    game.act(merlin, TendSpell(spell=_thing(game, "Flowers")))
    game.act(merlin, ReleaseSpell(spell=_thing(game, "Flowers"), aim="harm someone", target=caine))
    game.act(merlin, Attempt(words="I draw a Trump of Caine", using="Trump"))
    game.gm(WorkOnProject(project=_key(game, shelves.PROJECTS, "A Trump of Caine")))
    game.act(merlin, DropEffect(effect=_thing(game, "A Trump of Caine")))


OPENINGS = [a_fight_with_cards, a_spell_and_a_trump]
