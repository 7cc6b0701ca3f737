"""Powers that take time, which a GM sets: Shadow walking, Auto-Shift, conjuring, drawing Trumps."""

from pydantic import Field

from kolvir.base.words import counted, listed, plain
from kolvir.books.rgb.book import BOOK
from kolvir.books.rgb.play import timers
from kolvir.books.rgb.play.concentration import UsingPower, break_focus
from kolvir.books.rgb.play.fights import leave_all_fights
from kolvir.books.rgb.play.presence import why_apart
from kolvir.books.rgb.play.queries import (
    AWAY,
    YOUR_OPPONENT,
    Holder,
    fights_of,
    need_hand,
    timers_of,
    why_busy,
)
from kolvir.books.rgb.play.shelves import (
    HANDS,
    SETTINGS,
    VICTORIES,
    Timer,
    change_hand,
    close_victory,
)
from kolvir.books.rgb.play.wounds import full_tracks, leave_a_hit_point, set_fate, wound
from kolvir.books.rgb.rules.items import EFFECT_HINT, Effect, respelt
from kolvir.books.rgb.rules.powers import Power
from kolvir.books.rgb.rules.wounds import LASTING_FATES, Track
from kolvir.core.acting import cannot_act
from kolvir.core.cast import Other
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.time import AMBER
from kolvir.core.values import Line, Name
from kolvir.core.views import View
from kolvir.features.talk import scenes
from kolvir.features.trumps import contacts

MOST_MINUTES = 24 * 60
SKETCH_SHARE = 3
"""A sketch takes the time of a Trump divided by this."""
BEYOND_SAVING = (*LASTING_FATES, "retired")


def _call_minutes(draft: Draft, advised: int) -> int:
    return max(0, min(draft.call_number("minutes", "Minutes", advised), MOST_MINUTES))


def _leave_scenes(draft: Draft, party: tuple[str, ...]) -> None:
    """Those who were together in one go on talking in a scene of their own."""
    found = scenes.scene_with(draft.truth, party[0])
    going = [one for one in found[1].present if one.who in party] if found else []
    scenes.leave(draft, *party)
    if sum(not one.unseen for one in going) > 1:
        scenes.enter(draft, draft.new_id("scene"), scenes.Scene(title="The travellers"), going)


def _take_out_of_play(draft: Draft, timer: Timer) -> None:
    for who in timer.who:
        need_hand(draft.view, who)
        if timers_of(draft.truth, who, *AWAY):
            raise Impossible(f"{draft.name(who)} is out of play already. Call them back first.")
        leave_all_fights(draft, who)
        break_focus(draft, who)
        for key, contact in contacts.contacts_of(draft.truth, who).items():
            if contact.stage == "open" or contact.caller == who:
                contacts.end(draft, key)
    _leave_scenes(draft, timer.who)
    for key, victory in draft.truth.all(VICTORIES).items():
        if (victory.victor in timer.who) != (victory.loser in timer.who):
            close_victory(draft, key)
            if victory.felled:
                name = draft.name_for(victory.victor, victory.loser, YOUR_OPPONENT)
                draft.tell(victory.victor, f"{name} is no longer at your mercy.")
    timers.start(draft, timer)


def _usual_minutes(draft: Draft, who: str, to: str) -> int:
    came = draft.truth.need(HANDS, who).journey
    if came and plain(to) == plain(AMBER):
        draft.reason(f"The way out took {counted(came, 'minute')}, and so does the way back.")
        return min(came, MOST_MINUTES)
    return draft.truth.one(SETTINGS).shadow_minutes


def _travel(draft: Draft, party: tuple[str, ...], to: str, minutes: int) -> None:
    party = tuple(dict.fromkeys(party))
    _take_out_of_play(draft, Timer(kind="travel", who=party, what=to, minutes=minutes))
    time = counted(minutes, "minute")
    wait = f"Go to the Shadow box: {to} is {time} away. Talk only to your own party."
    for who in party:
        draft.tell(who, wait if minutes else f"You step through to {to}.")
    how = f"Into the Shadow box for {time}," if minutes else "Straight through"
    draft.headline = f"{how} to {to}: {listed(map(draft.name, party))}."


def _comes_along(draft: Draft, who: str) -> bool:
    why = why_apart(draft.view, who, draft.actor)
    if not why and any(fight.accepted for fight in fights_of(draft.truth, who).values()):
        why = f"{draft.name(who)} is in the middle of a fight."
    if why is None:
        return True
    draft.warn(why)
    return draft.call_flag(f"part-{who}", f"{draft.name(who)} comes all the same", False)


class WalkShadow(UsingPower, verb="walk-shadow"):
    """You will be out of play, in the Shadow box, until a GM calls you out."""

    label = "Walk in Shadow"
    reveals = True
    drafted = True
    powers = (Power.PATTERN, Power.LOGRUS)

    to: Name = Field(title="Where to")
    company: tuple[Other, ...] = Field(default=(), title="Who comes with you")

    def summary(self, view: View) -> str:
        company = f", with {listed(map(view.name, self.company))}" if self.company else ""
        return f"Walk in Shadow to {self.to}{company}"

    def decide(self, draft: Draft) -> None:
        advised = _usual_minutes(draft, draft.actor, self.to)
        if self.company:
            draft.cue("Check that the company comes willingly, or is helpless.")
        company = [who for who in self.company if _comes_along(draft, who)]
        _travel(draft, (draft.actor, *company), self.to, _call_minutes(draft, advised))


