"""An action's numbers before anything is spent. The GM's screen and her draft both read them."""

from dataclasses import dataclass, replace

from kolvir.books.nobles.play.character import Character
from kolvir.books.nobles.play.deed import LEFT_BY_AIM, Deed
from kolvir.books.nobles.play.feat_points import kept_up
from kolvir.books.nobles.play.shelves import FIGHTS
from kolvir.books.nobles.rules.actions import OUTCOMES, Means, Outcome, Split, Task, hastened
from kolvir.books.nobles.rules.aims import CLASHES
from kolvir.books.nobles.rules.attributes import (
    ASPECT,
    FATAL_SPEND,
    LOGRUS,
    PATTERN,
    SAFE_SPENDS,
    SPENDS,
    TRUMP,
    spend_within,
)
from kolvir.books.nobles.rules.effect_search import (
    Effect,
    at_level,
    guess,
    mentions,
    on_scale,
    scale_of,
)
from kolvir.books.nobles.rules.pools import is_way
from kolvir.books.nobles.rules.scales import (
    MAJOR_MANIPULATION,
    MINOR_ALTERATION,
    MINOR_CREATION,
    MINOR_MANIPULATION,
)
from kolvir.books.nobles.rules.wounds import wound_at
from kolvir.core.facts import Facts
from kolvir.core.time import DAY, span


@dataclass(frozen=True)
class Reserve:
    """What a character can put behind one Attribute or Gift just now."""

    held: int
    """The points of a spend that is being kept up, which are paid for already."""
    left: int
    """Negative if a Gift cannot even be activated."""

    @classmethod
    def of(cls, truth: Facts, me: Character, means: Means) -> "Reserve":
        held = kept_up(truth, me.who, means.attribute)
        return cls(held, me.left(truth, means.attribute) - means.points_to_activate)

    @property
    def most(self) -> int:
        return self.held + max(self.left, 0)

    def towards(self, wanted: int) -> int:
        """The largest spend up to the wanted one that they can pay, and at least the held one."""
        return max(spend_within(min(wanted, self.most)), self.held)


@dataclass(frozen=True)
class Forecast:
    """What each spend of Feat Points would make of an action."""

    deed: Deed
    means: Means
    task: Task
    reserve: Reserve
    impossible: str = ""
    """Why no spend can make it work."""

    @property
    def _is_clash(self) -> bool:
        return self.deed.aim in CLASHES and self.task.contested

    def resisted(self, more: int) -> "Forecast":
        return replace(self, task=replace(self.task, resistance=self.task.resistance + more))

    def split(self, spend: int) -> Split:
        means = replace(self.means, capped=self.deed.aim != "outdo someone")
        return self.deed.split(means, spend, self.task)

    def outcome(self, spend: int) -> Outcome:
        if self.impossible or self.reserve.left < 0:
            return "neither"
        outcome = self.split(spend).outcome(self.task)
        return "resistance" if outcome == "both" and self._lead() <= 0 else outcome

    def blow(self, spend: int) -> int:
        """Its level on the weapon table."""
        return self.means.force or self.split(spend).difficulty

    def _lead(self) -> int:
        """By how much a Tendril outfights the other side. Anything else has no such test."""
        skill, parry = self.means.skill, self.task.parry
        return 1 if skill is None or parry is None else skill - parry

    def succeeds(self, spend: int) -> bool:
        return self.outcome(spend) == "both"

    def ties(self, spend: int) -> bool:
        if self.impossible or self.reserve.left < 0 or not self._is_clash:
            return False
        split = self.split(spend)
        if self.task.parry is not None:
            return split.outcome(self.task) == "both" and self._lead() == 0
        level = split.difficulty if split.penetration >= self.task.resistance else 0
        # A blow that Fortune has swallowed whole is no match for anyone.
        return level == self.task.difficulty - 1 and (level > 0 or self.deed.aim == "outdo someone")

    def spend_for(self, wanted: int | None) -> int:
        """With no wish stated, the least that works, or else all that is safe."""
        if wanted is None:
            hopeless = 0 if self.impossible else SAFE_SPENDS[-1]
            wanted = next((s for s in SAFE_SPENDS if self.succeeds(s)), hopeless)
        return self.reserve.towards(wanted)

    def result(self, spend: int, wound: bool = True) -> str:
        """What a spend would achieve, in a few words."""
        split = self.split(spend)
        if self.reserve.left < 0:
            return "Fails: too few Feat Points to call on the Gift"
        if self.impossible:
            return f"Fails: {self.impossible}"
        if self.ties(spend):
            return "Evenly matched"
        if not self.succeeds(spend):
            return self._failure(split)
        parts = ["Succeeds"]
        if wound and self.deed.aim == "harm someone":
            parts.append(f"with a {wound_at(self.blow(spend)) or 'glancing'} wound")
        if split.imposed:
            measure = "Penetration" if self.deed.aim == "keep watch" else "Resistance"
            parts.append(f"with a {measure} of {split.imposed}")
        if self.task.minutes:
            parts.append(f"in {span(hastened(self.task.minutes, split.speed))}")
        elif split.speed:
            parts.append(f"{2**split.speed} times as fast")
        return " ".join(parts)

    def _failure(self, split: Split) -> str:
        if not self._is_clash:
            return OUTCOMES[split.outcome(self.task)]
        if split.penetration < self.task.resistance:
            return "Fails to get past the Resistance"
        return "Fails to beat the defence" if self.deed.aim == "harm someone" else "Loses"

    def alternatives(self, spend: int) -> dict[int, str]:
        """The least spend for each result that this spend would not have."""
        least = {self.result(each): each for each in reversed(self.by_spend())}
        least.pop(self.result(spend), None)
        return {each: words for each, words in self.by_spend().items() if each in least.values()}

    def by_spend(self) -> dict[int, str]:
        def caveat(spend: int) -> str:
            if spend > self.reserve.most:
                return f" (but has {self.reserve.most or 'none'} to spend)"
            return " (and takes a Fatal Wound)" if spend == FATAL_SPEND > self.reserve.held else ""

        return {s: self.result(s) + caveat(s) for s in SPENDS if s >= self.reserve.held}


