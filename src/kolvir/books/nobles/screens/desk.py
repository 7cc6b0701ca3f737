"""The GM's screen: find an effect, and see what each spend would achieve."""

from collections.abc import Mapping
from dataclasses import replace

from kolvir.books.nobles.attributes import ASPECT, FORTUNE
from kolvir.books.nobles.effects import EFFECTS, Effect, find, scale_of
from kolvir.books.nobles.play import helping
from kolvir.books.nobles.play.acting import Judge
from kolvir.books.nobles.play.character import Character, character, nobles
from kolvir.books.nobles.play.deed import CLASHES, HOSTILE, Terms
from kolvir.books.nobles.play.defending import Defender
from kolvir.books.nobles.play.harm import fortune_holds
from kolvir.books.nobles.play.reckoning import (
    Purse,
    Reckoning,
    likely_effect,
    needs_effect,
    task_of,
)
from kolvir.books.nobles.play.scene import Scene
from kolvir.books.nobles.screens.action import AIMS, CARES
from kolvir.books.nobles.screens.unfinished import so_far
from kolvir.core.time import place_of, span
from kolvir.core.views import View

MOST_FOUND = 6


def desk(view: View, query: Mapping[str, str]) -> Mapping[str, object]:
    cast = nobles(view)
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
    scene = Scene(view, who, means, deed.aim, target, deed.words)
    reckoning, effects = _reckon(scene, me, deed)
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
        "helpers": [view.name(helper) for helper in helping.offers_to(view.facts, who)],
        "reckoning": reckoning,
        "span": span,
        "others": {"": "Nobody"} | {other: cast[other] for other in cast if other != who},
        "unmentioned": scene.deeds_unmentioned(),
        "luck": _luck(scene),
    }


def _luck(scene: Scene) -> int:
    """The Feat Points that the target's Fortune could still add in the draft."""
    truth, target = scene.view.facts, scene.target
    if target and scene.aim in HOSTILE and fortune_holds(truth, target):
        return character(truth, target).left(truth, FORTUNE)
    return 0


def _found(me: Character, using: str, typed: str) -> list[Effect]:
    """Effects on the character's own tables come first."""
    own = {scale_of(me.sheet, name) for name in me.levels if name != FORTUNE}
    favoured = scale_of(me.sheet, me.means()[using].attribute) if using else ""
    ranked = sorted(find(typed), key=lambda e: (e.scale != favoured, e.scale not in own))
    return ranked[:MOST_FOUND]


def _reckon(scene: Scene, me: Character, deed: Judge) -> tuple[Reckoning, list[Effect]]:
    truth, means, terms = scene.view.facts, scene.means, deed.terms
    effects = [EFFECTS[terms.effect]] if terms.effect else []
    if not effects and needs_effect(deed, means, deed.target):
        effects = [likely_effect(me, means, deed)[0]]
    if effects and terms.also in EFFECTS:
        effects.append(EFFECTS[terms.also])
    resistance = terms.resistance + scene.resistance()
    clash = deed.aim in CLASHES and deed.target
    defence = Defender(scene, deed, terms, deed.spend).expected() if clash else None
    task = task_of(deed, effects, defence, terms.difficulty)
    task = replace(task, resistance=task.resistance + resistance)
    helped = means.helped(helping.hoped_for(truth, me.who, terms.crowd))
    return Reckoning(deed, helped, task, Purse.of(truth, me, means)), effects
