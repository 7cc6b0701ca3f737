"""Trump calls as they truly stand, and as each side has them. Nothing else writes these shelves."""

from collections.abc import Iterator
from typing import Literal

from kolvir.base.words import listed
from kolvir.core.acting import cannot_act
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.rulings import Speech
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.features.talk import scenes
from kolvir.features.talk.scenes import Presence, Scene
from kolvir.features.talk.speech import say_in
from kolvir.features.talk.start_limit import count_start
from kolvir.features.trumps.decks import DECKS, deck_of, name_on_card, true_subject

STRANGER = "a stranger"


class Contact(Value):
    caller: str
    called: str
    words: str = ""
    """The caller's first words, which only an answer or force lets through."""
    card: str = ""
    """The name on the caller's card, which may not be that of the one whom it reaches."""
    stage: Literal["felt", "unfelt", "blocked", "open"] = "felt"
    """The caller sees the first three alike, for as long as they keep trying."""
    hand: str = ""
    """Who holds out a hand."""
    locked: bool = False
    """A contest of minds runs through it, so neither player can simply end it."""

    def other(self, who: str) -> str:
        return self.called if who == self.caller else self.caller


class SeenContact(Value):
    stage: Literal["calling", "called", "open"]
    name: str = ""
    """The other side's, if they know it."""
    hand: Literal["", "mine", "theirs"] = ""
    locked: bool = False


class Watch(Value):
    """A character holds Trumps to listen in on others' calls, or to jam them."""

    kind: Literal["listen", "jam"]
    on: tuple[str, ...]
    in_vain: tuple[str, ...] = ()
    """Those on whom it does not work. The holder's copy has them under `on`."""


def _describe(update: Update[SeenContact]) -> Iterator[Shown]:
    seen = update.after
    if seen is None:
        yield Shown("That the Trump call is over", needed=True)
    else:
        locked = ", which they cannot break off" * seen.locked
        yield Shown(f"Their Trump call, with {seen.name or 'no name'}{locked}", needed=True)


def _describe_watch(update: Update[Watch]) -> Iterator[Shown]:
    given = {c.subject: c.name for c in update.view.facts.one(DECKS, update.audience).given}
    on = update.after.on if update.after else ()
    names = listed(given.get(one) or update.view.name(one) for one in on) or "nobody"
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
    """Those who listen in on either side of a call, or who jam either."""
    sides = {contact.caller, contact.called}
    shared = {who: (watch.kind, watch.on) for who, watch in draft.truth.all(WATCHES).items()}
    return [
        who
        for who, (trick, on) in {**shared, **draft.book.trumps().watches(draft.view)}.items()
        if trick == kind and who not in sides and sides & set(on)
        if not draft.cannot_act(who)
    ]


def take_effect(draft: Draft, kind: str) -> None:
    """The actor joins the open calls that they have begun to listen to, or ends those they jam."""
    for key, contact in draft.truth.all(CONTACTS).items():
        if contact.stage != "open" or draft.actor not in watchers(draft, kind, contact):
            continue
        if kind == "jam":
            end(draft, key)
        else:
            listener = scenes.in_person(draft, draft.actor, unseen=True)
            scenes.enter(draft, key, draft.truth.need(scenes.SCENES, key), [listener])


def stop_listening(draft: Draft, who: str) -> None:
    for key, call in scenes.scenes_of(draft.truth, "call").items():
        if (presence := call.presence(who)) and presence.unseen:
            scenes.save(draft, key, call.without(who), tell=False)


def known_name(draft: Draft, audience: str, who: str) -> str:
    """What one side knows the other as. A call shows a hidden character's face, not their name."""
    for contact in draft.truth.all(CONTACTS).values():
        if contact.card and (contact.caller, contact.called) == (audience, who):
            return contact.card
    return name_on_card(draft.book, draft.view.of(audience), who, STRANGER)


def why_absent(draft: Draft, contact: Contact) -> str | None:
    """For the GM: why one side or the other can take no part."""
    if contact.called == contact.caller:
        return "the card shows the caller"
    for who in (contact.called, contact.caller):
        if why := draft.cannot_act(who) if draft.truth.get(CAST, who) else "not in the cast":
            return f"{draft.name(who)} is {why}"
    return None


def why_silent(draft: Draft, contact: Contact) -> str | None:
    """For the GM: why a call is not felt."""
    rules = draft.book.trumps()
    return why_cut_off(draft, contact) or rules.why_silent(draft, contact.caller, contact.called)


def why_cut_off(draft: Draft, contact: Contact) -> str | None:
    """For the GM: why not even force would reach them."""
    if why := why_absent(draft, contact):
        return why
    if jammers := watchers(draft, "jam", contact):
        return f"it is jammed by {listed(map(draft.name, jammers))}"
    if any(other.locked for other in contacts_of(draft.truth, contact.called).values()):
        return f"{draft.name(contact.called)} is locked in a contest of minds"
    return None


