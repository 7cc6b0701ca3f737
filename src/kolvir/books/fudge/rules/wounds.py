"""Damage, the wound track and its penalties."""

from typing import Literal

from kolvir.books.fudge.sheet import WoundBoxes
from kolvir.core.values import Value, memoised

Severity = Literal["Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death"]

TRACK: dict[Severity, tuple[int, int]] = {
    # least damage, penalty
    "Scratch": (1, 0),
    "Hurt": (3, -1),
    "Very Hurt": (5, -2),
    "Incapacitated": (7, -2),
    "Near Death": (9, -2),
}
SEVERITIES = tuple(TRACK)
LIGHT_WOUNDS = SEVERITIES[:3]
"""Those that leave a fighter standing."""
NEAR_DEATH = "at Near Death"


class Wound(Value):
    level: Severity
    stun: bool = False


class Wounds(Value):
    taken: tuple[Wound, ...] = ()
    dead: bool = False

    def filled(self, level: Severity) -> int:
        return sum(wound.level == level for wound in self.taken)

    @property
    @memoised
    def worst(self) -> Severity | None:
        return max((wound.level for wound in self.taken), key=SEVERITIES.index, default=None)

    @property
    def penalty(self) -> int:
        return TRACK[self.worst][1] if self.worst else 0

    @property
    def helpless(self) -> bool:
        return self.dead or self.worst == "Near Death"

    @property
    def why_not_act(self) -> str | None:
        if not self.helpless:
            return None
        return "dead" if self.dead else NEAR_DEATH

    @property
    def down(self) -> bool:
        return self.helpless or self.worst == "Incapacitated"

    @property
    def state(self) -> str:
        if self.dead:
            return "Dead"
        return {None: "Unhurt", "Scratch": "Scratched"}.get(self.worst) or str(self.worst)

    def box_for(self, level: Severity, boxes: WoundBoxes) -> Severity | None:
        """The first free box at that level or worse. None beyond Near Death."""
        worse = SEVERITIES[SEVERITIES.index(level) :]
        return next((box for box in worse if self.filled(box) < box_counts(boxes)[box]), None)

    def marked(self, box: Severity, *, stun: bool = False) -> "Wounds":
        return self.but(taken=(*self.taken, Wound(level=box, stun=stun)))

    def without_stun(self) -> "Wounds":
        return self.but(taken=tuple(wound for wound in self.taken if not wound.stun))


def box_counts(boxes: WoundBoxes) -> dict[Severity, int]:
    counts = (boxes.scratch, boxes.hurt, boxes.very_hurt, boxes.incapacitated, boxes.near_death)
    return dict(zip(SEVERITIES, counts, strict=True))


def damage(margin: int, weapon: int, armour: int) -> int:
    """A miss deals 0. A bare hit deals 1 whatever the weapon, and no hit deals less."""
    if margin <= 0:
        return 1 if margin == 0 else 0
    return max(1, margin + weapon - armour)


def severity(points: int) -> Severity | None:
    return next((level for level in reversed(SEVERITIES) if points >= TRACK[level][0]), None)


def points_to_turn(level: Severity) -> int:
    """The FUDGE points that would lower a wound to nothing."""
    return SEVERITIES.index(level) + 1


def bought_down(level: Severity, fudge_points: int) -> Severity | None:
    left = SEVERITIES.index(level) - fudge_points
    return SEVERITIES[left] if left >= 0 else None


def damage_range(level: Severity) -> str:
    least = TRACK[level][0]
    return f"{least}+" if level == SEVERITIES[-1] else f"{least}–{least + 1}"


def a_wound(level: Severity) -> str:
    """The level with its article: `a Scratch`, `a Hurt wound`."""
    if level == "Scratch":
        return "a Scratch"
    return f"{'an' if level == 'Incapacitated' else 'a'} {level} wound"
