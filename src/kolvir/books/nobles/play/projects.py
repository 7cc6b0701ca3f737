"""Long work: a search in Shadow, a Trump, a conjuration, a spell."""

from typing import Annotated

from pydantic import Field

from kolvir.books.nobles.attributes import FATAL_SPEND, FORTUNE, PATTERN, SAFE_SPENDS, Spend
from kolvir.books.nobles.effects import EFFECTS, scale_of
from kolvir.books.nobles.labour import Labour, recovery_time
from kolvir.books.nobles.play import points
from kolvir.books.nobles.play.character import (
    AnyAttribute,
    Somebody,
    character,
    ground_of,
    whereabouts,
)
from kolvir.books.nobles.play.dangers import brave_the_flaw
from kolvir.books.nobles.play.deed import AnEffect
from kolvir.books.nobles.play.shelves import PROJECTS, UNDERTAKINGS, Project, Undertaking
from kolvir.books.nobles.pools import is_way
from kolvir.books.nobles.scales import SCALES
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.time import span
from kolvir.core.values import Name, Pick
from kolvir.core.views import View
from kolvir.reading.words import counted

USUAL_DIFFICULTY = {"Aspect": 1, PATTERN: 3, "Logrus": 6}
"""Of a search. In a Way, the usual project is a true working."""
TRUE_WORKING = 4


def labour_of(truth: Facts, project: Project) -> Labour:
    me = character(truth, project.owner)
    way = is_way(me.sheet, project.attribute)
    recovery = recovery_time(project.attribute, way=way, power_source=project.power_source)
    level = me.level(project.attribute)
    return Labour(level, project.spend, project.difficulty, recovery, project.base)


def time_to_finish(truth: Facts, project: Project) -> int:
    """In minutes, or 0 if it cannot be done."""
    in_pool = character(truth, project.owner).left(truth, project.attribute)
    wanted = project.cost - project.invested
    return labour_of(truth, project).to_finish(wanted, in_pool, project.worked)


def outlook(truth: Facts, project: Project) -> str:
    """For the GM: how the rest of it will go."""
    labour = labour_of(truth, project)
    stints = labour.stints(project.cost - project.invested)
    if not stints:
        total = labour.level + labour.spend
        return f"Level {total} leaves nothing to invest over a Difficulty of {labour.difficulty}."
    each = f"{counted(len(stints), 'stint')} at {counted(project.spend, 'Feat Point')}"
    return f"{span(time_to_finish(truth, project))} to go, in {each}."


def _rests(truth: Facts, project: Project) -> list[str]:
    """The text counts a rest after every stint, the last one too."""
    labour, cost = labour_of(truth, project), project.cost
    if len(labour.stints(cost)) < 2 or not project.spend:
        return []
    rested, brisk = (span(labour.with_rests(cost, points)) for points in (project.spend, 1))
    shorter = f", or {brisk} with one point regained each time" if project.spend > 1 else ""
    return [f"With a rest after each, that is {rested} with every point regained{shorter}."]


class StartProject(Command):
    """It moves on whenever you let its owner's time pass as “Working on a project”."""

    label = "Start a project"

    who: Somebody = Field(title="Whose")
    name: Name = Field(title="What is sought or made")
    attribute: AnyAttribute = Field(default=PATTERN, title="With")
    cost: int = Field(default=1, ge=0, le=999, title="Its price as a Gift")
    spend: Spend | None = Field(
        default=None, title="Feat Points a stint", description="Empty for the least that will do."
    )
    effect: AnEffect = Field(
        default="", title="Effect", description="Empty for a search or a creation."
    )
    resistance: int = Field(
        default=0,
        ge=0,
        le=99,
        title="Resistance",
        description="5 for the Logrus in Order, or the Pattern in Chaos.",
    )
    power_source: bool = Field(default=False, title="A wizard with a Power Source at hand")

    def planned(self, truth: Facts) -> Project:
        me = character(truth, self.who)
        scale = scale_of(me.sheet, self.attribute)
        usual = USUAL_DIFFICULTY.get(scale, TRUE_WORKING)
        effect = EFFECTS.get(self.effect)
        row = effect.row if effect else next(row for row in SCALES[scale] if row.level == usual)
        difficulty = row.level + self.resistance
        short = difficulty + min(self.cost, 1) - me.level(self.attribute)
        least = next((spend for spend in SAFE_SPENDS if spend >= short), SAFE_SPENDS[-1])
        ground = ground_of(truth, whereabouts(truth, self.who))
        owned = any(gift.form == "power source" for gift in me.gifts)
        return Project(
            name=self.name,
            owner=self.who,
            attribute=self.attribute,
            difficulty=difficulty,
            cost=self.cost,
            spend=least if self.spend is None else self.spend,
            base=row.minutes,
            power_source=self.power_source or ground.power_source or owned,
        )

    def refusal(self, view: View) -> str | None:
        if self.attribute == FORTUNE:
            return "Fortune only protects. Choose Aspect, a Pillar or a Way."
        project = self.planned(view.facts)
        if project.spend > character(view.facts, self.who).pools().get(self.attribute, 0):
            return f"{view.name(self.who)}’s pool is too small for {project.spend} a stint."
        stuck = labour_of(view.facts, project).stint(project.cost) is None
        return outlook(view.facts, project) if stuck else None

    def decide(self, draft: Draft) -> None:
        project = self.planned(draft.truth)
        if project.spend == FATAL_SPEND:
            raise Impossible("Each spend of 8 is a Fatal Wound. Rule on that as a single action.")
        _record(draft, draft.new_id("project"), project)
        draft.headline = f"{draft.name(self.who)} starts on “{self.name}”."
        draft.reason(outlook(draft.truth, project), *_rests(draft.truth, project))


