"""What an action leaves behind it: a standing effect, a thing, a hung spell or a project."""

import re
from dataclasses import replace

from kolvir.base.words import capitalised
from kolvir.books.nobles.play import creations, project_progress, standing_effects
from kolvir.books.nobles.play.character import character
from kolvir.books.nobles.play.deed import LEAVES, Unit, in_minutes
from kolvir.books.nobles.play.settled_action import Done
from kolvir.books.nobles.play.shelves import Project, Standing, StandingKind
from kolvir.books.nobles.rules.actions import hastened
from kolvir.books.nobles.rules.aims import CLASHES
from kolvir.books.nobles.rules.attributes import GLAMOUR
from kolvir.books.nobles.rules.effect_search import mentions
from kolvir.core.drafts import Draft
from kolvir.core.values import LINE_LIMIT

MAJOR_PROTECTION = 7
NAME_LENGTH = 60
LONGEST = 9999
_THING = re.compile(r"I (?:\w+ ){1,3}?(an? .+)")
UNITS: dict[Unit, str] = {u: u.capitalize() for u in ("hours", "days", "weeks", "months", "years")}
ONE_EACH: tuple[StandingKind, ...] = ("hiding", "protection", "ward", "watch", "tendril")
"""A second on the same subject replaces the first, or they could be piled up for nothing."""


def start_project(draft: Draft, done: Done, level: int, subject: str) -> None:
    """The action has paid for all of it, and only its time is still to pass."""
    scene, split, effect = done.scene, done.split, done.effects[0]
    project = Project(
        name=_name(draft, done, subject),
        owner=scene.who,
        attribute=scene.means.attribute,
        difficulty=done.reckoning.task.difficulty - level,
        cost=level,
        spend=0,
        base=effect.row.minutes,
        effect=effect.label,
        subject=subject,
        resistance=split.imposed,
        paid=level + split.speed,
    )
    project_progress.begin(draft, project)
    draft.headline += f" The work on “{project.name}” is begun."


def leave(draft: Draft, done: Done) -> None:
    scene, kind = done.scene, _kind(done)
    if kind is None:
        return
    guessed = not done.sure and scene.aim not in LEAVES
    if not draft.call_flag("stands", f"It leaves a standing {kind}", not guessed):
        return
    if kind == "hung spell":
        _hang(draft, done)
    elif kind in standing_effects.ON_THE_SHEET:
        name = _name(draft, done, scene.target)
        work = creations.Work(scene.who, name, scene.means.attribute, done.effects[0])
        creations.deliver(draft, replace(work, resistance=done.split.imposed, subject=scene.target))
    else:
        _raise(draft, done, kind)


def _kind(done: Done) -> StandingKind | None:
    scene, row = done.scene, done.effects[0].row if done.effects else None
    if scene.aim in LEAVES:
        return LEAVES[scene.aim]
    if row is None:
        return "glamour" if scene.means.attribute == GLAMOUR and scene.aim not in CLASHES else None
    if row.leaves:
        return None if row.leaves == "primal chaos" else row.leaves
    spent = row.makes == "spell" or (scene.aim == "harm someone" and row.makes != "tendril")
    # A Gift does what it was made for, and makes no further Gifts.
    return (
        None
        if spent or (scene.means.gift and row.makes in standing_effects.ON_THE_SHEET)
        else row.makes
    )


def _name(draft: Draft, done: Done, subject: str = "") -> str:
    scene, said = done.scene, " ".join(done.scene.words.split()).rstrip(".")
    makes = done.effects[0].row.makes if done.effects else None
    # “I start drawing a Trump of Arden” is no name for a Gift on a sheet.
    if makes in standing_effects.ON_THE_SHEET and (thing := _THING.match(said)):
        said = capitalised(thing[1])
    name = said if len(said) <= NAME_LENGTH else f"{said[: NAME_LENGTH - 1]}…"
    if makes == "Trump" and subject:
        name = f"A Trump of {draft.name_for(scene.who, subject)}"
    elif makes in ("tendril", "road") or (makes and not name):
        name = f"A {makes}"
    name = name or scene.means.name
    return draft.call_text("name", "It is called", name).strip()[:LINE_LIMIT] or name[:LINE_LIMIT]


