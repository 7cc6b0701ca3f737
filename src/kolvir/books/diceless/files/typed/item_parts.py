"""Puts qualities under their item, so that they are paid for once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from kolvir.books.diceless.files.entries import HOLDINGS
from kolvir.books.diceless.files.typed.meanings import LISTS, NOTHING, PART, Clause, Meaning
from kolvir.books.diceless.files.typed.phrase_meanings import BRACKETED, leading_term
from kolvir.books.diceless.files.typed.reader import HEADING
from kolvir.books.diceless.files.typed.terms import QUALITY, kind_of, multiple_in
from kolvir.books.diceless.holdings import built_cost
from kolvir.books.diceless.rules.qualities import Quantity, known_quality, known_quantity
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import Item, Shadow


def group_parts(clauses: Sequence[Clause], answers: Mapping[str, str]) -> None:
    """Gives each item its parts, and applies a person's answers about lines and sums."""
    above: Clause | None = None
    for clause in clauses:
        clause.answer(answers)
        kind = clause.meaning.kind
        if above and (kind == "part" or (not clause.answered and _is_part(clause, above))):
            clause.take(PART, clause.question if clause.answered else "")
            above.parts.append(clause)
        elif kind == "part" and clause.points and clause.name:
            clause.options.append(Meaning("items", clause.name, clause.points))
            clause.question = "No item stands above this. Was it bought with points?"
        elif kind in LISTS or (kind == "story" and _may_head_parts(clause)):
            above = None if leading_term(clause.text)[0] else clause
        elif kind not in ("story", "nothing", "part") or clause.meaning == HEADING:
            above = above if clause.section == "powers" and kind == "nothing" else None
    for at, clause in enumerate(clauses):
        if clause.meaning.kind in HOLDINGS or any(part.points for part in clause.parts):
            _add_up(clause, clauses[at + 1 : at + 10])
            clause.answer(answers)


def qualities_under(clause: Clause, settings: Settings) -> dict[str, object]:
    """The fields that a thing's parts give it, if they are in the tables and come to its cost."""
    kind, names = clause.meaning.kind, [BRACKETED.sub("", part.name) for part in clause.parts]
    known = [quality for name in names if (quality := known_quality(name))]
    if not known or kind not in ("items", "shadows"):
        return {}
    fields: dict[str, object] = {"qualities": [{"name": quality.name} for quality in known]}
    if kind == "items":
        fields["quantity"] = next(filter(None, map(known_quantity, names)), Quantity.ONE)
    thing = (Item if kind == "items" else Shadow).model_validate({"name": kind, **fields})
    return fields if built_cost(thing, settings) == clause.meaning.points else {}


def _may_head_parts(clause: Clause) -> bool:
    """Whether it may be the name of a thing whose costs are listed below."""
    bare = clause.points is None and len(clause.text.split()) < 7 and ":" not in clause.text[:-1]
    aside = clause.section in ("story", "wishes", "changes", "qualities") or clause.answered
    return bool(clause.name and not aside and (bare or clause.question))


def _is_part(clause: Clause, above: Clause) -> bool:
    indented, is_bought = clause.line.depth > above.line.depth + 1, above.meaning.kind in LISTS
    if clause.section in ("story", "changes") or not any(o.kind in LISTS for o in clause.options):
        return False
    if leading_term(clause.text)[0]:
        return indented and is_bought and bool(clause.question)
    name = BRACKETED.sub("", clause.name)
    is_quality = QUALITY.search(name) and (kind_of(name) in ("", "shadows") or QUALITY.match(name))
    paid = sum(part.points or 0 for part in above.parts)
    fits = paid and 0 < (clause.points or 0) <= (above.points or 0) - paid
    is_set = multiple_in(name) > 1 and len(name.split()) < 3
    is_under = indented and (is_bought or kind_of(above.name) == "items")
    return bool((is_quality and len(name.split()) < 9) or is_set or is_under or fits)


def _add_up(clause: Clause, below: Sequence[Clause]) -> None:
    """Settles an item's cost. The stated one may include its parts and its number, or not."""
    unsure = Meaning(kind_of(clause.name) or "items", clause.name)
    bought = next((option for option in clause.options if option.kind in LISTS), unsure)
    heads = clause.text.isupper() or clause.text.endswith(":")
    run = takewhile(lambda c: c.meaning.kind in LISTS and (heads or not kind_of(c.name)), below)
    sums = list(accumulate(each.meaning.points or 0 for each in run))
    if not heads and not any(each.line is clause.line for each in below):
        # The next line alone may cost the same by chance.
        sums = sums[1:]
    if costs := _whole_costs(clause, bought):
        clause.options = [replace(bought, points=cost) for cost in costs]
        clause.question = "What does this cost in all?" if len(costs) > 1 else ""
        clause.answered &= len(costs) == 1
    elif bought.points in sums:
        sum_below = replace(NOTHING, name="The sum of the lines below")
        clause.options = [sum_below, bought] if heads else [bought, sum_below]
        clause.question = "The lines below add up to this. Is it a cost of its own?"


def _whole_costs(clause: Clause, bought: Meaning) -> list[int]:
    """What an item may cost in all, likeliest first. Empty if its stated cost simply stands."""
    stated, sets = bought.points, [part for part in clause.parts if multiple_in(part.text) > 1]
    times = max(multiple_in(each.text) for each in (clause, *sets))
    parts = sum(part.points or 0 for part in clause.parts if part not in sets)
    if stated is None:
        return [parts * times] if parts else []
    if times > 1 and not (parts and stated == parts * times):
        is_for_one = parts == stated or stated % times
        return [stated * times, stated] if is_for_one else [stated, stated * times]
    if stated < 0:
        return [-stated, stated] if kind_of(clause.name) else [stated, -stated]
    if not parts:
        return []
    # A Shadow costs 1, 2 or 4 before its barriers and control.
    if parts * times != stated or (bought.kind == "shadows" and parts in (1, 2, 4)):
        return [stated + parts, stated] if parts > stated else [stated, stated + parts]
    return [stated]
