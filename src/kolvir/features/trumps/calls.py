"""Making, answering and ending a Trump call, and going through a Trump."""

from typing import Annotated, ClassVar

from pydantic import Field

from kolvir.base.words import capitalised
from kolvir.core.acting import cannot_act
from kolvir.core.book_command import BookCommand
from kolvir.core.cast import CAST
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.pages import key_for
from kolvir.core.rulebook import AnyBook
from kolvir.core.time import AMBER, CLOCKS, PLACES, WHEREABOUTS, Place, arrive
from kolvir.core.values import Pick, Unasked, Words
from kolvir.core.views import View
from kolvir.features.talk import scenes
from kolvir.features.talk.speech import LONGEST_LINE
from kolvir.features.talk.start_limit import why_wait
from kolvir.features.time.commands import HaveThemMeet
from kolvir.features.trumps import contacts
from kolvir.features.trumps.contacts import CONTACTS, SEEN_CONTACTS, Contact, SeenContact
from kolvir.features.trumps.decks import deck_of, name_on_card, place_on

MEETING = "Face to face"


def card_field(book: AnyBook, title: str, places: bool = False) -> tuple[object, object]:
    """One of the sender's own cards, for `BookCommand.bound`."""

    def held(view: View) -> dict[str, str]:
        return {k: card.name for k, card in deck_of(book, view).items() if card.is_place == places}

    return Annotated[str, Pick(held)], Field(title=title)


class _AtOnce(BookCommand):
    """As free as talk, even in a turn by post, but only for one who can act."""

    by = By.CHARACTER
    paperwork = True
    reveals = True

    @classmethod
    def offered(cls, view: View) -> bool:
        return not cannot_act(cls.book, view, view.me)


class TrumpCall(_AtOnce, verb="trump-call"):
    """They may answer or block it. Your words reach them only if they answer."""

    label = "Trump call"

    to: str
    words: Words = Field("", title="Your first words", max_length=LONGEST_LINE)

    @classmethod
    def offered(cls, view: View) -> bool:
        return super().offered(view) and not contacts.contacts(view, "calling", "open")

    def refusal(self, view: View) -> str | None:
        if contacts.contacts(view, "calling", "open"):
            return "End your other call first."
        return self.book.trumps().why_not_call(view, self.to) or why_wait(view, "call")

    def summary(self, view: View) -> str:
        return f"Call {name_on_card(self.book, view, self.to)} by Trump"

    def decide(self, draft: Draft) -> None:
        contacts.ring(draft, self.to, self.words)


class OnCall(BookCommand):
    """Meant for one call, which its prompt names."""

    by = By.CHARACTER
    listed = False
    reveals = True
    stages: ClassVar[tuple[str, ...]]

    call: Annotated[str, Unasked()] = ""

    @classmethod
    def fits(cls, seen: SeenContact, view: View) -> bool:
        return not seen.locked

    @classmethod
    def calls(cls, view: View) -> dict[str, SeenContact]:
        own = contacts.contacts(view, *cls.stages)
        sent = {c.call for c in view.waiting if isinstance(c, OnCall) and c.verb() == cls.verb()}
        return {key: seen for key, seen in own.items() if key not in sent and cls.fits(seen, view)}

    @classmethod
    def offered(cls, view: View) -> bool:
        return super().offered(view) and bool(cls.calls(view))

    def as_sent(self, view: View) -> Command:
        return self.but(call=self.call or next(iter(self.calls(view)), ""))

    def too_late(self, view: View) -> str | None:
        return None if self.call in self.calls(view) else "That call has changed or ended."

    def contact(self, draft: Draft) -> Contact:
        view = draft.view.acting_for(draft.actor) if draft.by_gm else draft.view.of(draft.actor)
        if why := self.too_late(view):
            raise Impossible(why)
        return draft.truth.need(CONTACTS, self.call)

    def goes_cold(self, draft: Draft) -> bool:
        """Ends the call if one side has died, slept or left since it opened."""
        if why := contacts.why_absent(draft, self.contact(draft)):
            contacts.end(draft, self.call)
            draft.headline = f"The Trump call ends: {why}."
        return bool(why)


class AnswerTrump(OnCall, _AtOnce, verb="answer-trump"):
    """You see each other, and can talk. It also opens your mind to theirs."""

    label = "Answer"
    stages = ("called",)

    @classmethod
    def fits(cls, seen: SeenContact, view: View) -> bool:
        return not any(one.locked for one in contacts.contacts(view, "open").values())

    def decide(self, draft: Draft) -> None:
        contact, me = self.contact(draft), draft.name(draft.actor)
        if why := contacts.why_silent(draft, contact):
            _stop_ringing(draft, self.call, contact.but(stage="unfelt"), "The call fades.")
            draft.headline = f"{me} answers too late: {why}."
        else:
            contacts.connect(draft, self.call, contact)
            draft.headline = f"{me} answers {draft.name(contact.caller)}’s Trump call."


def _stop_ringing(draft: Draft, key: str, contact: Contact, words: str) -> None:
    """The caller is shown nothing, so they cannot tell this from a call that was never felt."""
    draft.put(CONTACTS, contact, key)
    draft.show(contact.called, SEEN_CONTACTS, None, key)
    draft.tell(contact.called, words)


