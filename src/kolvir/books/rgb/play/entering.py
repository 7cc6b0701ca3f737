"""From a saved sheet to the badge, hand and items that are in play."""

import hashlib

from kolvir.books.rgb.play.harm import is_spent, time_healing, wound
from kolvir.books.rgb.play.standing import belongings_of
from kolvir.books.rgb.play.state import (
    BADGES,
    BELONGINGS,
    HANDS,
    SHEETS,
    Badge,
    Belonging,
    Hand,
    change_hand,
)
from kolvir.books.rgb.sheet import Character
from kolvir.books.rgb.wounds import Fate, Track
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.views import EVERYONE


def sheet_saved(draft: Draft, who: str, before: Character | None, told: bool) -> None:
    """Only what an edit changed reaches the hand, so cards swapped since the deal stay swapped."""
    sheet = draft.truth.need(SHEETS, who)
    hand = draft.truth.get(HANDS, who) or Hand(cards=sheet.cards)
    edited = {a: card for a, card in sheet.cards.items() if before and before.card(a) != card}
    draft.put(HANDS, hand.but(cards=hand.cards | edited), who)
    draft.put(BADGES, _badge(sheet), who)
    _stock(draft, who, sheet)
    known = draft.seen_by(who).get(SHEETS, who)
    if not told or known is None:
        return
    _show_hand(draft, who, known)
    _show_items(draft, who, known)
    hidden = draft.truth.need(CAST, who).hidden
    draft.show(EVERYONE, BADGES, None if hidden else _badge(known), who)
    draft.show(who, BADGES, _badge(known), who)
    if before is None:
        _start_wounded(draft, who, sheet)
        return
    for track in Track:
        if known.wounds.on(track) == sheet.wounds.on(track) != before.wounds.on(track):
            wound(draft, who, track, sheet.wounds.on(track) - before.wounds.on(track))


def _badge(sheet: Character) -> Badge:
    return Badge(code=sheet.code, bands={a: card.band for a, card in sheet.cards.items()})


def _start_wounded(draft: Draft, who: str, sheet: Character) -> None:
    capped = {t.value: min(sheet.wounds.on(t), sheet.hit_points(t)) for t in Track}
    change_hand(draft, who, wounds=sheet.wounds.but(**capped))
    if is_spent(draft, who):
        change_hand(draft, who, fate=Fate.HELPLESS)
    time_healing(draft, who)


def _show_hand(draft: Draft, who: str, known: Character) -> None:
    """Where the sheet as told is not the true one, the owner goes on believing the old card."""
    sheet, true = draft.truth.need(SHEETS, who), draft.truth.need(HANDS, who)
    seen = draft.seen_by(who).get(HANDS, who) or Hand(cards=known.cards)
    honest = {a: card for a, card in true.cards.items() if known.card(a) == sheet.card(a)}
    draft.show(who, HANDS, seen.but(cards=seen.cards | honest), who)


def _keyed(who: str, sheet: Character) -> dict[str, Belonging]:
    things: dict[str, Belonging] = {}
    for item in sheet.items:
        twins = sum(thing.item.name == item.name for thing in things.values())
        key = hashlib.sha256(f"{who}/{twins}/{item.name}".encode()).hexdigest()[:12]
        things[key] = Belonging(owner=who, item=item)
    return things


def _stock(draft: Draft, who: str, sheet: Character) -> None:
    had, listed = belongings_of(draft.truth, who), _keyed(who, sheet)
    for key, thing in had.items():
        if key not in listed and not thing.shadow:
            draft.put(BELONGINGS, None, key)
    for key, thing in listed.items():
        draft.put(BELONGINGS, had.get(key, thing).but(item=thing.item), key)


def _show_items(draft: Draft, who: str, known: Character) -> None:
    had, listed = belongings_of(draft.seen_by(who), who), _keyed(who, known)
    for key, thing in had.items():
        if key not in listed and not thing.shadow:
            draft.show(who, BELONGINGS, None, key)
    for key, thing in listed.items():
        draft.show(who, BELONGINGS, had.get(key, thing).but(item=thing.item), key)
