"""A blow on its way: the pauses for its victim, and the wound as it lands."""

from typing import Literal

from kolvir.base.words import capitalised, counted
from kolvir.books.fudge.play.changes import change_fighter, change_wounds, known_points, spend
from kolvir.books.fudge.play.shelves import BLOWS, KNOWN_BLOWS, Blow, Blows, KnownBlow, combatant
from kolvir.books.fudge.play.tellings import announce, onlookers, tell_player
from kolvir.books.fudge.rules import combat
from kolvir.books.fudge.rules.combat import Combatant, Terms
from kolvir.books.fudge.rules.wounds import LIGHT_WOUNDS, a_wound, bought_down, points_to_turn
from kolvir.books.fudge.settings import SETTINGS
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE

WayToAsk = Literal["ask", "ask, then draft"]


def leave_waiting(draft: Draft, victim: str, blow: Blow, *, first: bool = False) -> None:
    """Leaves a blow for its victim to answer."""
    waiting, blow = draft.truth.one(BLOWS, victim).waiting, blow.but(id=draft.new_id("blow"))
    _put_waiting(draft, victim, (blow, *waiting) if first else (*waiting, blow))


def take_waiting(draft: Draft, victim: str, *, wound: bool) -> Blow:
    """Takes the blow that has waited longest."""
    waiting = draft.truth.one(BLOWS, victim).waiting
    if not waiting or bool(waiting[0].wound) != wound:
        raise Impossible(f"No {'wound' if wound else 'attack'} waits for {draft.name(victim)}.")
    _put_waiting(draft, victim, waiting[1:])
    return waiting[0]


def drop_attacks(draft: Draft, victim: str) -> None:
    """For one who leaves the fight: drops every waiting blow but an incoming, real wound."""
    waiting = draft.truth.one(BLOWS, victim).waiting
    kept = tuple(blow for blow in waiting if blow.wound and not blow.stun)
    if kept != waiting:
        _put_waiting(draft, victim, kept)
        draft.reason(f"The blow that waited for {draft.name(victim)} comes to nothing.")


def _put_waiting(draft: Draft, victim: str, waiting: tuple[Blow, ...]) -> None:
    draft.put(BLOWS, Blows(waiting=waiting) if waiting else None, victim)
    known, openly = None, False
    if waiting:
        blow, attacker = waiting[0], waiting[0].attacker
        known = KnownBlow(
            id=blow.id,
            attacker=attacker if draft.seen_by(victim).get(CAST, attacker) else "",
            wound=blow.wound,
            modifier=combat.total(defence_calls(blow)),
        )
        # A pause for an NPC would betray their FUDGE points, and one for the unseen, the unseen.
        openly = draft.view.is_played(victim) and onlookers(draft, attacker) == [EVERYONE]
    draft.show(victim, KNOWN_BLOWS, known, victim)
    change_fighter(draft, victim, answering=openly)


def hold_if_another_waits(draft: Draft, victim: str) -> None:
    """Makes an answer a draft if it uncovers another blow, so the GM sees what that shows."""
    for blow in draft.truth.one(BLOWS, victim).waiting[1:2]:
        draft.held |= not blow.wound or bool(draft.seen_by(victim).get(CAST, blow.attacker))


def answers_for_themselves(draft: Draft, who: str) -> bool:
    return draft.view.is_played(who) and draft.truth.one(SETTINGS).answered_by != "the GM"


def say_who_is_awaited(draft: Draft, *involved: str) -> None:
    for who in filter(None, involved):
        if combatant(draft.truth, who).fighter.answering:
            announce(draft, f"Play waits for {draft.name(who)}.", who)


def defence_calls(blow: Blow) -> Terms:
    """The GM's calls on the defence against a blow."""
    return [("the situation", blow.situation), *blow.hindrances]


def ways_to_ask(draft: Draft, who: str) -> dict[WayToAsk, str]:
    ask = _asking(draft, who)
    return {"ask": ask, "ask, then draft": f"{ask}, and show me the result first"}


