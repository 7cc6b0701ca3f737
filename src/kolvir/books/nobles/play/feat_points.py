"""Feat Points and their Tarot cards: how they leave and return, and what their owner feels."""

from collections.abc import Sequence
from typing import Annotated

from kolvir.base.words import counted, listed
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.shelves import (
    FATE,
    FELT,
    LASTING_SPENDS,
    PILES,
    SPENT,
    Felt,
    Piles,
    Spent,
)
from kolvir.books.nobles.rules.attributes import FORTUNE, SPENDS, legal_spend
from kolvir.books.nobles.rules.tarot import deck
from kolvir.books.nobles.settings import SETTINGS
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.values import Pick
from kolvir.core.views import View

FRESH = "fresh"


def tiredness(left: int, size: int) -> str:
    if left >= size:
        return FRESH
    if left == 0:
        return "drained"
    return "a little tired" if 2 * left > size else "very tired"


def pay(draft: Draft, who: str, attribute: str, points: int, cards: Sequence[str] = ()) -> int:
    """Crosses off as many of the points as there are, and says how many that was."""
    me = character(draft.truth, who)
    paid = owed = min(points, me.left(draft.truth, attribute))
    if not paid:
        return 0
    _play_cards(draft, me, attribute, paid, cards)
    fate = draft.truth.one(FATE, who)
    if attribute == FORTUNE and fate.luck:
        taken = min(owed, fate.luck)
        draft.put(FATE, fate.but(luck=fate.luck - taken), who)
        owed -= taken
    for key, sizes in me.pools_by_holder.items():
        spent = draft.truth.one(SPENT, key).points
        taken = min(owed, max(sizes.get(attribute, 0) - spent.get(attribute, 0), 0))
        if taken:
            draft.put(
                SPENT, Spent(points=spent | {attribute: spent.get(attribute, 0) + taken}), key
            )
            owed -= taken
    return paid


def restore(draft: Draft, who: str, attribute: str, points: int) -> int:
    """Gives points back, never past a full pool, and says how many."""
    owed = points
    for key, sizes in character(draft.truth, who).pools_by_holder.items():
        spent = draft.truth.one(SPENT, key).points
        missing = min(spent.get(attribute, 0), sizes.get(attribute, 0))
        if given := min(owed, missing):
            draft.put(SPENT, Spent(points=spent | {attribute: missing - given}), key)
            owed -= given
    return points - owed


def say_left(draft: Draft, who: str, attribute: str) -> str:
    """For the GM: `Corwin has 3 of 10 Aspect Feat Points left.`"""
    me = character(draft.truth, who)
    size = counted(me.pools().get(attribute, 0), f"{attribute} Feat Point")
    return f"{me.name} has {me.left(draft.truth, attribute)} of {size} left."


def follow_change(draft: Draft, who: str, attribute: str) -> None:
    """Shows a change in one pool to its owner. A change in Fortune's is never felt."""
    if attribute == FORTUNE:
        deal_fortune(draft, who)
    else:
        show_pools(draft, who)


def show_pools(draft: Draft, who: str) -> None:
    """Shows a character how their pools stand, and says in words all that has changed.

    It goes by the sheet as they know it, so that a secret improvement stays secret.
    """
    seen, settings = draft.seen_by(who), draft.truth.one(SETTINGS)
    if seen.get(SHEETS, who) is None:
        return
    known = character(seen, who)
    sizes = {name: size for name, size in known.pools().items() if name != FORTUNE}
    left = {name: known.left(draft.truth, name) for name in sizes}
    counting = settings.pools_in_numbers
    tired = {name: tiredness(left[name], size) for name, size in sizes.items()}
    felt = Felt(
        words={name: word for name, word in tired.items() if word != FRESH},
        left={name: left[name] for name in sizes if counting and left[name] < sizes[name]},
    )
    before = draft.truth.get(FELT, who) or seen.one(FELT, who)
    changed = [
        name
        for name in sizes
        if (felt.words.get(name), felt.left.get(name))
        != (before.words.get(name), before.left.get(name))
    ]
    # Once the GM has withheld how they feel, only she puts it into words.
    worded = before == seen.one(FELT, who)
    for name in changed if worded else ():
        number = f", {counted(left[name], 'Feat Point')} left" if counting else ""
        draft.tell(who, f"You feel {tired[name]} ({name}{number}).")
    if felt != before:
        draft.keep_own(FELT, felt, who)
    if settings.tarot:
        piles = draft.truth.one(PILES, who).cards
        mine = {name: piles.get(name, ()) for name in left}
        for name, size in left.items():
            held = [card for pool, pile in mine.items() if pool != name for card in pile]
            mine[name] = _pile_of_size(draft, f"{who}/{name}", mine[name], size, held)
        news = [name for name in mine if name in changed or mine[name] != piles.get(name)]
        lay_piles(draft, who, mine | {FORTUNE: piles.get(FORTUNE, ())}, news if worded else ())
        deal_fortune(draft, who)
    elif draft.truth.get(PILES, who):
        draft.keep_own(PILES, None, who)
        draft.tell(who, "Your cards are put away.")


