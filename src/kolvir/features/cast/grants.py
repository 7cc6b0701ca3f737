"""What a player has written on a sheet that only the GM can give."""

from collections.abc import Iterator

from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet, figure
from kolvir.core.views import View
from kolvir.features.cast.sheet_updates import sheet_or_blank


def grant_warnings(book: AnyBook, view: View, who: str, after: Sheet) -> Iterator[str]:
    """`view` is the GM's, before the true sheet becomes `after`."""
    before = sheet_or_blank(book, view, who)
    if before is None:
        return
    settings = view.facts.one(book.settings_shelf)
    old, new = book.check(before, settings), book.check(after, settings)
    if old.budget is not None and new.budget is not None and new.budget > old.budget:
        yield (
            f"The points to spend rise from {figure(old.budget)} to {figure(new.budget)}, "
            "which is yours to grant."
        )
    # A first sheet may sell down and take flaws at the rules' prices, but not name its own.
    first = view.facts.get(book.sheet_shelf, who) is None
    refunds = list(_priced_below_nothing(after.model_dump()))
    had = [line for line in old.lines if line.cost < 0]
    for line in new.lines:
        if line in had:
            had.remove(line)
        elif line.cost < 0 and (not first or any(name in line.item for name in refunds)):
            yield f"{line.item} costs −{figure(-line.cost)}. A refund needs your approval."
    yield from book.needs_granting(before, after, view)


def _priced_below_nothing(part: object) -> Iterator[str]:
    """The names of a sheet's entries whose own `cost` is negative."""
    if isinstance(part, dict):
        if isinstance(cost := part.get("cost"), int | float) and cost < 0:
            yield str(part.get("name", ""))
        part = tuple(part.values())
    for inner in part if isinstance(part, tuple) else ():
        yield from _priced_below_nothing(inner)
