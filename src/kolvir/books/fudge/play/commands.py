"""The commands of the table, and the facts that they keep."""

from kolvir.books.fudge.play.actions import FightOn, Fortify, Hold, Move, Study
from kolvir.books.fudge.play.advancement import AllowDebt, AwardPoints, SpendAntiFudge
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend, TakeWound
from kolvir.books.fudge.play.initiative import RollExtraDie, TakeInitiative
from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.powers import PreparePower, UsePower
from kolvir.books.fudge.play.rolls import InvokeStory, RollSkill
from kolvir.books.fudge.play.rounds import (
    BreakTie,
    EndFight,
    LeaveFight,
    NextRound,
    SetModifier,
    SettleInitiative,
    StartFight,
)
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal, ShowWounds
from kolvir.core.commands import Command

COMMANDS: tuple[type[Command], ...] = (
    RollSkill,
    Oppose,
    InvokeStory,
    StartFight,
    TakeInitiative,
    RollExtraDie,
    SettleInitiative,
    BreakTie,
    Attack,
    Defend,
    TakeWound,
    Study,
    Fortify,
    Move,
    Hold,
    PreparePower,
    UsePower,
    FightOn,
    SetModifier,
    NextRound,
    LeaveFight,
    EndFight,
    GiveWound,
    Heal,
    ShowWounds,
    AwardPoints,
    AllowDebt,
    SpendAntiFudge,
)
