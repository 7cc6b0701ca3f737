"""Dangers that nobody aims: a battlefield, a flawed Pillar, the Pattern and the Logrus."""

from dataclasses import dataclass

from pydantic import Field

from kolvir.base.words import counted, fold
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.action_numbers import Reserve
from kolvir.books.nobles.play.character import (
    Character,
    Somebody,
    character,
    fortune_holds,
    is_dead,
)
from kolvir.books.nobles.play.deed import CharacterCommand
from kolvir.books.nobles.play.harm import (
    call_death,
    call_spend,
    exert,
    keep_up,
    land_blow,
    need_living,
    severity,
)
from kolvir.books.nobles.play.shelves import FATE
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.attributes import (
    ASPECT,
    FORTUNE,
    LOGRUS,
    PATTERN,
    SAFE_SPENDS,
    SORCERY,
    Spend,
    spend_within,
)
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import YEAR, place_of, span
from kolvir.core.values import Line, Words
from kolvir.core.views import View

MAJOR_SURVIVAL = 4
MADNESS = 10 * YEAR


class Imperil(Command, verb="imperil"):
    """A battlefield, a plague, a falling tower. Fortune meets it if it can, or else Aspect."""

    label = "Put someone in danger"
    drafted = True
    reveals = True

    who: Somebody = Field(title="Who")
    level: int = Field(
        default=3,
        ge=1,
        le=99,
        title="How deadly",
        description="1 is a knife, 3 a firearm, 5 a fire, 6 a battlefield.",
    )
    danger: Line = Field(default="", title="What it is")

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        draft.tell(self.who, "You meet with danger.")
        me = character(draft.truth, self.who)
        draft.headline = Danger(me, self.level, self.danger or "The danger").face(draft)


def flaw_level(draft: Draft, me: Character, attribute: str) -> int:
    """Each use of a Broken Pattern is a danger, and so is Sorcery that rests on one."""
    circles = [me.sheet.circle(pillar.name) for pillar in me.sheet.pillars]
    if attribute == SORCERY and any(circles):
        label = f"{me.name}’s Sorcery rests on a broken Pillar"
        return max(circles) if draft.call_flag(f"flawed/{me.who}", label, all(circles)) else 0
    return me.sheet.circle(attribute)


def face_flaw(draft: Draft, me: Character, attribute: str, at_leisure: bool = False) -> None:
    if circle := flaw_level(draft, me, attribute):
        draft.reason(Danger(me, circle, f"The flaw in {me.name}’s Pillar", at_leisure).face(draft))


def pay_for_support(draft: Draft, me: Character, means: Means, spend: int, held: int) -> None:
    """For a helper or a second Attribute: the Gift's price, the spend, and any Pillar's flaw."""
    exert(draft, me.who, means.attribute, means.points_to_activate)
    exert(draft, me.who, means.attribute, spend, held)
    if held:
        keep_up(draft, me.who, means.attribute, spend)
    face_flaw(draft, me, means.attribute)


@dataclass(frozen=True)
class Danger:
    me: Character
    level: int
    """On the scale of Aspect."""
    what: str
    at_leisure: bool = False
    """There is time to sleep off a spend of Aspect, so that it is the cheaper."""
    key: str = "danger"
    """Tells its calls from those of another danger in the same draft."""
    sprung: bool = False
    """It is too late to dodge, so that only Fortune can meet it."""

    def face(self, draft: Draft) -> str:
        """Meets it with the cheaper of Fortune and Aspect, or with a Gift if the GM says so."""
        me, truth = self.me, draft.truth
        if is_dead(truth, me.who):
            return f"{me.name} is past wounding."
        holds, key = fortune_holds(truth, me.who), f"{self.key}/{me.who}"
        if not holds:
            draft.reason(f"Fortune does not protect {me.name} in {place_of(truth, me.who).name}.")
        names = [FORTUNE] * holds + [ASPECT] * (not self.sprung)
        if not names:
            return land_blow(draft, me.who, self.level, f"{key}/wound")
        own = {name: Means(name, me.level(name)) for name in names}
        gifts = {
            name: means
            for name, means in me.means().items()
            if means.attribute in own
            and me.left(truth, means.attribute) >= means.points_to_activate
        }
        shields = own | gifts
        best = min(own, key=lambda name: self._best(truth, own[name]))
        labels = {name: means.label for name, means in shields.items()}
        shield = shields[draft.call(f"{key}/with", f"{self.what} is met with", best, labels)]
        reserve, (*_, spend) = Reserve.of(truth, me, shield), self._best(truth, shield)
        if not shield.gift:
            label = f"{shield.name} spent on it"
            spend = reserve.towards(call_spend(draft, f"{key}/spend", label, spend, reserve.most))
        draft.reason(f"{self.what} is a danger of {self.level}, against {shield.label} + {spend}.")
        exert(draft, me.who, shield.attribute, shield.points_to_activate)
        exert(draft, me.who, shield.attribute, spend, reserve.held)
        if through := self._through(shield, spend):
            return land_blow(draft, me.who, through, f"{key}/wound")
        return f"{me.name} comes through unharmed."

    def _best(self, truth: Facts, shield: Means) -> tuple[int, int, int]:
        """The least harm that a shield allows, what that really costs, and the spend."""
        reserve = Reserve.of(truth, self.me, shield)
        dear = shield.attribute == FORTUNE or not self.at_leisure
        return min(
            (severity(truth, self.me.who, self._through(shield, s)), (s - reserve.held) * dear, s)
            for s in map(reserve.towards, SAFE_SPENDS)
        )

    def _through(self, shield: Means, spend: int) -> int:
        """Fortune takes its levels off a danger. Aspect either escapes it or does not."""
        short = max(self.level - shield.ceiling(spend), 0)
        return self.level if short and shield.attribute != FORTUNE else short