def _projects(view: View) -> dict[str, str]:
    return {k: f"{view.name(p.owner)}: {p.name}" for k, p in view.facts.all(PROJECTS).items()}


class CloseProject(Command):
    label = "Put a project away"
    listed = False

    project: Annotated[str, Pick(_projects)] = Field(title="Project")

    def decide(self, draft: Draft) -> None:
        project = draft.truth.need(PROJECTS, self.project)
        draft.put(PROJECTS, None, self.project)
        draft.show(project.owner, UNDERTAKINGS, None, self.project)
        draft.tell(project.owner, f"You put “{project.name}” behind you.")
        draft.headline = f"{draft.name(project.owner)}’s “{project.name}” is put away."


def work(draft: Draft, who: str, minutes: int) -> dict[str, int]:
    """Spends time on one project, and gives the minutes for which its Attribute was busy."""
    mine = {k: p for k, p in draft.truth.all(PROJECTS).items() if p.owner == who and not p.done}
    if not mine:
        draft.cue(f"{draft.name(who)} has no project to work on.")
        return {}
    key = max(mine, key=lambda each: mine[each].minutes)
    if len(mine) > 1:
        names = {each: project.name for each, project in mine.items()}
        key = draft.call(f"project/{who}", f"{draft.name(who)} works on", key, names)
    project = _advance(draft, mine[key], minutes)
    _record(draft, key, project)
    whose = f"{draft.name(who)}’s “{project.name}”"
    if project.done:
        draft.cue(f"{whose} is finished, after {span(project.minutes)} in all.")
    else:
        draft.reason(f"{whose} has {project.invested} of {counted(project.cost, 'point')}.")
    return {project.attribute: project.minutes - mine[key].minutes}


def _advance(draft: Draft, project: Project, minutes: int) -> Project:
    """Stint after stint, with a rest before each one that the pool cannot yet pay for."""
    who, attribute = project.owner, project.attribute
    labour, me = labour_of(draft.truth, project), character(draft.truth, who)
    rested = begun = 0
    while minutes and not project.done:
        stint = labour.stint(project.cost - project.invested)
        if stint is None or project.spend > me.pools().get(attribute, 0):
            draft.cue(f"“{project.name}” is beyond {me.name} as things stand.")
            break
        # A negative `worked` is the rest still to be taken before the stint can start.
        worked = project.worked
        if worked is None:
            short = max(project.spend - me.left(draft.truth, attribute), 0)
            worked = -short * labour.recovery
        goal = 0 if worked < 0 else stint.minutes
        if worked == 0:
            missing = project.spend - me.left(draft.truth, attribute)
            points.restore(draft, who, attribute, max(missing, 0))
            points.pay(draft, who, attribute, project.spend)
            begun += 1
        step = min(minutes, max(goal - worked, 0))
        rested += step if worked < 0 else 0
        minutes -= step
        project = project.but(worked=worked + step, minutes=project.minutes + step)
        if worked >= 0 and worked + step >= goal:
            invested = project.invested + stint.points
            project = project.but(invested=invested, worked=None, done=invested >= project.cost)
    if begun:
        brave_the_flaw(draft, me, attribute, begun)
    if rested:
        exposed = "" if is_way(me.sheet, attribute) else " Beside a Pillar there is no Fortune."
        draft.cue(f"{me.name} spends {span(rested)} of it recovering Feat Points.{exposed}")
    return project


def _record(draft: Draft, key: str, project: Project) -> None:
    draft.put(PROJECTS, project, key)
    progress = "begun"
    if project.done:
        progress = "finished"
    elif project.invested:
        progress = "well advanced" if 2 * project.invested > project.cost else "under way"
    known = Undertaking(name=project.name, progress=progress)
    if known != draft.seen_by(project.owner).get(UNDERTAKINGS, key):
        draft.show(project.owner, UNDERTAKINGS, known, key)
        draft.tell(project.owner, f"Your work on “{project.name}” is {progress}.")
