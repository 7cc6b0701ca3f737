"""Decks: the cards that each character holds, and how they are given, taken and painted."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed, plain
from kolvir.core.book_command import BookCommand
from kolvir.core.cast import CAST, UNSEEN, Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.names import name_key
from kolvir.core.rulebook import AnyBook
from kolvir.core.shown import Shown, Update
from kolvir.core.time import AMBER, PLACES, WHEREABOUTS
from kolvir.core.values import Name, Pick, Value
from kolvir.core.views import EVERYONE, TRUTH, View
from kolvir.features.talk.faces import show_faces

_BY_NAME = "named:"


class Card(Value):
    subject: str
    """A character's id, a place's key, `Amber`, or its name where the holder knows no more."""
    name: str
    is_place: bool = False
    is_unsure: bool = False
    """Only its name is known. It is used as a place's card is, but may show a person."""
    leads_to: str = ""
    """What a drawn card truly shows. The holder's copy never says."""


class Deck(Value):
    """How a character's cards differ from the usual deck."""

    given: tuple[Card, ...] = ()
    taken: tuple[str, ...] = ()


class UsualDeck(Value):
    """What everyone starts with: a card of each character whom they know of."""

    has_family: bool = True
    without: tuple[str, ...] = ()
    """Those who are not family."""


def _describe(update: Update[Deck]) -> Iterator[Shown]:
    before, after = update.before or Deck(), update.after or Deck()
    new = [card.name for card in after.given if card not in before.given]
    yield Shown(f"Their deck, with a Trump of {listed(new)}" if new else "Their deck as it now is")


DECKS = Shelf("trump-deck", Deck, _describe)
USUAL_DECK = Shelf(
    "trump-usual-deck", UsualDeck, lambda _: [Shown("The Trumps that everyone has", needed=True)]
)


def deck_of(book: AnyBook, view: View) -> dict[str, Card]:
    """A character's cards as they know them, by subject: people A to Z, and then places."""
    usual, own = view.facts.one(USUAL_DECK), view.facts.one(DECKS, view.me)
    rules, known = book.trumps(), view.cast()
    recorded = {name_key(name): name for name in rules.cards(view)}
    has_family = usual.has_family and rules.has_usual_deck(view)
    cards = {
        who: Card(subject=who, name=name)
        for who, name in known.items()
        if (has_family and who not in usual.without) or name_key(name) in recorded
    } | {card.subject: card.but(name=known.get(card.subject, card.name)) for card in own.given}
    members = view.facts.all(CAST).values() if recorded else ()
    named = {name_key(one.name) for one in members} | {name_key(one.name) for one in own.given}
    for key, name in recorded.items():
        if key not in named:
            is_unsure = key not in map(name_key, (AMBER, view.facts.one(WHEREABOUTS).place))
            card = Card(subject=_BY_NAME + key, name=name, is_place=True, is_unsure=is_unsure)
            cards[card.subject] = card
    held = (card for card in cards.values() if card.subject not in (view.me, *own.taken))
    return {c.subject: c for c in sorted(held, key=lambda card: (card.is_place, plain(card.name)))}


def name_on_card(book: AnyBook, view: View, subject: str, otherwise: str = UNSEEN) -> str:
    """A card names even someone who is hidden. With no card, it is the name that they know."""
    named = deck_of(book, view).get(subject) or view.facts.get(CAST, subject)
    return named.name if named else otherwise


def subjects(view: View) -> dict[str, Card]:
    """For the GM: all that a card could show. The retired come after those in play."""
    places = {AMBER: AMBER} | {key: place.name for key, place in view.facts.all(PLACES).items()}
    names = view.cast() | {who: member.name for who, member in view.facts.all(CAST).items()}
    people = {who: Card(subject=who, name=name) for who, name in names.items()}
    return people | {k: Card(subject=k, name=name, is_place=True) for k, name in places.items()}


def _change_deck(draft: Draft, who: str, card: Card, holds: bool) -> None:
    """Each copy is changed from itself, so that an earlier withheld change stays withheld."""

    def changed(deck: Deck, card: Card) -> Deck:
        given = tuple(one for one in deck.given if one.subject != card.subject)
        taken = tuple(one for one in deck.taken if one != card.subject)
        if holds:
            return Deck(given=(*given, card), taken=taken)
        return Deck(given=given, taken=(*taken, card.subject))

    draft.put(DECKS, changed(draft.truth.one(DECKS, who), card), who)
    draft.show(who, DECKS, changed(draft.seen_by(who).one(DECKS, who), card.but(leads_to="")), who)


def true_subject(draft: Draft, holder: str, subject: str) -> str:
    """Whom or where one of a character's cards leads to. A name that fits nothing is kept."""
    for card in draft.truth.one(DECKS, holder).given:
        if card.subject == subject:
            return card.leads_to or subject
    named = {_BY_NAME + name_key(card.name): key for key, card in subjects(draft.view).items()}
    return named.get(subject, subject)


def place_on(draft: Draft, card: Card) -> str | None:
    """The key of the place that the actor's card leads to. Empty is one that is only named."""
    subject = true_subject(draft, draft.actor, card.subject)
    if subject.startswith(_BY_NAME):
        return ""
    return subject if subject in subjects(draft.view) else None


