"""The desk's timers, what happens when each runs out, and the button that stops them all."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from kolvir.books.rgb.items import Item
from kolvir.books.rgb.play.harm import MINUTE, heal, heal_by_the_clock
from kolvir.books.rgb.play.standing import AWAY, about, belongings_of, timers_of
from kolvir.books.rgb.play.state import (
    BELONGINGS,
    GAME_CLOCK,
    HANDS,
    TIMERS,
    Belonging,
    GameClock,
    Timer,
    change_hand,
)
from kolvir.books.rgb.wounds import Track
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.time import AMBER, CLOCKS, PLACES, RECKONING, Place, arrive, place_of
from kolvir.core.values import Pick
from kolvir.core.views import EVERYONE, View
from kolvir.reading.words import counted, listed, plain


def start(draft: Draft, timer: Timer) -> None:
    ends = draft.truth.one(GAME_CLOCK).reads(draft.now) + timer.minutes * MINUTE
    _keep(draft, draft.new_id("timer"), timer.but(ends=ends))


def due(view: View) -> Iterator[Command]:
    now = view.facts.one(GAME_CLOCK).reads(view.now)
    for key, timer in view.facts.all(TIMERS).items():
        if timer.ends is not None and timer.ends <= now and not timer.rung:
            yield TimeIsUp(timer=key)


def skip(draft: Draft, who: str, minutes: int) -> None:
    """Time that passes for one character in the story heals them as the clock would."""
    for key in timers_of(draft.truth, who, "healing"):
        draft.reason(heal_by_the_clock(draft, key, skipped=minutes * MINUTE))


def finish(draft: Draft, key: str) -> None:
    timer = draft.truth.need(TIMERS, key)
    who, names = timer.who[0], listed(map(draft.name, timer.who))
    draft.confide(TIMERS, None, key, to=timer.who)
    match timer.kind:
        case "healing":
            draft.headline = heal(draft, who, Track(timer.what), 1)
        case "travel":
            for traveller in timer.who:
                _arrive(draft, traveller, timer)
            draft.headline = f"Out of the Shadow box, in {timer.what}: {names}."
        case "auto-shift":
            draft.tell(who, "Your body is your own again, and you are back in play.")
            draft.headline = f"{names} is back from an Auto-Shift."
        case "conjuring":
            _deliver(draft, key, who, Item(name=timer.what, effect=timer.effect))
        case "drawing":
            change_hand(draft, who, drawn=(*draft.truth.need(HANDS, who).drawn, timer.what))
            draft.tell(who, f"Your Trump of {timer.what} is finished.")
            draft.headline = f"{names} has drawn a Trump of {timer.what}."


def _keep(draft: Draft, key: str, timer: Timer) -> None:
    draft.put(TIMERS, timer, key)
    # Nobody is told how long an Auto-Shift will last.
    shown = timer.but(ends=None, minutes=0, rung=False) if timer.kind == "auto-shift" else timer
    for who in timer.who:
        draft.show(who, TIMERS, shown, key)


def _deliver(draft: Draft, key: str, who: str, item: Item) -> None:
    place, shadow = draft.truth.one(CLOCKS, who).place, place_of(draft.truth, who).name
    draft.put(BELONGINGS, Belonging(owner=who, item=item, shadow=shadow, place=place), key)
    # The conjurer may be mistaken about where they are.
    believed = draft.seen_by(who).one(RECKONING).place or AMBER
    draft.show(who, BELONGINGS, Belonging(owner=who, item=item, shadow=believed), key)
    draft.tell(who, f"You have conjured {item}. It exists only in {believed}.")
    draft.headline = f"{draft.name(who)} has conjured {item}, in {shadow}."


def _arrive(draft: Draft, who: str, timer: Timer) -> None:
    left = draft.truth.one(CLOCKS, who).place
    places = {plain(place.name): key for key, place in draft.truth.all(PLACES).items()}
    key = (places | {plain(AMBER): ""}).get(plain(timer.what))
    if key is None:
        key = draft.new_id("place")
        draft.put(PLACES, Place(name=timer.what), key)
    so_far = draft.truth.need(HANDS, who).journey
    change_hand(draft, who, journey=so_far + timer.minutes if key else 0)
    draft.tell(who, f"You have reached {arrive(draft, who, key, timer.what)}.")
    for thing in belongings_of(draft.truth, who).values():
        if thing.shadow and thing.place == left != key and thing.custody == "carried":
            draft.tell(who, f"What you conjured stays behind: {thing.item.name}.")


def _timers(view: View) -> dict[str, str]:
    timers = view.facts.all(TIMERS).items()
    return {key: f"{listed(map(view.name, t.who))}, {about(t)}" for key, t in timers}


class _OnTimer(Command):
    listed = False

    timer: Annotated[str, Pick(_timers)] = Field(title="Timer")


class TimeIsUp(_OnTimer):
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
        _keep(draft, self.timer, timer.but(rung=True))
        if timer.kind == "travel":
            for who in timer.who:
                draft.tell(who, "Your journey is nearly over. Wait for a GM to call you out.")
        draft.headline = f"It is time to call back {listed(map(draft.name, timer.who))}."


class FinishTimer(_OnTimer):
    label = "Finish now"
    reveals = True

    def decide(self, draft: Draft) -> None:
        finish(draft, self.timer)


class ExtendTimer(_OnTimer):
    label = "Add time"

    minutes: int = Field(default=5, ge=1, le=600, title="Minutes")

    def decide(self, draft: Draft) -> None:
        timer = draft.truth.need(TIMERS, self.timer)
        now = draft.truth.one(GAME_CLOCK).reads(draft.now)
        ends = max(timer.ends or now, now) + self.minutes * MINUTE
        _keep(draft, self.timer, timer.but(ends=ends, rung=False))
        longer = f"{counted(self.minutes, 'minute')} longer"
        if timer.kind != "auto-shift":
            for who in timer.who:
                draft.tell(who, f"You will be {about(timer)} for {longer}.")
        draft.headline = f"{listed(map(draft.name, timer.who))}: {about(timer)} for {longer}."


class CancelTimer(_OnTimer):
    label = "Call it off"

    def decide(self, draft: Draft) -> None:
        timer = draft.truth.need(TIMERS, self.timer)
        if timer.kind == "healing":
            ends = draft.truth.one(GAME_CLOCK).reads(draft.now) + timer.minutes * MINUTE
            _keep(draft, self.timer, timer.but(ends=ends))
            draft.tell(timer.who[0], f"Your {timer.what} wound starts to heal afresh.")
        else:
            draft.confide(TIMERS, None, self.timer, to=timer.who)
            for who in timer.who:
                draft.tell(who, f"You are no longer {about(timer)}.")
        draft.headline = f"Called off: {listed(map(draft.name, timer.who))}, {about(timer)}."


class PauseClocks(Command):
    """Stops every timer, for a meal or a fire drill."""

    label = "Pause every clock"
    listed = False

    def decide(self, draft: Draft) -> None:
        clock = draft.truth.one(GAME_CLOCK)
        draft.headline = "Every clock is paused."
        if clock.paused_at is None:
            draft.publish(GAME_CLOCK, clock.but(paused_at=draft.now))
            draft.tell(EVERYONE, draft.headline)


class ResumeClocks(Command):
    label = "Start the clocks again"
    listed = False

    def decide(self, draft: Draft) -> None:
        clock = draft.truth.one(GAME_CLOCK)
        draft.headline = "The clocks are running again."
        if clock.paused_at is not None:
            draft.publish(GAME_CLOCK, GameClock(lost=clock.lost + draft.now - clock.paused_at))
            draft.tell(EVERYONE, draft.headline)


COMMANDS = (TimeIsUp, FinishTimer, ExtendTimer, CancelTimer, PauseClocks, ResumeClocks)
