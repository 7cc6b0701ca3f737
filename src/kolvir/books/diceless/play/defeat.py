"""Who falls, by wounds or by the clock, and what becomes of the duel then."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kolvir.books.diceless.play.condition import Fate, why_not_fight
from kolvir.books.diceless.play.condition_changes import change, possess, tire
from kolvir.books.diceless.play.duel_views import end, save, tell, tell_all, tell_around
from kolvir.books.diceless.play.shelves import FIGHT_OVER, SIDES, Duel
from kolvir.books.diceless.play.sides import FOLLOWERS, step_up, successor, taking_part
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.contest import Contest
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves.rows import Move
from kolvir.books.diceless.rules.moves.strength import THROAT
from kolvir.core.drafts import Draft
from kolvir.core.views import View

MOST_MINUTES = 1_000_000
_OPTIONS = {fate: fate.capitalize() for fate in Fate} | {Fate.STANDING: "Still in the fight"}


@dataclass(frozen=True)
class Upshot:
    """What an exchange has settled already, in the words of the projector."""

    hurt: tuple[str, ...] = ()
    """Those whom onlookers have been told are hurt."""
    gone: Mapping[int, str] = field(default_factory=dict)
    """By side, how its leader has left the fight: "{me} gets away."."""
    ending: str = ""
    """How it ends for everyone."""


def pass_minutes(draft: Draft, duel: Duel, advised: int, brief: int = 0) -> tuple[Duel, int]:
    """Anything longer than `brief` is told of."""
    minutes = max(0, min(MOST_MINUTES, draft.call_number("minutes", "Minutes it takes", advised)))
    if minutes > brief:
        tell_all(draft, duel, "The fight drags on.")
    for who in [who for index in SIDES for who in taking_part(draft.view, duel, index)]:
        tire(draft, who, minutes)
    return duel.but(minutes=duel.minutes + minutes), minutes


def to_next_level(contest: Contest) -> int:
    """Minutes until either clock next moves."""
    waits = [contest.runner(index).until_next for index in SIDES]
    return min((wait for wait in waits if wait), default=1)


def spent(contest: Contest) -> dict[int, str]:
    """The sides that the clock has run out on, and why. Both, in a draw."""
    race = contest.race
    if race.minutes:
        return {}
    return {index: _why_spent(contest, index) for index in SIDES if race.winner != index}


def _why_spent(contest: Contest, index: int) -> str:
    name, falls = contest.sheets[index].name, contest.race.falls[index]
    if falls is Exertion.FRESH:
        return f"As the fight now stands, with every wound counted, {name} falls at once."
    level = contest.runner(index).level
    return f"{name} is {level.word}, and in this fight falls when {falls.word}."


def fate_when_spent(contest: Contest, moves: Sequence[Move]) -> Fate:
    winner = contest.race.winner
    return Fate.DEAD if winner is not None and moves[winner] is THROAT else Fate.BEATEN


def leaderless(view: View, duel: Duel) -> bool:
    """A leader has been struck down from outside the duel, or retired."""
    return any(why_not_fight(view, side.who) for side in duel.sides)


def clear_the_fallen(draft: Draft, key: str, duel: Duel) -> None:
    """In place of an exchange, for a duel that is `leaderless`. No declared move is made."""
    sides = tuple(side.undeclared(side.last) for side in duel.sides)
    draft.held = True
    draft.headline = " ".join(settle(draft, key, duel.but(sides=sides), {}, Upshot()))


def settle(
    draft: Draft, key: str, duel: Duel, advised: Mapping[int, Fate], upshot: Upshot
) -> list[str]:
    """Lets the GM call each fate, then stores the duel or ends it. Gives her the news."""
    news: list[str] = []
    gone, fates, opening = dict(upshot.gone), {}, duel
    for index, side in enumerate(duel.sides):
        name, out = draft.name(side.who), why_not_fight(draft.view, side.who)
        if not out:
            due = advised.get(index, Fate.STANDING)
            fate = draft.call(f"fate-{index}", f"{name} is", due, _fates(duel, due))
            if fate is Fate.STANDING:
                continue
            out = fates[index] = fate
        news.append(f"{name} is {out}.")
        gone[index] = _tell_of_fall(draft, duel, index, out)
    victim = next((i for i in fates if fates[i] is Fate.POSSESSED and 1 - i not in gone), None)
    if victim is not None:
        gone[1 - victim] = ""
    heirs = (
        {} if upshot.ending else {index: successor(draft, duel, index) for index in sorted(gone)}
    )
    goes_on = not upshot.ending and all(heirs.values())
    for index, fate in fates.items():
        side = duel.sides[index]
        if fate is Fate.DEAD:
            draft.warn(f"{draft.name(side.who)} dies if you accept this.")
        # One nameless follower stands for the next too, so only the last keeps a fate.
        if index != victim and not (goes_on and side.nameless and heirs[index] == FOLLOWERS):
            change(draft, side.who, fate=fate)
    if goes_on:
        for index, heir in heirs.items():
            duel = step_up(draft, duel, index, heir or "")
            who = "Another" if duel.sides[index].who == opening.sides[index].who else ""
            was = draft.name(opening.sides[index].who)
            news.append(f"{who or draft.name(duel.sides[index].who)} takes {was}’s place.")
        save(
            draft, key, _without_the_fallen(draft, duel).but(turn=draft.new_id("turn")), upshot.hurt
        )
    else:
        seen = [gone[i].replace("{me}", "{foe}") if i else gone[i] for i in sorted(gone)]
        ending = " ".join(filter(None, [upshot.ending, *seen]))
        end(draft, key, duel, ending or FIGHT_OVER, upshot.hurt)
    if victim is not None:
        # Last, since from here on what is meant for the victim goes to the possessor.
        possess(draft, opening.sides[victim].who, opening.sides[1 - victim].who, duel.contact)
    return news


def _fates(duel: Duel, due: Fate) -> Mapping[Fate, str]:
    """It takes a contact to possess anyone."""
    in_contact = duel.arena is Arena.PSYCHE or due is Fate.POSSESSED
    return {f: words for f, words in _OPTIONS.items() if in_contact or f is not Fate.POSSESSED}


def _tell_of_fall(draft: Draft, duel: Duel, index: int, out: str) -> str:
    """Gives what onlookers see. Possession leaves no mark that they could."""
    words = f"{{me}} is {out if out in _OPTIONS else 'out of the fight'}."
    seen = "" if out == Fate.POSSESSED else words
    tell_around(draft, duel, index, "", words, seen)
    return seen


def _without_the_fallen(draft: Draft, duel: Duel) -> Duel:
    for index, side in enumerate(duel.sides):
        able = tuple(ally for ally in side.allies if not why_not_fight(draft.view, ally))
        for ally in (ally for ally in side.allies if ally not in able):
            tell(draft, ally, "You are out of the fight.")
        duel = duel.with_side(index, side.but(allies=able))
    return duel
