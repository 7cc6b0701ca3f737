"""From a saved sheet to the badge, hand and items that are in play."""

import hashlib

from kolvir.books.rgb.play.queries import belongings_of, timers_of
from kolvir.books.rgb.play.shelves import (
    BADGES,
    BELONGINGS,
    HANDS,
    SHEETS,
    TIMERS,
    Badge,
    Belonging,
    Hand,
    change_hand,
)
from kolvir.books.rgb.play.wounds import update_fate, update_healing_timers, wound
from kolvir.books.rgb.rules.cards import Attribute, Card
from kolvir.books.rgb.rules.wounds import Track
from kolvir.books.rgb.sheet import Character
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.views import EVERYONE, TRUTH


def sheet_saved(draft: Draft, who: str, before: Character | None, told: bool) -> None:
    """Only what an edit changed reaches the hand, so cards swapped since the deal stay swapped."""
    sheet = draft.truth.need(SHEETS, who)
    hand = draft.truth.get(HANDS, who) or _first_hand(sheet)
    edited = _edited_cards(hand, sheet)
    draft.put(HANDS, hand.but(cards=hand.cards | edited, dealt=sheet.cards), who)
    draft.put(BADGES, _badge(sheet), who)
    _list_items(draft, TRUTH, draft.truth, who, sheet)
    known = draft.seen_by(who).get(SHEETS, who)
    if not told or known is None:
        return
    _show_hand(draft, who, known, edited)
    _list_items(draft, who, draft.seen_by(who), who, known)
    hidden = draft.truth.need(CAST, who).hidden
    draft.show(EVERYONE, BADGES, None if hidden else _badge(known), who)
    draft.show(who, BADGES, _badge(known), who)
    if before is None:
        _start_wounded(draft, who, sheet)
        return
    # Those who were introduced to a hidden character can read that badge too.
    for other in draft.truth.all(CAST):
        if draft.stored(other, CAST.name, who):
            draft.show(other, BADGES, _badge(known), who)
    for track in Track:
        if known.wounds.on(track) == sheet.wounds.on(track) != before.wounds.on(track):
            wound(draft, who, track, sheet.wounds.on(track) - before.wounds.on(track))
    if any(known.hit_points(t) == sheet.hit_points(t) != before.hit_points(t) for t in Track):
        update_fate(draft, who)
    if known.endurance.band == sheet.endurance.band != before.endurance.band:
        for key in timers_of(draft.truth, who, "healing"):
            draft.put(TIMERS, None, key)
        update_healing_timers(draft, who)


def redeal(draft: Draft, who: str, cards: dict[Attribute, Card]) -> dict[Attribute, Card]:
    """Puts new cards on a sheet and in the hand, and gives those that the owner is shown.

    A card that the GM has changed in secret is dealt in secret too.
    """
    sheet, known = draft.truth.need(SHEETS, who), draft.seen_by(who).get(SHEETS, who)
    shown = {a: card for a, card in cards.items() if known and known.card(a) == sheet.card(a)}
    for holder, facts, new in ((TRUTH, draft.truth, cards), (who, draft.seen_by(who), shown)):
        written, hand = facts.get(SHEETS, who), facts.get(HANDS, who)
        if written and hand:
            written = written.but(**{a.value: card for a, card in new.items()})
            draft.show(holder, SHEETS, written, who)
            draft.show(holder, HANDS, hand.but(cards=hand.cards | new, dealt=written.cards), who)
    return shown


def _first_hand(sheet: Character) -> Hand:
    return Hand(cards=sheet.cards, dealt=sheet.cards, takes_usual_deck=True)


def _badge(sheet: Character) -> Badge:
    return Badge(code=sheet.code, bands={a: card.band for a, card in sheet.cards.items()})


def _start_wounded(draft: Draft, who: str, sheet: Character) -> None:
    capped = {t.value: min(sheet.wounds.on(t), sheet.hit_points(t)) for t in Track}
    change_hand(draft, who, wounds=sheet.wounds.but(**capped))
    update_fate(draft, who)
    update_healing_timers(draft, who)


def _edited_cards(hand: Hand, sheet: Character) -> dict[Attribute, Card]:
    return {a: card for a, card in sheet.cards.items() if hand.dealt[a] != card}


def _show_hand(draft: Draft, who: str, known: Character, edited: dict[Attribute, Card]) -> None:
    true = draft.truth.need(HANDS, who)
    seen = draft.seen_by(who).get(HANDS, who) or _first_hand(known)
    shown = _edited_cards(seen, known)
    # Where an edit ends a secret, the card really held is shown: it may have been swapped since.
    shown |= {a: true.cards[a] for a in (*shown, *edited) if true.dealt[a] == known.card(a)}
    draft.show(who, HANDS, seen.but(cards=seen.cards | shown, dealt=known.cards), who)


def _belongings_by_key(who: str, sheet: Character) -> dict[str, Belonging]:
    things: dict[str, Belonging] = {}
    for item in sheet.items:
        twins = sum(thing.item.name == item.name for thing in things.values())
        key = hashlib.sha256(f"{who}/{twins}/{item.name}".encode()).hexdigest()[:12]
        things[key] = Belonging(owner=who, item=item)
    return things


def _list_items(draft: Draft, holder: str, facts: Facts, who: str, sheet: Character) -> None:
    """Brings one holder's facts in line with the sheet. Conjured things are on no sheet."""
    had, listed = belongings_of(facts, who), _belongings_by_key(who, sheet)
    for key, thing in had.items():
        if key not in listed and not thing.shadow:
            draft.show(holder, BELONGINGS, None, key)
    for key, thing in listed.items():
        draft.show(holder, BELONGINGS, had.get(key, thing).but(item=thing.item), key)