class SendToShadow(Command, verb="send-to-shadow"):
    """A party travels in Shadow. They sit out of play until you call them out."""

    label = "Send to the Shadow box"
    reveals = True

    to: Name = Field(title="Where to")
    minutes: int | None = Field(
        default=None,
        ge=0,
        le=MOST_MINUTES,
        title="Minutes",
        description="Empty for the usual time. With 0 they arrive at once.",
    )
    party: tuple[Holder, ...] = Field(min_length=1, title="Who travels together")

    def decide(self, draft: Draft) -> None:
        leader = self.party[0]
        minutes = _usual_minutes(draft, leader, self.to) if self.minutes is None else self.minutes
        _travel(draft, self.party, self.to, minutes)
        if self.minutes == 0:
            (key,) = timers_of(draft.truth, leader, "travel")
            timers.finish(draft, key)


class AutoShift(UsingPower, verb="auto-shift"):
    """Your body saves you in its own way. You are out of play until a GM says otherwise."""

    label = "Auto-Shift"
    reveals = True
    drafted = True
    while_helpless = True
    powers = (Power.SHAPE_SHIFTING,)

    def refusal(self, view: View) -> str | None:
        if timers_of(view.facts, view.me, *AWAY):
            return "You are out of play already."
        why = cannot_act(BOOK, view, view.me)
        return f"It is too late: you are {why}." if why in BEYOND_SAVING else None

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        if (why := draft.cannot_act(who)) in BEYOND_SAVING:
            raise Impossible(f"It is too late: {draft.name(who)} is {why}.")
        minutes = _call_minutes(draft, draft.truth.one(SETTINGS).shadow_minutes)
        draft.tell(who, "Your body takes over and carries you off. You are out of play for now.")
        _take_out_of_play(draft, Timer(kind="auto-shift", who=(who,), minutes=minutes))
        hand = draft.truth.need(HANDS, who)
        if hand.fate and draft.call_flag("rally", "It gets them back on their feet", True):
            if full_tracks(draft.truth, who):
                for track in Track:
                    wound(draft, who, track, -1 if hand.wounds.on(track) else 0)
            leave_a_hit_point(draft, who)
            set_fate(draft, who, None)
        draft.cue("Say how the body escapes. The player is not told how long it lasts.")
        draft.headline = f"{draft.name(who)} Auto-Shifts, for {counted(minutes, 'minute')}."


class ShiftShape(UsingPower, verb="shift-shape"):
    """Any form you like, with no bonus from it."""

    label = "Change shape"
    powers = (Power.SHAPE_SHIFTING,)

    shape: Line = Field(default="", title="Into", description="Leave it empty for your own form.")

    def refusal(self, view: View) -> str | None:
        return why_busy(view)

    def decide(self, draft: Draft) -> None:
        change_hand(draft, draft.actor, shape=self.shape)
        form = f"the form of {self.shape}" if self.shape else "your own form"
        draft.tell(draft.actor, f"You take {form}.")
        theirs = form if self.shape else "their own form"
        draft.headline = f"{draft.name(draft.actor)} takes {theirs}."


class Conjure(UsingPower, verb="conjure"):
    """Sit and concentrate until it is made. It will exist only in this Shadow."""

    label = "Conjure something"
    drafted = True
    powers = (Power.CONJURATION,)

    thing: Name = Field(title="Item or creature")
    effect: Effect = Field(default="", title="The bonus you hope for", description=EFFECT_HINT)

    def summary(self, view: View) -> str:
        return f"Conjure {self.thing}" + (f" ({self.effect})" if self.effect else "")

    def decide(self, draft: Draft) -> None:
        minutes = _call_minutes(draft, draft.truth.one(SETTINGS).conjuring_minutes)
        try:
            effect = respelt(draft.call_text("effect", "Its bonus", self.effect))
        except ValueError as fault:
            effect = ""
            draft.warn(f"{fault} As it stands, it will have none.")
        who = (draft.actor,)
        _start_work(
            draft, Timer(kind="conjuring", who=who, what=self.thing, effect=effect, minutes=minutes)
        )


class DrawTrump(UsingPower, verb="draw-trump"):
    label = "Draw a Trump"
    drafted = True
    powers = (Power.TRUMP,)

    subject: Name = Field(title="Of whom, or of where")
    sketch: bool = Field(default=False, title="Only a sketch")

    def summary(self, view: View) -> str:
        return f"Draw a Trump {'sketch ' if self.sketch else ''}of {self.subject}"

    def decide(self, draft: Draft) -> None:
        usual = draft.truth.one(SETTINGS).drawing_minutes
        minutes = _call_minutes(draft, max(1, usual // SKETCH_SHARE) if self.sketch else usual)
        _start_work(
            draft, Timer(kind="drawing", who=(draft.actor,), what=self.subject, minutes=minutes)
        )


def _start_work(draft: Draft, timer: Timer) -> None:
    (who,) = timer.who
    need_hand(draft.view, who)
    break_focus(draft, who)
    timers.start(draft, timer)
    task = f"{timer.activity} for {counted(timer.minutes, 'minute')}"
    draft.tell(who, f"Sit and concentrate: you will be {task}.")
    draft.headline = f"{draft.name(who)} is {task}."
