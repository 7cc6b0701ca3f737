"""The book's commands, in the order of the menus, each with the function that gives its prompts."""

from functools import partial

from kolvir.books.fudge.play import actions, advancement, gm_prompts, powers, prompts, rolls, rounds
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend, TakeWound
from kolvir.books.fudge.play.initiative import RollExtraDie, TakeInitiative
from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal, ShowWounds
from kolvir.core.commands import Command
from kolvir.core.prompts import Prompter

COMMANDS: dict[type[Command], Prompter | None] = {
    rolls.RollSkill: prompts.roll_skill,
    Oppose: prompts.oppose,
    rolls.InvokeStory: None,
    rounds.StartFight: gm_prompts.start_fight,
    TakeInitiative: prompts.take_initiative,
    RollExtraDie: prompts.roll_extra_die,
    rounds.SettleInitiative: gm_prompts.settle_initiative,
    rounds.BreakTie: gm_prompts.break_tie,
    Attack: prompts.attack,
    Defend: prompts.defend,
    TakeWound: prompts.take_wound,
    actions.Study: partial(prompts.sacrifice, actions.Study),
    actions.Fortify: partial(prompts.sacrifice, actions.Fortify),
    actions.Move: prompts.move,
    actions.Hold: prompts.hold,
    powers.PreparePower: prompts.prepare_power,
    powers.UsePower: prompts.use_power,
    actions.FightOn: prompts.fight_on,
    rounds.SetModifier: gm_prompts.set_modifier,
    rounds.NextRound: gm_prompts.next_round,
    rounds.LeaveFight: gm_prompts.leave_fight,
    rounds.EndFight: gm_prompts.end_fight,
    GiveWound: gm_prompts.give_wound,
    Heal: gm_prompts.heal,
    ShowWounds: gm_prompts.show_wounds,
    advancement.AwardPoints: gm_prompts.award_points,
    advancement.AllowDebt: None,
    advancement.SpendAntiFudge: None,
}
"""None where the plain form, whenever it is offered, says all that there is to say."""
