"""The deck, a call on a player's first page, and the GM's view of both."""

from dataclasses import dataclass
from functools import partial

from kolvir.core.acting import cannot_act
from kolvir.core.listing import listing
from kolvir.core.rulebook import AnyBook
from kolvir.core.screens import Context, Query, Screen
from kolvir.core.views import Role, View
from kolvir.features.trumps.contacts import CONTACTS, SEEN_CONTACTS, WATCHES, Contact, SeenContact
from kolvir.features.trumps.decks import deck_of, name_on_card

AT_ONCE = 60

_HANDS = {"": "", "mine": " You hold out your hand.", "theirs": " They hold out a hand."}
_STAGES = {
    "felt": "{caller} is calling {called}.",
    "unfelt": "{caller} is calling {called}, who does not feel it.",
    "blocked": "{caller} is calling {called}, who has blocked it.",
    "open": "{caller} and {called} are in contact.",
}


def situation(seen: SeenContact) -> str:
    if seen.stage == "called":
        return f"{seen.name or 'Someone'} is calling you by Trump."
    if seen.stage == "calling":
        return f"You are calling {seen.name}. There is no answer yet."
    if seen.locked:
        return f"Your mind is locked with {seen.name}’s, through the Trump."
    return f"You are in Trump contact with {seen.name}.{_HANDS[seen.hand]}"


def _own_calls(book: AnyBook, view: View, query: Query) -> Context:
    watch = view.facts.get(WATCHES, view.me)
    return {
        "calls": [(key, one, situation(one)) for key, one in view.facts.all(SEEN_CONTACTS).items()],
        "watch": watch,
        "watched": [name_on_card(book, view, who) for who in watch.on] if watch else [],
    }


def _deck(book: AnyBook, view: View, query: Query) -> Context:
    deck = listing(deck_of(book, view), query, AT_ONCE, lambda card: card.name, "cards")
    cards, rules = deck.shown.values(), book.trumps()
    people = [card for card in cards if not card.is_place]
    helpless = cannot_act(book, view, view.me)
    refusals = (rules.why_not_call(view, card.subject) for card in people)
    return {
        **_own_calls(book, view, query),
        "actor": None,
        "deck": deck,
        "people": people,
        "places": [card for card in cards if card.is_place and not card.is_unsure],
        "others": [card.but(is_place=False) for card in cards if card.is_unsure],
        "why_not": [f"You are {helpless}."]
        if helpless
        else [*dict.fromkeys(filter(None, refusals))],
    }


def _decks(book: AnyBook, view: View, query: Query) -> Context:
    who = query.get("who", "")
    if who not in view.cast():
        return {"actor": None}
    return {**_deck(book, view.of(who), query), "actor": who}


@dataclass(frozen=True)
class CallRow:
    key: str
    contact: Contact
    words: str
    sides: tuple[str, ...]
    """Those whose buttons the GM is shown."""
    is_hers: bool
    """Otherwise it is between two players, who can see to it themselves."""


def _all_calls(book: AnyBook, view: View, query: Query) -> Context:
    rows = []
    for key, call in view.facts.all(CONTACTS).items():
        sides, playing = (call.called, call.caller), view.cast()
        words = [_STAGES[call.stage].format(caller=view.name(sides[1]), called=view.name(sides[0]))]
        words += [f"{view.name(call.hand)} holds out a hand."] if call.hand else []
        words += ["Their minds are locked."] if call.locked else []
        out = [f"{view.name(w)} is {why}." for w in sides if (why := cannot_act(book, view, w))]
        npcs = tuple(who for who in sides if who in playing and not view.is_played(who))
        is_hers = bool(npcs or (out and call.stage == "open"))
        rows.append(CallRow(key, call, " ".join(words + out), npcs or sides, is_hers))
    return {"rows": rows, "watches": view.facts.all(WATCHES)}


def screens(book: AnyBook) -> tuple[Screen, ...]:
    player = (Role.PLAYER,)
    return (
        Screen(
            "trump-call",
            "Your Trump call",
            "trumps/call.html",
            partial(_own_calls, book),
            player,
            home=True,
            pinned=True,
            shown=lambda view: bool(view.facts.all(SEEN_CONTACTS) or view.facts.all(WATCHES)),
        ),
        Screen("deck", "Trumps", "trumps/deck.html", partial(_deck, book), player, passing=True),
        Screen(
            "trump-calls",
            "Trump calls",
            "trumps/calls-gm.html",
            partial(_all_calls, book),
            home=True,
            shown=lambda view: bool(view.facts.all(CONTACTS) or view.facts.all(WATCHES)),
        ),
        Screen("decks", "Trumps", "trumps/decks-gm.html", partial(_decks, book), menu="more"),
    )
