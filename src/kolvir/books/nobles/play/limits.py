"""What no spend can get round: a Sketch's frailty, a full store, scrying without the Pattern."""

from kolvir.books.nobles.play import creations, standing_effects
from kolvir.books.nobles.play.character import Character, whereabouts
from kolvir.books.nobles.play.shelves import FIGHTS, STANDING
from kolvir.books.nobles.play.situation import Situation
from kolvir.books.nobles.rules.aims import AT_SOMEONE, SCRYING
from kolvir.books.nobles.rules.attributes import ASPECT, PATTERN, TRUMP, unflawed
from kolvir.books.nobles.rules.effect_search import Effect, mentions, scale_of
from kolvir.books.nobles.rules.scales import MINOR_MANIPULATION
from kolvir.core.drafts import Draft

NO_PATTERN = "scrying with Trumps takes the Pattern"
NO_SKETCH = "none"


def knows_the_pattern(me: Character) -> bool:
    return any(unflawed(name) == PATTERN and level for name, level in me.levels.items())


def why_impossible(me: Character, situation: Situation, effects: list[Effect]) -> str:
    """Why the action cannot work, or nothing."""
    means, truth = situation.means, situation.view.facts
    if means.attribute == TRUMP and not means.gift and not knows_the_pattern(me):
        spying = situation.aim == "spy or search" and any(
            e.row.name == "Major Craft" for e in effects
        )
        if spying or mentions(situation.words, SCRYING):
            return NO_PATTERN
    if creations.only_stores(means) and situation.aim in AT_SOMEONE:
        return f"{means.name} only holds a spell, which has to be made and then released"
    if means.gift and any(
        thing.stilled and thing.name == means.name
        for thing in standing_effects.owned(truth, me.who, "conjuration").values()
    ):
        return f"{means.name} has been put out of action"
    far = situation.target and whereabouts(truth, situation.target) != situation.place
    if far and means.force == MINOR_MANIPULATION:
        return "a Tendril of Minor Manipulation does not reach into another Shadow"
    return ""


def why_harmless(me: Character, situation: Situation) -> str:
    """Why their means can deal no wound just now, or nothing."""
    means, truth = situation.means, situation.view.facts
    if situation.aim != "harm someone" or not situation.target:
        return ""
    if means.gift is None:
        slow = scale_of(me.sheet, means.attribute) == PATTERN and truth.get(FIGHTS, me.who)
        return "an Alteration takes days, which is too slow for a fight" if slow else ""
    if means.gift.reach == "self-bounded":
        return f"{means.name} affects only its owner"
    # The weapon table is in Aspect. A level on a Power's table says what can be worked.
    if means.attribute != ASPECT and not (
        situation.released or creations.is_made(truth, me.who, means)
    ):
        return f"{means.name} does the work of {means.attribute} {means.level}, and is no weapon"
    return ""


def call_harmless(draft: Draft, me: Character, situation: Situation) -> str:
    """Why their means can deal no wound, once the GM has had her say, or nothing."""
    why, means = why_harmless(me, situation), situation.means
    blow = situation.aim == "harm someone" and situation.target and not situation.released
    doubtful = blow and means.gift and not means.gift.fights_by_itself
    if not (why or doubtful):
        return ""
    if not draft.call_flag("weapon", f"{means.name} can wound here and now", not why):
        return why or f"{means.name} is no weapon"
    if not why:
        draft.cue(f"Check that {means.name} is a thing that wounds.")
    return ""


def call_full_store(
    draft: Draft, me: Character, situation: Situation, effects: list[Effect]
) -> str:
    if not any(effect.row.leaves == "hung spell" for effect in effects):
        return ""
    for spell in creations.spells_in(draft.truth, me, situation.means).values():
        if not draft.call_flag("replace", f"“{spell.name}” gives way to the new spell", False):
            return f"{situation.means.name} holds one spell, and “{spell.name}” is in it"
    return ""


def call_sketch(draft: Draft, situation: Situation) -> str:
    """The key of the Trump Sketch through which the action goes, if it goes through one."""
    if situation.means.attribute != TRUMP or situation.aim not in (*AT_SOMEONE, "spy or search"):
        return ""
    mine = standing_effects.owned(draft.truth, situation.who, "sketch")
    mine = {key: e for key, e in mine.items() if standing_effects.power_of(e) in (TRUMP, "")}
    if not mine:
        return ""
    likeness = next(
        (k for k, e in mine.items() if situation.target and e.subject == situation.target), ""
    )
    advised = likeness or (next(iter(mine)) if mentions(situation.words, "sketch") else NO_SKETCH)
    options = {NO_SKETCH: "No Sketch"} | {key: sketch.name for key, sketch in mine.items()}
    key = draft.call("sketch", "It goes through the Sketch", advised, options)
    return "" if key == NO_SKETCH else key


def strain_sketch(draft: Draft, situation: Situation, key: str, will: int) -> str:
    """A Sketch bears no more will than its own Resistance, and breaks under more."""
    sketch = draft.truth.need(STANDING, key)
    if standing_effects.time_to_go(draft.truth, sketch):
        return f"the Sketch “{sketch.name}” is not finished"
    if situation.aim not in AT_SOMEONE or sketch.strength >= max(will, 1):
        return ""
    if not draft.call_flag("breaks", f"The Sketch “{sketch.name}” gives way", True):
        return ""
    standing_effects.end_effect(draft, key, "gives way")
    return f"a Sketch with a Resistance of {sketch.strength} cannot bear a will of {will}"
