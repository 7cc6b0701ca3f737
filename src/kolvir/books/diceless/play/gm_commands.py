"""The GM's commands for a duel: starting it, changing it, running its clock and ending it."""

import hashlib
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.diceless.play import defeat
from kolvir.books.diceless.play.condition import clock_of
from kolvir.books.diceless.play.condition_changes import change_condition
from kolvir.books.diceless.play.disclosures import (
    duel_title,
    end_duel,
    save_duel,
    tell,
    tell_all,
    tell_allies,
)
from kolvir.books.diceless.play.duel_start import admit_fighters, change_arena, start_duel
from kolvir.books.diceless.play.factors import contest_of, lead_now, moves_now
from kolvir.books.diceless.play.shelves import DUELS, FIGHT_OVER, Contact, Duel, Side, kind_of
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.contest import fall_reasons, flips, worn_out
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.sheet import Level
from kolvir.core.cast import Who
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.stamps import Stamped
from kolvir.core.values import Line, Name, Pick, Unasked, Value
from kolvir.core.views import EVERYONE, View


def _duels(view: View) -> Mapping[str, str]:
    return {key: duel_title(view, duel) for key, duel in view.facts.all(DUELS).items()}


class Backing(Value):
    """All that helps or hampers one leader, as a form asks for it."""

    factors: tuple[Name, ...] = Field(
        default=(),
        title="Factors",
        description="What helps this side: a better blade, an ambush, the ground.",
    )
    allies: tuple[Who, ...] = Field(default=(), title="Allies who fight too")
    troops: int = Field(default=0, ge=0, le=1_000_000_000, title="Unnamed followers or troops")
    troop_level: Level | None = Field(
        default=None,
        title="The followers’ level",
        description="Leave it empty for Amber, or their leader’s level if that is lower.",
    )
    unrested: bool = Field(default=False, title="Unrested, so starts Tired")

    @classmethod
    def of(cls, side: Side) -> "Backing":
        return cls(**side.model_dump(include={"factors", "allies", "troops", "troop_level"}))

    def applied(self, draft: Draft, side: Side) -> Side:
        if self.unrested and (clock := clock_of(draft.view, side.who)).level is Exertion.FRESH:
            change_condition(draft, side.who, exerted=clock.start_of(Exertion.TIRED))
        allies = tuple(dict.fromkeys(self.allies))
        return side.but(
            factors=self.factors, allies=allies, troops=self.troops, troop_level=self.troop_level
        )


def terms_of(duel: Duel) -> dict[str, object]:
    """Those of a duel's present terms that are stamped, as the fields of `ChangeDuel`."""
    terms = duel.model_dump(include={"arena", "public", "contact", "deadlier", "armies"})
    return terms | {
        "first_side": Backing.of(duel.sides[0]),
        "second_side": Backing.of(duel.sides[1]),
    }


def terms_stamp(duel: Duel) -> str:
    """A digest of the terms. Waiting drafts hold it, so it cannot change to `core.stamps.stamp`."""
    written = repr([terms_of(duel), [side.who for side in duel.sides]])
    return hashlib.sha256(written.encode()).hexdigest()[:12]


class _Terms(Command):
    reveals = True

    arena: Arena = Field(default=Arena.WARFARE, title="Fought with")
    public: bool = Field(default=True, title="Everyone sees it")
    witnessed: bool = Field(default=False, title="Those in their scene see it")
    contact: Contact = Field(default=Contact.TRUMP, title="Kind of psychic contact, if any")
    deadlier: int = Field(
        default=0,
        ge=0,
        le=4,
        title="Extra danger",
        description="Poison, a pit, a fire: both fall this many levels of tiredness sooner.",
    )
    armies: bool = Field(default=False, title="They command armies")
    first_side: Backing = Field(default=Backing(), title="For the first fighter")
    second_side: Backing = Field(default=Backing(), title="For the second fighter")

    def applied(self, draft: Draft, duel: Duel) -> Duel:
        first, second = duel.sides
        sides = self.first_side.applied(draft, first), self.second_side.applied(draft, second)
        kept = self.model_dump(include={"public", "witnessed", "contact", "deadlier", "armies"})
        return duel.but(sides=sides, **kept)


class _Fighters(Command):
    """A class of its own, so that the form asks for the fighters before the terms."""

    first: Who = Field(title="Who attacks")
    second: Who = Field(title="Whom")


class _InDuel(Command):
    reveals = True
    listed = False

    duel: Annotated[str, Pick(_duels)] = Field(title="Duel")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.facts.all(DUELS))


