"""Wounds and death."""

from kolvir.books.nobles.play.character import character
from kolvir.books.nobles.play.shelves import HEALTH
from kolvir.books.nobles.rules.wounds import WOUNDS, Wound, suffer, wound_at
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible


def wound(draft: Draft, who: str, kind: Wound) -> str:
    """Deals a wound, and says for the GM what came of it."""
    me, health = character(draft.truth, who), draft.truth.one(HEALTH, who)
    if health.dead:
        return f"{me.name} is past wounding."
    result = suffer(me.sheet.aspect, health.marked, kind)
    if result == "scratch":
        draft.tell(who, "You are scratched and bruised, no more.")
        return f"{me.name} can still take a worse wound, so a {kind} wound is only a scratch."
    if result == "death":
        return call_death(draft, who, f"{me.name} has no box left for a {kind} wound.")
    marked = health.marked | {kind: health.marked.get(kind, 0) + 1}
    draft.keep_own(HEALTH, health.but(marked=marked), who)
    draft.tell(who, f"You take a {kind} wound.")
    return f"{me.name} takes a {kind} wound."


def call_death(draft: Draft, who: str, cause: str) -> str:
    """A death by the rules, which waits for the GM's word."""
    name = draft.name(who)
    draft.warn(f"{cause} By the rules, {name} dies.")
    if not draft.call_flag(f"dies/{who}", f"{name} dies", True):
        draft.tell(who, "You are at death's door, but you live.")
        return f"{name} is spared."
    draft.keep_own(HEALTH, draft.truth.one(HEALTH, who).but(dead=True), who)
    draft.tell(who, "You die.")
    return f"{name} dies."


def call_wound(draft: Draft, who: str, level: int, key: str) -> Wound | None:
    """The wound by the weapon table, which the GM can change."""
    options: dict[str, str] = {"none": "None"} | {kind: kind.title() for kind in WOUNDS}
    called = draft.call(key, f"{draft.name(who)}’s wound", wound_at(level) or "none", options)
    return next((kind for kind in WOUNDS if kind == called), None)


def land_blow(draft: Draft, who: str, level: int, key: str) -> str:
    kind = call_wound(draft, who, level, key)
    return wound(draft, who, kind) if kind else f"{draft.name(who)} is unhurt."


def need_living(draft: Draft, who: str) -> None:
    """For a command that was meant for someone who has since died or left the game."""
    if why := draft.cannot_act(who):
        raise Impossible(f"{draft.name(who)} is {why}.")


def severity(truth: Facts, who: str, level: int) -> int:
    """What a blow of some level would do to them, from 0 for nothing to 3 for death."""
    kind = wound_at(level)
    if kind is None:
        return 0
    result = suffer(character(truth, who).sheet.aspect, truth.one(HEALTH, who).marked, kind)
    return {"scratch": 1, "marked": 2, "death": 3}[result]
