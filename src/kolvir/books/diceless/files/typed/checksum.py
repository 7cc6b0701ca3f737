"""The sheet's own total, Stuff and budget, as a checksum that settles what is unsure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, product
from math import prod

from kolvir.books.diceless import check
from kolvir.books.diceless.files.typed.build_sheet import FAR_OVER, deciding_clause, sheet_from
from kolvir.books.diceless.files.typed.meanings import STORY, Clause, Meaning
from kolvir.books.diceless.settings import Settings

_MOST_READINGS = 2048
"""Among more than these, some would balance by chance."""


def settle_by_totals(
    clauses: Sequence[Clause], settings: Settings, answers: Mapping[str, str]
) -> None:
    """Takes the reading that fits most stated totals. What all such agree on is settled."""
    stated = any(clause.meaning.budget for clause in clauses)
    _classify_totals(clauses, settings, stated)
    for clause in clauses:
        clause.answer(answers)
    sheet, total = sheet_from(clauses, settings), deciding_clause(clauses, "total")
    spent, budget = check.audit(sheet, settings).spent, check.budget(sheet, settings)
    unsure = [c for c in clauses if c.question and not c.answered and len(c.options) > 1]
    if spent is None or prod(len(clause.options) for clause in unsure[:99]) > _MOST_READINGS:
        return

    def change(clause: Clause, option: Meaning) -> int:
        before = deciding_clause(clauses, option.kind) if option.attribute else None
        return option.cost(settings) - (before or clause).meaning.cost(settings)

    def fit(reading: Sequence[tuple[Meaning, int]]) -> int:
        points = spent + sum(more for _, more in reading)
        luck = [sheet.stuff, *(each.points for each, _ in reading if each.kind == "stuff")][-1]
        allowed = max([budget, *(each.budget or 0 for each, _ in reading)])
        # Some players count their Stuff into the total, and some do not.
        adds_up = bool(total and total.meaning.points in (points, points + (luck or 0)))
        # With no Stuff stated, spending the sheet's own budget exactly is a hint and no proof.
        return 2 * adds_up + (points + (luck or 0) == allowed) * (stated if luck is None else 2)

    options = [[(option, change(clause, option)) for option in clause.options] for clause in unsure]
    fits = [(fit(reading), reading) for reading in product(*options)]
    best = max(score for score, _ in fits)
    readings = [reading for score, reading in fits if score == best]
    chosen = min(readings, key=lambda reading: sum(bool(more) for _, more in reading))
    for at, clause in enumerate(unsure if best else ()):
        meaning, more = chosen[at]
        # An attribute's earlier value fits the starting budget too.
        proved = best > 1 and (total or not (more and meaning.attribute))
        sure = proved and all(reading[at][0] == meaning for reading in readings)
        settled = sure and meaning.kind not in ("unread", "total")
        clause.take(meaning, "" if settled else clause.question)


def _classify_totals(clauses: Sequence[Clause], settings: Settings, stated: bool) -> None:
    """Tells the total from subtotals and from a budget, and asks about a second Stuff."""
    paid = {at: cost for at, each in enumerate(clauses) if (cost := each.meaning.cost(settings))}
    first, final = min(paid, default=0), max(paid, default=0)
    tails = list(accumulate(reversed(paid.values())))[:-2]
    stuffs = set[int]()
    for at, clause in enumerate(clauses):
        meaning, points = clause.meaning, clause.meaning.points or 0
        if meaning.kind == "stuff" and points and len(stuffs := stuffs | {points}) > 1:
            clause.options.append(STORY)
            clause.question = "Other Stuff is given above. Does this replace it?"
        if meaning.kind != "total" or clause.answered:
            continue
        if first < at < final or (points in tails and points < settings.budget / 2):
            clause.options = [Meaning("nothing", "A subtotal", budget=meaning.budget)]
        elif not stated and points >= settings.budget + FAR_OVER:
            as_budget = replace(meaning, budget=points)
            clause.options = [meaning, as_budget] if points % 5 else [as_budget, meaning]
            clause.question = f"Is this character built on {points} points?"
