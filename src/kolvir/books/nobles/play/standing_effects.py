"""Standing effects and made things: when they begin and end."""

import re

from kolvir.books.nobles.play.character import is_dead, living, locations
from kolvir.books.nobles.play.made_gifts import lose_gift
from kolvir.books.nobles.play.shelves import STANDING, StandingEffect, StandingKind
from kolvir.books.nobles.rules.attributes import CONJURATION, GLAMOUR, LOGRUS, SORCERY, TRUMP
from kolvir.books.nobles.rules.effect_search import mentions
from kolvir.books.nobles.rules.scales import FEW_HOURS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import CLOCKS, HOUR, PLACES, WEEK, place_of, span
from kolvir.core.views import TRUTH, View
from kolvir.features.trumps import decks

SCENE = 8 * HOUR
"""No scene or fight outlasts this."""
LIFETIMES: dict[StandingKind, int] = {
    "hung spell": WEEK,
    "spell": WEEK,
    "sketch": FEW_HOURS,
    "grotesque": FEW_HOURS,
    "tendril": SCENE,
}
FADINGS: dict[StandingKind, str] = {
    "hung spell": "has decayed",
    "spell": "has come undone",
    "sketch": "has faded",
    "grotesque": "has fallen apart",
}
USUAL_POWER: dict[StandingKind, str] = {
    "spell": SORCERY,
    "hung spell": SORCERY,
    "Trump": TRUMP,
    "conjuration": CONJURATION,
    "grotesque": CONJURATION,
    "glamour": GLAMOUR,
    "tendril": LOGRUS,
    "road": LOGRUS,
}
FRAIL: tuple[StandingKind, ...] = ("sketch", "grotesque")
SPELLS: tuple[StandingKind, ...] = ("spell", "hung spell")
ON_THE_SHEET: tuple[StandingKind, ...] = ("Trump", "conjuration", "working")
"""Their Gifts are on their owner's sheet for as long as they stand."""
MET_BY_OTHERS: tuple[StandingKind, ...] = (
    "hiding",
    "trap",
    "ward",
    "watch",
    "protection",
    "reminder",
)
SUSTAINED: tuple[StandingKind, ...] = ("hiding", "watch", "protection", "tendril")
"""Their owner has to sustain them, so they end when their owner dies."""

_PICTURE_OF = re.compile(r".*\b(?i:trump|sketch) (?:of |(?=[A-Z]))(.+?)(?: \(\d+\))?")


def pictured(view: View, card: StandingEffect) -> list[str]:
    """The people or the place on a Trump or a Trump Sketch, from its name as its owner has it."""
    if card.kind not in ("Trump", "sketch") or power_of(card) not in (TRUMP, ""):
        return []
    others = (name for who, name in view.cast().items() if who != card.owner)
    people = [name for name in others if mentions(card.name, name.replace(",", " "))]
    place = _PICTURE_OF.fullmatch(card.name)
    return people or ([place[1]] if place and place[1] != "Sketch" else [])


def power_of(effect: StandingEffect) -> str:
    """Empty where nobody has said, as for a Sketch that the GM set."""
    return effect.made_with or USUAL_POWER.get(effect.kind, "")


def amber_time(truth: Facts, who: str) -> float:
    """The minute of Amber's that a character has reached, or with none the latest of them."""
    if who:
        return truth.one(CLOCKS, who).amber
    return max((clock.amber for clock in truth.all(CLOCKS).values()), default=0)


def now_for(truth: Facts, owner: str) -> int:
    """The minute on an owner's own clock, or with no owner on Amber's."""
    return truth.one(CLOCKS, owner).lived if owner else int(amber_time(truth, ""))


def _speed(truth: Facts, place: str) -> float:
    known = truth.get(PLACES, place)
    return known.speed if known else 1


def time_left(truth: Facts, effect: StandingEffect, met_by: str = "") -> int | None:
    """Minutes until it ends, from the moment of whoever meets it, or else of its owner."""
    now = amber_time(truth, met_by or effect.owner)
    if effect.until is not None:
        return round((effect.until - now) * _speed(truth, effect.place))
    if effect.ends is None or effect.tended:
        return None
    if not effect.owner:
        return effect.ends - int(now)
    clock = truth.one(CLOCKS, effect.owner)
    ahead = max(now - clock.amber, 0) * place_of(truth, effect.owner).speed
    return effect.ends - clock.lived - round(ahead)


def time_to_go(truth: Facts, effect: StandingEffect, met_by: str = "") -> int:
    """Minutes of Amber's until it is ready."""
    if effect.since is None:
        return 0
    return max(round(effect.since - amber_time(truth, met_by or effect.owner)), 0)


def in_force(truth: Facts, met_by: str) -> dict[str, StandingEffect]:
    """Those that are not over at that character's moment. Some may not be ready yet."""

    def stands(effect: StandingEffect) -> bool:
        left = time_left(truth, effect, met_by)
        upon = effect.subject if effect.kind == "glamour" else ""
        upon = effect.owner if effect.kind in SUSTAINED else upon
        return (left is None or left > 0) and not is_dead(truth, upon)

    return {key: effect for key, effect in truth.all(STANDING).items() if stands(effect)}


def owned(truth: Facts, who: str, *kinds: StandingKind) -> dict[str, StandingEffect]:
    return {k: e for k, e in in_force(truth, who).items() if e.owner == who and e.kind in kinds}


