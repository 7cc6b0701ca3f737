"""The GMs' desk: what is running, and what has just happened."""

from collections.abc import Sequence

from kolvir.books.rgb.check import check_faces
from kolvir.books.rgb.describe import wound_boxes
from kolvir.books.rgb.play.gm_commands import RecordWounds
from kolvir.books.rgb.play.items import MoveItem
from kolvir.books.rgb.play.prompts import fight_statuses
from kolvir.books.rgb.play.queries import (
    AWAY,
    WORK,
    belongings_of,
    card_holders,
    find_by_badge,
    is_at_hand,
    is_waiting,
)
from kolvir.books.rgb.play.reversal import unreversed_contests
from kolvir.books.rgb.play.shelves import BELONGINGS, FIGHTS, FOCUSES, HANDS, SHEETS, VICTORIES
from kolvir.books.rgb.play.victories import ChooseFate
from kolvir.books.rgb.rules.powers import GUARDS
from kolvir.books.rgb.rules.wounds import Track
from kolvir.books.rgb.screens.hall import public_context
from kolvir.books.rgb.screens.timers import TimerRow, timer_rows
from kolvir.core.prompts import one_tap
from kolvir.core.screens import Context, Query
from kolvir.core.views import View

LATEST_CONTESTS = 5
MOST_FOUND = 2


def context(view: View, query: Query) -> Context:
    facts, timers = view.facts, timer_rows(view)
    hands = {who: facts.need(HANDS, who) for who in card_holders(view)}
    problems = check_faces([facts.need(SHEETS, who) for who in hands])
    focuses, victories = facts.all(FOCUSES).items(), facts.all(VICTORIES).items()
    things = facts.all(BELONGINGS)
    captains = dict.fromkeys(who for fight in facts.all(FIGHTS).values() for who in fight.captains)
    # By name, so that nobody moves in the list when a wound of theirs heals.
    healing = sorted(
        (t for t in timers if t.timer.kind == "healing"), key=lambda t: (t.names, t.key)
    )
    sought = query.get("find", "").strip()
    found = [who for who in find_by_badge(view, sought) if who in hands] if sought else []
    return public_context(view) | {
        "faults": [problem.message for problem in problems if problem.severity == "error"],
        "sought": sought,
        "found": [_wearer(view, who, healing) for who in found[:MOST_FOUND]],
        "more_found": len(found[MOST_FOUND:]),
        "away": [row for row in timers if row.timer.kind in AWAY],
        "healing": healing,
        "work": [row for row in timers if row.timer.kind in WORK],
        "focuses": [(who, focus) for who, focus in focuses if focus.kind not in GUARDS],
        "guarded": [f"{view.name(w)} ({f.kind})" for w, f in focuses if f.kind in GUARDS],
        "fallen": [(who, hand.fate) for who, hand in hands.items() if hand.fate],
        # A choice that has been made is among her drafts already.
        "last_wounds": [
            (key, victory.victor)
            for key, victory in victories
            if victory.felled and not is_waiting(view, ChooseFate, victory=key)
        ],
        "npc_wins": [
            (k, v.victor) for k, v in victories if not (v.felled or view.is_played(v.victor))
        ],
        "npc_fights": [
            (status, who)
            for who in captains
            if not view.is_played(who)
            for status in fight_statuses(view.acting_for(who))
        ],
        "things": things,
        "conjured": [
            (t, is_at_hand(facts, t))
            for t in things.values()
            if t.shadow and t.custody == "carried"
        ],
        "contests": list(unreversed_contests(facts).items())[:LATEST_CONTESTS],
    }


def _wearer(view: View, who: str, healing: Sequence[TimerRow]) -> Context:
    """The card of someone whom a GM has looked up by their badge."""
    sheet, hand = view.facts.need(SHEETS, who), view.facts.need(HANDS, who)
    return {
        "who": who,
        "sheet": sheet,
        "hand": hand,
        "boxes": wound_boxes(sheet, hand.wounds),
        "timers": [row for row in healing if who in row.timer.who],
        "wound": [one_tap(view, RecordWounds(who=who, track=t), f"+1 {t}") for t in Track],
        "hand_in": [
            one_tap(view, MoveItem(item=key), "Hand in", str(thing.item))
            for key, thing in belongings_of(view.facts, who).items()
            if thing.custody == "carried"
        ],
    }