class Ordeal(CharacterCommand):
    drafted = True
    reveals = True

    words: Words = Field(default="", title="Why, and where to")

    def summary(self, view: View) -> str:
        return f"{self.label}. {self.words}".strip()


class WalkPattern(Ordeal, verb="walk-pattern"):
    """It can kill the tired, even those who have walked it before."""

    label = "Walk the Pattern"

    def decide(self, draft: Draft) -> None:
        me = character(draft.truth, draft.actor)
        death = _walk(draft, me) if me.level(PATTERN) else _first_walk(draft, me)
        if death:
            draft.headline = f"The Pattern is too much. {call_death(draft, me.who, death)}"
        else:
            draft.headline = f"{me.name} reaches the centre of the Pattern."
            draft.tell(me.who, "You reach the centre of the Pattern.")
        feat_points.show_pools(draft, me.who)


def _first_walk(draft: Draft, me: Character) -> str | None:
    if not draft.call_flag("blood", f"{me.name} has the blood of Amber", me.sheet.prince):
        return f"{me.name} is not of the blood."
    if not feat_points.pay(draft, me.who, PATTERN, 1):
        return f"A first walk takes a Pattern Feat Point, and {me.name} has none."
    draft.reason("A first walk takes 1 Pattern Feat Point.")
    draft.cue(f"{me.name} may now buy levels of Pattern.")
    return None


def _walk(draft: Draft, me: Character) -> str | None:
    lost = draft.call_number("lost", "Pattern Feat Points lost on the way", 0)
    feat_points.pay(draft, me.who, PATTERN, max(lost, 0))
    missing = me.pools().get(PATTERN, 0) - me.left(draft.truth, PATTERN)
    strength = me.left(draft.truth, ASPECT)
    draft.reason(f"{me.name} lacks {missing} of Pattern, and has {strength} of Aspect to give.")
    safe = me.level(PATTERN) >= MAJOR_SURVIVAL
    if safe:
        draft.reason(f"At Pattern {MAJOR_SURVIVAL} or more the walk is safe.")
        if not missing or not draft.call_flag("convert", "Aspect refills the Pattern", False):
            return None
    given = feat_points.pay(draft, me.who, ASPECT, missing)
    feat_points.restore(draft, me.who, PATTERN, given)
    if safe or given == missing:
        return None
    return f"{me.name} is {counted(missing - given, 'Aspect Feat Point')} short."


class CrossLogrus(Ordeal, verb="cross-logrus"):
    """It leaves you mad for years. Each Logrus Feat Point halves them."""

    label = "Cross the Logrus"

    spend: Spend = Field(default=0, title="Logrus Feat Points", description="0, 1, 2, 4 or 8.")

    def decide(self, draft: Draft) -> None:
        me, fate = character(draft.truth, draft.actor), draft.truth.one(FATE, draft.actor)
        if fate.crossed_logrus or me.level(LOGRUS):
            draft.warn(f"{me.name} has crossed the Logrus already, and nobody does so twice.")
        shifter = any("shape" in fold(name) for name in me.means())
        if not draft.call_flag("fit", f"{me.name} can shift shape", shifter):
            cause = f"{me.name} cannot shift shape."
            draft.headline = f"The Logrus is too much. {call_death(draft, me.who, cause)}"
            return
        spend = spend_within(min(self.spend, me.left(draft.truth, LOGRUS)))
        madness = MADNESS // 2**spend
        draft.put(FATE, fate.but(crossed_logrus=True, madness=madness), me.who)
        draft.headline = f"{me.name} crosses the Logrus, and needs {span(madness)} to recover."
        draft.reason(f"Ten years, halved for each of {counted(spend, 'Feat Point')}.")
        draft.cue(f"{me.name} may now buy levels of Logrus, and may have been given a Focus.")
        draft.tell(me.who, "You come out of the Logrus alive, with your mind in pieces.")
        exert(draft, me.who, LOGRUS, spend)
