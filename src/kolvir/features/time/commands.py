"""Time in Shadow: places and their speeds, time that passes, and meetings across clocks."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import listed, plain
from kolvir.core.book_command import BookCommand
from kolvir.core.cast import Who
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.pages import PAGES, key_for, save_page, true_page
from kolvir.core.rulebook import AnyBook
from kolvir.core.time import (
    AMBER,
    CLOCKS,
    DAY,
    PLACES,
    UNITS,
    WHEREABOUTS,
    YEAR,
    Place,
    Where,
    arrive,
    pass_time,
    place_of,
    span,
)
from kolvir.core.values import Line, Name, Pick
from kolvir.core.views import View
from kolvir.features.talk.partings import ask_who_leaves

MOST_YEARS = 999
"""The longest stretch that a rulebook is asked to play out."""

_SKIPPED = "skipped"
_SPEED = Field(
    1,
    title="Speed",
    description="Days here for each day in Amber: 2.5 is fast, 0.1 is slow.",
    ge=0.001,
    le=10_000,
)


def places_in(view: View) -> dict[str, Place]:
    """The places that a view holds, by id, A to Z."""
    return dict(sorted(view.facts.all(PLACES).items(), key=lambda pair: plain(pair[1].name)))


def _destinations(view: View) -> Mapping[str, str]:
    return {AMBER: AMBER, **{key: place.name for key, place in places_in(view).items()}}


Destination = Annotated[str, Pick(_destinations)]


def pace(place: Place) -> str:
    if place.speed == 1:
        return "keeps Amber’s time"
    if place.speed > 1:
        return f"has {place.speed:g} days for each day in Amber"
    return f"has one day for every {round(1 / place.speed, 2):g} in Amber"


def to_spend(truth: Facts, meeting: Collection[str]) -> dict[str, int]:
    """The minutes of their own that each must live, where they are, to reach the one ahead."""
    reached = {who: truth.one(CLOCKS, who).amber for who in meeting}
    latest = max(reached.values(), default=0)
    return {who: round((latest - at) * place_of(truth, who).speed) for who, at in reached.items()}


def _move(draft: Draft, who: str, destination: str, taken_for: str = "") -> None:
    key = "" if destination == AMBER else destination
    if key:
        draft.truth.need(PLACES, key)
    draft.tell(who, f"You are in {arrive(draft, who, key, taken_for)}.")


def _gather(draft: Draft, who: str, destination: str) -> None:
    """Moves them if need be. One who is there already may take it for somewhere else."""
    if destination and destination != (draft.truth.one(CLOCKS, who).place or AMBER):
        _move(draft, who, destination)


def _save_place(draft: Draft, key: str, place: Place) -> None:
    taken = {plain(name) for other, name in _destinations(draft.view).items() if other != key}
    if plain(place.name) in taken:
        raise Impossible(f"There is a place called {place.name} already.")
    draft.put(PLACES, place, key)
    if draft.truth.get(PAGES, key):
        save_page(draft, key, true_page(draft, key))
    draft.headline = f"{place.name} {pace(place)}."


class AddPlace(Command, verb="add-place"):
    """A Shadow, and how fast its time runs. No player is shown its speed."""

    label = "Add a place"
    listed = False

    name: Name = Field(title="Name")
    speed: float = _SPEED

    def decide(self, draft: Draft) -> None:
        key = key_for(draft, self.name, "place")
        _save_place(draft, key, Place(name=self.name, speed=self.speed))


class EditPlace(Command, verb="edit-place"):
    """A new speed holds from now on. Time that was spent there stays as it was."""

    label = "Save the place"
    listed = False

    place: Where = Field(title="Place")
    name: Name = Field(title="Name", description="Those who have its page see a new one.")
    speed: float = _SPEED

    def decide(self, draft: Draft) -> None:
        was = draft.truth.need(PLACES, self.place).name
        _save_place(draft, self.place, Place(name=self.name, speed=self.speed))
        if was != self.name:
            draft.headline = f"{was} is now called {self.name}. {draft.headline}"


class MoveCharacters(Command, verb="move-characters"):
    """Puts them in another place at once. If the journey is long, let time pass as well."""

    label = "Move characters"
    reveals = True
    listed = False

    who: tuple[Who, ...] = Field(title="Who moves", min_length=1)
    where: Destination = Field(title="To")
    taken_for: Line = Field(
        "", title="They think it is", description="Leave it empty to tell them its true name."
    )

    def decide(self, draft: Draft) -> None:
        movers, before = dict.fromkeys(self.who), draft.truth
        for who in movers:
            _move(draft, who, self.where, self.taken_for)
        ask_who_leaves(draft, before)
        place = place_of(draft.truth, self.who[0]).name
        taken = f", thinking it is {self.taken_for}" if self.taken_for else ""
        draft.headline = f"Now in {place}{taken}: {listed(map(draft.name, movers))}."


class _TakesTime(Command):
    drafted = True
    reveals = True

    who: tuple[Who, ...] = Field(title="For whom", min_length=1)
    amount: int = Field(1, title="How long", ge=1, le=MOST_YEARS)
    unit: Literal["minutes", "hours", "days", "weeks", "months", "years"] = Field(
        "days", title="Counted in"
    )

    @property
    def minutes(self) -> int:
        return self.amount * UNITS[self.unit.removesuffix("s")]

    def summary(self, view: View) -> str:
        return f"{self.label} for {listed(map(view.name, self.who))}: {span(self.minutes)}"


class LetTimePass(_TakesTime, BookCommand, verb="let-time-pass"):
    """Time by their own clocks. Recovery, healing and projects follow from it."""

    label = "Let time pass"

    where: Destination = Field("", title="Where", description="Leave it empty to move nobody.")
    pastime: str = ""
    """Empty is the rulebook's usual one."""
    told: bool = Field(True, title="They know how long it was")

    def decide(self, draft: Draft) -> None:
        spent = dict.fromkeys(self.who, self.minutes)
        before = draft.truth
        for who in spent:
            _gather(draft, who, self.where)
        ask_who_leaves(draft, before)
        pastime = self.pastime or next(iter(draft.book.pastimes))
        pass_time(draft, spent, dict.fromkeys(spent, pastime), self.told)
        if any(to_spend(draft.truth, spent).values()):
            draft.cue("They end at different moments. Have them meet, and those behind catch up.")
        draft.headline = f"Time passes for {listed(map(draft.name, spent))}: {span(self.minutes)}."


