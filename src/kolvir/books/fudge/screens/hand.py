"""All that one character can do at this moment of a fight, for their player or for the GM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from kolvir.base.words import counted
from kolvir.books.fudge.play import (
    actions,
    attacks,
    defence_commands,
    fields,
    initiative,
    opposed_rolls,
    rolls,
)
from kolvir.books.fudge.play.shelves import FIGHTERS, KNOWN_BLOWS, KnownBlow, myself, order_in
from kolvir.books.fudge.play.stamps import Stamped
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.combat import Combatant, Power
from kolvir.books.fudge.rules.initiative import PHASES, Phase
from kolvir.books.fudge.rules.levels import level_label, signed
from kolvir.books.fudge.rules.order import STANCES
from kolvir.books.fudge.rules.wounds import SEVERITIES, a_wound, bought_down
from kolvir.books.fudge.screens.barter_board import Board, board
from kolvir.books.fudge.screens.query import Entered
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.fudge.sheet import SHEETS
from kolvir.core.cast import CAST
from kolvir.core.views import View

MOST_POINTS_OFFERED = 4

_STAMPED: dict[str, type[Stamped]] = {
    "action": actions.Action,
    "answer": defence_commands.Answer,
    "initiative": initiative.TakeInitiative,
}

STANCE_LABELS = {
    stance: stance.capitalize() + (f" {signed(n)}/{signed(-n)}" if n else "")
    for stance, n in STANCES.items()
}


@dataclass(frozen=True)
class Strike:
    """What the attack form shows."""

    actor: str
    seen: str
    attack: attacks.Attack
    targets: Mapping[str, str]
    boosts: Mapping[str, str]
    types_dice: bool
    may_feint: bool
    worked: str
    chances: Sequence[tuple[str, str]]

    stances = STANCE_LABELS


@dataclass(frozen=True)
class Deeds:
    """What the forms for a character's actions show. Most blows leave it as it was."""

    actor: str
    seen: str
    can: Mapping[str, bool]
    targets: Mapping[str, str]
    target: str
    left: tuple[Phase, ...]
    power: Power | None
    strike: Strike | None


