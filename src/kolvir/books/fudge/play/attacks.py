"""The attack, with its feint and its lunge."""

from typing import Annotated

from pydantic import Field

from kolvir.books.fudge.play import actions, advancement, blows, defence, fields, throws
from kolvir.books.fudge.play.changes import change_tactics, in_the_fight, spend
from kolvir.books.fudge.play.shelves import Blow, combatant, myself, order_in
from kolvir.books.fudge.play.tellings import announce, narrate, onlookers, tell_player, then_quoted
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.combat import Combatant, Means
from kolvir.books.fudge.rules.dice import percent
from kolvir.books.fudge.rules.initiative import Phase
from kolvir.books.fudge.rules.skills import Ability
from kolvir.books.fudge.sheet import PenalisedStunt
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Pick
from kolvir.core.views import EVERYONE, View

HEAVY = 2
"""Armour or a weapon of this bonus may hamper its owner."""


def lunge_refusal(view: View) -> str | None:
    if refused := fields.stunt_refusal(view, "lunge") or actions.round_refusal(view):
        return refused
    ready = actions.readiness(view)
    if not ready.in_turn and ready.lunge_phase is None:
        phase = order_in(view.facts).phase
        return f"A lunge is for a phase in which you have no action, and {phase} is yours."
    return None


class Attack(actions.Action, verb="attack"):
    """Take a step and strike."""

    label = "Attack"
    reveals = True

    words: fields.Banter = ""
    target: fields.Foe
    stance: fields.ChosenStance = "standard"
    feint: bool = Field(
        default=False,
        title="Feint",
        description="−1 and no damage, for a bonus on your next attack.",
    )
    lunge: bool = Field(
        default=False, title="Lunge", description="−1 and your next action, to strike out of turn."
    )
    means: Means = Field(
        default="weapon",
        title="With",
        description="Unarmed deals 1 less. Stun is a bare-handed blow that clears after the fight.",
    )
    skill: Annotated[str, Pick(fields.fighting_skills)] = Field(
        default="", title="Skill", description="If not your usual one."
    )
    dice: fields.OwnDice = ""
    fudge_points: fields.PointsOnRoll = 0

    @classmethod
    def offered(cls, view: View) -> bool:
        me, ready = myself(view), actions.readiness(view)
        may_lunge = bool(ready.lunge_phase) and not fields.stunt_refusal(view, "lunge")
        return (ready.in_turn or may_lunge) and me.can_roll(skills.attack_skill(me.sheet))

    def refusal(self, view: View) -> str | None:
        skill = self.ability(myself(view))
        return (
            (lunge_refusal(view) if self.lunge else actions.turn_refusal(view))
            or (fields.stunt_refusal(view, "feint") if self.feint else None)
            or (None if skill.vital else f"{skill.name} is not Vital, so nobody fights with it.")
            or fields.roll_refusal(view, skill, self.dice, self.fudge_points)
        )

    def summary(self, view: View) -> str:
        verb = " and ".join(self.stunts).capitalize() + " at" if self.stunts else "Attack"
        stance = actions.stance_note(self.stance)
        means = {"weapon": "", "unarmed": ", unarmed", "stun": ", to stun"}[self.means]
        return f"{verb} {view.name(self.target)}{means}{stance}.{then_quoted(self.words)}"

    @property
    def stunts(self) -> list[PenalisedStunt]:
        chosen: dict[PenalisedStunt, bool] = {"lunge": self.lunge, "feint": self.feint}
        return [stunt for stunt in chosen if chosen[stunt]]

    def ability(self, attacker: Combatant) -> Ability:
        if self.skill:
            return skills.ability(attacker.sheet, self.skill, vital=True)
        return skills.attack_skill(attacker.sheet)

    def terms(self, attacker: Combatant, phase: Phase) -> combat.Terms:
        return combat.attack_terms(
            attacker.in_stance(self.stance),
            self.target,
            phase,
            self.ability(attacker),
            self.stunts,
            self.fudge_points,
        )

    def act(self, draft: Draft) -> None:
        who = draft.actor
        if self.lunge and order_in(draft.seen_by(who)).turn == who:
            draft.reason(f"{draft.name(who)}’s turn has come, so this is an attack, not a lunge.")
            self.but(lunge=False).act(draft)
            return
        defender = in_the_fight(draft, self.target)
        before = in_the_fight(draft, who)
        if self.lunge and not before.fighter.left:
            raise Impossible(f"{draft.name(who)} has no phase left to lunge with.")
        lunged = order_in(draft.seen_by(who)).lunge_phase(who) if self.lunge else None
        phase = lunged or before.fighter.next_phase
        own = self.terms(combatant(draft.seen_by(who), who), phase)
        attacker = actions.use_phase(draft, self.stance, phase)
        thrown = throws.throw(draft, who, self.dice, "attack")
        helped = throws.call_situation(draft, "attack", "Modifier to the attack", thrown.modifier)
        defender = defence.choose_defence(draft, defender)
        bare = combat.bare_hands(attacker, self.ability(attacker), self.means, defender)
        calls = [
            ("the situation", helped),
            _call_bare_hands(draft, attacker, bare[0]),
            advancement.call_anti_fudge(draft, attacker),
        ]
        terms = [*self.terms(attacker, phase), *calls]
        points = self.fudge_points + attacker.cost_to_roll(self.ability(attacker))
        spend(draft, who, points)
        if draft.seen_by(who).get(CAST, self.target):
            change_tactics(draft, who, foe=self.target)

        self._tell(draft, phase)
        tell_player(draft, who, throws.roll_in_words(thrown, own, calls, points))
        rolled = [*terms, ("dice", thrown.total)]
        draft.reason(f"{attacker.sheet.name}’s attack: {combat.written_sum(rolled)}.")
        draft.cue(*self._cues(attacker, defender))
        if not draft.seen_by(self.target).get(CAST, who):
            draft.cue(f"{draft.name(who)} is hidden. Reveal them if the players may strike back.")
        blow = Blow(
            attacker=who,
            phase=phase,
            attack=combat.total(rolled),
            weapon=attacker.weapon(self.means),
            feint=self.feint,
            stun=self.means == "stun",
            hindrances=(_call_bare_hands(draft, defender, bare[1]),),
        )
        blow = defence.ask_or_defend(draft, defender, blow)
        if not self.feint:
            draft.otherwise(_chances(combat.total(terms), blow, defender))
        blows.say_who_is_awaited(draft, self.target, who)

    def _tell(self, draft: Draft, phase: Phase) -> None:
        who, stance = draft.actor, actions.stance_note(self.stance)
        if onlookers(draft, self.target) != [EVERYONE]:
            announce(draft, f"{draft.name(who)} acts{stance}.", who)
        deed = f"lunges at {{v}} in the {phase} phase" if self.lunge else "attacks {v}"
        narrate(draft, who, self.target, f"{{a}} {deed}{stance}.")
        if self.words:
            announce(draft, then_quoted(self.words).strip(), who, self.target)

    def _cues(self, attacker: Combatant, defender: Combatant) -> list[str]:
        cues = throws.brief_reminder(attacker) + throws.brief_reminder(defender)
        if attacker.sheet.armour >= HEAVY and not attacker.sheet.armour_penalty:
            cues.append(f"{attacker.sheet.name}’s heavy armour may hamper the attack.")
        if defender.sheet.weapon >= HEAVY and not defender.sheet.weapon_penalty:
            cues.append(f"{defender.sheet.name}’s heavy weapon may hamper the defence.")
        return cues


def _call_bare_hands(draft: Draft, fighter: Combatant, penalty: int) -> tuple[str, int]:
    label = f"{fighter.sheet.name} is unarmed against a weapon: −1"
    counts = penalty and draft.call_flag("bare-hands", label, True)
    return "bare hands", penalty if counts else 0


def _chances(attack: int, blow: Blow, defender: Combatant) -> str:
    unrolled = combat.total(combat.defence_terms(defender, blow.attacker, blow.phase))
    lead = attack - unrolled - combat.total(blows.defence_calls(blow))
    chances = combat.wound_chances(lead, blow.weapon, defender.sheet.armour)
    each = (f"{level or 'miss'} {percent(chance)}" for level, chance in chances.items() if chance)
    return f"Before the dice, if the defender does not roll: {', '.join(each)}."
