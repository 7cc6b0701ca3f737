"""The GM's own hand on pools, wounds and Fortune."""

from typing import Literal

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.nobles.play import feat_points as points
from kolvir.books.nobles.play.character import AnyAttribute, Somebody, nobles
from kolvir.books.nobles.play.harm import need_living, set_health, wound
from kolvir.books.nobles.play.shelves import FATE, HEALTH, Health
from kolvir.books.nobles.play.stamps import OnTheLedger
from kolvir.books.nobles.rules.attributes import ASPECT
from kolvir.books.nobles.rules.wounds import WOUNDS, Wound
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import View


class AdjustPoints(OnTheLedger, verb="adjust-points"):
    label = "Give or take Feat Points"
    reveals = True

    who: Somebody = Field(title="Whose")
    attribute: AnyAttribute = Field(default=ASPECT, title="Of")
    change: int = Field(
        default=1, ge=-99, le=99, title="Points", description="Negative to take them."
    )

    def decide(self, draft: Draft) -> None:
        self.need_as_seen(draft)
        move = points.restore if self.change > 0 else points.pay
        move(draft, self.who, self.attribute, abs(self.change))
        points.settle(draft, self.who, self.attribute)
        draft.headline = points.account(draft, self.who, self.attribute)


class LowerFortune(Command, verb="lower-fortune"):
    """Nobody is told. Set both numbers to 0 to restore it."""

    label = "Lower Fortune"

    of: tuple[Somebody, ...] = Field(
        default=(), title="Whose", description="Tick nobody for all Princes."
    )
    levels: int = Field(default=1, ge=0, le=9, title="Levels below the sheet's")
    feat_points: int = Field(default=0, ge=0, le=99, title="Feat Points below the sheet's")

    def decide(self, draft: Draft) -> None:
        princes = [who for who in nobles(draft.view) if draft.truth.need(SHEETS, who).prince]
        for who in self.of or princes:
            fate = draft.truth.one(FATE, who)
            lowered = fate.but(fortune_lost=self.levels, fortune_points_lost=self.feat_points)
            draft.put(FATE, lowered, who)
            points.deal_fortune(draft, who)
        whom = listed(map(draft.name, self.of)) or "every Prince"
        by = f"down by {self.levels} in level and {self.feat_points} in Feat Points"
        draft.headline = (
            f"Fortune is {by if self.levels or self.feat_points else 'whole'} for {whom}."
        )


class DealWound(OnTheLedger, verb="deal-wound"):
    label = "Deal a wound"
    reveals = True

    wound: Wound = Field(default="light", title="Wound")

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        self.need_as_seen(draft)
        draft.headline = wound(draft, self.who, self.wound)


class Heal(OnTheLedger, verb="heal"):
    """The rules set no pace for healing, so it is yours to say."""

    label = "Heal"

    what: Literal["the lightest wound", "everything, even death"] = Field(
        default="the lightest wound", title="Of"
    )

    def decide(self, draft: Draft) -> None:
        self.need_as_seen(draft)
        health, name = draft.truth.one(HEALTH, self.who), draft.name(self.who)
        kind = next((kind for kind in WOUNDS if health.marked.get(kind)), None)
        if self.what == "everything, even death":
            set_health(draft, self.who, Health())
            draft.tell(self.who, "You are whole again.")
            draft.headline = f"{name} is whole again."
        elif kind is None:
            raise Impossible(f"{name} has no wound to heal.")
        else:
            marked = health.marked | {kind: health.marked[kind] - 1}
            set_health(draft, self.who, health.but(marked=marked))
            draft.tell(self.who, f"A {kind} wound has healed.")
            draft.headline = f"{name} is healed of a {kind} wound."


class Refresh(Command, verb="refresh"):
    """Follows a change of settings: deals or clears the piles, and shows or hides the numbers."""

    label = "Show everyone their pools afresh"
    reveals = True
    listed = False

    def decide(self, draft: Draft) -> None:
        for who in nobles(draft.view):
            points.feel(draft, who)
        draft.headline = "Everyone sees their pools as the settings now ask."


def due(view: View) -> list[Command]:
    return [Refresh()] if any(points.outdated(view, who) for who in nobles(view)) else []
