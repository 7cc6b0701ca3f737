"""A blow on its way: the defence, the incoming wound, and the pauses for the defender."""

from typing import Literal

from kolvir.books.fudge import combat
from kolvir.books.fudge.combat import Combatant, Defence, Terms
from kolvir.books.fudge.dice import Throw
from kolvir.books.fudge.levels import signed
from kolvir.books.fudge.play import asking, rewards
from kolvir.books.fudge.play.shelves import (
    BLOWS,
    CHOICES,
    Blow,
    Blows,
    Choice,
    announce,
    change_fighter,
    change_tactics,
    combatant,
    keep_wounds,
    onlookers,
    points_of,
    set_opening,
    spend,
    tell_player,
)
from kolvir.books.fudge.sheet import SETTINGS
from kolvir.books.fudge.wounds import SEVERITIES, Severity, a_wound, bought_down, damage, severity
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE
from kolvir.reading.words import capitalised, counted

Asking = Literal["ask", "ask, then draft"]
Meeting = Literal[Defence, Asking]

_RESULTS: dict[Literal["miss", Severity], str] = {"miss": "A miss"}
_RESULTS.update({level: level for level in SEVERITIES})


def pause(draft: Draft, victim: str, blow: Blow, *, first: bool = False) -> None:
    """Leaves a blow for its victim to answer."""
    waiting, blow = draft.truth.one(BLOWS, victim).waiting, blow.but(id=draft.new_id("blow"))
    _keep_waiting(draft, victim, (blow, *waiting) if first else (*waiting, blow))


def resume(draft: Draft, victim: str, *, wound: bool) -> Blow:
    """Takes the blow that has waited longest."""
    waiting = draft.truth.one(BLOWS, victim).waiting
    if not waiting or bool(waiting[0].wound) != wound:
        raise Impossible(f"No {'wound' if wound else 'attack'} waits for {draft.name(victim)}.")
    _keep_waiting(draft, victim, waiting[1:])
    return waiting[0]


def drop_attacks(draft: Draft, victim: str) -> None:
    """Out of the fight, only a real wound that is already incoming still lands."""
    waiting = draft.truth.one(BLOWS, victim).waiting
    kept = tuple(blow for blow in waiting if blow.wound and not blow.stun)
    if kept != waiting:
        _keep_waiting(draft, victim, kept)
        draft.reason(f"The blow that waited for {draft.name(victim)} comes to nothing.")


def _keep_waiting(draft: Draft, victim: str, waiting: tuple[Blow, ...]) -> None:
    draft.put(BLOWS, Blows(waiting=waiting) if waiting else None, victim)
    choice, openly = None, False
    if waiting:
        blow, attacker = waiting[0], waiting[0].attacker
        choice = Choice(
            id=blow.id,
            attacker=attacker if draft.seen_by(victim).get(CAST, attacker) else "",
            wound=blow.wound,
            modifier=combat.total(calls_on(blow)),
        )
        # A pause for an NPC would betray their FUDGE points, and one for the unseen, the unseen.
        openly = draft.view.is_played(victim) and onlookers(draft, attacker) == [EVERYONE]
    draft.show(victim, CHOICES, choice, victim)
    change_fighter(draft, victim, answering=openly)


def answers_for_themselves(draft: Draft, who: str) -> bool:
    return draft.view.is_played(who) and draft.truth.one(SETTINGS).answered_by != "the GM"


def say_who_is_awaited(draft: Draft, *involved: str) -> None:
    for who in filter(None, involved):
        if combatant(draft.truth, who).fighter.answering:
            announce(draft, f"Play waits for {draft.name(who)}.", who)


def narrate(draft: Draft, attacker: str, victim: str, words: str) -> None:
    """Tells the onlookers, and a victim who cannot see the attacker. Fills {a} and {v}."""
    knowing = onlookers(draft, attacker, victim)
    announce(draft, words.format(a=draft.name(attacker), v=draft.name(victim)), attacker, victim)
    for who in (attacker, victim):
        if knowing != [EVERYONE] and who not in knowing:
            told = words.format(a=draft.name_for(who, attacker), v=draft.name_for(who, victim))
            tell_player(draft, who, capitalised(told))


def calls_on(blow: Blow) -> Terms:
    """The GM's calls on the defence against it."""
    return [("the situation", blow.situation), *blow.hindrances]


def choose_defence(draft: Draft, defender: Combatant) -> Combatant:
    """The GM may change the skill that a defender uses, for the rest of the round."""
    usual = defender.defence_skill
    options = {usual.name: f"{usual.name} ({usual.level})", **asking.vital_skills(defender.sheet)}
    if len(options) > 1 and not defender.wounds.helpless:
        label = f"{defender.sheet.name} defends this round with"
        if (chosen := draft.call("defence-skill", label, usual.name, options)) != usual.name:
            change_tactics(draft, defender.who, defends_with=chosen)
    return combatant(draft.truth, defender.who)


