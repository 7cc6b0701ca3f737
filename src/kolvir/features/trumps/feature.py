"""What Trumps bring to a table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.views import View
from kolvir.features.trumps import calls, contacts, decks, tricks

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
        return {**on_a_call, decks.SetUsualDeck: _usual_deck}


def _on_call(command: type[calls.OnCall], view: View) -> Iterator[Prompt]:
    for key, seen in command.calls(view).items():
        yield Prompt(command, words=situation(seen), asked=command in _ASKED, settled={"call": key})


def situation(seen: contacts.SeenContact) -> str:
    if seen.stage == "called":
        return f"{seen.name or 'Someone'} is calling you by Trump."
    if seen.stage == "calling":
        return f"You are calling {seen.name}. There is no answer yet."
    hand = {"": "", "mine": " You hold out your hand.", "theirs": " They hold out a hand."}
    return f"You are in Trump contact with {seen.name}.{hand[seen.hand]}"


def _usual_deck(view: View) -> Iterator[Prompt]:
    yield Prompt(decks.SetUsualDeck, suggested=dict(view.facts.one(decks.USUAL_DECK)))
