"""Where everyone truly stands in an attribute, beside where the auction left them."""

from dataclasses import dataclass, field

from kolvir.books.diceless.play.auction.shelves import public_ladders
from kolvir.books.diceless.rules.ladders import LADDERS, Ladder
from kolvir.books.diceless.sheet import LOWEST_RANK, SHEETS, Attribute, Level
from kolvir.core.views import View


@dataclass
class Step:
    """A rung, a place just behind one, or a level under them all."""

    height: Attribute
    public_rank: int | None = None
    public: tuple[str, ...] = ()
    true: list[str] = field(default_factory=list)


def standings(view: View, name: str) -> list[Step]:
    """From the top down, for the GM. With no auction, the sheets' own ranks and points."""
    public, true = public_ladders(view).get(name, Ladder()), view.facts.one(LADDERS, name)
    steps: dict[Attribute, Step] = {}
    for rank, rung in enumerate(public.rungs, 1):
        height = Attribute(points=rung.points).but(rank=true.heights.index(rung.points) + 1.0)
        steps[height] = Step(height, rank, rung.holders)
    for who in view.cast():
        if sheet := view.facts.get(SHEETS, who):
            height = sheet.attribute(name)
            steps.setdefault(height, Step(height)).true.append(who)
    return _in_order(list(steps.values()))


def _in_order(steps: list[Step]) -> list[Step]:
    """By points. A rank with no points goes above the first step that it outranks."""

    def rank(step: Step) -> float:
        return step.height.rank or (0 if step.height.ranked else LOWEST_RANK + 1)

    ordered = sorted(
        (step for step in steps if not step.height.rank_only),
        key=lambda step: (-step.height.points, rank(step), list(Level).index(step.height.level)),
    )
    for step in (step for step in steps if step.height.rank_only):
        below = (at for at, other in enumerate(ordered) if rank(other) > rank(step))
        ordered.insert(next(below, len(ordered)), step)
    return ordered