def ways_to_ask(name: str) -> dict[Asking, str]:
    return {"ask": f"Ask {name}", "ask, then draft": f"Ask {name}, then show me"}


def usual_asking(draft: Draft) -> Asking:
    return "ask" if draft.truth.one(SETTINGS).answered_by == "the player" else "ask, then draft"


def meet(draft: Draft, defender: Combatant, blow: Blow) -> Blow:
    """Asks a player for their defence, or takes it from the GM's call. Gives the blow as met."""
    who, name, skill = defender.who, defender.sheet.name, defender.defence_skill
    unlucky = rewards.call_anti_fudge(draft, defender, "defence-")
    blow = blow.but(
        situation=asking.situation(draft, "defence", "Situation: defence"),
        hindrances=tuple(term for term in (*blow.hindrances, unlucky) if term[1]),
    )
    ways: dict[Meeting, str] = {"stand": "Unrolled"}
    advised: Meeting = "stand"
    if not draft.cannot_act(who) and defender.toll(skill) <= points_of(draft, who):
        ways["roll"] = "Rolled"
        able = defender.fighter.left and not defender.fighter.down
        if able and "riposte" in draft.truth.one(SETTINGS).stunts:
            ways["riposte"] = "Riposte"
        for way, label in ways_to_ask(name).items():
            ways[way] = label
        advised = usual_asking(draft) if answers_for_themselves(draft, who) else "stand"
    how = draft.call("answer", f"{name}’s defence", advised, ways)
    if how == "ask" or how == "ask, then draft":
        pause(draft, who, blow.but(drafted=how != "ask"))
        draft.headline = (
            f"{draft.name(blow.attacker)} {'feints at' if blow.feint else 'attacks'} {name} "
            f"at {signed(blow.attack)}. The defence is {name}’s to choose."
        )
    elif how == "stand":
        defend(draft, who, blow, how, None, 0, [])
    else:
        thrown = asking.throw_by_call(draft, who, "defence")
        points = asking.points_by_call(draft, defender, skill, "defence-points")
        defend(draft, who, blow, how, thrown, points, calls_on(blow))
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
    terms = combat.defence_terms(defender, blow.attacker, blow.phase, how, points) + calls_on(blow)
    if thrown:
        typed = thrown.modifier
        if typed and victim == draft.actor:
            typed = asking.situation(draft, "situation", "The modifier on the roll", typed)
        terms += [("dice", thrown.total), ("a modifier", typed)]
        known = combatant(draft.seen_by(victim), victim)
        own = combat.defence_terms(known, blow.attacker, blow.phase, how, points)
        points += defender.toll(defender.defence_skill)
        spend(draft, victim, points)
        calls = [*told, ("your modifier", typed)]
        tell_player(draft, victim, asking.own_roll(thrown, own, calls, points))
    if how == "riposte":
        _sacrifice_next(draft, defender)
    margin = blow.attack - combat.total(terms)
    unrolled = "" if thrown else ", unrolled"
    draft.reason(f"{defender.sheet.name}’s defence{unrolled}: {combat.worked(terms)}.")
    draft.reason(f"Attack {signed(blow.attack)}, so the margin is {signed(margin)}.")
    if how == "riposte" and margin < 0:
        _riposte(draft, attacker, defender, -margin)
    elif blow.harmless:
        _take_hold(draft, attacker, defender, margin)
    elif blow.feint:
        _feint(draft, attacker, defender, margin)
    else:
        _strike(draft, blow, defender, margin)


def _unwatched(draft: Draft, defender: str) -> bool:
    """Whether this is the defender's own answer, and will be ruled with no draft."""
    return defender == draft.actor and not draft.held


def _sacrifice_next(draft: Draft, defender: Combatant) -> None:
    left, name = defender.fighter.left, defender.sheet.name
    if not left or defender.fighter.down:
        raise Impossible(f"{name} has no phase left to sacrifice for a riposte.")
    change_fighter(draft, defender.who, left=left[1:])
    announce(draft, f"{name} gives up the {left[0]} phase.", defender.who)


def _riposte(draft: Draft, attacker: Combatant, defender: Combatant, margin: int) -> None:
    riposte = Blow(attacker=defender.who, weapon=defender.weapon())
    level = _level(draft, riposte, margin, attacker)
    result = "lands on" if level else "misses"
    words = f"{{v}} turns the attack, and the riposte {result} {{a}}."
    narrate(draft, attacker.who, defender.who, words)
    draft.headline = f"{defender.sheet.name}’s riposte {result} {attacker.sheet.name}."
    if level:
        unwatched = _unwatched(draft, defender.who)
        incoming(draft, attacker.who, riposte.but(wound=level), unwatched=unwatched)


