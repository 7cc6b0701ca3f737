"""Wounds coming and going, with the fates and healing timers that follow from them."""

from kolvir.books.rgb.play.concentration import break_focus
from kolvir.books.rgb.play.fights import leave_all_fights
from kolvir.books.rgb.play.queries import (
    MINUTE,
    YOUR_OPPONENT,
    game_time,
    minutes_from_now,
    timers_of,
)
from kolvir.books.rgb.play.shelves import (
    CONTESTS,
    HANDS,
    OPEN_WOUNDS,
    SHEETS,
    TIMERS,
    VICTORIES,
    Hand,
    OpenWounds,
    Timer,
    change_hand,
    change_timer,
    close_victory,
)
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.wounds import (
    HEALING_MINUTES,
    LASTING_FATES,
    Fate,
    Track,
    wounds_in_words,
)
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts


def wound(draft: Draft, who: str, track: Track, number: int, cause: str = "") -> int:
    """Adds wounds, or with a negative number removes them. Gives how many really changed.

    `cause` is a contest's key. Its wounds are the first to be removed, and then the oldest.
    """
    hand, sheet = draft.truth.need(HANDS, who), draft.truth.need(SHEETS, who)
    had = hand.wounds.on(track)
    has = max(0, min(had + number, max(had, sheet.hit_points(track))))
    if has == had:
        return 0
    _note_causes(draft, who, track, has - had, cause)
    knew = _known_wounds(draft, who, track)
    draft.put(HANDS, hand.but(wounds=hand.wounds.but(**{track.value: has})), who)
    # They count on from what they were shown, so that a wound kept from them stays kept.
    knows = max(0, min(knew + has - had, max(has, sheet.hit_points(track)))) if has else 0
    if knows != knew and (known := draft.seen_by(who).get(HANDS, who)):
        wounds = known.wounds.but(**{track.value: knows})
        draft.show(who, HANDS, known.but(wounds=wounds), who)
        draft.tell(who, f"You now have {wounds}.")
    if has > had:
        break_focus(draft, who)
    if has < had or hand.fate is None:
        update_fate(draft, who)
    update_healing_timers(draft, who)
    key = _track_key(who, track)
    if not knew and draft.truth.get(TIMERS, key) and not draft.seen_by(who).get(TIMERS, key):
        _show_healing(draft, who, track)
    return has - had


def _track_key(who: str, track: Track) -> str:
    """The key of a track's healing timer, and of the causes of its wounds."""
    return f"{who}/{track}"


def _known_wounds(draft: Draft, who: str, track: Track) -> int:
    known = draft.seen_by(who).get(HANDS, who)
    return known.wounds.on(track) if known else 0


def show_wounds(draft: Draft, who: str) -> None:
    """Ends the secret of whatever wounds or healing the GM has kept from them."""
    wounds = draft.truth.need(HANDS, who).wounds
    change_hand(draft, who, wounds=wounds)
    draft.tell(who, f"You find that you have {wounds}.")
    for key in (_track_key(who, track) for track in Track):
        draft.show(who, TIMERS, draft.truth.get(TIMERS, key), key)


def knows_wounds(draft: Draft, who: str) -> bool:
    """False while the GM keeps a wound from them, or the healing of one."""
    known = draft.seen_by(who).get(HANDS, who)
    return known is not None and known.wounds == draft.truth.need(HANDS, who).wounds


def wound_causes(facts: Facts, who: str, track: Track) -> list[str]:
    """For each open wound, the oldest first: the key of the contest that dealt it, if one did."""
    if noted := facts.get(OPEN_WOUNDS, _track_key(who, track)):
        keys = list(noted.causes)
    else:
        # With no note, as in an older campaign, they are put down to the latest contests.
        records = sorted(facts.all(CONTESTS).items(), key=lambda pair: pair[1].number)
        lost = [(k, c) for k, c in records if (c.loser, c.track) == (who, track) and not c.reversed]
        keys = [key for key, record in lost for _ in range(record.taken)]
    still_open = facts.need(HANDS, who).wounds.on(track)
    return ([""] * still_open + keys)[len(keys) :]


def _note_causes(draft: Draft, who: str, track: Track, change: int, cause: str) -> None:
    keys = wound_causes(draft.truth, who, track) + [cause] * change
    for _ in range(-change):
        keys.remove(cause if cause and cause in keys else keys[0])
    draft.put(OPEN_WOUNDS, OpenWounds(causes=tuple(keys)) if keys else None, _track_key(who, track))


