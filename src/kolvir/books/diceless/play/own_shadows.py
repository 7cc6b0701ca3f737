"""Each Shadow on a sheet is a place, whose page its owner knows."""

from kolvir.base.words import listed
from kolvir.books.diceless.holdings import qualities_of
from kolvir.books.diceless.sheet import SHEETS, Shadow
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.names import name_key
from kolvir.core.pages import PAGES, key_for, show_page
from kolvir.core.time import AMBER, PLACES, Place
from kolvir.core.values import Value
from kolvir.core.views import View


class Claim(Value):
    """A Shadow as its sheet last had it. What the GM makes of the place stands until it changes."""

    name: str
    speed: float
    place: str


class OwnShadows(Value):
    claims: tuple[Claim, ...] = ()
    told: tuple[str, ...] = ()
    """The names on the owner's copy of the sheet, whose pages they have been given."""


OWN_SHADOWS = Shelf("own-shadows", OwnShadows)
"""By owner, and shown to nobody."""


def _place_of(truth: Facts, who: str, name: str) -> str:
    """The key of the place that one of a character's Shadows is, or empty."""
    claims = truth.one(OWN_SHADOWS, who).claims
    return next((one.place for one in claims if name_key(one.name) == name_key(name)), "")


def notes_on(truth: Facts, place: str) -> list[str]:
    """For the GM: whose Shadow a place is, and what they have paid for there."""
    notes = []
    for who in truth.all(OWN_SHADOWS):
        if (sheet := truth.get(SHEETS, who)) is None:
            continue
        for shadow in sheet.shadows:
            if _place_of(truth, who, shadow.name) == place:
                owned = f"{shadow.name} is {sheet.name}’s own Shadow"
                has = listed(one.name for one in qualities_of(shadow))
                notes.append(f"{owned}: {has}." if has else f"{owned}.")
    return notes


def follow_sheet(draft: Draft, who: str, told: bool) -> None:
    """Brings the places up to date with a sheet. One that leaves the sheet stays a place."""
    before = draft.truth.one(OWN_SHADOWS, who)
    earlier = {name_key(one.name): one for one in before.claims}
    shadows = _shadows(draft.truth, who)
    gone = [one for key, one in earlier.items() if key not in shadows]
    claims = {}
    for key, shadow in shadows.items():
        was = earlier.get(key) or _renamed_from(draft, who, shadow, gone)
        place = _update(draft, was, shadow) if was else _place_for(draft, who, shadow)
        claims[key] = Claim(name=shadow.name, speed=shadow.speed, place=place)
    after = before.but(claims=tuple(claims.values()))
    if told:
        known = _shadows(draft.seen_by(who), who)
        for key, shadow in known.items():
            if shadow.name not in before.told:
                place = claims[key].place if key in claims else _place_for(draft, who, shadow)
                show_page(draft, place, [who])
        after = after.but(told=tuple(shadow.name for shadow in known.values()))
    if after != before:
        draft.put(OWN_SHADOWS, after, who)


class PlaceShadows(Command, verb="place-shadows"):
    """Some sheets have Shadows that are not yet places. Each owner gets the page of theirs."""

    label = "Add the characters’ Shadows to your places"
    drafted = True

    @classmethod
    def offered(cls, view: View) -> bool:
        return any(
            _shadows(view.facts, who) and view.facts.get(OWN_SHADOWS, who) is None
            for who in view.facts.all(SHEETS)
        )

    def decide(self, draft: Draft) -> None:
        for who in draft.truth.all(SHEETS):
            follow_sheet(draft, who, told=True)
        draft.headline = "The characters’ Shadows are added to your places."


def _shadows(facts: Facts, who: str) -> dict[str, Shadow]:
    sheet = facts.get(SHEETS, who)
    shadows = {name_key(one.name): one for one in (sheet.shadows if sheet else ())}
    return {key: one for key, one in shadows.items() if key != name_key(AMBER)}


def _place_named(truth: Facts, name: str) -> str:
    places = truth.all(PLACES).items()
    return next((key for key, place in places if name_key(place.name) == name_key(name)), "")


def _renamed_from(draft: Draft, who: str, shadow: Shadow, gone: list[Claim]) -> Claim | None:
    """Takes it out of `gone`. A place that others also own keeps its name."""
    if not gone or _place_named(draft.truth, shadow.name):
        return None
    others = (own for other, own in draft.truth.all(OWN_SHADOWS).items() if other != who)
    if any(one.place == gone[0].place for own in others for one in own.claims):
        return None
    draft.warn(f"{gone[0].name} leaves the sheet, and {shadow.name} takes its place.")
    label = f"Is {shadow.name} a new name for {gone[0].name}?"
    renamed = draft.call_flag(f"renamed-{who}-{name_key(shadow.name)}", label, True)
    return gone.pop(0) if renamed else None


def _update(draft: Draft, was: Claim, shadow: Shadow) -> str:
    place = draft.truth.get(PLACES, was.place) or Place(name=was.name, speed=was.speed)
    if shadow.name != was.name and _place_named(draft.truth, shadow.name) in ("", was.place):
        place = place.but(name=shadow.name)
    if shadow.speed != was.speed:
        place = place.but(speed=shadow.speed)
    draft.put(PLACES, place, was.place)
    return was.place


def _place_for(draft: Draft, who: str, shadow: Shadow) -> str:
    """No two places share a name, so one that exists is taken to be the same."""
    key = _place_named(draft.truth, shadow.name)
    if not key:
        key = key_for(draft, shadow.name, f"shadow/{who}/{name_key(shadow.name)}")
        is_written = draft.truth.get(PAGES, key) is not None
        draft.put(PLACES, Place(name=shadow.name, speed=shadow.speed), key)
        if not is_written:
            return key
    if draft.seen_by(who).get(PAGES, key) is None:
        draft.warn(
            f"You have a place or a page called {shadow.name} already. It becomes "
            f"{draft.name(who)}’s Shadow, page and all. If it is another, rename it first."
        )
    return key