def ring(draft: Draft, subject: str, words: str) -> None:
    """The actor calls with a card. Two who are calling each other are in contact at once."""
    caller, key = draft.actor, draft.new_id("call")
    called = true_subject(draft, caller, subject)
    name = name_on_card(draft.book, draft.view.of(caller), subject, STRANGER)
    contact = Contact(caller=caller, called=called, words=words, card=name)
    count_start(draft, "call")
    draft.tell(caller, f"You concentrate on your Trump of {name}.")
    draft.headline = f"{draft.name(caller)} calls {draft.name(called)} by Trump."
    why = why_silent(draft, contact)
    for theirs, crossing in contacts_of(draft.truth, caller).items():
        if not why and crossing.caller == called and crossing.stage != "open":
            connect(draft, theirs, crossing)
            _say_first_words(draft, theirs, contact)
            draft.headline += " Each was calling the other, so they are in contact."
            return
    # Only the GM can call for someone who is calling already.
    for earlier, other in contacts_of(draft.truth, caller).items():
        if other.caller == caller and other.stage != "open":
            end(draft, earlier)
    draft.show(caller, SEEN_CONTACTS, SeenContact(stage="calling", name=name), key)
    if why:
        draft.put(CONTACTS, contact.but(stage="unfelt"), key)
        draft.headline += f" It is not felt: {why}."
        return
    draft.put(CONTACTS, contact, key)
    card = deck_of(draft.book, draft.view.of(called)).get(caller)
    known = card.name if card and draft.book.trumps().knows_caller(draft, called, caller) else ""
    draft.show(called, SEEN_CONTACTS, SeenContact(stage="called", name=known), key)
    whose = f"It is {known}." if known else "You cannot tell whose."
    draft.tell(called, f"You feel a Trump call. {whose}")


def connect(draft: Draft, key: str, contact: Contact) -> None:
    """Opens a call as a private scene. Any other call that either side was in or making ends."""
    sides = (contact.caller, contact.called)
    for who in sides:
        for other_key, other in contacts_of(draft.truth, who).items():
            if other_key != key and (other.stage == "open" or other.caller == who):
                end(draft, other_key)
    contact = contact.but(stage="open")
    save_open(draft, key, contact)
    present = [Presence(who=w, name=known_name(draft, contact.other(w), w)) for w in sides]
    present += [scenes.in_person(draft, w, unseen=True) for w in watchers(draft, "listen", contact)]
    scenes.enter(draft, key, Scene(title="A Trump call", kind="call"), present)
    _say_first_words(draft, key, contact)
    draft.book.trumps().opened(draft, *sides)


def _say_first_words(draft: Draft, key: str, contact: Contact) -> None:
    if contact.words:
        say_in(draft, key, Speech(to=(), words=contact.words, by=contact.caller))


def save_open(draft: Draft, key: str, contact: Contact) -> None:
    draft.put(CONTACTS, contact, key)
    for who in (contact.caller, contact.called):
        name = known_name(draft, who, contact.other(who))
        hand = contact.hand and ("mine" if contact.hand == who else "theirs")
        seen = SeenContact(stage="open", name=name, locked=contact.locked)
        draft.show(who, SEEN_CONTACTS, seen.but(hand=hand), key)


def end(draft: Draft, key: str) -> None:
    """Nobody is told why, or by whom."""
    contact = draft.truth.need(CONTACTS, key)
    was_open = contact.stage == "open"
    draft.put(CONTACTS, None, key)
    if scene := draft.truth.get(scenes.SCENES, key):
        for listener in (one.who for one in scene.present if one.unseen):
            draft.tell(listener, "The Trump contact ends.")
    scenes.save(draft, key, None, tell=False)
    for who in (contact.caller, contact.called):
        if draft.seen_by(who).get(SEEN_CONTACTS, key):
            draft.show(who, SEEN_CONTACTS, None, key)
            draft.tell(who, "The Trump contact ends." if was_open else "The call fades.")
    if was_open:
        draft.book.trumps().ended(draft, contact.caller, contact.called)


def end_for_the_fallen(draft: Draft, before: View) -> None:
    """Ends the open calls of those whom this ruling puts out of action, or tells of it.

    While they have not been told, the call stays open unless the GM says otherwise.
    """

    def state(view: View, who: str) -> tuple[str | None, bool]:
        return cannot_act(draft.book, view, who), bool(cannot_act(draft.book, view.of(who), who))

    for key, contact in draft.truth.all(CONTACTS).items():
        for who in (contact.called, contact.caller) if contact.stage == "open" else ():
            why, is_told = now = state(draft.view, who)
            # What becomes of the loser of a contest of minds is the book's affair.
            in_contest = contact.locked and why not in ("dead", "retired")
            if not why or in_contest or now == state(before, who):
                continue
            label = f"{draft.name(who)}’s Trump call with {draft.name(contact.other(who))} ends"
            if draft.call_flag(f"call-ends-{who}", label, is_told):
                end(draft, key)
                break


def open_between(truth: Facts, one: str, other: str) -> dict[str, Contact]:
    own = contacts_of(truth, one).items()
    return {key: call for key, call in own if call.stage == "open" and call.other(one) == other}


def lock(draft: Draft, one: str, other: str, locked: bool = True) -> None:
    """For a book, as a contest of minds begins or ends. It does nothing if no call is open."""
    for key, contact in open_between(draft.truth, one, other).items():
        if contact.locked != locked:
            save_open(draft, key, contact.but(locked=locked, hand=""))


def end_between(draft: Draft, one: str, other: str) -> None:
    for key in open_between(draft.truth, one, other):
        end(draft, key)
