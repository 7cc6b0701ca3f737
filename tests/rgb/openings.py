"""Scripted openings that take the secrecy walk to every command: see `tests/scripted.py`."""

from kolvir.books.rgb.play.challenges import (
    Accept,
    BreakOff,
    Challenge,
    Join,
    ShowCard,
    SwitchAttribute,
)
from kolvir.books.rgb.play.concentration import HoldInMind, LetGo, StopConcentration
from kolvir.books.rgb.play.gm_commands import DealRatings, SetFate
from kolvir.books.rgb.play.gm_contests import RuleContest
from kolvir.books.rgb.play.items import MoveItem, TakeItems
from kolvir.books.rgb.play.shelves import BELONGINGS, VICTORIES
from kolvir.books.rgb.play.sorcery import CastSpell, CountRound, LooseSpell
from kolvir.books.rgb.play.timed_powers import AutoShift, DrawTrump, WalkShadow
from kolvir.books.rgb.play.timers import PauseClocks, ResumeClocks
from kolvir.books.rgb.play.trumps import CallByTrump, Jam, OpenGate, Spy
from kolvir.books.rgb.play.victories import ChooseFate
from tests.rgb.casting import PSYCHE, STRENGTH, fight_between


def a_fight_and_its_spoils(game):
    isaude, tancred, orsolo = game.named("Isaude", "Tancred", "Orsolo")
    (victory,) = game.truth.all(VICTORIES)
    game.act(orsolo, ChooseFate(victory=victory, fate="unconscious"))
    fight = fight_between(game, isaude, tancred)
    game.act(tancred, Accept(fight=fight))
    game.act(orsolo, Join(who=tancred))
    game.act(isaude, ShowCard(fight=fight, word="Lumeth"))
    game.act(tancred, SwitchAttribute(fight=fight, to=STRENGTH))
    game.act(isaude, BreakOff(fight=fight))
    game.gm(SetFate(who=tancred, fate="unconscious"))
    game.act(isaude, TakeItems(who=tancred, intent="hide them"))
    (spear,) = (key for key, thing in game.truth.all(BELONGINGS).items() if thing.owner == tancred)
    game.gm(MoveItem(item=spear, custody="carried"))
    game.act(orsolo, AutoShift())
    game.gm(DealRatings(seed=3))


def spells_and_trumps(game):
    isaude, tancred, maelis, orsolo = game.named("Isaude", "Tancred", "Maelis", "Orsolo")
    game.act(isaude, BreakOff(fight=fight_between(game, isaude, tancred)))
    game.gm(PauseClocks())
    game.gm(ResumeClocks())
    game.wait(10 * 60)
    game.act(isaude, HoldInMind(power="Pattern"))
    game.gm(RuleContest(first=orsolo, second=isaude, attribute=PSYCHE))
    game.act(orsolo, Challenge(who=isaude, attribute=PSYCHE))
    game.act(isaude, Accept(fight=fight_between(game, isaude, orsolo)))
    game.act(maelis, CastSpell(spell="Cold Fire", target=tancred))
    game.gm(CountRound(caster=maelis))
    game.gm(LooseSpell(caster=maelis))
    game.act(isaude, CallByTrump(who=maelis))
    game.act(maelis, Spy(who=orsolo))
    game.act(maelis, LetGo())
    game.act(maelis, Jam(who=(isaude,)))
    game.gm(StopConcentration(who=maelis))
    game.act(maelis, OpenGate(to="Rebma"))
    game.act(maelis, LetGo())
    game.act(maelis, DrawTrump(subject="Kolvir", sketch=True))
    game.act(isaude, WalkShadow(to="Avalon", company=(tancred,)))
    game.wait(30 * 60)


OPENINGS = [a_fight_and_its_spoils, spells_and_trumps]
