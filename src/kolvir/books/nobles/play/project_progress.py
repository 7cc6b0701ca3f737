"""How a project goes: stint by stint, at the rate of the place where each is worked."""

from collections.abc import Iterable
from dataclasses import replace

from kolvir.base.words import counted
from kolvir.books.nobles.play import creations, feat_points
from kolvir.books.nobles.play.character import Character, character, is_dead, power_source
from kolvir.books.nobles.play.dangers import face_flaw, flaw_level
from kolvir.books.nobles.play.shelves import (
    KNOWN_PROJECTS,
    PROJECTS,
    RECOVERY,
    KnownProject,
    Project,
)
from kolvir.books.nobles.rules.attributes import ASPECT, LOGRUS, PATTERN
from kolvir.books.nobles.rules.durations import ProjectPace, recovery_time
from kolvir.books.nobles.rules.effect_search import EFFECTS, Effect, at_level, scale_of
from kolvir.books.nobles.rules.pools import is_way
from kolvir.books.nobles.rules.scales import MINOR_CREATION
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import span

IN_HAND = "the project in hand"
"""The pastime “project”, when the GM has chosen the project and need not be asked again."""
USUAL_DIFFICULTY = {ASPECT: 1, PATTERN: 3, LOGRUS: 6}
"""Of a project that names no effect, by scale. In a Way it is `MINOR_CREATION`."""


def usual_effect(me: Character, attribute: str) -> Effect:
    scale = scale_of(me.sheet, attribute)
    return at_level(scale, USUAL_DIFFICULTY.get(scale, MINOR_CREATION))


def minutes_per_point(
    truth: Facts, me: Character, attribute: str, carried: bool = False, company: Iterable[str] = ()
) -> int:
    """The minutes that a point takes to invest, where they are now."""
    source = carried or power_source(truth, me, company) is not None
    return recovery_time(attribute, way=is_way(me.sheet, attribute), power_source=source)


def pace_of(truth: Facts, project: Project, company: Iterable[str] = ()) -> ProjectPace:
    me = character(truth, project.owner)
    recovery = minutes_per_point(truth, me, project.attribute, project.power_source, company)
    if project.paid is not None:
        return ProjectPace(project.paid, 0, 0, recovery, project.base)
    level = me.level(project.attribute)
    return ProjectPace(level, project.spend, project.difficulty, recovery, project.base)


def _at_this_rate(truth: Facts, project: Project, pace: ProjectPace) -> Project:
    """A stint or a rest that was begun elsewhere keeps the share of it that is done."""
    way = is_way(character(truth, project.owner).sheet, project.attribute)
    was = project.recovery or recovery_time(
        project.attribute, way=way, power_source=project.power_source
    )
    worked, wanted = project.worked, project.cost - project.invested
    old, new = replace(pace, recovery=was).stint(wanted), pace.stint(wanted)
    if worked and worked < 0:
        worked = worked * pace.recovery // was
    elif worked and old and new:
        worked = max(worked * new.minutes // old.minutes, 1)
    return project.but(worked=worked, recovery=pace.recovery)


def time_to_finish(truth: Facts, project: Project) -> int:
    """In minutes, or 0 if it cannot be done."""
    in_pool = character(truth, project.owner).left(truth, project.attribute)
    pace = pace_of(truth, project)
    worked = _at_this_rate(truth, project, pace).worked
    return pace.to_finish(project.cost - project.invested, in_pool, worked)


def under_way(truth: Facts, who: str) -> dict[str, Project]:
    return {k: p for k, p in truth.all(PROJECTS).items() if p.owner == who and not p.done}


def begin(draft: Draft, project: Project) -> None:
    key, who = draft.new_id("project"), project.owner
    draft.put(RECOVERY, draft.truth.one(RECOVERY, who).but(project=key), who)
    _record(draft, key, project)


def work_on_project(
    draft: Draft, who: str, minutes: int, company: Iterable[str], first: bool
) -> tuple[str, int]:
    """Spends time on one project. Gives the Attribute that was busy, and for how long.

    The GM is asked which project only for the `first` stretch of the time that passes.
    """
    mine, rest = under_way(draft.truth, who), draft.truth.one(RECOVERY, who)
    if not mine:
        if first:
            draft.cue(f"{draft.name(who)} has no project to work on.")
        return "", minutes
    key = max(mine, key=lambda each: (each == rest.project, mine[each].minutes, mine[each].name))
    if first and len(mine) > 1:
        names = {each: project.name for each, project in mine.items()}
        key = draft.call(f"project/{who}", f"{draft.name(who)} works on", key, names)
    draft.put(RECOVERY, rest.but(project=key), who)
    project = _advance(draft, mine[key], minutes, company)
    spent, whose = project.minutes - mine[key].minutes, f"{draft.name(who)}’s “{project.name}”"
    if is_dead(draft.truth, who):
        return project.attribute, minutes
    _record(draft, key, project)
    if project.done:
        draft.cue(f"{whose} is finished, after {span(project.minutes)} in all.")
        creations.deliver(draft, _finished(draft.truth, project), ago=minutes - spent)
        return project.attribute, spent
    draft.reason(f"{whose} has {project.invested} of {counted(project.cost, 'point')}.")
    return (project.attribute, spent) if spent else ("", minutes)


def _finished(truth: Facts, project: Project) -> creations.Creation:
    me = character(truth, project.owner)
    effect = EFFECTS.get(project.effect) or usual_effect(me, project.attribute)
    if not project.effect and project.difficulty == 1:
        effect = at_level(effect.scale, 1)
    return creations.Creation(
        me.who,
        project.name,
        project.attribute,
        effect,
        project.cost,
        project.gift,
        project.resistance,
        project.subject,
        project.minutes,
    )


def _advance(draft: Draft, project: Project, minutes: int, company: Iterable[str]) -> Project:
    """Stint after stint, with a rest before each one that the pool cannot yet pay for."""
    who, attribute = project.owner, project.attribute
    pace, me = pace_of(draft.truth, project, company), character(draft.truth, who)
    project = _at_this_rate(draft.truth, project, pace)
    rested, given = 0, minutes
    while minutes and not project.done:
        stint = pace.stint(project.cost - project.invested)
        if stint is None or project.spend > me.pools().get(attribute, 0):
            draft.cue(f"“{project.name}” is beyond {me.name} as things stand.")
            break
        # A negative `worked` is the rest still to be taken before the stint can start.
        worked = project.worked
        if worked is None:
            short = max(project.spend - me.left(draft.truth, attribute), 0)
            worked = -short * pace.recovery
        goal = 0 if worked < 0 else stint.minutes
        if worked == 0:
            # What the flaw cost last time may have been slept off since.
            if minutes < given and flaw_level(draft, me, attribute):
                break
            missing = project.spend - me.left(draft.truth, attribute)
            feat_points.restore(draft, who, attribute, max(missing, 0))
            feat_points.pay(draft, who, attribute, project.spend)
            face_flaw(draft, me, attribute, at_leisure=True)
        step = min(minutes, max(goal - worked, 0))
        rested += step if worked < 0 else 0
        minutes -= step
        project = project.but(worked=worked + step, minutes=project.minutes + step)
        if worked >= 0 and worked + step >= goal:
            invested = project.invested + stint.points
            project = project.but(invested=invested, worked=None, done=invested >= project.cost)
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
    known = KnownProject(name=project.name, progress=progress)
    if known != draft.seen_by(project.owner).get(KNOWN_PROJECTS, key):
        draft.show(project.owner, KNOWN_PROJECTS, known, key)
        draft.tell(project.owner, f"Your work on “{project.name}” is {progress}.")
