"""The plain duel, played blow by blow with the table's own rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.dice import WAYS, DiceRequest, Throw
from kolvir.books.fudge.rules.initiative import Phase, acts_in, pool, settle
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.order import Order
from kolvir.books.fudge.rules.wounds import Severity, damage, severity
from kolvir.books.fudge.sheet import FudgeSheet
from kolvir.core.sheets import Verdict
from kolvir.core.values import Value


class DuelOptions(Value):
    seed: int | None = Field(
        default=None, title="Seed", description="The same seed gives the same duel."
    )


@dataclass(frozen=True)
class RoundStart:
    """A round's initiative."""

    round: int
    fighters: tuple[Combatant, ...]

    def __str__(self) -> str:
        plans = (
            f"{c.sheet.name} {acts_in(c.fighter.phases, c.fighter.precedence)}"
            for c in self.fighters
        )
        return f"Round {self.round}: {'; '.join(plans)}."


@dataclass(frozen=True)
class DuelAttack:
    phase: Phase
    attacker: Combatant
    defender: Combatant
    """After the blow."""
    throw: Throw
    attack: int
    defence: int
    damage: int
    box: Severity | None

    def __str__(self) -> str:
        name = self.defender.sheet.name
        outcome = f"{self.damage} damage to {name}, {self.box}" if self.damage else "a miss"
        if self.box and self.box != severity(self.damage):
            outcome += " (the lighter boxes are full)"
        return (
            f"Phase {self.phase}: {self.attacker.sheet.name} rolls {self.throw}, "
            f"for {signed(self.attack)} against {signed(self.defence)}: {outcome}."
        )


def play(a: Combatant, b: Combatant, dice: Random) -> Iterator[RoundStart | DuelAttack]:
    """A duel's events, until one is Incapacitated or worse, or neither can hit the other."""
    pair, foe = {a.who: a, b.who: b}, {a.who: b.who, b.who: a.who}
    for number in count(1):
        totals = (combat.totals(pair[who], pair[foe[who]]) for who in pair)
        if all(attack + max(WAYS) < defence for attack, defence in totals):
            return
        for who, coin in zip(pair, dice.sample(range(2), 2), strict=True):
            rolled = settle(pool(DiceRequest().throw(dice).faces))
            fighter = pair[who].fighter.but(
                phases=rolled.phases, left=rolled.phases, precedence=rolled.precedence, coin=coin
            )
            pair[who] = replace(pair[who], fighter=fighter.but(acted=()))
        yield RoundStart(number, tuple(pair.values()))
        while turn := Order({who: side.fighter for who, side in pair.items()}).turn:
            stroke = _attack(pair[turn], pair[foe[turn]], DiceRequest().throw(dice))
            pair[turn], pair[foe[turn]] = stroke.attacker, stroke.defender
            yield stroke
            if stroke.defender.wounds.down:
                return


def _attack(attacker: Combatant, defender: Combatant, throw: Throw) -> DuelAttack:
    phase = attacker.fighter.next_phase
    attack, defence = combat.totals(attacker, defender)
    attack += throw.total
    points = damage(attack - defence, attacker.weapon(), defender.sheet.armour)
    level = severity(points)
    box = defender.wounds.box_for(level, defender.sheet.boxes) if level else None
    if box:
        defender = replace(defender, wounds=defender.wounds.marked(box))
    acted = attacker.fighter.having_acted(phase, attacker.fighter.stance)
    attacker = replace(attacker, fighter=acted)
    return DuelAttack(phase, attacker, defender, throw, attack, defence, points, box)


def with_distinct_names(a: FudgeSheet, b: FudgeSheet) -> tuple[FudgeSheet, FudgeSheet]:
    """Marks the names (A) and (B) if a character fights their double."""
    if a.name != b.name:
        return a, b
    return a.but(name=f"{a.name} (A)"), b.but(name=f"{b.name} (B)")


def verdict(a: FudgeSheet, b: FudgeSheet, seed: int) -> Verdict:
    names = {"a": a.name, "b": b.name}
    a, b = with_distinct_names(a, b)
    events = list(play(Combatant("a", a), Combatant("b", b), Random(seed)))
    rounds = sum(isinstance(event, RoundStart) for event in events)
    why = [*filter(None, map(skills.assumption, (a, b))), *map(str, events)]
    last = events[-1] if events else None
    winner = None
    if isinstance(last, DuelAttack) and last.defender.wounds.down:
        winner, loser = names[last.attacker.who], last.defender
        why.append(f"{loser.sheet.name} is {loser.wounds.state} after {counted(rounds, 'round')}.")
    else:
        why.append("Neither can get past the other’s defence, so the duel is drawn.")
    why.append(f"Seed {seed} gives this duel again.")
    return Verdict(winner, why, {"rounds": rounds, "seed": seed})
