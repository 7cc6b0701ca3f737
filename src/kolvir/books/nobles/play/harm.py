"""Wounds, death, and the price of a spend."""

from collections.abc import Iterable, Sequence

from kolvir.base.words import counted
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.character import character
from kolvir.books.nobles.play.shelves import HEALTH, LASTING_SPENDS, RECOVERY, Health, LastingSpend
from kolvir.books.nobles.rules.attributes import FATAL_SPEND, SAFE_SPENDS, SPENDS
from kolvir.books.nobles.rules.wounds import WOUNDS, Wound, suffer, wound_at
from kolvir.books.nobles.settings import SETTINGS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible


def set_health(draft: Draft, who: str, health: Health) -> None:
    draft.keep_own(HEALTH, health, who)


def wound(draft: Draft, who: str, kind: Wound) -> str:
    """Deals a wound, and says for the GM what came of it."""
    me, health = character(draft.truth, who), draft.truth.one(HEALTH, who)
    if health.dead:
        return f"{me.name} is past wounding."
    result = suffer(me.sheet.aspect, health.marked, kind)
    if result == "scratch":
        draft.tell(who, "You are scratched and bruised, no more.")
        return f"{me.name} has a heavier box free, so a {kind} wound is only a scratch."
    if result == "death":
        return call_death(draft, who, f"{me.name} has no box left for a {kind} wound.")
    marked = health.marked | {kind: health.marked.get(kind, 0) + 1}
    set_health(draft, who, health.but(marked=marked))
    draft.tell(who, f"You take a {kind} wound.")
    return f"{me.name} takes a {kind} wound."


def call_death(draft: Draft, who: str, cause: str) -> str:
    """A death by the rules, which waits for the GM's word."""
    name = draft.name(who)
    draft.warn(f"{cause} By the rules, {name} dies.")
    if not draft.call_flag(f"dies/{who}", f"{name} dies", True):
        draft.tell(who, "You are at death's door, but you live.")
        return f"{name} is spared."
    set_health(draft, who, draft.truth.one(HEALTH, who).but(dead=True))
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


def exert(
    draft: Draft, who: str, attribute: str, spend: int, held: int = 0, cards: Sequence[str] = ()
) -> None:
    """Pays for a spend, less any part of it that is held already."""
    if paid := feat_points.pay(draft, who, attribute, spend - held, cards):
        account = feat_points.say_left(draft, who, attribute)
        draft.reason(f"{counted(paid, 'Feat Point')} spent: {account}")
        if spend == FATAL_SPEND:
            overreach(draft, who)
        feat_points.follow_change(draft, who, attribute)


def overreach(draft: Draft, who: str) -> None:
    draft.warn(f"Spending {FATAL_SPEND} deals {draft.name(who)} a Fatal Wound.")
    draft.reason(wound(draft, who, "fatal"))


def need_living(draft: Draft, who: str) -> None:
    """For a command that was meant for someone who has since died or left the game."""
    if why := draft.cannot_act(who):
        raise Impossible(f"{draft.name(who)} is {why}.")


def call_spend(draft: Draft, key: str, label: str, advised: int, most: int) -> int:
    options = {str(spend): str(spend) for spend in SPENDS if spend <= max(most, advised)}
    return int(draft.call(key, label, str(advised), options))


def least_affordable(spends: Iterable[int], most: int) -> int | None:
    """The first of some spends that so many points can pay without a wound."""
    return next((spend for spend in spends if spend <= most and spend in SAFE_SPENDS), None)


def severity(truth: Facts, who: str, level: int) -> int:
    """What a blow of some level would do to them, from 0 for nothing to 3 for death."""
    kind = wound_at(level)
    if kind is None:
        return 0
    result = suffer(character(truth, who).sheet.aspect, truth.one(HEALTH, who).marked, kind)
    return {"scratch": 1, "marked": 2, "death": 3}[result]


def restart_lull(draft: Draft, who: str) -> None:
    rest = draft.truth.one(RECOVERY, who)
    if rest.lull:
        draft.put(RECOVERY, rest.but(lull=0), who)


def keep_up(draft: Draft, who: str, attribute: str, points: int) -> None:
    if not points:
        return
    draft.put(LASTING_SPENDS, LastingSpend(attribute=attribute, points=points), who)
    restart_lull(draft, who)
    settings = draft.truth.one(SETTINGS)
    known = LastingSpend(attribute=attribute, points=points if settings.tarot else 0)
    if draft.seen_by(who).get(LASTING_SPENDS, who) != known:
        draft.show(who, LASTING_SPENDS, known, who)
        draft.tell(who, f"You keep up your effort in {attribute}.")