def deal_fortune(draft: Draft, who: str) -> None:
    """The GM deals Fortune from a deck of her own, or the player could count its cards."""
    if draft.truth.one(SETTINGS).tarot:
        piles = draft.truth.one(PILES, who).cards
        size = character(draft.truth, who).left(draft.truth, FORTUNE)
        pile = _pile_of_size(draft, f"{who}/{FORTUNE}", piles.get(FORTUNE, ()), size, ())
        draft.put(PILES, Piles(cards=piles | {FORTUNE: pile}), who)


def _pile_of_size(
    draft: Draft, purpose: str, pile: tuple[str, ...], size: int, elsewhere: Sequence[str]
) -> tuple[str, ...]:
    """A pile brought to the size of its pool."""
    cards, pile = list(deck(draft.truth.one(SETTINGS))), pile[:size]
    while len(pile) < size:
        free = [card for card in cards if card not in pile and card not in elsewhere]
        pile += (draft.dice(f"tarot/{purpose}").choice(free or cards),)
    return pile


def lay_piles(
    draft: Draft, who: str, piles: dict[str, tuple[str, ...]], worded: Sequence[str]
) -> None:
    """Sets a character's Tarot piles, and tells them of any `worded` one that has changed."""
    before = draft.seen_by(who).one(PILES, who).cards
    shown = {name: pile for name, pile in piles.items() if name != FORTUNE}
    for name, pile in shown.items():
        if pile != before.get(name) and name in worded:
            draft.tell(who, f"Your {name} pile holds {listed(pile) or 'nothing'}.")
    draft.put(PILES, Piles(cards=piles), who)
    draft.show(who, PILES, Piles(cards=shown), who)


def _play_cards(
    draft: Draft, me: Character, attribute: str, number: int, chosen: Sequence[str]
) -> None:
    settings, piles = draft.truth.one(SETTINGS), draft.truth.one(PILES, me.who).cards
    if not settings.tarot:
        return
    pile = sorted(piles.get(attribute, ()), key=lambda card: card not in chosen)
    meanings = deck(settings)
    for card in pile[:number]:
        meaning = meanings.get(card, "make of it what you will")
        draft.cue(f"{me.name} turns up {card}: {meaning}.")
    draft.put(PILES, Piles(cards=piles | {attribute: tuple(pile[number:])}), me.who)


def _own_cards(view: View) -> dict[str, str]:
    return {card: card for pile in view.facts.one(PILES, view.me).cards.values() for card in pile}


OwnCard = Annotated[str, Pick(_own_cards)]


def kept_up(facts: Facts, who: str, attribute: str) -> int:
    """The points of a lasting spend, to which any cards are added."""
    effort = facts.get(LASTING_SPENDS, who)
    return effort.points if effort and effort.attribute == attribute else 0


def playable_counts(held: int) -> list[int]:
    """The numbers of cards that bring a lasting spend up to a legal one."""
    return [spend - held for spend in SPENDS if spend > held]


def why_unplayable(view: View, attribute: str, cards: Sequence[str]) -> str | None:
    """Why a player cannot play these cards together."""
    if not set(cards) <= set(view.facts.one(PILES, view.me).cards.get(attribute, ())):
        return f"Play only cards from your {attribute} pile."
    if cards and (held := kept_up(view.facts, view.me, attribute)):
        if len(set(cards)) in playable_counts(held):
            return None
        more = listed(map(str, playable_counts(held)), "or") or "no"
        return f"You are keeping up a spend of {held} already, so you can play {more} more."
    try:
        legal_spend(len(set(cards)))
    except ValueError as error:
        return str(error)
    return None
