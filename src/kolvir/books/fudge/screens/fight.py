"""The fight, as the GM, a player and the projector each see it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kolvir.books.fudge import combat
from kolvir.books.fudge.combat import Combatant
from kolvir.books.fudge.describing import wound_track
from kolvir.books.fudge.initiative import PHASES, Phase
from kolvir.books.fudge.levels import signed
from kolvir.books.fudge.order import Fighter, Order
from kolvir.books.fudge.play import asking
from kolvir.books.fudge.play.actions import Action
from kolvir.books.fudge.play.answering import Answer, is_answered
from kolvir.books.fudge.play.shelves import combatant, order_in, unanswered
from kolvir.books.fudge.screens import forecast
from kolvir.books.fudge.screens.hand import STANCE_LABELS, Hand
from kolvir.books.fudge.sheet import SETTINGS, SHEETS
from kolvir.books.fudge.wounds import a_wound
from kolvir.core.blocks import Boxes
from kolvir.core.cast import CAST
from kolvir.core.views import View
from kolvir.reading.words import listed

Query = Mapping[str, str]
Context = dict[str, object]


@dataclass(frozen=True)
class Line:
    """One fighter's line in the order of play."""

    who: str
    name: str
    fighter: Fighter
    cells: dict[Phase, str]
    """For each phase: now, to come, done, given up, or nothing."""


def _lines(view: View, order: Order) -> list[Line]:
    def cell(who: str, fighter: Fighter, phase: Phase) -> str:
        if phase in fighter.left and not fighter.down:
            return "now" if (who, phase) == (order.turn, order.phase) else "to come"
        if phase in fighter.acted:
            return "done"
        return "given up" if phase in fighter.phases else ""

    fighters = [(who, order.fighters[who]) for who in order.ranked]
    return [
        Line(who, view.name(who), fighter, {phase: cell(who, fighter, phase) for phase in PHASES})
        for who, fighter in fighters
    ]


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


def for_projector(view: View, query: Query) -> Context:
    order = order_in(view.facts)
    return {
        "order": order,
        "phases": PHASES,
        "lines": _lines(view, order),
        "status": _status(view, order, order.answering),
        "stances": STANCE_LABELS,
        "barter": view.facts.one(SETTINGS).barter,
        "a_wound": a_wound,
        "track": _track,
    }


def for_player(view: View, query: Query) -> Context:
    hand = Hand(view, query, asking.foes(view))
    context = for_projector(view, query)
    if hand.choice:
        context["status"] = "Play waits for your answer."
    elif is_answered(view):
        context["status"] = "Your answer waits for the GM."
    return {**context, "hand": hand}


def for_roller(view: View, query: Query) -> Context:
    return {"hand": Hand(view, query, {}), "fighting": view.me in order_in(view.facts).fighters}


def for_gm(view: View, query: Query) -> Context:
    order, present = order_in(view.facts), asking.fighters(view)
    answering = unanswered(view)
    hands = {
        who: Hand(view.acting_for(who), query, {k: v for k, v in present.items() if k != who})
        for who in (*order.ranked, *answering)
    }
    drafted = any(isinstance(command, Action | Answer) for command in view.waiting)
    rollers = {} if present else view.cast_with(SHEETS)
    roller = query.get("roller", "")
    turn = hands[order.turn] if order.turn and not answering and not drafted else None
    return {
        **for_projector(view, query),
        "status": _status(view, order, answering),
        "hands": hands,
        "answering": [] if is_answered(view) else [hands[who] for who in answering],
        "rollers": {who: name for who, name in rollers.items() if view.is_played(who)},
        "roller": Hand(view.acting_for(roller), query, {}) if roller in rollers else None,
        "drafted": drafted,
        "turn": turn,
        "truths": {who: combatant(view.facts, who) for who in hands},
        "members": view.facts.all(CAST),
        "outside": {who: name for who, name in view.cast().items() if who not in present},
        "npcs_unsettled": any(not view.is_played(who) for who in order.unsettled),
        "tied": _tied(order),
        "chances": _chances(view, turn) if turn and turn.can["attack"] else None,
        "pairing": _pairing(view, order, hands),
        "signed": signed,
    }


def _tied(order: Order) -> list[str]:
    """Those whom only the coin puts behind someone."""
    ranked = [who for who in order.ranked if who in order.standing and who not in order.unsettled]
    precedences = [order.fighters[who].precedence for who in ranked]
    return [who for place, who in enumerate(ranked) if precedences[place] in precedences[:place]]


def _chances(view: View, hand: Hand) -> forecast.Chances:
    attack, attacker = hand.attack, combatant(view.facts, hand.view.me)
    defender, phase = combatant(view.facts, attack.target), attacker.fighter.next_phase
    lead = combat.total(attack.terms(attacker, phase))
    lead -= combat.total(combat.defence_terms(defender, attacker.who, phase))
    return forecast.chances(lead, attacker.weapon(attack.means), defender)


def _pairing(view: View, order: Order, hands: Mapping[str, Hand]) -> forecast.Pairing | None:
    """For whoever acts next and their likeliest target, always in the order of their names."""
    who = order.turn or next(iter(order.standing), None)
    if who is None:
        return None
    foes = {foe: name for foe, name in hands[who].targets.items() if foe in order.standing}
    if not foes:
        return None
    pair = sorted((who, replace(hands[who], targets=foes).attack.target), key=view.name)
    fighters: list[Combatant] = [combatant(view.facts, one) for one in pair]
    return forecast.Pairing.of(fighters[0], fighters[1])