def begin_effect(
    draft: Draft,
    effect: StandingEffect,
    minutes: int | None = None,
    told: bool = True,
    delay: int = 0,
) -> None:
    """It lasts so many `minutes` (0 is for good, None as is usual) from `delay` minutes on."""
    truth, owner = draft.truth, effect.owner
    if minutes is None:
        minutes = LIFETIMES.get(effect.kind, 0)
    start = amber_time(truth, owner) + delay / place_of(truth, owner).speed
    effect = effect.but(since=start if owner else None, ends=None)
    if minutes and effect.place:
        effect = effect.but(until=start + minutes / _speed(truth, effect.place))
    elif minutes:
        effect = effect.but(ends=now_for(truth, owner) + delay + minutes)
    key = draft.new_id("standing")
    draft.put(STANDING, effect, key)
    if owner and told:
        known = StandingEffect(name=effect.name, kind=effect.kind, owner=owner, gift=effect.gift)
        # Its Way tells a Trump Sketch from a spell's.
        known = known.but(made_with=effect.made_with) if effect.kind == "sketch" else known
        draft.show(owner, STANDING, known, key)
        for name in pictured(draft.view.of(owner), known):
            decks.regain(draft, owner, name)
        state = "is under way" if delay > 0 else "is ready"
        draft.tell(owner, f"Your {effect.kind} {state}: “{effect.name}”.")
    draft.reason(f"It leaves {described(draft.view, effect)}.")


def remove(draft: Draft, holder: str, key: str) -> StandingEffect | None:
    """Takes it from the truth or from its owner's view, and its Gift from their sheet."""
    effect = (draft.truth if holder == TRUTH else draft.seen_by(holder)).get(STANDING, key)
    if effect:
        draft.show(holder, STANDING, None, key)
        if effect.gift and effect.kind in ON_THE_SHEET:
            lose_gift(draft, holder, effect.owner, effect.gift.name)
    return effect


def end_effect(draft: Draft, key: str, how: str = "is gone", moment: float | None = None) -> None:
    """With a `moment` of Amber's, it still stands for anyone who has yet to reach that."""
    effect = draft.truth.need(STANDING, key)
    if moment is not None and effect.kind in MET_BY_OTHERS and _anyone_before(draft, moment):
        draft.put(STANDING, effect.but(until=moment, ends=None, lapsed=True), key)
    else:
        remove(draft, TRUTH, key)
    if effect.owner and remove(draft, effect.owner, key):
        draft.tell(effect.owner, f"Your {effect.kind} “{effect.name}” {how}.")


def lapse(draft: Draft, key: str, how: str) -> None:
    """Ends it at its owner's present moment."""
    owner = draft.truth.need(STANDING, key).owner
    end_effect(draft, key, how, amber_time(draft.truth, owner))


def expire(draft: Draft, who: str) -> None:
    """Ends what a character's time has outlasted, and forgets what nobody can meet again."""
    for key, effect in draft.truth.all(STANDING).items():
        left = time_left(draft.truth, effect)
        if left is None or left > 0 or not (effect.lapsed or effect.owner in (who, "")):
            continue
        how, moment = FADINGS.get(effect.kind, "is over"), effect.until
        if moment is None:
            speed = place_of(draft.truth, effect.owner).speed
            moment = amber_time(draft.truth, effect.owner) + left / speed
        if not effect.lapsed:
            draft.cue(f"{titled(draft.view, effect)} {how}.")
            end_effect(draft, key, how, moment)
        elif not _anyone_before(draft, moment):
            remove(draft, TRUTH, key)


def end_scene(draft: Draft, who: str) -> None:
    for key, effect in draft.truth.all(STANDING).items():
        if effect.owner == who and effect.fleeting and not effect.lapsed:
            draft.cue(f"{titled(draft.view, effect)} ends with the scene.")
            lapse(draft, key, "is over")
        elif effect.owner == who and effect.stilled:
            draft.put(STANDING, effect.but(stilled=False), key)


def _anyone_before(draft: Draft, moment: float) -> bool:
    return any(round(moment - amber_time(draft.truth, who)) > 0 for who in living(draft.view))


def titled(view: View, effect: StandingEffect) -> str:
    """Such as `Fiona’s ward “The hall”`."""
    whose = f"{view.name(effect.owner)}’s {effect.kind}" if effect.owner else f"The {effect.kind}"
    return f"{whose} “{effect.name}”"


def described(view: View, effect: StandingEffect) -> str:
    """Its title, with whatever numbers and state this view holds."""
    place, left = locations(view).get(effect.place), time_left(view.facts, effect)
    measure = "Penetration" if effect.kind == "watch" else "Resistance"
    level = effect.gift.level if effect.gift else effect.level
    wait = time_to_go(view.facts, effect)
    parts = [
        titled(view, effect),
        f"level {level}" if level is not None else "",
        f"{measure} {effect.strength}" if effect.strength else "",
        "with a backlash" if effect.backlash else "",
        f"on {view.name(effect.subject)}" if effect.subject not in ("", effect.owner) else "",
        f"in {place}" if place else "",
        f"hung in {effect.store}" if effect.store else "",
        f"made in {span(effect.making)}" if effect.making and not wait else "",
        f"ready in {span(wait)}" if wait else "",
        "out of action" if effect.stilled else "",
        "tended daily" if effect.tended else "",
        "for this scene" if effect.fleeting else "",
        f"{span(max(left, 0))} left" if left is not None and not effect.lapsed else "",
        "ended, except for characters who have not reached that day" if effect.lapsed else "",
    ]
    return ", ".join(filter(None, parts))
