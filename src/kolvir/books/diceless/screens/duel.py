"""The duel as the GM, a fighter and the room each see it."""

from collections.abc import Mapping
from dataclasses import dataclass

from kolvir.base.words import capitalised, listed
from kolvir.books.diceless.play import fighter_commands
from kolvir.books.diceless.play.attacks import Attack, Prepare
from kolvir.books.diceless.play.attempts import Shoot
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
from kolvir.books.diceless.play.duel_views import duel_title
from kolvir.books.diceless.play.factors import (
    contest_of,
    factors,
    lead_words,
    moves_now,
    what_counts,
    working,
    wounds_of,
)
from kolvir.books.diceless.play.gm_commands import terms_digest, terms_of
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.revival import with_fate
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, SPECTACLES, Duel, Vision, kind_of
from kolvir.books.diceless.rules.clock import Exertion, marks, when
from kolvir.books.diceless.rules.contest import Contest, flips
from kolvir.books.diceless.rules.measure import Arena, advantage_name
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.clash import KINDS
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import Question
from kolvir.books.diceless.rules.wounds import WEIGHT_TO_FALL, Harm, weight, wound_words
from kolvir.books.diceless.sheet import SHEETS
from kolvir.core.beliefs import BELIEFS
from kolvir.core.commands import By
from kolvir.core.screens import Screen
from kolvir.core.sheets import figure
from kolvir.core.time import HOUR
from kolvir.core.views import Role, View

Context = Mapping[str, object]
Query = Mapping[str, str]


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


def dial(contest: Contest, index: int) -> Dial:
    """Each level gets an equal share of the width, since they differ in length a hundredfold."""
    runner = contest.runner(index)
    starts, level = marks(runner.endurance), runner.level
    through = 0.0
    if level < Exertion.COLLAPSING:
        through = (runner.exerted - starts[level]) / (starts[level + 1] - starts[level])
    return Dial(
        contest.sheets[index].name,
        level,
        contest.race.falls[index],
        contest.race.lasts[index],
        round(100 * (level + through) / len(Exertion), 1),
        tuple(_short(runner.until(each)) for each in Exertion),
    )


def _short(minutes: int) -> str:
    if minutes < 2 * HOUR:
        return f"{minutes} min" if minutes else ""
    return f"{figure(round(minutes / HOUR, 1))} h"


def _hand(view: View) -> Context | None:
    """What a leading fighter can choose, from their own view alone."""
    bout = fighter_commands.leading(view)
    if bout is None:
        return None
    vision = fighter_commands.to_imagine(bout)
    feigns = [f for f in Feign if f is not Feign.GRAND or bout.arena is not Arena.STRENGTH]
    return {
        "bout": bout,
        "rival": view.name(bout.rival),
        "declaring": fighter_commands.Declare.offered(view),
        "declared": bout.order and fighter_commands.order_words(bout.order),
        "question": Question[bout.asked] if fighter_commands.Answer.offered(view) else None,
        "kinds": {
            kind: offered
            for kind, moves in KINDS[bout.arena].items()
            if (offered := [move for move in moves if move.name in bout.moves])
        },
        "aims": {aim.value: aim.capitalize() for aim in Aim if bout.arena is Arena.PSYCHE},
        "feigns": {feign.value: capitalised(feign) for feign in feigns},
        "powers": fighter_commands.powers(view),
        "imagining": vision and vision.by == view.me and _to_imagine(view, vision),
        "part": "form" if vision and vision.of else "setting",
        "visions": [
            (fighter_commands.vision_title(v, view.name(v.of)), v.words)
            for v in bout.visions
            if v.words
        ],
    }


def _to_imagine(view: View, vision: Vision) -> str:
    if vision.of:
        return f"What form does {view.name(vision.of)} take?"
    return "Where do the minds meet?"


def _harm_words(view: View, duel: Duel, index: int) -> str:
    wounds = wounds_of(view, duel, duel.sides[index].who)
    if duel.by_armies:
        return listed(wound.harm.losses for wound in wounds) or Harm.NONE.losses
    return wound_words(wounds)


def _as_drafted(view: View, duel: Duel) -> Duel:
    """The second declaration is not yet truth while its exchange waits for the GM."""
    undeclared = [index for index, side in enumerate(duel.sides) if not side.order]
    for sent in view.waiting:
        if (
            isinstance(sent, fighter_commands.Declare)
            and sent.turn == duel.turn
            and len(undeclared) == 1
        ):
            return duel.with_side(undeclared[0], duel.sides[undeclared[0]].but(order=sent.order()))
    return duel


