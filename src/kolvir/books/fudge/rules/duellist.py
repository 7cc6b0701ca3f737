"""A fighter as the few numbers that decide a plain duel, and the odds that come of two."""

from dataclasses import dataclass, field

from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.rules.combat import Combatant, when_unarmed
from kolvir.books.fudge.rules.order import STANCES, Stance
from kolvir.books.fudge.rules.wounds import Wounds
from kolvir.books.fudge.sheet import WoundBoxes


@dataclass(frozen=True)
class Duellist:
    attack: int
    defence: int
    weapon: int = 0
    armour: int = 0
    stance: Stance = "standard"
    """Held from the first blow to the last."""
    wounds: Wounds = field(default_factory=Wounds)
    boxes: WoundBoxes = field(default_factory=WoundBoxes)
    unarmed: tuple[int, int] = (0, 0)
    """What bare hands against a weapon would take from attack, and from defence."""

    @classmethod
    def of(cls, fighter: Combatant, stance: Stance = "standard") -> "Duellist":
        sheet, modifiers = fighter.sheet, fighter.secret.modifiers
        strikes, parries = skills.attack_skill(sheet), skills.defence_skill(sheet)
        attack = strikes.number - sheet.armour_penalty
        defence = parries.number - sheet.weapon_penalty
        return cls(
            attack + sum(modifier.attack for modifier in modifiers),
            defence + sum(modifier.defence for modifier in modifiers),
            sheet.weapon,
            sheet.armour,
            stance,
            fighter.wounds,
            sheet.boxes,
            (when_unarmed(strikes), when_unarmed(parries)),
        )

    def lead(self, foe: "Duellist") -> int:
        """This one's attack less the foe's defence, before dice and wounds."""
        attack = self.attack + self.unarmed[0] * (self.weapon < 0 <= foe.weapon)
        defence = foe.defence + foe.unarmed[1] * (foe.weapon < 0 <= self.weapon)
        return attack + STANCES[self.stance] - (defence - STANCES[foe.stance])


@dataclass(frozen=True)
class Odds:
    a: float
    b: float
    rounds: float | None
    """The mean length. None if the duel may never end."""
    deadlock: float = 0
    """The chance of reaching wounds at which neither can hit the other."""
