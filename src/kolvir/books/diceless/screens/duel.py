"""The duel as the GM, a fighter and the room each see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kolvir.base.words import capitalised, listed
from kolvir.books.diceless.play.auction.shelves import AUCTION
from kolvir.books.diceless.play.condition import (
    BORROWED,
    CONDITIONS,
    FELT,
    Fate,
    mind_of,
    why_not_act,
    why_not_fight,
)
from kolvir.books.diceless.play.defeat import leaderless
from kolvir.books.diceless.play.disclosures import duel_title
from kolvir.books.diceless.play.factors import (
    contest_of,
    factors,
    lead_arithmetic,
    lead_words,
    moves_now,
    what_counts,
    wounds_of,
)
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, declared_words
from kolvir.books.diceless.play.shelves import (
    BOUTS,
    DUELS,
    SPECTACLES,
    Duel,
    Side,
    Vision,
    kind_of,
    name_of,
)
from kolvir.books.diceless.rules.clock import Exertion, level_starts, when
from kolvir.books.diceless.rules.contest import SIDES, Contest, flips
from kolvir.books.diceless.rules.measure import lead_name
from kolvir.books.diceless.rules.wounds import WEIGHT_TO_FALL, Harm, weight, wound_words
from kolvir.books.diceless.sheet import SHEETS
from kolvir.core.beliefs import BELIEFS
from kolvir.core.screens import Context, Query
from kolvir.core.sheets import figure
from kolvir.core.time import HOUR
from kolvir.core.views import View


@dataclass(frozen=True)
class Dial:
    """One exertion clock as a picture. Places are percentages of its width."""

    name: str
    level: Exertion
    falls: Exertion
    lasts: int
    now: float
    ahead: tuple[str, ...]
    """The time from now to each level that is yet to come."""


def _dial(contest: Contest, index: int) -> Dial:
    """Each level gets an equal share of the width, since they differ in length a hundredfold."""
    clock = contest.clock(index)
    starts, level = level_starts(clock.endurance), clock.level
    through = 0.0
    if level < Exertion.COLLAPSING:
        through = (clock.exerted - starts[level]) / (starts[level + 1] - starts[level])
    return Dial(
        contest.sheets[index].name,
        level,
        contest.race.falls[index],
        contest.race.lasts[index],
        round(100 * (level + through) / len(Exertion), 1),
        tuple(_short(clock.until(each)) for each in Exertion),
    )


def _short(minutes: int) -> str:
    if minutes < 2 * HOUR:
        return f"{minutes} min" if minutes else ""
    return f"{figure(round(minutes / HOUR, 1))} h"


def _visions(view: View, visions: Sequence[Vision]) -> dict[str, str]:
    return {one.title(name_of(view, one.of)): one.words for one in visions if one.words}


def _harm_words(view: View, duel: Duel, index: int) -> str:
    wounds = wounds_of(view, duel, duel.sides[index].who)
    if duel.by_armies:
        return listed(wound.harm.losses for wound in wounds) or Harm.NONE.losses
    return wound_words(wounds)


def _troops(duel: Duel, side: Side) -> list[str]:
    kind = "troops" if duel.armies else "follower" if side.troops == 1 else "followers"
    return [f"{side.troops:,} {kind}"] if side.troops else []


def _as_drafted(view: View, duel: Duel) -> tuple[Duel, bool]:
    """With the declarations that wait for the GM, and whether a whole exchange does."""
    waits = False
    for index, side in enumerate(duel.sides):
        for sent in view.acting_for(mind_of(view.facts, side.who)).waiting:
            if isinstance(sent, Declare | Answer) and sent.turn == duel.turn:
                waits = True
                if isinstance(sent, Declare):
                    duel = duel.with_side(index, side.but(order=sent.order()))
    return duel, waits and all(side.order for side in duel.sides)


def _side_for_gm(view: View, duel: Duel, contest: Contest, index: int) -> Context:
    side = duel.sides[index]
    mind = mind_of(view.facts, side.who)
    return {
        "side": side,
        "name": view.name(side.who),
        "mind": mind,
        "played": view.is_played(mind),
        "out": why_not_fight(view, side.who),
        "declared": side.order and declared_words(side.order),
        "dial": _dial(contest, index),
        "wounds": _harm_words(view, duel, index),
        "backers": [*map(view.name, side.allies), *_troops(duel, side)],
        "weight": weight(wounds_of(view, duel, side.who)),
    }


def _duel_for_gm(view: View, key: str, duel: Duel) -> Context:
    duel, drafted = _as_drafted(view, duel)
    moves = moves_now(duel)
    contest = contest_of(view, duel, moves)
    race = contest.race
    lasts = (
        "Both fall together" if race.winner is None else f"{contest.sheets[race.winner].name} wins"
    )
    ahead, counting = contest.favours(race.advantage), factors(view, duel, moves)
    advantage = f"{ahead} has {lead_name(race.advantage)}" if ahead else "they are even"
    return {
        "key": key,
        "drafted": drafted,
        "visions": _visions(view, duel.visions),
        "leaderless": leaderless(view, duel),
        "duel": duel,
        "title": duel_title(view, duel),
        "kind": kind_of(duel),
        "better": lead_words(contest),
        "lasts": f"{lasts} {when(race.minutes)}",
        "deadlier": contest.deadlier,
        "why": what_counts(view, duel, contest, counting),
        "working": [
            *lead_arithmetic(contest, counting),
            f"For who lasts, with full defence counted, {advantage}.",
        ],
        "flips": list(flips(contest)),
        "sides": [_side_for_gm(view, duel, contest, index) for index in SIDES],
    }


def for_gm(view: View, query: Query) -> Context:
    return {
        "duels": [_duel_for_gm(view, key, duel) for key, duel in view.facts.all(DUELS).items()],
        "conditions": view.facts.all(CONDITIONS),
        "levels": list(Exertion),
        "bearable": WEIGHT_TO_FALL,
    }


def for_player(view: View, query: Query) -> Context:
    bout, felt = view.facts.get(BOUTS), view.facts.one(FELT, view.me)
    rival = bout and name_of(view, bout.rival)
    beliefs, body = view.facts.all(BELIEFS).values(), view.facts.get(BORROWED)
    return {
        "bout": bout,
        "rival": rival,
        "leader": bout and name_of(view, bout.leader),
        "declared": bout and bout.order and declared_words(bout.order),
        "visions": _visions(view, bout.visions if bout else ()),
        "felt": felt,
        "able": not why_not_act(view, view.me),
        "beaten": felt.fate is Fate.BEATEN,
        "body": body,
        "body_wounds": body and wound_words(body.wounds),
        "wounds": wound_words(felt.wounds),
        "kind": bout and kind_of(bout),
        "learned": sorted(b.text for b in beliefs if rival and b.topic.startswith(f"{rival}’s ")),
    }


def for_projector(view: View, query: Query) -> Context:
    fights = []
    for fight in view.facts.all(SPECTACLES).values():
        names = [name_of(view, who) for who in fight.fighters]
        ending = capitalised(fight.ending.format(me=names[0], foe=names[1]))
        fights.append((fight, names, kind_of(fight), ending))
    return {"fights": fights}


def is_shown_to_gm(view: View) -> bool:
    """An auction has the first page to itself, unless a fight is on."""
    ready = len(view.cast()) > 1 and view.facts.get(AUCTION) is None
    return ready or bool(view.facts.all(DUELS))


def is_shown_to_player(view: View) -> bool:
    ready = view.facts.get(SHEETS, view.me) is not None and view.facts.get(AUCTION) is None
    return ready or bool(view.facts.get(BOUTS) or view.facts.get(BORROWED))
