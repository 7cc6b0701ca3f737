"""An action before its numbers: its aim, its target, its effect and its time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from kolvir.books.nobles.play import destruction, limits, project_progress
from kolvir.books.nobles.play.action_numbers import (
    Defence,
    Reserve,
    as_weapon,
    is_making,
    is_slow,
    likely_effect,
    needs_effect,
    task_of,
)
from kolvir.books.nobles.play.appearances import impostor, names_known
from kolvir.books.nobles.play.character import Character, character, is_dead, nobles, whereabouts
from kolvir.books.nobles.play.deed import LEFT_BY_AIM, Deed, GmNumbers
from kolvir.books.nobles.play.harm import need_living
from kolvir.books.nobles.play.shelves import FIGHTS, OFFERS
from kolvir.books.nobles.play.situation import Situation
from kolvir.books.nobles.rules import aims
from kolvir.books.nobles.rules.actions import Means, Task
from kolvir.books.nobles.rules.aims import AT_SOMEONE, HOSTILE, PLAIN, Aim
from kolvir.books.nobles.rules.attributes import ASPECT, GLAMOUR, TRUMP
from kolvir.books.nobles.rules.effect_search import (
    EFFECTS,
    Effect,
    find,
    mentions,
    on_scale,
    points_to,
    scale_of,
)
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.views import View

MOST_LEVELS = 99
AIMS: dict[Aim, str] = {aim: aim.capitalize() for aim in get_args(Aim)}
NOBODY = "nobody"


@dataclass(frozen=True)
class Action:
    """A deed, with the choices that a player and the GM pick from different lists."""

    deed: Deed
    who: str
    using: str
    target: str
    second: str
    wanted: int | None
    """The Feat Points to spend, or None for as many as it takes."""
    terms: GmNumbers
    cards: Sequence[str] = ()


@dataclass(frozen=True)
class Plan:
    situation: Situation
    deed: Deed
    effects: list[Effect]
    sure: bool = True
    """The words or the GM named the effect, so that it is no guess."""
    making: bool = False
    """A Way makes something, and takes its base time."""
    level: int | None = None
    """For a working that the action only begins: its level as a Gift."""
    to_break: destruction.Breakable | None = None
    sketch: str = ""
    """The key of the Sketch that it goes through."""

    def task(self, defence: Defence | None, set_by_gm: int | None) -> Task:
        situation = self.situation
        task = task_of(self.deed, situation.means, self.effects, defence, set_by_gm)
        if self.to_break and set_by_gm is None:
            return replace(task, difficulty=self.to_break.difficulty)
        if not self.level:
            return task
        truth = situation.view.facts
        each = project_progress.minutes_per_point(
            truth, character(truth, situation.who), situation.means.attribute
        )
        minutes = max(task.minutes, self.level * each)
        return replace(task, difficulty=task.difficulty + self.level, minutes=minutes)


def plan(draft: Draft, action: Action, means: Means, released: bool = False) -> Plan:
    """For an action whose aim is settled. A `released` spell has no effect left to work."""
    me, deed = character(draft.truth, action.who), action.deed
    situation = Situation(
        draft.view, me.who, means, deed.aim, action.target, deed.words, released=released
    )
    at_a_thing = Plan(replace(situation, aim=PLAIN, target=""), deed.but(aim=PLAIN), [])
    if to_break := destruction.by_force(draft, situation):
        return replace(at_a_thing, to_break=to_break)
    sketch = "" if released else limits.call_sketch(draft, situation)
    effects, sure = ([], True) if released else _call_effects(draft, action, me, means)
    making = bool(effects) and not sketch and is_making(me, means, effects[0], sure)
    if effects and effects[0].row.disrupts:
        if to_break := destruction.by_disruption(draft, situation, effects[0]):
            return replace(at_a_thing, effects=effects, to_break=to_break)
    elif making and is_slow(draft.truth, me, deed, effects[0]):
        if draft.call_flag("slow", "Too slow for one action: start a project", True):
            begun = replace(at_a_thing, effects=effects, making=True)
            return replace(begun, level=_call_gift_level(draft, action, me, begun))
        making = False
    unwilling = _call_unwilling(draft, situation, effects if sure else [])
    if deed.aim == "harm someone" and action.target:
        second = me.using(action.second)
        spend = deed.second_spend if second and second.name == ASPECT else 0
        means = as_weapon(draft.truth, me, means, effects, spend)
    situation = replace(situation, means=means, unwilling=unwilling)
    return Plan(situation, deed, effects, sure or making, making, sketch=sketch)


def _call_gift_level(draft: Draft, action: Action, me: Character, begun: Plan) -> int:
    """A working that is meant to hurt is given every level to spare, and any other none."""
    situation, advised = begun.situation, 0
    if action.deed.aim in HOSTILE:
        spend = Reserve.of(draft.truth, me, situation.means).towards(action.wanted or 0)
        needed = begun.task(None, action.terms.difficulty).difficulty + situation.resistance()
        advised = max(situation.means.total(spend) - needed, action.wanted is None)
        draft.cue("A Way takes its time, in a fight too. Nobody is touched until it is finished.")
    level = max(draft.call_number("level", "Its strength (its level as a Gift)", int(advised)), 0)
    if action.deed.aim == "harm someone" and not level:
        draft.warn("No level is left to put into it, so even when finished it will wound nobody.")
    return min(level, MOST_LEVELS)


def _call_effects(
    draft: Draft, action: Action, me: Character, means: Means
) -> tuple[list[Effect], bool]:
    """The effects that the action works, and whether they are more than a guess."""
    terms, named = action.terms, EFFECTS.get(action.terms.effect)
    if not named and not needs_effect(action.deed, means, action.target):
        return [], True
    scale = scale_of(me.sheet, means.attribute)
    likely, sure = (named, True) if named else likely_effect(me, means, action.deed)
    found = find(draft.call_text("find", "Find another effect", ""), scale)
    advised = found[0] if found else likely
    options = {e.label: e.label for e in (advised, *found, *on_scale(scale))}
    effect = EFFECTS[draft.call("effect", "Effect", advised.label, options)]
    draft.reason(f"It is as hard as “{effect.label}”. {effect.row.summary}")
    sure = sure or bool(found) or effect != likely
    if not sure and terms.difficulty is None:
        draft.cue("The words name no effect, so this Difficulty is a guess. Check it.")
    if effect.row.researches and action.deed.aim in (PLAIN, "spy or search") and not action.target:
        draft.cue("To find something worth a Gift, such as an army, start it on Projects instead.")
    if effect.scale != scale:
        draft.cue(f"That is an effect of {effect.scale}, tried with {means.attribute}.")
    if (gift := means.gift) and gift.on_a_power and effect.row.level < gift.level:
        draft.cue(f"{gift.name} does what it was made for, and not the lesser effects.")
    return [effect, *([EFFECTS[terms.also]] if terms.also in EFFECTS else [])], sure


def likely_aim(
    view: View, who: str, means: Means, deed: Deed, target: str, by_gm: bool
) -> tuple[Aim, str]:
    """The aim and the target as the form gives them, or else as the words suggest."""
    said = deed.aim if deed.aim != PLAIN else aims.aim_in(deed.words)
    hanging = _is_hanging(means, deed)
    if deed.aim == PLAIN and (hanging or (said == "work on a mind" and not means.supernatural)):
        said = PLAIN
    if not (target or hanging or said in LEFT_BY_AIM):
        known = _others(view, who) if by_gm else names_known(view, who)
        target = _likely_target(view, who, deed.words, said, known)
    return (PLAIN if deed.aim == PLAIN and said in AT_SOMEONE and not target else said), target


def _is_hanging(means: Means, deed: Deed) -> bool:
    """The name of a spell that is being hung says nothing of what is done now."""
    return means.supernatural and bool(mentions(deed.words, "hang"))


def _others(view: View, who: str) -> dict[str, str]:
    return {other: name for other, name in nobles(view).items() if other != who}


def call_means(draft: Draft, action: Action, asked: Means) -> Means:
    """As on the form. But “I draw my sword and attack” is Swordplay, if the form was left alone."""
    me, deed = character(draft.truth, action.who), action.deed
    aim, _ = likely_aim(draft.view, me.who, asked, deed, action.target, draft.by_gm)
    advised, weapon = asked, me.weapon()
    if aim == "harm someone" and asked.name == ASPECT != weapon.name:
        if deed.aim == PLAIN and not deed.declared and points_to(deed.words, weapon.name):
            advised = weapon
            draft.cue(f"From the words, {me.name} fights with {weapon.name}.")
        else:
            draft.cue(f"{me.name} could attack with {weapon.label}.")
    options = {asked.name: asked} | me.means()
    labels = {name: means.label for name, means in options.items()}
    return options[draft.call("using", "With", advised.name, labels)] if len(labels) > 1 else asked


def call_aim(draft: Draft, who: str, means: Means, deed: Deed, target: str) -> tuple[Aim, str]:
    """The aim and the target, as the GM settles them."""
    others = _others(draft.view, who)
    if target != who and draft.truth.get(SHEETS, target):
        others[target] = draft.name(target)
    else:
        target = ""
    said, named = likely_aim(draft.view, who, means, deed, target, draft.by_gm)
    aim = draft.call("aim", "Trying to", said, AIMS)
    chosen = draft.call("target", "Target", named or NOBODY, {NOBODY: "Nobody"} | others)
    if (aim, chosen) == (said, named or NOBODY) and (said, named) != (deed.aim, target):
        trying = aims.in_words(said, others.get(named, ""))
        draft.cue(f"From the words, {draft.name(who)} is trying to {trying}.")
    if chosen == NOBODY:
        aimed = aim in AT_SOMEONE or aims.aim_in(deed.words) in AT_SOMEONE
        unnamed = not (named or _is_hanging(means, deed))
        if aimed and unnamed and mentions(deed.words, aims.PRONOUNS):
            draft.warn("This seems aimed at someone. Nobody resists until you say who it is.")
        return aim, ""
    if not draft.by_gm and (masked := impostor(draft.view, who, chosen)):
        draft.warn(f"{draft.name(masked)} is there as {draft.name(chosen)}. Check who is meant.")
    if aim in AT_SOMEONE:
        need_living(draft, chosen)
    return aim, chosen


def _likely_target(view: View, who: str, words: str, aim: Aim, known: dict[str, str]) -> str:
    """The one who is named, or else the only one whom “him” or “her” can mean."""
    truth = view.facts
    best = max(known, key=lambda other: mentions(words, known[other]), default="")
    if best and mentions(words, known[best]):
        return best
    if aim == PLAIN or not mentions(words, aims.PRONOUNS):
        return ""
    if (clash := truth.get(FIGHTS, who)) and clash.target in nobles(view):
        return clash.target
    place = whereabouts(truth, who)
    here = [o for o in known if whereabouts(truth, o) == place and not is_dead(truth, o)]
    return here[0] if len(here) == 1 else ""


def seems_unwilling(truth: Facts, situation: Situation, effects: list[Effect]) -> bool:
    """Whether a Pillar, a Way or a Gift is turned on someone, under an aim that does not say so."""
    if not _may_be_turned(truth, situation):
        return False
    offer = truth.get(OFFERS, situation.target)
    if situation.means.attribute == GLAMOUR:
        # It is laid on its subject, whatever the form or the words say that it is for.
        turned = situation.aim in (PLAIN, "spy or search")
    else:
        turned = situation.aim == PLAIN and not mentions(situation.words, aims.KINDLY)
    exempt = (offer and offer.leader == situation.who) or any(map(_leaves_them_be, effects))
    return aims.aim_in(situation.words) in HOSTILE or (turned and not exempt)


def _call_unwilling(draft: Draft, situation: Situation, effects: list[Effect]) -> bool:
    label = f"It is turned on {draft.name(situation.target)}, who is unwilling"
    advised = seems_unwilling(draft.truth, situation, effects)
    return _may_be_turned(draft.truth, situation) and draft.call_flag("unwilling", label, advised)


def _may_be_turned(truth: Facts, situation: Situation) -> bool:
    alive = bool(situation.target) and not is_dead(truth, situation.target)
    return alive and situation.means.supernatural and situation.aim not in HOSTILE


def _leaves_them_be(effect: Effect) -> bool:
    """A shield, a likeness or a Disruption concerns someone without touching them."""
    row = effect.row
    likeness = effect.scale == TRUMP and (row.makes or row.leaves)
    return bool(likeness) or row.disrupts or row.leaves in ("protection", "hung spell")
