"""Cooperation, and sabotage that looks just like it."""

from dataclasses import dataclass

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.nobles.play.action_numbers import Reserve
from kolvir.books.nobles.play.appearances import seen_as
from kolvir.books.nobles.play.character import OwnMeans, character, whereabouts
from kolvir.books.nobles.play.dangers import pay_for_support
from kolvir.books.nobles.play.deed import AS_NEEDED, CharacterCommand, Effort, WithEffort
from kolvir.books.nobles.play.shelves import OFFERS, Offer
from kolvir.books.nobles.rules.actions import MISHAP, cooperation, sabotage
from kolvir.books.nobles.rules.attributes import ASPECT, SAFE_SPENDS
from kolvir.core.acting import cannot_act
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import View


class OfferHelp(WithEffort, CharacterCommand, verb="offer-help"):
    """You join in their next action. It only helps if you can keep up with them."""

    label = "Help someone"

    effort: Effort = Field(default=AS_NEEDED, title="How hard")
    leader: Other = Field(title="Whom")
    using: OwnMeans = Field(default=ASPECT, title="With")
    sabotage: bool = Field(
        default=False,
        title="Only pretend, and work against them",
        description="Only the GM will know.",
    )

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        offer = Offer(
            leader=self.leader, using=self.using, spend=self.wanted, sabotage=self.sabotage
        )
        draft.keep_own(OFFERS, offer, who)
        helps = "pretends to help" if self.sabotage else "will help"
        draft.headline = f"{draft.name(who)} {helps} {draft.name(self.leader)}."
        draft.tell(who, f"You stand ready beside {draft.name_for(who, self.leader)}.")
        if name := seen_as(draft, self.leader, who):
            draft.tell(self.leader, f"{name} will help with what you do next.")


class WithdrawHelp(Command, verb="withdraw-help"):
    """Takes back your offer of help."""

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


def _offers(book: AnyBook, view: View, leader: str, rival: str) -> dict[str, Offer]:
    return {
        who: offer
        for who, offer in view.facts.all(OFFERS).items()
        if offer.leader == leader and who != rival and not cannot_act(book, view, who)
    }


def helpers_present(book: AnyBook, view: View, leader: str, rival: str = "") -> list[str]:
    """For the GM: those who have offered to help, and are there and able to."""
    here = whereabouts(view.facts, leader)
    return [
        who for who in _offers(book, view, leader, rival) if whereabouts(view.facts, who) == here
    ]


def best_bonus(book: AnyBook, view: View, leader: str, rival: str, crowd: int = 0) -> int:
    """The levels added if every helper who is present is honest and matches the leader."""
    helpers = helpers_present(book, view, leader, rival)
    return cooperation(0, [0] * (crowd + len(helpers)))


def take_help(draft: Draft, leader: str, total: int, crowd: int, rival: str) -> Help:
    """The helpers pay their share, and their offers are used up."""
    totals, against = [total] * crowd, 0
    present = helpers_present(draft.book, draft.view, leader, rival)
    for who, offer in _offers(draft.book, draft.view, leader, rival).items():
        name = draft.name(who)
        label = f"{name} takes part" + ("" if who in present else ", though in another place")
        if not draft.call_flag(f"helper/{who}", label, who in present):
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
    if means is None or (reserve := Reserve.of(draft.truth, helper, means)).left < 0:
        return 0
    wanted = offer.spend
    if wanted is None:
        enough = (s for s in SAFE_SPENDS if s <= reserve.most and means.total(s) >= total)
        wanted = SAFE_SPENDS[-1] if offer.sabotage else next(enough, 0)
    spend = reserve.towards(wanted)
    pay_for_support(draft, helper, means, spend, reserve.held)
    return means.level + spend if offer.sabotage else means.total(spend)
