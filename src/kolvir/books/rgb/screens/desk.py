"""The GMs' desk: who waits, what is running, and what has just happened."""

from collections.abc import Mapping

from kolvir.books.rgb.checks import check_cast
from kolvir.books.rgb.play.mending import standing_contests
from kolvir.books.rgb.play.standing import AWAY, at_hand, doing, players
from kolvir.books.rgb.play.state import (
    BELONGINGS,
    FIGHTS,
    FOCUSES,
    HANDS,
    SETTINGS,
    SHEETS,
    TICKETS,
    Fight,
)
from kolvir.books.rgb.screens import parts
from kolvir.core.cast import CAST
from kolvir.core.views import View
from kolvir.reading.words import listed

LATEST_CONTESTS = 5


def context(view: View, query: Mapping[str, str]) -> dict[str, object]:
    facts, cast, timers = view.facts, players(view), parts.running(view)
    npcs = {who for who, member in facts.all(CAST).items() if not member.played}
    fights = sorted(facts.all(FIGHTS).items(), key=lambda pair: pair[1].began)
    things = facts.all(BELONGINGS).items()
    problems = check_cast([facts.need(SHEETS, who) for who in cast])
    return parts.news(view) | {
        "has_cast": bool(cast),
        "by_phone": facts.one(SETTINGS).play == "phones",
        "faults": [problem.message for problem in problems if problem.severity == "error"],
        "queue": sorted(facts.all(TICKETS).items(), key=lambda pair: pair[1].since),
        "away": [one for one in timers if one.timer.kind in AWAY],
        "healing": [one for one in timers if one.timer.kind == "healing"],
        "work": [one for one in timers if one.timer.kind in ("conjuring", "drawing")],
        "focuses": [(who, focus, doing(view, focus)) for who, focus in facts.all(FOCUSES).items()],
        "fallen": [(who, h.fate) for who, h in facts.all(HANDS).items() if h.fate and who in cast],
        "choices": [c for c in parts.choices(view) if c.fates or c.victory.victor in npcs],
        "fights": [(key, fight, _outline(view, fight)) for key, fight in fights],
        "stands": [
            (who, parts.stand(view.acting_for(who), key, fight))
            for key, fight in fights
            for who in fight.captains
            if who in npcs
        ],
        "held": [(key, thing) for key, thing in things if thing.custody != "carried"],
        "conjured": [
            (t, at_hand(facts, t)) for _, t in things if t.shadow and t.custody == "carried"
        ],
        "has_items": bool(things),
        "contests": list(standing_contests(facts).items())[:LATEST_CONTESTS],
    }


def _outline(view: View, fight: Fight) -> str:
    sides = " against ".join(parts.party_names(view, party) for party in fight.parties)
    waiting = listed(view.name(party.captain) for party in fight.parties if not party.ready)
    return f"{fight.attribute.title()}, round {fight.round}: {sides}. Waiting for {waiting}."