class _OnTerms(Stamped, _InDuel):
    moved_on = "The fight has changed since. Look at it again."

    def stamp_in(self, view: View) -> str:
        return terms_stamp(view.facts.need(DUELS, self.duel))


class StartDuel(_Terms, _Fighters, verb="start-duel"):
    """Two fighters, two groups or two armies. Each side then declares a move."""

    label = "Start a duel"

    def decide(self, draft: Draft) -> None:
        sides = Side(who=self.first), Side(who=self.second)
        duel = Duel(sides=sides, arena=self.arena, turn=draft.new_id("turn"))
        start_duel(draft, self.applied(draft, duel))


class ChangeDuel(_Terms, _OnTerms, verb="change-duel"):
    label = "Change the fight"

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        was = draft.truth.need(DUELS, self.duel)
        duel = self.applied(draft, was)
        admit_fighters(draft, duel, self.duel)
        if duel.public != was.public:
            now = "in plain sight" if duel.public else "out of sight"
            words = f"{{me}} and {{foe}} are {now}, in {kind_of(duel)}."
            tell(draft, EVERYONE, words, me=duel.sides[0].who, foe=duel.sides[1].who)
        if duel.armies != was.armies:
            words = "It is a battle of armies now." if duel.armies else "It is hand to hand now."
            tell_all(draft, duel, words)
        if self.arena is not duel.arena:
            duel = change_arena(draft, duel, self.arena)
        if duel.members != was.members:
            tell_allies(draft, duel, was.members)
        save_duel(draft, self.duel, duel)
        draft.headline = f"{duel_title(draft.view, duel)}: the fight is changed."


class AddFactor(_OnTerms, verb="add-factor"):
    """Something that helps one side, until you remove it. Nobody is told."""

    label = "Add a factor"
    reveals = False

    words: Name = Field(title="Factor")
    side: int = Field(ge=0, le=1, title="For")

    def decide(self, draft: Draft) -> None:
        duel = draft.truth.need(DUELS, self.duel)
        side = duel.sides[self.side]
        if self.words in side.factors and self.is_stale(draft.view):
            raise Impossible(f"That has just been added for {draft.name(side.who)}.")
        helped = side.but(factors=(*side.factors, self.words))
        save_duel(draft, self.duel, duel.with_side(self.side, helped))
        draft.headline = f"A factor for {draft.name(side.who)}: {self.words}"


class RunClock(_InDuel, verb="run-clock"):
    """Both keep to their last moves, and skill and Endurance decide who lasts."""

    label = "Fight it out"
    drafted = True

    until: Literal["someone tires further", "someone falls"] = Field(
        default="someone falls", title="Until"
    )
    turn: Annotated[Line, Unasked()] = ""
    """The exchange that its sender saw. Left empty, it is not checked."""

    def summary(self, view: View) -> str:
        duel = view.facts.get(DUELS, self.duel)
        if duel and defeat.leaderless(view, duel):
            return "The fallen leave the fight."
        return f"They fight on until {self.until}."

    def decide(self, draft: Draft) -> None:
        duel = draft.truth.need(DUELS, self.duel)
        if self.turn not in ("", duel.turn):
            raise Impossible("The fight has moved on since.")
        if defeat.leaderless(draft.view, duel):
            defeat.clear_the_fallen(draft, self.duel, duel)
            return
        moves = moves_now(duel)
        contest = contest_of(draft.view, duel, moves)
        draft.reason(lead_now(draft.view, duel), *fall_reasons(contest))
        draft.otherwise(*flips(contest))
        advised = contest.race.minutes
        if self.until == "someone tires further":
            advised = min(advised, defeat.to_next_level(contest))
        tell_all(draft, duel, "Both keep on as they are.")
        duel, minutes = defeat.pass_minutes(draft, duel, advised)
        contest = contest_of(draft.view, duel, moves)
        fallen = dict.fromkeys(worn_out(contest), defeat.fate_of_worn_out(contest, moves))
        sides = tuple(
            side.undeclared(move.name) for side, move in zip(duel.sides, moves, strict=True)
        )
        news = defeat.settle(draft, self.duel, duel.but(sides=sides), fallen, defeat.Aftermath())
        lasts = f"It goes on for {counted(minutes, 'minute')}." if minutes else "No time passes."
        draft.headline = " ".join([lasts, *news])


class EndDuel(_InDuel, verb="end-duel"):
    label = "End the fight"

    def decide(self, draft: Draft) -> None:
        duel = draft.truth.need(DUELS, self.duel)
        end_duel(draft, self.duel, duel, FIGHT_OVER)
        draft.headline = f"{duel_title(draft.view, duel)} is over."
