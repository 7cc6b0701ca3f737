"""The decks of Trumps that a seat can print."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from kolvir.core.views import View
from kolvir.features.cast.vistas import vista_of
from kolvir.features.trumps.decks import Card, deck_of, subjects
from kolvir.printing.pdf import PaperSize, of_deck
from kolvir.printing.print_run import Manuscript
from kolvir.printing.trumps import Trump
from kolvir.web.faces import arms_for, look_of, looks_by_name
from kolvir.web.viewer import Viewer

_BOTH_SIDES = "For the backs, print on both sides, flipped on the long edge."


@dataclass(frozen=True)
class PrintedDeck:
    key: str
    """In its address."""
    title: str
    view: View
    """The GM's, or that of the deck's holder."""
    cards: Sequence[Card]
    hint: str = ""

    def manuscripts(self, size: PaperSize, picture: Callable[[str], bytes]) -> Iterator[Manuscript]:
        by_name = looks_by_name(self.view)

        def trump(card: Card) -> Trump:
            look = look_of(self.view, card.subject) if self.view.is_gm else by_name(card.name)
            portrait = picture(look.picture) if look.picture else b""
            vista = vista_of(card.name, look.colours) if card.is_place and not look.device else None
            return Trump(card.name, arms_for(card.name, look), portrait, card.is_place, vista)

        yield from of_deck(self.title, map(trump, self.cards), size)


def own_deck(viewer: Viewer) -> Iterator[PrintedDeck]:
    """A player's cards, or for the GM a card of everyone in play."""
    view, cast = viewer.view, viewer.view.cast()
    if view.is_gm and cast:
        cards = [card for who, card in subjects(view).items() if who in cast]
        hint = f"A card of each character in play, hidden ones too. {_BOTH_SIDES}"
        yield PrintedDeck("trumps", "Trumps of the whole cast", view, cards, hint)
    elif view.me and (cards := [*deck_of(viewer.book, view).values()]):
        hint = f"Your deck, as playing cards to cut out. {_BOTH_SIDES}"
        yield PrintedDeck("trumps", "Your Trumps", view, cards, hint)


def deck_held_by(viewer: Viewer, who: str) -> Iterator[PrintedDeck]:
    """For the GM to hand out: a character's deck, if any, as they know it."""
    if viewer.view.is_gm and (name := viewer.view.cast().get(who)):
        holder = viewer.view.of(who)
        if cards := [*deck_of(viewer.book, holder).values()]:
            yield PrintedDeck(f"trumps-{who}", f"{name}’s Trumps", holder, cards)
