"""Long work: a search in Shadow, a Trump, a conjuration, a spell."""

from typing import Annotated

from pydantic import Field

from kolvir.base.errors import Unusable
from kolvir.base.words import capitalised, counted
from kolvir.books.nobles.files.gift_terms import read_gift
from kolvir.books.nobles.play import project_progress
from kolvir.books.nobles.play.character import AnyAttribute, Somebody, character
from kolvir.books.nobles.play.deed import AnEffect
from kolvir.books.nobles.play.harm import need_living
from kolvir.books.nobles.play.limits import NO_PATTERN, knows_the_pattern
from kolvir.books.nobles.play.project_progress import pace_of, time_to_finish
from kolvir.books.nobles.play.shelves import KNOWN_PROJECTS, PROJECTS, RECOVERY, Project
from kolvir.books.nobles.play.stamps import GmStamped
from kolvir.books.nobles.rules.aims import SCRYING
from kolvir.books.nobles.rules.attributes import (
    FATAL_SPEND,
    FORTUNE,
    PATTERN,
    SAFE_SPENDS,
    TRUMP,
    Spend,
)
from kolvir.books.nobles.rules.effect_search import EFFECTS, mentions
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.stamps import stamp
from kolvir.core.time import DAY, pass_time, span
from kolvir.core.values import Line, Name, Pick
from kolvir.core.views import View
from kolvir.reading.node import Node


def outlook(truth: Facts, project: Project) -> str:
    """For the GM: how the rest of it will go."""
    pace = pace_of(truth, project)
    stints = pace.stints(project.cost - project.invested)
    if not stints:
        total = pace.level + pace.spend
        return f"Level {total} leaves nothing to invest over a Difficulty of {pace.difficulty}."
    if project.paid is not None:
        return f"{span(time_to_finish(truth, project))} to go, and paid for."
    work = counted(len(stints), "stretch of work", "stretches of work")
    each = f"{work} at {counted(project.spend, 'Feat Point')}"
    return f"{span(time_to_finish(truth, project))} to go, in {each}."


def _rests(truth: Facts, project: Project) -> list[str]:
    """The text counts a rest after every stint, the last one too."""
    pace, cost = pace_of(truth, project), project.cost
    if len(pace.stints(cost)) < 2 or not project.spend:
        return []
    rested, brisk = (span(pace.with_rests(cost, points)) for points in (project.spend, 1))
    shorter = f", or {brisk} with one point regained each time" if project.spend > 1 else ""
    return [f"With a rest after each, that is {rested} with every point regained{shorter}."]