def _asking(draft: Draft, who: str) -> str:
    return f"Ask {draft.name(who)}" if draft.view.is_played(who) else "Ask me afterwards"


def usual_asking(draft: Draft) -> WayToAsk:
    return "ask" if draft.truth.one(SETTINGS).answered_by == "the player" else "ask, then draft"


def threaten_wound(draft: Draft, victim: str, blow: Blow, *, undrafted: bool = False) -> None:
    """A wound is about to land. Its victim may first spend FUDGE points on it.

    `undrafted` is a ruling made at once, with no draft in which the GM could choose for an NPC
    or speak of a death. Then the wound waits for her as it would for a player.
    """
    assert blow.wound
    target, name = combatant(draft.truth, victim), draft.name(victim)
    useful = 0 if target.wounds.helpless else points_to_turn(blow.wound)
    options = {str(n): str(n) for n in range(min(useful, known_points(draft, victim)) + 1)}
    ask = len(options) > 1 and (answers_for_themselves(draft, victim) or undrafted)
    answer = "ask" if ask else "0"
    if len(options) > 1:
        label = f"{name}’s FUDGE points against the wound"
        answer = draft.call("soften", label, answer, {"ask": _asking(draft, victim), **options})
        if answer == "0":
            held = counted(known_points(draft, victim), "FUDGE point")
            draft.otherwise(f"{name} has {held}. Each one spent lowers the wound by a level.")
    fatal = not target.wounds.dead and not target.wounds.box_for(blow.wound, target.sheet.boxes)
    if answer == "ask" or (undrafted and fatal):
        leave_waiting(draft, victim, blow, first=victim == draft.actor)
        incoming = f"{capitalised(a_wound(blow.wound))}{' (stun)' * blow.stun} is incoming."
        tell_player(draft, victim, incoming)
        draft.headline += f" {incoming}"
    else:
        land(draft, victim, blow, int(answer))


def land(draft: Draft, victim: str, blow: Blow, points: int) -> None:
    assert blow.wound
    target, name = combatant(draft.truth, victim), draft.name(victim)
    if target.wounds.dead:
        draft.headline = f"{name} is dead already."
        return
    level = bought_down(blow.wound, points)
    if points:
        spend(draft, victim, points)
        paid = f"{counted(points, 'FUDGE point')} against {a_wound(blow.wound)}"
        draft.reason(f"{name} spends {paid}.")
        tell_player(draft, victim, f"You spend {paid}.")
    if level is None:
        _report(draft, victim, blow, "no wound")
        return
    box = target.wounds.box_for(level, target.sheet.boxes)
    if box is None:
        _call_life_or_death(draft, target)
        return
    if box != level:
        draft.reason(f"{name} has no {level} box left, so it becomes {a_wound(box)}.")
    change_wounds(draft, victim, lambda wounds: wounds.marked(box, stun=blow.stun))
    _report(draft, victim, blow, a_wound(box) + " (stun)" * blow.stun)
    if box not in LIGHT_WOUNDS:
        change_fighter(draft, victim, down=True)
        announce(draft, f"{name} is down.", victim)


def _report(draft: Draft, victim: str, blow: Blow, wound: str) -> None:
    taken = f"{draft.name(victim)} takes {wound}."
    draft.headline = f"{draft.headline} {taken}".strip()
    tell_player(draft, victim, f"You take {wound}.")
    if draft.truth.one(SETTINGS).open_wounds:
        announce(draft, taken, victim, blow.attacker)


def _call_life_or_death(draft: Draft, target: Combatant) -> None:
    name = target.sheet.name
    draft.warn(f"{name} has no box left for this wound. Life or death is for you to say.")
    if draft.call_flag("dies", f"{name} dies", False):
        change_wounds(draft, target.who, lambda wounds: wounds.but(dead=True))
        _put_waiting(draft, target.who, ())
        announce(draft, f"{name} is dead.", target.who)
        draft.headline = f"{name} dies."
    else:
        tell_player(draft, target.who, "You are wounded again, and cling to life.")
        draft.headline = f"{name} is wounded again, and clings to life."
