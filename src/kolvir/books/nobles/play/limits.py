"""What no spend can get round: a Sketch's frailty, a full store, scrying without the Pattern."""

from kolvir.books.nobles.play import creations, standing_effects
from kolvir.books.nobles.play.action_numbers import TENDRILS
from kolvir.books.nobles.play.character import Character, whereabouts
from kolvir.books.nobles.play.circumstances import Scene
from kolvir.books.nobles.play.shelves import FIGHTS, STANDING
from kolvir.books.nobles.rules.aims import AT_SOMEONE, SCRYING
from kolvir.books.nobles.rules.attributes import ASPECT, COPIES, PATTERN, TRUMP
from kolvir.books.nobles.rules.effect_search import Effect, mentions, scale_of
from kolvir.core.drafts import Draft

NO_PATTERN = "scrying with Trumps takes the Pattern"
NO_SKETCH = "none"


def knows_the_pattern(me: Character) -> bool:
    return any(COPIES.get(name, name) == PATTERN and level for name, level in me.levels.items())


def bar(me: Character, scene: Scene, effects: list[Effect]) -> str:
    """Why the action cannot work, or nothing."""
    means, truth = scene.means, scene.view.facts
    if means.attribute == TRUMP and not means.gift and not knows_the_pattern(me):
        spying = scene.aim == "spy or search" and any(e.row.name == "Major Craft" for e in effects)
        if spying or mentions(scene.words, SCRYING):
            return NO_PATTERN
    if creations.only_stores(means) and scene.aim in AT_SOMEONE:
        return f"{means.name} only holds a spell, which has to be made and then released"
    if means.gift and any(
        thing.stilled and thing.name == means.name
        for thing in standing_effects.owned(truth, me.who, "conjuration").values()
    ):
        return f"{means.name} has been stilled"
    far = scene.target and whereabouts(truth, scene.target) != scene.place
    if far and means.force == TENDRILS[0]:
        return "a Tendril of Minor Manipulation does not reach into another Shadow"
    return ""


def harmless(me: Character, scene: Scene) -> str:
    """Why their means can deal no wound just now, or nothing."""
    means, truth = scene.means, scene.view.facts
    if scene.aim != "harm someone" or not scene.target:
        return ""
    if means.gift is None:
        slow = scale_of(me.sheet, means.attribute) == PATTERN and truth.get(FIGHTS, me.who)
        return "an Alteration takes days, which is too slow for a fight" if slow else ""
    if means.gift.reach == "self-bounded":
        return f"{means.name} affects only its owner"
    # The weapon table is in Aspect. A level on a Power's table says what can be worked.
    if means.attribute != ASPECT and not (
        scene.released or creations.is_made(truth, me.who, means)
    ):
        return f"{means.name} does the work of {means.attribute} {means.level}, and is no weapon"
    return ""


def unarmed(draft: Draft, me: Character, scene: Scene) -> str:
    """As `harmless`, with the GM's word on it."""
    why, means = harmless(me, scene), scene.means
    blow = scene.aim == "harm someone" and scene.target and not scene.released
    doubtful = blow and means.gift and not means.gift.fights_by_itself
    if not (why or doubtful):
        return ""
    if not draft.call_flag("weapon", f"{means.name} can wound here and now", not why):
        return why or f"{means.name} is no weapon"
    if not why:
        draft.cue(f"Check that {means.name} is a thing that wounds.")
    return ""


def full_store(draft: Draft, me: Character, scene: Scene, effects: list[Effect]) -> str:
    if not any(effect.row.leaves == "hung spell" for effect in effects):
        return ""
    for spell in creations.held(draft.truth, me, scene.means).values():
        if not draft.call_flag("replace", f"“{spell.name}” gives way to the new spell", False):
            return f"{scene.means.name} holds one spell, and “{spell.name}” is in it"
    return ""


def sketch_used(draft: Draft, scene: Scene) -> str:
    """The key of the Trump Sketch through which the action goes, if it goes through one."""
    if scene.means.attribute != TRUMP or scene.aim not in (*AT_SOMEONE, "spy or search"):
        return ""
    mine = standing_effects.owned(draft.truth, scene.who, "sketch")
    mine = {key: e for key, e in mine.items() if standing_effects.power_of(e) in (TRUMP, "")}
    if not mine:
        return ""
    likeness = next((k for k, e in mine.items() if scene.target and e.subject == scene.target), "")
    advised = likeness or (next(iter(mine)) if mentions(scene.words, "sketch") else NO_SKETCH)
    options = {NO_SKETCH: "No Sketch"} | {key: sketch.name for key, sketch in mine.items()}
    key = draft.call("sketch", "It goes through the Sketch", advised, options)
    return "" if key == NO_SKETCH else key


def strain(draft: Draft, scene: Scene, key: str, will: int) -> str:
    """A Sketch bears no more will than its own Resistance, and breaks under more."""
    sketch = draft.truth.need(STANDING, key)
    if standing_effects.time_to_go(draft.truth, sketch):
        return f"the Sketch “{sketch.name}” is not finished"
    if scene.aim not in AT_SOMEONE or sketch.strength >= max(will, 1):
        return ""
    if not draft.call_flag("breaks", f"The Sketch “{sketch.name}” gives way", True):
        return ""
    standing_effects.end_effect(draft, key, "gives way")
    return f"a Sketch with a Resistance of {sketch.strength} cannot bear a will of {will}"
