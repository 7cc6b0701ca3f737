"""Scenes for the secrecy test, from the demo's first blow: see `tests/scripted.py`."""

from kolvir.books.fudge.play.actions import FightOn, Fortify, Hold, Study
from kolvir.books.fudge.play.advancement import AllowDebt, AwardPoints, SpendAntiFudge
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend, TakeWound
from kolvir.books.fudge.play.initiative import RollExtraDie, TakeInitiative
from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.powers import PreparePower, UsePower
from kolvir.books.fudge.play.rolls import RollSkill
from kolvir.books.fudge.play.rounds import EndFight, NextRound, SettleInitiative, StartFight
from kolvir.books.fudge.play.shelves import OPPOSED_ROLLS
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal, ShowWounds
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.sheet import SHEETS, Opportunity
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.settings.commands import ChangeSettings


def blows(game):
    dacey, ysolde, hrolf, vesper = game.named("Dacey", "Ysolde", "Hrolf", "Vesper")
    game.act(ysolde, Attack(target=hrolf, dice="++00", feint=True))
    game.act(dacey, Attack(target=ysolde, dice="++++"), {"defence": "-1"})
    game.act(ysolde, Defend(how="roll", dice="0000"))
    game.act(ysolde, TakeWound(fudge_points=1))
    game.act(hrolf, Attack(target=dacey, dice="----"))
    game.act(dacey, Defend(how="riposte", dice="++++"))
    game.gm(StartFight(fighters=(vesper,)))
    game.act(vesper, Attack(target=ysolde, dice="0000", means="stun"))
    game.act(ysolde, Defend())
    game.gm(GiveWound(who=dacey, level="Incapacitated"), {"soften": "0"})
    game.act(dacey, FightOn())
    game.gm(ShowWounds(who=dacey))
    game.gm(Heal(who=dacey))
    game.gm(EndFight())


def rounds_and_powers(game):
    dacey, ysolde, hrolf = game.named("Dacey", "Ysolde", "Hrolf")
    game.gm(ChangeSettings(settings=Settings(barter=False)))
    game.gm(NextRound(by_hand=True))
    game.act(dacey, RollExtraDie(pay="a FUDGE point", face="+"))
    game.act(dacey, TakeInitiative(dice="++00", defends_with="Knife Fighting"))
    game.act(hrolf, TakeInitiative(dice="----"))
    game.gm(SettleInitiative(players=True))
    game.gm(ChangeSettings(settings=Settings()))
    game.gm(NextRound(by_hand=True))
    for who, dice in ((dacey, "+0--"), (ysolde, "----"), (hrolf, "----")):
        game.act(who, TakeInitiative(dice=dice, cashed=int(who == ysolde)))
    game.act(dacey, PreparePower(power="The Pattern"))
    game.act(dacey, UsePower(skill="Pattern Use", target=hrolf, dice="++++"))
    game.act(dacey, Study(target=hrolf, phases=("−",)))
    game.act(dacey, Fortify(target=hrolf, phases=("−−",)))
    game.act(hrolf, Hold(stance="defensive"))


def rivals_and_debt(game):
    dacey, ysolde = game.named("Dacey", "Ysolde")
    game.act(ysolde, RollSkill(skill="Stealth", against=dacey, dice="0000"))
    (roll,) = game.truth.all(OPPOSED_ROLLS)
    game.act(dacey, Oppose(roll=roll, skill="Intrigue", dice="++00"))
    sheet = game.truth.need(SHEETS, dacey)
    gifts = (*sheet.opportunities, Opportunity(name="Trump Training"))
    ahead = sheet.but(opportunities=gifts)
    game.gm(EditSheet(who=dacey, sheet=ahead, tell="the whole true sheet"))
    game.gm(AllowDebt(who=dacey, flaw="an enemy at court"))
    game.gm(SpendAntiFudge(who=dacey))
    game.gm(AwardPoints(to=(dacey,), character_points=1))


OPENINGS = [blows, rounds_and_powers, rivals_and_debt]
