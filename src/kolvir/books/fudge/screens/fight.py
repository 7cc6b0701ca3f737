"""The fight, as the GM, a player and the projector each see it."""

from collections.abc import Mapping
from dataclasses import replace

from kolvir.base.words import listed
from kolvir.books.fudge.describe import wound_track
from kolvir.books.fudge.play import fields, opposed_rolls
from kolvir.books.fudge.play.actions import Action
from kolvir.books.fudge.play.defence_commands import Answer, is_answered
from kolvir.books.fudge.play.rounds import FightCommand, RoundCommand
from kolvir.books.fudge.play.shelves import (
    FIGHTERS,
    KNOWN_BLOWS,
    OPPOSED_ROLLS,
    WOUNDS,
    combatant,
    order_in,
    unanswered,
)
from kolvir.books.fudge.rules import combat
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.initiative import PHASES
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.order import Order
from kolvir.books.fudge.rules.wounds import a_wound
from kolvir.books.fudge.screens import forecast
from kolvir.books.fudge.screens.hand import Hand
from kolvir.books.fudge.screens.order_table import lines_in, true_lines
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.fudge.sheet import SHEETS
from kolvir.core.blocks import Boxes
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, derived_from
from kolvir.core.views import View

Query = Mapping[str, str]
Context = dict[str, object]


def _status(view: View, order: Order, answering: list[str]) -> str:
    if answering:
        return f"Waiting for {listed(map(view.name, answering))} to answer a blow."
    if order.unsettled:
        return f"Initiative: waiting for {listed(sorted(map(view.name, order.unsettled)))}."
    if order.turn is None:
        return "The round is over." + ("" if view.is_gm else " The GM starts the next.")
    whose = "Your" if order.turn == view.me else f"{view.name(order.turn)}’s"
    return f"{whose} turn, in the {order.phase} phase."


def _track(fighter: Combatant) -> list[Boxes]:
    return [replace(wound_track(fighter.sheet.boxes, fighter.wounds), title="")]


def _own(view: View, who: str) -> Context:
    """How one fighter stands, as far as this view knows."""
    hand = Hand(view.acting_for(who) if view.is_gm else view, {}, {})
    known = combatant(view.facts, who)
    return {"known": known, "notes": hand.notes, "track": _track(known), "signed": signed}


@derived_from(CAST, FIGHTERS)
def is_on(facts: Facts) -> bool:
    return bool(order_in(facts).fighters)


def for_projector(view: View, query: Query) -> Context:
    order = order_in(view.facts)
    return {
        "order": order,
        "phases": PHASES,
        "lines": lines_in(view.facts),
        "status": _status(view, order, order.answering),
    }


def _for_fighters(view: View) -> Context:
    return {"barter": view.facts.one(SETTINGS).barter, "a_wound": a_wound, "own": _own}


def for_player(view: View, query: Query) -> Context:
    context = for_projector(view, query)
    if view.me not in order_in(view.facts).fighters and not view.facts.get(KNOWN_BLOWS, view.me):
        return {**context, "hand": None}
    hand = Hand(view, query, fields.foes(view))
    if hand.choice:
        context["status"] = "Play waits for your answer."
    elif is_answered(view):
        context["status"] = "Your answer waits for the GM."
    return {**context, **_for_fighters(view), "hand": hand}


def for_roller(view: View, query: Query) -> Context:
    return {"hand": Hand(view, query, {}), "fighting": bool(view.facts.get(FIGHTERS, view.me))}


def for_gm(view: View, query: Query) -> Context:
    order, present = order_in(view.facts), fields.fighters(view)
    answering = unanswered(view)
    hands = {
        who: Hand(view.acting_for(who), query, {k: v for k, v in present.items() if k != who})
        for who in (*order.ranked, *answering)
    }
    drafted = any(isinstance(command, Action | Answer) for command in view.waiting)
    rollers = {} if present else view.cast_with(SHEETS)
    roller = query.get("roller", "")
    turn = None
    if order.turn and not answering and (not drafted or _cuts_in(view, hands[order.turn])):
        turn = hands[order.turn]
    return {
        **for_projector(view, query),
        **_for_fighters(view),
        "lines": true_lines(view.facts),
        "status": _status(view, order, answering),
        "hands": hands,
        "answering": [] if is_answered(view) else [hands[who] for who in answering],
        "rollers": {who: name for who, name in rollers.items() if view.is_played(who)},
        "roller": Hand(view.acting_for(roller), query, {}) if roller in rollers else None,
        "misled": _misled(view),
        "rivals": _rivals(view, query),
        "drafted": drafted,
        "fight_seen": FightCommand.stamp(view),
        "round_seen": RoundCommand.stamp(view),
        "turn": turn,
        "truths": {who: combatant(view.facts, who) for who in hands},
        "members": view.facts.all(CAST),
        "outside": {who: name for who, name in view.cast().items() if who not in present},
        "npcs_unsettled": any(not view.is_played(who) for who in order.unsettled),
        "tied": _tied(order),
        "chances": _chances(view, turn) if turn and turn.can["attack"] else (),
        "pairing": _pairing(view, order, hands),
    }


def _misled(view: View) -> dict[str, str]:
    """The players from whom a wound or its healing is withheld, with how they think they are."""
    known = {who: view.of(who).facts.one(WOUNDS, who) for who in view.cast() if view.is_played(who)}
    return {who: own.state for who, own in known.items() if own != view.facts.one(WOUNDS, who)}


def _cuts_in(view: View, hand: Hand) -> bool:
    """A hidden fighter's turn comes before the drafts of those who could not know of it."""
    waiting = {command.seen for command in view.waiting if isinstance(command, Action)}
    return view.facts.need(CAST, hand.view.me).hidden and hand.stamp("action") not in waiting


def _rivals(view: View, query: Query) -> list[Hand]:
    """Those for whom a roll waits, with no answer drafted yet."""
    contests = view.facts.all(OPPOSED_ROLLS).items()
    asked = {one.rival for key, one in contests if not opposed_rolls.is_answered(view, key)}
    return [Hand(view.acting_for(who), query, {}) for who in sorted(asked, key=view.name)]


def _tied(order: Order) -> list[str]:
    """Those whom only the coin puts behind someone."""
    ranked = [
        who for who in order.ranked if who in order.on_their_feet and who not in order.unsettled
    ]
    precedences = [order.fighters[who].precedence for who in ranked]
    return [who for place, who in enumerate(ranked) if precedences[place] in precedences[:place]]


def _chances(view: View, hand: Hand) -> forecast.Chances:
    attack, attacker = hand.attack, combatant(view.facts, hand.view.me)
    defender, phase = combatant(view.facts, attack.target), attacker.fighter.next_phase
    lead = combat.total(attack.terms(attacker, phase))
    lead -= combat.total(combat.defence_terms(defender, attacker.who, phase))
    bare = combat.bare_hands(attacker, attack.ability(attacker), attack.means, defender)
    return forecast.chances(lead + bare[0] - bare[1], attacker.weapon(attack.means), defender)


def _pairing(view: View, order: Order, hands: Mapping[str, Hand]) -> forecast.Pairing | None:
    """For whoever acts next and their likeliest target, always in the order of their names."""
    who = order.turn or next(iter(order.on_their_feet), None)
    if who is None:
        return None
    foes = {foe: name for foe, name in hands[who].targets.items() if foe in order.on_their_feet}
    if not foes:
        return None
    pair = sorted((who, replace(hands[who], targets=foes).target), key=view.name)
    fighters: list[Combatant] = [combatant(view.facts, one) for one in pair]
    return forecast.Pairing.of(fighters[0], fighters[1])
