"""What Trumps bring to a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter, choices
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.views import View
from kolvir.features.trumps import calls, contacts, decks, screens, tricks

_ON_A_CALL = (
    calls.AnswerTrump,
    calls.BlockTrump,
    calls.TakeHand,
    calls.RefuseHand,
    calls.OfferHand,
    calls.EndTrump,
    tricks.AttackByTrump,
    tricks.ForceTrump,
)
_ASKED = _ON_A_CALL[:4]


class TrumpsFeature(Feature):
    name = "trumps"

    def commands(self) -> Sequence[type[Command]]:
        book = self.book
        return [
            calls.TrumpCall.bound(book, to=calls.card_field(book, "Whom")),
            calls.TrumpTo.bound(book, to=calls.card_field(book, "To", places=True)),
            *(command.bound(book) for command in _ON_A_CALL),
            tricks.ListenIn.bound(book, on=calls.card_field(book, "Whose")),
            tricks.JamTrumps.bound(book, on=calls.card_field(book, "Whose")),
            tricks.LowerTrump,
            decks.PaintTrump.bound(book),
            decks.GiveTrump,
            decks.TakeTrump,
            decks.SetUsualDeck,
        ]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [
            decks.DECKS,
            decks.USUAL_DECK,
            contacts.CONTACTS,
            contacts.SEEN_CONTACTS,
            contacts.WATCHES,
        ]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        on_a_call: dict[type[Command], Prompter] = {
            one: partial(_on_call, one) for one in _ON_A_CALL
        }
        return {**on_a_call, calls.TrumpCall: self._call, decks.SetUsualDeck: _usual_deck}

    def screens(self) -> Sequence[Screen]:
        return screens.screens(self.book)

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        return {"Trumps": screens.hits(self.book, view, terms)}

    def _call(self, view: View) -> Iterator[Prompt]:
        rules, deck = self.book.trumps(), decks.deck_of(self.book, view)
        people = {who: card.name for who, card in deck.items() if not card.is_place}
        allowed = {who: name for who, name in people.items() if not rules.why_not_call(view, who)}
        yield Prompt(calls.TrumpCall, choices={"to": choices(allowed)})


def _on_call(command: type[calls.OnCall], view: View) -> Iterator[Prompt]:
    stepping = any(isinstance(sent, calls.TakeHand) for sent in view.waiting)
    for key, seen in command.calls(view).items():
        asked = command in _ASKED and not (stepping and seen.stage == "open")
        yield Prompt(command, words=screens.situation(seen), asked=asked, settled={"call": key})


def _usual_deck(view: View) -> Iterator[Prompt]:
    yield Prompt(decks.SetUsualDeck, suggested=dict(view.facts.one(decks.USUAL_DECK)))
