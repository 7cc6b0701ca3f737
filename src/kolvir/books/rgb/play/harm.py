"""Wounds coming and going, with the fates and healing timers that follow from them."""

from kolvir.books.rgb.cards import Attribute
from kolvir.books.rgb.play.fights import leave_all_fights
from kolvir.books.rgb.play.standing import WORK, about, doing, timers_of
from kolvir.books.rgb.play.state import (
    FOCUSES,
    GAME_CLOCK,
    HANDS,
    SHEETS,
    TIMERS,
    VICTORIES,
    Timer,
    change_hand,
)
from kolvir.books.rgb.wounds import HEALING_MINUTES, LASTING, Fate, Track, wounds_in_words
from kolvir.core.drafts import Draft

MINUTE = 60


def wound(draft: Draft, who: str, track: Track, number: int) -> int:
    """Adds wounds, or with a negative number removes them. Gives how many really changed."""
    hand, sheet = draft.truth.need(HANDS, who), draft.truth.need(SHEETS, who)
    had = hand.wounds.on(track)
    has = max(0, min(had + number, max(had, sheet.hit_points(track))))
    if has == had:
        return 0
    wounds = hand.wounds.but(**{track.value: has})
    change_hand(draft, who, wounds=wounds)
    draft.tell(who, f"You now have {wounds}.")
    if has > had:
        break_focus(draft, who)
    if hand.fate is None and is_spent(draft, who):
        set_fate(draft, who, Fate.HELPLESS)
    elif has < had and hand.fate not in LASTING and not is_spent(draft, who):
        set_fate(draft, who, None)
    time_healing(draft, who)
    return has - had


def is_spent(draft: Draft, who: str) -> bool:
    """Has no hit points left on some track."""
    wounds, sheet = draft.truth.need(HANDS, who).wounds, draft.truth.need(SHEETS, who)
    return any(wounds.on(track) >= sheet.hit_points(track) for track in Track)


def set_fate(draft: Draft, who: str, fate: Fate | None) -> None:
    if fate == draft.truth.need(HANDS, who).fate:
        return
    change_hand(draft, who, fate=fate)
    draft.tell(who, f"You are {fate}." if fate else "You can act again.")
    if fate:
        break_focus(draft, who)
        leave_all_fights(draft, who)
    for key, victory in draft.truth.all(VICTORIES).items():
        if victory.loser == who and victory.felled:
            draft.confide(VICTORIES, None, key, to=[victory.victor])
            name = draft.name_for(victory.victor, who, "Your opponent")
            draft.tell(victory.victor, f"{name} is {fate or 'no longer at your mercy'}.")
    time_healing(draft, who)


def break_focus(draft: Draft, who: str) -> None:
    """Ends whatever needs their concentration, and any conjuration or drawing with it."""
    for key, timer in timers_of(draft.truth, who, *WORK).items():
        draft.confide(TIMERS, None, key, to=[who])
        draft.tell(who, f"You stop {about(timer)}.")
    if focus := draft.truth.get(FOCUSES, who):
        draft.keep_own(FOCUSES, None, who)
        draft.tell(who, f"You are no longer {doing(draft.view.of(who), focus).split(', ')[0]}.")


def time_healing(draft: Draft, who: str) -> None:
    """Starts a timer on each wounded track that has none, and stops those no longer needed."""
    hand = draft.truth.need(HANDS, who)
    minutes = HEALING_MINUTES[hand.cards[Attribute.ENDURANCE].band]
    for track in Track:
        key = f"{who}/{track}"
        if not hand.wounds.on(track) or hand.fate is Fate.DEAD:
            draft.confide(TIMERS, None, key, to=[who])
        elif not draft.truth.get(TIMERS, key):
            ends = draft.truth.one(GAME_CLOCK).reads(draft.now) + minutes * MINUTE
            timer = Timer(kind="healing", who=(who,), what=track, minutes=minutes, ends=ends)
            draft.confide(TIMERS, timer, key, to=[who])
            draft.tell(who, f"One {track} wound heals every {minutes} minutes.")


def heal_by_the_clock(draft: Draft, key: str, skipped: float = 0) -> str:
    """Heals all that a timer owes, even after a long stop, and says what healed."""
    timer = draft.truth.need(TIMERS, key)
    (who,), track = timer.who, Track(timer.what)
    now = draft.truth.one(GAME_CLOCK).reads(draft.now)
    ends = (now if timer.ends is None else timer.ends) - skipped
    period = timer.minutes * MINUTE
    owed = int((now - ends) // period) + 1 if ends <= now else 0
    draft.confide(TIMERS, timer.but(ends=ends + owed * period), key, to=[who])
    return heal(draft, who, track, owed)


def heal(draft: Draft, who: str, track: Track, most: int) -> str:
    healed = min(most, draft.truth.need(HANDS, who).wounds.on(track))
    if healed:
        draft.tell(who, f"You heal {wounds_in_words(healed, track)}.")
        wound(draft, who, track, -healed)
    return f"{draft.name(who)} heals {wounds_in_words(healed, track)}."
