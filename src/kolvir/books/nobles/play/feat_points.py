"""Feat Points leaving and returning, and what their owner feels of it."""

from collections.abc import Sequence

from kolvir.base.words import counted, listed
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.shelves import FATE, FELT, PILES, SPENT, Felt, Piles, Spent
from kolvir.books.nobles.rules.attributes import FORTUNE
from kolvir.books.nobles.rules.pools import with_pools_of
from kolvir.books.nobles.rules.tarot import deck
from kolvir.books.nobles.sheet import SETTINGS, SHEETS, Noble
from kolvir.core.drafts import Draft
from kolvir.core.time import CLOCKS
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
    for key, purse in me.purses.items():
        spent = draft.truth.one(SPENT, key).points
        taken = min(owed, max(purse.get(attribute, 0) - spent.get(attribute, 0), 0))
        if taken:
            draft.put(
                SPENT, Spent(points=spent | {attribute: spent.get(attribute, 0) + taken}), key
            )
            owed -= taken
    return paid


def restore(draft: Draft, who: str, attribute: str, points: int) -> int:
    """Gives points back, never past a full pool, and says how many."""
    owed = points
    for key, purse in character(draft.truth, who).purses.items():
        spent = draft.truth.one(SPENT, key).points
        missing = min(spent.get(attribute, 0), purse.get(attribute, 0))
        if given := min(owed, missing):
            draft.put(SPENT, Spent(points=spent | {attribute: missing - given}), key)
            owed -= given
    return points - owed


def account(draft: Draft, who: str, attribute: str) -> str:
    """For the GM: `Corwin has 3 of 10 Aspect Feat Points left.`"""
    me = character(draft.truth, who)
    size = counted(me.pools().get(attribute, 0), f"{attribute} Feat Point")
    return f"{me.name} has {me.left(draft.truth, attribute)} of {size} left."


def settle(draft: Draft, who: str, attribute: str) -> None:
    """Follows up a change in one pool. A change in Fortune's is never felt."""
    if attribute == FORTUNE:
        deal_fortune(draft, who)
    else:
        feel(draft, who)


def feel(draft: Draft, who: str) -> None:
    """Shows a character how their pools stand, and says in words all that has changed.

    It goes by the sheet as they know it, so that a secret improvement stays secret.
    """
    seen, settings = draft.seen_by(who), draft.truth.one(SETTINGS)
    if seen.get(SHEETS, who) is None:
        return
    known = character(seen, who)
    sizes = {name: size for name, size in known.pools().items() if name != FORTUNE}
    left = {name: known.left(draft.truth, name) for name in sizes}
    counting = settings.open_pools or settings.tarot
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
            mine[name] = _dealt(draft, f"{who}/{name}", mine[name], size, held)
        news = [name for name in mine if name in changed or mine[name] != piles.get(name)]
        lay(draft, who, mine | {FORTUNE: piles.get(FORTUNE, ())}, news if worded else ())
        deal_fortune(draft, who)
    elif draft.truth.get(PILES, who):
        draft.keep_own(PILES, None, who)
        draft.tell(who, "Your cards are put away.")


def keep_pools(draft: Draft, who: str, before: Noble, told: bool) -> None:
    """After an edit in play that lists no pool anew, the pools stay with their Attributes."""
    true, known = draft.truth.need(SHEETS, who), draft.seen_by(who).get(SHEETS, who)
    in_play = draft.truth.get(SPENT, who) or draft.truth.get(CLOCKS, who)
    if not in_play or true.feat_points != before.feat_points:
        return
    kept = with_pools_of(before, true)
    if kept != true:
        draft.put(SHEETS, kept, who)
        draft.reason("The Feat Points stay where they were, and the sheet lists them.")
        if told and known and (known.pillars, known.ways) == (true.pillars, true.ways):
            draft.show(
                who, SHEETS, with_pools_of(before.but(feat_points=known.feat_points), known), who
            )


def outdated(view: View, who: str) -> bool:
    """For the GM: whether the settings have changed since a character was shown their pools."""
    settings, seen = view.facts.one(SETTINGS), view.of(who).facts
    felt = view.facts.get(FELT, who) or seen.one(FELT, who)
    counting = settings.open_pools or settings.tarot
    numbered = set(felt.words) if counting else set()
    dealt = view.facts.get(PILES, who) is not None
    return seen.get(SHEETS, who) is not None and (
        set(felt.left) != numbered or dealt != settings.tarot
    )


def deal_fortune(draft: Draft, who: str) -> None:
    """The GM deals Fortune from a deck of her own, or the player could count its cards."""
    if draft.truth.one(SETTINGS).tarot:
        piles = draft.truth.one(PILES, who).cards
        size = character(draft.truth, who).left(draft.truth, FORTUNE)
        pile = _dealt(draft, f"{who}/{FORTUNE}", piles.get(FORTUNE, ()), size, ())
        draft.put(PILES, Piles(cards=piles | {FORTUNE: pile}), who)


def _dealt(
    draft: Draft, purpose: str, pile: tuple[str, ...], size: int, elsewhere: Sequence[str]
) -> tuple[str, ...]:
    """A pile brought to the size of its pool."""
    cards, pile = list(deck(draft.truth.one(SETTINGS))), pile[:size]
    while len(pile) < size:
        free = [card for card in cards if card not in pile and card not in elsewhere]
        pile += (draft.dice(f"tarot/{purpose}").choice(free or cards),)
    return pile


def lay(draft: Draft, who: str, piles: dict[str, tuple[str, ...]], worded: Sequence[str]) -> None:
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
