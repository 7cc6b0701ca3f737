"""Choosing Tarot cards: those that a player plays, and those that the GM lays by hand."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed, match, unknown
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.character import AnyAttribute, Somebody
from kolvir.books.nobles.play.shelves import EFFORTS, PILES
from kolvir.books.nobles.rules.attributes import FORTUNE, SPENDS, legal_spend
from kolvir.books.nobles.rules.tarot import TAROT, deck
from kolvir.books.nobles.sheet import SETTINGS
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Name, Pick, Suggest
from kolvir.core.views import View


def _own_cards(view: View) -> dict[str, str]:
    return {card: card for pile in view.facts.one(PILES, view.me).cards.values() for card in pile}


OwnCard = Annotated[str, Pick(_own_cards)]


def kept_up(facts: Facts, who: str, attribute: str) -> int:
    """The points of a lasting spend, to which any cards are added."""
    effort = facts.get(EFFORTS, who)
    return effort.points if effort and effort.attribute == attribute else 0


def playable(held: int) -> list[int]:
    """The numbers of cards that bring a lasting spend up to a legal one."""
    return [spend - held for spend in SPENDS if spend > held]


def misplayed(view: View, attribute: str, cards: Sequence[str]) -> str | None:
    """Why a player cannot play these cards together."""
    if not set(cards) <= set(view.facts.one(PILES, view.me).cards.get(attribute, ())):
        return f"Play only cards from your {attribute} pile."
    if cards and (held := kept_up(view.facts, view.me, attribute)):
        if len(set(cards)) in playable(held):
            return None
        more = listed(map(str, playable(held)), "or") or "no"
        return f"You are keeping up a spend of {held} already, so you can play {more} more."
    try:
        legal_spend(len(set(cards)))
    except ValueError as error:
        return str(error)
    return None


class LayPile(Command, verb="lay-pile"):
    """For a real deck: type the cards that were drawn, in place of those that Kolvir dealt."""

    label = "Lay a Tarot pile by hand"
    reveals = True

    who: Somebody = Field(title="Whose")
    attribute: AnyAttribute = Field(default=FORTUNE, title="Pile")
    cards: tuple[Annotated[Name, Suggest(tuple(TAROT))], ...] = Field(default=(), title="Cards")

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.one(SETTINGS).tarot

    def decide(self, draft: Draft) -> None:
        if not self.offered(draft.view):
            raise Impossible("This campaign does not use Tarot piles. Turn them on in Settings.")
        known, piles = deck(draft.truth.one(SETTINGS)), draft.truth.one(PILES, self.who).cards
        cards = []
        for typed in self.cards:
            card = match(typed, known) or match(f"The {typed}", known)
            if card is None:
                raise Impossible(unknown(typed, "card", known))
            cards.append(card)
        whose, size = (
            f"{draft.name(self.who)}’s {self.attribute} pile",
            len(piles.get(self.attribute, ())),
        )
        if len(cards) != size:
            raise Impossible(f"{whose} needs {size}, one card for each Feat Point left.")
        feat_points.lay(draft, self.who, piles | {self.attribute: tuple(cards)}, [self.attribute])
        draft.headline = f"{whose} holds {listed(cards) or 'nothing'}."