@dataclass(frozen=True)
class Defence:
    """The level to beat in a clash, and the Resistance that the other side has to spare."""

    level: int = 0
    resistance: int = 0


def likely_effect(me: Character, means: Means, deed: Deed) -> tuple[Effect, bool]:
    """The effect to start from, and whether the words that were used point to it."""
    scale = scale_of(me.sheet, means.attribute)
    found = guess(deed.words, scale) or guess(deed.aim, scale)
    # The name of a spell could be taken for any effect.
    if mentions(deed.words, "hang") and deed.aim not in CLASHES:
        found = next((e for e in on_scale(scale) if e.row.leaves == "hung spell"), found)
    if deed.aim == "harm someone" and not means.gift:
        if is_way(me.sheet, means.attribute) and not (found and found.row.makes):
            return at_level(scale, MINOR_CREATION), True
        if scale == LOGRUS and not (found and found.row.leaves == "primal chaos"):
            named = found and found.row.level == MAJOR_MANIPULATION
            major = named or means.level >= MAJOR_MANIPULATION
            return at_level(scale, MAJOR_MANIPULATION if major else MINOR_MANIPULATION), True
        if scale == PATTERN:
            return at_level(scale, MINOR_ALTERATION), True
    if found:
        return found, True
    if scale == PATTERN and deed.aim == "set a trap" and not means.gift:
        return at_level(scale, MINOR_ALTERATION), False
    level = means.level
    if scale == ASPECT and not means.gift:
        level = 0 if deed.aim in LEFT_BY_AIM else 1
    plain = [effect for effect in on_scale(scale) if not effect.row.leaves]
    return min(plain, key=lambda effect: abs(effect.row.level - level)), False


def is_making(me: Character, means: Means, effect: Effect, sure: bool) -> bool:
    """Whether a Way is making something. An Artist who says nothing is taken to use a card."""
    making = effect.row.makes or effect.row.leaves in ("sketch", "grotesque")
    by_hand = not means.gift and is_way(me.sheet, means.attribute)
    return bool(making) and by_hand and (sure or means.attribute != TRUMP)


def is_slow(truth: Facts, me: Character, deed: Deed, effect: Effect) -> bool:
    """Whether a working is too long to take effect within the action that begins it."""
    pressed = deed.aim == "harm someone" or truth.get(FIGHTS, me.who) is not None
    long = effect.row.minutes >= DAY and deed.aim not in LEFT_BY_AIM
    return bool(effect.row.makes) and (pressed or long)


def fighting_skill(truth: Facts, me: Character, spend: int = 0) -> int:
    """The better of their weapon and their Aspect, with this spend or one that they keep up."""
    aspect = Means(ASPECT, me.level(ASPECT))
    return max(me.weapon().level, aspect.ceiling(Reserve.of(truth, me, aspect).towards(spend)))


def as_weapon(
    truth: Facts, me: Character, means: Means, effects: list[Effect], aspect_spend: int = 0
) -> Means:
    """A Tendril fights with its Initiate's skill, a Power with the levels above its effect."""
    if means.gift or not effects:
        return means
    row = effects[0].row
    if row.makes == "tendril":
        return replace(means, skill=fighting_skill(truth, me, aspect_spend), force=row.level)
    if means.supernatural and row.leaves != "primal chaos":
        return replace(means, overhead=sum(effect.row.level for effect in effects))
    return means


def task_of(
    deed: Deed, means: Means, effects: list[Effect], defence: Defence | None, set_by_gm: int | None
) -> Task:
    """What the action has to match, before any Resistance of the place or of standing effects."""
    difficulty, resistance = sum(effect.row.level for effect in effects), 0
    parry, contested = None, True
    if defence and means.skill is not None:
        difficulty, resistance = max(difficulty, means.force), defence.resistance
        parry = defence.level
    elif defence:
        contested = defence.level + 1 >= difficulty - means.overhead
        difficulty = max(difficulty - means.overhead, defence.level + 1)
        resistance = defence.resistance
    minutes = 0 if deed.aim in CLASHES else max((e.row.minutes for e in effects), default=0)
    difficulty = difficulty if set_by_gm is None else set_by_gm
    return Task(difficulty, resistance, minutes, parry, contested)


def needs_effect(deed: Deed, means: Means, target: str) -> bool:
    """A clash is measured against the other side, unless a Power has first to be worked."""
    if deed.aim not in CLASHES or not target:
        return True
    return deed.aim == "harm someone" and means.attribute != ASPECT and not means.gift