def regain(draft: Draft, who: str, name: str) -> None:
    """For a book that has just made a card: it counts, though an earlier one was taken away."""
    alike = [
        key for key, card in subjects(draft.view).items() if name_key(card.name) == name_key(name)
    ]
    alike.append(_BY_NAME + name_key(name))
    for holder, facts in ((TRUTH, draft.truth), (who, draft.seen_by(who))):
        deck = facts.one(DECKS, who)
        taken = tuple(key for key in deck.taken if key not in alike)
        if taken != deck.taken:
            draft.show(holder, DECKS, deck.but(taken=taken), who)


Subject = Annotated[str, Pick(lambda view: {k: card.name for k, card in subjects(view).items()})]


class GiveTrump(Command, verb="give-trump"):
    """They learn the name on the card, even of someone who is hidden."""

    label = "Give a Trump"
    reveals = True

    of: Subject = Field(title="A card of")
    to: tuple[Who, ...] = Field(title="To whom", min_length=1)

    def decide(self, draft: Draft) -> None:
        card = subjects(draft.view)[self.of]
        # Nobody holds their own card, so one may be given to everyone at once.
        for who in dict.fromkeys(who for who in self.to if who != self.of):
            _change_deck(draft, who, card, holds=True)
            show_faces(draft, who, [] if card.is_place else [card.name])
            draft.tell(who, f"You have a Trump of {card.name}.")
        draft.headline = f"A Trump of {card.name} goes to {listed(map(draft.name, self.to))}."


def takeable(book: AnyBook, view: View) -> dict[str, str]:
    """For the GM: all that a card could show, and the places that only a book's cards name."""
    names = {key: card.name for key, card in subjects(view).items()}
    known = set(map(name_key, names.values()))
    for who in view.cast():
        for name in book.trumps().cards(view.of(who)):
            if name_key(name) not in known:
                names[_BY_NAME + name_key(name)] = name
    return names


class TakeTrump(BookCommand, verb="take-trump"):
    label = "Take a Trump away"
    reveals = True

    of: str
    who: tuple[Who, ...] = Field(title="From whom", min_length=1)

    def decide(self, draft: Draft) -> None:
        name = takeable(draft.book, draft.view).get(self.of, "that")
        for who in dict.fromkeys(self.who):
            for subject, card in deck_of(draft.book, draft.view.of(who)).items():
                if self.of in (subject, true_subject(draft, who, subject)):
                    _change_deck(draft, who, card, holds=False)
                    draft.tell(who, f"Your Trump of {card.name} is gone.")
        draft.headline = f"No Trump of {name} now for {listed(map(draft.name, self.who))}."


class SetUsualDeck(Command, verb="set-usual-deck"):
    """Cards that you have given or taken one by one stay as they are."""

    label = "Save the usual deck"
    listed = False

    has_family: bool = Field(True, title="Everyone has a Trump of each character whom they know of")
    without: tuple[Annotated[str, Pick(lambda view: view.of(EVERYONE).cast())], ...] = Field(
        (), title="Except these, who are not family"
    )

    def decide(self, draft: Draft) -> None:
        without = tuple(sorted(set(self.without)))
        draft.publish(USUAL_DECK, UsualDeck(has_family=self.has_family, without=without))
        draft.headline = "The usual deck is changed."


class PaintTrump(BookCommand, verb="paint-trump"):
    """A card of someone, or of somewhere, that you know well."""

    label = "Draw a Trump"
    by = By.CHARACTER
    drafted = True
    reveals = True

    of: Name = Field(title="Of whom or where")

    @classmethod
    def offered(cls, view: View) -> bool:
        return cls.book.trumps().may_paint(view)

    def summary(self, view: View) -> str:
        return f"Draw a Trump of {self.of}"

    def _apparent_subject(self, draft: Draft) -> str:
        """What the artist takes it to show, which must not depend on where it leads."""
        view = draft.view.of(draft.actor)
        held = {key: card.name for key, card in deck_of(draft.book, view).items()}
        known = (held | {AMBER: AMBER} | view.cast()).items()
        alike = (key for key, name in known if name_key(name) == name_key(self.of))
        return next(alike, _BY_NAME + name_key(self.of))

    def decide(self, draft: Draft) -> None:
        me, cards = draft.actor, subjects(draft.view)
        known = draft.seen_by(me).all(CAST)
        meant = (
            key
            for key, card in cards.items()
            if name_key(card.name) == name_key(self.of) and (card.is_place or key in known)
        )
        options = {"none": "Nothing: it fails"} | {key: card.name for key, card in cards.items()}
        advised = next(meant, "none") if draft.book.trumps().paint(draft) else "none"
        subject = draft.call("subject", "The card really reaches", advised, options)
        if subject in cards:
            is_place, seeming = cards[subject].is_place, self._apparent_subject(draft)
            card = Card(subject=seeming, name=self.of, is_place=is_place, leads_to=subject)
            _change_deck(draft, me, card, holds=True)
        done = subject in cards
        draft.tell(
            me, f"Your Trump of {self.of} {'is finished' if done else 'does not come alive'}."
        )
        draft.headline = (
            f"{draft.name(me)} {'draws' if done else 'fails to draw'} a Trump of {self.of}."
        )
