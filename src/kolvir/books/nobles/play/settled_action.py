"""An action once its numbers and its outcome are settled."""

from dataclasses import dataclass

from kolvir.books.nobles.play.action_numbers import Reckoning
from kolvir.books.nobles.play.circumstances import Obstacle, Scene
from kolvir.books.nobles.rules.actions import Outcome, Split
from kolvir.books.nobles.rules.effect_search import Effect


@dataclass(frozen=True)
class Done:
    scene: Scene
    reckoning: Reckoning
    spend: int
    outcome: Outcome
    effects: list[Effect]
    obstacles: list[Obstacle]
    sure: bool
    """The words or the GM named the effect, so that it is no guess."""
    worked: bool
    """A Way makes it, and takes its base time."""

    @property
    def split(self) -> Split:
        return self.reckoning.split(self.spend)

    @property
    def succeeded(self) -> bool:
        return self.outcome == "both"

    @property
    def traps(self) -> list[Obstacle]:
        return [each for each in self.obstacles if each.effect and each.effect.kind == "trap"]

    @property
    def trapped(self) -> bool:
        """The levels against Resistance go to any traps first."""
        if self.as_reckoned:
            return self.split.penetration < sum(trap.level for trap in self.traps)
        return self.outcome in ("difficulty", "neither")

    @property
    def as_reckoned(self) -> bool:
        """False where the GM has called another outcome."""
        return self.outcome == self.reckoning.outcome(self.spend)

    @property
    def tied(self) -> bool:
        return self.as_reckoned and self.reckoning.ties(self.spend)
