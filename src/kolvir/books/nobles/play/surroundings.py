"""The commands that set and end what an action meets: standing effects and places."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed, match
from kolvir.books.nobles.play.character import Location, Somebody, ground_of, locations, whereabouts
from kolvir.books.nobles.play.deed import Unit, in_minutes
from kolvir.books.nobles.play.shelves import GROUNDS, STANDING, StandingEffect, StandingKind
from kolvir.books.nobles.play.stamps import GmStamped
from kolvir.books.nobles.play.standing_effects import (
    begin_effect,
    end_effect,
    in_force,
    lapse,
    remove,
    titled,
)
from kolvir.books.nobles.rules.realms import Ground
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.pages import key_for
from kolvir.core.stamps import stamp
from kolvir.core.time import PLACES, Place, arrive
from kolvir.core.values import Name, Pick
from kolvir.core.views import TRUTH, View


def _effects(view: View) -> dict[str, str]:
    return {key: titled(view, effect) for key, effect in view.facts.all(STANDING).items()}


AStanding = Annotated[str, Pick(_effects)]
_STRENGTH = "The Resistance that others must get past. For a watch, the best hiding that it sees."
_RESISTING = ("hiding", "trap", "ward", "protection")


class SetEffect(Command, verb="set-effect"):
    """Or anything else that lasts. Your drafts count it where it matters, until it ends."""

    label = "Set a ward, trap or watch"

    name: Name = Field(title="What it is")
    kind: StandingKind = Field(
        default="trap",
        title="Kind",
        description="A hiding resists spies, a trap anyone in its place, a ward whatever is aimed "
        "at its subject, a protection Trumps and spells. A watch spots what others do.",
    )
    strength: int = Field(default=1, ge=0, le=99, title="Strength", description=_STRENGTH)
    owner: Somebody = Field(default="", title="Whose")
    subject: Somebody = Field(
        default="", title="On whom", description="If not its owner, or everyone."
    )
    place: Location = Field(
        default="", title="Where", description="Empty for wherever its owner or subject is."
    )
    level: int | None = Field(
        default=None, ge=0, le=99, title="Level", description="Of a spell, a Tendril or a Road."
    )
    lasts: int = Field(
        default=0, ge=0, le=9999, title="Lasts", description="0 for as long as is usual."
    )
    unit: Unit = Field(default="days", title="Counted in")
    backlash: bool = Field(default=False, title="Wounds an attacker, as Major Protection does")
    told: bool = Field(default=True, title="Its owner is told")

    def decide(self, draft: Draft) -> None:
        effect = StandingEffect(**self.model_dump(exclude={"lasts", "unit", "told"}))
        if not (self.place or self.subject):
            if self.owner and self.kind == "trap":
                effect = effect.but(place=whereabouts(draft.truth, self.owner))
            elif not self.owner and self.kind in _RESISTING:
                draft.warn("It has no owner, subject or place, so no draft will count it.")
        alike = ("name", "kind", "owner", "subject", "place")
        for other in in_force(draft.truth, self.owner).values():
            if all(getattr(other, name) == getattr(effect, name) for name in alike):
                draft.warn(f"{titled(draft.view, other)} stands already, and this is a second.")
        begin_effect(draft, effect, in_minutes(self.lasts, self.unit) or None, self.told)
        draft.headline = f"{titled(draft.view, effect)} is set."


class EndEffect(Command, verb="end-effect"):
    label = "End a ward, trap or spell"
    listed = False

    effect: AStanding = Field(title="Effect")
    told: bool = Field(default=True, title="Its owner is told")

    def decide(self, draft: Draft) -> None:
        draft.headline = f"{titled(draft.view, draft.truth.need(STANDING, self.effect))} ends."
        if self.told:
            end_effect(draft, self.effect)
        else:
            remove(draft, TRUTH, self.effect)


class DropEffect(Command, verb="drop-effect"):
    label = "Let it go"
    by = By.CHARACTER
    listed = False

    effect: AStanding = Field(title="Effect")

    def refusal(self, view: View) -> str | None:
        lasting = view.facts.need(STANDING, self.effect).kind == "glamour"
        return "Lifting a Glamour takes Minor Disruption. Try it as an action." if lasting else None

    def decide(self, draft: Draft) -> None:
        known = draft.seen_by(draft.actor).need(STANDING, self.effect)
        remove(draft, draft.actor, self.effect)
        # Its owner may still believe in an effect that is long gone.
        true = draft.truth.get(STANDING, self.effect)
        if true and not true.lapsed:
            lapse(draft, self.effect, "is let go")
        draft.tell(draft.actor, f"You let “{known.name}” go.")
        draft.headline = f"{titled(draft.view, known)} is let go."


class SetScene(Command, verb="set-scene"):
    """Say what it is like, and who goes there."""

    label = "Add a place"

    name: Name = Field(title="Place")
    who: tuple[Somebody, ...] = Field(default=(), title="Who is there")
    ground: Ground = Field(default=Ground(), title="Its nature")

    def decide(self, draft: Draft) -> None:
        if match(self.name, locations(draft.view).values()):
            raise Impossible(f"There is a place called {self.name} already.")
        key = key_for(draft, self.name, "place")
        draft.put(PLACES, Place(name=self.name), key)
        if self.ground != Ground():
            draft.put(GROUNDS, self.ground, key)
        for who in dict.fromkeys(self.who):
            draft.tell(who, f"You are in {arrive(draft, who, key)}.")
        there = listed(map(draft.name, dict.fromkeys(self.who)))
        draft.headline = f"A new place, {self.name}{f', with {there}' if there else ''}."


class DescribePlace(GmStamped, verb="describe-place"):
    label = "Describe a place"
    listed = False

    place: Location = Field(title="Place")
    ground: Ground = Field(default=Ground(), title="Its nature")

    def stamp_in(self, view: View) -> str:
        return stamp(ground_of(view.facts, self.place))

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        draft.put(GROUNDS, self.ground, self.place)
        draft.headline = f"{locations(draft.view).get(self.place, 'The place')} is described."
