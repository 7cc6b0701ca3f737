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
from kolvir.books.rgb.play.shelves import (
    BELONGINGS,
    FIGHTS,
    FOCUSES,
    HANDS,
    SHEETS,
    VICTORIES,
    Fight,
)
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
MOST_WORDS = 12
"""In the two names of a contest."""
BETWEEN_NAMES = ("v", "vs", "against", "attacks", "and")


def context(view: View, query: Query) -> Context:
    facts, timers = view.facts, timer_rows(view)
    hands = {who: facts.need(HANDS, who) for who in card_holders(view)}
    problems = check_faces([facts.need(SHEETS, who) for who in hands])
    focuses, victories = facts.all(FOCUSES).items(), facts.all(VICTORIES).items()
    things = facts.all(BELONGINGS)
    captains = dict.fromkeys(who for fight in facts.all(FIGHTS).values() for who in fight.captains)
    # By name, so that nobody moves in the list when a wound of theirs heals.
    healing = sorted(
        (t for t in timers if t.timer.kind == "healing"), key=lambda t: (t.people, t.key)
    )
    sought = query.get("find", "").strip()
    found = _holders_named(view, sought)
    pair = None if found else _pair_named(view, sought)
    contests = list(unreversed_contests(facts).items())
    return public_context(view) | {
        "faults": [problem.message for problem in problems if problem.severity == "error"],
        "sought": sought,
        "found": [_wearer(view, who, healing) for who in found[:MOST_FOUND]],
        "pair": pair and [(who, hands[who]) for who in pair],
        "more_found": len(found[MOST_FOUND:]),
        "has_timers": bool(timers),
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
        "rounds": {key: _contest_fields(key, fight) for key, fight in facts.all(FIGHTS).items()},
        "things": things,
        "conjured": [
            (t, is_at_hand(facts, t))
            for t in things.values()
            if t.shadow and t.custody == "carried"
        ],
        "contests": contests[:LATEST_CONTESTS],
        "older_contests": len(contests) > LATEST_CONTESTS,
    }


def _holders_named(view: View, typed: str) -> list[str]:
    found = find_by_badge(view, typed) if typed else []
    return [who for who in found if view.facts.get(HANDS, who)]


def _pair_named(view: View, typed: str) -> tuple[str, str] | None:
    """The attacker and the defender in "Julian v Gérard", or just "jul ger"."""
    words = typed.replace(",", " ").split()
    words = [word for word in words if word.lower().removesuffix(".") not in BETWEEN_NAMES]
    for cut in range(1, len(words) if len(words) <= MOST_WORDS else 0):
        first, second = (_holders_named(view, " ".join(w)) for w in (words[:cut], words[cut:]))
        if len(first) == len(second) == 1 and first != second:
            return first[0], second[0]
    return None


def _contest_fields(key: str, fight: Fight) -> dict[str, object]:
    """A fight's round as a GM's contest, for when someone will not answer."""
    ours, theirs = fight.parties[fight.attacker], fight.parties[1 - fight.attacker]
    return {
        "first": ours.captain,
        "second": theirs.captain,
        "attribute": fight.attribute,
        "first_helpers": ours.members[1:],
        "second_helpers": theirs.members[1:],
        "fight": key,
        "round": fight.round,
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
