"""Dangers that nobody aims: a battlefield, a sprung trap, a flawed Pillar."""

from dataclasses import dataclass

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.nobles.play.action_numbers import Reserve
from kolvir.books.nobles.play.character import (
    Character,
    Somebody,
    character,
    fortune_holds,
    is_dead,
)
from kolvir.books.nobles.play.harm import land_blow, need_living, severity
from kolvir.books.nobles.play.spending import call_spend, exert, keep_up
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND, FORTUNE, SAFE_SPENDS, SORCERY
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import place_of
from kolvir.core.values import Line
from kolvir.core.views import View


class Imperil(Command, verb="imperil"):
    """A battlefield, a plague, a falling tower. Fortune softens it, or Aspect dodges it whole."""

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

    def summary(self, view: View) -> str:
        return f"{view.name(self.who)} is in danger. {self.danger}".strip()

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        draft.tell(self.who, "You meet with danger.")
        me = character(draft.truth, self.who)
        danger = Danger(me, self.level, self.danger or "The danger", seen=True)
        draft.headline = danger.face(draft)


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
    seen: bool = False
    """They know of it, and so are told if they escape."""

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
        spent = counted(spend, "Feat Point")
        draft.reason(f"{self.what} is of level {self.level}, against {shield.label} and {spent}.")
        exert(draft, me.who, shield.attribute, shield.points_to_activate)
        exert(draft, me.who, shield.attribute, spend, reserve.held)
        if through := self._through(shield, spend):
            if shield.attribute == FORTUNE:
                draft.reason(f"The wound is set by the {counted(through, 'level')} left.")
            else:
                most = shield.ceiling(FATAL_SPEND)
                draft.reason(f"{shield.name} escapes all of a danger or none, and {most} at most.")
            return land_blow(draft, me.who, through, f"{key}/wound")
        if self.seen:
            draft.tell(me.who, "You come to no harm.")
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
