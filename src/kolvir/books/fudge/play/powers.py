"""Preparing a power or an artifact in a fight, and using it."""

from pydantic import Field

from kolvir.books.fudge.play import blows, defence, fields, rolls, throws
from kolvir.books.fudge.play.actions import Action, report, turn_refusal, use_phase
from kolvir.books.fudge.play.changes import change_tactics, in_the_fight, spend
from kolvir.books.fudge.play.shelves import Blow, combatant, myself
from kolvir.books.fudge.play.tellings import narrate, tell_player, then_quoted
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.combat import Combatant, Power
from kolvir.core.drafts import Draft
from kolvir.core.values import Name
from kolvir.core.views import View


class PreparePower(Action, verb="prepare-power"):
    """Stay put and ready a power or an artifact. The GM says how many actions it takes."""

    label = "Prepare a power"

    power: Name = Field(title="Power or artifact")
    words: fields.Banter = ""

    def summary(self, view: View) -> str:
        return f"Prepare {self.power}.{then_quoted(self.words)}"

    def act(self, draft: Draft) -> None:
        power = use_phase(draft).tactics.power
        if power is None or not skills.same(power.name, self.power):
            power = Power(name=self.power, needed=1, spent=0)
        needed = max(
            1, draft.call_number("phases", "Actions that it takes to prepare", power.needed)
        )
        power = power.but(needed=needed, spent=power.spent + 1)
        change_tactics(draft, draft.actor, power=power)
        report(draft, "stays put, intent on something", self.words)
        draft.headline = f"{draft.name(draft.actor)} prepares a power. {power}."
        tell_player(draft, draft.actor, f"{power}.")


class UsePower(Action, verb="use-power"):
    """Stay put and use what you have prepared. What it does is the GM's to say."""

    label = "Use the power"
    reveals = True

    skill: fields.OwnSkill = Field(
        default="", title="Skill to roll", description="If it needs a roll."
    )
    target: fields.Foe = Field(default="", title="Against", description="They may defend.")
    dice: fields.OwnDice = ""
    fudge_points: fields.PointsOnRoll = 0
    words: fields.Banter = ""

    @classmethod
    def offered(cls, view: View) -> bool:
        power = myself(view).tactics.power
        return bool(power and power.ready) and super().offered(view)

    def refusal(self, view: View) -> str | None:
        me = myself(view)
        if refused := turn_refusal(view):
            return refused
        if not self.offered(view):
            return "A power must be fully prepared before it is used."
        if not self.skill:
            rolled = self.dice or self.fudge_points or self.target
            return "Choose the skill that this roll is for." if rolled else None
        skill = skills.ability(me.sheet, self.skill)
        return fields.roll_refusal(view, skill, self.dice, self.fudge_points)

    def summary(self, view: View) -> str:
        power = myself(view).tactics.power
        aim = f" on {view.name(self.target)}" if self.target else ""
        return f"Use {power.name if power else 'a power'}{aim}.{then_quoted(self.words)}"

    def act(self, draft: Draft) -> None:
        known = combatant(draft.seen_by(draft.actor), draft.actor)
        user = use_phase(draft)
        change_tactics(draft, user.who, power=None)
        power = user.tactics.power
        report(draft, f"uses {power.name if power else 'a power'}", self.words)
        if self.skill and self.target:
            self._aim(draft, user, known)
        elif self.skill:
            skill = skills.ability(user.sheet, self.skill)
            thrown = throws.throw(draft, user.who, self.dice, "power")
            rolls.against_a_level(draft, user.who, skill, thrown, self.fudge_points)
            draft.cue("Say what it does.")
        else:
            draft.cue("Say what it does. If it wounds, use “Give a wound”.")
            draft.cue(*throws.reminders(user))

    def _aim(self, draft: Draft, user: Combatant, known: Combatant) -> None:
        """Rolls the power as an attack on its target."""
        defender, phase = in_the_fight(draft, self.target), user.fighter.acted[-1]

        def terms(one: Combatant) -> combat.Terms:
            skill, still = skills.ability(one.sheet, self.skill), one.in_stance("standard")
            return combat.attack_terms(still, self.target, phase, skill, (), self.fudge_points)

        thrown = throws.throw(draft, user.who, self.dice, "power")
        calls = rolls.roll_calls(draft, user, thrown)
        points = self.fudge_points + user.cost_to_roll(skills.ability(user.sheet, self.skill))
        spend(draft, user.who, points)
        narrate(draft, user.who, self.target, "{a} aims a power at {v}.")
        tell_player(draft, user.who, throws.roll_in_words(thrown, terms(known), calls, points))
        rolled = [*terms(user), *calls, ("dice", thrown.total)]
        draft.reason(f"{user.sheet.name}’s power: {combat.written_sum(rolled)}.")
        draft.cue(*throws.reminders(user), *throws.brief_reminder(defender))
        wounds = draft.call_flag("wounds", "It wounds", True)
        blow = Blow(
            attacker=user.who,
            phase=phase,
            attack=combat.total(rolled),
            weapon=draft.call_number("damage", "Its bonus to damage", 0) if wounds else 0,
            harmless=not wounds,
        )
        defence.ask_or_defend(draft, defence.choose_defence(draft, defender), blow)
        blows.say_who_is_awaited(draft, self.target, user.who)