def _take_hold(draft: Draft, attacker: Combatant, defender: Combatant, margin: int) -> None:
    works = draft.call_flag("result", "The power takes hold", margin >= 0)
    result = "takes hold of" if works else "fails against"
    narrate(draft, attacker.who, defender.who, f"The power {result} {{v}}.")
    draft.headline = f"{attacker.sheet.name}’s power {result} {defender.sheet.name}."


def _feint(draft: Draft, attacker: Combatant, defender: Combatant, margin: int) -> None:
    if draft.call_flag("result", "The feint works", margin >= 0):
        bonus = max(0, margin)
        set_opening(draft, attacker.who, defender.who, bonus)
        narrate(draft, attacker.who, defender.who, "It is a feint, and it draws {v} out.")
        draft.headline = (
            f"{attacker.sheet.name}’s feint works: {signed(bonus)} on the next attack "
            f"on {defender.sheet.name}."
        )
    else:
        narrate(draft, attacker.who, defender.who, "It is a feint, but {v} is not drawn.")
        draft.headline = f"{attacker.sheet.name}’s feint fails."


def _strike(draft: Draft, blow: Blow, defender: Combatant, margin: int) -> None:
    attacker, name = draft.name(blow.attacker), defender.sheet.name
    level = _level(draft, blow, margin, defender)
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
    incoming(draft, defender.who, wound, unwatched=_unwatched(draft, defender.who))


def _level(draft: Draft, blow: Blow, margin: int, victim: Combatant) -> Severity | None:
    points = damage(margin, blow.weapon, victim.sheet.armour)
    if margin == 0:
        draft.reason("A margin of 0 deals 1 damage, whatever the weapon and armour.")
    elif margin > 0:
        terms = [("margin", margin), ("weapon", blow.weapon), ("armour", -victim.sheet.armour)]
        least = ", and a hit deals at least 1" if combat.total(terms) < 1 else ""
        draft.reason(f"Damage: {combat.worked(terms)}{least}.")
    chosen = draft.call(
        "result", f"The blow to {victim.sheet.name}", severity(points) or "miss", _RESULTS
    )
    return None if chosen == "miss" else chosen


def incoming(draft: Draft, victim: str, blow: Blow, *, unwatched: bool = False) -> None:
    """A wound is about to land. Its victim may first spend FUDGE points on it.

    `unwatched` is a ruling made at once, with no draft in which the GM could choose for an NPC
    or speak of a death. Then the wound waits for her as it would for a player.
    """
    assert blow.wound
    target, name = combatant(draft.truth, victim), draft.name(victim)
    useful = 0 if target.wounds.helpless else SEVERITIES.index(blow.wound) + 1
    options = {str(n): str(n) for n in range(min(useful, points_of(draft, victim)) + 1)}
    ask = len(options) > 1 and (answers_for_themselves(draft, victim) or unwatched)
    answer = "ask" if ask else "0"
    if len(options) > 1:
        label = f"{name}’s FUDGE points against the wound"
        answer = draft.call("soften", label, answer, {"ask": f"Ask {name}", **options})
    fatal = not target.wounds.dead and not target.wounds.box_for(blow.wound, target.sheet.boxes)
    if answer == "ask" or (unwatched and fatal):
        pause(draft, victim, blow, first=victim == draft.actor)
        tell_player(draft, victim, f"{capitalised(a_wound(blow.wound))} is incoming.")
        draft.headline += f" {capitalised(a_wound(blow.wound))} is incoming."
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
        _beyond_the_track(draft, target)
        return
    if box != level:
        draft.reason(f"{name} has no {level} box left, so it becomes {a_wound(box)}.")
    wounds = target.wounds.marked(box, stun=blow.stun)
    keep_wounds(draft, victim, wounds)
    _report(draft, victim, blow, a_wound(box) + " (stun)" * blow.stun)
    if box not in SEVERITIES[:3]:
        change_fighter(draft, victim, down=True)
        announce(draft, f"{name} is down.", victim)


def _report(draft: Draft, victim: str, blow: Blow, wound: str) -> None:
    taken = f"{draft.name(victim)} takes {wound}."
    draft.headline = f"{draft.headline} {taken}".strip()
    tell_player(draft, victim, f"You take {wound}.")
    if draft.truth.one(SETTINGS).open_wounds:
        announce(draft, taken, victim, blow.attacker)


def _beyond_the_track(draft: Draft, target: Combatant) -> None:
    name = target.sheet.name
    draft.warn(f"{name} has no box left for this wound. Life or death is for you to say.")
    if draft.call_flag("dies", f"{name} dies", False):
        keep_wounds(draft, target.who, target.wounds.but(dead=True))
        _keep_waiting(draft, target.who, ())
        announce(draft, f"{name} is dead.", target.who)
        draft.headline = f"{name} dies."
    else:
        tell_player(draft, target.who, "You are wounded again, and cling to life.")
        draft.headline = f"{name} is wounded again, and clings to life."
