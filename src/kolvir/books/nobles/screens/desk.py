"""The GM's screen: find an effect, and see what each spend would achieve."""

from collections.abc import Mapping
from dataclasses import replace

from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play import cooperation, limits
from kolvir.books.nobles.play.action_numbers import (
    Purse,
    Reckoning,
    as_weapon,
    is_slow,
    is_worked,
    likely_effect,
    needs_effect,
    task_of,
)
from kolvir.books.nobles.play.attempts import Judge
from kolvir.books.nobles.play.character import Character, character, nobles
from kolvir.books.nobles.play.circumstances import Scene
from kolvir.books.nobles.play.deed import LEAVES, Terms
from kolvir.books.nobles.play.defence import Defender
from kolvir.books.nobles.play.harm import fortune_holds
from kolvir.books.nobles.play.targets import AIMS, seems_unwilling
from kolvir.books.nobles.rules.aims import CLASHES, PLAIN
from kolvir.books.nobles.rules.attributes import ASPECT, FORTUNE
from kolvir.books.nobles.rules.effect_search import EFFECTS, Effect, find, scale_of
from kolvir.books.nobles.screens.action import CARES
from kolvir.books.nobles.screens.unfinished import so_far
from kolvir.core.acting import cannot_act
from kolvir.core.time import place_of, span
from kolvir.core.views import View

MOST_FOUND = 6


def living(view: View) -> dict[str, str]:
    return {who: name for who, name in nobles(view).items() if not cannot_act(BOOK, view, who)}


def desk(view: View, query: Mapping[str, str]) -> Mapping[str, object]:
    cast = living(view)
    deed, slips = so_far(Judge, query, who=next(iter(cast)))
    terms, more_slips = so_far(Terms, query, "terms.")
    who = deed.who if deed.who in cast else next(iter(cast))
    me = character(view.facts, who)
    target = deed.target if deed.target in cast and deed.target != who else ""
    using = deed.using if deed.using in me.means() else ""

    found = _found(me, using, query.get("find", ""))
    labels = [effect.label for effect in found]
    chosen = terms.effect if terms.effect in labels else next(iter(labels), "")
    deed = deed.but(who=who, target=target, using=using, terms=terms.but(effect=chosen))
    means = me.using(deed.means_name(view.facts)) or me.means()[ASPECT]
    scene, effects, slow = _staged(Scene(view, who, means, deed.aim, target, deed.words), me, deed)
    reckoning = _reckon(scene, me, deed.but(aim=scene.aim), effects)
    return {
        "cast": cast,
        "deed": deed,
        "slips": slips + more_slips,
        "typed": query.get("find", ""),
        "found": found,
        "options": me.labels(),
        "rival_options": character(view.facts, target).labels() if target else {},
        "every_effect": [(label, label) for label in EFFECTS],
        "aims": AIMS,
        "cares": CARES,
        "clash": deed.aim in CLASHES,
        "means": means,
        "effects": effects,
        "place": place_of(view.facts, who),
        "obstacles": scene.obstacles(),
        "helpers": [view.name(helper) for helper in cooperation.at_hand(BOOK, view, who)],
        "reckoning": reckoning,
        "slow": slow,
        "leaves": deed.aim in LEAVES,
        "span": span,
        "others": {"": "Nobody"} | {other: cast[other] for other in cast if other != who},
        "unmentioned": scene.deeds_unmentioned(),
        "luck": _luck(scene),
    }


def _luck(scene: Scene) -> int:
    """The Feat Points that the target's Fortune could still add in the draft."""
    truth, target = scene.view.facts, scene.target
    if scene.hostile and fortune_holds(truth, target):
        return character(truth, target).left(truth, FORTUNE)
    return 0


def _found(me: Character, using: str, typed: str) -> list[Effect]:
    """Effects on the character's own tables come first."""
    own = {scale_of(me.sheet, name) for name in me.levels if name != FORTUNE}
    favoured = scale_of(me.sheet, me.means()[using].attribute) if using else ""
    ranked = sorted(find(typed), key=lambda e: (e.scale != favoured, e.scale not in own))
    return ranked[:MOST_FOUND]


def _staged(scene: Scene, me: Character, deed: Judge) -> tuple[Scene, list[Effect], bool]:
    """As the draft will advise: the scene, its effects, and whether a Way only begins a work."""
    truth, means, terms = scene.view.facts, scene.means, deed.terms
    effects, sure = [EFFECTS[terms.effect]] if terms.effect else [], True
    if not effects and needs_effect(deed, means, deed.target):
        likely, sure = likely_effect(me, means, deed)
        effects = [likely]
    if effects and terms.also in EFFECTS:
        effects.append(EFFECTS[terms.also])
    if effects and is_worked(me, means, effects[0], sure) and is_slow(truth, me, deed, effects[0]):
        return replace(scene, aim=PLAIN, target=""), effects, True
    if deed.aim == "harm someone" and deed.target:
        means = as_weapon(truth, me, means, effects, deed.second_spend * (deed.second == ASPECT))
    unwilling = seems_unwilling(truth, scene, effects if sure else [])
    return replace(scene, means=means, unwilling=unwilling), effects, False


def _reckon(scene: Scene, me: Character, deed: Judge, effects: list[Effect]) -> Reckoning:
    truth, means, terms = scene.view.facts, scene.means, deed.terms
    clash = deed.aim in CLASHES and deed.target
    defence = Defender(BOOK, scene, deed, terms, deed.spend).expected() if clash else None
    task = task_of(deed, means, effects, defence, terms.difficulty)
    task = replace(task, resistance=task.resistance + terms.resistance + scene.resistance())
    helpers = cooperation.at_hand(BOOK, scene.view, me.who, scene.rival)
    helped = means.helped(cooperation.hoped_for(helpers, terms.crowd))
    bar = limits.bar(me, scene, effects) or limits.harmless(me, scene)
    return Reckoning(deed, helped, task, Purse.of(truth, me, means), bar)
