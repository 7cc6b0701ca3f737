"""What an action leaves behind it: a standing effect, a thing, a hung spell or a project."""

import re
from dataclasses import dataclass, replace
from typing import get_args

from kolvir.base.words import capitalised
from kolvir.books.nobles.play import creations, project_progress, standing_effects
from kolvir.books.nobles.play.action_numbers import Forecast
from kolvir.books.nobles.play.character import character, locations
from kolvir.books.nobles.play.deed import LEFT_BY_AIM, Unit, in_minutes
from kolvir.books.nobles.play.shelves import Project, StandingEffect, StandingKind
from kolvir.books.nobles.play.situation import Obstacle, Situation
from kolvir.books.nobles.rules.actions import Outcome, Split, hastened
from kolvir.books.nobles.rules.aims import CLASHES
from kolvir.books.nobles.rules.attributes import GLAMOUR
from kolvir.books.nobles.rules.effect_search import Effect, mentions
from kolvir.books.nobles.rules.scales import MAJOR_PROTECTION, Row
from kolvir.core.drafts import Draft
from kolvir.core.time import AMBER, arrive
from kolvir.core.values import LINE_LIMIT

NAME_LENGTH = 60
LONGEST = 9999
_THING = re.compile(r"I (?:\w+ ){1,3}?(an? .+)")
UNIT_LABELS: dict[Unit, str] = {u: u.capitalize() for u in get_args(Unit)}
ONE_EACH: tuple[StandingKind, ...] = ("hiding", "protection", "ward", "watch", "tendril")
"""A second on the same subject replaces the first, or they could be piled up for nothing."""


@dataclass(frozen=True)
class RuledAction:
    """An action once its numbers and its outcome are settled."""

    situation: Situation
    forecast: Forecast
    spend: int
    outcome: Outcome
    effects: list[Effect]
    obstacles: list[Obstacle]
    sure: bool
    """The words or the GM named the effect, so that it is no guess."""
    making: bool
    """A Way makes it, and takes its base time."""

    @property
    def split(self) -> Split:
        return self.forecast.split(self.spend)

    @property
    def row(self) -> Row | None:
        """Of its main effect, if it has one."""
        return self.effects[0].row if self.effects else None

    @property
    def succeeded(self) -> bool:
        return self.outcome == "both"

    @property
    def traps(self) -> list[Obstacle]:
        return [each for each in self.obstacles if each.effect and each.effect.kind == "trap"]

    @property
    def trapped(self) -> bool:
        """The levels against Resistance go to any traps first."""
        if self.as_forecast:
            return self.split.penetration < sum(trap.level for trap in self.traps)
        return self.outcome in ("difficulty", "neither")

    @property
    def as_forecast(self) -> bool:
        """False where the GM has called another outcome."""
        return self.outcome == self.forecast.outcome(self.spend)

    @property
    def tied(self) -> bool:
        return self.as_forecast and self.forecast.ties(self.spend)


