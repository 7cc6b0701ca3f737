"""Standing effects: setting them, ending them, and the commands that do so."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.books.nobles.play.character import Location, Somebody, can_act, locations
from kolvir.books.nobles.play.shelves import STANDING, Standing, StandingKind
from kolvir.books.nobles.scales import FEW_HOURS
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import CLOCKS, UNITS, WEEK, place_of, span
from kolvir.core.values import Name, Pick, Words
from kolvir.core.views import View

LIFETIMES: dict[StandingKind, int] = {"hung spell": WEEK, "sketch": FEW_HOURS}
Unit = Literal["hours", "days", "weeks", "months", "years"]


def now_for(truth: Facts, owner: str) -> int:
    """The minute on the clock that an effect of this owner runs by."""
    if owner:
        return truth.one(CLOCKS, owner).lived
    return int(max((clock.amber for clock in truth.all(CLOCKS).values()), default=0))


def time_left(truth: Facts, effect: Standing, met_by: str = "") -> int | None:
    """Minutes until it ends, counting the time by which whoever meets it is ahead of its owner."""
    if effect.ends is None or effect.tended:
        return None
    if not effect.owner:
        now = truth.one(CLOCKS, met_by).amber if met_by else now_for(truth, "")
        return effect.ends - int(now)
    clock = truth.one(CLOCKS, effect.owner)
    ahead = max(truth.one(CLOCKS, met_by).amber - clock.amber, 0)
    return effect.ends - clock.lived - int(ahead * place_of(truth, effect.owner).speed)


def in_force(truth: Facts, met_by: str) -> dict[str, Standing]:
    effects = truth.all(STANDING)
    lefts = {key: time_left(truth, effect, met_by) for key, effect in effects.items()}
    return {key: effects[key] for key, left in lefts.items() if left is None or left > 0}


def raise_effect(draft: Draft, effect: Standing, minutes: int = 0, told: bool = True) -> None:
    minutes = minutes or LIFETIMES.get(effect.kind, 0)
    if minutes:
        effect = effect.but(ends=now_for(draft.truth, effect.owner) + minutes)
    key = draft.new_id("standing")
    draft.put(STANDING, effect, key)
    if effect.owner and told:
        known = Standing(name=effect.name, kind=effect.kind, owner=effect.owner)
        draft.show(effect.owner, STANDING, known, key)
        draft.tell(effect.owner, f"Your {effect.kind} stands: “{effect.name}”.")
    draft.reason(f"It stands: {described(draft.view, effect)}.")


def end_effect(draft: Draft, key: str, how: str = "is gone") -> None:
    effect = draft.truth.need(STANDING, key)
    draft.put(STANDING, None, key)
    if effect.owner and draft.seen_by(effect.owner).get(STANDING, key):
        draft.show(effect.owner, STANDING, None, key)
        draft.tell(effect.owner, f"Your {effect.kind} “{effect.name}” {how}.")


def titled(view: View, effect: Standing) -> str:
    whose = f"{view.name(effect.owner)}’s {effect.kind}" if effect.owner else f"The {effect.kind}"
    return f"{whose} “{effect.name}”"


def described(view: View, effect: Standing) -> str:
    """For the GM."""
    place, left = locations(view).get(effect.place), time_left(view.facts, effect)
    measure = "Penetration" if effect.kind == "watch" else "Resistance"
    parts = [
        titled(view, effect),
        f"{measure} {effect.strength}" if effect.strength else "",
        "with a backlash" if effect.backlash else "",
        f"on {view.name(effect.subject)}" if effect.subject not in ("", effect.owner) else "",
        f"in {place}" if place else "",
        "tended daily" if effect.tended else "",
        f"{span(max(left, 0))} left" if left is not None else "",
    ]
    return ", ".join(filter(None, parts))


def _effects(view: View) -> dict[str, str]:
    return {key: titled(view, effect) for key, effect in view.facts.all(STANDING).items()}


def _spells(view: View) -> dict[str, str]:
    return {k: e.name for k, e in view.facts.all(STANDING).items() if e.kind == "hung spell"}


AStanding = Annotated[str, Pick(_effects)]
ASpell = Annotated[str, Pick(_spells)]


class SetEffect(Command):
    """It comes back to you whenever it bears on an action, and ends on time."""

    label = "Set a standing effect"

    name: Name = Field(title="What it is")
    kind: StandingKind = Field(
        default="trap",
        title="Kind",
        description="A hiding resists spies, a trap anyone in its place, a ward whatever is aimed "
        "at its subject, a protection Trumps and spells. A watch spots what others do.",
    )
    strength: int = Field(default=1, ge=0, le=99, title="Resistance, or a watch's Penetration")
    owner: Somebody = Field(default="", title="Whose")
    subject: Somebody = Field(
        default="", title="On whom", description="If not its owner, or everyone."
    )
    place: Location = Field(default="", title="Where")
    lasts: int = Field(
        default=0, ge=0, le=9999, title="Lasts", description="0 for as long as is usual."
    )
    unit: Unit = Field(default="days", title="Counted in")
    backlash: bool = Field(default=False, title="Wounds an attacker, as Major Protection does")
    told: bool = Field(default=True, title="Its owner is told")

    def decide(self, draft: Draft) -> None:
        effect = Standing(**self.model_dump(exclude={"lasts", "unit", "told"}))
        raise_effect(draft, effect, self.lasts * UNITS[self.unit[:-1]], self.told)
        draft.headline = f"{titled(draft.view, effect)} is set."


class EndEffect(Command):
    label = "End a standing effect"
    listed = False

    effect: AStanding = Field(title="Effect")
    told: bool = Field(default=True, title="Its owner is told")

    def decide(self, draft: Draft) -> None:
        draft.headline = f"{titled(draft.view, draft.truth.need(STANDING, self.effect))} ends."
        if self.told:
            end_effect(draft, self.effect)
        else:
            draft.put(STANDING, None, self.effect)


class DropEffect(Command):
    label = "Let it go"
    by = By.CHARACTER
    listed = False

    effect: AStanding = Field(title="Effect")

    def decide(self, draft: Draft) -> None:
        known = draft.seen_by(draft.actor).need(STANDING, self.effect)
        _forget(draft, self.effect)
        draft.tell(draft.actor, f"You let “{known.name}” go.")
        draft.headline = f"{titled(draft.view, known)} is let go."


class TendSpell(Command):
    """A spell that is looked after every day does not decay."""

    label = "Tend a spell"
    by = By.CHARACTER
    listed = False

    spell: ASpell = Field(title="Spell")
    daily: bool = Field(default=True, title="Every day")

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        known = draft.seen_by(who).need(STANDING, self.spell)
        draft.show(who, STANDING, known.but(tended=self.daily), self.spell)
        if true := draft.truth.get(STANDING, self.spell):
            ends = now_for(draft.truth, who) + LIFETIMES["hung spell"]
            fresh = true.but(ends=ends) if self.daily or true.tended else true
            draft.put(STANDING, fresh.but(tended=self.daily), self.spell)
        habit = "tended every day" if self.daily else "left to itself"
        draft.tell(who, f"“{known.name}” will be {habit}.")
        draft.headline = f"{titled(draft.view, known)} is {habit}."


class ReleaseSpell(Command):
    label = "Release a hung spell"
    by = By.CHARACTER
    drafted = True
    reveals = True

    spell: ASpell = Field(title="Spell")
    words: Words = Field(default="", title="At what, and how")

    @classmethod
    def offered(cls, view: View) -> bool:
        return can_act(view) and bool(_spells(view))

    def summary(self, view: View) -> str:
        return f"Releases “{_spells(view).get(self.spell, 'a spell')}”. {self.words}".strip()

    def decide(self, draft: Draft) -> None:
        known = draft.seen_by(draft.actor).need(STANDING, self.spell)
        whole = self.spell in in_force(draft.truth, draft.actor)
        works = draft.call_flag("works", "The spell goes off", whole)
        _forget(draft, self.spell)
        result = "goes off" if works else "does nothing"
        draft.headline = f"{titled(draft.view, known)} {result}."
        draft.cue("If it is aimed at someone, rule on that as an action: Fortune resists it.")
        draft.tell(draft.actor, f"“{known.name}” {result}.")


def _forget(draft: Draft, key: str) -> None:
    """Its owner may still believe in an effect that is long gone."""
    draft.confide(STANDING, None, key, to=[draft.actor])
