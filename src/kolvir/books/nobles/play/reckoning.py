"""An action's numbers before anything is spent. The GM's screen and her draft both read them."""

from dataclasses import dataclass, replace

from kolvir.books.nobles.actions import OUTCOMES, Means, Outcome, Split, Task, hastened
from kolvir.books.nobles.attributes import ASPECT, FATAL_SPEND, SAFE_SPENDS, SPENDS, spend_within
from kolvir.books.nobles.effects import Effect, guess, on_scale, scale_of
from kolvir.books.nobles.play.character import Character
from kolvir.books.nobles.play.deed import CLASHES, LEAVES, Deed
from kolvir.books.nobles.play.shelves import EFFORTS
from kolvir.books.nobles.wounds import wound_at
from kolvir.core.facts import Facts
from kolvir.core.time import span


@dataclass(frozen=True)
class Purse:
    """What a character can put behind one Attribute or Gift just now."""

    held: int
    """A lasting spend, paid for already."""
    left: int
    """Negative if a Gift cannot even be activated."""

    @classmethod
    def of(cls, truth: Facts, me: Character, means: Means) -> "Purse":
        effort = truth.get(EFFORTS, me.who)
        held = effort.points if effort and effort.attribute == means.attribute else 0
        return cls(held, me.left(truth, means.attribute) - means.points_to_activate)

    @property
    def most(self) -> int:
        return self.held + max(self.left, 0)

    def towards(self, wanted: int) -> int:
        """The spend that comes of wanting one. Nobody is told that they fell short."""
        return max(spend_within(min(wanted, self.most)), self.held)


@dataclass(frozen=True)
class Reckoning:
    deed: Deed
    means: Means
    task: Task
    purse: Purse

    def split(self, spend: int) -> Split:
        means = replace(self.means, capped=self.deed.aim != "outdo someone")
        return self.deed.split(means, spend, self.task)

    def outcome(self, spend: int) -> Outcome:
        return self.split(spend).outcome(self.task) if self.purse.left >= 0 else "neither"

    def succeeds(self, spend: int) -> bool:
        return self.outcome(spend) == "both"

    def ties(self, spend: int) -> bool:
        split = self.split(spend)
        even = split.difficulty == self.task.difficulty - 1
        through = split.penetration >= self.task.resistance
        # A blow that Fortune has swallowed whole is no match for anyone.
        fought = self.deed.aim == "harm someone" and split.difficulty > 0
        able = self.purse.left >= 0
        return able and even and through and (fought or self.deed.aim == "outdo someone")

    def spend_for(self, wanted: int | None) -> int:
        """With no wish stated, the least that works, or else all that is safe."""
        if wanted is None:
            wanted = next((s for s in SAFE_SPENDS if self.succeeds(s)), SAFE_SPENDS[-1])
        return self.purse.towards(wanted)

    def result(self, spend: int) -> str:
        """What a spend would achieve, in a few words."""
        split = self.split(spend)
        if self.purse.left < 0:
            return "Fails: too few Feat Points to call on the Gift"
        if self.ties(spend):
            return "Evenly matched"
        if not self.succeeds(spend):
            return self._failure(split)
        parts = ["Succeeds"]
        if self.deed.aim == "harm someone":
            parts.append(f"with a {wound_at(split.difficulty) or 'glancing'} wound")
        if split.imposed:
            measure = "Penetration" if self.deed.aim == "keep watch" else "Resistance"
            parts.append(f"with a {measure} of {split.imposed}")
        if self.task.minutes:
            parts.append(f"in {span(hastened(self.task.minutes, split.speed))}")
        elif split.speed:
            parts.append(f"{2**split.speed} times as fast")
        return " ".join(parts)

    def _failure(self, split: Split) -> str:
        if self.deed.aim not in CLASHES:
            return OUTCOMES[split.outcome(self.task)]
        if split.penetration < self.task.resistance:
            return "Fails to get past the Resistance"
        return "Is beaten off" if self.deed.aim == "harm someone" else "Is outdone"

    def alternatives(self, spend: int) -> dict[int, str]:
        """The forecast, cut down to the least spend for each other result."""
        least = {self.result(each): each for each in reversed(self.forecast())}
        least.pop(self.result(spend), None)
        return {each: words for each, words in self.forecast().items() if each in least.values()}

    def forecast(self) -> dict[int, str]:
        def caveat(spend: int) -> str:
            if spend > self.purse.most:
                return " (more than is left)"
            return " (and takes a Fatal Wound)" if spend == FATAL_SPEND > self.purse.held else ""

        return {s: self.result(s) + caveat(s) for s in SPENDS if s >= self.purse.held}


@dataclass(frozen=True)
class Defence:
    """The level to beat in a clash, and the Resistance that the other side has to spare."""

    level: int = 0
    resistance: int = 0

    @classmethod
    def of(cls, deed: Deed, means: Means, spend: int) -> "Defence":
        if means.gift:
            return cls(means.level, spend + means.gift.resistance)
        level = means.total(spend) if deed.aim == "outdo someone" else means.ceiling(spend)
        return cls(level, means.total(spend) - level)


def likely_effect(me: Character, means: Means, deed: Deed) -> tuple[Effect, bool]:
    """The effect to start from, and whether the words that were used point to it."""
    scale = scale_of(me.sheet, means.attribute)
    if found := guess(deed.words, scale) or guess(deed.aim, scale):
        return found, True
    level = means.level
    if scale == ASPECT and not means.gift:
        level = 0 if deed.aim in LEAVES else 1
    plain = [effect for effect in on_scale(scale) if not effect.row.leaves]
    return min(plain, key=lambda effect: abs(effect.row.level - level)), False


def task_of(
    deed: Deed, effects: list[Effect], defence: Defence | None, set_by_gm: int | None
) -> Task:
    """Before any Resistance of the scene's."""
    difficulty, resistance = sum(effect.row.level for effect in effects), 0
    if defence:
        difficulty, resistance = max(difficulty, defence.level + 1), defence.resistance
    minutes = 0 if deed.aim in CLASHES else max((e.row.minutes for e in effects), default=0)
    return Task(difficulty if set_by_gm is None else set_by_gm, resistance, minutes)


def needs_effect(deed: Deed, means: Means, target: str) -> bool:
    """A clash is measured against the other side, unless a Power has first to be worked."""
    if deed.aim not in CLASHES or not target:
        return True
    return deed.aim == "harm someone" and means.attribute != ASPECT and not means.gift