class SetClockBack(_TakesTime, verb="set-clock-back"):
    """Takes off time that should not have passed. Healing and the like stay as they are."""

    label = "Set the clock back"
    listed = False

    spent_in: Destination = Field(
        "", title="It was spent in", description="Leave it empty for where they are now."
    )
    lived: bool = Field(
        True, title="They lived through it", description="Untick it for time skipped at a meeting."
    )
    told: bool = Field(True, title="Tell them that less time has passed")

    def decide(self, draft: Draft) -> None:
        for who in dict.fromkeys(self.who):
            self._set_back(draft, who)
        names = listed(map(draft.name, dict.fromkeys(self.who)))
        draft.headline = f"The clock goes back for {names}: {span(self.minutes, len(UNITS))}."

    def _set_back(self, draft: Draft, who: str) -> None:
        clock, place = draft.truth.one(CLOCKS, who), place_of(draft.truth, who)
        if self.spent_in:
            place = draft.truth.get(PLACES, self.spent_in) or Place(name=AMBER)
        lived = clock.lived - self.minutes * self.lived
        amber = clock.amber - self.minutes / place.speed
        # A meeting rounds to whole minutes, which may be many of Amber's in a slow Shadow.
        if lived < 0 or amber < -1 / place.speed:
            raise Impossible(
                f"{span(self.minutes).capitalize()} in {place.name} is more than has passed for "
                f"{draft.name(who)}: {span(clock.lived)}, or {span(round(clock.amber))} in Amber."
            )
        draft.put(CLOCKS, clock.but(lived=lived, amber=max(amber, 0)), who)
        day = round(max(amber, 0)) // DAY + 1
        draft.reason(f"Time passed for {draft.name(who)}: {span(lived)}, to Amber’s day {day}.")
        reckoning = draft.seen_by(who).one(WHEREABOUTS)
        if self.told and self.lived and (less := min(self.minutes, reckoning.lived)):
            draft.show(who, WHEREABOUTS, reckoning.but(lived=reckoning.lived - less))
            draft.tell(
                who, f"Less time has passed than you were told, by {span(less, len(UNITS))}."
            )


class HaveThemMeet(Command, verb="have-them-meet"):
    """Brings them to the same moment. Whoever is behind first catches up where they are."""

    label = "Have them meet"
    drafted = True
    reveals = True

    who: tuple[Who, ...] = Field(title="Who meets", min_length=2)
    where: Destination = Field(
        "", title="Meeting in", description="Leave it empty for a Trump call, where nobody moves."
    )
    told: bool = Field(True, title="They know how long they waited")

    def summary(self, view: View) -> str:
        return f"Have {listed(map(view.name, self.who))} meet"

    def decide(self, draft: Draft) -> None:
        gaps = to_spend(draft.truth, self.who)
        latest = max(draft.truth.one(CLOCKS, who).amber for who in gaps)
        behind = {who: minutes for who, minutes in gaps.items() if minutes}
        pastimes = {who: _pastime(draft, who, minutes) for who, minutes in behind.items()}
        spent = {who: minutes for who, minutes in behind.items() if pastimes[who] != _SKIPPED}
        pass_time(draft, spent, pastimes, self.told)
        before = draft.truth
        for who in gaps:
            # Set outright, since whole minutes of a Shadow seldom make whole minutes of Amber.
            draft.put(CLOCKS, draft.truth.one(CLOCKS, who).but(amber=latest), who)
            _gather(draft, who, self.where)
            draft.tell(who, "")
        ask_who_leaves(draft, before)
        owed = [f"{draft.name(who)} spends {span(minutes)}" for who, minutes in spent.items()]
        first = f"First {listed(owed)}." if owed else "Nobody needs to catch up."
        draft.headline = f"{listed(map(draft.name, gaps))} meet. {first}"


def _pastime(draft: Draft, who: str, minutes: int) -> str:
    playable = draft.book.pastimes if minutes <= MOST_YEARS * YEAR else {}
    ways = {**playable, _SKIPPED: "Skip it: only set their clock"}
    label = f"How {draft.name(who)} spends {span(minutes)}"
    return draft.call(f"pastime-{who}", label, next(iter(ways)), ways)


def commands(book: AnyBook) -> list[type[Command]]:
    pastime = Annotated[str, Pick(lambda view: book.pastimes)]
    usual = Field(next(iter(book.pastimes)), title="How they spend it")
    return [
        LetTimePass.bound(book, pastime=(pastime, usual)),
        SetClockBack,
        HaveThemMeet,
        MoveCharacters,
        AddPlace,
        EditPlace,
    ]
