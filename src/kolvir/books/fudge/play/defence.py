"""The defence against a blow, and what the margin makes of it."""

from typing import Literal

from kolvir.books.fudge.play import advancement, fields, throws
from kolvir.books.fudge.play.blows import (
    WayToAsk,
    answers_for_themselves,
    defence_calls,
    leave_waiting,
    threaten_wound,
    usual_asking,
    ways_to_ask,
)
from kolvir.books.fudge.play.changes import (
    change_fighter,
    change_tactics,
    known_points,
    set_opening,
    spend,
)
from kolvir.books.fudge.play.shelves import Blow, combatant
from kolvir.books.fudge.play.tellings import announce, narrate, tell_player
from kolvir.books.fudge.rules import combat
from kolvir.books.fudge.rules.combat import Combatant, Defence, Terms
from kolvir.books.fudge.rules.dice import Throw
from kolvir.books.fudge.rules.initiative import actions_in
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.wounds import SEVERITIES, Severity, damage, severity
from kolvir.books.fudge.settings import SETTINGS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible

DefenceCall = Literal[Defence, WayToAsk]

_RESULTS: dict[Literal["miss", Severity], str] = {"miss": "A miss"}
_RESULTS.update({level: level for level in SEVERITIES})


def choose_defence(draft: Draft, defender: Combatant) -> Combatant:
    """The GM may change the skill that a defender uses, for the rest of the round."""
    usual = defender.defence_skill
    options = {usual.name: usual.label, **fields.vital_skills(defender.sheet)}
    if len(options) > 1 and not defender.wounds.helpless:
        label = f"{defender.sheet.name} defends this round with"
        if (chosen := draft.call("defence-skill", label, usual.name, options)) != usual.name:
            change_tactics(draft, defender.who, defends_with=chosen)
    return combatant(draft.truth, defender.who)


def ask_or_defend(draft: Draft, defender: Combatant, blow: Blow) -> Blow:
    """Asks a player for their defence, or takes it from the GM's call. Gives the blow as met."""
    who, name, skill = defender.who, defender.sheet.name, defender.defence_skill
    unlucky = advancement.call_anti_fudge(draft, defender, "defence-")
    blow = blow.but(
        situation=throws.call_situation(draft, "defence", "Modifier to the defence"),
        hindrances=tuple(term for term in (*blow.hindrances, unlucky) if term[1]),
    )
    ways: dict[DefenceCall, str] = {"stand": "No roll"}
    advised: DefenceCall = "stand"
    if not draft.cannot_act(who) and defender.cost_to_roll(skill) <= known_points(draft, who):
        ways["roll"] = "Roll"
        able = defender.fighter.left and not defender.fighter.down
        if able and "riposte" in draft.truth.one(SETTINGS).stunts:
            ways["riposte"] = "Riposte"
        for way, label in ways_to_ask(draft, who).items():
            ways[way] = label
        advised = usual_asking(draft) if answers_for_themselves(draft, who) else "stand"
    how = draft.call("answer", f"{name}’s defence", advised, ways)
    if how == "ask" or how == "ask, then draft":
        leave_waiting(draft, who, blow.but(drafted=how != "ask"))
        draft.headline = (
            f"{draft.name(blow.attacker)} {'feints at' if blow.feint else 'attacks'} {name} "
            f"at {signed(blow.attack)}. The defence is {name}’s to choose."
        )
    elif how == "stand":
        defend(draft, who, blow, how, None, 0, [])
    else:
        thrown = throws.throw_by_call(draft, who, "defence")
        points = throws.points_by_call(draft, defender, skill, "defence-points")
        defend(draft, who, blow, how, thrown, points, defence_calls(blow))
    return blow


def defend(
    draft: Draft,
    victim: str,
    blow: Blow,
    how: Defence,
    thrown: Throw | None,
    points: int,
    told: Terms,
) -> None:
    """Sets a defence against a blow, and follows it to its wound.

    `told` is as much of the GM's calls as the defender's own total may give away.
    """
    defender, attacker = combatant(draft.truth, victim), combatant(draft.truth, blow.attacker)
    terms = combat.defence_terms(defender, blow.attacker, blow.phase, how, points)
    terms += defence_calls(blow)
    if thrown:
        typed = thrown.modifier
        if typed and victim == draft.actor:
            typed = throws.call_situation(draft, "situation", "The modifier on the roll", typed)
        terms += [("dice", thrown.total), ("a modifier", typed)]
        known = combatant(draft.seen_by(victim), victim)
        own = combat.defence_terms(known, blow.attacker, blow.phase, how, points)
        points += defender.cost_to_roll(defender.defence_skill)
        spend(draft, victim, points)
        calls = [*told, ("your modifier", typed)]
        tell_player(draft, victim, throws.roll_in_words(thrown, own, calls, points))
    if how == "riposte":
        _sacrifice_next(draft, defender)
    margin = blow.attack - combat.total(terms)
    unrolled = "" if thrown else ", with no roll"
    draft.reason(f"{defender.sheet.name}’s defence{unrolled}: {combat.written_sum(terms)}.")
    draft.reason(f"Attack {signed(blow.attack)}, so the margin is {signed(margin)}.")
    if how == "riposte" and margin < 0:
        _riposte(draft, attacker, defender, -margin)
    elif blow.harmless:
        _take_hold(draft, attacker, defender, margin)
    elif blow.feint:
        _feint(draft, attacker, defender, margin)
    else:
        _strike(draft, blow, defender, margin)


