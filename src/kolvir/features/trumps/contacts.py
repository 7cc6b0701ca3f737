"""Trump calls as they truly stand, and as each side has them. Nothing else writes these shelves."""

from collections.abc import Iterator
from typing import Literal

from kolvir.base.words import listed
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.rulings import Speech
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.features.talk import scenes
from kolvir.features.talk.scenes import Scene
from kolvir.features.talk.speech import say_in
from kolvir.features.trumps.decks import deck_of


class Contact(Value):
    caller: str
    called: str
    words: str = ""
    """The caller's first words, which only an answer lets through."""
    stage: Literal["felt", "unfelt", "blocked", "open"] = "felt"
    """The caller sees the first three alike, for as long as they keep trying."""
    hand: str = ""
    """Who holds out a hand."""

    def other(self, who: str) -> str:
        return self.called if who == self.caller else self.caller


class SeenContact(Value):
    stage: Literal["calling", "called", "open"]
    name: str = ""
    """The other side's, if they know it."""
    hand: Literal["", "mine", "theirs"] = ""


class Watch(Value):
    """A character holds Trumps to listen in on others' calls, or to jam them."""

    kind: Literal["listen", "jam"]
    on: tuple[str, ...]


def _describe(update: Update[SeenContact]) -> Iterator[Shown]:
    seen = update.after
    if seen is None:
        yield Shown("That the Trump call is over", needed=True)
    else:
        yield Shown(f"Their Trump call, with {seen.name or 'no name'}", needed=True)


def _describe_watch(update: Update[Watch]) -> Iterator[Shown]:
    names = listed(map(update.view.name, update.after.on)) if update.after else "nobody"
    yield Shown(f"That they hold the Trump of {names}", needed=True)


CONTACTS = Shelf("trump-contact", Contact)
SEEN_CONTACTS = Shelf("trump-contact-seen", SeenContact, _describe)
WATCHES = Shelf("trump-watch", Watch, _describe_watch)


def contacts(view: View, *stages: str) -> dict[str, SeenContact]:
    """A character's own."""
    return {key: one for key, one in view.facts.all(SEEN_CONTACTS).items() if one.stage in stages}


def contacts_of(truth: Facts, who: str) -> dict[str, Contact]:
    return {key: one for key, one in truth.all(CONTACTS).items() if who in (one.caller, one.called)}


def watchers(draft: Draft, kind: str, contact: Contact) -> list[str]:
    sides = {contact.caller, contact.called}
    return [
        who
        for who, watch in draft.truth.all(WATCHES).items()
        if watch.kind == kind and who not in sides and sides & set(watch.on)
        if not draft.cannot_act(who)
    ]


def why_silent(draft: Draft, contact: Contact) -> str | None:
    """For the GM: why a call is not felt."""
    if why := draft.cannot_act(contact.called):
        return f"{draft.name(contact.called)} is {why}"
    if jammers := watchers(draft, "jam", contact):
        return f"it is jammed by {listed(map(draft.name, jammers))}"
    return draft.book.trumps().why_silent(draft, contact.caller, contact.called)


def ring(draft: Draft, called: str, name: str, words: str) -> None:
    """The actor calls. `name` is the one on their card."""
    caller, key = draft.actor, draft.new_id("call")
    contact = Contact(caller=caller, called=called, words=words)
    draft.show(caller, SEEN_CONTACTS, SeenContact(stage="calling", name=name), key)
    draft.tell(caller, f"You concentrate on your Trump of {name}.")
    draft.headline = f"{draft.name(caller)} calls {draft.name(called)} by Trump."
    if why := why_silent(draft, contact):
        draft.put(CONTACTS, contact.but(stage="unfelt"), key)
        draft.headline += f" It is not felt: {why}."
        return
    draft.put(CONTACTS, contact, key)
    card = deck_of(draft.book, draft.view.of(called)).get(caller)
    known = card.name if card and draft.book.trumps().knows_caller(draft, called, caller) else ""
    draft.show(called, SEEN_CONTACTS, SeenContact(stage="called", name=known), key)
    whose = f"It is {known}." if known else "You cannot tell whose."
    draft.tell(called, f"You feel a Trump call. {whose}")


def connect(draft: Draft, key: str, contact: Contact, first_words: bool = True) -> None:
    """Opens a call as a private scene. Any other call that either side was in or making ends."""
    sides = (contact.caller, contact.called)
    for who in sides:
        for other_key, other in contacts_of(draft.truth, who).items():
            if other_key != key and (other.stage == "open" or other.caller == who):
                end(draft, other_key)
    contact = contact.but(stage="open")
    save_open(draft, key, contact)
    present = [scenes.in_person(draft, who) for who in sides]
    present += [scenes.in_person(draft, w, unseen=True) for w in watchers(draft, "listen", contact)]
    scenes.enter(draft, key, Scene(title="A Trump call", kind="call"), present)
    if contact.words and first_words:
        say_in(draft, key, Speech(to=(), words=contact.words, by=contact.caller))


def save_open(draft: Draft, key: str, contact: Contact) -> None:
    draft.put(CONTACTS, contact, key)
    for who in (contact.caller, contact.called):
        seen = SeenContact(stage="open", name=draft.name(contact.other(who)))
        hand = contact.hand and ("mine" if contact.hand == who else "theirs")
        draft.show(who, SEEN_CONTACTS, seen.but(hand=hand), key)


def end(draft: Draft, key: str) -> None:
    """Nobody is told why, or by whom."""
    contact = draft.truth.need(CONTACTS, key)
    draft.put(CONTACTS, None, key)
    scenes.save(draft, key, None, tell=False)
    for who in (contact.caller, contact.called):
        if draft.seen_by(who).get(SEEN_CONTACTS, key):
            draft.show(who, SEEN_CONTACTS, None, key)
            draft.tell(
                who, "The Trump contact ends." if contact.stage == "open" else "The call fades."
            )