def _whispers(view: View, key: str, duel: Duel) -> Context:
    moves = moves_now(duel)
    contest = contest_of(view, duel, moves)
    race = contest.race
    lasts = (
        "Both fall together" if race.winner is None else f"{contest.sheets[race.winner].name} wins"
    )
    ahead, counting = contest.favours(race.advantage), factors(view, duel, moves)
    advantage = advantage_name(race.advantage) + (f", to {ahead}" if ahead else "")
    out = [why_not_fight(view, side.who) for side in duel.sides]
    return {
        "key": key,
        "leaderless": any(out),
        "duel": duel,
        "title": duel_title(view, duel),
        "kind": kind_of(duel),
        "better": lead_words(contest),
        "lasts": f"{lasts} {when(race.minutes)}",
        "deadlier": contest.deadlier,
        "why": what_counts(view, duel, contest, counting),
        "working": [
            *working(contest, counting),
            f"With their stances, the table of the clock reads that as {advantage}.",
        ],
        "flips": list(flips(contest)),
        "sides": [
            {
                "side": side,
                "name": view.name(side.who),
                "mind": mind,
                "played": view.is_played(mind),
                "out": out[index],
                "declared": side.order and fighter_commands.order_words(side.order),
                "dial": dial(contest, index),
                "wounds": _harm_words(view, duel, index),
                "weight": weight(wounds_of(view, duel, side.who)),
                "hand": _hand(view.acting_for(mind)),
            }
            for index, side in enumerate(duel.sides)
            for mind in [mind_of(view.facts, side.who)]
        ],
        "terms": terms_of(duel),
        "seen": terms_digest(duel),
    }


def _referee(view: View, query: Query) -> Context:
    duels = [
        _whispers(view, key, _as_drafted(view, duel)) for key, duel in view.facts.all(DUELS).items()
    ]
    # In a turn by post a first declaration waits too, and the GM must still make the second.
    sent = {getattr(command, "turn", "") for command in view.waiting if command.by is By.CHARACTER}
    begun = (duel for duel in view.facts.all(DUELS).values() if any(s.order for s in duel.sides))
    drafted = sent & {duel.turn for duel in begun}
    return {
        "duels": duels,
        "drafted": drafted,
        "possessed": {
            who: view.facts.one(CONDITIONS, who) for who in with_fate(view, Fate.POSSESSED)
        },
        "beaten": with_fate(view, Fate.BEATEN),
        "levels": list(Exertion),
        "bearable": WEIGHT_TO_FALL,
    }


def _fighter(view: View, query: Query) -> Context:
    bout, felt = view.facts.get(BOUTS), view.facts.one(FELT, view.me)
    rival = f"{view.name(bout.rival)}’s " if bout else None
    beliefs, body = view.facts.all(BELIEFS).values(), view.facts.get(BORROWED)
    return {
        "bout": bout,
        "hand": _hand(view),
        "felt": felt,
        "able": not why_not_act(view, view.me),
        "beaten": felt.fate is Fate.BEATEN,
        "body": body,
        "body_wounds": body and wound_words(body.wounds),
        "wounds": wound_words(felt.wounds),
        "kind": bout and kind_of(bout),
        "learned": sorted(one.text for one in beliefs if rival and one.topic.startswith(rival)),
        "verbs": [
            command.verb()
            for command in (Attack, MakeContact, Shoot, Prepare)
            if command.offered(view)
        ],
    }


def _room(view: View, query: Query) -> Context:
    def ending(words: str, fighters: tuple[str, str]) -> str:
        told = words.format(me=view.name(fighters[0]), foe=view.name(fighters[1]))
        return capitalised(told)

    spectacles = view.facts.all(SPECTACLES).values()
    return {"fights": [(s, kind_of(s), ending(s.ending, s.fighters)) for s in spectacles]}


def _may_referee(view: View) -> bool:
    """An auction has the first page to itself, unless a fight is on."""
    ready = len(view.cast()) > 1 and view.facts.get(AUCTION) is None
    return ready or bool(view.facts.all(DUELS))


def _may_fight(view: View) -> bool:
    ready = view.facts.get(SHEETS, view.me) is not None and view.facts.get(AUCTION) is None
    return ready or bool(view.facts.get(BOUTS) or view.facts.get(BORROWED))


SCREENS = (
    Screen(
        "duels",
        "Duels",
        "diceless/referee.html",
        _referee,
        home=True,
        shown=_may_referee,
    ),
    Screen(
        "duel",
        "Your duel",
        "diceless/fighter.html",
        _fighter,
        roles=(Role.PLAYER,),
        home=True,
        shown=_may_fight,
    ),
    Screen(
        "fight",
        "The fight",
        "diceless/room.html",
        _room,
        roles=(Role.PROJECTOR,),
        home=True,
        shown=lambda view: bool(view.facts.all(SPECTACLES)),
    ),
)
