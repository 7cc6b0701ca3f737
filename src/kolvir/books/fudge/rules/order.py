"""The order of play.

No turn or phase is stored. Each view works them out from the fighters that it knows of,
so a hidden fighter leaves no gap in anyone's order.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from kolvir.books.fudge.rules.initiative import FREE_PHASE, PHASES, Phase, reached
from kolvir.core.values import Value

Stance = Literal["standard", "aggressive", "all-out attack", "defensive", "all-out defence"]

STANCES: dict[Stance, int] = {
    # added to attack, and taken from defence
    "standard": 0,
    "aggressive": 1,
    "all-out attack": 2,
    "defensive": -1,
    "all-out defence": -2,
}


class Fighter(Value):
    """What anyone who can see a fighter knows of them."""

    round: int = 1
    phases: tuple[Phase, ...] = ()
    precedence: int | None = None
    """None until initiative is settled."""
    coin: int = 0
    """Of two with equal precedence, the lower goes first."""
    left: tuple[Phase, ...] = ()
    acted: tuple[Phase, ...] = ()
    stance: Stance = "standard"
    down: bool = False
    answering: bool = False
    """Play waits for this one's answer to a blow."""

    @property
    def next_phase(self) -> Phase:
        """The phase of their next action. An extra one that the GM allows falls in the last."""
        return self.left[0] if self.left else FREE_PHASE

    def having_acted(self, phase: Phase, stance: Stance = "standard") -> "Fighter":
        """Uses up the next action, in its own phase or by a lunge in an earlier one."""
        return self.but(left=self.left[1:], acted=(*self.acted, phase), stance=stance)


@dataclass(frozen=True)
class Order:
    fighters: Mapping[str, Fighter]

    @cached_property
    def round(self) -> int:
        return max((fighter.round for fighter in self.fighters.values()), default=0)

    @cached_property
    def on_their_feet(self) -> list[str]:
        return [who for who, fighter in self.fighters.items() if not fighter.down]

    @cached_property
    def unsettled(self) -> list[str]:
        return [who for who in self.on_their_feet if self.fighters[who].precedence is None]

    @cached_property
    def answering(self) -> list[str]:
        return [who for who, fighter in self.fighters.items() if fighter.answering]

    @cached_property
    def ranked(self) -> list[str]:
        """The fighters as they go within a phase, then the unsettled and the fallen."""

        def rank(who: str) -> tuple[bool, bool, int, int]:
            fighter = self.fighters[who]
            return fighter.down, fighter.precedence is None, fighter.precedence or 0, fighter.coin

        return sorted(self.fighters, key=rank)

    @cached_property
    def behind_by_coin(self) -> list[str]:
        """Those whom only the coin puts behind someone."""
        up = [who for who in self.ranked if who in self.on_their_feet and who not in self.unsettled]
        precedences = [self.fighters[who].precedence for who in up]
        return [who for place, who in enumerate(up) if precedences[place] in precedences[:place]]

    @cached_property
    def turn(self) -> str | None:
        """Who acts next. Nobody does before initiative is settled, or after the last action."""
        if self.unsettled:
            return None
        able = [w for w in self.ranked if self.fighters[w].left and not self.fighters[w].down]
        return min(able, key=lambda w: PHASES.index(self.fighters[w].next_phase), default=None)

    @cached_property
    def phase(self) -> Phase | None:
        turn = self.turn
        return self.fighters[turn].next_phase if turn else None

    @cached_property
    def latest(self) -> Phase:
        """The last phase in which anyone has acted, or else the first."""
        acted = [phase for fighter in self.fighters.values() for phase in fighter.acted]
        return max(acted, key=PHASES.index, default=PHASES[0])

    def still_to_come(self, phases: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return tuple(phase for phase in phases if reached(self.latest, phase))

    def lunge_phase(self, who: str) -> Phase | None:
        """A present phase in which this fighter has no action.

        Every phase from the last action to the next counts as present, since play passes
        through the empty ones without stopping.
        """
        fighter, now = self.fighters[who], self.phase
        if now is None:
            return None
        present = [p for p in PHASES if reached(self.latest, p) and reached(p, now)] or [now]
        free = [phase for phase in present if phase not in fighter.left + fighter.acted]
        return free[-1] if free else None
