"""Dangers that nobody aims: a battlefield, a plague, the flaw in a Broken Pattern."""

from dataclasses import dataclass

from pydantic import Field

from kolvir.books.nobles.actions import Means
from kolvir.books.nobles.attributes import ASPECT, FORTUNE, SAFE_SPENDS, SORCERY
from kolvir.books.nobles.play.character import Character, Somebody, character
from kolvir.books.nobles.play.harm import call_spend, exert, fortune_holds, gravity, strike_home
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import place_of
from kolvir.core.values import Line


class Imperil(Command):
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
        draft.tell(self.who, "You pass through danger.")
        me = character(draft.truth, self.who)
        draft.headline = Danger(me, self.level, self.danger or "The danger").face(draft)


def brave_the_flaw(draft: Draft, me: Character, attribute: str, times: int = 1) -> None:
    """Each use of a Broken Pattern is a danger, and so is Sorcery that rests on one."""
    circle = me.sheet.circle(attribute)
    circles = [me.sheet.circle(pillar.name) for pillar in me.sheet.pillars]
    if attribute == SORCERY and any(circles):
        label = f"{me.name}’s Sorcery rests on a broken Pillar"
        circle = max(circles) if draft.call_flag(f"flawed/{me.who}", label, all(circles)) else 0
    if circle:
        draft.reason(Danger(me, circle, f"The flaw in {me.name}’s Pillar", times).face(draft))


@dataclass(frozen=True)
class Danger:
    me: Character
    level: int
    """On the scale of Aspect."""
    what: str
    times: int = 1
    """How often it comes, with sleep between. Fortune pays each time, and it wounds once."""

    def face(self, draft: Draft) -> str:
        """Meets it with the cheaper of Fortune and Aspect, or with a Gift if the GM says so."""
        me, truth = self.me, draft.truth
        holds = fortune_holds(truth, me.who)
        if not holds:
            draft.reason(f"Fortune does not protect {me.name} in {place_of(truth, me.who).name}.")
        own = {name: Means(name, me.level(name)) for name in [FORTUNE] * holds + [ASPECT]}
        gifts = {
            name: means
            for name, means in me.means().items()
            if means.attribute in own
            and me.left(truth, means.attribute) >= means.points_to_activate
        }
        shields, key = own | gifts, f"danger/{me.who}"
        best = min(own, key=lambda name: self._best(truth, own[name]))
        labels = {name: means.label for name, means in shields.items()}
        shield = shields[draft.call(f"{key}/with", f"{self.what} is met with", best, labels)]
        *_, spend = self._best(truth, shield)
        if not shield.gift:
            label = f"{shield.name} spent on it"
            spend = call_spend(draft, f"{key}/spend", label, spend, self._most(truth, shield))
        often = f", {self.times} times" if self.times > 1 else ""
        draft.reason(
            f"{self.what} is a danger of {self.level}, against {shield.label} + {spend}{often}."
        )
        exert(draft, me.who, shield.attribute, shield.points_to_activate)
        for _ in range(self._payments(shield) if spend else 0):
            exert(draft, me.who, shield.attribute, spend)
        if through := self._through(shield, spend):
            return strike_home(draft, me.who, through, f"{key}/wound")
        return f"{me.name} comes through unharmed."

    def _best(self, truth: Facts, shield: Means) -> tuple[int, int, int]:
        """The least harm that a shield allows, the points that it takes in all, and the spend."""
        return min(
            (gravity(truth, self.me.who, self._through(shield, s)), s * self._payments(shield), s)
            for s in SAFE_SPENDS
            if s <= self._most(truth, shield)
        )

    def _through(self, shield: Means, spend: int) -> int:
        """Fortune takes its levels off a danger. Aspect either escapes it or does not."""
        short = max(self.level - shield.ceiling(spend), 0)
        return self.level if short and shield.attribute != FORTUNE else short

    def _payments(self, shield: Means) -> int:
        return self.times if shield.attribute == FORTUNE else 1

    def _most(self, truth: Facts, shield: Means) -> int:
        return self.me.left(truth, shield.attribute) // self._payments(shield)