def update_fate(draft: Draft, who: str) -> None:
    """A character with no hit points left falls, and one who has some again gets up."""
    fate = draft.truth.need(HANDS, who).fate
    if full_tracks(draft.truth, who):
        set_fate(draft, who, fate or Fate.HELPLESS)
    elif fate not in LASTING_FATES:
        set_fate(draft, who, None)


def full_tracks(facts: Facts, who: str) -> list[Track]:
    """The tracks on which they have no hit point left."""
    wounds, sheet = facts.need(HANDS, who).wounds, facts.need(SHEETS, who)
    return [track for track in Track if wounds.on(track) >= sheet.hit_points(track)]


def leave_a_hit_point(draft: Draft, who: str) -> None:
    """Takes off as many wounds as leave one hit point on each track."""
    wounds, sheet = draft.truth.need(HANDS, who).wounds, draft.truth.need(SHEETS, who)
    for track in Track:
        wound(draft, who, track, min(0, sheet.hit_points(track) - 1 - wounds.on(track)))


def set_fate(draft: Draft, who: str, fate: Fate | None) -> None:
    if fate == draft.truth.need(HANDS, who).fate:
        return
    show_fate(draft, who, fate)
    if fate:
        break_focus(draft, who)
        leave_all_fights(draft, who)
    else:
        # Whatever befalls them next is not the doing of the contest that felled them.
        for key, record in draft.truth.all(CONTESTS).items():
            if record.loser == who and record.felled:
                draft.put(CONTESTS, record.but(felled=False), key)
    for key, victory in draft.truth.all(VICTORIES).items():
        if victory.loser == who and victory.felled:
            close_victory(draft, key)
            name = draft.name_for(victory.victor, who, YOUR_OPPONENT)
            draft.tell(victory.victor, f"{name} is {fate or 'no longer at your mercy'}.")
    update_healing_timers(draft, who)


def show_fate(draft: Draft, who: str, fate: Fate | None) -> None:
    known = draft.seen_by(who).get(HANDS, who)
    if known and known.fate != fate:
        is_lost = timers_of(draft.seen_by(who), who, "auto-shift")
        lifted = f"You are no longer {known.fate}." if is_lost else "You can act again."
        draft.tell(who, f"You are {fate}." if fate else lifted)
    change_hand(draft, who, fate=fate)


def update_healing_timers(draft: Draft, who: str) -> None:
    """Starts a timer on each wounded track that has none, and stops those no longer needed."""
    hand = draft.truth.need(HANDS, who)
    for track in Track:
        key = _track_key(who, track)
        if not hand.wounds.on(track) or hand.fate is Fate.DEAD:
            draft.confide(TIMERS, None, key, to=[who])
        elif not draft.truth.get(TIMERS, key):
            draft.put(TIMERS, _healing(draft, who, hand, track), key)
            _show_healing(draft, who, track)
        elif not _known_wounds(draft, who, track):
            draft.show(who, TIMERS, None, key)


def _healing(draft: Draft, who: str, hand: Hand, track: Track) -> Timer:
    minutes = HEALING_MINUTES[hand.cards[Attribute.ENDURANCE].band]
    ends = minutes_from_now(draft.view, minutes)
    return Timer(kind="healing", who=(who,), what=track, minutes=minutes, ends=ends)


def _show_healing(draft: Draft, who: str, track: Track) -> None:
    """The countdown that they would expect, from the wounds and Endurance that they know of."""
    known = draft.seen_by(who).get(HANDS, who)
    if known and known.wounds.on(track):
        timer = _healing(draft, who, known, track)
        draft.show(who, TIMERS, timer, _track_key(who, track))
        draft.tell(who, f"One {track} wound heals every {timer.minutes} minutes.")


def heal_by_the_clock(draft: Draft, key: str, skipped: float = 0) -> str:
    """Heals all that a timer owes, even after a long stop, and says what healed."""
    timer = draft.truth.need(TIMERS, key)
    (who,), track = timer.who, Track(timer.what)
    now = game_time(draft.view)
    ends = (now if timer.ends is None else timer.ends) - skipped
    period = timer.minutes * MINUTE
    owed = int((now - ends) // period) + 1 if ends <= now else 0
    change_timer(draft, key, ends=ends + owed * period)
    return heal(draft, who, track, owed)


def heal(draft: Draft, who: str, track: Track, most: int) -> str:
    """Heals so many wounds at most, and says for the GM what healed."""
    healed = min(most, draft.truth.need(HANDS, who).wounds.on(track))
    if healed:
        if felt := min(healed, _known_wounds(draft, who, track)):
            draft.tell(who, f"You heal {wounds_in_words(felt, track)}.")
        wound(draft, who, track, -healed)
    return f"{draft.name(who)} heals {wounds_in_words(healed, track)}."
