"""The GMs' desk: who waits, what is running, and what has just happened."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from kolvir.books.rgb.check import check_faces
from kolvir.books.rgb.play.concentration import focus_stamp
from kolvir.books.rgb.play.presence import why_apart
from kolvir.books.rgb.play.queries import AWAY, WORK, card_holders, is_at_hand
from kolvir.books.rgb.play.queue import TICKETS, ticket_stamp
from kolvir.books.rgb.play.reversal import unreversed_contests
from kolvir.books.rgb.play.shelves import (
    BELONGINGS,
    FIGHTS,
    FOCUSES,
    HANDS,
    SETTINGS,
    SHEETS,
    VICTORIES,
    Fight,
)
from kolvir.books.rgb.play.stamps import stamp
from kolvir.books.rgb.play.victories import ChooseFate
from kolvir.books.rgb.rules.powers import GUARDS
from kolvir.books.rgb.rules.wounds import FATES, Fate, Track
from kolvir.books.rgb.screens import lookup, parts
from kolvir.core.cast import CAST
from kolvir.core.time import CLOCKS, place_of
from kolvir.core.views import View

LATEST_CONTESTS = 5


def context(view: View, query: Mapping[str, str]) -> dict[str, object]:
    facts, cast, timers = view.facts, card_holders(view), parts.running(view)
    hands = {who: facts.need(HANDS, who) for who in cast}
    npcs = {who for who, member in facts.all(CAST).items() if not member.played}
    fights = sorted(facts.all(FIGHTS).items(), key=lambda pair: pair[1].began)
    things = facts.all(BELONGINGS).items()
    problems = check_faces([facts.need(SHEETS, who) for who in cast])
    focuses = facts.all(FOCUSES).items()
    queue = sorted(facts.all(TICKETS).items(), key=lambda pair: pair[1].since)
    # By name, so that nobody moves in the list when a wound of theirs heals.
    healing = sorted(
        (t for t in timers if t.timer.kind == "healing"), key=lambda t: (t.names, t.key)
    )
    # A choice that was kept from its victor is the GM's own.
    choices = [
        c for c in parts.choices(view) if view.of(c.victory.victor).facts.get(VICTORIES, c.key)
    ]
    at_mercy = {choice.victory.loser for choice in choices if choice.fates}
    drafted = {sent.victory for sent in view.waiting if isinstance(sent, ChooseFate)}
    away = [one for one in timers if one.timer.kind in AWAY]
    sought = query.get("find", "").strip()
    return parts.news(view) | {
        "by_phone": facts.one(SETTINGS).play == "phones",
        "faults": [problem.message for problem in problems if problem.severity == "error"],
        "undealt": sum(not all(c.rating for c in hand.cards.values()) for hand in hands.values()),
        "sought": sought,
        "found": lookup.find(view, sought, timers),
        "queue": [(who, ticket, ticket_stamp(ticket)) for who, ticket in queue],
        "away": away,
        "abroad": _abroad(view, cast.keys() - {who for one in away for who in one.timer.who}),
        "healing": healing,
        "work": [one for one in timers if one.timer.kind in WORK],
        "focuses": [
            (who, focus, focus.progress(view), focus_stamp(focus))
            for who, focus in focuses
            if focus.kind not in GUARDS
        ],
        "guarded": [f"{view.name(w)} ({f.kind})" for w, f in focuses if f.kind in GUARDS],
        "fallen": [(who, hand.fate) for who, hand in hands.items() if hand.fate],
        "undecided": [
            (who, _fates(view, who))
            for who, hand in hands.items()
            if hand.fate is Fate.HELPLESS and who not in at_mercy
        ],
        "mercies": [c for c in choices if c.fates and c.key not in drafted],
        "blows": [c for c in choices if not c.fates and c.victory.victor in npcs],
        "fights": [(key, _outline(view, fight)) for key, fight in fights],
        "stands": [
            (who, parts.stand(view.acting_for(who), key, fight))
            for key, fight in fights
            for who in fight.captains
            if who in npcs
        ],
        "stamp": stamp,
        "held": [
            (key, thing, stamp(thing.custody))
            for key, thing in things
            if thing.custody != "carried"
        ],
        "conjured": [
            (t, is_at_hand(facts, t)) for _, t in things if t.shadow and t.custody == "carried"
        ],
        "has_items": bool(things),
        "contests": list(unreversed_contests(facts).items())[:LATEST_CONTESTS],
    }


def _abroad(view: View, cast: Collection[str]) -> dict[str, list[str]]:
    """Those who have arrived somewhere other than Amber, by its name."""
    shadows = defaultdict(list)
    for who, clock in view.facts.all(CLOCKS).items():
        if clock.place and who in cast:
            shadows[place_of(view.facts, who).name].append(who)
    return shadows


def _fates(view: View, who: str) -> list[Fate]:
    """What their last wound may do, the mildest first."""
    wounds, sheet = view.facts.need(HANDS, who).wounds, view.facts.need(SHEETS, who)
    spent = [track for track in Track if wounds.on(track) >= sheet.hit_points(track)]
    return [fate for fate in Fate if any(fate in FATES[track] for track in spent)]


def _outline(view: View, fight: Fight) -> str:
    sides = " against ".join(parts.party_names(view, party) for party in fight.parties)
    apart = why_apart(view, *fight.captains) or ""
    return f"{sides}: {fight.attribute.title()}, round {fight.round}. {apart}".strip()