@dataclass(frozen=True)
class Hand:
    view: View
    """The character's own, even in the GM's hands."""
    query: Mapping[str, str]
    targets: Mapping[str, str]

    @property
    def actor(self) -> str:
        return self.view.me if self.view.by_gm else ""

    @cached_property
    def me(self) -> Combatant:
        return myself(self.view)

    @property
    def name(self) -> str:
        return self.view.name(self.view.me)

    @property
    def choice(self) -> KnownBlow | None:
        """The blow that is this character's to answer."""
        if defence_commands.is_answered(self.view):
            return None
        return self.view.facts.get(KNOWN_BLOWS, self.view.me)

    @property
    def rollable(self) -> dict[str, str]:
        """What can be rolled, each with its level. Nothing, for the helpless or with no sheet."""
        if not self.view.facts.get(SHEETS, self.view.me):
            return {}
        abilities = rolls.rollable(self.me.sheet).values()
        return {ability.name: ability.level for ability in abilities if self.me.can_roll(ability)}

    @property
    def challenges(self) -> dict[str, str]:
        """The rolls that are this character's to oppose."""
        asked = opposed_rolls.challenges(self.view).items()
        return {key: words for key, words in asked if not opposed_rolls.is_answered(self.view, key)}

    @property
    def defences(self) -> dict[str, str]:
        """The skills to defend with this round, the usual one first and under no name."""
        usual, others = self.me.defence_skill, fields.vital_skills(self.me.sheet)
        others.pop(usual.name, None)
        return {"": f"{usual.name} ({usual.level})", **others}

    def stamp(self, of: Literal["action", "answer", "initiative"]) -> str:
        return _STAMPED[of].stamp(self.view)

    @property
    def types_dice(self) -> bool:
        return self.view.by_gm or self.view.facts.one(SETTINGS).own_dice

    @property
    def boosts(self) -> dict[str, str]:
        points = range(min(self.me.fudge_points, MOST_POINTS_OFFERED) + 1)
        return {str(n): signed(n) if n else "None" for n in points}

    @cached_property
    def board(self) -> Board | None:
        if not initiative.is_unsettled(self.view):
            return None
        return board(self.view, Entered.into(self.query, "take-initiative", self.actor))

    @cached_property
    def can(self) -> dict[str, bool]:
        view, power = self.view, self.me.tactics.power
        free = actions.round_refusal(view) is None
        turn, aimed = free and actions.turn_refusal(view) is None, free and bool(self.targets)
        # With one phase in the round, there is none that Study or Fortify may take.
        spare = aimed and len(self.me.fighter.phases) - len(self.me.tactics.sacrifices) > 1
        armed = aimed and attacks.can_pay_to_attack(view)
        return {
            "act": turn,
            "attack": turn and armed,
            "lunge": armed and attacks.lunge_refusal(view) is None,
            "study": spare and actions.Study.offered(view),
            "fortify": spare and actions.Fortify.offered(view),
            "use": turn and bool(power and power.ready),
            "fight_on": actions.FightOn.offered(view),
        }

    @property
    def can_riposte(self) -> bool:
        return defence_commands.riposte_refusal(self.view) is None

    @property
    def can_interrupt(self) -> bool:
        return any(self.can[deed] for deed in ("lunge", "study", "fortify", "fight_on"))

    @cached_property
    def target(self) -> str:
        """The likeliest, until one is chosen."""
        entered = Entered.into(self.query, "attack", self.actor)
        return entered.one("target", self.targets, self._likeliest())

    @cached_property
    def attack(self) -> attacks.Attack:
        """As its form stands."""
        entered = Entered.into(self.query, "attack", self.actor)
        skills_named = fields.fighting_skills(self.view) if entered.text("skill") else ()
        return attacks.Attack(
            target=self.target,
            stance=entered.one("stance", STANCES, "standard"),
            feint=entered.flag("feint"),
            lunge=self.can["lunge"],
            means=entered.one("means", ("unarmed", "stun"), "weapon"),
            skill=entered.one("skill", skills_named, ""),
            fudge_points=entered.number("fudge_points", 0, MOST_POINTS_OFFERED),
        )

    def deeds(self, attacker: Combatant, chances: Sequence[tuple[str, str]] = ()) -> Deeds:
        """The GM gives the true attacker, with the modifiers that only she knows of."""
        can, me = self.can, self.me
        strike = self._strike(attacker, chances) if can["attack"] or can["lunge"] else None
        return Deeds(
            self.actor,
            self.stamp("action"),
            can,
            self.targets,
            self.target,
            me.fighter.left,
            me.tactics.power,
            strike,
        )

    def _strike(self, attacker: Combatant, chances: Sequence[tuple[str, str]]) -> Strike:
        phase = self.attack.phase_in(self.view.facts, attacker)
        return Strike(
            self.actor,
            self.stamp("action"),
            self.attack,
            self.targets,
            self.boosts if self.me.fudge_points else {},
            self.types_dice,
            fields.stunt_refusal(self.view, "feint") is None,
            combat.written_sum(self.attack.terms(attacker, phase)),
            chances,
        )

    @property
    def defence(self) -> str:
        """Unrolled, against the blow that waits, with the GM's calls that they were shown."""
        attacker = self.choice.attacker if self.choice else ""
        acted = self.view.facts.one(FIGHTERS, attacker).acted
        phase = acted[-1] if acted else PHASES[0]
        called = self.choice.modifier if self.choice else 0
        return level_label(combat.total(combat.defence_terms(self.me, attacker, phase)) + called)

    @property
    def riposte_price(self) -> str:
        penalty = "" if "riposte" in self.me.sheet.softened else "−1 and "
        return f"{penalty}the {self.me.fighter.next_phase} phase"

    @property
    def softenings(self) -> dict[int, str]:
        """What each number of FUDGE points would leave of the incoming wound."""
        wound = self.choice.wound if self.choice else None
        if wound is None:
            return {}
        labels = {}
        held = 0 if self.me.wounds.helpless else self.me.fudge_points
        for points in range(min(held, SEVERITIES.index(wound) + 1) + 1):
            level = bought_down(wound, points)
            box = self.me.wounds.box_for(level, self.me.sheet.boxes) if level else None
            left = a_wound(box or level) if level else "no wound"
            full = " (lighter boxes are full)" if box and box != level else ""
            labels[points] = f"{f'Spend {points}: take' if points else 'Take'} {left}{full}"
        return labels

    @property
    def notes(self) -> list[str]:
        """What is in force, besides wounds."""
        tactics, name = self.me.tactics, self.view.name
        notes = [skills.assumption(self.me.sheet)] if not self.me.sheet.fights_with else []
        if "−1 on this round’s rolls" in tactics.paid:
            notes.append("−1 on this round’s rolls.")
        if tactics.defends_with:
            notes.append(f"Defends with {tactics.defends_with} this round.")
        if tactics.temporary:
            notes.append(f"{counted(tactics.temporary, 'FUDGE point')} for this round only.")
        if tactics.feinted:
            notes.append(f"A feint has opened {name(tactics.feinted)} to the next attack.")
        notes += [
            f"{s.stunt.capitalize()} against {name(s.against)}: +1 from the {s.phase} phase."
            for s in tactics.sacrifices
        ]
        return [*notes, f"{tactics.power}."] if tactics.power else notes

    def _likeliest(self) -> str:
        facts, tactics = self.view.facts, self.me.tactics
        marked = [tactics.feinted, *(s.against for s in tactics.sacrifices if s.stunt == "study")]
        standing, cast = order_in(facts).on_their_feet, facts.all(CAST)

        def likelihood(who: str) -> tuple[bool, ...]:
            opposed = cast[who].played != cast[self.view.me].played
            return who in standing, who in marked, who == tactics.foe, opposed

        return max(self.targets, key=likelihood, default="")
