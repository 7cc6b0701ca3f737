"""The clock's part in an exchange: how long it takes, and who cannot last it out."""

from collections.abc import Sequence

from kolvir.books.diceless.play import defeat
from kolvir.books.diceless.play.condition import Fate
from kolvir.books.diceless.play.factors import contest_of
from kolvir.books.diceless.play.move_inputs import Meeting, holds_back
from kolvir.books.diceless.play.shelves import SIDES, Duel, Mark
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves import psyche, strength, warfare
from kolvir.books.diceless.rules.moves.clash import THROUGH, Result
from kolvir.books.diceless.rules.moves.rows import If, Then
from kolvir.books.diceless.rules.wounds import Harm
from kolvir.core.drafts import Draft

ARMY_MINUTES = 10
_SHELTERS = (warfare.PURE_DEFENSIVE, warfare.HASTY_ARMOUR)


def is_quiet(results: Sequence[Result]) -> bool:
    """Nothing comes of either move but harm."""
    return not any(r.achieves or r.then not in (None, *THROUGH) for r in results)


def minutes_taken(duel: Duel, meeting: Meeting, results: Sequence[Result]) -> tuple[int, int]:
    """By this exchange, and by one that does not drag on."""
    brief = 0 if duel.arena is Arena.PSYCHE else ARMY_MINUTES if duel.by_armies else 1
    contest = meeting.contest
    if not _drags(duel, meeting, results) or any(meeting.holds(i, If.SPENT) for i in SIDES):
        return brief, brief
    wait = contest.race.minutes if contest.by_endurance else defeat.to_next_level(contest)
    return max(brief, wait), brief


def felled(
    draft: Draft,
    opening: Duel,
    duel: Duel,
    meeting: Meeting,
    results: Sequence[Result],
    minutes: int,
) -> dict[int, Fate]:
    """Those whom the clock fells, after an exchange that has settled nothing else."""
    if all(If.FOE_DEFENDS in move.shows for move in meeting.moves):
        return {}
    runs = minutes and (duel.arena is Arena.WARFARE or _drags(opening, meeting, results))
    contest, fates = contest_of(draft.view, duel, meeting.moves), {}
    for index, why in defeat.spent(contest).items():
        # Whoever has a hold or a lock chooses for themself what comes next.
        caught = {Mark.HELD, Mark.LOCKED} & set(duel.sides[index].marks)
        free_hand = duel.arena is Arena.WARFARE or (is_quiet(results) and not caught)
        at_once = free_hand and meeting.holds(index, If.OVERWHELMED)
        if (runs or at_once) and not _paint_or_apologise(index, meeting, results):
            fates[index] = defeat.fate_when_spent(contest, meeting.moves)
            draft.reason(why)
    return fates


def _paint_or_apologise(index: int, meeting: Meeting, results: Sequence[Result]) -> bool:
    own, foe = results[index], results[1 - index]
    sheltered = meeting.moves[index] in _SHELTERS and not own.suffers
    did_better = own.suffers < foe.suffers and not meeting.contest.by_endurance
    let_off = holds_back(meeting.orders[1 - index]) or foe.then is Then.GAINS_ROOM
    return sheltered or did_better or let_off or own.then not in (None, *THROUGH)


def _drags(duel: Duel, meeting: Meeting, results: Sequence[Result]) -> bool:
    """The same two moves again, or a choke kept up, stand for a long stretch of the fight."""
    kept = [m for side, m in zip(duel.sides, meeting.moves, strict=True) if side.last == m.name]
    long = len(kept) == len(SIDES) or strength.THROAT in kept or psyche.OUTLAST in meeting.moves
    return long and is_quiet(results) and all(r.suffers <= Harm.SCRATCH for r in results)
