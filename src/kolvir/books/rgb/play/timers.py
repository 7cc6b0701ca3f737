"""The desk's timers, what happens when each runs out, and the button that stops them all."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from kolvir.base.words import counted, listed, plain
from kolvir.books.rgb.play.queries import (
    AWAY,
    MINUTE,
    belongings_of,
    game_time,
    minutes_from_now,
    timers_of,
)
from kolvir.books.rgb.play.shelves import (
    BELONGINGS,
    GAME_CLOCK,
    HANDS,
    TIMERS,
    Belonging,
    GameClock,
    Timer,
    change_hand,
    change_timer,
)
from kolvir.books.rgb.play.wounds import heal, heal_by_the_clock
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.wounds import Track
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.pages import key_for
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.time import AMBER, CLOCKS, PLACES, WHEREABOUTS, Place, arrive, place_of
from kolvir.core.values import Pick
from kolvir.core.views import EVERYONE, View
from kolvir.features.trumps import decks

UNKNOWN_SHADOW = "a Shadow that you do not know"


def start(draft: Draft, timer: Timer) -> None:
    ends = minutes_from_now(draft.view, timer.minutes)
    key = draft.new_id("timer")
    draft.put(TIMERS, timer.but(ends=ends), key)
    # Nobody is told how long an Auto-Shift will last.
    shown = timer.but(minutes=0) if timer.kind == "auto-shift" else timer.but(ends=ends)
    for who in timer.who:
        draft.show(who, TIMERS, shown, key)


def due(view: View) -> Iterator[Command]:
    now = game_time(view)
    for key, timer in view.facts.all(TIMERS).items():
        if timer.ends is not None and timer.ends <= now and not timer.rung:
            yield TimeIsUp(timer=key)


def pass_time(draft: Draft, who: str, minutes: int) -> None:
    """Time that passes for one character in the story heals them as the clock would."""
    for key in timers_of(draft.truth, who, "healing"):
        draft.reason(heal_by_the_clock(draft, key, skipped=minutes * MINUTE))


def finish(draft: Draft, key: str) -> None:
    timer = draft.truth.need(TIMERS, key)
    who, names = timer.who[0], listed(map(draft.name, timer.who))
    if timer.kind == "healing":
        _restart(draft, key, timer)
        draft.headline = heal(draft, who, Track(timer.what), 1)
        return
    # The GM may have kept a destination or a bonus from them.
    known = {one: draft.seen_by(one).get(TIMERS, key) or timer for one in timer.who}
    draft.confide(TIMERS, None, key, to=timer.who)
    match timer.kind:
        case "travel":
            for traveller in timer.who:
                _arrive(draft, traveller, timer, known[traveller].what or UNKNOWN_SHADOW)
            draft.headline = f"Out of the Shadow box, in {timer.what}: {names}."
        case "auto-shift":
            draft.tell(who, "Your body is your own again, and you are back in play.")
            draft.headline = f"{names} is back from an Auto-Shift."
        case "conjuring":
            _hand_over_conjured(
                draft, key, who, Item(name=timer.what, effect=timer.effect), known[who].effect
            )
        case "drawing":
            change_hand(draft, who, drawn=(*draft.truth.need(HANDS, who).drawn, timer.what))
            decks.regain(draft, who, timer.what)
            draft.tell(who, f"Your Trump of {timer.what} is finished.")
            draft.headline = f"{names} has drawn a Trump of {timer.what}."


def _restart(draft: Draft, key: str, timer: Timer) -> dict[str, Timer]:
    return change_timer(draft, key, ends=minutes_from_now(draft.view, timer.minutes))


def _hand_over_conjured(draft: Draft, key: str, who: str, item: Item, known_effect: str) -> None:
    place, shadow = draft.truth.one(CLOCKS, who).place, place_of(draft.truth, who).name
    draft.put(BELONGINGS, Belonging(owner=who, item=item, shadow=shadow, place=place), key)
    # The conjurer may be mistaken about where they are.
    believed = draft.seen_by(who).one(WHEREABOUTS).place or AMBER
    known = item.but(effect=known_effect)
    draft.show(who, BELONGINGS, Belonging(owner=who, item=known, shadow=believed), key)
    draft.tell(who, f"You have conjured {known}. It exists only in {believed}.")
    draft.headline = f"{draft.name(who)} has conjured {item}, in {shadow}."


def _arrive(draft: Draft, who: str, timer: Timer, taken_for: str) -> None:
    left = draft.truth.one(CLOCKS, who).place
    places = {plain(place.name): key for key, place in draft.truth.all(PLACES).items()}
    key = (places | {plain(AMBER): ""}).get(plain(timer.what))
    if key is None:
        key = key_for(draft, timer.what, "place")
        draft.put(PLACES, Place(name=timer.what), key)
    hand = draft.truth.need(HANDS, who)
    draft.put(HANDS, hand.but(journey=hand.journey + timer.minutes if key else 0), who)
    draft.tell(who, f"You have reached {arrive(draft, who, key, taken_for)}.")
    for thing in belongings_of(draft.truth, who).values():
        if thing.shadow and thing.place == left != key and thing.custody == "carried":
            draft.tell(who, f"What you conjured stays behind: {thing.item.name}.")


def _timers(view: View) -> dict[str, str]:
    return {key: timer.label(view) for key, timer in view.facts.all(TIMERS).items()}


class OnTimer(Stamped):
    listed = False

    timer: Annotated[str, Pick(_timers)] = Field(title="Timer")

    def stamp_in(self, view: View) -> str:
        """A healing timer starts afresh under the same key, so its wounds are part of its stamp."""
        timer = view.facts.need(TIMERS, self.timer)
        hand = view.facts.get(HANDS, timer.who[0]) if timer.kind == "healing" else None
        return stamp(timer.ends, hand and hand.wounds.on(Track(timer.what)))

    def need_as_seen(self, draft: Draft) -> Timer:
        timer = draft.truth.need(TIMERS, self.timer)
        self.need_unchanged(
            draft.view, f"The timer of {listed(map(draft.name, timer.who))} changed. Look again."
        )
        return timer


class TimeIsUp(OnTimer, verb="time-is-up"):
    """Sent by the clock. Those who are out of play still wait for a GM to call them."""

    label = "Time is up"
    reveals = True

    def decide(self, draft: Draft) -> None:
        timer = draft.truth.need(TIMERS, self.timer)
        if timer.kind == "healing":
            draft.headline = heal_by_the_clock(draft, self.timer)
            return
        if timer.kind not in AWAY:
            finish(draft, self.timer)
            return
        for who in change_timer(draft, self.timer, rung=True):
            draft.tell(who, "Your journey is nearly over. Wait for a GM to call you out.")
        draft.headline = f"It is time to call back {listed(map(draft.name, timer.who))}."


class FinishTimer(OnTimer, verb="finish-timer"):
    label = "Finish"
    reveals = True

    def decide(self, draft: Draft) -> None:
        self.need_as_seen(draft)
        finish(draft, self.timer)


class ExtendTimer(OnTimer, verb="extend-timer"):
    label = "Add time"

    minutes: int = Field(default=5, ge=1, le=600, title="Minutes")

    def decide(self, draft: Draft) -> None:
        timer = self.need_as_seen(draft)
        now = game_time(draft.view)
        ends = max(timer.ends or now, now) + self.minutes * MINUTE
        longer = f"{counted(self.minutes, 'minute')} longer"
        for who, known in change_timer(draft, self.timer, ends=ends, rung=False).items():
            draft.tell(who, f"You will be {known.activity} for {longer}.")
        draft.headline = f"{listed(map(draft.name, timer.who))}: {timer.activity} for {longer}."


class CancelTimer(OnTimer, verb="cancel-timer"):
    label = "Cancel"

    def decide(self, draft: Draft) -> None:
        timer = self.need_as_seen(draft)
        if timer.kind == "healing":
            for who in _restart(draft, self.timer, timer):
                draft.tell(who, f"Your {timer.what} wound starts to heal afresh.")
        else:
            for who in timer.who:
                known = draft.seen_by(who).get(TIMERS, self.timer) or timer
                draft.tell(who, f"You are no longer {known.activity}.")
            draft.confide(TIMERS, None, self.timer, to=timer.who)
        done = "Healing restarted" if timer.kind == "healing" else "Called off"
        draft.headline = f"{done}: {timer.label(draft.view)}."


class PauseClocks(Command, verb="pause-clocks"):
    """Stops every timer, for a meal or a fire drill."""

    label = "Pause every clock"
    listed = False

    def decide(self, draft: Draft) -> None:
        clock = draft.truth.one(GAME_CLOCK)
        draft.headline = "Every clock is paused."
        if clock.paused_at is None:
            draft.publish(GAME_CLOCK, clock.but(paused_at=draft.now))
            draft.tell(EVERYONE, draft.headline)


class ResumeClocks(Command, verb="resume-clocks"):
    label = "Start the clocks again"
    listed = False

    def decide(self, draft: Draft) -> None:
        clock = draft.truth.one(GAME_CLOCK)
        draft.headline = "The clocks are running again."
        if clock.paused_at is not None:
            draft.publish(GAME_CLOCK, GameClock(lost=clock.lost + draft.now - clock.paused_at))
            draft.tell(EVERYONE, draft.headline)