def _raise(draft: Draft, done: Done, kind: StandingKind) -> None:
    scene, split = done.scene, done.split
    row = done.effects[0].row if done.effects else None
    shield = row.level if row and kind == "protection" else 0
    place, subject = _bounds(draft, done, kind)
    making = hastened(row.minutes, split.speed) if row and done.worked else 0
    effect = Standing(
        name=_name(draft, done),
        kind=kind,
        owner=scene.who,
        strength=shield + split.imposed,
        place=place,
        subject=subject,
        backlash=shield >= MAJOR_PROTECTION,
        made_with=scene.means.attribute,
        level=row.level if row and kind in ("tendril", "road") else None,
        making=making,
        fleeting=_fleeting(draft, done, kind),
    )
    minutes = _span(draft, done) if kind in standing_effects.MET_BY_OTHERS else None
    if effect.fleeting:
        minutes = min(minutes or standing_effects.SCENE, standing_effects.SCENE)
    for key, old in standing_effects.owned(draft.truth, scene.who, kind).items():
        if kind in ONE_EACH and (old.place, old.subject or old.owner) == (
            place,
            subject or scene.who,
        ):
            standing_effects.lapse(draft, key, "gives way to the new one")
    # A Glamour's hour is part of the scene in which it is worked.
    standing_effects.raise_effect(draft, effect, minutes, delay=0 if kind == "glamour" else making)


def _bounds(draft: Draft, done: Done, kind: StandingKind) -> tuple[str, str]:
    """The place and the person that it belongs to."""
    scene = done.scene
    if kind in ("ward", "watch"):
        person = scene.target or (scene.who if kind == "ward" else "")
        options = {"place": "This place", "person": draft.name(scene.target or scene.who)}
        personal = scene.target or mentions(scene.words, "myself, around me")
        bound = draft.call("bound", "It belongs to", "person" if personal else "place", options)
        return (scene.place, "") if bound == "place" else ("", person)
    place = scene.place if kind in ("trap", "road") else ""
    return place, "" if kind in ("tendril", "road", "grotesque") else scene.target


def _fleeting(draft: Draft, done: Done, kind: StandingKind) -> bool:
    """A trap or a watch is laid once, so only its effect need be within its maker's own level."""
    if kind == "tendril" or kind not in standing_effects.MET_BY_OTHERS:
        return kind == "tendril"
    means, split, task = done.scene.means, done.split, done.reckoning.task
    if means.gift:
        above = split.imposed > means.gift.resistance and kind not in ("trap", "watch")
    else:
        above = task.difficulty + (0 if kind in ("trap", "watch") else split.imposed) > means.level
    return draft.call_flag("fleeting", "It is above their level, and ends with the scene", above)


def _span(draft: Draft, done: Done) -> int:
    deed = done.reckoning.deed
    number = draft.call_number("lasts", "It lasts (0 for as long as it can)", deed.lasts or 0)
    if number <= 0:
        return 0
    return in_minutes(min(number, LONGEST), draft.call("unit", "Counted in", deed.unit, UNITS))


def _hang(draft: Draft, done: Done) -> None:
    scene, me = done.scene, character(draft.truth, done.scene.who)
    for key in creations.held(draft.truth, me, scene.means):
        standing_effects.end_effect(draft, key, "gives way to the new one")
    if made := standing_effects.owned(draft.truth, me.who, "spell"):
        names = {key: spell.name for key, spell in made.items()}
        key = max(made, key=lambda each: mentions(scene.words, names[each]))
        key = draft.call("spell", "The spell that is hung", key, names) if len(made) > 1 else key
        creations.use_up(draft, me.who, key)
        spell = made[key].but(strength=max(made[key].strength, done.split.imposed))
    else:
        draft.warn(
            f"{me.name} has finished no spell to hang. Give it a level only if one was made."
        )
        level = max(draft.call_number("level", "The spell's level as a Gift", 0), 0)
        spell = Standing(name=_name(draft, done), kind="spell", owner=me.who, level=level)
    creations.hang(draft, spell, scene.means)
