"""An action before its numbers: its effect, its time, and what it is set against."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kolvir.books.nobles.play import destruction, limits, project_progress
from kolvir.books.nobles.play.action_numbers import (
    Defence,
    Purse,
    as_weapon,
    is_slow,
    is_worked,
    likely_effect,
    needs_effect,
    task_of,
)
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.circumstances import Scene
from kolvir.books.nobles.play.deed import Deed, Terms
from kolvir.books.nobles.play.targets import is_unwilling
from kolvir.books.nobles.rules.actions import Means, Task
from kolvir.books.nobles.rules.aims import HOSTILE, PLAIN
from kolvir.books.nobles.rules.attributes import ASPECT
from kolvir.books.nobles.rules.effect_search import EFFECTS, Effect, find, on_scale, scale_of
from kolvir.core.drafts import Draft

MOST_LEVELS = 99


@dataclass(frozen=True)
class Action:
    """A deed, with the choices that a player and the GM pick from different lists."""

    deed: Deed
    who: str
    using: str
    target: str
    second: str
    wanted: int | None
    terms: Terms
    cards: Sequence[str] = ()


@dataclass(frozen=True)
class Plan:
    scene: Scene
    deed: Deed
    effects: list[Effect]
    sure: bool = True
    worked: bool = False
    level: int | None = None
    """For a working that the action only begins: its level as a Gift."""
    quarry: destruction.Quarry | None = None
    sketch: str = ""
    """The key of the Sketch that it goes through."""

    def task(self, defence: Defence | None, set_by_gm: int | None) -> Task:
        scene, task = (
            self.scene,
            task_of(self.deed, self.scene.means, self.effects, defence, set_by_gm),
        )
        if self.quarry and set_by_gm is None:
            return replace(task, difficulty=self.quarry.difficulty)
        if not self.level:
            return task
        truth = scene.view.facts
        each = project_progress.rate(truth, character(truth, scene.who), scene.means.attribute)
        minutes = max(task.minutes, self.level * each)
        return replace(task, difficulty=task.difficulty + self.level, minutes=minutes)


def plan(draft: Draft, action: Action, means: Means, made: bool) -> Plan:
    me, deed = character(draft.truth, action.who), action.deed
    scene = Scene(draft.view, me.who, means, deed.aim, action.target, deed.words, released=made)
    at_a_thing = replace(scene, aim=PLAIN, target=""), deed.but(aim=PLAIN)
    if quarry := destruction.by_force(draft, scene):
        return Plan(*at_a_thing, [], quarry=quarry)
    sketch = "" if made else limits.sketch_used(draft, scene)
    effects, sure = ([], True) if made else _effects(draft, action, me, means)
    worked = bool(effects) and not sketch and is_worked(me, means, effects[0], sure)
    if effects and effects[0].row.disrupts:
        if quarry := destruction.by_disruption(draft, scene, effects[0]):
            return Plan(*at_a_thing, effects, quarry=quarry)
    elif worked and is_slow(draft.truth, me, deed, effects[0]):
        if draft.call_flag("slow", "It takes its time, as a project", True):
            begun = Plan(*at_a_thing, effects, worked=True)
            return replace(begun, level=_level(draft, action, me, begun))
        worked = False
    unwilling = is_unwilling(draft, scene, effects if sure else [])
    if deed.aim == "harm someone" and action.target:
        second = me.using(action.second)
        spend = deed.second_spend if second and second.name == ASPECT else 0
        means = as_weapon(draft.truth, me, means, effects, spend)
    scene = replace(scene, means=means, unwilling=unwilling)
    return Plan(scene, deed, effects, sure or worked, worked, sketch=sketch)


def _level(draft: Draft, action: Action, me: Character, begun: Plan) -> int:
    """A working that is meant to hurt is given every level to spare, and any other none."""
    scene, advised = begun.scene, 0
    if action.deed.aim in HOSTILE:
        spend = Purse.of(draft.truth, me, scene.means).towards(action.wanted or 0)
        needed = begun.task(None, action.terms.difficulty).difficulty + scene.resistance()
        advised = max(scene.means.total(spend) - needed, action.wanted is None)
        draft.cue("A Way takes its time, in a fight too. Nobody is touched until it is finished.")
    level = max(draft.call_number("level", "Its level as a Gift", int(advised)), 0)
    if action.deed.aim == "harm someone" and not level:
        draft.warn("No level is left to put into it, so even when finished it will wound nobody.")
    return min(level, MOST_LEVELS)


def _effects(
    draft: Draft, action: Action, me: Character, means: Means
) -> tuple[list[Effect], bool]:
    """With whether they are more than a guess."""
    terms, named = action.terms, EFFECTS.get(action.terms.effect)
    if not named and not needs_effect(action.deed, means, action.target):
        return [], True
    scale = scale_of(me.sheet, means.attribute)
    likely, sure = (named, True) if named else likely_effect(me, means, action.deed)
    found = find(draft.call_text("find", "Find another effect", ""), scale)
    advised = found[0] if found else likely
    options = {e.label: e.label for e in (advised, *found, *on_scale(scale))}
    effect = EFFECTS[draft.call("effect", "Effect", advised.label, options)]
    draft.reason(f"{effect.label}. {effect.row.summary}")
    sure = sure or bool(found) or effect != likely
    if not sure and terms.difficulty is None:
        draft.cue("The words name no effect, so this Difficulty is a guess. Check it.")
    if effect.scale != scale:
        draft.cue(f"That is an effect of {effect.scale}, tried with {means.attribute}.")
    if (gift := means.gift) and gift.on_a_power and effect.row.level < gift.level:
        draft.cue(f"{gift.name} does what it was made for, and not the lesser effects.")
    return [effect, *([EFFECTS[terms.also]] if terms.also in EFFECTS else [])], sure
