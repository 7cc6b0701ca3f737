"""What an action is for and whom it concerns: proposed from its words, and the GM's to change."""

from typing import get_args

from kolvir.base.words import listed
from kolvir.books.nobles.play.character import is_dead, nobles, whereabouts
from kolvir.books.nobles.play.circumstances import Scene
from kolvir.books.nobles.play.deed import LEAVES, Deed
from kolvir.books.nobles.play.harm import need_living
from kolvir.books.nobles.play.shelves import FIGHTS, OFFERS
from kolvir.books.nobles.rules import aims
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.aims import AT_SOMEONE, HOSTILE, PLAIN, Aim
from kolvir.books.nobles.rules.attributes import GLAMOUR
from kolvir.books.nobles.rules.effect_search import Effect, mentions
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts

AIMS: dict[Aim, str] = {aim: aim.capitalize() for aim in get_args(Aim)}
NOBODY = "nobody"


def take_aim(draft: Draft, who: str, means: Means, deed: Deed, target: str) -> tuple[Aim, str]:
    others = {other: name for other, name in nobles(draft.view).items() if other != who}
    if target != who and draft.truth.get(SHEETS, target):
        others[target] = draft.name(target)
    else:
        target = ""
    said = deed.aim if deed.aim != PLAIN else aims.aim_in(deed.words)
    # The name of a spell that is being hung says nothing of what is done now.
    hanging = means.uncanny and mentions(deed.words, "hang")
    if deed.aim == PLAIN and (hanging or (said == "work on a mind" and not means.uncanny)):
        said = PLAIN
    named = target or (
        "" if said in LEAVES or hanging else _meant(draft, who, deed.words, said, others)
    )
    if deed.aim == PLAIN and said in AT_SOMEONE and not named:
        said = PLAIN
    aim = draft.call("aim", "In order to", said, AIMS)
    options = {NOBODY: "Nobody"} | others
    chosen = draft.call("target", "Whom it concerns", named or NOBODY, options)
    if (aim, chosen) == (said, named or NOBODY) and (said, named) != (deed.aim, target):
        taken = [f"is in order to {said}"] if said != deed.aim else []
        taken += [f"concerns {draft.name(named)}"] if named != target else []
        draft.cue(f"To judge by the words, this {listed(taken)}.")
    if chosen == NOBODY:
        aimed = aim in AT_SOMEONE or aims.aim_in(deed.words) in AT_SOMEONE
        if aimed and not (named or hanging) and mentions(deed.words, aims.SOMEBODY):
            draft.warn("This seems aimed at someone. Nobody resists until you say who it is.")
        return aim, ""
    if aim in AT_SOMEONE:
        need_living(draft, chosen)
    return aim, chosen


def _meant(draft: Draft, who: str, words: str, aim: Aim, others: dict[str, str]) -> str:
    """The one who is named, or else the only one whom “him” or “her” can mean."""
    truth = draft.truth
    known = [other for other in others if draft.by_gm or draft.name_for(who, other, "")]
    best = max(known, key=lambda other: mentions(words, others[other]), default="")
    if best and mentions(words, others[best]):
        return best
    if aim == PLAIN or not mentions(words, aims.SOMEBODY):
        return ""
    if (clash := truth.get(FIGHTS, who)) and clash.target in others:
        return clash.target
    place = whereabouts(truth, who)
    here = [o for o in known if whereabouts(truth, o) == place and not is_dead(truth, o)]
    return here[0] if len(here) == 1 else ""


def seems_unwilling(truth: Facts, scene: Scene, effects: list[Effect]) -> bool:
    """Whether a Pillar, a Way or a Gift is turned on someone, under an aim that does not say so."""
    if not _may_be_turned(truth, scene):
        return False
    offer = truth.get(OFFERS, scene.target)
    if scene.means.attribute == GLAMOUR:
        # It is laid on its subject, whatever the form or the words say that it is for.
        turned = scene.aim in (PLAIN, "spy or search")
    else:
        turned = scene.aim == PLAIN and not mentions(scene.words, aims.KINDLY)
    or_default = (offer and offer.leader == scene.who) or any(map(_leaves_them_be, effects))
    return aims.aim_in(scene.words) in HOSTILE or (turned and not or_default)


def is_unwilling(draft: Draft, scene: Scene, effects: list[Effect]) -> bool:
    label = f"It is turned on {draft.name(scene.target)}, who is unwilling"
    advised = seems_unwilling(draft.truth, scene, effects)
    return _may_be_turned(draft.truth, scene) and draft.call_flag("unwilling", label, advised)


def _may_be_turned(truth: Facts, scene: Scene) -> bool:
    alive = bool(scene.target) and not is_dead(truth, scene.target)
    return alive and scene.means.uncanny and scene.aim not in HOSTILE


def _leaves_them_be(effect: Effect) -> bool:
    """A shield, a likeness or a Disruption concerns someone without touching them."""
    row = effect.row
    likeness = effect.scale == "Trump" and (row.makes or row.leaves)
    return bool(likeness) or row.disrupts or row.leaves in ("protection", "hung spell")