def start_project(draft: Draft, ruled: RuledAction, level: int, subject: str) -> None:
    """The action has paid for all of it, and only its time is still to pass."""
    situation, split, effect = ruled.situation, ruled.split, ruled.effects[0]
    project = Project(
        name=_call_name(draft, ruled, subject),
        owner=situation.who,
        attribute=situation.means.attribute,
        difficulty=ruled.forecast.task.difficulty - level,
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


def travel(draft: Draft, ruled: RuledAction) -> None:
    """Offers to move one who has walked through Shadow, to the place that their words name."""
    situation, places = ruled.situation, locations(draft.view)
    named = (key for key, name in places.items() if mentions(situation.words, name))
    # “Shadow” is a likely name for a place, and is in most such sentences.
    meant = [key for key in named if key != situation.place and places[key] != "Shadow"]
    advised = meant[0] if len(meant) == 1 else situation.place
    where = draft.call("arrives", "The journey ends in", advised, places)
    who, name = situation.who, draft.name(situation.who)
    if where == situation.place:
        draft.cue(f"{name} is still in {places[where]}. Choose where the journey ends.")
    else:
        draft.tell(who, f"You are in {arrive(draft, who, '' if where == AMBER else where)}.")
        draft.headline += f" {name} is now in {places[where]}."
        draft.cue("If the journey is long, let time pass as well.")


def create(draft: Draft, ruled: RuledAction) -> None:
    situation, kind = ruled.situation, _kind(ruled)
    if kind is None:
        return
    guessed = not ruled.sure and situation.aim not in LEFT_BY_AIM
    if not draft.call_flag("stands", f"It leaves a {kind} that lasts", not guessed):
        return
    if kind == "hung spell":
        _hang(draft, ruled)
    elif kind in standing_effects.ON_THE_SHEET:
        name = _call_name(draft, ruled, situation.target)
        work = creations.Creation(situation.who, name, situation.means.attribute, ruled.effects[0])
        work = replace(work, resistance=ruled.split.imposed, subject=situation.target)
        creations.deliver(draft, work)
    else:
        _leave_standing(draft, ruled, kind)


def _kind(ruled: RuledAction) -> StandingKind | None:
    situation, row = ruled.situation, ruled.row
    if situation.aim in LEFT_BY_AIM:
        return LEFT_BY_AIM[situation.aim]
    if row is None:
        laid = situation.means.attribute == GLAMOUR and situation.aim not in CLASHES
        return "glamour" if laid else None
    if row.leaves:
        return None if row.leaves == "primal chaos" else row.leaves
    spent = row.makes == "spell" or (situation.aim == "harm someone" and row.makes != "tendril")
    # A Gift does what it was made for, and makes no further Gifts.
    by_gift = situation.means.gift and row.makes in standing_effects.ON_THE_SHEET
    return None if spent or by_gift else row.makes


def _call_name(draft: Draft, ruled: RuledAction, subject: str = "") -> str:
    situation, said = ruled.situation, " ".join(ruled.situation.words.split()).rstrip(".")
    makes = ruled.row.makes if ruled.row else None
    # “I start drawing a Trump of Arden” is no name for a Gift on a sheet.
    if makes in standing_effects.ON_THE_SHEET and (thing := _THING.match(said)):
        said = capitalised(thing[1])
    name = said if len(said) <= NAME_LENGTH else f"{said[: NAME_LENGTH - 1]}…"
    if makes == "Trump" and subject:
        name = f"A Trump of {draft.name_for(situation.who, subject)}"
    elif ruled.row and ruled.row.name == "Trump Sketches" and situation.target:
        name = f"A Sketch of {draft.name_for(situation.who, situation.target)}"
    elif makes in ("tendril", "road") or (makes and not name):
        name = f"A {makes}"
    name = name or situation.means.name
    return draft.call_text("name", "It is called", name).strip()[:LINE_LIMIT] or name[:LINE_LIMIT]


def _leave_standing(draft: Draft, ruled: RuledAction, kind: StandingKind) -> None:
    situation, split, row = ruled.situation, ruled.split, ruled.row
    shield = row.level if row and kind == "protection" else 0
    place, subject = _call_bounds(draft, ruled, kind)
    making = hastened(row.minutes, split.speed) if row and ruled.making else 0
    effect = StandingEffect(
        name=_call_name(draft, ruled),
        kind=kind,
        owner=situation.who,
        strength=shield + split.imposed,
        place=place,
        subject=subject,
        backlash=shield >= MAJOR_PROTECTION,
        made_with=situation.means.attribute,
        level=row.level if row and kind in ("tendril", "road") else None,
        making=making,
        fleeting=_call_fleeting(draft, ruled, kind),
    )
    minutes = _call_duration(draft, ruled) if kind in standing_effects.MET_BY_OTHERS else None
    if effect.fleeting:
        minutes = min(minutes or standing_effects.SCENE, standing_effects.SCENE)
    for key, old in standing_effects.owned(draft.truth, situation.who, kind).items():
        alike = old.place == place and (old.subject or old.owner) == (subject or situation.who)
        if alike and kind in ONE_EACH:
            standing_effects.lapse(draft, key, "gives way to the new one")
    # A Glamour's hour is part of the scene in which it is worked.
    standing_effects.begin_effect(draft, effect, minutes, delay=0 if kind == "glamour" else making)


def _call_bounds(draft: Draft, ruled: RuledAction, kind: StandingKind) -> tuple[str, str]:
    """The place and the person that it belongs to."""
    situation = ruled.situation
    if kind in ("ward", "watch"):
        person = situation.target or (situation.who if kind == "ward" else "")
        options = {"place": "This place", "person": draft.name(situation.target or situation.who)}
        personal = situation.target or mentions(situation.words, "myself, around me")
        bound = draft.call("bound", "It belongs to", "person" if personal else "place", options)
        return (situation.place, "") if bound == "place" else ("", person)
    place = situation.place if kind in ("trap", "road") else ""
    return place, "" if kind in ("tendril", "road", "grotesque") else situation.target


def _call_fleeting(draft: Draft, ruled: RuledAction, kind: StandingKind) -> bool:
    """A trap or a watch is laid once, so only its effect need be within its maker's own level."""
    if kind == "tendril" or kind not in standing_effects.MET_BY_OTHERS:
        return kind == "tendril"
    means, split, task = ruled.situation.means, ruled.split, ruled.forecast.task
    if means.gift:
        above = split.imposed > means.gift.resistance and kind not in ("trap", "watch")
    else:
        above = task.difficulty + (0 if kind in ("trap", "watch") else split.imposed) > means.level
    return draft.call_flag("fleeting", "It is above their level, and ends with the scene", above)


def _call_duration(draft: Draft, ruled: RuledAction) -> int:
    deed = ruled.forecast.deed
    number = draft.call_number("lasts", "It lasts (0 for as long as it can)", deed.lasts or 0)
    if number <= 0:
        return 0
    return in_minutes(
        min(number, LONGEST), draft.call("unit", "Counted in", deed.unit, UNIT_LABELS)
    )


def _hang(draft: Draft, ruled: RuledAction) -> None:
    situation, me = ruled.situation, character(draft.truth, ruled.situation.who)
    for key in creations.spells_in(draft.truth, me, situation.means):
        standing_effects.end_effect(draft, key, "gives way to the new one")
    if made := standing_effects.owned(draft.truth, me.who, "spell"):
        names = {key: spell.name for key, spell in made.items()}
        key = max(made, key=lambda each: mentions(situation.words, names[each]))
        key = draft.call("spell", "The spell that is hung", key, names) if len(made) > 1 else key
        creations.use_up(draft, me.who, key)
        spell = made[key].but(strength=max(made[key].strength, ruled.split.imposed))
    else:
        draft.warn(
            f"{me.name} has finished no spell to hang. Give it a level only if one was made."
        )
        level = max(draft.call_number("level", "The spell's level as a Gift", 0), 0)
        spell = StandingEffect(
            name=_call_name(draft, ruled), kind="spell", owner=me.who, level=level
        )
    creations.hang(draft, spell, situation.means)
