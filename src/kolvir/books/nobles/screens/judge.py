"""The GM's screen: find an effect, and see what Feat Points would do."""

from dataclasses import replace

from kolvir.books.nobles.book import BOOK
from kolvir.books.nobles.play import cooperation, limits
from kolvir.books.nobles.play.action_numbers import (
    Forecast,
    Reserve,
    as_weapon,
    is_making,
    is_slow,
    likely_effect,
    needs_effect,
    task_of,
)
from kolvir.books.nobles.play.action_plan import seems_unwilling
from kolvir.books.nobles.play.attempts import Judge
from kolvir.books.nobles.play.character import (
    Character,
    character,
    fortune_holds,
    living,
    whereabouts,
)
from kolvir.books.nobles.play.deed import LEFT_BY_AIM
from kolvir.books.nobles.play.defence import Defender
from kolvir.books.nobles.play.fights import fighters
from kolvir.books.nobles.play.situation import Situation
from kolvir.books.nobles.rules.aims import CLASHES, PLAIN
from kolvir.books.nobles.rules.attributes import ASPECT, FORTUNE
from kolvir.books.nobles.rules.effect_search import EFFECTS, Effect, find, scale_of
from kolvir.core.forms import read_unfinished
from kolvir.core.screens import Context, Query
from kolvir.core.time import place_of
from kolvir.core.views import View

MOST_FOUND = 6


def judge(view: View, query: Query) -> Context:
    cast = living(view)
    deed, errors = read_unfinished(Judge, query, who=next(iter(cast)))
    who = deed.who if deed.who in cast else next(iter(cast))
    me = character(view.facts, who)
    target = deed.target if deed.target in cast and deed.target != who else ""
    using = deed.using if deed.using in me.means() else ""

    found = _found(me, using, query.get("find", ""))
    labels = [effect.label for effect in found]
    chosen = deed.terms.effect if deed.terms.effect in labels else next(iter(labels), "")
    deed = deed.but(who=who, target=target, using=using, terms=deed.terms.but(effect=chosen))
    means = me.using(deed.means_name(view.facts)) or me.means()[ASPECT]
    situation, effects, slow = _as_advised(
        Situation(view, who, means, deed.aim, target, deed.words), me, deed
    )
    forecast = _forecast(situation, me, deed.but(aim=situation.aim), effects)
    return {
        "deed": deed,
        "errors": errors,
        "typed": query.get("find", ""),
        "found": found,
        "involved": ["", who, target, *fighters(view.facts)],
        "within_reach": {
            other: name
            for other, name in cast.items()
            if other != who and whereabouts(view.facts, other) == situation.place
        },
        "whole_cast": bool(query.get("whole-cast")),
        "options": me.labels(),
        "rival_options": character(view.facts, target).labels() if target else {},
        "every_effect": {label: label for label in EFFECTS},
        "clash": deed.aim in CLASHES,
        "means": means,
        "effects": effects,
        "place": place_of(view.facts, who),
        "obstacles": situation.obstacles(),
        "helpers": [view.name(helper) for helper in cooperation.helpers_present(BOOK, view, who)],
        "forecast": forecast,
        "slow": slow,
        "leaves": deed.aim in LEFT_BY_AIM,
        "unmentioned": situation.deeds_unmentioned(),
        "luck": _luck(situation),
    }


def _luck(situation: Situation) -> int:
    """The Feat Points that the target's Fortune could still add in the draft."""
    truth, target = situation.view.facts, situation.target
    if situation.hostile and fortune_holds(truth, target):
        return character(truth, target).left(truth, FORTUNE)
    return 0


def _found(me: Character, using: str, typed: str) -> list[Effect]:
    """Effects on the character's own tables come first."""
    own = {scale_of(me.sheet, name) for name in me.levels if name != FORTUNE}
    favoured = scale_of(me.sheet, me.means()[using].attribute) if using else ""
    ranked = sorted(find(typed), key=lambda e: (e.scale != favoured, e.scale not in own))
    return ranked[:MOST_FOUND]


def _as_advised(
    situation: Situation, me: Character, deed: Judge
) -> tuple[Situation, list[Effect], bool]:
    """As the draft will advise: the scene, its effects, and whether a Way only begins a work."""
    truth, means, terms = situation.view.facts, situation.means, deed.terms
    effects, sure = [EFFECTS[terms.effect]] if terms.effect else [], True
    if not effects and needs_effect(deed, means, deed.target):
        likely, sure = likely_effect(me, means, deed)
        effects = [likely]
    if effects and terms.also in EFFECTS:
        effects.append(EFFECTS[terms.also])
    if effects and is_making(me, means, effects[0], sure) and is_slow(truth, me, deed, effects[0]):
        return replace(situation, aim=PLAIN, target=""), effects, True
    if deed.aim == "harm someone" and deed.target:
        means = as_weapon(truth, me, means, effects, deed.second_spend * (deed.second == ASPECT))
    unwilling = seems_unwilling(truth, situation, effects if sure else [])
    return replace(situation, means=means, unwilling=unwilling), effects, False


def _forecast(situation: Situation, me: Character, deed: Judge, effects: list[Effect]) -> Forecast:
    truth, means, terms = situation.view.facts, situation.means, deed.terms
    clash = deed.aim in CLASHES and deed.target
    defence = Defender(BOOK, situation, deed, terms, deed.spend).expected() if clash else None
    task = task_of(deed, means, effects, defence, terms.difficulty)
    task = replace(task, resistance=task.resistance + terms.resistance + situation.resistance())
    bonus = cooperation.best_bonus(BOOK, situation.view, me.who, situation.rival, terms.crowd)
    impossible = limits.why_impossible(me, situation, effects) or limits.why_harmless(me, situation)
    return Forecast(deed, means.helped(bonus), task, Reserve.of(truth, me, means), impossible)