class StartProject(Command, verb="start-project"):
    """It moves on whenever you let its owner's time pass as “Working on a project”."""

    label = "Start a project"

    who: Somebody = Field(title="Whose")
    name: Name = Field(title="What is sought or made")
    attribute: AnyAttribute = Field(default=PATTERN, title="With")
    cost: int = Field(
        default=1,
        ge=0,
        le=999,
        title="Its price as a Gift",
        description="1 is a simple spell, and 4 an army.",
    )
    spend: Spend | None = Field(
        default=None,
        title="Feat Points for each stretch of work",
        description="Empty for the least that will do.",
    )
    effect: AnEffect = Field(
        default="", title="Effect", description="Empty for a search or a creation."
    )
    resistance: int = Field(
        default=0,
        ge=0,
        le=99,
        title="Resistance to the work",
        description="5 for the Logrus in Order, or the Pattern in Chaos.",
    )
    power_source: bool = Field(
        default=False,
        title="They carry a Power Source",
        description="One in the place where they work counts by itself.",
    )
    terms: Line = Field(
        default="",
        title="Its terms as a Gift",
        description="Such as “Aspect 4, voluntary, targeted, trick”. They set its price.",
    )
    imposed: int = Field(
        default=0,
        ge=0,
        le=99,
        title="Its own Resistance",
        description="Against anyone who tries to disrupt it.",
    )

    def gift(self) -> Gift | None:
        try:
            return read_gift(self.name, Node(self.terms)) if self.terms else None
        except Unusable as error:
            raise Impossible(str(error)) from None

    def planned(self, truth: Facts) -> Project:
        me, gift = character(truth, self.who), self.gift()
        effect = EFFECTS.get(self.effect) or project_progress.usual_effect(me, self.attribute)
        cost = gift.cost if gift else self.cost
        difficulty = effect.row.level + self.resistance + self.imposed
        short = difficulty + min(cost, 1) - me.level(self.attribute)
        least = next((spend for spend in SAFE_SPENDS if spend >= short), SAFE_SPENDS[-1])
        return Project(
            name=self.name,
            owner=self.who,
            attribute=self.attribute,
            difficulty=difficulty,
            cost=cost,
            spend=least if self.spend is None else self.spend,
            base=effect.row.minutes,
            power_source=self.power_source,
            effect=effect.label,
            gift=gift,
            resistance=self.imposed,
        )

    def refusal(self, view: View) -> str | None:
        if self.attribute == FORTUNE:
            return "Fortune only protects. Choose Aspect, a Pillar or a Way."
        project, me = self.planned(view.facts), character(view.facts, self.who)
        if self.attribute == TRUMP and mentions(self.name, SCRYING) and not knows_the_pattern(me):
            return f"{capitalised(NO_PATTERN)}, and {me.name} has none."
        if project.spend > me.pools().get(self.attribute, 0):
            return (
                f"{view.name(self.who)}’s pool is too small for {project.spend} a stretch of work."
            )
        stuck = pace_of(view.facts, project).stint(project.cost) is None
        return outlook(view.facts, project) if stuck else None

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        project = self.planned(draft.truth)
        under_way = project_progress.under_way(draft.truth, self.who).values()
        if any(other.name == self.name for other in under_way):
            draft.warn(f"{draft.name(self.who)} is at work on “{self.name}” already.")
        if project.spend == FATAL_SPEND:
            raise Impossible("Each spend of 8 is a Fatal Wound. Rule on that as a single action.")
        project_progress.begin(draft, project)
        draft.headline = f"{draft.name(self.who)} starts on “{self.name}”."
        draft.reason(outlook(draft.truth, project), *_rests(draft.truth, project))


def project_names(view: View) -> dict[str, str]:
    return {k: f"{view.name(p.owner)}: {p.name}" for k, p in view.facts.all(PROJECTS).items()}


AProject = Annotated[str, Pick(project_names)]


class WorkOnProject(GmStamped, verb="work-on-project"):
    """Its owner's time passes until it is finished, or for as long as you say in the draft."""

    label = "Work on it"
    drafted = True
    reveals = True
    listed = False

    project: AProject = Field(title="Project")

    def stamp_in(self, view: View) -> str:
        return stamp(view.facts.get(PROJECTS, self.project))

    def summary(self, view: View) -> str:
        return project_names(view).get(self.project, self.label)

    def decide(self, draft: Draft) -> None:
        project = draft.truth.need(PROJECTS, self.project)
        who, minutes = project.owner, time_to_finish(draft.truth, project)
        need_living(draft, who)
        self.need_unchanged(draft.view)
        if project.done:
            raise Impossible(f"“{project.name}” is finished.")
        if not minutes:
            raise Impossible(outlook(draft.truth, project))
        days = draft.call_number("days", "Days given to it, or 0 to finish it", 0)
        minutes = min(days * DAY, minutes) if days > 0 else minutes
        draft.put(RECOVERY, draft.truth.one(RECOVERY, who).but(project=self.project), who)
        pass_time(draft, {who: minutes}, {who: project_progress.IN_HAND})
        draft.headline = f"{draft.name(who)} gives {span(minutes)} to “{project.name}”."


class CloseProject(Command, verb="close-project"):
    label = "Put a project away"
    listed = False

    project: AProject = Field(title="Project")

    def decide(self, draft: Draft) -> None:
        project = draft.truth.need(PROJECTS, self.project)
        draft.put(PROJECTS, None, self.project)
        if draft.seen_by(project.owner).get(KNOWN_PROJECTS, self.project):
            draft.show(project.owner, KNOWN_PROJECTS, None, self.project)
            draft.tell(project.owner, f"You put “{project.name}” behind you.")
        draft.headline = f"{draft.name(project.owner)}’s “{project.name}” is put away."
