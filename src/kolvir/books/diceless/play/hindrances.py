"""What can stop anything that a character tries: Bad Stuff, an opponent, or being held."""

from kolvir.books.diceless.check import stuff
from kolvir.books.diceless.play.condition import CONDITIONS, caught, sheet_of, yardstick
from kolvir.books.diceless.play.disclosures import duel_title
from kolvir.books.diceless.play.shelves import duel_of
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import Character
from kolvir.core.drafts import Draft

ILL_LUCK_STRIKES = 20
"""Ours: each attempt piles up the character's Bad Stuff, and at this much it strikes."""


def pinned(draft: Draft, body: str) -> bool:
    """Whether a fight leaves that body no freedom to try things."""
    name, mark = draft.name(body), caught(draft.view, body)
    if mark:
        draft.reason(f"{name} is {mark}, and helpless.")
        draft.otherwise("Let it work if it takes the mind alone.")
    elif found := duel_of(draft.truth, body):
        draft.cue(
            f"{name} is in a fight: {duel_title(draft.view, found[1])}. This is no move in it."
        )
    return mark is not None


def overcomes(draft: Draft, sheet: Character, opponent: Character, attribute: str) -> bool:
    lead = yardstick(draft.view).lead(sheet, opponent, attribute)
    draft.reason(lead.why, "Against opposition, it takes the better attribute.")
    return lead.steps > 0


def stuff_of(draft: Draft, who: str) -> int:
    sheet = draft.book.as_read(draft.view, who, sheet_of(draft.view, who))
    return stuff(sheet, draft.truth.one(SETTINGS)) or 0


def ill_luck(draft: Draft, who: str) -> bool:
    """Adds to their count of Bad Stuff, and says whether it strikes now."""
    bad = -stuff_of(draft, who)
    if bad <= 0:
        return False
    # Never twice running: it comes and goes, however much there is.
    condition = draft.truth.one(CONDITIONS, who)
    piled = condition.ill_luck + min(bad, ILL_LUCK_STRIKES // 2)
    due = piled >= ILL_LUCK_STRIKES
    draft.reason(f"With {bad} Bad Stuff, bad luck is {'due now' if due else 'not due yet'}.")
    strikes = draft.call_flag("luck", "Bad Stuff strikes", due)
    draft.put(CONDITIONS, condition.but(ill_luck=0 if strikes else piled), who)
    return strikes
