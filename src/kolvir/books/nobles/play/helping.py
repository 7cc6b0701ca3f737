"""Cooperation, and sabotage that looks just like it."""

from dataclasses import dataclass

from pydantic import Field

from kolvir.books.nobles.actions import MISHAP, cooperation, sabotage
from kolvir.books.nobles.attributes import ASPECT, SAFE_SPENDS, spend_within
from kolvir.books.nobles.play.character import OwnMeans, can_act, character
from kolvir.books.nobles.play.dangers import brave_the_flaw
from kolvir.books.nobles.play.deed import Exerting, Exertion
from kolvir.books.nobles.play.harm import exert, least
from kolvir.books.nobles.play.shelves import HEALTH, OFFERS, Offer
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.views import View
from kolvir.reading.words import counted


class OfferHelp(Exerting):
    """You join in their next action. It only helps if you can keep up with them."""

    label = "Help someone"
    by = By.CHARACTER

    effort: Exertion = Field(default="as much as it takes", title="How hard")
    leader: Other = Field(title="Whom")
    using: OwnMeans = Field(default=ASPECT, title="With")
    sabotage: bool = Field(
        default=False,
        title="Only pretend, and work against them",
        description="Only the GM will know.",
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return can_act(view)

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        offer = Offer(
            leader=self.leader, using=self.using, spend=self.wanted, sabotage=self.sabotage
        )
        draft.keep_own(OFFERS, offer, who)
        helps = "pretends to help" if self.sabotage else "will help"
        draft.headline = f"{draft.name(who)} {helps} {draft.name(self.leader)}."
        draft.tell(who, f"You stand ready beside {draft.name_for(who, self.leader)}.")
        if draft.name_for(self.leader, who, ""):
            draft.tell(self.leader, f"{draft.name(who)} will help with what you do next.")


class WithdrawHelp(Command):
    label = "Stop helping"
    by = By.CHARACTER
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(OFFERS, view.me) is not None

    def decide(self, draft: Draft) -> None:
        draft.keep_own(OFFERS, None, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} stops helping."
        draft.tell(draft.actor, "You step back.")


@dataclass(frozen=True)
class Help:
    bonus: int
    sabotage: int


def offers_to(truth: Facts, leader: str) -> dict[str, Offer]:
    return {
        who: offer
        for who, offer in truth.all(OFFERS).items()
        if offer.leader == leader and not truth.one(HEALTH, who).dead
    }


def hoped_for(truth: Facts, leader: str, crowd: int) -> int:
    """The bonus if every helper is true and keeps up."""
    return cooperation(0, [0] * (crowd + len(offers_to(truth, leader))))


def join_in(draft: Draft, leader: str, total: int, crowd: int) -> Help:
    """The helpers pay their share, and their offers are used up."""
    totals, against = [total] * crowd, 0
    for who, offer in offers_to(draft.truth, leader).items():
        name = draft.name(who)
        if not draft.call_flag(f"helper/{who}", f"{name} takes part", True):
            continue
        draft.tell(who, f"You play your part beside {draft.name_for(who, leader)}.")
        theirs = _contribution(draft, who, offer, total)
        draft.keep_own(OFFERS, None, who)
        if offer.sabotage:
            against += sabotage(total, theirs)
            draft.reason(
                f"{name} sabotages at level {theirs}: Resistance {sabotage(total, theirs)}."
            )
            if theirs < total:
                draft.cue(f"{name} cannot keep up even the show of helping.")
        else:
            totals.append(theirs)
            keeps = "matches" if theirs >= total else "adds nothing, being short of"
            draft.reason(f"{name} at level {theirs} {keeps} the leader's {total}.")
    bonus = cooperation(total, totals)
    if bonus:
        draft.reason(f"Working together adds {counted(bonus, 'level')}.")
    if bonus == MISHAP:
        draft.cue("With so many hands, something goes wrong.")
    return Help(bonus, against)


def _contribution(draft: Draft, who: str, offer: Offer, total: int) -> int:
    helper = character(draft.truth, who)
    means = helper.using(offer.using)
    if means is None or helper.left(draft.truth, means.attribute) < means.points_to_activate:
        return 0
    most = helper.left(draft.truth, means.attribute) - means.points_to_activate
    wanted = offer.spend
    if wanted is None:
        enough = least((s for s in SAFE_SPENDS if means.total(s) >= total), most)
        wanted = SAFE_SPENDS[-1] if offer.sabotage else enough or 0
    spend = spend_within(min(wanted, most))
    exert(draft, who, means.attribute, means.points_to_activate)
    exert(draft, who, means.attribute, spend)
    brave_the_flaw(draft, helper, means.attribute)
    return means.level + spend if offer.sabotage else means.total(spend)
