"""Where a character knows that they could go, and the place that a name truly leads to."""

from collections.abc import Iterator

from kolvir.base.words import plain
from kolvir.books.diceless.book import BOOK
from kolvir.books.diceless.play.condition import sheet_of
from kolvir.books.diceless.play.own_shadows import OWN_SHADOWS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.known_pages import as_written
from kolvir.core.names import name_key
from kolvir.core.pages import key_for
from kolvir.core.shown import Shown, Update
from kolvir.core.time import AMBER, PLACES, WHEREABOUTS, Place, arrive
from kolvir.core.values import LINE_LIMIT, Value
from kolvir.core.views import View
from kolvir.features.trumps.decks import deck_of

_NEW, _NOWHERE = "new", "nowhere"
_UNKNOWN = "an unknown Shadow"


class Way(Value):
    """A place that a character has travelled to or from, by the name that they took it for."""

    name: str


def _describe(update: Update[Way]) -> Iterator[Shown]:
    if way := update.after or update.before:
        words = "is among their destinations" if update.after else "leaves their destinations"
        yield Shown(f"{way.name} {words}", worded=True)


WAYS = Shelf("known-way", Way, _describe)


def destinations(view: View) -> dict[str, str]:
    """Names, and no keys: only the GM's draft says where one leads. She may name any place."""
    told = [
        *(page.title for page in as_written(view.facts).values() if page.kind == "shadow"),
        *(card.name for card in deck_of(BOOK, view).values() if card.is_place),
        *(way.name for way in view.facts.all(WAYS).values()),
        *(place.name for place in view.seat_view().facts.all(PLACES).values()),
    ]
    own = [shadow.name for shadow in sheet_of(view, view.me).shadows]
    names: dict[str, str] = {}
    for name in (AMBER, *own, *sorted(told, key=plain)):
        names.setdefault(name_key(name), name)
    return {name: name for name in names.values()}


def believed_place(view: View) -> str:
    return view.facts.one(WHEREABOUTS).place or AMBER


def _meant(draft: Draft, name: str) -> str | None:
    """The key of the place. One that has been renamed is still found by the name that they know."""
    places = draft.truth.all(PLACES)
    pages = as_written(draft.seen_by(draft.actor))
    own = draft.truth.one(OWN_SHADOWS, draft.actor).claims
    names = [
        (AMBER, AMBER),
        *((one.place, one.name) for one in own if one.place in places),
        *((key, pages[key].title) for key in places if key in pages),
        *((key, place.name) for key, place in places.items()),
    ]
    return next((key for key, known in names if name_key(known) == name_key(name)), None)


def call_destination(draft: Draft, wanted: str, works: bool) -> tuple[str, str] | None:
    """The GM's call on where a journey ends: the place's key, and the name that they are told."""
    places = sorted(draft.truth.all(PLACES).items(), key=lambda pair: plain(pair[1].name))
    options = {AMBER: AMBER, **{key: place.name for key, place in places}}
    options |= {_NEW: "A new place", _NOWHERE: "Back where they began"}
    advised = (_meant(draft, wanted) or _NEW) if works and wanted else _NOWHERE
    key = draft.call("place", "Where they arrive", advised, options)
    if key == _NOWHERE:
        return None
    if key == _NEW:
        key = _new_place(draft, wanted if works else "")
    known = wanted if works and wanted else _UNKNOWN
    if key != advised or not works:
        known = _named(draft, "taken-for", "They think it is", known)
    return "" if key == AMBER else key, known


def _named(draft: Draft, key: str, label: str, advised: str) -> str:
    typed = draft.call_text(key, label, advised).strip()[:LINE_LIMIT]
    return typed if name_key(typed) else advised


def _new_place(draft: Draft, wanted: str) -> str:
    name = _named(draft, "place-name", "The new place is called", wanted or "A nameless Shadow")
    if key := _meant(draft, name):
        return key
    key = key_for(draft, name, "place")
    draft.put(PLACES, Place(name=name), key)
    draft.reason(f"{name} is added to your places. It keeps Amber’s time until you set its speed.")
    return key


def move_traveller(draft: Draft, who: str, key: str, known: str) -> None:
    """Moves a traveller, who will find both ends of the way among their destinations."""
    left = believed_place(draft.view.of(who))
    for name in (left, known):
        offered = map(name_key, (_UNKNOWN, *destinations(draft.view.of(who))))
        if name_key(name) not in offered:
            draft.show(who, WAYS, Way(name=name), name_key(name))
    draft.tell(who, f"You are in {arrive(draft, who, key, known)}.")
