"""How long a duel runs, who falls by wounds or by the clock, and what becomes of it then."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kolvir.books.diceless.play.condition import Fate, why_not_fight
from kolvir.books.diceless.play.condition_changes import (
    change_condition,
    possess,
    tire,
    warn_of_death,
)
from kolvir.books.diceless.play.disclosures import (
    end_duel,
    save_duel,
    tell_all,
    tell_around,
    tell_left,
)
from kolvir.books.diceless.play.factors import contest_of
from kolvir.books.diceless.play.move_inputs import ExchangeInputs, holds_back
from kolvir.books.diceless.play.shelves import FIGHT_OVER, HELPLESS_MARKS, Duel
from kolvir.books.diceless.play.sides import FOLLOWERS, replace_leader, successor, taking_part
from kolvir.books.diceless.rules.contest import SIDES, Contest, worn_out
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves import psyche, strength, warfare
from kolvir.books.diceless.rules.moves.clash import THROUGH, Result
from kolvir.books.diceless.rules.moves.rows import If, Move, Then
from kolvir.books.diceless.rules.wounds import Harm
from kolvir.core.drafts import Draft
from kolvir.core.views import View

MOST_MINUTES = 1_000_000
_FATE_LABELS = {fate: fate.capitalize() for fate in Fate} | {Fate.STANDING: "Still in the fight"}
ARMY_MINUTES = 10
_SHELTERS = (warfare.PURE_DEFENSIVE, warfare.HASTY_ARMOUR)


@dataclass(frozen=True)
class Aftermath:
    """What an exchange has brought about before any fate is called, as onlookers see it."""

    hurt: tuple[str, ...] = ()
    """Those whom onlookers have been told are hurt."""
    gone: Mapping[int, str] = field(default_factory=dict)
    """By side, how its leader has left the fight: "{me} gets away."."""
    ending: str = ""
    """How it ends for everyone."""


def pass_minutes(draft: Draft, duel: Duel, advised: int, brief: int = 0) -> tuple[Duel, int]:
    """Tires all who take part, and gives the minutes. They are told of any more than `brief`."""
    minutes = max(0, min(MOST_MINUTES, draft.call_number("minutes", "Minutes it takes", advised)))
    if minutes > brief:
        tell_all(draft, duel, "The fight drags on.")
    for who in [who for index in SIDES for who in taking_part(draft.view, duel, index)]:
        tire(draft, who, minutes)
    return duel.but(minutes=duel.minutes + minutes), minutes


def to_next_level(contest: Contest) -> int:
    """Minutes until either clock next moves."""
    waits = [contest.clock(index).until_next for index in SIDES]
    return min((wait for wait in waits if wait), default=1)


def fate_of_worn_out(contest: Contest, moves: Sequence[Move]) -> Fate:
    winner = contest.race.winner
    return Fate.DEAD if winner is not None and moves[winner] is strength.THROAT else Fate.BEATEN


def leaderless(view: View, duel: Duel) -> bool:
    """A leader has been struck down from outside the duel, or retired."""
    return any(why_not_fight(view, side.who) for side in duel.sides)


def clear_the_fallen(draft: Draft, key: str, duel: Duel) -> None:
    """In place of an exchange, for a duel that is `leaderless`. No declared move is made."""
    draft.held = True
    draft.headline = " ".join(settle(draft, key, duel.undeclared(), {}, Aftermath()))


def settle(
    draft: Draft, key: str, duel: Duel, advised: Mapping[int, Fate], aftermath: Aftermath
) -> list[str]:
    """Lets the GM call each fate, then stores the duel or ends it. Gives the news for her."""
    news: list[str] = []
    gone, fates, opening = dict(aftermath.gone), {}, duel
    for index, side in enumerate(duel.sides):
        name, out = draft.name(side.who), why_not_fight(draft.view, side.who)
        if not out:
            due = advised.get(index, Fate.STANDING)
            fate = draft.call(f"fate-{index}", f"{name} is", due, _fate_options(duel, due))
            if fate is Fate.STANDING:
                continue
            out = fates[index] = fate
        news.append(f"{name} is {out}.")
        gone[index] = _tell_of_fall(draft, duel, index, out)
    victim = next((i for i in fates if fates[i] is Fate.POSSESSED and 1 - i not in gone), None)
    if victim is not None:
        gone[1 - victim] = ""
    heirs = {} if aftermath.ending else {i: successor(draft, duel, i) for i in sorted(gone)}
    goes_on = not aftermath.ending and all(heirs.values())
    for index, fate in fates.items():
        side = duel.sides[index]
        if fate is Fate.DEAD:
            warn_of_death(draft, side.who)
        # One nameless follower stands for the next too, so only the last keeps a fate.
        if index != victim and not (goes_on and side.nameless and heirs[index] == FOLLOWERS):
            change_condition(draft, side.who, fate=fate)
    if goes_on:
        for index, heir in heirs.items():
            duel = replace_leader(draft, duel, index, heir)
            was, now = opening.sides[index].who, duel.sides[index].who
            name = "Another" if now == was else draft.name(now)
            news.append(f"{name} takes {draft.name(was)}’s place.")
        duel = _without_the_fallen(draft, duel).but(turn=draft.new_id("turn"))
        save_duel(draft, key, duel, aftermath.hurt)
    else:
        seen = [gone[i].replace("{me}", "{foe}") if i else gone[i] for i in sorted(gone)]
        ending = " ".join(filter(None, [aftermath.ending, *seen]))
        end_duel(draft, key, duel, ending or FIGHT_OVER, aftermath.hurt)
    if victim is not None:
        # Last, since from here on what is meant for the victim goes to the possessor.
        possess(draft, opening.sides[victim].who, opening.sides[1 - victim].who, duel.contact)
    return news


def _fate_options(duel: Duel, due: Fate) -> Mapping[Fate, str]:
    """It takes a contact to possess anyone."""
    in_contact = duel.arena is Arena.PSYCHE or due is Fate.POSSESSED
    return {f: words for f, words in _FATE_LABELS.items() if in_contact or f is not Fate.POSSESSED}


def _tell_of_fall(draft: Draft, duel: Duel, index: int, out: str) -> str:
    """Gives what onlookers see. Possession leaves no mark that they could."""
    words = f"{{me}} is {out if out in _FATE_LABELS else 'out of the fight'}."
    seen = "" if out == Fate.POSSESSED else words
    tell_around(draft, duel, index, "", words, seen)
    return seen


def _without_the_fallen(draft: Draft, duel: Duel) -> Duel:
    for index, side in enumerate(duel.sides):
        able = tuple(ally for ally in side.allies if not why_not_fight(draft.view, ally))
        for ally in (ally for ally in side.allies if ally not in able):
            tell_left(draft, ally)
        duel = duel.with_side(index, side.but(allies=able))
    return duel


def is_quiet(results: Sequence[Result]) -> bool:
    """Nothing comes of either move but harm."""
    return not any(r.achieves or r.then not in (None, *THROUGH) for r in results)


def minutes_taken(duel: Duel, inputs: ExchangeInputs, results: Sequence[Result]) -> tuple[int, int]:
    """The minutes that this exchange takes, and those that it would if it did not drag on."""
    brief = 0 if duel.arena is Arena.PSYCHE else ARMY_MINUTES if duel.by_armies else 1
    contest = inputs.contest
    if not _drags(duel, inputs, results) or any(inputs.holds(i, If.SPENT) for i in SIDES):
        return brief, brief
    wait = contest.race.minutes if contest.by_endurance else to_next_level(contest)
    return max(brief, wait), brief


def felled(
    draft: Draft,
    opening: Duel,
    duel: Duel,
    inputs: ExchangeInputs,
    results: Sequence[Result],
    minutes: int,
) -> dict[int, Fate]:
    """Those whom the clock fells, after an exchange that has settled nothing else."""
    if all(If.FOE_DEFENDS in move.shows for move in inputs.moves):
        return {}
    runs = minutes and (duel.arena is Arena.WARFARE or _drags(opening, inputs, results))
    contest, fates = contest_of(draft.view, duel, inputs.moves), {}
    for index, why in worn_out(contest).items():
        # Whoever has a hold or a lock chooses for themself what comes next.
        caught = HELPLESS_MARKS & set(duel.sides[index].marks)
        free_hand = duel.arena is Arena.WARFARE or (is_quiet(results) and not caught)
        at_once = free_hand and inputs.holds(index, If.OVERWHELMED)
        if (runs or at_once) and not _is_spared(index, inputs, results):
            fates[index] = fate_of_worn_out(contest, inputs.moves)
            draft.reason(why)
    return fates


def _is_spared(index: int, inputs: ExchangeInputs, results: Sequence[Result]) -> bool:
    own, foe = results[index], results[1 - index]
    sheltered = inputs.moves[index] in _SHELTERS and not own.suffers
    did_better = own.suffers < foe.suffers and not inputs.contest.by_endurance
    let_off = holds_back(inputs.orders[1 - index]) or foe.then is Then.GAINS_ROOM
    return sheltered or did_better or let_off or own.then not in (None, *THROUGH)


def _drags(duel: Duel, inputs: ExchangeInputs, results: Sequence[Result]) -> bool:
    """The same two moves again, or a choke kept up, stand for a long stretch of the fight."""
    kept = [m for side, m in zip(duel.sides, inputs.moves, strict=True) if side.last == m.name]
    long = len(kept) == len(SIDES) or strength.THROAT in kept or psyche.OUTLAST in inputs.moves
    return long and is_quiet(results) and all(r.suffers <= Harm.SCRATCH for r in results)
