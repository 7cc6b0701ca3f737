"""Attack and defence: what counts towards each, and what a blow does."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from kolvir.base.words import counted
from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.rules.dice import THROWS, WAYS
from kolvir.books.fudge.rules.initiative import Phase, reached
from kolvir.books.fudge.rules.levels import LEVELS, signed
from kolvir.books.fudge.rules.order import STANCES, Fighter, Stance
from kolvir.books.fudge.rules.skills import Ability
from kolvir.books.fudge.rules.wounds import SEVERITIES, Severity, Wounds, damage, severity
from kolvir.books.fudge.sheet import FudgeSheet, PenalisedStunt
from kolvir.core.values import Value

Defence = Literal["stand", "roll", "riposte"]
Means = Literal["weapon", "unarmed", "stun"]
Payment = Literal["a FUDGE point", "−1 on this round’s rolls"]
SacrificeStunt = Literal["study", "fortify"]

STUNT_PENALTY = -1
BARE_HANDS: dict[Means, int] = {"unarmed": -1, "stun": 0}
UNARMED_PENALTY = -1
LARGEST_MODIFIER = 2

Terms = list[tuple[str, int]]
"""What adds up to an attack, a defence or a roll."""


class Sacrifice(Value):
    stunt: SacrificeStunt
    against: str
    phase: Phase


class Power(Value):
    name: str
    needed: int
    spent: int

    @property
    def ready(self) -> bool:
        return self.spent >= self.needed

    def __str__(self) -> str:
        if self.ready:
            return f"{self.name} is ready to use"
        return f"{self.name} needs {counted(self.needed - self.spent, 'more action')} to prepare"


class Tactics(Value):
    """What only a fighter and the GM know. The last three outlast the round."""

    faces: tuple[int, ...] = ()
    """The initiative dice as they fell."""
    paid: tuple[Payment, ...] = ()
    """What was paid for extra plusses, or without barter for extra dice."""
    temporary: int = 0
    sacrifices: tuple[Sacrifice, ...] = ()
    defends_with: str = ""
    """The skill chosen for this round, in place of the sheet's."""
    foe: str = ""
    """Whom they last attacked."""
    feinted: str = ""
    power: Power | None = None

    @property
    def is_strained(self) -> bool:
        """Whether they paid for a plus with −1 on the round's rolls."""
        return "−1 on this round’s rolls" in self.paid

    def bonus(self, stunt: SacrificeStunt, against: str, now: Phase) -> int:
        own = [s for s in self.sacrifices if (s.stunt, s.against) == (stunt, against)]
        return sum(reached(sacrifice.phase, now) for sacrifice in own)


class Modifier(Value):
    why: str
    attack: int = 0
    defence: int = 0


class SecretBonuses(Value):
    """What only the GM knows. A feint's bonus is a margin, so it would betray a skill."""

    feint: int = 0
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Combatant:
    """A character, as far as one set of facts knows them."""

    who: str
    sheet: FudgeSheet
    wounds: Wounds = field(default_factory=Wounds)
    fighter: Fighter = field(default_factory=Fighter)
    tactics: Tactics = field(default_factory=Tactics)
    secret: SecretBonuses = field(default_factory=SecretBonuses)
    spent: int = 0

    @property
    def kept_points(self) -> int:
        return max(0, self.sheet.fudge_points + self.sheet.earned_fudge_points - self.spent)

    @property
    def fudge_points(self) -> int:
        return self.kept_points + self.tactics.temporary

    @property
    def defence_skill(self) -> Ability:
        return skills.defence_skill(self.sheet, self.tactics.defends_with)

    @property
    def phases_to_spare(self) -> int:
        """How many more of this round's phases may go to Study or Fortify: all but one."""
        return len(self.fighter.phases) - 1 - len(self.tactics.sacrifices)

    def can_roll(self, skill: Ability) -> bool:
        return not self.wounds.helpless and self.cost_to_roll(skill) <= self.fudge_points

    def cost_to_roll(self, skill: Ability) -> int:
        """The FUDGE point that an Incapacitated character pays to roll a Vital skill."""
        return int(self.wounds.down and skill.vital)

    def in_stance(self, stance: Stance) -> "Combatant":
        return replace(self, fighter=self.fighter.but(stance=stance))

    def weapon(self, means: Means = "weapon") -> int:
        return BARE_HANDS.get(means, self.sheet.weapon)


def roll_terms(roller: Combatant, skill: Ability, fudge_points: int = 0) -> Terms:
    return [
        *_skill_terms(roller, skill),
        ("the extra initiative plus", -roller.tactics.is_strained),
        ("FUDGE points", fudge_points),
    ]


