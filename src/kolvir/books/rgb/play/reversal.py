"""Reversing one contest, however old, and leaving the others as they fell."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.rgb.play.contest_results import swap_cards
from kolvir.books.rgb.play.shelves import (
    CONTESTS,
    HANDS,
    Contest,
    Spoken,
    Swap,
    change_hand,
    close_victory,
)
from kolvir.books.rgb.play.wounds import full_tracks, set_fate, wound, wound_causes
from kolvir.books.rgb.rules.wounds import Fate, wounds_in_words
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View


def unreversed_contests(facts: Facts) -> dict[str, Contest]:
    """The latest first."""
    records = sorted(facts.all(CONTESTS).items(), key=lambda pair: -pair[1].number)
    return {key: record for key, record in records if not record.reversed}


def open_wounds_from(facts: Facts, key: str) -> int:
    """How many of a contest's wounds are still open."""
    record = facts.need(CONTESTS, key)
    return wound_causes(facts, record.loser, record.track).count(key) if record.taken else 0


def _follow_swap(facts: Facts, record: Contest, swap: Swap) -> Swap:
    """Follows two swapped cards through every later swap, to those who hold them now."""
    first, second = swap.between
    for later in sorted(facts.all(CONTESTS).values(), key=lambda other: other.number):
        if later.number > record.number and later.swap and later.swap.attribute is swap.attribute:
            one, other = later.swap.between
            passed = {one: other, other: one}
            first, second = passed.get(first, first), passed.get(second, second)
    return swap.but(between=(first, second))


def _contests(view: View) -> dict[str, str]:
    return {key: f"{c.number}. {c.headline}" for key, c in unreversed_contests(view.facts).items()}


class ReverseContest(Command, verb="reverse-contest"):
    """Takes back its wounds, its swap and its Power Words. Later contests stand."""

    label = "Reverse a contest"
    drafted = True
    reveals = True

    contest: Annotated[str, Pick(_contests)] = Field(title="Contest")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(unreversed_contests(view.facts))

    def decide(self, draft: Draft) -> None:
        record = draft.truth.need(CONTESTS, self.contest)
        if record.reversed:
            raise Impossible("That contest has been reversed already.")
        draft.headline = f"Reversed: {record.headline}"
        for member in record.members:
            others = listed(draft.name_for(member, who) for who in record.members if who != member)
            draft.tell(member, f"A GM has reversed your contest with {others}.")
        close_victory(draft, self.contest)
        _close_wounds(draft, self.contest, record)
        for spoken in record.spoken:
            _unspend_word(draft, spoken)
        swapped_back = record.swap is not None and _swap_back(draft, record, record.swap)
        swap = None if swapped_back else record.swap
        draft.put(CONTESTS, record.but(reversed=True, felled=False, swap=swap), self.contest)


def _close_wounds(draft: Draft, key: str, record: Contest) -> None:
    if not record.taken:
        return
    name, still_open = draft.name(record.loser), open_wounds_from(draft.truth, key)
    draft.reason(
        f"{name} took {wounds_in_words(record.taken, record.track)}, and {still_open} "
        f"{'is' if still_open == 1 else 'are'} still open."
    )
    closing = draft.call_number("wounds", f"Wounds to take off {name}", still_open)
    wound(draft, record.loser, record.track, -max(0, closing), key)
    fate = draft.truth.need(HANDS, record.loser).fate
    if fate and draft.call_flag("fate", f"{name} is no longer {fate}", record.felled):
        set_fate(
            draft, record.loser, Fate.HELPLESS if full_tracks(draft.truth, record.loser) else None
        )


def _unspend_word(draft: Draft, spoken: Spoken) -> None:
    spent = dict(draft.truth.need(HANDS, spoken.who).spoken)
    for foe in spoken.against:
        spent[foe] = tuple(word for word in spent.get(foe, ()) if word != spoken.word)
    change_hand(draft, spoken.who, spoken={foe: words for foe, words in spent.items() if words})
    draft.tell(spoken.who, f"{spoken.word} is unspent again.")


def _swap_back(draft: Draft, record: Contest, swap: Swap) -> bool:
    now = _follow_swap(draft.truth, record, swap)
    holders = listed(map(draft.name, now.between))
    one, other = (draft.truth.need(HANDS, who).cards[swap.attribute] for who in now.between)
    if one.band is not other.band or one.is_face or other.is_face:
        draft.warn(f"The cards of {holders} have been edited since, so they stay as they are.")
        return False
    if set(now.between) != set(swap.between):
        draft.reason(
            f"Later swaps took the two cards to {holders}. Exchanging them there leaves everyone "
            "with the card they would hold without this contest."
        )
    if not draft.call_flag("swap", f"{holders} swap {swap.attribute.title()} cards", True):
        return False
    for who in now.between:
        if who not in record.members:
            draft.tell(who, "A GM has reversed an earlier contest, which your card came from.")
    swap_cards(draft, now, draft.new_id("reversal"))
    return True