class BlockTrump(OnCall, _AtOnce, verb="block-trump"):
    """The caller cannot tell that you refused."""

    label = "Block"
    stages = ("called",)

    def decide(self, draft: Draft) -> None:
        contact = self.contact(draft)
        _stop_ringing(draft, self.call, contact.but(stage="blocked"), "You shut the call out.")
        draft.headline = f"{draft.name(draft.actor)} blocks {draft.name(contact.caller)}’s call."


class EndTrump(OnCall, verb="end-trump"):
    label = "End the call"
    paperwork = True
    stages = ("calling", "open")

    @classmethod
    def fits(cls, seen: SeenContact, view: View) -> bool:
        return view.by_gm or not seen.locked

    def decide(self, draft: Draft) -> None:
        other = draft.name(self.contact(draft).other(draft.actor))
        contacts.end(draft, self.call)
        draft.headline = f"{draft.name(draft.actor)} ends the Trump call with {other}."


class OfferHand(OnCall, _AtOnce, verb="offer-hand"):
    """If they take it, they come through to where you are."""

    label = "Offer your hand"
    stages = ("open",)

    @classmethod
    def fits(cls, seen: SeenContact, view: View) -> bool:
        return seen.hand != "mine" and not seen.locked

    def decide(self, draft: Draft) -> None:
        me, contact = draft.actor, self.contact(draft)
        name = capitalised(contacts.known_name(draft, contact.other(me), me))
        contacts.save_open(draft, self.call, contact.but(hand=me))
        draft.headline = f"{draft.name(me)} holds out a hand to {draft.name(contact.other(me))}."
        draft.tell(me, "You hold out your hand.")
        draft.tell(contact.other(me), f"{name} holds out a hand, to pull you through.")


class _OnHand(OnCall, _AtOnce):
    stages = ("open",)

    @classmethod
    def fits(cls, seen: SeenContact, view: View) -> bool:
        return seen.hand == "theirs"


class TakeHand(_OnHand, verb="take-hand"):
    """You step through to where they are."""

    label = "Take the hand"
    # Travel is a move, so in a turn by post it waits with the other orders.
    paperwork = False

    def decide(self, draft: Draft) -> None:
        if self.goes_cold(draft):
            return
        me, host = draft.actor, self.contact(draft).hand
        guest, goal = contacts.known_name(draft, host, me), contacts.known_name(draft, me, host)
        self.book.trumps().steps_through(draft, me)
        contacts.end_between(draft, me, host)
        HaveThemMeet(who=(me, host), where="", told=True).decide(draft)
        # The traveller learns the place by the name that their host knows for it.
        taken_for = draft.seen_by(host).one(WHEREABOUTS).place
        place = arrive(draft, me, draft.truth.one(CLOCKS, host).place, taken_for)
        draft.tell(me, f"You step through to {goal}, in {place}.")
        draft.tell(host, f"You pull {guest} through.")
        arrival = scenes.in_person(draft, me, alias=guest)
        if there := scenes.scene_with(draft.truth, host):
            scenes.enter(draft, *there, [arrival])
        else:
            # In no scene, their next words to each other would go to the whole table.
            both = [scenes.in_person(draft, host, alias=goal), arrival]
            scenes.enter(draft, draft.new_id("scene"), scenes.Scene(title=MEETING), both)
        draft.headline = f"{draft.name(host)} pulls {draft.name(me)} through, to {place}."


class RefuseHand(_OnHand, verb="refuse-hand"):
    label = "Stay where you are"

    def decide(self, draft: Draft) -> None:
        me, contact = draft.actor, self.contact(draft)
        contacts.save_open(draft, self.call, contact.but(hand=""))
        draft.headline = f"{draft.name(me)} does not take the hand."
        draft.tell(contact.hand, "Your hand is not taken.")
        draft.tell(me, "You stay where you are.")


class TrumpTo(BookCommand, verb="trump-to"):
    """Step through a card of a place. One that turns out to show a person calls them."""

    label = "Step through a Trump"
    by = By.CHARACTER
    drafted = True
    reveals = True

    to: str

    def refusal(self, view: View) -> str | None:
        return self.book.trumps().why_not_call(view, self.to)

    def summary(self, view: View) -> str:
        card = deck_of(self.book, view).get(self.to)
        verb = "Use" if card and card.is_unsure else "Step through"
        return f"{verb} the Trump of {card.name if card else 'a place'}"

    def decide(self, draft: Draft) -> None:
        me = draft.actor
        card = deck_of(self.book, draft.view.of(me)).get(self.to)
        place = place_on(draft, card) if card else None
        if card is None or place is None:
            raise Impossible(f"{draft.name(me)} has no such card now.")
        if draft.truth.get(CAST, place):
            contacts.ring(draft, self.to, "")
            return
        if not place:
            draft.reason(f"No place is called {card.name} yet. If it works, that place is added.")
        jammers = contacts.watchers(draft, "jam", Contact(caller=me, called=me))
        draft.reason(*(f"{draft.name(who)} jams their Trumps." for who in jammers))
        if draft.call_flag("works", "Does it work?", bool(place) and not jammers):
            if not place:
                place = key_for(draft, card.name, "place")
                draft.put(PLACES, Place(name=card.name), place)
            self.book.trumps().steps_through(draft, me)
            arrive(draft, me, "" if place == AMBER else place, card.name)
            draft.tell(me, f"You step through to {card.name}.")
            scenes.leave(draft, me)
            draft.headline = f"{draft.name(me)} steps through a Trump to {card.name}."
        else:
            draft.tell(me, f"Your Trump of {card.name} stays lifeless.")
            draft.headline = f"{draft.name(me)}’s Trump of {card.name} does not work."
