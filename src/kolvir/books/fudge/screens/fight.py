"""What the fight's screens show beside their prompts, to the GM, a player and the projector."""

from collections.abc import Iterable
from dataclasses import dataclass

from kolvir.books.fudge.play import fields
from kolvir.books.fudge.play.actions import FightOn, readiness
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.prompts import likeliest_target
from kolvir.books.fudge.play.shelves import (
    CHALLENGES,
    FIGHTERS,
    KNOWN_BLOWS,
    OPPOSED_ROLLS,
    WOUNDS,
    combatant,
    order_in,
    roster_in,
    unanswered,
)
from kolvir.books.fudge.play.waiting import fight_status, is_at_rest, is_drafting
from kolvir.books.fudge.rules import combat
from kolvir.books.fudge.rules.initiative import PHASES
from kolvir.books.fudge.screens import odds
from kolvir.books.fudge.screens.barter_board import preview_board
from kolvir.books.fudge.screens.fighter_cards import fighter_card, tools_by_fighter
from kolvir.books.fudge.screens.order_table import rows_in, true_rows
from kolvir.books.fudge.screens.query import form_in
from kolvir.books.fudge.sheet import SHEETS
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, derived_from
from kolvir.core.fields import unoffered_picks
from kolvir.core.forms import read_unfinished
from kolvir.core.prompts import Prompt
from kolvir.core.screens import Context, Query
from kolvir.core.views import View

_ACTIONS = ("fight-on", "attack", "study", "fortify", "use-power", "prepare-power", "hold", "move")


@dataclass(frozen=True)
class AttackPreview:
    """An attack as its form stands."""

    attack: Attack
    written_sum: str
    chances: odds.Chances


def _preview_attack(view: View, query: Query, prompts: Iterable[Prompt]) -> AttackPreview | None:
    """For the GM it counts her secret modifiers too, and on a turn gives the chances."""
    prompt = next((one for one in prompts if one.command is Attack), None)
    if prompt is None:
        return None
    own = view.acting_for(prompt.actor) if prompt.actor else view
    target = prompt.suggested["target"]
    attack, _ = read_unfinished(Attack, form_in(query, "attack", prompt.actor), target=target)
    attack = attack.but(lunge=prompt.settled["lunge"])
    for stray in unoffered_picks(attack, own):
        attack = attack.but(**{stray.name: prompt.suggested.get(stray.name, "")})
    attacker = combatant(view.facts, own.me)
    phase = readiness(own).lunge_phase or attacker.fighter.next_phase
    terms, chances = attack.terms(attacker, phase), []
    if view.is_gm and prompt.asked:
        defender = combatant(view.facts, attack.target)
        totals = combat.totals(attacker, defender, attack.ability(attacker), terms, attack.means)
        chances = odds.chances(*totals, attacker.weapon(attack.means), defender)
    return AttackPreview(attack, combat.written_sum(terms), chances)


@derived_from(CAST, FIGHTERS)
def is_on(facts: Facts) -> bool:
    return bool(order_in(facts).fighters)


def _order_of_play(view: View) -> tuple[str, Context]:
    order = order_in(view.facts)
    rows = true_rows(view.facts) if view.is_gm else rows_in(view.facts)
    table = {"rows": rows, "phases": PHASES, "now": order.phase, "turn": order.turn}
    return fight_status(view), table


def _round(view: View) -> int | None:
    return roster_in(view.facts).round if is_on(view.facts) else None


def is_fighting(view: View) -> bool:
    return view.me in roster_in(view.facts).fighters


def for_anyone(view: View, query: Query) -> Context:
    """The order of play is a panel of its own, since an onlooker sees nothing else change."""
    return {
        "round": view.worked_out(_round),
        "is_fighting": view.worked_out(is_fighting),
        "order_of_play": _order_of_play,
        "actions": _ACTIONS,
        "preview_attack": _preview_attack,
        "preview_board": preview_board,
        "fighter_card": fighter_card,
    }


def for_waiting_fighter(view: View, query: Query) -> Context:
    order = order_in(view.facts)
    me, is_due = order.fighters[view.me], order.turn == view.me and not order.answering
    must_answer = view.facts.get(KNOWN_BLOWS, view.me) or view.facts.all(CHALLENGES)
    if is_due or must_answer or view.me in order.unsettled:
        return {"status": ""}
    coming = f"You act next in the {me.next_phase} phase." if me.left else ""
    if view.facts.one(WOUNDS, view.me).dead:
        coming = ""
    elif me.down:
        coming = "You are down." + " You may choose to fight on." * FightOn.offered(view)
    return {"status": fight_status(view), "next": coming}


def for_roller(view: View, query: Query) -> Context:
    return {"fighting": view.worked_out(is_fighting)}


def for_gm(view: View, query: Query) -> Context:
    rollers = {} if is_on(view.facts) else view.cast_with(SHEETS)
    rivals = {roll.rival for roll in view.facts.all(OPPOSED_ROLLS).values()}
    return {
        **for_anyone(view, query),
        "order": order_in(view.facts),
        "fighters": fields.fighters(view),
        "answering": unanswered(view),
        "rivals": sorted(rivals, key=view.name),
        "rollers": {who: name for who, name in rollers.items() if view.is_played(who)},
        "roller": query["roller"] if query.get("roller") in rollers else "",
        "drafted": is_drafting(view),
        "at_rest": is_at_rest(view),
        "tools_by_fighter": tools_by_fighter,
        "pairing": _pairing(view, query),
    }


def _pairing(view: View, query: Query) -> odds.Pairing | None:
    """For whoever acts next and their target, always in the order of their names."""
    order = order_in(view.facts)
    if len(order.on_their_feet) < 2:
        return None
    who = order.turn or order.on_their_feet[0]
    foe = form_in(query, "attack", who).get("target")
    if foe not in order.on_their_feet or foe == who:
        foe = likeliest_target(view.acting_for(who))
    a, b = (combatant(view.facts, one) for one in sorted((who, foe), key=view.name))
    return odds.Pairing.of(a, b)
