"""Things that are destroyed: by Disruption, by force, or by the nearness of something greater."""

from dataclasses import dataclass

from kolvir.books.nobles.play import standing_effects
from kolvir.books.nobles.play.character import character
from kolvir.books.nobles.play.shelves import STANDING, StandingEffect, StandingKind
from kolvir.books.nobles.play.situation import Obstacle, Situation
from kolvir.books.nobles.rules.aims import BREAKING, aim_in
from kolvir.books.nobles.rules.attributes import CONJURATION
from kolvir.books.nobles.rules.effect_search import Effect, mentions
from kolvir.books.nobles.rules.pools import is_pillar
from kolvir.books.nobles.rules.scales import MAJOR_DISRUPTION
from kolvir.core.drafts import Draft

STURDINESS: dict[StandingKind, int] = {"tendril": 3, "road": 5}
"""On the scale of Aspect, where the thing gives no level of its own. Any force can break these."""
DISRUPTABLE: tuple[StandingKind, ...] = (
    *standing_effects.FRAIL,
    *standing_effects.SPELLS,
    *standing_effects.ON_THE_SHEET,
    "glamour",
)
NOTHING = "nothing"


@dataclass(frozen=True)
class Breakable:
    """A thing that an action sets out to destroy."""

    key: str
    thing: StandingEffect
    difficulty: int
    only_stilled: bool = False

    def obstacles(self, draft: Draft) -> list[Obstacle]:
        label = standing_effects.titled(draft.view, self.thing)
        return [Obstacle(self.key, label, self.thing.strength)] if self.thing.strength else []


def by_force(draft: Draft, situation: Situation) -> Breakable | None:
    """A Tendril or a Road in this place, if the words set out to break it."""
    effects = standing_effects.in_force(draft.truth, situation.who)
    near = {k: e for k, e in effects.items() if e.kind in STURDINESS and situation.near(e)}
    near = {k: e for k, e in near.items() if e.owner != situation.who or e.kind == "road"}
    blow = not situation.target and aim_in(situation.words) == "harm someone"
    meant = _named_in_words(situation, near) if blow or mentions(situation.words, BREAKING) else ""
    if not (key := _call_thing(draft, near, meant)):
        return None
    thing = near[key]
    return Breakable(key, thing, STURDINESS[thing.kind] if thing.level is None else thing.level)


def by_disruption(draft: Draft, situation: Situation, effect: Effect) -> Breakable | None:
    """Minor Disruption undoes a Sketch or one's own work. Anything more takes Major Disruption."""
    made = {
        key: thing
        for key, thing in standing_effects.in_force(draft.truth, situation.who).items()
        if thing.kind in DISRUPTABLE
        and standing_effects.power_of(thing) in (situation.means.attribute, "")
    }
    near = {k: e for k, e in made.items() if situation.near(e)}
    theirs = {k: e for k, e in near.items() if situation.target in (e.owner, e.subject)}
    foreign = {k: e for k, e in near.items() if e.owner != situation.who}
    likely = (theirs if situation.target else foreign) or ({} if situation.target else near)
    only = next(iter(likely)) if len(likely) == 1 else ""
    meant = _named_in_words(situation, likely) or _named_in_words(situation, near) or only
    if not (key := _call_thing(draft, made, meant)):
        return None
    thing, level = made[key], effect.row.level
    minor_will_do = thing.kind in standing_effects.FRAIL or thing.owner == situation.who
    if minor_will_do or level >= MAJOR_DISRUPTION:
        return Breakable(key, thing, level)
    if situation.means.attribute == CONJURATION:
        return Breakable(key, thing, level, only_stilled=True)
    draft.reason(f"Another's {thing.kind} gives way only to Major Disruption.")
    return Breakable(key, thing, MAJOR_DISRUPTION)


def _named_in_words(situation: Situation, things: dict[str, StandingEffect]) -> str:
    def named(key: str) -> int:
        return mentions(situation.words, f"{things[key].name}, {things[key].kind.split()[-1]}")

    best = max(things, key=named, default="")
    return best if best and named(best) else ""


def _call_thing(draft: Draft, things: dict[str, StandingEffect], advised: str) -> str:
    if not things:
        return ""
    options = {NOTHING: "Nothing"} | {
        k: standing_effects.titled(draft.view, e) for k, e in things.items()
    }
    call = "destroys" if next(iter(things.values())).kind in STURDINESS else "disrupts"
    key = draft.call(call, f"It {call}", advised or NOTHING, options)
    return "" if key == NOTHING else key


def destroy(draft: Draft, to_break: Breakable) -> None:
    title = standing_effects.titled(draft.view, to_break.thing)
    label = "It is destroyed, though Minor Disruption only puts another's work out of action"
    if to_break.only_stilled and not draft.call_flag("destroyed", label, False):
        draft.put(STANDING, to_break.thing.but(stilled=True), to_break.key)
        draft.headline += f" {title} is out of action."
    else:
        standing_effects.end_effect(draft, to_break.key, "is destroyed")
        draft.headline += f" {title} is destroyed."


def expose_grotesques(draft: Draft, situation: Situation, level: int) -> None:
    """One collapses where a Pillar is used, or when its Master deals with a Prince."""
    me = character(draft.truth, situation.who)
    pillar = is_pillar(me.sheet, situation.means.attribute)
    for key, thing in standing_effects.in_force(draft.truth, situation.who).items():
        unbegun = standing_effects.time_to_go(draft.truth, thing, situation.who) > thing.making
        if thing.kind != "grotesque" or not situation.near(thing) or unbegun:
            continue
        if thing.owner == situation.who:
            other = character(draft.truth, situation.target) if situation.target else None
            prince = other is not None and other.sheet.prince
        else:
            touched = situation.target == thing.owner or _named_in_words(situation, {key: thing})
            prince = me.sheet.prince and bool(touched)
        title = standing_effects.titled(draft.view, thing)
        if (pillar or prince) and draft.call_flag(
            f"collapse/{key}", f"{title} collapses", thing.strength < max(level, 1)
        ):
            draft.cue(f"{title} does not survive {'a Pillar' if pillar else 'a Prince'}.")
            standing_effects.end_effect(draft, key, "collapses")
