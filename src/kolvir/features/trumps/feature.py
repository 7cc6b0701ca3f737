"""What Trumps bring to a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import NeverAsked, Prompt, Prompter, choices
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.features.trumps import calls, contacts, decks, screens, tricks
from kolvir.features.trumps.search import hits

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
        book, asked = self.book, self.book.trumps().fields()
        held = Annotated[str, Pick(partial(decks.takeable, book))]
        return [
            calls.TrumpCall.bound(book, to=calls.card_field(book, "Whom")),
            calls.TrumpTo.bound(book, to=calls.card_field(book, "To", places=True)),
            *(one.bound(book, **(asked if one.drafted else {})) for one in _ON_A_CALL),
            tricks.ListenIn.bound(book, on=calls.card_field(book, "Whose"), **asked),
            tricks.JamTrumps.bound(book, on=calls.card_field(book, "Whose"), **asked),
            tricks.LowerTrump,
            decks.PaintTrump.bound(book),
            decks.GiveTrump,
            decks.TakeTrump.bound(book, of=(held, Field(title="The card of"))),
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
        return {
            **on_a_call,
            tricks.ForceTrump: _force,
            **{
                one: NeverAsked(partial(self._by_card, one))
                for one in (calls.TrumpCall, calls.TrumpTo)
            },
            decks.SetUsualDeck: _usual_deck,
        }

    def follow_up(self, draft: Draft, before: View) -> None:
        contacts.end_for_the_fallen(draft, before)

    def screens(self) -> Sequence[Screen]:
        return screens.screens(self.book)

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        return {"Trumps": hits(self.book, view, terms)}

    def _by_card(self, command: type[Command], view: View) -> Iterator[Prompt]:
        rules, deck = self.book.trumps(), decks.deck_of(self.book, view)
        cards = (card for card in deck.values() if card.is_place == (command is calls.TrumpTo))
        allowed = {c.subject: c.name for c in cards if not rules.why_not_call(view, c.subject)}
        yield Prompt(command, choices={"to": choices(allowed)})


def _on_call(command: type[calls.OnCall], view: View) -> Iterator[Prompt]:
    stepping = any(isinstance(sent, calls.TakeHand) for sent in view.waiting)
    for key, seen in command.calls(view).items():
        asked = command in _ASKED and not (stepping and seen.stage == "open")
        yield Prompt(command, words=screens.situation(seen), asked=asked, settled={"call": key})


def _force(view: View) -> Iterator[Prompt]:
    for key, seen in tricks.ForceTrump.calls(view).items():
        others = {w: name for w, name in view.cast().items() if w != view.me and name != seen.name}
        yield Prompt(
            tricks.ForceTrump,
            words=screens.situation(seen),
            settled={"call": key} | ({} if others else {"helpers": ()}),
            choices={"helpers": choices(others)},
        )


def _usual_deck(view: View) -> Iterator[Prompt]:
    yield Prompt(decks.SetUsualDeck, suggested=dict(view.facts.one(decks.USUAL_DECK)))