def attack_terms(
    attacker: Combatant,
    target: str,
    phase: Phase,
    skill: Ability,
    stunts: Iterable[PenalisedStunt] = (),
    fudge_points: int = 0,
) -> Terms:
    """All that adds up to an attack but the dice."""
    stance = attacker.fighter.stance
    return [
        *roll_terms(attacker, skill, fudge_points),
        (stance, STANCES[stance]),
        ("heavy armour", -attacker.sheet.armour_penalty),
        *(_stunt_term(attacker, stunt) for stunt in stunts),
        ("the feint’s opening", attacker.secret.feint if attacker.tactics.feinted == target else 0),
        ("study", attacker.tactics.bonus("study", target, phase)),
        *((modifier.why, modifier.attack) for modifier in attacker.secret.modifiers),
    ]


def defence_terms(
    defender: Combatant, attacker: str, phase: Phase, how: Defence = "stand", fudge_points: int = 0
) -> Terms:
    """All that adds up to a defence but the dice."""
    if defender.wounds.helpless:
        return [("helpless", LEVELS["Awful"])]
    skill, stance = defender.defence_skill, defender.fighter.stance
    rolled = how != "stand"
    return [
        *(roll_terms(defender, skill, fudge_points) if rolled else _skill_terms(defender, skill)),
        (stance, -STANCES[stance]),
        ("a heavy weapon", -defender.sheet.weapon_penalty),
        *([_stunt_term(defender, "riposte")] if how == "riposte" else []),
        ("fortify", defender.tactics.bonus("fortify", attacker, phase)),
        *((modifier.why, modifier.defence) for modifier in defender.secret.modifiers),
    ]


def bare_hands(
    attacker: Combatant, skill: Ability, means: Means, defender: Combatant
) -> tuple[int, int]:
    """What facing a weapon without one takes from the attack, and from the defence."""
    armed = means == "weapon" and attacker.sheet.weapon >= 0
    if defender.wounds.helpless or armed == (defender.sheet.weapon >= 0):
        return 0, 0
    return (0, when_unarmed(defender.defence_skill)) if armed else (when_unarmed(skill), 0)


def totals(
    attacker: Combatant,
    defender: Combatant,
    skill: Ability | None = None,
    attack: Terms | None = None,
    means: Means = "weapon",
    how: Defence = "stand",
) -> tuple[int, int]:
    """An attack and its defence before any dice. Unless given, the attack is a plain one."""
    skill, phase = skill or skills.attack_skill(attacker.sheet), attacker.fighter.next_phase
    attack = attack or attack_terms(attacker, defender.who, phase, skill)
    defence = defence_terms(defender, attacker.who, phase, how)
    bare = bare_hands(attacker, skill, means, defender)
    return total(attack) + bare[0], total(defence) + bare[1]


def when_unarmed(used: Ability) -> int:
    excused = skills.needs_no_weapon(used.name) or skills.reads_as_power(used.name)
    return 0 if excused else UNARMED_PENALTY


def _skill_terms(roller: Combatant, skill: Ability) -> Terms:
    return [(skill.name, skill.number), (roller.wounds.state, roller.wounds.penalty)]


def _stunt_term(fighter: Combatant, stunt: PenalisedStunt) -> tuple[str, int]:
    return stunt, 0 if stunt in fighter.sheet.softened else STUNT_PENALTY


def total(terms: Terms) -> int:
    return sum(number for _, number in terms)


def written_sum(terms: Terms) -> str:
    """The terms in words: `Fencing +3, Hurt −1, dice +2 = +4`."""
    shown = [terms[0], *(term for term in terms[1:] if term[1])]
    parts = ", ".join(f"{label} {signed(number)}" for label, number in shown)
    return f"{parts} = {signed(total(terms))}" if len(shown) > 1 else parts


def wound_chances(
    lead: int, weapon: int, armour: int, *, opposed: bool = False
) -> dict[Severity | None, float]:
    """The chance of a miss (None) and of each wound, for an attack that leads the defence."""
    ways: Counter[Severity | None] = Counter()
    against = WAYS if opposed else {0: THROWS}
    for attack, attack_ways in WAYS.items():
        for defence, defence_ways in against.items():
            wound = severity(damage(lead + attack - defence, weapon, armour))
            ways[wound] += attack_ways * defence_ways
    return {wound: ways[wound] / THROWS**2 for wound in (None, *SEVERITIES)}