def _is_undrafted(draft: Draft, defender: str) -> bool:
    """Whether this is the defender's own answer, and will be ruled with no draft."""
    return defender == draft.actor and not draft.held


def _sacrifice_next(draft: Draft, defender: Combatant) -> None:
    left, name = defender.fighter.left, defender.sheet.name
    if not left or defender.fighter.down:
        raise Impossible(f"{name} has no phase left to sacrifice for a riposte.")
    change_fighter(draft, defender.who, left=left[1:])
    announce(draft, f"{name} tries a riposte, giving up {actions_in(left[:1])}.", defender.who)


def _riposte(draft: Draft, attacker: Combatant, defender: Combatant, margin: int) -> None:
    riposte = Blow(attacker=defender.who, weapon=defender.weapon())
    level = _wound_level(draft, riposte, margin, attacker)
    result = "lands on" if level else "misses"
    words = f"{{v}} turns the attack, and the riposte {result} {{a}}."
    narrate(draft, attacker.who, defender.who, words)
    draft.headline = f"{defender.sheet.name}’s riposte {result} {attacker.sheet.name}."
    if level:
        undrafted = _is_undrafted(draft, defender.who)
        threaten_wound(draft, attacker.who, riposte.but(wound=level), undrafted=undrafted)


def _take_hold(draft: Draft, attacker: Combatant, defender: Combatant, margin: int) -> None:
    works = draft.call_flag("result", "The power takes hold", margin >= 0)
    result = "takes hold of" if works else "fails against"
    narrate(draft, attacker.who, defender.who, f"The power {result} {{v}}.")
    draft.headline = f"{attacker.sheet.name}’s power {result} {defender.sheet.name}."


def _feint(draft: Draft, attacker: Combatant, defender: Combatant, margin: int) -> None:
    if draft.call_flag("result", "The feint works", margin >= 0):
        bonus = max(0, margin)
        set_opening(draft, attacker.who, defender.who, bonus)
        narrate(draft, attacker.who, defender.who, "It is a feint, and {v} falls for it.")
        gain = signed(bonus) if bonus else "only just, so no bonus"
        draft.headline = (
            f"{attacker.sheet.name}’s feint works: {gain} on the next attack "
            f"on {defender.sheet.name}."
        )
    else:
        narrate(draft, attacker.who, defender.who, "It is a feint, but {v} does not fall for it.")
        draft.headline = f"{attacker.sheet.name}’s feint fails."


def _strike(draft: Draft, blow: Blow, defender: Combatant, margin: int) -> None:
    attacker, name = draft.name(blow.attacker), defender.sheet.name
    level = _wound_level(draft, blow, margin, defender)
    if level is None:
        narrate(draft, blow.attacker, defender.who, "{a} misses {v}.")
        draft.headline = f"{attacker} misses {name}."
        if margin < 0:
            draft.otherwise(f"{-margin} more on the attack would have drawn blood.")
        return
    narrate(draft, blow.attacker, defender.who, "{a} hits {v}.")
    draft.headline = f"{attacker} hits {name}."
    if margin >= 0:
        draft.otherwise(f"{margin + 1} more on the defence would have turned it.")
    if defender.tactics.power and not defender.tactics.power.ready:
        draft.cue(f"{name} was preparing {defender.tactics.power.name}. Does the blow spoil it?")
    wound = Blow(attacker=blow.attacker, stun=blow.stun, wound=level)
    threaten_wound(draft, defender.who, wound, undrafted=_is_undrafted(draft, defender.who))


def _wound_level(draft: Draft, blow: Blow, margin: int, victim: Combatant) -> Severity | None:
    points = damage(margin, blow.weapon, victim.sheet.armour)
    if margin == 0:
        draft.reason("A margin of 0 deals 1 damage, whatever the weapon and armour.")
    elif margin > 0:
        terms = [("margin", margin), ("weapon", blow.weapon), ("armour", -victim.sheet.armour)]
        least = ", and a hit deals at least 1" if combat.total(terms) < 1 else ""
        draft.reason(f"Damage: {combat.written_sum(terms)}{least}.")
    chosen = draft.call(
        "result", f"The blow to {victim.sheet.name}", severity(points) or "miss", _RESULTS
    )
    return None if chosen == "miss" else chosen
